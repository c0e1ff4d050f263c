//! A user's folder, in which checks call `slope7` and cargo as they would.

use crate::shell::root;
use crate::sysroot;
use anyhow::{Result, ensure};
use slope7_assets::Picture;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct User<'a> {
    slope7: &'a Path,
    home: tempfile::TempDir,
    /// For `SLOPE7_CC`. With `+sdk` after it, the SDK's C library stands in for the compiler's.
    pub compiler: &'a str,
}

/// What a call printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl<'a> User<'a> {
    pub fn new(slope7: &'a Path, compiler: &'a str) -> Result<Self> {
        // Outside the checkout, and with a name that is awkward for every tool.
        Ok(Self { slope7, home: tempfile::Builder::new().prefix("slope 七, ").tempdir()?, compiler })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.home.path().join(name)
    }

    /// A file of the project `game`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.path("game").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        std::fs::create_dir_all(self.path(name).with_file_name(""))?;
        Ok(std::fs::write(self.path(name), contents)?)
    }

    /// `program`, with `slope7` on its path.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Result<Command> {
        let mut command = Command::new(program.as_ref());
        let (compiler, library) = self.compiler.split_once('+').unwrap_or((self.compiler, ""));
        command
            .args(arguments.split(' '))
            .current_dir(&self.home)
            .env("SLOPE7_CC", compiler)
            .env("SLOPE7_LIBC", library);
        command.env("XDG_CACHE_HOME", root().join("target/xtask/cache")).env_remove("CARGO_TARGET_DIR");
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = [self.slope7.with_file_name("")].into_iter().chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(folders)?);
        command.envs(
            sysroot::substitute()?
                .map(|path| (sysroot::FLAGS_VARIABLE, format!("--sysroot {}", path.display()))),
        );
        Ok(command)
    }

    /// Cargo, in the project `game`.
    pub fn cargo(&self, arguments: &str) -> Result<Command> {
        let mut cargo = self.command(env!("CARGO"), arguments)?;
        cargo.current_dir(self.file(""));
        Ok(cargo)
    }

    /// Calls `slope7`, which must exit with `code`.
    pub fn run(&self, arguments: &str, code: i32) -> Result<Printed> {
        let output = self.command(self.slope7, arguments)?.output()?;
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        ensure!(
            output.status.code() == Some(code),
            "`slope7 {arguments}` ended with {}:\n{out}{err}",
            output.status
        );
        Ok(Printed { out, err })
    }

    /// Does the same, allows no warning from a call that succeeds, and returns its standard error.
    pub fn call(&self, arguments: &str, code: i32) -> Result<String> {
        let words = self.run(arguments, code)?.err;
        ensure!(code != 0 || !words.contains("warning"), "`slope7 {arguments}` warned:\n{words}");
        Ok(words)
    }

    /// Calls `slope7`, which must exit with `code` and print each of `parts` somewhere.
    pub fn expect(&self, arguments: &str, code: i32, parts: &[&str]) -> Result<()> {
        let Printed { out, err } = self.run(arguments, code)?;
        let missing = parts.iter().find(|part| !out.contains(**part) && !err.contains(**part));
        ensure!(missing.is_none(), "`slope7 {arguments}` did not print {missing:?}:\n{out}{err}");
        Ok(())
    }

    pub fn shot(&self, arguments: &str) -> Result<Picture> {
        self.call(&format!("render {arguments} --out shot.png"), 0)?;
        Ok(Picture::load(&self.path("shot.png"))?)
    }
}
