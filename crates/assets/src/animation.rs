//! Animations: how long frames last, and named runs of them.

use std::str::FromStr;

use serde::Deserialize;

use crate::limits;

/// The timing of a sheet's frames.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// Each frame's time in milliseconds.
    pub durations: Vec<u32>,
    /// The named runs of frames.
    pub tags: Vec<Tag>,
    /// How many frames were cut from each picture of the file's own animation, else 1. Tags step
    /// over this many.
    pub frames_per_picture: usize,
}

/// A named run of frames. As an option it is written `NAME=FIRST-LAST:MILLISECONDS`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Tag {
    /// As the artist wrote it.
    pub name: String,
    /// The first frame, counted from 0.
    pub first: usize,
    /// The last frame, included.
    pub last: usize,
    /// The order in which they play.
    pub direction: Direction,
    /// How often it plays, where there and back count as two; 0 is without end.
    pub repeats: u16,
    /// Each frame's time, in place of the file's.
    pub milliseconds: Option<u32>,
}

/// The order in which a tag's frames play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From first to last.
    Forward,
    /// From last to first.
    Reverse,
    /// From first to last and back.
    PingPong,
    /// From last to first and back.
    PingPongReverse,
}

/// What a program plays: frames in their order, a number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    /// Each frame with its time in milliseconds.
    pub steps: Vec<(usize, u32)>,
    /// After how many steps it stops, on the frame that it then shows; `None` if it never does.
    pub length: Option<usize>,
}

impl Animation {
    /// Refuses tags whose steps together would not fit in a ROM.
    pub(crate) fn check_size(&self) -> Result<(), String> {
        // Two words a step, and at most twice as many steps as frames.
        let bytes: u64 = self.tags.iter().map(|tag| 16 * (tag.last - tag.first + 1) as u64).sum();
        if bytes > limits::DATA_BYTES as u64 {
            return Err(format!(
                "its tags are past the limit of {} MiB; use fewer",
                limits::DATA_BYTES >> 20
            ));
        }
        Ok(())
    }

    /// What `tag` plays, or with `None` the whole sheet.
    pub fn sequence(&self, tag: Option<&Tag>) -> Sequence {
        let (first, last) = tag.map_or((0, self.durations.len() - 1), |tag| (tag.first, tag.last));
        let direction = tag.map_or(Direction::Forward, |tag| tag.direction);
        let mut frames: Vec<usize> = (first..=last).step_by(self.frames_per_picture).collect();
        if matches!(direction, Direction::Reverse | Direction::PingPongReverse) {
            frames.reverse();
        }
        let (count, repeats) = (frames.len(), tag.map_or(0, |tag| usize::from(tag.repeats)));
        let mut length = count * repeats;
        if matches!(direction, Direction::PingPong | Direction::PingPongReverse) && count > 1 {
            // The frame at each end shows once as it turns.
            frames.extend(frames[1..count - 1].to_vec().iter().rev());
            length = (count - 1) * repeats + 1;
        }
        let step =
            |frame: usize| (frame, tag.and_then(|tag| tag.milliseconds).unwrap_or(self.durations[frame]));
        Sequence { steps: frames.into_iter().map(step).collect(), length: (repeats > 0).then_some(length) }
    }
}

impl FromStr for Tag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (name, rest) = text.rsplit_once('=')?;
            let mut parts = rest.split(':').map(str::trim);
            let frames = parts.next()?;
            let (from, to) = frames.split_once(['-', '–']).unwrap_or((frames, frames));
            let (from, to): (usize, usize) = (from.trim().parse().ok()?, to.trim().parse().ok()?);
            let direction = if from <= to { Direction::Forward } else { Direction::Reverse };
            let (name, first, last) = (name.trim().to_owned(), from.min(to), from.max(to));
            let mut tag = Self { name, first, last, direction, repeats: 0, milliseconds: None };
            for part in parts {
                match part {
                    "once" => tag.repeats = 1,
                    _ => tag.milliseconds = Some(part.parse::<u16>().ok().filter(|&time| time > 0)?.into()),
                }
            }
            Some(tag).filter(|tag| !tag.name.is_empty())
        };
        parse()
            .ok_or_else(|| format!("{text:?} is not a tag such as run=2-7, run=2-7:80 or die=8-11:80:once"))
    }
}

impl TryFrom<String> for Tag {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
