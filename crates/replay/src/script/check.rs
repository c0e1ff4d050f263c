//! The lines of a script that say what must hold. Only `slope7 test` looks at them.

use std::ops::RangeInclusive;

use super::parse::parse_frames;

/// A line such as `300 expect score == 120`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// Its place in the file, counted from 1.
    pub line: usize,
    /// It is made each time that `FRAME` becomes one of these. `None` is the end of the run.
    pub frames: Option<RangeInclusive<u64>>,
    /// What must hold.
    pub expected: Expected,
}

/// What a [`Check`] looks at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// An expression of the debugger's, which must not be 0.
    Condition(String),
    /// The picture must equal this PNG file, named from the script's folder, or one with the default name.
    Picture(Option<String>),
}

impl Check {
    /// The check on a line without its comment, or `None` if it is another kind of line.
    pub(super) fn parse(line: usize, content: &str) -> Result<Option<Self>, String> {
        let (when, rest) = first_word(content, |letter| letter.is_whitespace() || letter == ':');
        let (keyword, rest) = first_word(rest, |letter| !letter.is_alphanumeric());
        let is_end = when.eq_ignore_ascii_case("end");
        let expected = match keyword.to_ascii_lowercase().as_str() {
            "expect" if rest.is_empty() => {
                return Err("`expect` needs a condition, as in `90 expect score > 300`".into());
            }
            "expect" => Expected::Condition(rest.into()),
            "picture" => {
                let file = rest.trim_matches(['"', '\'']).replace('\\', "/");
                if !(file.is_empty() || file.to_ascii_lowercase().ends_with(".png")) {
                    return Err(format!(
                        "`{file:.40}` is no PNG file; end the name with .png, or leave it out"
                    ));
                }
                Expected::Picture(Some(file).filter(|file| !file.is_empty()))
            }
            _ if is_end => return Err("only `expect` and `picture` can follow `end`".into()),
            _ => return Ok(None),
        };
        let frames = match (!is_end).then(|| parse_frames(when)).transpose()? {
            Some((_, Some(_))) if matches!(expected, Expected::Picture(_)) => {
                return Err("a picture is checked in one frame; give that instead of a range".into());
            }
            frames => frames.map(|(first, last)| first..=last.unwrap_or(first)),
        };
        Ok(Some(Self { line, frames, expected }))
    }
}

/// The text up to the first letter that `ends` it, and the rest without a colon before it.
fn first_word(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    (word, rest.trim_start().trim_start_matches(':').trim())
}
