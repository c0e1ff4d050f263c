//! Saving and restoring a machine. The schema is in [`slope7_state`].

mod file;
mod start;
mod stop;
mod version_1;

use slope7_cpu::Cpu;
use slope7_regs::{dma, system};
use slope7_state::{Chips, InvalidState, Registers, State};

pub use file::{MAX_STATE_BYTES, StateError, is_state};
pub use start::Start;

use crate::dma::Dma;
use crate::interrupts::Interrupts;
use crate::pads::Pads;
use crate::{Machine, Stop};

/// How much of the console's end a state keeps.
pub const CONSOLE_BYTES: usize = 64 << 10;

impl Machine {
    /// A save state's file, which carries the ROM. `console` is what the ROM has printed so far, for a
    /// front end to show again.
    ///
    /// ```
    /// # use slope7_machine::{Machine, Rom, rom::write_elf};
    /// # let rom = Rom::parse(&write_elf(0x2000_0000, &[(0x2000_0000, &0x6F_u32.to_le_bytes())]))?;
    /// let mut machine = Machine::new(&rom);
    /// machine.run_until(1000);
    /// let file = machine.save_state(b"");
    /// assert_eq!(Machine::load_state(&file)?.cycle(), 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save_state(&self, console: &[u8]) -> Vec<u8> {
        file::encode(&self.state(console))
    }

    /// The machine that a save state's file holds. [`Start::from_state`] also opens version 1.
    pub fn load_state(file: &[u8]) -> Result<Self, StateError> {
        Ok(Start::from_state(file, |_| None)?.machine())
    }

    /// The whole machine as plain data, with the end of `console`.
    pub fn state(&self, console: &[u8]) -> State {
        State {
            rom: self.rom().bytes().into(),
            chips: self.chips(),
            ram: self.ram().into(),
            video_memory: self.ppu().video().into(),
            picture: self.picture().into(),
            partial_picture: self.ppu().partial_picture().into(),
            console: console[console.len().saturating_sub(CONSOLE_BYTES)..].into(),
        }
    }

    /// With [`Machine::ram`] and the accelerator's video memory, all that decides how a run goes on.
    pub fn chips(&self) -> Chips {
        let offsets = Registers::offsets_in(&[&system::BLOCK, &dma::BLOCK]).chain([system::PAD]);
        Chips {
            cycle: self.now,
            cpu: self.cpu.state(self.now),
            registers: offsets.map(|offset| (offset, self.register(offset))).collect(),
            next_pad: self.pads(),
            dma: self.system.dma.state(),
            accelerator: self.ppu.state(),
            stop: self.system.stop.map(Stop::state),
        }
    }

    /// Goes to a state that was saved with the same ROM, or changes nothing.
    ///
    /// Pictures are right again once a whole one has been drawn, or after [`Machine::restore_pictures`].
    pub fn restore(&mut self, chips: &Chips, ram: &[u8], video: &[u8]) -> Result<(), InvalidState> {
        let (system, cycle) = (&mut self.system, chips.cycle);
        InvalidState::check(ram.len() == system.memory.ram.len(), "RAM")?;
        let cpu = Cpu::from_state(&chips.cpu, cycle)?;
        let dma = Dma::from_state(&chips.registers, chips.dma)?;
        let stop = chips.stop.map(|stop| Stop::from_state(stop, cycle)).transpose()?;
        self.ppu.restore(cycle, &chips.accelerator, video)?;

        system.memory.ram.copy_from_slice(ram);
        system.interrupts = Interrupts::from_state(&chips.registers, cycle);
        system.pads = Pads::from_state(chips.registers.get(system::PAD), chips.next_pad, cycle);
        (system.dma, system.stop) = (dma, stop);
        system.console.clear();
        self.cache.invalidate_all();
        (self.cpu, self.now) = (cpu, cycle);
        Ok(())
    }

    /// Puts back the complete and the partial picture that went with the current state.
    pub fn restore_pictures(&mut self, complete: &[u8], partial: &[u8]) -> Result<(), InvalidState> {
        self.ppu.restore_pictures(complete, partial)
    }
}
