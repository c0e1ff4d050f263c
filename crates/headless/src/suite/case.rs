//! Runs one ROM and judges it.

use std::path::{Component, Path, PathBuf};
use std::time::Instant;

use slope7_files::FileError;

use super::cycles::Tables;
use super::{Options, Outcome, Verdict, diff};
use crate::picture::Picture;
use crate::{Ending, Error, Playback, Source};

/// The most console text that is kept and compared.
const MAX_CONSOLE_BYTES: usize = 16 << 20;

pub struct Case {
    pub source: Source,
}

/// What a ROM did.
struct Actual {
    ending: Ending,
    cycles: u64,
    picture: Picture,
    /// Cut off a little past the limit.
    console: Vec<u8>,
}

impl Case {
    /// The outcome, and the cycle count if it is to be accepted.
    pub fn run(&self, options: &Options, tables: &Tables) -> (Outcome, Option<u64>) {
        let start = Instant::now();
        let (mut console, mut new_count) = (String::new(), None);
        let verdict = self.play(options).and_then(|actual| {
            console = diff::last_lines(&actual.console);
            match self.source.path() {
                Some(rom) if options.accept && matches!(actual.ending, Ending::Frames | Ending::Exit(0)) => {
                    let table = tables.outdated_by(rom, actual.cycles);
                    let written = self.accept(&actual)?;
                    new_count = table.map(|_| actual.cycles);
                    let written: Vec<_> = written.into_iter().chain(table.map(Path::to_owned)).collect();
                    Ok(if written.is_empty() { Verdict::Passed(None) } else { Verdict::Accepted(written) })
                }
                _ => self.judge(&actual, options, tables),
            }
        });
        let verdict = verdict.unwrap_or_else(Verdict::Error);
        (Outcome { name: self.source.to_string(), verdict, console, elapsed: start.elapsed() }, new_count)
    }

    /// Where the file with this extension belongs: beside a ROM file, or inside a project folder.
    fn place(&self, extension: &str) -> PathBuf {
        match self.source.path() {
            Some(folder) if folder.is_dir() => folder.join("test").with_extension(extension),
            Some(file) => file.with_extension(extension),
            None => Path::new(&self.source.name()).with_extension(extension),
        }
    }

    /// That file, if it exists. A picture that is itself the ROM is not what the ROM should show.
    fn beside(&self, extension: &str) -> Option<PathBuf> {
        let rom = self.source.path()?;
        let places = [self.place(extension), self.place(&extension.to_ascii_uppercase())];
        places.into_iter().find(|path| path.symlink_metadata().is_ok()).filter(|path| path != rom)
    }

    fn play(&self, options: &Options) -> Result<Actual, Error> {
        let mut program = self.source.load()?;
        let script = program.read_script(self.beside("input").as_deref())?;
        let mut playback = Playback::new(&program.start, &script, options.frames);
        let mut console = Vec::new();
        loop {
            let ending = playback.step();
            let text = playback.machine.take_console();
            if console.len() <= MAX_CONSOLE_BYTES {
                console.extend(text);
            }
            if let Some(ending) = ending {
                let picture = Picture::from_screen(playback.machine.picture());
                return Ok(Actual { ending, cycles: playback.machine.cycle(), picture, console });
            }
        }
    }

