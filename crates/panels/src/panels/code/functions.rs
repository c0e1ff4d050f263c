use egui::Ui;
use slope7_debug::{FunctionCycles, Site};
use slope7_regs::timing::FRAME_CYCLES;

use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, List};

#[derive(Default)]
pub struct Functions {
    functions: Cached<Vec<FunctionCycles>>,
}

impl Panel for Functions {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let record = context.session_mut().record();
        let functions = self
            .functions
            .get(context.throttled_revision(), || record.functions(context.session().program()));
        let most = functions.first().map_or(1, |first| first.cycles.max(1));
        let columns = [("cycles", 6), ("of frame", 6), ("function, without its callees", 0)];
        List::new(&columns, functions.len()).show(ui, |row, index| {
            let FunctionCycles { ref name, address, cycles } = functions[index];
            let mut bar = row.response.rect.shrink(1.0);
            bar.set_width(bar.width() * cycles as f32 / most as f32);
            row.ui.painter().rect_filled(bar, 2.0, theme::CPU.gamma_multiply(0.2));
            row.text(format!("{cycles:6}"), theme::TEXT);
            row.text(format!("{:5.1}%", 100.0 * cycles as f64 / FRAME_CYCLES as f64), theme::QUIET);
            row.text(name, theme::TEXT);
            if row.response.clicked() {
                context.show_place(&context.session().program().place(Site::at(address)));
            }
        });
    }
}
