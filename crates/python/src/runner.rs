//! A machine with its history, or without it for speed.

use slope7_debug::{Edit, Halt, Inspector, Program, Session, views};
use slope7_hd::{Hd, Quality};
use slope7_machine::{CONSOLE_BYTES, Machine, Start};
use slope7_regs::timing::{next_vblank, vblanks_at};
use slope7_replay::Script;

use crate::error::{Error, Result};

/// A finer picture replays this many frames at most. Shapes that were drawn earlier are only enlarged.
const HD_PAST: u64 = 600;

pub enum Runner {
    Recorded(Box<Recorded>),
    Plain(Box<Plain>),
}

pub struct Recorded {
    pub session: Session,
    /// Where the last run that watched for breakpoints got to its end.
    watched_until: Option<u64>,
    /// The finer picture, with the frame that it shows.
    hd: Option<(Hd, u64)>,
}

pub struct Plain {
    machine: Machine,
    program: Program,
    console: Vec<u8>,
    script: Option<Script>,
}

impl Runner {
    pub fn new(start: &Start, has_history: bool) -> Self {
        if has_history {
            return Self::Recorded(
                Recorded { session: Session::new(start), watched_until: None, hd: None }.into(),
            );
        }
        let (program, console) = (Program::new(start.rom()), start.console().into());
        Self::Plain(Plain { machine: start.machine(), program, console, script: None }.into())
    }

    /// Goes on from `start` instead, with the same breakpoints.
    pub fn reload(&mut self, start: &Start) {
        match self {
            Self::Recorded(recorded) => {
                recorded.session.reload(start);
                (recorded.watched_until, recorded.hd) = (None, None);
            }
            Self::Plain(_) => *self = Self::new(start, false),
        }
    }

    pub fn recorded(&mut self) -> Result<&mut Recorded> {
        match self {
            Self::Recorded(recorded) => Ok(recorded),
            Self::Plain(_) => Err(Error::NoHistory),
        }
    }

    pub fn session(&mut self) -> Result<&mut Session> {
        Ok(&mut self.recorded()?.session)
    }

    pub fn machine(&self) -> &Machine {
        match self {
            Self::Recorded(recorded) => recorded.session.machine(),
            Self::Plain(plain) => &plain.machine,
        }
    }

    pub fn inspector(&self) -> Inspector<'_> {
        match self {
            Self::Recorded(recorded) => recorded.session.inspector(),
            Self::Plain(plain) => Inspector::of_machine(&plain.program, &plain.machine),
        }
    }

    /// The end of what the ROM has printed.
    pub fn console(&self) -> &[u8] {
        match self {
            Self::Recorded(recorded) => recorded.session.console(),
            Self::Plain(plain) => &plain.console,
        }
    }

    pub fn save_state(&self) -> Vec<u8> {
        self.machine().save_state(self.console())
    }

    /// Returns false if the place cannot be written.
    pub fn edit(&mut self, edit: Edit) -> bool {
        match self {
            Self::Recorded(recorded) => recorded.session.edit(edit),
            Self::Plain(plain) => edit.apply(&mut plain.machine),
        }
    }

    /// What `PAD` will read from the next vblank on.
    pub fn pads(&self) -> u32 {
        match self {
            Self::Recorded(recorded) => recorded.session.next_pads(),
            Self::Plain(plain) => plain.machine.pads(),
        }
    }

    /// Holds `pads` from the next vblank on, in place of any script or recorded future.
    pub fn hold(&mut self, pads: u32) {
        match self {
            Self::Recorded(recorded) => recorded.session.schedule_pads(&[(0, pads)]),
            Self::Plain(plain) => {
                plain.script = None;
                plain.machine.set_pads(pads);
            }
        }
    }

    pub fn play(&mut self, script: Script) {
        match self {
            Self::Recorded(recorded) => script.play_in(&mut recorded.session),
            Self::Plain(plain) => plain.script = Some(script),
        }
    }

    /// Runs toward `end` for a frame at most. Reaching it counts as a step.
    pub fn run_slice(&mut self, end: u64) -> Option<Halt> {
        let until = next_vblank(self.machine().cycle()).min(end);
        let stop = match self {
            Self::Recorded(recorded) if !recorded.session.breakpoints().is_empty() => {
                return recorded.watch_until(until).or((until == end).then_some(Halt::Stepped));
            }
            Self::Recorded(recorded) => recorded.session.play_until(until),
            Self::Plain(plain) => plain.run_until(until),
        };
        stop.map(Halt::Stopped).or((until == end).then_some(Halt::Stepped))
    }
}

impl Plain {
    fn run_until(&mut self, cycle: u64) -> Option<slope7_machine::Stop> {
        if let Some(script) = &self.script {
            self.machine.set_pads(script.pads_at(vblanks_at(self.machine.cycle())));
        }
        let stop = self.machine.run_until(cycle);
        self.console.append(&mut self.machine.take_console());
        self.console.drain(..self.console.len().saturating_sub(CONSOLE_BYTES));
        stop
    }
}

impl Recorded {
    /// Runs until `cycle`, and says why if it ends sooner.
    fn watch_until(&mut self, cycle: u64) -> Option<Halt> {
        self.session.start_until(cycle, self.watched_until.take() == Some(self.session.cycle()));
        let halt = std::iter::repeat_with(|| self.session.advance()).flatten().next();
        let halt = halt.filter(|halt| *halt != Halt::Stepped);
        self.watched_until = halt.is_none().then_some(cycle);
        halt
    }

    /// The last complete picture, drawn finer.
    pub fn hd_picture(&mut self, quality: Quality) -> &[u8] {
        let frame = self.session.machine().frames();
        let (mut hd, past) = match self.hd.take().filter(|(hd, _)| hd.quality() == quality) {
            Some((hd, shown)) => (hd, frame.checked_sub(shown)),
            None => (Hd::new(quality, self.session.machine()), None),
        };
        let has_followed =
            past.is_some_and(|past| past <= Hd::FRAMES_OF_PAST) && hd.follow(self.session.machine());
        if !has_followed {
            views::revisit(&mut self.session, HD_PAST, |machine| {
                _ = if machine.frames() < frame { hd.skip(machine) } else { hd.follow(machine) };
            });
            hd.follow(self.session.machine());
        }
        self.hd.insert((hd, frame)).0.picture()
    }
}
