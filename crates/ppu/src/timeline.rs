//! Catching the display and the blitter up with the bus.

use slope7_regs::timing::next_vblank;

use crate::blitter::{Forecast, Surroundings};
use crate::video::Extent;
use crate::{BusFault, Port, Ppu, Probe};

impl Ppu {
    /// The first cycle that the accelerator has not been through, once it has been settled.
    pub fn cycle(&self) -> u64 {
        self.time
    }

    /// Goes through every cycle before `cycle`, and draws every dot among them.
    pub fn settle(&mut self, cycle: u64, probe: &mut impl Probe) {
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
        self.is_sharing |= is_busy & is_write;
        if is_busy && cycle < self.horizon.min(self.display.next_event) && self.may_overtake(extent, is_write)
        {
            return self.yield_slot(cycle);
        }
        self.catch_up(cycle, probe);
        if cycle == self.display.next_event {
            self.display.step(&self.video, probe);
        }
        self.time = self.time.max(cycle + 1);
        if is_busy {
            self.look_ahead(cycle + 1);
        }
    }

    /// Whether an access before the horizon and the display's next event may leave the blitter behind.
    #[inline(always)]
    pub(crate) fn may_overtake(&mut self, extent: Extent, is_write: bool) -> bool {
        // A layer that reads both must see the two in their order.
        let readers = if is_write { self.display.readers(extent) } else { 0 };
        !self.reach.conflicts(extent, is_write)
            && (readers == 0 || readers & self.display.readers(self.reach.targets) == 0)
    }

    /// Notes that the blitter, which is behind, did not get the slot in `cycle`.
    #[inline(always)]
    pub(crate) fn yield_slot(&mut self, cycle: u64) {
        self.yielded.push(self.display.current_port().slots_before(cycle) - self.yielded.len() as u64);
    }

    /// Goes on to `until` or, if `stops_with_blitter`, through the blitter's last slot if that is sooner.
    fn advance(&mut self, mut until: u64, stops_with_blitter: bool, probe: &mut impl Probe) {
        loop {
            let end = until.min(self.display.next_event);
            if self.blitter.is_busy() && self.time < end {
                // A shape that no line will read need not stop at each of them.
                let is_unseen = self.blitter.bounds().is_some_and(|bounds| !self.display.may_show(bounds));
                let cycles = self.time..if is_unseen { until.min(self.display.port_change()) } else { end };
                let surroundings = Surroundings {
                    video: &mut self.video,
                    display: &mut self.display,
                    queue: &mut self.blit_queue,
                    yielded: &self.yielded,
                    is_unseen,
                };
                let finished = self.blitter.run(cycles.clone(), surroundings, probe);
                self.yielded.clear();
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
        self.horizon = self.horizon.min(self.time);
        self.time
    }

    /// Makes [`Ppu::is_blitting`], [`Ppu::take_blit_done`] and [`Ppu::blit_fault`] right for cycle `now`.
    #[inline]
    pub fn update_blitter(&mut self, now: u64, probe: &mut impl Probe) {
        if now >= self.horizon {
            self.catch_up(now, probe);
        }
    }

    /// After [`Ppu::update_blitter`]: a cycle after `now` before which those answers stay right.
    #[inline]
    pub fn look_ahead(&mut self, now: u64) -> u64 {
        if now >= self.horizon {
            self.horizon = if self.blitter.is_busy() { self.earliest_blit_end(now) } else { u64::MAX };
        }
        self.horizon
    }

    /// What [`Ppu::look_ahead`] last gave, or less if a write since then has made that unsafe.
    #[inline]
    pub fn horizon(&self) -> u64 {
        self.horizon
    }

    /// Other users of the port only delay the blitter, so this ignores them.
    fn earliest_blit_end(&mut self, now: u64) -> u64 {
        let Forecast { slots, reach } =
            self.blitter.forecast(self.display.level, &self.video, std::mem::take(&mut self.is_sharing));
        self.reach = reach;
        let port = self.display.port.at(now);
        let end = port.cycle_of(port.slots_before(now) + u64::from(slots) - 1) + 1;
        if port == Port::FREE { end } else { end.min(next_vblank(now)) }
    }

    /// Whether the blitter is busy.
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
