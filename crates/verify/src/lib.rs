//! Runs the engine beside the reference, and finds the first cycle in which they differ.
//!
//! ```
//! use slope7_machine::{Rom, Start, rom::write_elf};
//! use slope7_verify::Comparison;
//!
//! let jump_to_itself = 0x6F_u32.to_le_bytes();
//! let rom = Rom::parse(&write_elf(0x2000_0000, &[(0x2000_0000, &jump_to_itself)]))?;
//! let mut comparison = Comparison::new(&Start::from(&rom));
//! comparison.run_until(10_000, 0)?;
//! assert_eq!(comparison.engine().cycle(), 10_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod differences;

use std::fmt;

use slope7_machine::{Machine, Start};
use slope7_reference::Machine as Reference;
use slope7_regs::timing::{Beam, next_vblank};

pub use convert::reference_at;
pub use differences::{Difference, differences};

/// The engine and the reference agreed as `cycle` began, and do not after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The cycle.
    pub cycle: u64,
    /// Where the reference's CPU was as it began.
    pub pc: u32,
    /// What differs after it.
    pub differences: Vec<Difference>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cycle, pc, .. } = *self;
        write!(
            f,
            "the engine and the reference differ after cycle {cycle} ({}, pc {pc:#010x})",
            Beam::at(cycle)
        )?;
        self.differences.iter().try_for_each(|difference| write!(f, "\n  {difference}"))
    }
}

impl std::error::Error for Divergence {}

/// One uncut run of the engine: to this cycle, with the pads set to this before it.
type Leg = (u64, u32);

/// The engine and the reference, at the same cycle of the same run.
pub struct Comparison {
    new_engine: Box<dyn Fn() -> Machine>,
    engine: Machine,
    reference: Reference,
    /// The legs so far, after each of which the two agreed.
    legs: Vec<Leg>,
}

impl Comparison {
    /// Both at `start`.
    pub fn new(start: &Start) -> Self {
        let (start, reference) = (start.clone(), reference_at(start));
        Self::between(move || start.machine(), reference)
    }

    /// Compares `reference` with the engines that `new_engine` makes, which must all be the same.
    pub fn between(new_engine: impl Fn() -> Machine + 'static, reference: Reference) -> Self {
        Self { engine: new_engine(), new_engine: Box::new(new_engine), reference, legs: Vec::new() }
    }

    /// The engine.
    pub fn engine(&self) -> &Machine {
        &self.engine
    }

    /// Runs both until `cycle` or a stop, with these buttons held. Their whole states, the picture
    /// included, are compared at each vblank and at the end. Returns what the ROM printed.
    ///
    /// The engine is not stopped in between, since it takes other paths when a run is cut short.
    pub fn run_until(&mut self, cycle: u64, pads: u32) -> Result<Vec<u8>, Divergence> {
        let mut printed = Vec::new();
        while self.engine.cycle() < cycle && self.engine.stop().is_none() {
            let leg = (next_vblank(self.engine.cycle()).min(cycle), pads);
            let before = self.reference.clone();
            if !run_leg(&mut self.engine, &mut self.reference, leg).is_empty() {
                return Err(self.find_first_cycle(&before, leg));
            }
            printed.append(&mut self.reference.console);
            self.legs.push(leg);
        }
        Ok(printed)
    }

    /// An engine that has been through the same legs. One restored from a state would have lost its
    /// caches, and with them perhaps the fault.
    fn replay(&self) -> Machine {
        let mut engine = (self.new_engine)();
        for &(cycle, pads) in &self.legs {
            engine.set_pads(pads);
            engine.run_until(cycle);
            engine.take_console();
        }
        engine
    }

    /// Searches a leg that began with the reference at `before`, and after which the two differ.
    fn find_first_cycle(&self, before: &Reference, (end, pads): Leg) -> Divergence {
        let differences_at = |cycle| run_leg(&mut self.replay(), &mut before.clone(), (cycle, pads));
        let bisect = |mut differs: u64| {
            let mut agrees = before.cycle;
            while differs - agrees > 1 {
                let middle = agrees.midpoint(differs);
                if differences_at(middle).is_empty() { agrees = middle } else { differs = middle }
            }
            differs
        };
        // Bisection can step over a difference that is soon overwritten, as those in the CPU's registers are.
        let mut differs = bisect(end);
        if let Some(earlier) = self.first_cpu_difference(before, (differs - 1, pads))
            && !differences_at(earlier).is_empty()
        {
            differs = bisect(earlier);
        }
        let mut reference = before.clone();
        reference.set_pads(pads);
        reference.run_until(differs - 1);
        Divergence { cycle: differs - 1, pc: reference.cpu.pc, differences: differences_at(differs) }
    }

    /// The first cycle of a leg that begins with the pcs or the registers differing, going one by one.
    fn first_cpu_difference(&self, before: &Reference, (end, pads): Leg) -> Option<u64> {
        let (mut engine, mut reference) = (self.replay(), before.clone());
        engine.set_pads(pads);
        reference.set_pads(pads);
        (before.cycle + 1..=end).find(|&cycle| {
            engine.run_until(cycle);
            reference.run_until(cycle);
            (engine.cpu().pc(), engine.cpu().registers()) != (reference.cpu.pc, reference.cpu.x)
        })
    }
}

fn run_leg(engine: &mut Machine, reference: &mut Reference, (cycle, pads): Leg) -> Vec<Difference> {
    engine.set_pads(pads);
    engine.run_until(cycle);
    reference.set_pads(pads);
    reference.run_until(cycle);
    differences(engine, reference)
}
