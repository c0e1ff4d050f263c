use egui::Ui;
use slope7_debug::FrameRecord;
use slope7_debug::views::{HdmaEntry, HdmaTable, address_name, hdma_tables, value_text};
use slope7_regs::memory::REGISTERS;
use slope7_regs::timing::{Beam, HBLANK_START, LINE_CYCLES};
use slope7_regs::{HdmaHeader, hdma_channel};

use super::{jump_within, marked_line};
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, List, Row, placeholder};

#[derive(Default)]
pub struct Hdma {
    channel: u8,
    tables: Cached<Vec<HdmaTable>>,
}

fn targets_text(table: &HdmaTable) -> String {
    match table.targets[..] {
        [first, .., last] => format!("{} to {}", address_name(first), address_name(last)),
        _ => table.targets.iter().copied().map(address_name).collect(),
    }
}

impl Panel for Hdma {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let record = context.session_mut().record();
        let tables = self.tables.get(context.throttled_revision(), || hdma_tables(context.session_mut()));
        let Some(table) = tables.iter().find(|table| table.channel == self.channel).or(tables.first()) else {
            return placeholder(ui, "No HDMA channel ran for this frame's picture.");
        };
        ui.horizontal_wrapped(|ui| {
            ui.weak("Channel");
            for other in tables {
                let doubt = if other.entries.iter().any(looks_like_a_record) { " ⚠" } else { "" };
                let name = format!("{}: {}{doubt}", other.channel, targets_text(other));
                if ui.selectable_label(other.channel == table.channel, name).clicked() {
                    self.channel = other.channel;
                }
            }
        });
        ui.horizontal_wrapped(|ui| summary(ui, context, table, &record));
        ui.push_id(table.channel, |ui| list(ui, context, table, &record));
    }
}

fn list(ui: &mut Ui, context: &mut PanelContext, table: &HdmaTable, record: &FrameRecord) {
    // Each entry's header, then its records.
    let rows: Vec<_> = (table.entries.iter())
        .flat_map(|entry| {
            std::iter::once(None).chain((0..entry.records.len()).map(Some)).map(move |row| (entry, row))
        })
        .collect();
    let names: Vec<_> = table.targets.iter().copied().map(address_name).collect();
    let mut columns = vec![("line", 4)];
    for (word, (name, &target)) in names.iter().zip(&table.targets).enumerate() {
        let values = table.entries.iter().flat_map(|entry| entry.records.iter().step_by(16));
        let widest = values.filter_map(|record| Some(value_text(target, 4, *record.get(word)?).len())).max();
        columns.push((name, widest.unwrap_or(0).max(name.len()) + 1));
    }
    columns.push(("", 0));
    List::new(&columns, rows.len()).show(ui, |row, index| match rows[index] {
        (entry, None) => header(row, context, entry),
        (entry, Some(number)) => {
            let line = u32::from(entry.first_line) + number as u32;
            if marked_line(context, record) == Some(line) {
                row.tint(theme::CHOSEN);
            }
            row.text(line.to_string(), theme::QUIET);
            for (&target, &value) in table.targets.iter().zip(&entry.records[number]) {
                row.text(value_text(target, 4, value), theme::TEXT);
            }
            if row.response.hovered() {
                context.shared.next_highlights.line = Some(line);
            }
            if row.response.clicked() {
                jump_within(context, record, Beam { frame: record.frame, line, dot: 0 }.cycle());
            }
        }
    });
}

/// The channel's three registers, each with a link to the code that set it.
fn summary(ui: &mut Ui, context: &mut PanelContext, table: &HdmaTable, record: &FrameRecord) {
    let words = table.targets.len();
    let registers = [
        (hdma_channel::TABLE, format!("TABLE = {:#010x}", table.address)),
        (hdma_channel::DST, format!("DST = {}", address_name(table.targets[0]))),
        (hdma_channel::LENGTH, format!("LENGTH = {}", words - 1)),
    ];
    for (register, text) in registers {
        if ui.link(text).on_hover_text("Go to where it was set").clicked() {
            let address = REGISTERS.base + hdma_channel::at(table.channel.into(), register);
            context.go_to_last_write(
                address..address + 4,
                record.cycles.start.saturating_sub(LINE_CYCLES - HBLANK_START),
            );
        }
        ui.add_space(8.0);
    }
    ui.weak(format!("so a record has {words} word{}", if words == 1 { "" } else { "s" }));
}

/// A header with unused bits set is most likely a record, read as a header because `LENGTH` is wrong.
fn looks_like_a_record(&HdmaEntry { header, .. }: &HdmaEntry) -> bool {
    header.bits() & !HdmaHeader::LAYOUT.mask() != 0
        || header.get(HdmaHeader::LINES) == 0 && !header.is_empty()
}

fn header(row: &mut Row, context: &mut PanelContext, entry: &HdmaEntry) {
    let lines = entry.header.get(HdmaHeader::LINES);
    let meaning = match lines {
        0 => "the end of the table".into(),
        _ if entry.header.contains(HdmaHeader::EACH_LINE) => format!("{lines} lines, a record for each"),
        _ => format!("{lines} lines, one record"),
    };
    let indirect = if entry.header.contains(HdmaHeader::INDIRECT) { ", indirect" } else { "" };
    let is_odd = looks_like_a_record(entry);
    let doubt = if is_odd { "; this looks like a record, so check LENGTH" } else { "" };
    row.tint(theme::RAISED);
    row.text(entry.first_line.to_string(), theme::QUIET);
    let text = format!("header {:#010x}: {meaning}{indirect}{doubt}", entry.header.bits());
    row.span().text(text, if is_odd { theme::BAD } else { theme::HDMA });
    if row
        .response
        .clone()
        .on_hover_text(format!("At {:#010x}. Click to see it in Memory.", entry.address))
        .clicked()
    {
        context.show_memory(entry.address);
    }
}
