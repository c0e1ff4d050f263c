//! Finding text in the program's source files.

use std::ops::Range;
use std::sync::Arc;

use egui::{Button, Id, Key, Modifiers, Ui};
use slope7_debug::{Program, SourceLine};

use crate::theme;
use crate::widgets::{Cached, named, text_field};

const HINT: &str = "Find (Ctrl+F)";

/// Puts the cursor in the search field.
pub fn focus_search(ui: &Ui) {
    ui.memory_mut(|memory| memory.request_focus(Id::new(HINT)));
}

/// The search field. It ignores case, and goes through every file in turn.
#[derive(Default)]
pub struct Search {
    text: String,
    /// The file and the number of each line that has the text.
    matches: Cached<Vec<(Arc<str>, u32)>>,
    /// The match that is shown.
    index: usize,
}

impl Search {
    /// Where the text is in `line`.
    pub fn ranges(&self, line: &str) -> Vec<Range<usize>> {
        if self.text.is_empty() {
            return Vec::new();
        }
        // Unlike full case folding, this keeps every byte's offset.
        let (line, text) = (line.to_ascii_lowercase(), self.text.to_ascii_lowercase());
        line.match_indices(&text).map(|(start, _)| start..start + text.len()).collect()
    }

    /// Shows the field from right to left, and returns the line to go to, if any. A new search starts
    /// in the file `shown`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        program: &Program,
        (run_id, files): (u64, &[Arc<str>]),
        shown: &str,
    ) -> Option<SourceLine> {
        let mut arrow = |text, name| {
            !self.text.is_empty() && named(ui.add(Button::new(text).frame(false)), name).clicked()
        };
        let (next, previous) = (arrow("⏷", "Next match"), arrow("⏶", "Previous match"));
        let field = text_field(ui, &mut self.text, HINT, 84.0);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered {
            field.request_focus();
        }
        if self.text.is_empty() {
            return None;
        }
        let matches = self.matches.get((run_id, &self.text), || find(program, files, &self.text));
        if matches.is_empty() {
            ui.colored_label(theme::BAD, "no match");
            return None;
        }
        let backward = previous || entered && ui.input(|input| input.modifiers == Modifiers::SHIFT);
        if field.changed() {
            self.index = matches.iter().position(|(file, _)| **file == *shown).unwrap_or(0);
        } else if backward {
            self.index += matches.len() - 1;
        } else if next || entered {
            self.index += 1;
        }
        self.index %= matches.len();
        ui.weak(format!("{} of {}", self.index + 1, matches.len()));
        let (file, line) = matches[self.index].clone();
        (field.changed() || entered || next || previous).then(|| SourceLine {
            file,
            line,
            function: "".into(),
        })
    }
}

fn find(program: &Program, files: &[Arc<str>], text: &str) -> Vec<(Arc<str>, u32)> {
    let text = text.to_ascii_lowercase();
    let mut matches = Vec::new();
    for file in files {
        let source = program.source(file).unwrap_or_default().to_ascii_lowercase();
        let lines = (1..).zip(source.lines()).filter(|(_, line)| line.contains(&text));
        matches.extend(lines.map(|(number, _)| (file.clone(), number)));
    }
    matches
}
