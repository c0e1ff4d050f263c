use egui::{ComboBox, Ui};
use slope7_debug::{Group, Inspector};

use super::tree::{Root, Tree};
use super::{catch_letters, frame_name};
use crate::Tab;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::widgets::{placeholder, text_field};

const HINT: &str = "Filter";
const GROUPS: [(Group, &str); 4] = [
    (Group::Arguments, "Arguments"),
    (Group::Locals, "Locals"),
    (Group::Globals, "Globals"),
    (Group::LibraryGlobals, "SDK, libraries"),
];

#[derive(Default)]
pub struct Variables {
    filter: String,
    tree: Tree,
}

impl Panel for Variables {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if !context.session().program().has_variables() {
            return placeholder(
                ui,
                "This ROM does not describe its variables. Build it with --debug, or with -g.",
            );
        }
        catch_letters(ui, context, Tab::Variables, HINT);
        ui.horizontal(|ui| {
            choose_frame(ui, context);
            text_field(ui, &mut self.filter, HINT, f32::INFINITY);
        });
        let filter = self.filter.trim().to_lowercase();
        let roots = |inspector: &Inspector| {
            let group = |(group, name)| {
                let mut variables = inspector.variables(group);
                variables
                    .retain(|variable| filter.is_empty() || variable.name.to_lowercase().contains(&filter));
                let (is_local, is_open_at_first) =
                    (matches!(group, Group::Arguments | Group::Locals), group != Group::LibraryGlobals);
                (!variables.is_empty()).then_some(Root::Group { name, variables, is_open_at_first, is_local })
            };
            GROUPS.into_iter().filter_map(group).collect()
        };
        self.tree.show(ui, context, &filter, roots, |_, _| {});
    }
}

fn choose_frame(ui: &mut Ui, context: &mut PanelContext) {
    let inspector = context.inspector();
    let (stack, selected) = (inspector.stack().to_vec(), inspector.selected_frame().unwrap_or(0));
    let list = ComboBox::from_id_salt("frame").truncate().width(ui.available_width() * 0.55).height(400.0);
    let list = list.selected_text(frame_name(&stack[selected])).show_ui(ui, |ui| {
        for (index, frame) in stack.iter().enumerate() {
            if ui.selectable_label(index == selected, frame_name(frame)).clicked() {
                context.select_frame(index, frame);
            }
        }
    });
    list.response.on_hover_text("The function whose arguments and locals are shown");
}
