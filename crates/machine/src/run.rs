//! The scheduler.
//!
//! The manual decides in every cycle who has the system bus: HDMA if it has work, else DMA, else the
//! CPU. Here the owner gets a whole *turn*, up to the next cycle in which that could change or the CPU
//! could be interrupted: an HDMA pass, an enabled interrupt, or the blit deadline.

use slope7_cpu::{Cpu, DecodeCache, Pause};
use slope7_ppu::scheduler::Core;
use slope7_ppu::{Agent, BusFault};

use crate::bus::Bus;
use crate::system::System;
use crate::{BusUse, Fault, FaultCause, Machine, Probe, Stop};

/// The longest turn, which keeps counts of cycles small.
const LONGEST_TURN: u64 = 1 << 30;

impl Machine {
    /// Like [`Machine::run_until`], reporting to `probe`. Every event before the cycle that the
    /// machine reaches has been reported when this returns.
    pub fn run_probed(&mut self, until: u64, probe: &mut impl Probe) -> Option<Stop> {
        let Self { cpu, cache, system, ppu, now } = self;
        ppu.run_scheduled(probe, |ppu, probe| {
            *now = Scheduler { cpu, cache, system, ppu, probe, now: *now, is_asleep: false }.run(until);
            *now
        });
        self.system.stop
    }
}

/// A machine during one run.
struct Scheduler<'a, P> {
    cpu: &'a mut Cpu,
    cache: &'a DecodeCache,
    system: &'a mut System,
    ppu: &'a mut Core,
    probe: &'a mut P,
    /// The first cycle that has not run.
    now: u64,
    /// The CPU's last turn ended in a `wfi` that is still waiting.
    is_asleep: bool,
}

impl<P: Probe> Scheduler<'_, P> {
    /// Hands out turns until cycle `until` or a stop. Returns the first cycle that has not run.
    #[inline(always)]
    fn run(mut self, until: u64) -> u64 {
        loop {
            self.system.sync_blitter(self.ppu, self.now, self.probe);
            if let Some(fault) = self.ppu.blit_fault() {
                self.fail(FaultCause::Bus(fault));
            }
            if self.now >= until || self.system.stop.is_some() {
                return self.now;
            }
            match self.take_turn(until.min(self.now + LONGEST_TURN)) {
                Ok(now) => self.now = now,
                Err(fault) => {
                    self.now = fault.cycle + 1;
                    self.fail(FaultCause::Bus(fault));
                }
            }
        }
    }

    /// Stops the machine after the cycle that has just run, unless it has stopped already.
    #[inline(always)]
    fn fail(&mut self, cause: FaultCause) {
        std::hint::cold_path();
        let fault = Fault { cycle: self.now.saturating_sub(1), pc: self.cpu.pc(), cause };
        self.system.stop.get_or_insert(Stop::Fault(fault));
    }

    /// Lets HDMA, DMA or the CPU work, and returns the first cycle that has then not run.
    #[inline(always)]
    fn take_turn(&mut self, until: u64) -> Result<u64, BusFault> {
        let (now, next_hdma) = (self.now, self.ppu.next_hdma(self.now));
        if next_hdma <= now {
            let limit = until.min(self.ppu.update_blit_deadline(now));
            return self.ppu.run_hdma(now, limit, &self.system.memory, self.probe);
        }
        let limit = until.min(next_hdma);
        if !self.system.dma.has_work() {
            return Ok(self.cpu_turn(limit));
        }
        let limit = self.system.limit_to_blit_deadline(self.ppu, now, limit);
        let mut bus = Bus::new(self.system, self.ppu, self.probe, Agent::Dma, now);
        let end = bus.run_dma(self.cache, now, limit);
        bus.report_use(end.unwrap_or_else(|fault| fault.cycle + 1), BusUse::Dma);
        end
    }

    /// The interrupt line stays the same all through a turn of the CPU.
    #[inline(always)]
    fn cpu_turn(&mut self, limit: u64) -> u64 {
        let (now, irq_from) = (self.now, self.system.interrupts.irq_from());
        let irq = irq_from <= now;
        let limit = if irq { limit } else { limit.min(irq_from) };
        if self.is_asleep && !self.cpu.wakes(irq) {
            let end = self.ppu.wait_for_blitter(limit, self.probe);
            self.probe.bus_used(now..end, BusUse::Asleep);
            return end;
        }
        let limit = self.system.limit_to_blit_deadline(self.ppu, now, limit);
        let bus = Bus::new(self.system, self.ppu, self.probe, Agent::Cpu, now);
        let (mut bus, end, pause) = self.cpu.run(bus, self.cache, now, limit, irq);
        self.is_asleep = pause == Pause::Asleep;
        // The last cycle of a `wfi` counts as sleep as soon as it has to be repeated.
        bus.report_use(end - u64::from(self.is_asleep), BusUse::Cpu);
        bus.report_use(end, BusUse::Asleep);
        if let Pause::Unhandled(trap) = pause {
            self.now = end;
            self.fail(FaultCause::Unhandled(trap));
        }
        end
    }
}
