use egui::{Id, Ui};
use slope7_debug::Inspector;

use super::tree::{Root, Tree, add_once};
use super::{catch_letters, entry};
use crate::Tab;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::widgets::{Row, remove_button};

const HINT: &str = "Watch: hero.x, things[3], LAYER0_A, [sp + 4]";

#[derive(Default)]
pub struct WatchPanel {
    draft: String,
    tree: Tree,
}

impl Panel for WatchPanel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        catch_letters(ui, context, Tab::Watch, HINT);
        if entry(ui, &mut self.draft, HINT) {
            // Watches come several at a time, and the next may start with a digit.
            ui.memory_mut(|memory| memory.request_focus(Id::new(HINT)));
            add_once(&mut context.shared.watches, std::mem::take(&mut self.draft).trim());
        }
        let (watches, mut removed) = (context.shared.watches.clone(), None);
        let roots = |inspector: &Inspector| {
            watches
                .iter()
                .map(|text| Root::Watch { text: text.clone(), value: inspector.evaluate(text) })
                .collect()
        };
        let last_cell = |row: &mut Row, text: &str| {
            if row.widgets(|ui| remove_button(ui, text)) {
                removed = Some(text.to_owned());
            }
        };
        self.tree.show(ui, context, &watches, roots, last_cell);
        context.shared.watches.retain(|text| Some(text) != removed.as_ref());
    }
}
