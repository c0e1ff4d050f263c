//! The past: snapshots, with the inputs that lead from each to the next.
//!
//! A checkpoint is taken every few frames. Once they fill their budget they are thinned, the more the
//! older they are, and in the end the oldest go. A long replay leaves temporary snapshots
//! on its way, so that the next replay to the same part is short.

mod inputs;
mod pages;
mod replica;
#[cfg(test)]
mod tests;
mod written;

use std::collections::VecDeque;
use std::ops::Range;

use slope7_machine::state::Chips;
use slope7_regs::Sources;
use slope7_regs::timing::{FRAME_CYCLES, vblanks_at};

pub use inputs::Edit;
pub(crate) use inputs::Inputs;
use pages::{Packer, Pages};
pub(crate) use replica::Replica;
pub(crate) use written::Written;
use written::{CompressedWritten, FirstRun};

use crate::tracker::Tracker;
use crate::warnings::Warnings;

/// The time from one checkpoint to the next, before and after thinning.
pub(crate) const INTERVAL: u64 = 8 * FRAME_CYCLES;
const LONGEST_GAP: u64 = 64 * INTERVAL;
/// Leaves room in 128 MiB for the machines, the records and the allocator's slack.
const BUDGET: usize = 88 << 20;
const MAX_CHECKPOINTS: usize = 2048;
const MAX_TEMPORARY_SNAPSHOTS: usize = 10;
/// What a snapshot takes beside its pages.
const SNAPSHOT_BYTES: usize = 12 << 10;
/// Console output that nobody takes is dropped beyond this.
const MAX_PENDING_OUTPUT: usize = 4 << 20;

struct Snapshot {
    chips: Chips,
    pages: Pages,
    tracker: Tracker,
    console_bytes: usize,
    edits: usize,
}

impl Snapshot {
    fn of(replica: &Replica, packer: &mut Packer) -> Self {
        let Replica { machine, tracker, console, edits, .. } = replica;
        let pages = packer.pack([machine.ram(), machine.ppu().video(), console]);
        Self {
            chips: machine.chips(),
            pages,
            tracker: tracker.clone(),
            console_bytes: console.len(),
            edits: *edits,
        }
    }

    fn cycle(&self) -> u64 {
        self.chips.cycle
    }

    fn restore(&self, replica: &mut Replica, packer: &mut Packer) {
        let [ram, video, console] = packer.unpack(&self.pages);
        replica.machine.restore(&self.chips, ram, video).expect("a snapshot is of a machine that ran");
        replica.tracker.clone_from(&self.tracker);
        console[..self.console_bytes].clone_into(&mut replica.console);
        (replica.edits, replica.is_stale) = (self.edits, false);
    }
}

struct Checkpoint {
    snapshot: Snapshot,
    /// What was written since the checkpoint before, or for the first since the session began.
    written: CompressedWritten,
}

pub(crate) struct History {
    pub inputs: Inputs,
    pub warnings: Warnings,
    /// What has been printed for the first time, and not taken.
    pub printed: Vec<u8>,
    /// The values of `FRAME` whose vblank the program missed.
    pub dropped_frames: Vec<u64>,
    /// The cycles from which the timeline has changed, in the order of those changes.
    pub rewrites: Vec<u64>,
    /// The first cycle that has never run.
    pub end: u64,
    checkpoints: VecDeque<Checkpoint>,
    /// Taken during recent replays, the newest first.
    temporary: VecDeque<Snapshot>,
    /// The complete and the partial picture that the session began with, until that moment is dropped.
    first_pictures: Option<[Vec<u8>; 2]>,
    /// What has been written since the last checkpoint.
    written: Written,
    packer: Packer,
    budget: usize,
}

impl History {
    pub fn new(replica: &Replica) -> Self {
        let (mut packer, machine) = (Packer::new(), &replica.machine);
        let mut inputs = Inputs { lacks_power_on: machine.cycle() != 0, ..Inputs::default() };
        inputs.hold_from(0, machine.pads());
        Self {
            inputs,
            warnings: Warnings::default(),
            printed: Vec::new(),
            dropped_frames: Vec::new(),
            rewrites: Vec::new(),
            end: machine.cycle(),
            checkpoints: [Checkpoint {
                snapshot: Snapshot::of(replica, &mut packer),
                written: CompressedWritten::default(),
            }]
            .into(),
            temporary: VecDeque::new(),
            first_pictures: Some([machine.picture().into(), machine.ppu().partial_picture().into()]),
            written: Written::new(),
            packer,
            budget: BUDGET,
        }
    }

