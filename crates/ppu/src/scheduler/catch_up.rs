//! Catching the display and the blitter up with the bus.

use slope7_regs::timing::next_vblank;

use super::Core;
use crate::blitter::{BlitContext, Forecast};
use crate::video::Extent;
use crate::{BusFault, Port, Probe};

impl Core {
    /// Goes through every cycle before `cycle`, and draws every dot among them.
    pub(super) fn sync(&mut self, cycle: u64, probe: &mut impl Probe) {
        self.catch_up(cycle, probe);
        self.display.compose_before(self.time, &self.video);
    }

    /// Goes through every cycle before `cycle`. Dots of the current line may be left to draw.
    #[inline(always)]
    pub(crate) fn catch_up(&mut self, cycle: u64, probe: &mut impl Probe) {
        if cycle > self.display.next_event || self.blitter.is_busy() {
            self.advance(cycle, false, probe);
        }
        self.time = self.time.max(cycle);
    }

    /// Gives the slot in `cycle` to the owner of the bus, for an access to `extent`.
    #[inline(always)]
    pub(crate) fn take_slot(&mut self, cycle: u64, extent: Extent, is_write: bool, probe: &mut impl Probe) {
        let is_busy = self.blitter.is_busy();
        self.bus_wrote_during_blit |= is_busy & is_write;
        if is_busy
            && cycle < self.blit_deadline.min(self.display.next_event)
            && self.may_run_ahead_of_blitter(extent, is_write)
        {
            return self.note_bus_slot(cycle);
        }
        self.catch_up(cycle, probe);
        if cycle == self.display.next_event {
            self.display.step(&self.video, probe);
        }
        self.time = self.time.max(cycle + 1);
        if is_busy {
            self.update_blit_deadline(cycle + 1);
        }
    }

    /// Whether an access can be made while the blitter stays behind, with the same result as in order. It
    /// must come before the blit deadline and the display's next event.
    #[inline(always)]
    pub(crate) fn may_run_ahead_of_blitter(&mut self, extent: Extent, is_write: bool) -> bool {
        // A layer that reads both this and the blitter's target must see their writes in order.
        let readers = if is_write { self.display.readers(extent) } else { 0 };
        !self.blit_footprint.conflicts(extent, is_write)
            && (readers == 0 || readers & self.display.readers(self.blit_footprint.targets) == 0)
    }

    /// Notes that the blitter, which is behind, did not get the slot in `cycle`.
    #[inline(always)]
    pub(crate) fn note_bus_slot(&mut self, cycle: u64) {
        let slot = self.display.current_port().slots_before(cycle);
        self.bus_slots.push(slot.saturating_sub(self.bus_slots.len() as u64));
    }

    /// Goes on to `until` or, if `stops_with_blitter`, through the blitter's last slot if that is sooner.
    fn advance(&mut self, mut until: u64, stops_with_blitter: bool, probe: &mut impl Probe) {
        loop {
            let end = until.min(self.display.next_event);
            if self.blitter.is_busy() && self.time < end {
                // A shape that no line will read need not stop at each of them.
                let is_off_screen =
                    self.blitter.bounds().is_some_and(|bounds| !self.display.may_show(bounds));
                let cycles =
                    self.time..if is_off_screen { until.min(self.display.port_change()) } else { end };
                let context = BlitContext {
                    video: &mut self.video,
                    display: &mut self.display,
                    queue: &mut self.blit_queue,
                    bus_slots: &self.bus_slots,
                    is_off_screen,
                };
                let finished = self.blitter.run(cycles.clone(), context, probe);
                self.bus_slots.clear();
                if let Some(last_slot) = finished.filter(|_| stops_with_blitter) {
                    until = last_slot + 1;
                }
                self.time = cycles.end.min(until);
            }
            if until <= self.display.next_event {
                self.time = self.time.max(until);
                return;
            }
            self.time = self.time.max(end);
            self.display.step(&self.video, probe);
        }
    }

    /// Lets the cycles before `limit` pass with nothing on the bus, but stops after the slot in
    /// which the blitter finishes or faults. Returns the first cycle that has not passed.
    #[inline]
    pub fn wait_for_blitter(&mut self, limit: u64, probe: &mut impl Probe) -> u64 {
        if !self.blitter.is_busy() {
            return limit;
        }
        self.advance(limit, true, probe);
        self.blit_deadline = self.blit_deadline.min(self.time);
        self.time
    }

    /// Makes [`Core::is_blitting`], [`Core::take_blit_done`] and [`Core::blit_fault`] right for cycle `now`.
    #[inline]
    pub fn update_blitter(&mut self, now: u64, probe: &mut impl Probe) {
        if now >= self.blit_deadline {
            self.catch_up(now, probe);
        }
    }

    /// The blit deadline: a cycle after `now` before which those answers stay right. Call
    /// [`Core::update_blitter`] first.
    #[inline]
    pub fn update_blit_deadline(&mut self, now: u64) -> u64 {
        if now >= self.blit_deadline {
            self.blit_deadline = if self.blitter.is_busy() { self.earliest_blit_end(now) } else { u64::MAX };
        }
        self.blit_deadline
    }

    /// The deadline as it was last worked out, or earlier if a write since then may have brought it forward.
    #[inline]
    pub fn blit_deadline(&self) -> u64 {
        self.blit_deadline
    }

    /// Assumes that the blitter gets every slot, as other users of the port can only delay it.
    fn earliest_blit_end(&mut self, now: u64) -> u64 {
        let Forecast { slots, footprint } = self.blitter.forecast(
            self.display.level,
            &self.video,
            std::mem::take(&mut self.bus_wrote_during_blit),
        );
        self.blit_footprint = footprint;
        let port = self.display.port.at(now);
        let end = port.cycle_of(port.slots_before(now) + u64::from(slots) - 1) + 1;
        if port == Port::FREE { end } else { end.min(next_vblank(now)) }
    }

    /// Whether the blitter was busy when it was last updated.
    #[inline]
    pub fn is_blitting(&self) -> bool {
        self.blitter.is_busy()
    }

    /// Whether the blitter may yet fault in the shape or list that it has begun.
    #[inline]
    pub fn may_blit_fault(&self) -> bool {
        self.blitter.may_fault()
    }

    /// Whether the blitter has raised blit done since the last call.
    #[inline]
    pub fn take_blit_done(&mut self) -> bool {
        std::mem::take(&mut self.blitter.done)
    }

    /// The fault that stopped the blitter, if any.
    #[inline]
    pub fn blit_fault(&self) -> Option<BusFault> {
        self.blitter.fault()
    }

    /// The first cycle from `cycle` on in which the owner of the bus can reach video memory.
    #[inline]
    pub fn next_slot(&self, cycle: u64) -> u64 {
        self.display.port.at(cycle).next_slot(cycle)
    }
}
