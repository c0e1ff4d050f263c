//! Running the frames that are due, and passing on what the ROM has to say.

use std::time::Duration;

use slope7_debug::Ending;

use super::Viewer;
use crate::input::Command;
use crate::pacer::Pacer;
use crate::player::Player;

const FAST_FORWARD_SPEED: u32 = 8;
/// Frames that would keep the window from answering for longer than this are dropped.
const LONGEST_TICK: Duration = Duration::from_millis(50);
/// How often a replay's progress is shown.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

impl Viewer {
    /// Takes in finished loads and runs the frames that are due. Returns whether the window has changed.
    pub fn tick(&mut self) -> bool {
        let state = |viewer: &Self| {
            viewer.player.as_ref().map(|it| (it.transport.revision(), viewer.pacer.is_some()))
        };
        let before = state(self);
        let has_loaded = self.poll_loads();
        self.poll_gamepads();
        self.run_due_frames();
        self.report_session();
        if self.replay.is_some() {
            self.context.request_repaint_after(PROGRESS_INTERVAL);
        }
        has_loaded || state(self) != before
    }

    /// How long until [`Viewer::tick`] has a frame to run. `None` while the machine stands still.
    pub fn time_to_next_frame(&self) -> Option<Duration> {
        self.pacer.as_ref().map(|pacer| pacer.next().saturating_sub(self.platform.now()))
    }

    /// Whether the machine is running, or will be at the next [`Viewer::tick`].
    pub fn wants_ticks(&self) -> bool {
        self.pacer.is_some() || self.is_moving()
    }

    fn is_moving(&self) -> bool {
        // In the debugger, a run that meets the ROM's end pauses by itself.
        let is_running = |player: &Player| {
            !player.transport.is_paused() && (player.ending().is_none() || player.transport.is_debugging)
        };
        // The old build waits while a new one is played to the same moment.
        let must_wait = self.replay.is_some() || self.lab_open;
        let is_rewinding = self.keyboard.holds(Command::Rewind);
        self.player.as_ref().is_some_and(|player| is_rewinding || is_running(player)) && !must_wait
    }

    fn run_due_frames(&mut self) {
        let speed = if self.is_fast() { FAST_FORWARD_SPEED } else { 1 };
        let (is_rewinding, is_moving) = (self.keyboard.holds(Command::Rewind), self.is_moving());
        let Some(player) = self.player.as_mut().filter(|_| is_moving) else {
            self.pacer = None;
            if self.is_debugging() {
                self.keyboard.forget_taps();
            }
            return;
        };
        let started = self.platform.now();
        let pacer = self.pacer.get_or_insert_with(|| Pacer::new(started));
        let (due, mut run) = (pacer.take_due(started) * speed, 0);
        if is_rewinding && due != 0 {
            player.transport.session.rewind(due.into());
            run = due;
        }
        while run < due && !player.transport.is_paused() && self.platform.now() - started < LONGEST_TICK {
            player.transport.pads = self.keyboard.take_pads() | self.gamepads.pads(&self.bindings);
            player.transport.advance();
            run += 1;
        }
        pacer.count(run);
    }

    /// Passes on the console, a fault and warnings, and keeps the recording up to date. Call it after
    /// the session may have moved.
    pub(crate) fn report_session(&mut self) {
        let Some(player) = &mut self.player else { return };
        self.platform.print_console(&player.transport.session.take_console());
        if let Some(ending) = player.update_ending() {
            if let Ending::Fault(description) = ending {
                self.platform.log(description);
            }
            let calls = player.transport.session.inspector().calls_at_stop();
            calls.lines().for_each(|call| self.platform.log(call));
            if !calls.is_empty() && !self.debugger_open {
                self.notices.warn(&format!("Stopped {}", calls.trim()), self.platform.now());
            }
        }
        for warning in player.transport.session.take_warnings() {
            self.platform.log(&format!("warning: {warning}"));
            if !self.debugger_open {
                let text = format!("⚠ {}: {}; {}", warning.place, warning.mistake, warning.mistake.fix());
                self.notices.warn(&text, self.platform.now());
            }
        }
        if self.recording.as_mut().is_some_and(|recording| !recording.follow(player)) {
            self.finish_recording();
        }
    }
}
