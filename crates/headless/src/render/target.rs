//! What the name of the output asks for.

use std::path::{Path, PathBuf};

use slope7_files::FileError;
use slope7_hd::Quality;

use super::Job;
use super::animation::Animation;
use super::gif::Gif;
use crate::Error;

pub enum Target<'a> {
    Nothing,
    Last(&'a Path),
    Series(Series<'a>),
    Gif(&'a Path),
    Apng(&'a Path),
}

impl<'a> Target<'a> {
    pub fn choose(job: &Job<'a>) -> Result<Self, Error> {
        let target = job.out.map_or(Ok(Self::Nothing), Self::named)?;
        let problem = match target {
            Self::Nothing | Self::Last(_) if job.from > 1 || job.every.is_some() => {
                "--from and --every choose among many pictures; give --out a .gif, an .apng or a series \
                 such as shots/%04d.png"
            }
            Self::Gif(_) if job.every.is_some_and(|every| every < Gif::MIN_EVERY) => {
                "a GIF cannot play 60 pictures a second; leave out --every, or write an .apng"
            }
            _ if job.total_scale() > Quality::MAX_SCALE => {
                "--hd times --scale may be at most 8; lower one of them"
            }
            _ if job.from > job.frames.max(1) => "--from lies past the end of the run; raise --frames",
            _ => return Ok(target),
        };
        Err(Error::Invalid(problem.into()))
    }

    fn named(path: &'a Path) -> Result<Self, Error> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Series::parse(path).map_or(Self::Last(path), Self::Series)),
            Some("gif") => Ok(Self::Gif(path)),
            Some("apng") => Ok(Self::Apng(path)),
            _ => Err(Error::in_file(
                path,
                "unknown kind of output; end the name in .png for the last picture, in %04d.png for a \
                 numbered series, or in .gif or .apng for an animation",
            )),
        }
    }
}

/// Files whose name has `%d` or `%04d` where the number goes.
pub struct Series<'a> {
    folder: &'a Path,
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Series<'a> {
    fn parse(path: &'a Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = match width.as_bytes() {
                [] => 0,
                [digit @ b'1'..=b'9'] | [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            Some(Self { folder: path.parent()?, before: &name[..at], digits, after })
        })
    }

    pub fn create_folder(&self) -> Result<(), FileError> {
        slope7_files::create_folder(self.folder)
    }

    pub fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_pattern_makes_a_series() {
        let seventh = |name| Series::parse(Path::new(name)).map(|series| series.path(7));
        assert_eq!(seventh("a/50% b%04d.png"), Some("a/50% b0007.png".into()));
        assert_eq!(seventh("%d.png"), Some("7.png".into()));
        assert_eq!(seventh("my%20drawing.png"), None);
        assert_eq!(seventh("%d/x.png"), None);
    }
}
