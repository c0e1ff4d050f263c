//! The Console and Warnings panels.

use egui::{Button, ScrollArea, Ui};
use slope7_regs::timing::Beam;

use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, List, placeholder};

/// Longer lines are broken.
const LONGEST_LINE: usize = 240;

#[derive(Default)]
pub struct Console {
    lines: Cached<Vec<String>>,
}

impl Panel for Console {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let printed = context.session().console();
        if printed.is_empty() {
            return placeholder(ui, "The ROM has printed nothing yet.");
        }
        let lines = self.lines.get(printed, || {
            let text = slope7_files::printable(&String::from_utf8_lossy(printed)).into_owned();
            let pieces = |line: &str| {
                let characters: Vec<_> = line.chars().chain([' ']).collect();
                characters.chunks(LONGEST_LINE).map(String::from_iter).collect::<Vec<_>>()
            };
            text.lines().flat_map(pieces).collect()
        });
        let widest = lines.iter().map(String::len).max().unwrap_or(1);
        List::new(&[("", widest)], lines.len()).stick_to_end().show(ui, |row, index| {
            row.text(&lines[index], theme::TEXT);
            row.response.context_menu(|ui| {
                if ui.button("Copy all").clicked() {
                    ui.copy_text(lines.join("\n"));
                }
            });
        });
    }
}

pub struct Warnings;

impl Panel for Warnings {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let warnings = context.session().warnings().to_vec();
        if warnings.is_empty() {
            return placeholder(ui, "No warnings.");
        }
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for warning in warnings {
                ui.colored_label(theme::BAD, format!("⚠ {}", warning.mistake));
                ui.label(format!("Likely fix: {}", warning.mistake.fix()));
                ui.horizontal_wrapped(|ui| {
                    if ui.link(warning.place.to_string()).clicked() {
                        context.show_place(&warning.place);
                    }
                    let is_kept = context.session().timeline().contains(&warning.cycle);
                    if ui
                        .add_enabled(is_kept, Button::new(format!("Go to {}", Beam::at(warning.cycle))))
                        .clicked()
                    {
                        context.transport.jump(warning.cycle);
                        context.show_place(&warning.place);
                    }
                });
                ui.separator();
            }
        });
    }
}
