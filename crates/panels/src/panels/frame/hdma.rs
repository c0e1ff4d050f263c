use egui::Ui;
use slope7_debug::views::{HdmaEntry, HdmaTable, address_name, hdma_tables, value_text};
use slope7_debug::{FrameRecord, What};
use slope7_machine::ppu::Agent;
use slope7_regs::HdmaHeader;
use slope7_regs::timing::Beam;

use super::jump_within;
use crate::desk::{Desk, short_place};
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, List, Row, nothing};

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
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let record = desk.session_mut().record();
        let tables = self.tables.get(desk.slow_revision(), || hdma_tables(desk.session_mut()));
        let Some(table) = tables.iter().find(|table| table.channel == self.channel).or(tables.first()) else {
            return nothing(ui, "No HDMA channel ran for this frame's picture.");
        };
        ui.horizontal_wrapped(|ui| {
            ui.weak("Channel");
            for other in tables {
                let name = format!("{}: {}", other.channel, targets_text(other));
                if ui.selectable_label(other.channel == table.channel, name).clicked() {
                    self.channel = other.channel;
                }
            }
        });
        ui.horizontal_wrapped(|ui| summary(ui, desk, table, &record));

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
            let widest =
                values.filter_map(|record| Some(value_text(target, 4, *record.get(word)?).len())).max();
            columns.push((name, widest.unwrap_or(0).max(name.len()) + 1));
        }
        columns.push(("", 0));
        ui.push_id(table.channel, |ui| {
            List::new(&columns, rows.len()).show(ui, |row, index| match rows[index] {
                (entry, None) => header(row, desk, entry),
                (entry, Some(number)) => {
                    let line = u32::from(entry.first_line) + number as u32;
                    if desk.shared.marks.line.unwrap_or(Beam::at(desk.session().cycle()).line) == line {
                        row.tint(theme::CHOSEN);
                    }
                    row.text(line.to_string(), theme::QUIET);
                    for (&target, &value) in table.targets.iter().zip(&entry.records[number]) {
                        row.text(value_text(target, 4, value), theme::TEXT);
                    }
                    if row.response.hovered() {
                        desk.shared.next_marks.line = Some(line);
                    }
                    if row.response.clicked() {
                        jump_within(desk, &record, Beam { frame: record.frame, line, dot: 0 }.cycle());
                    }
                }
            });
        });
    }
}

fn summary(ui: &mut Ui, desk: &mut Desk, table: &HdmaTable, record: &FrameRecord) {
    let words = table.targets.len();
    ui.label(format!(
        "Records of {words} word{} (LENGTH = {}), from the table at",
        if words == 1 { "" } else { "s" },
        words - 1
    ));
    if ui.link(format!("{:#010x}", table.address)).clicked() {
        desk.show_memory(table.address);
    }
    let is_own =
        |what| matches!(what, What::Access { access, .. } if access.agent == Agent::Hdma(table.channel));
    if let Some(event) = record.events.iter().find(|event| is_own(event.what)) {
        let place = desk.session().program().place(event.site);
        ui.label("which was set at");
        if ui.link(short_place(&place)).clicked() {
            desk.show_place(&place);
        }
    }
}

fn header(row: &mut Row, desk: &mut Desk, entry: &HdmaEntry) {
    let lines = entry.header.get(HdmaHeader::LINES);
    let meaning = match lines {
        0 => "the end of the table".into(),
        _ if entry.header.contains(HdmaHeader::EACH_LINE) => format!("{lines} lines, a record for each"),
        _ => format!("{lines} lines, one record"),
    };
    let indirect = if entry.header.contains(HdmaHeader::INDIRECT) { ", indirect" } else { "" };
    // Bits that mean nothing in a header are the mark of a record that is read as one.
    let is_odd =
        entry.header.bits() & !HdmaHeader::LAYOUT.mask() != 0 || lines == 0 && !entry.header.is_empty();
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
        desk.show_memory(entry.address);
    }
}