    /// The earliest cycle that can be replayed from.
    pub fn first(&self) -> u64 {
        self.checkpoints[0].snapshot.cycle()
    }

    /// The earliest cycle whose picture is known too.
    pub fn start(&self) -> u64 {
        self.first() + if self.first_pictures.is_some() { 0 } else { FRAME_CYCLES }
    }

    pub fn bytes(&self) -> usize {
        let checkpoints =
            self.checkpoints.iter().map(|checkpoint| SNAPSHOT_BYTES + checkpoint.written.bytes());
        self.packer.bytes() + checkpoints.sum::<usize>() + size_of_val(&*self.inputs.pads)
    }

    /// Runs `replica`, which stands at the end, on to `cycle`.
    pub fn extend(&mut self, replica: &mut Replica, cycle: u64) {
        while self.end < cycle && replica.machine.stop().is_none() {
            let due = (self.end + 1).next_multiple_of(INTERVAL);
            let mut sink = FirstRun {
                written: &mut self.written,
                warnings: &mut self.warnings,
                dropped_frames: &mut self.dropped_frames,
            };
            let print = |text: &[u8]| replica::keep_tail(&mut self.printed, text, MAX_PENDING_OUTPUT);
            replica.run_printing(cycle.min(due), &self.inputs, &mut sink, print);
            self.end = replica.cycle();
            if self.end == due {
                let snapshot = Snapshot::of(replica, &mut self.packer);
                self.checkpoints.push_back(Checkpoint { snapshot, written: self.written.take_compressed() });
                self.expect_rest_of_shape(replica);
                while self.checkpoints.len() > MAX_CHECKPOINTS
                    || self.checkpoints.len() > 2 && self.bytes() > self.budget
                {
                    self.thin();
                }
            }
        }
    }

    /// Drops the checkpoint that leaves the smallest gap for its age. Those near power-on count as young,
    /// since pixel origins often lead there: most of video memory is written at start-up.
    fn thin(&mut self) {
        let cycle = |index: usize| self.checkpoints[index].snapshot.cycle();
        let gap = |index: usize| cycle(index + 1) - cycle(index - 1);
        let nearness = |index: usize| (self.end - cycle(index)).min(4 * cycle(index)) / gap(index);
        let spare = (1..self.checkpoints.len() - 1).filter(|&index| gap(index) <= LONGEST_GAP);
        let index = spare.max_by_key(|&index| nearness(index)).unwrap_or(0);
        let Some(dropped) = self.checkpoints.remove(index) else { return };
        let next = &mut self.checkpoints[index];
        next.written = next.written.merged(&dropped.written);
        if index == 0 {
            let first = next.snapshot.cycle();
            self.inputs.forget_before(vblanks_at(first), next.snapshot.edits);
            self.temporary.retain(|snapshot| snapshot.cycle() > first);
            self.dropped_frames.retain(|&frame| frame > vblanks_at(first));
            self.first_pictures = None;
        }
    }

    /// A shape that spans a checkpoint also writes in the stretch after it.
    fn expect_rest_of_shape(&mut self, replica: &Replica) {
        if let Some(blit) = &replica.tracker.context.blit {
            self.written.mark_shape(&blit.shape);
        }
    }

    /// Forgets all that comes after `replica`.
    pub fn truncate(&mut self, replica: &Replica) {
        let cycle = replica.cycle();
        let mut next = None;
        while let Some(dropped) =
            self.checkpoints.pop_back_if(|checkpoint| checkpoint.snapshot.cycle() > cycle)
        {
            next = Some(dropped);
        }
        if let Some(next) = next {
            self.written = Written::new();
            self.written.add(&next.written);
        }
        self.temporary.retain(|snapshot| snapshot.cycle() <= cycle);
        while self.inputs.edits.pop_back_if(|(due, _)| *due > cycle).is_some() {}
        self.inputs.pads.retain(|&(frame, _)| frame <= vblanks_at(cycle));
        self.warnings.forget_from(cycle);
        self.dropped_frames.retain(|&frame| frame <= vblanks_at(cycle));
        self.end = cycle;
        self.note_rewrite(cycle);
    }

