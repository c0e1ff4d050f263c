//! Colours for Rust, C and assembly, by rules that the three nearly share.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, TextFormat};

use crate::theme;

const KEYWORDS: &str = "as break case const continue default do else enum extern false fn for goto if impl in \
    inline int let loop match mod move mut pub ref return self Self sizeof static struct switch trait true type \
    typedef union unsafe unsigned use void volatile where while char short long";
/// No panel is wider than this many characters.
const LONGEST_LINE: usize = 400;

/// A line of source, and whether it begins inside a comment.
pub struct Line {
    pub text: String,
    in_comment: bool,
}

pub fn lines(source: &str) -> Vec<Line> {
    let mut in_comment = false;
    let line = |text: &str| {
        let line = Line { text: text.replace('\t', "    ").chars().take(LONGEST_LINE).collect(), in_comment };
        in_comment = scan(text, in_comment, |_, _| {});
        line
    };
    source.lines().map(line).collect()
}

impl Line {
    /// The line in colour, with the bytes in `found` on a background.
    pub fn job(&self, found: &[Range<usize>]) -> LayoutJob {
        let (mut job, mut offset) = (LayoutJob::default(), 0);
        scan(&self.text, self.in_comment, |token, color| {
            let end = offset + token.len();
            while offset < end {
                let edges = found.iter().flat_map(|range| [range.start, range.end]);
                let next = edges.filter(|&edge| edge > offset).fold(end, usize::min);
                let mut format = TextFormat::simple(theme::MONOSPACE, color);
                if found.iter().any(|range| range.contains(&offset)) {
                    (format.color, format.background) = (theme::BACKDROP, theme::ACCENT);
                }
                job.append(&self.text[offset..next], 0.0, format);
                offset = next;
            }
        });
        job
    }
}

/// Gives each token its colour, and returns whether the line ends inside a comment.
fn scan(mut rest: &str, mut in_comment: bool, mut emit: impl FnMut(&str, Color32)) -> bool {
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(first) = rest.chars().next() {
        let (length, color) = if in_comment || rest.starts_with("/*") {
            in_comment = !rest.contains("*/");
            (rest.find("*/").map_or(rest.len(), |end| end + 2), theme::FAINT)
        } else if rest.starts_with("//") || rest.starts_with("# ") {
            (rest.len(), theme::FAINT)
        } else if first == '"' {
            (rest[1..].find('"').map_or(rest.len(), |end| end + 2), theme::GOOD)
        } else if is_wordy(first) {
            let (word, after) = rest.split_at(rest.find(|c| !is_wordy(c)).unwrap_or(rest.len()));
            (word.len(), word_color(word, after))
        } else {
            (first.len_utf8(), theme::QUIET)
        };
        emit(&rest[..length], color);
        rest = &rest[length..];
    }
    in_comment
}

fn word_color(word: &str, after: &str) -> Color32 {
    match word {
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => theme::WAITING,
        _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => theme::BLITTER,
        _ if after.starts_with(['(', '!']) => theme::LINK,
        _ if word.starts_with(char::is_uppercase) => theme::DMA,
        _ => theme::TEXT,
    }
}
