//! Running, stepping and pausing a session.

use slope7_debug::{Direction, ExpressionError, Halt, Motion, Session, Step};

use crate::screen::Screen;
use crate::{HdSettings, ScreenPicture};

const PLAY: (Motion, Direction) = (Motion::Run, Direction::Forward);

/// A session with its play, pause and step controls.
pub struct Transport {
    /// The session.
    pub session: Session,
    /// The buttons that the user holds.
    pub pads: u32,
    /// Breakpoints stop runs, and the past is replayed with its own buttons unless the user holds some.
    pub is_debugging: bool,
    pub(crate) screen: Screen,
    motion: Option<(Motion, Direction)>,
    /// Why the last motion ended, and in which cycle.
    halt: Option<(Halt, u64)>,
    /// The last motion was a source step, or ended at a breakpoint in the code.
    follows_code: bool,
    /// Set by "Run to here", and removed at the next pause.
    temporary_breakpoint: Option<String>,
    /// The cycle before each jump, for [`Transport::jump_back`].
    jump_origins: Vec<u64>,
    /// Changes with each reset, reload and loaded state.
    run_id: u64,
    /// Until this cycle the session's own pads count, unless the user presses a button first.
    scripted_until: u64,
}

impl Transport {
    /// It starts out paused.
    pub fn new(session: Session) -> Self {
        Self {
            session,
            pads: 0,
            is_debugging: false,
            screen: Screen::default(),
            motion: None,
            halt: None,
            follows_code: false,
            temporary_breakpoint: None,
            jump_origins: Vec::new(),
            run_id: 0,
            scripted_until: 0,
        }
    }

    /// Whether [`Transport::advance`] has nothing to do.
    pub fn is_paused(&self) -> bool {
        self.motion.is_none()
    }

    /// Whether it runs forward freely, as opposed to stepping.
    pub fn is_playing(&self) -> bool {
        self.motion == Some(PLAY)
    }

    /// Plays, or pauses whatever is under way.
    pub fn set_paused(&mut self, paused: bool) {
        self.session.pause();
        self.motion = (!paused).then_some(PLAY);
        (self.halt, self.follows_code) = (None, false);
        if let Some(temporary_breakpoint) = self.temporary_breakpoint.take() {
            self.session.breakpoints_mut().retain(|breakpoint| breakpoint.text() != temporary_breakpoint);
        }
    }

    /// Begins a motion. A short step is over when this returns.
    pub fn start(&mut self, motion: Motion, direction: Direction) {
        self.set_paused(true);
        self.motion = Some((motion, direction));
        if motion != Motion::Run {
            // A slice ends at vblank, so a step of one frame takes two.
            (0..2).for_each(|_| self.advance());
        }
    }

    /// Continues the motion, by a frame at most when it goes forward.
    pub fn advance(&mut self) {
        let Some((motion, direction)) = self.motion else { return };
        if self.is_playing() && !self.is_debugging {
            return self.play_frame();
        }
        if direction == Direction::Forward {
            self.screen.keep_up(&self.session);
            self.press_pads();
        }
        if !self.session.is_moving() {
            self.session.start(motion, direction);
        }
        if let Some(halt) = self.session.advance() {
            self.set_paused(true);
            self.follows_code = match halt {
                Halt::Stepped => matches!(motion, Motion::Step(Step::Over | Step::Into | Step::Out)),
                Halt::Breakpoint(ref hit) => self
                    .session
                    .breakpoints()
                    .iter()
                    .any(|it| it.text() == hit.text && !it.addresses().is_empty()),
                _ => false,
            };
            self.halt = Some((halt, self.session.cycle()));
        }
    }

    /// Runs to the next complete picture, ignoring breakpoints.
    pub fn play_frame(&mut self) {
        self.screen.keep_up(&self.session);
        self.press_pads();
        self.session.play_frame();
    }

    /// The choice of HD, to read or to change.
    pub fn hd(&mut self) -> &mut HdSettings {
        &mut self.screen.settings
    }

