use egui::{Button, Id, Ui};
use slope7_debug::views::format_value;
use slope7_regs::Format;

use super::{catch_letters, entry};
use crate::Tab;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{List, named};

const HINT: &str = "Watch: a0, LAYER0_A, [sp + 4]";
const COLUMNS: [(&str, usize); 5] =
    [("expression", 0), ("decimal", 11), ("hexadecimal", 10), ("fixed-point", 12), ("", 3)];

#[derive(Default)]
pub struct WatchPanel {
    draft: String,
}

impl Panel for WatchPanel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        catch_letters(ui, context, Tab::Watch, HINT);
        if entry(ui, &mut self.draft, HINT) {
            // Watches come several at a time, and the next may start with a digit.
            ui.memory_mut(|memory| memory.request_focus(Id::new(HINT)));
            context.shared.watches.push(std::mem::take(&mut self.draft).trim().into());
        }
        let mut removed = None;
        List::new(&COLUMNS, context.shared.watches.len()).show(ui, |row, index| {
            let text = &context.shared.watches[index];
            match context.session().evaluate(text) {
                Ok(value) => {
                    row.text(text, theme::TEXT);
                    row.text(value.to_string(), theme::TEXT);
                    for format in [Format::Address, Format::Fixed] {
                        row.text(format_value(format, value as u32), theme::QUIET);
                    }
                }
                Err(error) => {
                    row.text(format!("{text}: {error}"), theme::BAD);
                    (0..3).for_each(|_| _ = row.cell());
                }
            }
            if row
                .widgets(|ui| named(ui.add(Button::new("🗙").frame(false)), &format!("Remove {text}")))
                .clicked()
            {
                removed = Some(index);
            }
        });
        if let Some(index) = removed {
            context.shared.watches.remove(index);
        }
    }
}
