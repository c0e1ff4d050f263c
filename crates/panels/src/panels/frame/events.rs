use egui::{Color32, Mesh, Rect, RichText, Ui, Vec2, pos2, vec2};
use slope7_debug::{Event, FrameRecord, What};
use slope7_machine::ppu::Agent;
use slope7_regs::timing::{Beam, DOT_CYCLES, FRAME_CYCLES, FRAME_LINES, HEIGHT, LINE_DOTS, WIDTH};

use super::raster::Raster;
use super::{jump_within, line_and_dot};
use crate::context::{PanelContext, short_place};
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, Canvas, List, Texture, View, halves, name_value_grid, swatch, text_field};

const KINDS: [(&str, Color32); 6] = [
    ("CPU", theme::CPU),
    ("HDMA", theme::HDMA),
    ("DMA", theme::DMA),
    ("Blits", theme::BLITTER),
    ("Interrupts", Color32::WHITE),
    ("Warnings", theme::BAD),
];
/// How near the pointer must be to an event, in points.
const PICK_DISTANCE: f32 = 4.0;
const MOST_IN_DETAILS: usize = 6;

/// The event's index in [`KINDS`].
fn kind(event: &Event) -> usize {
    match event.what {
        What::Access { access, .. } => match access.agent {
            Agent::Cpu => 0,
            Agent::Hdma(_) => 1,
            Agent::Dma => 2,
            Agent::Blitter => 3,
        },
        What::Instruction { .. } => 0,
        What::Transfer(_) => 2,
        What::ShapeStarted | What::ShapeFinished | What::BlitDone => 3,
        What::Trap { .. } | What::Interrupt(_) | What::PictureDone => 4,
        What::Mistake(_) => 5,
    }
}

#[derive(Default)]
pub struct Events {
    raster: Raster,
    is_hidden: [bool; KINDS.len()],
    search: String,
    shown: Cached<Vec<Event>>,
    /// The cycle that the list was last scrolled to.
    followed: Option<u64>,
    canvas: Canvas,
    texture: Texture,
}

impl Panel for Events {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let record = context.session_mut().record();
        ui.horizontal_wrapped(|ui| self.controls(ui));
        let search = self.search.trim().to_lowercase();
        let events = self.shown.get((context.revision(), self.is_hidden, &search), || {
            let is_found =
                |event: &&Event| search.is_empty() || event.what.to_string().to_lowercase().contains(&search);
            record
                .events
                .iter()
                .filter(|event| !self.is_hidden[kind(event)])
                .filter(is_found)
                .copied()
                .collect()
        });
        // The raster takes the largest whole scale that still leaves room for the list.
        let (room, size) = (ui.available_size(), vec2(LINE_DOTS as f32, FRAME_LINES as f32));
        let scale = (room * vec2(0.62, 1.0) / size).min_elem().floor();
        let [mut left, mut right] = halves(ui, ((size.x * scale + 12.0) / room.x).clamp(0.48, 0.65));
        if self.raster != Raster::Picture {
            left.horizontal_wrapped(|ui| {
                for (name, color) in self.raster.legend() {
                    swatch(ui, color);
                    ui.small(name);
                }
            });
        }
        let view = self.canvas.show(&mut left, "Raster", size);
        let by_cycle = view.scale >= DOT_CYCLES as f32;
        let key = (context.throttled_revision(), self.raster, by_cycle);
        view.image(self.texture.get(ui, key, || self.raster.image(context.machine(), &record, by_cycle)));
        // Unless zoomed in to single cycles, the events would hide the owners.
        paint(&view, if self.raster == Raster::Picture || by_cycle { events } else { &[] }, &record, context);
        hover(&view, events, &record, context);

        let now = context.session().cycle();
        let has_moved = context.transport.is_paused() && self.followed.replace(now) != Some(now);
        list(&mut right, events, &record, context, has_moved);
    }
}

impl Events {
    fn controls(&mut self, ui: &mut Ui) {
        for (raster, name) in Raster::ALL {
            ui.selectable_value(&mut self.raster, raster, name);
        }
        ui.separator();
        for ((name, color), is_hidden) in KINDS.into_iter().zip(&mut self.is_hidden) {
            *is_hidden ^= ui.checkbox(&mut !*is_hidden, RichText::new(name).color(color)).clicked();
        }
        text_field(ui, &mut self.search, "Find events", 110.0);
    }
}

fn middle_of_dot(view: &View, cycle: u64) -> egui::Pos2 {
    let Beam { line, dot, .. } = Beam::at(cycle);
    view.point(dot as f32 + 0.5, line as f32 + 0.5)
}

