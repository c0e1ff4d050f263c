//! The history as a bar to scrub through.

use egui::{Align2, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use slope7_regs::timing::{Beam, CLOCK_HZ, FRAME_CYCLES, vblank_start};

use crate::Tab;
use crate::context::PanelContext;
use crate::theme;
use crate::widgets::named;

/// A history of more frames than this is scrubbed by whole frames, so that the beam stays where it is.
const FEW_FRAMES: u64 = 4;
/// How near to a dropped frame's mark the pointer must be.
const MARK_REACH: f32 = 4.0;
const LENGTH_WIDTH: f32 = 52.0;

pub fn timeline(ui: &mut Ui, context: &mut PanelContext) {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 18.0), Sense::click_and_drag());
    let response = named(response, "Timeline");
    let track = room.with_max_x(room.right() - LENGTH_WIDTH).shrink2(vec2(6.0, 5.0));
    let ((start, end), now) = (context.session().timeline().into_inner(), context.session().cycle());
    let length = (end - start).max(1);
    let x_of =
        |cycle: u64| track.left() + track.width() * (cycle.saturating_sub(start) as f32 / length as f32);
    let cycle_at = |x: f32| {
        let share = f64::from((x - track.left()) / track.width()).clamp(0.0, 1.0);
        let cycle = start + (share * length as f64) as u64;
        let in_step =
            (cycle + FRAME_CYCLES / 2).saturating_sub(now % FRAME_CYCLES) / FRAME_CYCLES * FRAME_CYCLES;
        let is_exact = length < FEW_FRAMES * FRAME_CYCLES || cycle == start || cycle == end;
        if is_exact { cycle } else { in_step + now % FRAME_CYCLES }.clamp(start, end)
    };

    let painter = ui.painter();
    painter.rect_filled(track, 3.0, theme::RAISED);
    painter.rect_filled(track.with_max_x(x_of(now)), 3.0, theme::CHOSEN);
    let seconds = length as f32 / CLOCK_HZ as f32;
    let tick = CLOCK_HZ * 10_u64.pow((seconds / 8.0).max(1.0).log10() as u32);
    for cycle in (start.next_multiple_of(tick)..end).step_by(tick as usize) {
        painter.vline(x_of(cycle), track.y_range(), Stroke::new(1.0, theme::PANEL));
    }
    for warning in context.session().warnings().iter().filter(|warning| warning.cycle >= start) {
        painter.vline(x_of(warning.cycle), track.y_range().expand(3.0), Stroke::new(2.0, theme::BAD));
    }
    let dropped = context.session().dropped_frames();
    let mut marked_until = f32::MIN;
    for x in dropped.iter().map(|&frame| x_of(vblank_start(frame))) {
        if x > marked_until {
            painter.vline(x, track.bottom() - 1.0..=room.bottom(), Stroke::new(2.0, theme::WAITING));
            marked_until = x + 1.0;
        }
    }
    let thumb = Rect::from_center_size(pos2(x_of(now), track.center().y), vec2(6.0, 16.0));
    painter.rect_filled(thumb, 2.0, theme::ACCENT);
    painter.text(
        room.right_center(),
        Align2::RIGHT_CENTER,
        format!("{seconds:.1} s"),
        theme::SMALL,
        theme::QUIET,
    );

    // The marks hang below the track, so that a click on the track itself always scrubs.
    let is_on_marks = |pointer: &Pos2| pointer.y > track.center().y && !response.dragged();
    let miss = response.hover_pos().filter(is_on_marks).and_then(|pointer| {
        let distance = |frame: &u64| (x_of(vblank_start(*frame)) - pointer.x).abs();
        dropped
            .iter()
            .copied()
            .filter(|frame| distance(frame) < MARK_REACH)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    });
    if let Some(frame) = miss {
        let hint = format!("The program missed vblank {frame}. Click to see where the time went.");
        if response.on_hover_text_at_pointer(hint).clicked() {
            context.transport.jump(vblank_start(frame));
            context.shared.reveal.push(Tab::Flame);
        }
        return;
    }
    match response.interact_pointer_pos().map(|pointer| cycle_at(pointer.x)) {
        Some(cycle) if cycle != now => context.transport.seek(cycle),
        Some(_) => {}
        None => {
            if let Some(pointer) = response.hover_pos() {
                response.on_hover_text_at_pointer(Beam::at(cycle_at(pointer.x)).to_string());
            }
        }
    }
}
