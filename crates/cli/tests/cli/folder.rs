//! A scratch folder to call `slope7` in.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

/// What a call printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Folder {
    /// A folder that holds `rom.elf`. Its name has a space and another script in it.
    pub fn with_rom(elf: &[u8]) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("slope 七 ").tempdir().unwrap());
        folder.write("rom.elf", elf);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a subfolder, sorted.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slope7"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// Calls `slope7`, which must exit with `code`.
    #[track_caller]
    pub fn call(&self, arguments: &str, code: i32) -> Printed {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(output.status.code(), Some(code), "slope7 {arguments}\n{out}{err}");
        Printed { out, err }
    }

    pub fn png(&self, name: &str) -> png::Reader<Cursor<Vec<u8>>> {
        png::Decoder::new(Cursor::new(self.read(name))).read_info().unwrap()
    }

    /// The colour in the bottom right corner of a PNG file.
    pub fn colour(&self, name: &str) -> [u8; 3] {
        next_colour(&mut self.png(name))
    }
}

pub fn next_colour(png: &mut png::Reader<Cursor<Vec<u8>>>) -> [u8; 3] {
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut pixels).unwrap();
    *pixels.last_chunk().unwrap()
}
