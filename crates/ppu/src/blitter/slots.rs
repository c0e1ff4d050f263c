//! Counting the slots that the blitter uses.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use slope7_regs::timing::DOT_CYCLES;

use super::geometry::{Geometry, PixelRun};
use super::shape::ROW_SETUP;
use crate::Port;

/// The slots that the blitter may use in one call, numbered from `next` to `end`. The numbers are
/// those of [`Port::slots_before`], less the slots that the bus has taken.
pub(super) struct Slots<'a> {
    port: Port,
    pub next: u64,
    pub end: u64,
    /// For each slot that the bus has taken, the number of the blitter's slot that follows it.
    bus_slots: &'a [u64],
}

impl<'a> Slots<'a> {
    #[inline(always)]
    pub fn new(port: Port, cycles: Range<u64>, bus_slots: &'a [u64]) -> Self {
        let end = port.slots_before(cycles.end).saturating_sub(bus_slots.len() as u64);
        Self { port, next: port.slots_before(cycles.start), end, bus_slots }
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
        self.port.cycle_of(slot + self.bus_slots_before(slot))
    }

    #[inline(always)]
    fn bus_slots_before(&self, slot: u64) -> u64 {
        self.bus_slots.partition_point(|&next| next <= slot) as u64
    }

    /// About how many slots from `slot` on fit in `dots` dots, and at least one.
    #[inline(always)]
    pub fn within_dots(&self, slot: u64, dots: u64) -> u32 {
        let all = self.port.slots_before(dots * DOT_CYCLES);
        let bus_slots = self.bus_slots_before(slot + all) - self.bus_slots_before(slot);
        (all * all / (all + bus_slots)).max(1) as u32
    }

    /// The cycle of the slot that was used last.
    #[inline(always)]
    pub fn last_cycle(&self) -> u64 {
        self.cycle_of(self.next - 1)
    }

    /// How many slots are sure to follow each other from `cycle` on, before the display reads again.
    #[inline(always)]
    pub fn left_in_dot(&self, cycle: u64) -> u64 {
        if self.bus_slots.is_empty() { DOT_CYCLES - cycle % DOT_CYCLES } else { 1 }
    }

    /// Spends the slots of as many whole rows of a batch of `rows` as it can, `most` at most. Returns how many.
    #[inline(always)]
    pub fn spend_on_rows<S: Simd>(&mut self, pixel_slots: u32x16<S>, rows: u32, most: u32) -> u32 {
        let all = self.next + u64::from(pixel_slots.reduce_sum() + ROW_SETUP * rows);
        if rows <= most && all <= self.end {
            self.next = all;
            return rows;
        }
        let spend = |slots: &u32| {
            let next = self.next + u64::from(slots + ROW_SETUP);
            self.next = if next <= self.end { next } else { self.next };
            next == self.next
        };
        pixel_slots.to_array().into_iter().take(rows.min(most) as usize).take_while(spend).count() as u32
    }

    /// Spends slots on a row that has had `spent` already. Returns the pixels that they draw, the slot
    /// of the first and, if the row is not finished, how many it has then had.
    #[inline(always)]
    pub fn spend_on_row(
        &mut self,
        geometry: &Geometry,
        row: PixelRun,
        spent: u32,
    ) -> (PixelRun, u64, Option<u32>) {
        let cost = ROW_SETUP + geometry.slots(row);
        let first_slot = self.next + u64::from(ROW_SETUP.saturating_sub(spent));
        let spent_so_far = spent + self.take(cost - spent);
        let drawn = geometry.split_at_slot(row, spent_so_far.saturating_sub(ROW_SETUP)).0;
        (
            geometry.split_at_slot(drawn, spent.saturating_sub(ROW_SETUP)).1,
            first_slot,
            (spent_so_far < cost).then_some(spent_so_far),
        )
    }
}
