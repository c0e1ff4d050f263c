//! What the window shows.

mod debugger;
mod gallery;
mod keys;
mod lab;
mod notices;
mod screen;
mod status;
mod theme;
mod toolbar;

use egui::{CentralPanel, Frame, TextureId, Ui, Vec2, vec2};

use crate::{LoadRequest, Viewer};
pub use gallery::Gallery;
pub use notices::Notices;
pub use theme::apply_theme;

/// A new window is at least this wide, so that the bars fit.
const BAR_WIDTH: f32 = 816.0;
/// Room around the picture in a new window.
const MARGIN: f32 = 24.0;
const DEBUGGER_SIZE: Vec2 = vec2(1280.0, 720.0);

/// Lays out one frame. `screen` is the texture with the machine's picture.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, screen: TextureId) {
    viewer.full_screen = ui.input(|input| input.viewport().fullscreen == Some(true));
    viewer.track_size();
    if viewer.lab_open {
        return lab::show(ui, viewer);
    }
    if let Some(path) = ui.input(|input| input.raw.dropped_files.first().and_then(|file| file.path.clone())) {
        viewer.open(LoadRequest::Path(path));
    }
    // A small window keeps its room for the picture.
    let is_debugging = viewer.debugger_open && viewer.player.is_some();
    let has_room = ui.available_height() >= screen::SIZE.y + toolbar::HEIGHT + status::HEIGHT;
    let has_bars = has_room && !viewer.full_screen && !is_debugging;
    if has_bars {
        toolbar::show(ui, viewer);
        status::show(ui, viewer);
    }
    if viewer.gallery.open {
        gallery::show(ui, viewer);
    }
    let backdrop = if viewer.full_screen { egui::Color32::BLACK } else { theme::BACKDROP };
    let stage = CentralPanel::default().frame(Frame::new().fill(backdrop)).show(ui, |ui| {
        if is_debugging {
            debugger::show(ui, viewer);
        } else if let Some(player) = &mut viewer.player {
            let scale = screen::show(ui, screen, player.shows_beam().then(|| player.session().cycle()));
            player.transport.set_shown_scale(scale);
        }
    });
    // With no status bar, what it would say goes over the picture.
    let ending = viewer.player.as_ref().and_then(|player| status::ending(player.ending()?));
    let status = viewer.activity().map(Into::into).or(ending.filter(|_| !is_debugging)).filter(|_| !has_bars);
    viewer.notices.show(ui, viewer.platform.now(), stage.response.rect, status);
    keys::show(ui, viewer);
}

/// A size for a window that the user has not sized: with the largest picture that fits in `room`.
pub fn default_size(viewer: &Viewer, room: Option<Vec2>) -> Vec2 {
    if viewer.needs_large_window() {
        return DEBUGGER_SIZE;
    }
    let gallery = if viewer.gallery.open { gallery::WIDTH } else { 0.0 };
    let at_scale = |scale: f32| {
        let stage = screen::SIZE * scale + Vec2::splat(MARGIN);
        vec2((stage.x + gallery).max(BAR_WIDTH), stage.y + toolbar::HEIGHT + status::HEIGHT)
    };
    let fits = |size: &Vec2| room.is_some_and(|room| size.x <= room.x && size.y <= room.y);
    [4.0, 3.0].map(at_scale).into_iter().find(fits).unwrap_or(at_scale(2.0))
}