fn paint(view: &View, events: &[Event], record: &FrameRecord, context: &PanelContext) {
    let picture = Rect::from_min_max(pos2(0.0, 0.0), pos2(WIDTH as f32, HEIGHT as f32));
    view.painter.rect_stroke(view.rect(picture), 0.0, (1.0, theme::FAINT), egui::StrokeKind::Outside);
    // The rarer kinds are larger and lie on top.
    for (is_rare, least) in [(false, 2.0), (true, 4.0)] {
        let mut mesh = Mesh::default();
        let size = Vec2::splat((view.scale * 0.6).clamp(least, 8.0));
        for event in events.iter().filter(|event| (kind(event) >= 4) == is_rare) {
            mesh.add_colored_rect(
                Rect::from_center_size(middle_of_dot(view, event.cycle), size),
                KINDS[kind(event)].1,
            );
        }
        view.painter.add(mesh);
    }
    let beam = middle_of_dot(view, context.session().cycle().min((record.frame + 1) * FRAME_CYCLES - 1));
    view.painter.hline(view.whole().x_range(), beam.y, (1.0, theme::ACCENT.gamma_multiply(0.6)));
    view.painter.circle_stroke(beam, 4.0, (1.5, theme::ACCENT));
    if let Some(line) = context.shared.highlights.line {
        view.painter.hline(view.whole().x_range(), view.point(0.0, line as f32 + 0.5).y, (1.0, theme::QUIET));
    }
}

fn hover(view: &View, events: &[Event], record: &FrameRecord, context: &mut PanelContext) {
    let (Some((dot, line)), Some(pointer)) = (view.hovered(), view.response.hover_pos()) else { return };
    let distance = |event: &Event| middle_of_dot(view, event.cycle).distance(pointer);
    let nearest = events
        .iter()
        .filter(|event| distance(event) < PICK_DISTANCE)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let beam = nearest.map_or(Beam { frame: record.frame, line, dot }, |event| Beam::at(event.cycle));
    context.shared.next_highlights.line = Some(beam.line);
    let cycles = beam.cycle()..beam.cycle() + DOT_CYCLES;
    let first = (cycles.start % FRAME_CYCLES) as usize;
    let owners = |name: &dyn Fn(usize) -> Option<String>| {
        let mut names: Vec<_> = (first..first + DOT_CYCLES as usize).filter_map(name).collect();
        names.dedup();
        names.join(", then ")
    };
    let mut lines = vec![
        ("beam", format!("line {}, dot {}", beam.line, beam.dot)),
        ("bus", owners(&|index| Some(record.bus_owners().get(index)?.to_string()))),
        ("video port", owners(&|index| Some(record.port_owners().get(index)?.to_string()))),
    ];
    for event in events.iter().filter(|event| cycles.contains(&event.cycle)).take(MOST_IN_DETAILS) {
        lines.extend([
            ("event", event.what.to_string()),
            ("", context.session().program().place(event.site).to_string()),
        ]);
    }
    view.details(|ui| name_value_grid(ui, lines));
    if view.response.clicked() {
        jump_within(context, record, nearest.map_or(cycles.start, |event| event.cycle));
    }
}

fn list(ui: &mut Ui, events: &[Event], record: &FrameRecord, context: &mut PanelContext, has_moved: bool) {
    let now = context.session().cycle();
    let next = events.partition_point(|event| event.cycle < now);
    let heading = format!("{} events in frame {}; click one to go there", events.len(), record.frame);
    let columns = [("line, dot", 7), (&*heading, 0)];
    List::new(&columns, events.len()).scroll_to(has_moved.then_some(next)).show(ui, |row, index| {
        let event = &events[index];
        if index == next {
            row.ui.painter().hline(
                row.response.rect.x_range(),
                row.response.rect.top(),
                (1.0, theme::ACCENT),
            );
        }
        row.text(line_and_dot(event.cycle), theme::QUIET);
        let color = KINDS[kind(event)].1.gamma_multiply(if event.cycle < now { 1.0 } else { 0.65 });
        // The colour names the unit, which leaves more room for the rest.
        let text = event.what.to_string();
        row.text(text.split_once(" writes ").map_or(&*text, |(_, write)| write), color);
        if row.response.hovered() {
            let place = context.session().program().place(event.site);
            context.shared.next_highlights.line = Some(Beam::at(event.cycle).line);
            if row.response.clone().on_hover_text(format!("{text}\n{}", short_place(&place))).clicked() {
                jump_within(context, record, event.cycle);
                context.show_place(&place);
            }
        }
    });
}
