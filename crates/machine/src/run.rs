//! The scheduler: gives the bus to its owner until the next cycle in which something may change.

use slope7_cpu::Pause;
use slope7_ppu::{Agent, BusFault};

use crate::bus::Bus;
use crate::{BusUse, Fault, FaultCause, Machine, Probe, Stop};

/// The longest stretch that is handed out at once, which keeps counts of cycles small.
const LONGEST_TURN: u64 = 1 << 30;

impl Machine {
    /// Like [`Machine::run_until`], reporting to `probe`. Every event before the cycle that the
    /// machine reaches has been reported when this returns.
    pub fn run_probed(&mut self, until: u64, probe: &mut impl Probe) -> Option<Stop> {
        let mut is_asleep = false;
        loop {
            self.hear_from_blitter(probe);
            if self.now >= until || self.system.stop.is_some() {
                break;
            }
            match self.take_turn(until.min(self.now + LONGEST_TURN), &mut is_asleep, probe) {
                Ok(now) => self.now = now,
                Err(fault) => {
                    self.now = fault.cycle + 1;
                    self.fail(FaultCause::Bus(fault));
                }
            }
        }
        self.system.ppu.settle(self.now, probe);
        self.system.stop
    }

    #[inline(always)]
    fn hear_from_blitter(&mut self, probe: &mut impl Probe) {
        self.system.hear_from_blitter(self.now, probe);
        if let Some(fault) = self.system.ppu.blit_fault() {
            self.fail(FaultCause::Bus(fault));
        }
    }

    /// Stops the machine after the cycle that has just run, unless it has stopped already.
    #[cold]
    fn fail(&mut self, cause: FaultCause) {
        let fault = Fault { cycle: self.now.saturating_sub(1), pc: self.cpu.pc(), cause };
        self.system.stop.get_or_insert(Stop::Fault(fault));
    }

    /// Lets HDMA, DMA or the CPU work, and returns the first cycle that has then not run.
    #[inline(always)]
    fn take_turn(
        &mut self,
        until: u64,
        is_asleep: &mut bool,
        probe: &mut impl Probe,
    ) -> Result<u64, BusFault> {
        let (now, system) = (self.now, &mut self.system);
        let next_hdma = system.ppu.next_hdma(now);
        if next_hdma <= now {
            let limit = until.min(system.ppu.look_ahead(now));
            return system.ppu.run_hdma(now, limit, &system.memory, probe);
        }
        let limit = until.min(next_hdma);
        if system.dma.has_work() {
            let limit = system.safe_limit(now, limit);
            let mut bus = Bus::new(system, probe, Agent::Dma, now);
            let end = bus.run_dma(&self.code, now, limit);
            bus.used(end.unwrap_or_else(|fault| fault.cycle + 1), BusUse::Dma);
            return end;
        }

        let line_rises = system.interrupts.line_rises();
        let irq = line_rises <= now;
        let limit = if irq { limit } else { limit.min(line_rises) };
        if *is_asleep && !self.cpu.wakes(irq) {
            let end = system.ppu.wait_for_blitter(limit, probe);
            probe.bus_used(now..end, BusUse::Asleep);
            return Ok(end);
        }
        let limit = system.safe_limit(now, limit);
        let bus = Bus::new(system, probe, Agent::Cpu, now);
        let (mut bus, end, pause) = self.cpu.run(bus, &self.code, now, limit, irq);
        *is_asleep = pause == Pause::Asleep;
        // The last cycle of a `wfi` counts as sleep as soon as it has to be repeated.
        bus.used(end - u64::from(*is_asleep), BusUse::Cpu);
        bus.used(end, BusUse::Asleep);
        if let Pause::Unhandled(trap) = pause {
            self.now = end;
            self.fail(FaultCause::Unhandled(trap));
        }
        Ok(end)
    }
}
