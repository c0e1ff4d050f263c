use egui::Ui;
use slope7_debug::Edit;
use slope7_debug::views::{CodeLine, disassembly};
use slope7_regs::memory::{ROM, region_of};

use super::{Follower, address_entry};
use crate::desk::Desk;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{List, Row};

const COLUMNS: [(&str, usize); 5] = [("", 1), ("", 8), ("", 6), ("", 19), ("", 0)];

#[derive(Default)]
pub struct Disassembly {
    follower: Follower,
    /// The address that the user asked for, or the pc.
    sought: u32,
    draft: String,
}

impl Panel for Disassembly {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let pc = desk.machine().cpu().pc();
        let mut sought = self.follower.has_moved(desk, 0).then_some(pc);
        ui.horizontal(|ui| {
            let name =
                desk.machine().rom().symbol_at(pc).map_or(format!("{pc:#010x}"), |symbol| symbol.to_string());
            if ui.button("Show the pc").on_hover_text(name).clicked() {
                sought = Some(pc);
            }
            sought = address_entry(ui, desk, &mut self.draft, "Go to an address or function").or(sought);
        });
        let sought = desk.shared.code.take().or(sought);
        self.sought = sought.unwrap_or(self.sought);
        let region = region_of(self.sought).unwrap_or(ROM);
        let row_of = |address: u32| address.saturating_sub(region.base) as usize / 4;
        // Rows far down a list of 16 MiB could not be placed exactly.
        let size = if region == ROM { desk.machine().rom().bytes().len() as u32 } else { region.size };
        let count = (size.min(region.size) as usize / 4).max(row_of(self.sought) + 1);
        List::new(&COLUMNS, count).scroll_to(sought.map(row_of)).show(ui, |row, index| {
            let address = region.base + 4 * index as u32;
            if let Some(line) = disassembly(desk.machine(), desk.session().program(), address, 1).pop() {
                if address == pc || address == self.sought {
                    row.tint(if address == pc { theme::CHOSEN } else { theme::RAISED });
                }
                instruction(row, desk, &line);
            }
        });
    }
}

fn instruction(row: &mut Row, desk: &mut Desk, line: &CodeLine) {
    let (address, text) = (line.address, format!("{:#010x}", line.address));
    let breakpoints = desk.session().breakpoints().iter().filter(|it| it.addresses().contains(&address));
    if row.breakpoint_margin(&format!("Break at {text}"), breakpoints.map(|it| it.is_enabled).max()) {
        let result = desk.session_mut().toggle_breakpoint(&text, &[address]);
        desk.check(result);
    }
    if line.label.is_some() {
        row.ui.painter().hline(row.response.rect.x_range(), row.response.rect.top(), (1.0, theme::FAINT));
    }
    row.text(&text[2..], theme::FAINT);
    let (mnemonic, operands) = line.text.split_once(' ').unwrap_or((&line.text, ""));
    row.text(mnemonic, theme::BLITTER);
    row.text(operands, theme::TEXT);
    match (&line.label, &line.comment, line.target) {
        (Some(label), ..) => _ = row.text(format!("{label}:"), theme::ACCENT),
        (_, Some(name), Some(target)) => {
            if row.link(name).clicked() {
                desk.shared.code = Some(target);
            }
        }
        (_, Some(name), None) => _ = row.text(name, theme::GOOD),
        _ => _ = row.text(line.line.as_ref().map(ToString::to_string).unwrap_or_default(), theme::FAINT),
    }
    row.response.context_menu(|ui| {
        ui.weak(format!("{text}: {:08x}", line.word));
        if ui.button("Run to here").clicked() {
            desk.run_to(&text);
        }
        if ui.button("Move the pc here").clicked() {
            desk.edit(Edit::Pc(address));
        }
        if line.line.is_some() && ui.button("Show the source").clicked() {
            desk.show_code(Some(address), line.line.as_ref());
        }
    });
}
