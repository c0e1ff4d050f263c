//! The ROM that is running, with its session.

use slope7_debug::{Breakpoint, Direction, Ending, Motion, Session, Step};
use slope7_panels::{ScreenPicture, Transport};
use slope7_replay::Script;

use crate::RomInfo;
use crate::replay::Destination;

pub struct Player {
    pub info: RomInfo,
    pub transport: Transport,
    ending: Option<Ending>,
}

impl Player {
    /// It starts out paused.
    pub fn new(info: RomInfo, mut session: Session) -> Self {
        session.find_sources(info.sources_of(session.machine().rom()));
        Self { info, transport: Transport::new(session), ending: None }
    }

    /// Goes on with another session, which gets this one's breakpoints and layer switches. Returns the old run.
    pub fn replace(&mut self, info: RomInfo, mut session: Session) -> (RomInfo, Session) {
        session.find_sources(info.sources_of(session.machine().rom()));
        let old = self.transport.replace_session(session);
        let session = &mut self.transport.session;
        let set_again = |old: &Breakpoint| {
            let mut new = Breakpoint::new(old.text(), session.program());
            new.is_enabled = old.is_enabled;
            new
        };
        *session.breakpoints_mut() = old.breakpoints().iter().map(set_again).collect();
        session.set_muted(old.muted());
        self.ending = None;
        (std::mem::replace(&mut self.info, info), old)
    }

    pub fn session(&self) -> &Session {
        &self.transport.session
    }

    /// This moment, for a new build to be played to. There is none if the run began at a save state.
    pub fn place(&self) -> Option<Destination> {
        let session = self.session();
        Some(Destination {
            script: Script::from_changes(session.machine().rom(), session.pad_schedule()?),
            cycle: session.cycle(),
            scripted_until: self.transport.pads_known_until(),
        })
    }

    /// Pauses a frame further on: in play at its next complete picture, in the debugger at the same dot.
    pub fn step(&mut self, direction: Direction) {
        let transport = &mut self.transport;
        transport.set_paused(true);
        match direction {
            _ if transport.is_debugging => transport.start(Motion::Step(Step::Frame), direction),
            Direction::Forward => transport.play_frame(),
            Direction::Backward => _ = transport.session.rewind(1),
        }
    }

    /// Brings [`Player::ending`] up to date, and returns it if the ROM has just stopped.
    pub fn update_ending(&mut self) -> Option<&Ending> {
        if self.session().machine().stop().is_some() == self.ending.is_some() {
            return None;
        }
        self.ending = Ending::of(self.session().machine());
        self.ending()
    }

    /// Why the ROM has stopped, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Whether it is paused with a picture partly drawn.
    pub fn shows_beam(&self) -> bool {
        let machine = self.session().machine();
        self.transport.is_paused() && machine.stop().is_none() && !machine.ppu().partial_picture().is_empty()
    }

    /// What the window shows.
    pub fn picture(&mut self) -> ScreenPicture<'_> {
        self.transport.picture(self.shows_beam())
    }

    /// How many pictures are complete.
    pub fn frames(&self) -> u64 {
        self.session().machine().frames()
    }
}
