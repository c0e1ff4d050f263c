//! Saving and restoring a machine.

use serde::{Deserialize, Serialize};
use slope7_cpu::Cpu;
use slope7_ppu::{InvalidState, PpuState};

use crate::dma::Dma;
use crate::interrupts::Interrupts;
use crate::pads::Pads;
use crate::{Machine, Stop};

/// All of a machine except ROM, RAM, video memory and the pictures: a few KiB.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chips {
    cpu: Cpu,
    dma: Dma,
    interrupts: Interrupts,
    pads: Pads,
    ppu: PpuState,
    stop: Option<Stop>,
}

impl Chips {
    /// How many cycles had run.
    pub fn cycle(&self) -> u64 {
        self.ppu.cycle()
    }
}

impl Machine {
    /// With [`Machine::ram`] and the accelerator's video memory, all that decides how a run goes on.
    pub fn chips(&self) -> Chips {
        let system = &self.system;
        Chips {
            cpu: self.cpu.clone(),
            dma: system.dma,
            interrupts: system.interrupts.clone(),
            pads: system.pads,
            ppu: system.ppu.state(),
            stop: system.stop,
        }
    }

    /// Goes to a state that was saved with the same ROM, or changes nothing.
    ///
    /// Pictures are right again once a whole one has been drawn, or after [`Machine::restore_pictures`].
    pub fn restore(&mut self, chips: &Chips, ram: &[u8], video: &[u8]) -> Result<(), InvalidState> {
        let system = &mut self.system;
        if ram.len() != system.memory.ram.len() {
            return Err(InvalidState("RAM"));
        }
        system.ppu.restore(&chips.ppu, video)?;
        system.memory.ram.copy_from_slice(ram);
        (system.dma, system.interrupts) = (chips.dma, chips.interrupts.clone());
        (system.pads, system.stop) = (chips.pads, chips.stop);
        system.console.clear();
        self.code.invalidate_all();
        (self.cpu, self.now) = (chips.cpu.clone(), chips.cycle());
        Ok(())
    }

    /// Puts back the complete and the partial picture that went with the current state.
    pub fn restore_pictures(&mut self, complete: &[u8], partial: &[u8]) -> Result<(), InvalidState> {
        self.system.ppu.restore_pictures(complete, partial)
    }
}
