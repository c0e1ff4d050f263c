use egui::{Button, Id, Ui};
use slope7_debug::Halt;

use super::{catch_letters, entry};
use crate::Tab;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{List, named};

const HINT: &str = "Break at: main, game.c:42, write LAYER0_A if value < 0";
const EXAMPLES: [(&str, &str); 14] = [
    ("main", "a function, symbol or address"),
    ("main.rs:42", "a source line"),
    ("main.c:42 if a0 == 3", "anything, with a condition"),
    ("write LAYER0_A", "a write to a register"),
    ("write LAYER0_A by hdma if line > 100", "one by cpu, dma, hdma or blitter"),
    ("read 0x80000000..0x80000100", "a read of memory"),
    ("access palette", "either, of palette, sprites, vram or tiles"),
    ("beam 100,128", "a line and a dot"),
    ("interrupt", "any interrupt"),
    ("interrupt vblank", "vblank, hblank, raster or blit"),
    ("trap", "the start of the trap handler"),
    ("blit", "each shape"),
    ("blit if BLIT_ROWS > 100", "some shapes"),
    ("warning", "a likely mistake"),
];

#[derive(Default)]
pub struct Breakpoints {
    draft: String,
    /// The breakpoint that the draft will replace.
    editing: Option<String>,
    error: Option<String>,
}

impl Panel for Breakpoints {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal(|ui| {
            ui.menu_button("Examples", |ui| {
                for (text, meaning) in EXAMPLES {
                    if ui
                        .add(Button::new(egui::RichText::new(text).monospace()).shortcut_text(meaning))
                        .clicked()
                    {
                        self.start_draft(ui, text, None);
                    }
                }
            });
            catch_letters(ui, context, Tab::Breakpoints, HINT);
            if entry(ui, &mut self.draft, HINT) {
                self.add(ui, context);
            }
        });
        if self.draft.is_empty() {
            (self.editing, self.error) = (None, None);
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::BAD, error);
        }
        self.list(ui, context);
    }
}

impl Breakpoints {
    fn start_draft(&mut self, ui: &Ui, text: &str, editing: Option<String>) {
        (self.draft, self.editing, self.error) = (text.into(), editing, None);
        ui.memory_mut(|memory| memory.request_focus(Id::new(HINT)));
    }

    fn add(&mut self, ui: &Ui, context: &mut PanelContext) {
        self.error = context.session_mut().add_breakpoint(&self.draft).err().map(|error| error.to_string());
        if self.error.is_some() {
            return ui.memory_mut(|memory| memory.request_focus(Id::new(HINT)));
        }
        let replaced = self.editing.take().filter(|old| old != self.draft.trim());
        context.session_mut().breakpoints_mut().retain(|other| Some(other.text()) != replaced.as_deref());
        self.draft.clear();
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (mut switched, mut removed) = (None, None);
        let breakpoints = context.session().breakpoints();
        List::new(&[("", 2), ("", 0), ("", 3)], breakpoints.len()).show(ui, |row, index| {
            let (breakpoint, text) = (&breakpoints[index], breakpoints[index].text());
            if matches!(context.transport.halt(), Some(Halt::Breakpoint(hit)) if hit.text == text) {
                row.tint(theme::CHOSEN);
            }
            if row.breakpoint_margin(&format!("Switch {text}"), Some(breakpoint.is_enabled)) {
                switched = Some(index);
            }
            match breakpoint.error() {
                Some(error) => row.text(format!("{text}: {error}"), theme::BAD),
                None => row.text(text, if breakpoint.is_enabled { theme::TEXT } else { theme::FAINT }),
            };
            if row
                .widgets(|ui| named(ui.add(Button::new("🗙").frame(false)), &format!("Remove {text}")))
                .clicked()
            {
                removed = Some(index);
            }
            if row
                .response
                .clone()
                .on_hover_text("Click to edit, or click the dot to switch it off")
                .clicked()
            {
                self.start_draft(row.ui, text, Some(text.into()));
            }
        });
        if let Some(index) = switched {
            context.session_mut().breakpoints_mut()[index].is_enabled ^= true;
        } else if let Some(index) = removed {
            context.session_mut().breakpoints_mut().remove(index);
        }
    }
}
