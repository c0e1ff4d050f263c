use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use egui::{DragValue, Ui};
use slope7_debug::{FunctionCycles, Site};
use slope7_regs::timing::FRAME_CYCLES;

use super::Profiling;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, List, Row, named};

const COLUMNS: [(&str, usize); 5] = [("own", 7), ("", 6), ("inclusive", 7), ("", 6), ("function", 0)];

#[derive(Clone, Copy, Default, PartialEq)]
enum Extent {
    #[default]
    Frame,
    History,
    /// The first and the last frame.
    Frames(u64, u64),
}

#[derive(Default)]
pub struct Functions {
    extent: Extent,
    sorts_by_own: bool,
    /// The function whose callers are shown.
    selected: Option<Arc<str>>,
    /// The current frame, which follows a running machine only now and then.
    frame: Cached<u64>,
    profiling: Profiling,
    functions: Cached<Vec<FunctionCycles>>,
}

impl Panel for Functions {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let frame = *self
            .frame
            .get(context.throttled_revision(), || context.session().cycle().saturating_sub(1) / FRAME_CYCLES);
        ui.horizontal_wrapped(|ui| self.options(ui, frame));
        let cycles = self.cycles(frame);
        let (profile, revision) = self.profiling.update(ui, context, cycles);
        let functions = self.functions.get((revision, self.sorts_by_own), || {
            let mut functions = profile.functions();
            if self.sorts_by_own {
                functions.sort_by_key(|function| Reverse(function.own));
            }
            functions
        });
        let frames = ((profile.cycles().end - profile.cycles().start) as f64 / FRAME_CYCLES as f64).max(1.0);
        let selected = functions.iter().position(|function| Some(&function.name) == self.selected.as_ref());
        let (first_caller, callers) =
            selected.map_or((0, &[][..]), |index| (index + 1, &functions[index].callers));
        List::new(&COLUMNS, functions.len() + callers.len()).show(ui, |row, index| {
            if let Some((name, cycles)) = index.checked_sub(first_caller).and_then(|index| callers.get(index))
            {
                (0..2).for_each(|_| _ = row.cell());
                per_frame(row, *cycles, frames);
                row.text(format!("  called by {name}"), theme::QUIET);
                if row.response.clicked() {
                    self.selected = Some(name.clone());
                }
                return;
            }
            let function = &functions[if index < first_caller { index } else { index - callers.len() }];
            if function_row(row, context, function, frames) {
                self.selected =
                    Some(function.name.clone()).filter(|name| Some(name) != self.selected.as_ref());
            }
        });
    }
}

impl Functions {
    fn options(&mut self, ui: &mut Ui, frame: u64) {
        ui.selectable_value(&mut self.extent, Extent::Frame, "This frame");
        ui.selectable_value(&mut self.extent, Extent::History, "Whole history");
        if ui.selectable_label(matches!(self.extent, Extent::Frames(..)), "Frames").clicked() {
            self.extent = Extent::Frames(frame.saturating_sub(59), frame);
        }
        if let Extent::Frames(first, last) = &mut self.extent {
            for (name, value) in [("First frame", &mut *first), ("Last frame", &mut *last)] {
                let field = ui.add(DragValue::new(value).range(0..=u32::MAX).update_while_editing(false));
                ui.accesskit_node_builder(field.id, |node| node.set_label(name));
            }
            *last = *first.max(last);
        }
        ui.checkbox(&mut self.sorts_by_own, "By own time");
    }

    fn cycles(&self, frame: u64) -> Range<u64> {
        match self.extent {
            Extent::Frame => frame * FRAME_CYCLES..(frame + 1) * FRAME_CYCLES,
            Extent::History => 0..u64::MAX,
            Extent::Frames(first, last) => first * FRAME_CYCLES..(last + 1) * FRAME_CYCLES,
        }
    }
}

/// Returns whether it was clicked beside the function's name.
fn function_row(row: &mut Row, context: &mut PanelContext, function: &FunctionCycles, frames: f64) -> bool {
    for cycles in [function.inclusive, function.own] {
        let mut bar = row.response.rect.shrink(1.0);
        bar.set_width(bar.width() * (cycles as f64 / frames / FRAME_CYCLES as f64) as f32);
        row.ui.painter().rect_filled(bar, 2.0, theme::CPU.gamma_multiply(0.15));
    }
    per_frame(row, function.own, frames);
    per_frame(row, function.inclusive, frames);
    if named(row.link(&*function.name), &format!("Show {}", function.name)).clicked() {
        context.show_place(&context.session().program().place(Site::at(function.address)));
    }
    row.response.clone().on_hover_text("Cycles in an average frame. Click for the callers.").clicked()
}

/// Two cells: the cycles in an average frame, and their share of it.
fn per_frame(row: &mut Row, cycles: u64, frames: f64) {
    let average = cycles as f64 / frames;
    row.text(format!("{average:6.0}"), theme::TEXT);
    row.text(format!("{:5.1}%", 100.0 * average / FRAME_CYCLES as f64), theme::QUIET);
}
