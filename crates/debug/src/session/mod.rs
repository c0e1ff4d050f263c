//! A run that can be stopped, stepped, edited and taken back.

mod goal;
mod inspect;
mod motion;
mod search;

use std::ops::RangeInclusive;
use std::sync::Arc;

use slope7_machine::{Machine, Start, Stop};
use slope7_regs::memory::{REGISTERS, SPRITES};
use slope7_regs::timing::{FRAME_CYCLES, next_vblank, vblank_start, vblanks_at};
use slope7_regs::{Pads, Sources};

pub use motion::{Direction, Halt, Motion, Step};

use crate::events::Filter;
use crate::history::{History, Replica};
use crate::{Breakpoint, Edit, ExpressionError, FrameRecord, Program, SourceLookup, Warning};

/// A machine with its past.
///
/// [`Session::play_frame`] is plain play: it keeps the history and finds warnings, and costs little
/// more than the machine alone. All else is worked out when it is asked for, by replaying.
pub struct Session {
    pub(crate) program: Program,
    pub(crate) history: History,
    /// The machine that is shown.
    pub(crate) present: Replica,
    /// Looks for the events that may end a motion.
    search_replica: Replica,
    /// Goes to one moment to examine it.
    pub(crate) inspect_replica: Replica,
    record_replica: Replica,
    /// Goes through long stretches for plots and profiles.
    pub(crate) plot_replica: Replica,
    record: Option<Arc<FrameRecord>>,
    pub(crate) muted: Sources,
    breakpoints: Vec<Breakpoint>,
    active: Option<motion::ActiveMotion>,
    /// How many inlined functions that begin at the pc count as not entered yet.
    unentered: usize,
    revision: u64,
}

impl Session {
    /// Powers on with a ROM, or goes on from a save state.
    pub fn new(start: impl Into<Start>) -> Self {
        let present = Replica::at(&start.into());
        let rom = present.machine.rom();
        Self {
            program: Program::new(rom),
            history: History::new(&present),
            search_replica: Replica::spare(rom),
            inspect_replica: Replica::spare(rom),
            record_replica: Replica::spare(rom),
            plot_replica: Replica::spare(rom),
            present,
            record: None,
            muted: Sources::empty(),
            breakpoints: Vec::new(),
            active: None,
            unentered: 0,
            revision: 0,
        }
    }

    /// Starts a new history with any ROM or save state, and returns the session as it was. Breakpoints
    /// and layer switches stay.
    pub fn reload(&mut self, start: impl Into<Start>) -> Self {
        let old = std::mem::replace(self, Self::new(start));
        self.program.find_sources_like(&old.program);
        for breakpoint in &old.breakpoints {
            let mut again = Breakpoint::new(breakpoint.text(), &self.program);
            again.is_enabled = breakpoint.is_enabled;
            self.breakpoints.push(again);
        }
        self.revision = old.revision + 1;
        self.set_muted(old.muted);
        old
    }

    /// Says how to read the program's source files.
    pub fn find_sources(&mut self, lookup: SourceLookup) {
        self.program.find_sources(lookup);
    }

    /// The machine as it is now, with the right pictures.
    pub fn machine(&self) -> &Machine {
        &self.present.machine
    }

    /// The ROM's symbols and sources.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The first cycle that has not run.
    pub fn cycle(&self) -> u64 {
        self.present.cycle()
    }

    /// Changes whenever anything that can be shown may have, so that a view knows when to redraw.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes whenever an edit or other buttons have changed a part of the timeline.
    pub fn timeline_revision(&self) -> usize {
        self.history.rewrites.len()
    }

    /// The cycles that the history holds.
    pub fn timeline(&self) -> RangeInclusive<u64> {
        self.history.start()..=self.history.end
    }

    /// About how much memory the history takes.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Runs to the start of the next vblank, ignoring breakpoints.
    pub fn play_frame(&mut self) -> Option<Stop> {
        self.play_until(next_vblank(self.cycle()))
    }

