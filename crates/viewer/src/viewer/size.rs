//! The window's size, of which the viewer and the debugger each have their own.

use egui::{Vec2, ViewportCommand};
use slope7_panels::Stored;

use super::Viewer;
use crate::preferences::Preferences;
use crate::ui;

/// A window that was left smaller than this does not open so, as it would be hard to find.
const SMALLEST: Vec2 = Vec2::new(256.0, 224.0);
/// What a title bar and a task bar take of a monitor's height.
const DESKTOP_BARS: Vec2 = Vec2::new(0.0, 72.0);

/// Tells the user's changes of size from the viewer's own.
#[derive(Default)]
pub struct SizeTracker {
    seen: Option<Vec2>,
    requested: Option<Vec2>,
    /// The sizes that the user has chosen since the start, with the debugger closed and open.
    chosen: [Option<Vec2>; 2],
}

impl Viewer {
    /// The size for the window, in logical pixels: the remembered one or a default, cut to fit `monitor`.
    pub fn window_size(&self, monitor: Option<Vec2>) -> Vec2 {
        let mode = usize::from(self.needs_large_window());
        let stored = [self.preferences.viewer_size, self.preferences.debugger_size][mode];
        let remembered = self.size.chosen[mode].or(stored.map(|size| size.map(f32::from).into()));
        let room = monitor.map(|monitor| monitor - DESKTOP_BARS).filter(|room| room.min_elem() >= SMALLEST.x);
        let size = remembered.unwrap_or_else(|| ui::default_size(self, room)).max(SMALLEST);
        room.map_or(size, |room| size.min(room))
    }

    pub(crate) fn track_size(&mut self) {
        let size = (self.context.content_rect().size() * self.context.zoom_factor()).round();
        let has_changed = self.size.seen.replace(size).is_some_and(|before| before != size);
        let was_requested = self.size.requested.is_some_and(|requested| (requested - size).length() < 2.0);
        if has_changed && !was_requested && !self.fills_monitor() {
            self.size.chosen[usize::from(self.needs_large_window())] = Some(size);
            self.size.requested = None;
        }
    }

    fn fills_monitor(&self) -> bool {
        self.full_screen || self.context.input(|input| input.viewport().maximized == Some(true))
    }

    /// Gives the window the size of the debugger or of the viewer, whichever has just come up.
    pub(super) fn resize_for_mode(&mut self) {
        let size = self.window_size(self.context.input(|input| input.viewport().monitor_size));
        if !self.fills_monitor() {
            self.size.requested = Some(size);
            self.context.send_viewport_cmd(ViewportCommand::InnerSize(size / self.context.zoom_factor()));
        }
    }

    pub(super) fn save_sizes(&mut self) {
        let [viewer, debugger] = self.size.chosen.map(|size| size.map(|it| [it.x as u16, it.y as u16]));
        if viewer.or(debugger).is_some() {
            self.change_preferences(|stored| {
                stored.viewer_size = viewer.or(stored.viewer_size);
                stored.debugger_size = debugger.or(stored.debugger_size);
            });
        }
    }

    /// Makes a change both here and in the stored preferences, which another window may have changed too.
    pub(super) fn change_preferences(&mut self, change: impl Fn(&mut Preferences)) {
        change(&mut self.preferences);
        if let Err(error) = Preferences::update(&*self.platform, change) {
            self.fail("The window's settings were not saved", &error);
        }
    }
}
