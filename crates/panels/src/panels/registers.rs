//! The machine's registers, decoded and editable.

use std::collections::HashSet;

use egui::Ui;
use slope7_debug::Edit;
use slope7_debug::views::{RegisterValue, registers};
use slope7_regs::{Access, Field, Format, Instance, display, layer};

use super::Panel;
use crate::context::PanelContext;
use crate::theme;
use crate::widgets::{Changes, List, Row, field_editor, hex_editor, swatch, text_field, value_editor};

pub struct Registers {
    search: String,
    open_units: HashSet<String>,
    /// The addresses of the registers whose fields show.
    open_registers: HashSet<u32>,
    changes: Changes,
}

enum Line {
    Unit(String),
    Register(RegisterValue),
    /// The whole word of a register that has fields.
    Word(RegisterValue),
    Field(RegisterValue, Field),
}

impl Default for Registers {
    fn default() -> Self {
        Self {
            search: String::new(),
            open_units: [display::BLOCK.name.into(), format!("{} 0", layer::BLOCK.name)].into(),
            open_registers: HashSet::new(),
            changes: Changes::default(),
        }
    }
}

fn unit_name(Instance { block, unit, .. }: Instance) -> String {
    if block.count == 1 { block.name.into() } else { format!("{} {unit}", block.name.replace('_', " ")) }
}

fn toggle<T: std::hash::Hash + Eq>(set: &mut HashSet<T>, member: T) {
    if !set.remove(&member) {
        set.insert(member);
    }
}

fn arrow(is_open: bool) -> char {
    if is_open { '▾' } else { '▸' }
}

impl Panel for Registers {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        text_field(ui, &mut self.search, "Find a register", f32::INFINITY);
        let lines = self.lines(context);
        List::new(&[("", 17), ("", 0)], lines.len()).show(ui, |row, index| match lines[index] {
            Line::Unit(ref name) => {
                row.span().text(format!("{} {name}", arrow(self.open_units.contains(name))), theme::LINK);
                if row.response.clicked() {
                    toggle(&mut self.open_units, name.clone());
                }
            }
            Line::Register(register) => self.register(row, context, register),
            Line::Word(register) => {
                row.text("    word", theme::QUIET);
                let name = register.instance.to_string();
                let new = row.widgets(|ui| hex_editor(ui, context, &name, register.value, theme::TEXT));
                write(context, register, new);
            }
            Line::Field(register, field) => {
                row.text(format!("    {}", field.name), theme::QUIET);
                row.response.clone().on_hover_text(field.doc);
                let name = format!("{}.{}", register.instance, field.name);
                let new = row.widgets(|ui| field_editor(ui, context, &name, field, register.value));
                write(context, register, new);
            }
        });
    }
}

fn write(context: &mut PanelContext, register: RegisterValue, new: Option<u32>) {
    match new {
        Some(_) if register.instance.register.access == Access::ReadOnly => {
            context.shared.error = Some(format!("{} is read-only", register.instance));
        }
        Some(value) => context.edit(Edit::word(register.address(), value)),
        None => {}
    }
}

impl Registers {
    fn lines(&self, context: &PanelContext) -> Vec<Line> {
        let search = self.search.trim().to_ascii_uppercase();
        let (mut lines, mut last_unit) = (Vec::new(), String::new());
        for register in registers(context.machine()) {
            let unit = unit_name(register.instance);
            if search.is_empty() && unit != last_unit {
                lines.push(Line::Unit(unit.clone()));
            }
            let is_shown = match &*search {
                "" => self.open_units.contains(&unit),
                search => register.instance.to_string().contains(search),
            };
            last_unit = unit;
            if is_shown {
                lines.push(Line::Register(register));
                if self.open_registers.contains(&register.address()) {
                    lines.extend(
                        register.fields().into_iter().map(|value| Line::Field(register, value.field)),
                    );
                    lines.push(Line::Word(register));
                }
            }
        }
        lines
    }

    fn register(&mut self, row: &mut Row, context: &mut PanelContext, register: RegisterValue) {
        let (name, address, declared) =
            (register.instance.to_string(), register.address(), register.instance.register);
        let color = self.changes.color(context.session().cycle(), address, register.value);
        row.response
            .clone()
            .on_hover_text(format!("{name} at {address:#010x} = {:#010x}\n{}", register.value, declared.doc));
        context.address_menu(&row.response, Some((address, 4)));
        if declared.layout.is_none() {
            row.text(format!("  {name}"), theme::TEXT);
            let new =
                row.widgets(|ui| value_editor(ui, context, &name, declared.format, register.value, color));
            return write(context, register, new);
        }
        row.text(format!("{} {name}", arrow(self.open_registers.contains(&address))), theme::TEXT);
        if declared.format == Format::Color {
            row.widgets(|ui| {
                swatch(ui, theme::color_of(register.value as u16));
                ui.label(egui::RichText::new(register.text()).monospace().color(color));
            });
        } else {
            row.text(register.text(), color);
        }
        if row.response.clicked() {
            toggle(&mut self.open_registers, address);
        }
    }
}