    /// Goes to `cycle`, however far ahead, or as near as the history or the ROM's end allow.
    /// Breakpoints are ignored, and any motion ends.
    pub fn play_until(&mut self, cycle: u64) -> Option<Stop> {
        self.pause();
        self.go(cycle);
        self.machine().stop()
    }

    /// Goes to the moment at which `FRAME` becomes `frame`, as [`Session::play_until`] does.
    pub fn play_to_frame(&mut self, frame: u64) -> Option<Stop> {
        self.play_until(vblank_start(frame))
    }

    /// Like [`Session::play_until`], but goes no further than a frame past the timeline's end.
    pub fn seek(&mut self, cycle: u64) {
        self.play_until(cycle.min(self.history.end + FRAME_CYCLES));
    }

    /// Goes back `frames` pictures, to the start of a vblank. Returns false once there is no more past.
    pub fn rewind(&mut self, frames: u64) -> bool {
        let before = self.cycle();
        self.seek(next_vblank(before.saturating_sub(1)).saturating_sub(frames.saturating_mul(FRAME_CYCLES)));
        self.cycle() < before
    }

    fn go(&mut self, cycle: u64) {
        let cycle = cycle.max(self.history.start());
        self.history.replay_with_pictures(&mut self.present, cycle.min(self.history.end), self.muted);
        self.history.extend(&mut self.present, cycle);
        self.history.warnings.place(&self.program);
        (self.unentered, self.revision) = (0, self.revision + 1);
    }

    /// Sets `PAD` from the next start of vblank on. If the history has other buttons there, its future
    /// is dropped. So call this only while the player is in control, not to replay the past.
    pub fn set_pads(&mut self, pads: u32) {
        let (frame, pads) = (self.next_pad_frame(), pads & Pads::LAYOUT.mask());
        if self.history.inputs.pads_at(frame) != pads {
            self.drop_future();
            self.history.inputs.hold_from(frame, pads);
            self.present.replay(self.cycle(), &self.history.inputs);
        }
    }

    /// What `PAD` will read from the next start of vblank on.
    pub fn next_pads(&self) -> u32 {
        self.history.inputs.pads_at(self.next_pad_frame())
    }

    /// Sets `PAD` for every frame from the next start of vblank on, and drops the history's future.
    /// `changes` has the values of `FRAME` at which it changes, ascending, with its new values.
    pub fn schedule_pads(&mut self, changes: &[(u64, u32)]) {
        self.drop_future();
        let first = self.next_pad_frame();
        self.history.inputs.hold_from(first, 0);
        for &(frame, pads) in changes {
            self.history.inputs.hold_from(frame.max(first), pads & Pads::LAYOUT.mask());
        }
        self.present.replay(self.cycle(), &self.history.inputs);
    }

    /// The first value of `FRAME` for which the ROM has had no chance to read `PAD`.
    fn next_pad_frame(&self) -> u64 {
        vblanks_at(self.cycle().saturating_sub(1)) + 1
    }

    /// The pads of the whole timeline, its future too, as [`Session::schedule_pads`] takes them. There
    /// are none if the run did not begin at power-on.
    pub fn pad_schedule(&self) -> Option<&[(u64, u32)]> {
        (!self.history.inputs.lacks_power_on).then_some(&self.history.inputs.pads)
    }

    /// The values of `FRAME` at which `PAD` has changed up to now, with its new values: a recording.
    /// There is none if the run did not begin at power-on or has been edited, as it would not replay.
    pub fn pad_changes(&self) -> Option<&[(u64, u32)]> {
        let inputs = &self.history.inputs;
        let until = inputs.pads.partition_point(|&(frame, _)| frame <= vblanks_at(self.cycle()));
        (!inputs.lacks_power_on && self.present.edits == 0).then(|| &inputs.pads[..until])
    }

    /// Makes an edit, which becomes part of the history and drops its future. Returns false, and
    /// changes nothing, if the place cannot be written.
    pub fn edit(&mut self, edit: Edit) -> bool {
        if !edit.apply(&mut self.present.machine) {
            return false;
        }
        self.drop_future();
        self.history.inputs.edits.push_back((self.cycle(), edit));
        self.history.note_rewrite(self.cycle());
        self.present.edits += 1;
        self.revision += 1;
        true
    }

