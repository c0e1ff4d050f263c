use egui::{Align2, Color32, ComboBox, Id, Key, Sense, TextEdit, Ui};
use slope7_debug::Edit;
use slope7_debug::views::{address_name, format_value};
use slope7_regs::Format;
use slope7_regs::memory::{RAM, REGIONS, REGISTERS, region_of};

use super::address_entry;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Changes, List, Row, hex_editor, named};

/// A narrower panel has 8 bytes in a row, not 16.
const WIDE: f32 = 530.0;

pub struct Memory {
    /// The chosen byte.
    cursor: u32,
    /// The digits typed over it so far, while it is being edited.
    typed: Option<String>,
    draft: String,
    changes: Changes,
}

impl Default for Memory {
    fn default() -> Self {
        Self { cursor: RAM.base, typed: None, draft: String::new(), changes: Changes::default() }
    }
}

impl Panel for Memory {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let across = if ui.available_width() < WIDE { 8 } else { 16 };
        let mut requested = context.shared.memory.take();
        ui.horizontal(|ui| {
            let region = region_of(self.cursor).unwrap_or(RAM);
            ComboBox::from_id_salt("region").selected_text(region.name).show_ui(ui, |ui| {
                let clicked = REGIONS.map(|other| ui.selectable_label(other == region, other.name).clicked());
                requested =
                    REGIONS.iter().zip(clicked).find(|(_, clicked)| *clicked).map(|(other, _)| other.base);
            });
            requested =
                address_entry(ui, context, &mut self.draft, "Go to an address or symbol").or(requested);
        });
        let requested = requested
            .or_else(|| self.take_keys(ui, context, across))
            .filter(|&address| region_of(address).is_some());
        self.cursor = requested.unwrap_or(self.cursor);
        self.chosen_word(ui, context);

        let region = region_of(self.cursor).unwrap_or(RAM);
        let mut columns = vec![("", 9)];
        columns.extend((1..=across).map(|column| ("", if column % 4 == 0 { 3 } else { 2 })));
        columns.push(("", across as usize));
        let scroll_to = requested.map(|address| ((address - region.base) / across) as usize);
        List::new(&columns, (region.size / across) as usize).scroll_to(scroll_to).show(ui, |row, index| {
            let start = region.base + index as u32 * across;
            row.text(format!("{start:08x}"), theme::FAINT);
            let bytes = (start..start + across).map(|address| self.byte(row, context, address));
            let text: String =
                bytes.map(|byte| if byte.is_ascii_graphic() { byte.into() } else { '·' }).collect();
            row.text(text, theme::QUIET);
        });
    }
}

impl Memory {
    fn editor() -> Id {
        Id::new("memory cursor")
    }

    /// Writes a byte once both digits are typed. Returns where the cursor moves to.
    fn take_keys(&mut self, ui: &Ui, context: &mut PanelContext, across: u32) -> Option<u32> {
        let typed = self.typed.as_mut()?;
        typed.retain(|c| c.is_ascii_hexdigit());
        let start = self.cursor;
        let mut cursor = start;
        while let Some(byte) = typed.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            // Registers take whole words only.
            let mut word = context.machine().peek_word(cursor).unwrap_or(0).to_le_bytes();
            word[cursor as usize % 4] = byte;
            let (address, bytes) =
                if REGISTERS.contains(cursor) { (cursor & !3, word.into()) } else { (cursor, vec![byte]) };
            context.edit(Edit::Memory { address, bytes });
            typed.drain(..2);
            cursor += 1;
        }
        let across = across as i32;
        for (key, step) in
            [(Key::ArrowLeft, -1), (Key::ArrowRight, 1), (Key::ArrowUp, -across), (Key::ArrowDown, across)]
        {
            if ui.input(|input| input.key_pressed(key)) {
                typed.clear();
                cursor = cursor.wrapping_add_signed(step);
            }
        }
        (cursor != start).then_some(cursor)
    }

    fn chosen_word(&self, ui: &mut Ui, context: &mut PanelContext) {
        let address = self.cursor & !3;
        let word = context.machine().peek_word(address).unwrap_or(0);
        ui.horizontal(|ui| {
            ui.weak("word");
            if let Some(new) = hex_editor(ui, context, "word", word, theme::TEXT) {
                context.edit(Edit::word(address, new));
            }
            let name = context
                .machine()
                .rom()
                .symbol_at(address)
                .map_or(address_name(address), |symbol| symbol.to_string());
            let [signed, fixed] = [Format::Signed, Format::Fixed].map(|format| format_value(format, word));
            ui.add(
                egui::Label::new(egui::RichText::new(format!("= {signed} = {fixed} at {name}")).weak())
                    .truncate(),
            );
        });
    }

    fn byte(&mut self, row: &mut Row, context: &mut PanelContext, address: u32) -> u8 {
        let byte = context.machine().peek(address).unwrap_or(0);
        let (digits, cell) = (format!("{byte:02x}"), row.cell());
        let cell = cell.with_max_x(cell.left() + 15.0);
        let response =
            row.ui.interact(cell.expand2([3.0, 0.0].into()), Id::new(("byte", address)), Sense::CLICK);
        let response = named(response, &format!("{address:#010x} = {digits}"));
        context.address_menu(&response, Some((address, 1)));
        if response.clicked() {
            (self.cursor, self.typed) = (address, Some(String::new()));
            row.ui.memory_mut(|memory| memory.request_focus(Self::editor()));
        }
        if address == self.cursor {
            row.ui.painter().rect(
                cell.expand2([2.0, 0.0].into()),
                2.0,
                theme::CHOSEN,
                (1.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
        }
        let (mut shown, mut color) =
            (digits, self.changes.color(context.session().cycle(), address, byte.into()));
        if let Some(typed) = self.typed.as_mut().filter(|_| address == self.cursor) {
            if !typed.is_empty() {
                (shown, color) = (format!("{typed:.1}_"), theme::ACCENT);
            }
            // The field only holds the focus and takes the keys.
            let editor = TextEdit::singleline(typed).id(Self::editor()).frame(egui::Frame::NONE);
            let editor = row.ui.place(cell, editor.font(theme::MONOSPACE).text_color(Color32::TRANSPARENT));
            if editor.changed() {
                row.ui.request_repaint();
            } else if response.clicked() {
                editor.request_focus();
            } else if !editor.has_focus() {
                self.typed = None;
            }
        }
        row.ui.painter().text(cell.left_center(), Align2::LEFT_CENTER, shown, theme::MONOSPACE, color);
        byte
    }
}
