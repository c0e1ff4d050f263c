use egui::Ui;
use slope7_debug::Edit;
use slope7_debug::views::{CodeLine, disassembly};
use slope7_regs::memory::{ROM, region_of};

use super::{StopTracker, address_entry};
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{List, Row};

const COLUMNS: [(&str, usize); 5] = [("", 1), ("", 8), ("", 6), ("", 19), ("", 0)];

#[derive(Default)]
pub struct Disassembly {
    stops: StopTracker,
    /// The address that the user asked for, or the pc.
    requested: u32,
    draft: String,
}

impl Panel for Disassembly {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let pc = context.machine().cpu().pc();
        let mut requested = self.stops.has_moved(context, 0).then_some(pc);
        ui.horizontal(|ui| {
            let name = context
                .machine()
                .rom()
                .symbol_at(pc)
                .map_or(format!("{pc:#010x}"), |symbol| symbol.to_string());
            if ui.button("Show the pc").on_hover_text(name).clicked() {
                requested = Some(pc);
            }
            requested =
                address_entry(ui, context, &mut self.draft, "Go to an address or function").or(requested);
        });
        let requested = context.shared.code.take().or(requested);
        self.requested = requested.unwrap_or(self.requested);
        let region = region_of(self.requested).unwrap_or(ROM);
        let row_of = |address: u32| address.saturating_sub(region.base) as usize / 4;
        // Only the used part of ROM is listed: an `f32` cannot place rows far down 16 MiB exactly.
        let size = if region == ROM { context.machine().rom().bytes().len() as u32 } else { region.size };
        let count = (size.min(region.size) as usize / 4).max(row_of(self.requested) + 1);
        List::new(&COLUMNS, count).scroll_to(requested.map(row_of)).show(ui, |row, index| {
            let address = region.base + 4 * index as u32;
            if let Some(line) = disassembly(context.machine(), context.session().program(), address, 1).pop()
            {
                if address == pc || address == self.requested {
                    row.tint(if address == pc { theme::CHOSEN } else { theme::RAISED });
                }
                instruction(row, context, &line);
            }
        });
    }
}

fn instruction(row: &mut Row, context: &mut PanelContext, line: &CodeLine) {
    let (address, text) = (line.address, format!("{:#010x}", line.address));
    let breakpoints = context.session().breakpoints().iter().filter(|it| it.addresses().contains(&address));
    if row.breakpoint_margin(&format!("Break at {text}"), breakpoints.map(|it| it.is_enabled).max()) {
        let result = context.session_mut().toggle_breakpoint(&text, &[address]);
        context.check(result);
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
                context.shared.code = Some(target);
            }
        }
        (_, Some(name), None) => _ = row.text(name, theme::GOOD),
        _ => _ = row.text(line.line.as_ref().map(ToString::to_string).unwrap_or_default(), theme::FAINT),
    }
    row.response.context_menu(|ui| {
        ui.weak(format!("{text}: {:08x}", line.word));
        if ui.button("Run to here").clicked() {
            context.run_to(&text);
        }
        if ui.button("Move the pc here").clicked() {
            context.edit(Edit::Pc(address));
        }
        if line.line.is_some() && ui.button("Show the source").clicked() {
            context.show_code(Some(address), line.line.as_ref());
        }
    });
}