    fn drop_future(&mut self) {
        let now = self.cycle();
        if now < self.history.end {
            self.history.truncate(&self.present);
        }
        for replica in [
            &mut self.search_replica,
            &mut self.inspect_replica,
            &mut self.record_replica,
            &mut self.plot_replica,
        ] {
            replica.is_stale |= replica.cycle() > now;
        }
        self.record.take_if(|record| record.cycles.end >= now);
    }

    /// The sources that are left out of the picture.
    pub fn muted(&self) -> Sources {
        self.muted
    }

    /// Leaves sources out of the picture, which is drawn again at once. The run is not affected.
    pub fn set_muted(&mut self, sources: Sources) {
        if sources != self.muted {
            let (now, unentered) = (self.cycle(), self.unentered);
            (self.muted, self.present.is_stale) = (sources, true);
            self.go(now);
            self.unentered = unentered;
        }
    }

    /// The last 64 KiB that the ROM had printed by now.
    pub fn console(&self) -> &[u8] {
        &self.present.console
    }

    /// What the ROM has printed since the last call, leaving out what replays print again.
    pub fn take_console(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.history.printed)
    }

    /// The warnings of the whole timeline.
    pub fn warnings(&self) -> &[Warning] {
        self.history.warnings.all()
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> &[Warning] {
        self.history.warnings.take_new()
    }

    /// The record of the whole frame in which the last cycle ran. What lies after [`Session::cycle`]
    /// is what will happen unless the pads change.
    pub fn record(&mut self) -> Arc<FrameRecord> {
        self.record_of(self.cycle().saturating_sub(1).max(self.history.first()) / FRAME_CYCLES)
    }

    fn record_of(&mut self, frame: u64) -> Arc<FrameRecord> {
        // A frame past the ROM's end gives an empty record with the last frame's number.
        self.record.take_if(|record| record.frame != frame || record.cycles.is_empty());
        let record = self.record.get_or_insert_with(|| {
            self.history
                .replay_to(&mut self.record_replica, (frame * FRAME_CYCLES).max(self.history.first()));
            let filter = Filter { writes: vec![REGISTERS.base..=SPRITES.end() - 1], ..Filter::default() };
            FrameRecord::take(
                &mut self.record_replica,
                (frame + 1) * FRAME_CYCLES,
                &filter,
                &self.history.inputs,
            )
            .into()
        });
        record.clone()
    }

    /// The memories and registers as `cycle` begins, at most a frame past the timeline's end. The
    /// machine has no pictures.
    pub fn machine_at(&mut self, cycle: u64) -> &Machine {
        let cycle = cycle.clamp(self.history.first(), self.history.end + FRAME_CYCLES);
        self.history.replay_to(&mut self.inspect_replica, cycle);
        &self.inspect_replica.machine
    }

    /// The breakpoints.
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    /// The breakpoints, to switch, remove or put back.
    pub fn breakpoints_mut(&mut self) -> &mut Vec<Breakpoint> {
        self.revision += 1;
        &mut self.breakpoints
    }

    /// Adds a [`Breakpoint`], unless it is not understood.
    pub fn add_breakpoint(&mut self, text: &str) -> Result<(), ExpressionError> {
        let breakpoint = Breakpoint::at_moment(text, &self.inspector());
        breakpoint.error().cloned().map_or(Ok(()), Err)?;
        self.breakpoints_mut().retain(|other| other.text() != breakpoint.text());
        self.breakpoints.push(breakpoint);
        Ok(())
    }

    /// Removes the breakpoints that stop at any of `addresses`, or else adds `text`: a click in a margin.
    pub fn toggle_breakpoint(&mut self, text: &str, addresses: &[u32]) -> Result<(), ExpressionError> {
        let count = self.breakpoints.len();
        self.breakpoints_mut().retain(|other| {
            other.text() != text && !other.addresses().iter().any(|pc| addresses.contains(pc))
        });
        if self.breakpoints.len() == count { self.add_breakpoint(text) } else { Ok(()) }
    }
}