    fn judge(&self, actual: &Actual, options: &Options, tables: &Tables) -> Result<Verdict, Error> {
        let picture = self.beside("png");
        let mut reasons = Vec::new();
        match &actual.ending {
            Ending::Fault(description) => reasons.push(description.clone()),
            Ending::Exit(code @ 1..) => {
                reasons.push(format!("exited with code {code}\n{}", diff::last_lines(&actual.console)));
            }
            Ending::Frames if picture.is_none() => reasons.push(format!(
                "did not exit within {} frames and has no picture to match; raise --frames, or --accept its picture",
                options.frames
            )),
            Ending::Frames | Ending::Exit(0) => {}
        }
        if let Some(path) = &picture {
            reasons.extend(self.compare_picture(&Picture::read(path)?, &actual.picture, options));
        }
        // A self-checking ROM may print what it likes; one with a picture is held to its text too.
        let text = self.beside("txt");
        if text.is_some() || picture.is_some() {
            reasons.extend(compare_console(text.as_deref(), &actual.console)?);
        }
        if let Some((table, expected)) = self.source.path().and_then(|rom| tables.expected(rom))
            && expected != actual.cycles
        {
            reasons.push(format!("ran {} cycles, but {} has {expected}", actual.cycles, table.display()));
        }
        let unlisted_in = self.source.path().and_then(|rom| tables.outdated_by(rom, actual.cycles));
        Ok(if reasons.is_empty() {
            Verdict::Passed(unlisted_in.map(Path::to_owned))
        } else {
            Verdict::Failed(reasons)
        })
    }

    fn compare_picture(&self, expected: &Picture, actual: &Picture, options: &Options) -> Option<String> {
        let difference = diff::pictures(expected, actual)?;
        let mut path = self.place("diff.png");
        if let Some(folder) = options.diffs {
            // The ROM's own folders are kept, so that equal names in two of them stay apart.
            path = folder
                .join(path.components().filter(|c| matches!(c, Component::Normal(_))).collect::<PathBuf>());
        }
        let folder = path.parent().unwrap_or(&path);
        let written = std::fs::create_dir_all(folder)
            .map_err(|cause| FileError::writing(folder, cause).into())
            .and_then(|()| diff::side_by_side(expected, actual).write(&path));
        Some(match written {
            Ok(()) => format!("{difference}\nsee {}", path.display()),
            Err(error) => format!("{difference}\nno diff picture: {error} with --diffs"),
        })
    }

    /// Rewrites the picture and the text where they differ, and returns those files.
    fn accept(&self, actual: &Actual) -> Result<Vec<PathBuf>, Error> {
        let (picture, text) = (self.beside("png"), self.beside("txt"));
        let picture_path = picture.clone().unwrap_or_else(|| self.place("png"));
        if self
            .source
            .path()
            .is_some_and(|rom| rom.extension().is_some_and(|e| e.eq_ignore_ascii_case("png")))
        {
            return Err(Error::in_file(
                &picture_path,
                "its result would replace it; build it and test the ELF file",
            ));
        }
        if actual.console.len() > MAX_CONSOLE_BYTES {
            return Err(Error::Invalid(too_much_text()));
        }
        // Reading fails on a picture of another size, which is the user's art and must stay.
        let same_picture =
            picture.map(|path| Picture::read(&path)).transpose()?.as_ref() == Some(&actual.picture);
        let same_text = compare_console(text.as_deref(), &actual.console)?.is_none();
        let mut written = Vec::new();
        if !same_picture {
            actual.picture.write(&picture_path)?;
            written.push(picture_path);
        }
        if !same_text {
            let path = text.unwrap_or_else(|| self.place("txt"));
            slope7_files::edit(&path, 1 << 24, |_| {
                Ok::<_, Error>(String::from_utf8_lossy(&actual.console).into())
            })?;
            written.push(path);
        }
        Ok(written)
    }
}

fn too_much_text() -> String {
    format!(
        "printed more than {} MiB, too much to compare; print less or lower --frames",
        MAX_CONSOLE_BYTES >> 20
    )
}

/// How the console differs from the file, or from nothing if there is none.
fn compare_console(file: Option<&Path>, console: &[u8]) -> Result<Option<String>, Error> {
    if console.len() > MAX_CONSOLE_BYTES {
        return Ok(Some(too_much_text()));
    }
    let expected = file.map(|path| slope7_files::read(path, MAX_CONSOLE_BYTES as u64)).transpose()?;
    let against = file.map_or("nothing, as it has no .txt file".into(), |path| path.display().to_string());
    let difference = diff::texts(&expected.unwrap_or_default(), console);
    Ok(difference.map(|difference| format!("console differs from {against}, {difference}")))
}