    /// Says how many of the monitor's pixels a dot is wide, which HD fits its resolution to.
    pub fn set_shown_scale(&mut self, scale: f32) {
        self.screen.shown_scale = scale.round() as usize;
    }

    /// The last complete picture or, `with_beam`, the part of the next one that has been drawn over that.
    pub fn picture(&mut self, with_beam: bool) -> ScreenPicture<'_> {
        self.screen.picture(&mut self.session, with_beam)
    }

    /// Lets GDB use the session, and follows any motion that it starts or ends.
    pub fn lend<R>(&mut self, borrower: impl FnOnce(&mut Session) -> R) -> R {
        let was_moving = self.session.is_moving();
        let result = borrower(&mut self.session);
        if self.session.is_moving() != was_moving {
            (self.motion, self.halt) = ((!was_moving).then_some(PLAY), None);
        }
        result
    }

    /// Gives the user's buttons to the machine, unless that would change a past that is being replayed.
    fn press_pads(&mut self) {
        if self.pads != 0 || self.session.cycle() >= self.pads_known_until() {
            self.scripted_until = 0;
            self.session.set_pads(self.pads);
        }
    }

    /// Leaves the pads to what the session has scheduled, until `cycle` or until the user presses a button.
    pub fn follow_scheduled_pads(&mut self, cycle: u64) {
        self.scripted_until = cycle;
    }

    /// The cycle up to which the run goes on with the buttons of a script or of the past.
    pub fn pads_known_until(&self) -> u64 {
        self.scripted_until.max(if self.is_debugging { *self.session.timeline().end() } else { 0 })
    }

    /// Call this after the session has been given another run, by a reload or a saved state.
    pub fn restarted(&mut self) {
        self.set_paused(!self.is_playing());
        self.jump_origins.clear();
        self.screen.forget_session();
        (self.run_id, self.scripted_until) = (self.run_id + 1, 0);
    }

    /// Puts another session under the controls, and returns the old one.
    pub fn replace_session(&mut self, session: Session) -> Session {
        // Pausing also takes the temporary breakpoint out of the old session.
        let was_playing = self.is_playing();
        self.set_paused(true);
        let old = std::mem::replace(&mut self.session, session);
        self.restarted();
        self.set_paused(!was_playing);
        old
    }

    /// Changes whenever anything that can be shown may have.
    pub fn revision(&self) -> u64 {
        // Each session counts for itself.
        self.run_id << 40 | self.session.revision()
    }

    /// Why the last motion ended, while the machine is still there.
    pub fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref().filter(|(_, cycle)| *cycle == self.session.cycle()).map(|(halt, _)| halt)
    }

    pub(crate) fn run_id(&self) -> u64 {
        self.run_id
    }

    pub(crate) fn follows_code(&self) -> bool {
        self.follows_code
    }

    pub(crate) fn temporary_breakpoint(&self) -> Option<&str> {
        self.temporary_breakpoint.as_deref()
    }

    /// Runs until the breakpoint `text` or another is hit.
    pub(crate) fn run_to(&mut self, text: &str) -> Result<(), ExpressionError> {
        self.set_paused(true);
        if self.session.breakpoints().iter().all(|breakpoint| breakpoint.text() != text) {
            self.session.add_breakpoint(text)?;
            self.temporary_breakpoint = Some(text.into());
        }
        self.motion = Some(PLAY);
        Ok(())
    }

    pub(crate) fn seek(&mut self, cycle: u64) {
        self.set_paused(true);
        self.session.seek(cycle);
    }

    /// A seek that [`Transport::jump_back`] undoes.
    pub(crate) fn jump(&mut self, cycle: u64) {
        if cycle != self.session.cycle() {
            self.jump_origins.push(self.session.cycle());
        }
        self.seek(cycle);
    }

    pub(crate) fn can_jump_back(&self) -> bool {
        !self.jump_origins.is_empty()
    }

    pub(crate) fn jump_back(&mut self) {
        if let Some(cycle) = self.jump_origins.pop() {
            self.seek(cycle);
        }
    }
}
