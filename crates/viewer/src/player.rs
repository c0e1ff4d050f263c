//! All that the viewer does with a session.

use std::borrow::Cow;
use std::path::Path;

use slope7_debug::views::paused_picture;
use slope7_debug::{Direction, Motion, Session, Step};
use slope7_headless::{Console, Ending, Program, Source};
use slope7_panels::Transport;

/// A ROM in a session, with its console on standard output.
pub struct Player {
    source: Source,
    pub transport: Transport,
    console: Console,
    ending: Option<Ending>,
}

impl Player {
    /// It starts out paused.
    pub fn new(program: Program) -> Self {
        let transport = Transport::new(Session::new(&program.start));
        let mut player = Self { source: program.source, transport, console: Console::stdout(), ending: None };
        player.find_sources();
        player
    }

    /// Powers on with another ROM, or another build of the same.
    pub fn load(&mut self, program: Program) {
        self.transport.session.reload(&program.start);
        self.transport.restarted();
        self.source = program.source;
        self.find_sources();
    }

    fn find_sources(&mut self) {
        let folder =
            self.source.path().and_then(|path| if path.is_dir() { Some(path) } else { path.parent() });
        self.transport.session.find_sources(folder.unwrap_or(Path::new("")), slope7_roms::source);
    }

    pub fn reset(&mut self) {
        let rom = self.session().machine().rom().clone();
        self.transport.session.reload(&rom);
        self.transport.restarted();
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What the debugger keeps its breakpoints under: the same from any folder.
    pub fn lasting_name(&self) -> String {
        let path = self.source.path().and_then(|path| path.canonicalize().ok());
        path.map_or_else(|| self.source.to_string(), |path| path.display().to_string())
    }

    pub fn session(&self) -> &Session {
        &self.transport.session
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

    /// Passes on what the ROM has printed, and the reason if it has faulted.
    pub fn catch_up(&mut self) {
        // The window goes on when nobody reads its console any more.
        _ = self.console.print(&self.transport.session.take_console());
        if self.session().machine().stop().is_some() != self.ending.is_some() {
            self.ending = Ending::of(self.session().machine());
            _ = self.console.finish();
            if let Some(Ending::Fault(description)) = &self.ending {
                crate::ui::log(description);
            }
        }
    }

    /// Whether it is paused with a picture partly drawn.
    pub fn shows_beam(&self) -> bool {
        let machine = self.session().machine();
        self.transport.is_paused() && machine.stop().is_none() && !machine.ppu().partial_picture().is_empty()
    }

    /// What the window shows, as RGBA.
    pub fn picture(&self) -> Cow<'_, [u8]> {
        let machine = self.session().machine();
        match self.shows_beam() {
            true => paused_picture(machine, true).pixels.into_flattened().into(),
            false => machine.picture().into(),
        }
    }

    /// How many pictures are complete.
    pub fn frames(&self) -> u64 {
        self.session().machine().frames()
    }

    /// Why the ROM has stopped, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}
