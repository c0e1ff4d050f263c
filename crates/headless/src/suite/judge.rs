//! Compares what a ROM did with its expectations, or makes it the new ones.

use std::path::{Component, Path, PathBuf};

use slope7_files::{Checksum, Kind};

use super::accepted::{Accepted, text_checksum};
use super::case::{Case, Plan};
use super::cycles::Tables;
use super::play::{Actual, MAX_CONSOLE_BYTES, play};
use super::{Options, Verdict, diff};
use crate::picture::Picture;
use crate::{Ending, Error};

pub struct Judge<'a> {
    pub case: &'a Case,
    pub plan: &'a Plan,
    pub options: &'a Options<'a>,
    pub tables: &'a Tables,
}

impl Judge<'_> {
    pub fn run(&self) -> Result<(Verdict, Actual), Error> {
        // Kept until the end, since nothing is accepted of a run that goes wrong.
        let mut new_pictures = Vec::new();
        let actual = play(self.plan, &mut |file, picture| {
            if self.options.accept {
                new_pictures.push((file, picture));
                Ok(None)
            } else if file.symlink_metadata().is_err() {
                Ok(Some(format!("there is no {}; make it with --accept", file.display())))
            } else {
                self.compare_picture(&file, &picture)
            }
        })?;
        let is_sound =
            actual.failures.is_empty() && matches!(actual.ending, Ending::Frames | Ending::Exit(0));
        let verdict = match self.case.path() {
            Some(path) if self.options.accept && is_sound => self.accept(path, &actual, new_pictures)?,
            _ => self.judge(&actual)?,
        };
        Ok((verdict, actual))
    }

    fn judge(&self, actual: &Actual) -> Result<Verdict, Error> {
        let (picture, text) = (self.case.existing("png"), self.case.existing("txt"));
        let mut reasons = actual.failures.clone();
        reasons.extend(self.compare_ending(actual, picture.is_some()));
        if let Some(path) = &picture {
            reasons.extend(self.compare_picture(path, &actual.picture)?);
        }
        // A self-checking ROM may print what it likes; one with a picture is held to its text too.
        if text.is_some() || picture.is_some() {
            reasons.extend(compare_console(text.as_deref(), &actual.console)?);
        }
        if let Some((table, expected)) = self.case.path().and_then(|rom| self.tables.expected(rom))
            && expected != actual.cycles
        {
            reasons.push(format!("ran {} cycles, but {} has {expected}", actual.cycles, table.display()));
        }
        if !reasons.is_empty() {
            return Ok(Verdict::Failed(reasons));
        }
        let unlisted_in = self.case.path().and_then(|rom| self.tables.outdated_by(rom, actual.cycles));
        let mut notes: Vec<_> =
            unlisted_in.iter().map(|table| format!("has no line in {}", table.display())).collect();
        if self.case.is_scenario() && self.plan.script.checks().is_empty() && picture.or(text).is_none() {
            notes.push("has no `expect` or `picture` line, so it shows only that nothing faults".into());
        }
        Ok(Verdict::Passed(notes))
    }

    fn compare_ending(&self, actual: &Actual, has_picture: bool) -> Option<String> {
        let frames = self.plan.frames;
        let must_exit = self.plan.accepted.as_ref().map(|accepted| accepted.exits);
        let may_go_on = has_picture || self.case.is_scenario() || !self.plan.script.checks().is_empty();
        Some(match (&actual.ending, must_exit) {
            (Ending::Fault(description), _) => format!("{description}\n{}", actual.calls),
            (Ending::Exit(code @ 1..), _) => {
                format!("exited with code {code}\n{}{}", diff::last_lines(&actual.console), actual.calls)
            }
            (Ending::Exit(0), Some(false)) => "exited, but it kept running when it was accepted".into(),
            (Ending::Frames, Some(true)) => {
                format!("did not exit within {frames} frames, but it exited when it was accepted")
            }
            (Ending::Frames, _) if !may_go_on => format!(
                "did not exit within {frames} frames and has no picture to match; raise --frames, or --accept its picture"
            ),
            (Ending::Exit(0), _) if must_exit.is_some() && !has_picture => {
                "the picture that was accepted is gone; bring it back, or --accept it again".into()
            }
            (Ending::Frames | Ending::Exit(0), _) => return None,
        })
    }

    /// How `actual` differs from the picture in `file`. It writes a picture of the difference.
    fn compare_picture(&self, file: &Path, actual: &Picture) -> Result<Option<String>, Error> {
        let expected = Picture::read(file)?;
        let Some(difference) = diff::pictures(&expected, actual) else { return Ok(None) };
        let mut path = file.with_extension("diff.png");
        if let Some(folder) = self.options.diffs {
            // The ROM's own folders are kept, so that equal names in two of them stay apart.
            path = folder.join(
                path.components().filter(|part| matches!(part, Component::Normal(_))).collect::<PathBuf>(),
            );
        }
        Ok(Some(match write_picture(&path, &diff::side_by_side(&expected, actual)) {
            Ok(()) => format!("{difference}\nsee {}", path.display()),
            Err(error) => format!("{difference}\nno diff picture: {error}; --diffs names another place"),
        }))
    }

    /// Rewrites the expectations where they differ. If one may not be replaced, none is.
    fn accept(
        &self,
        rom: &Path,
        actual: &Actual,
        mut pictures: Vec<(PathBuf, Picture)>,
    ) -> Result<Verdict, Error> {
        let file =
            |extension| self.case.existing(extension).or(self.case.file(extension)).unwrap_or_default();
        // A scenario's own lines say what it checks, so it gets no files that it does not have.
        let wants = |extension| !self.case.is_scenario() || self.case.existing(extension).is_some();
        if wants("png") {
            pictures.push((file("png"), actual.picture.clone()));
        }
        let mut changed: Vec<&(PathBuf, Picture)> = Vec::new();
        for entry @ (path, picture) in &pictures {
            if pictures.iter().any(|(other_path, other)| other_path == path && other != picture) {
                return Err(Error::in_file(
                    path,
                    "two frames that differ are to match it; give each its own file",
                ));
            }
            let is_right = path.exists() && Picture::read(path)? == *picture;
            if !is_right && !changed.contains(&entry) {
                slope7_files::check(path, Kind::Picture)?;
                changed.push(entry);
            }
        }

        let mut written = Vec::new();
        if (wants("txt") || wants("png"))
            && compare_console(self.case.existing("txt").as_deref(), &actual.console)?.is_some()
        {
            written.extend(self.accept_text(file("txt"), &actual.console)?);
        }
        for (path, picture) in changed {
            write_picture(path, picture)?;
            written.push(path.clone());
        }
        let accepted = Accepted::new(self.plan.frames, actual.ending != Ending::Frames, &actual.console);
        if !self.case.is_scenario() && self.plan.accepted.as_ref() != Some(&accepted) {
            accepted.write(&file("accepted"))?;
            written.push(file("accepted"));
        }
        written.extend(self.tables.outdated_by(rom, actual.cycles).map(Path::to_owned));
        Ok(if written.is_empty() { Verdict::Passed(Vec::new()) } else { Verdict::Accepted(written) })
    }

    /// Puts `console` at `path`, and returns the files written. Nothing tells a user's notes from an
    /// expectation that they wrote, so text that `--accept` did not write is kept in a copy.
    fn accept_text(&self, path: PathBuf, console: &[u8]) -> Result<Vec<PathBuf>, Error> {
        if console.len() > MAX_CONSOLE_BYTES {
            return Err(Error::in_file(&path, too_much_text()));
        }
        let old = path
            .exists()
            .then(|| slope7_files::read(&path, MAX_CONSOLE_BYTES as u64))
            .transpose()?
            .unwrap_or_default();
        let kind = Kind::Replacing(Checksum::of(&old));
        slope7_files::check(&path, kind)?;
        let mut written = Vec::new();
        let was_accepted =
            self.plan.accepted.as_ref().is_some_and(|accepted| accepted.text_checksum == text_checksum(&old));
        if !was_accepted && !old.is_empty() {
            if console.trim_ascii().is_empty() {
                return Err(Error::in_file(
                    &path,
                    "the ROM prints nothing, so this text would be lost; rename or delete it",
                ));
            }
            let copy = slope7_files::unused_name(&path, "old");
            slope7_files::save(&copy, Kind::New, &old)?;
            written.push(copy);
        }
        slope7_files::save(&path, kind, console)?;
        written.push(path);
        Ok(written)
    }
}

fn write_picture(path: &Path, picture: &Picture) -> Result<(), Error> {
    slope7_files::create_folder(&path.with_file_name(""))?;
    picture.write(path)
}

fn too_much_text() -> String {
    format!(
        "the ROM printed more than {} MiB, too much to compare; print less or lower --frames",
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
