//! The CPU's registers and its call stack.

use egui::Ui;
use slope7_debug::Edit;
use slope7_debug::views::format_value;
use slope7_machine::cpu::{CSR_NAMES, REGISTER_NAMES};
use slope7_regs::Format;
use slope7_regs::memory::region_of;

use super::frame_name;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Changes, List, Row, hex_editor};

/// The width of one register with its name.
const CELL_WIDTH: f32 = 126.0;

#[derive(Default)]
pub struct Cpu {
    changes: Changes,
}

impl Panel for Cpu {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let across = ((ui.available_width() / CELL_WIDTH) as usize).clamp(1, 4);
        let (down, columns) = (REGISTER_NAMES.len().div_ceil(across), [("", 3), ("", 12)].repeat(across));
        let values = context.machine().cpu().registers();
        List::new(&columns, down + 1 + CSR_NAMES.len()).show(ui, |row, index| {
            if let Some(&(number, name)) = index.checked_sub(down + 1).map(|index| &CSR_NAMES[index]) {
                let value = context.machine().csr(number).unwrap_or(0);
                row.span().widgets(|ui| {
                    ui.label(egui::RichText::new(format!("{name:9}")).monospace().weak());
                    let color = self.changes.color(context.session().cycle(), number.into(), value);
                    if let Some(value) = hex_editor(ui, context, name, value, color) {
                        context.edit(Edit::Csr { number, value });
                    }
                });
            } else if index < down {
                for number in (index..values.len()).step_by(down) {
                    self.register(row, context, number, values[number]);
                }
            }
        });
    }
}

impl Cpu {
    /// The pc takes the place of x0.
    fn register(&mut self, row: &mut Row, context: &mut PanelContext, number: usize, value: u32) {
        let (name, value) =
            if number == 0 { ("pc", context.machine().cpu().pc()) } else { (REGISTER_NAMES[number], value) };
        let label = row.text(name, theme::QUIET);
        if row.ui.rect_contains_pointer(label) {
            let symbol = context.machine().rom().symbol_at(value).map(|symbol| format!("\n{symbol}"));
            let [signed, fixed] = [Format::Signed, Format::Fixed].map(|format| format_value(format, value));
            let text = format!("{name} = {signed}, or {fixed} in fixed point{}", symbol.unwrap_or_default());
            row.response.clone().on_hover_text_at_pointer(text);
            if row.response.clicked() && region_of(value).is_some() {
                context.show_memory(value);
            }
        }
        let color = self.changes.color(context.session().cycle(), number as u32, value);
        if let Some(value) = row.widgets(|ui| hex_editor(ui, context, name, value, color)) {
            context.edit(if number == 0 { Edit::Pc(value) } else { Edit::Register { number, value } });
        }
    }
}

pub struct Stack;

impl Panel for Stack {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (stack, selected) = (context.session().stack(), context.inspector().selected_frame());
        List::new(&[("function", 0), ("line", 22), ("address", 10)], stack.len()).show(ui, |row, index| {
            let (frame, line) = (&stack[index], stack[index].line.as_ref());
            let color = if line.is_none_or(|line| line.is_own()) { theme::TEXT } else { theme::QUIET };
            if selected == Some(index) {
                row.tint(theme::CHOSEN);
            }
            row.text(frame_name(frame), color);
            row.text(line.map(ToString::to_string).unwrap_or_default(), theme::LINK);
            row.text(format!("{:#010x}", frame.pc), theme::QUIET);
            if row.response.clicked() {
                context.select_frame(index, frame);
            }
        });
    }
}