    /// What has been worked out for `cycle` or later no longer holds.
    pub fn note_rewrite(&mut self, cycle: u64) {
        self.rewrites.push(cycle);
    }

    /// The earliest cycle of the rewrites after the first `seen`, which then counts them too.
    pub fn rewritten_since(&self, seen: &mut usize) -> Option<u64> {
        self.rewrites.iter().skip(std::mem::replace(seen, self.rewrites.len())).min().copied()
    }

    /// Brings `replica` to `cycle`, which is not before [`History::first`], by the shortest way.
    pub fn replay_to(&mut self, replica: &mut Replica, cycle: u64) {
        let passed = self.checkpoints.partition_point(|checkpoint| checkpoint.snapshot.cycle() <= cycle);
        let temporary = self.temporary.iter().filter(|snapshot| snapshot.cycle() <= cycle);
        let nearest = temporary
            .fold(&self.checkpoints[passed - 1].snapshot, |a, b| std::cmp::max_by_key(a, b, |at| at.cycle()));
        let worth_keeping = nearest.cycle().saturating_sub(FRAME_CYCLES).max(self.first() + 1)..=cycle;
        if replica.is_stale || !worth_keeping.contains(&replica.cycle()) {
            nearest.restore(replica, &mut self.packer);
        }
        loop {
            let (now, left) = (replica.cycle(), cycle.min(self.end).saturating_sub(replica.cycle()));
            if left < 3 * FRAME_CYCLES || replica.machine.stop().is_some() {
                return replica.replay(cycle, &self.inputs);
            }
            let stride = if left > 2 * INTERVAL { left / 2 } else { left - FRAME_CYCLES };
            replica.replay(now + stride, &self.inputs);
            self.temporary.truncate(MAX_TEMPORARY_SNAPSHOTS - 1);
            self.temporary.push_front(Snapshot::of(replica, &mut self.packer));
        }
    }

    /// Like [`History::replay_to`], and draws the pictures again without the sources in `muted`.
    pub fn replay_with_pictures(&mut self, replica: &mut Replica, cycle: u64, muted: Sources) {
        let picture_start = vblanks_at(cycle).saturating_sub(1) * FRAME_CYCLES;
        if replica.is_stale
            || !(picture_start.saturating_sub(FRAME_CYCLES)..=cycle).contains(&replica.cycle())
        {
            replica.machine.mute(Sources::all());
            if picture_start > self.first() {
                self.replay_to(replica, picture_start);
            } else {
                self.checkpoints[0].snapshot.restore(replica, &mut self.packer);
                if let Some([complete, partial]) = &self.first_pictures {
                    replica.machine.restore_pictures(complete, partial).expect("they came from this state");
                }
            }
            replica.machine.mute(muted);
        }
        replica.replay(cycle, &self.inputs);
    }

    /// The latest stretch before `cycle` that may have written one of the `wanted` addresses before that
    /// address's own cycle.
    pub fn stretch_writing(&self, wanted: &[(u32, u64)], cycle: u64) -> Option<Range<u64>> {
        let passed = self.checkpoints.partition_point(|checkpoint| checkpoint.snapshot.cycle() < cycle);
        (0..passed).rev().find_map(|index| {
            let (start, next) = (self.checkpoints[index].snapshot.cycle(), self.checkpoints.get(index + 1));
            let wrote =
                |address| next.map_or(self.written.contains(address), |next| next.written.contains(address));
            let written = wanted.iter().filter(|&&(address, before)| start < before && wrote(address));
            let end = written.map(|&(_, before)| before.min(cycle)).max()?;
            Some(start..next.map_or(end, |next| next.snapshot.cycle().min(end)))
        })
    }

    /// Whether the part of the run that has been dropped may have written `address`.
    pub fn wrote_long_ago(&self, address: u32) -> bool {
        self.inputs.lacks_power_on || self.checkpoints[0].written.contains(address)
    }
}
