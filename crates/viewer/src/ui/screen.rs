//! The machine's picture, at a whole number of the monitor's pixels for each of its own.

use egui::{Color32, Pos2, Rect, TextureId, Ui, Vec2, pos2, vec2};
use slope7_regs::timing::{HEIGHT, WIDTH};

pub const SIZE: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

/// Draws the picture as large as fits, with the beam as it is in cycle `beam`. Returns the scale.
pub fn show(ui: &mut Ui, screen: TextureId, beam: Option<u64>) -> f32 {
    let picture = place(ui.max_rect(), ui.pixels_per_point());
    let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    ui.painter().image(screen, picture, whole_texture, Color32::WHITE);
    if let Some(cycle) = beam {
        slope7_panels::paint_beam(ui.painter(), picture, cycle);
    }
    picture.width() * ui.pixels_per_point() / SIZE.x
}

/// Centres the picture in `room`, with its edges on the monitor's pixels.
fn place(room: Rect, pixels_per_point: f32) -> Rect {
    let room = room * pixels_per_point;
    // Half a pixel of slack absorbs the rounding of the window's size into points.
    let size = SIZE * ((room.size() + Vec2::splat(0.5)) / SIZE).min_elem().floor().max(1.0);
    Rect::from_min_size((room.center() - size / 2.0).round(), size) / pixels_per_point
}

#[test]
fn the_scale_is_whole_at_any_density() {
    for (width, height, density, scale) in [
        (800.0, 700.0, 1.0, 3.0),
        (801.0, 671.0, 1.0, 2.0),
        (800.0, 700.0, 1.25, 3.0),
        (800.0, 700.0, 2.0, 6.0),
        (9.0, 0.0, 1.5, 1.0),
    ] {
        let placed = place(Rect::from_min_size(pos2(7.0, 33.0), vec2(width, height)), density) * density;
        assert!((placed.size() - SIZE * scale).length() < 0.01, "{placed:?}");
        assert!(placed.min.distance(placed.min.round()) < 0.01, "{placed:?}");
    }
}
