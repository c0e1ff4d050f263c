//! Counting the slots that the blitter uses.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use slope7_regs::timing::DOT_CYCLES;

use super::shape::{Geometry, ROW_SETUP, Run};
use crate::Port;

/// The slots that the blitter may use in one go. They are numbered as the port's are, but for
/// leaving out those that the bus has taken.
pub(super) struct Slots<'a> {
    port: Port,
    pub next: u64,
    pub end: u64,
    /// For each one that the bus has taken, the number of the blitter's slot that follows it.
    yielded: &'a [u64],
}

impl<'a> Slots<'a> {
    #[inline(always)]
    pub fn new(port: Port, cycles: Range<u64>, yielded: &'a [u64]) -> Self {
        let end = port.slots_before(cycles.end) - yielded.len() as u64;
        Self { port, next: port.slots_before(cycles.start), end, yielded }
    }

    /// Uses `wanted` slots or as many as are left, and says how many that was.
    #[inline(always)]
    pub fn take(&mut self, wanted: u32) -> u32 {
        let taken = (self.end - self.next).min(wanted.into());
        self.next += taken;
        taken as u32
    }

    #[inline(always)]
    pub fn cycle_of(&self, slot: u64) -> u64 {
        self.port.cycle_of(slot + self.yielded_before(slot))
    }

    #[inline(always)]
    fn yielded_before(&self, slot: u64) -> u64 {
        self.yielded.partition_point(|&next| next <= slot) as u64
    }

    /// About how many slots from `slot` on fit in `dots` dots, and at least one.
    #[inline(always)]
    pub fn within_dots(&self, slot: u64, dots: u64) -> u32 {
        let all = self.port.slots_before(dots * DOT_CYCLES);
        let yielded = self.yielded_before(slot + all) - self.yielded_before(slot);
        (all * all / (all + yielded)).max(1) as u32
    }

    /// The cycle of the slot that was used last.
    #[inline(always)]
    pub fn last_cycle(&self) -> u64 {
        self.cycle_of(self.next - 1)
    }

    /// How many slots from the one in `cycle` on are sure to follow each other in its dot.
    #[inline(always)]
    pub fn left_in_dot(&self, cycle: u64) -> u64 {
        if self.yielded.is_empty() { DOT_CYCLES - cycle % DOT_CYCLES } else { 1 }
    }

    /// Pays for as many as it can of a batch of `rows` whole rows, `most` at most, and says how many.
    #[inline(always)]
    pub fn pay_for_rows<S: Simd>(&mut self, pixel_slots: u32x16<S>, rows: u32, most: u32) -> u32 {
        let all = self.next + u64::from(pixel_slots.reduce_sum() + ROW_SETUP * rows);
        if rows <= most && all <= self.end {
            self.next = all;
            return rows;
        }
        let pay = |slots: &u32| {
            let next = self.next + u64::from(slots + ROW_SETUP);
            self.next = if next <= self.end { next } else { self.next };
            next == self.next
        };
        pixel_slots.to_array().into_iter().take(rows.min(most) as usize).take_while(pay).count() as u32
    }

    /// Spends slots on a row of which `spent` are paid. Returns the pixels that this buys, the slot
    /// of the first, and the slots that are then paid unless that is all of them.
    #[inline(always)]
    pub fn pay_for(&mut self, geometry: &Geometry, row: Run, spent: u32) -> (Run, u64, Option<u32>) {
        let cost = ROW_SETUP + geometry.slots(row);
        let first_slot = self.next + u64::from(ROW_SETUP.saturating_sub(spent));
        let reached = spent + self.take(cost - spent);
        let paid = geometry.split_at_slot(row, reached.saturating_sub(ROW_SETUP)).0;
        (
            geometry.split_at_slot(paid, spent.saturating_sub(ROW_SETUP)).1,
            first_slot,
            (reached < cost).then_some(reached),
        )
    }
}
