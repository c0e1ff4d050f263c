//! The built-in ROMs, each with a picture that the emulator draws of it.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use egui::{
    Align2, Button, ColorImage, Context, Image, Panel, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextStyle,
};
use egui::{TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use slope7_machine::Machine;
use slope7_regs::timing::{FRAME_CYCLES, HEIGHT, WIDTH as SCREEN_WIDTH};
use slope7_roms::{ALL, BuiltIn, Kind};

use super::theme;
use crate::{Job, RomInfo, Viewer};

pub const WIDTH: f32 = 296.0;
const THUMBNAIL: Vec2 = vec2(128.0, 112.0);
const CAPTION_HEIGHT: f32 = 20.0;
/// By this frame every ROM has something to show.
const THUMBNAIL_FRAME: u64 = 60;
/// How far one call of the job runs a ROM.
const SLICE_CYCLES: u64 = 4 * FRAME_CYCLES;

pub struct Gallery {
    pub open: bool,
    /// One for each built-in ROM, once the gallery has been shown.
    thumbnails: Option<Arc<[OnceLock<TextureHandle>]>>,
    /// The ROM that was last scrolled into view.
    revealed: &'static str,
}

impl Gallery {
    pub fn new(open: bool) -> Self {
        Self { open, thumbnails: None, revealed: ALL.first().map_or("", |rom| rom.name) }
    }

    /// The built-in ROM one `step` on from `current`, or the first if that is not one of them.
    pub fn neighbour(&self, current: Option<&RomInfo>, step: isize) -> Option<&'static BuiltIn> {
        let index = ALL.iter().position(|rom| is(current, rom));
        ALL.get(index.map_or(0, |index| (index as isize + step).rem_euclid(ALL.len() as isize) as usize))
    }
}

fn is(info: Option<&RomInfo>, rom: &BuiltIn) -> bool {
    info.and_then(|info| info.built_in).is_some_and(|built_in| built_in.name == rom.name)
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    // The window's first picture does not wait for the thumbnails, or share the processor with them.
    if viewer.gallery.thumbnails.is_none() && ui.ctx().cumulative_frame_nr() > 0 {
        let thumbnails: Arc<[_]> = ALL.iter().map(|_| OnceLock::new()).collect();
        viewer.platform.spawn(draw_thumbnails(ui.ctx().clone(), thumbnails.clone()));
        viewer.gallery.thumbnails = Some(thumbnails);
    }
    Panel::left("gallery").exact_size(WIDTH).resizable(false).frame(theme::panel()).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let lab = Button::new("Open the lab: try the registers by hand").min_size(vec2(272.0, 32.0));
            if ui.add(lab).on_hover_text("Mode 7 and the blitter, with no program to write").clicked() {
                viewer.set_lab_open(true);
            }
            for (heading, kind) in [("Demos", Kind::Demo), ("Tests", Kind::Test)] {
                ui.weak(heading);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
                    (0..ALL.len())
                        .filter(|&index| ALL[index].kind == kind)
                        .for_each(|index| card(ui, viewer, index));
                });
                ui.add_space(6.0);
            }
        });
    });
}

fn card(ui: &mut Ui, viewer: &mut Viewer, index: usize) {
    let rom = &ALL[index];
    let playing = is(viewer.player.as_ref().map(|player| &player.info), rom);
    let (rect, response) =
        ui.allocate_exact_size(THUMBNAIL + vec2(4.0, 4.0 + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, playing, rom.name));
    let picture = Rect::from_min_size(rect.min + vec2(2.0, 2.0), THUMBNAIL);
    match viewer.gallery.thumbnails.as_ref().and_then(|thumbnails| thumbnails[index].get()) {
        Some(texture) => Image::new(texture).corner_radius(4).paint_at(ui, picture),
        None => _ = ui.painter().rect_filled(picture, 4, theme::BACKDROP),
    }
    let (outline, ink) = match (playing, response.hovered()) {
        (true, _) => (Stroke::new(2.0, theme::ACCENT), theme::ACCENT),
        (false, true) => (Stroke::new(2.0, theme::QUIET), theme::TEXT),
        (false, false) => (Stroke::new(1.0, theme::RAISED), theme::TEXT),
    };
    ui.painter().rect_stroke(picture, 4, outline, StrokeKind::Outside);
    let font = TextStyle::Body.resolve(ui.style());
    ui.painter().text(picture.left_bottom() + vec2(0.0, 4.0), Align2::LEFT_TOP, rom.name, font, ink);
    if playing && std::mem::replace(&mut viewer.gallery.revealed, rom.name) != rom.name {
        response.scroll_to_me(None);
    }
    if response.on_hover_text(rom.summary).clicked() {
        viewer.open_built_in(rom);
    }
}

/// Runs each ROM for a moment, and fills in its picture.
fn draw_thumbnails(context: Context, thumbnails: Arc<[OnceLock<TextureHandle>]>) -> Job {
    let mut machines = ALL.iter().map(|rom| Machine::new(&RomInfo::built_in(rom).rom)).enumerate().peekable();
    Box::new(move || {
        let Some((index, machine)) = machines.peek_mut() else { return ControlFlow::Break(()) };
        let end = THUMBNAIL_FRAME * FRAME_CYCLES;
        if machine.run_until(end.min(machine.cycle() + SLICE_CYCLES)).is_none() && machine.cycle() < end {
            return ControlFlow::Continue(());
        }
        let image = ColorImage::from_rgba_premultiplied([SCREEN_WIDTH, HEIGHT], machine.picture());
        thumbnails[*index]
            .get_or_init(|| context.load_texture(ALL[*index].name, image, TextureOptions::LINEAR));
        machines.next();
        context.request_repaint();
        ControlFlow::Continue(())
    })
}
