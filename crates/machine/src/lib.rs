//! The whole Slope7 machine: CPU, bus, DMA, interrupts, time and the accelerator.
//!
//! It is deterministic and touches no file, thread or clock. A run may be cut at any cycle.
//!
//! ```
//! use slope7_machine::{Machine, Rom, Stop};
//!
//! let program: [u32; 4] = [
//!     0x1000_02B7, // lui t0, 0x10000
//!     0x0210_0313, // li  t1, '!'
//!     0x0062_A023, // sw  t1, CONSOLE(t0)
//!     0x0002_A223, // sw  zero, EXIT(t0)
//! ];
//! let code = program.map(u32::to_le_bytes);
//! let elf = slope7_machine::rom::write_elf(0x2000_0000, &[(0x2000_0000, code.as_flattened())]);
//!
//! let mut machine = Machine::new(&Rom::parse(&elf)?);
//! assert_eq!(machine.run_frame(), Some(Stop::Exit(0)));
//! assert_eq!(machine.take_console(), b"!");
//! assert_eq!(machine.cycle(), 3 + 3 + 5 + 5);
//! # Ok::<(), slope7_machine::RomError>(())
//! ```

mod bus;
mod dma;
mod fault;
mod inspect;
mod interrupts;
mod memory;
mod pads;
mod probe;
pub mod rom;
mod run;
mod saved;
mod system;

pub use slope7_cpu as cpu;
use slope7_cpu::{Cpu, DecodeCache};
pub use slope7_ppu as ppu;
use slope7_ppu::{Ppu, VectorLevel};
use slope7_regs::{memory as map, timing};
pub use slope7_state as state;

pub use fault::{Fault, FaultCause, Stop};
pub use probe::{BusUse, Probe};
pub use rom::{Rom, RomError, Symbol};
pub use saved::{CONSOLE_BYTES, MAX_STATE_BYTES, Start, StateError, is_state};

/// A machine with a ROM in it.
pub struct Machine {
    cpu: Cpu,
    cache: DecodeCache,
    system: system::System,
    ppu: Ppu,
    /// The first cycle that has not run.
    now: u64,
}

impl Machine {
    /// A machine in cycle 0.
    pub fn new(rom: &Rom) -> Self {
        Self::with_vector_level(rom, VectorLevel::new())
    }

    /// Like [`Machine::new`], but limited to some of the host's vector instructions.
    pub fn with_vector_level(rom: &Rom, level: VectorLevel) -> Self {
        let rom_end = map::ROM.base + rom.image().len() as u32;
        let mut machine = Self {
            cpu: Cpu::new(rom.entry()),
            cache: DecodeCache::new(map::RAM.base..map::RAM.end(), map::ROM.base..rom_end),
            system: system::System::new(rom),
            ppu: Ppu::with_vector_level(level),
            now: 0,
        };
        for (address, bytes) in rom.preloads() {
            if map::RAM.contains(address) {
                let ram = &mut machine.system.memory.ram[(address - map::RAM.base) as usize..];
                ram[..bytes.len()].copy_from_slice(bytes);
            } else {
                machine.ppu.write_bytes(address, bytes);
            }
        }
        machine
    }

    /// Goes back to cycle 0.
    pub fn reset(&mut self) {
        *self = Self::new(&self.rom().clone());
    }

    /// The ROM.
    pub fn rom(&self) -> &Rom {
        &self.system.memory.rom
    }

    /// Runs every cycle before `cycle`, unless the machine stops first or has stopped.
    pub fn run_until(&mut self, cycle: u64) -> Option<Stop> {
        self.run_probed(cycle, &mut ())
    }

    /// Runs to the start of the next vblank, which completes a picture.
    pub fn run_frame(&mut self) -> Option<Stop> {
        self.run_until(timing::next_vblank(self.now))
    }

    /// How many cycles have run.
    pub fn cycle(&self) -> u64 {
        self.now
    }

    /// How many pictures are complete.
    pub fn frames(&self) -> u64 {
        timing::vblanks_at(self.now)
    }

    /// Why the machine has stopped, if it has.
    pub fn stop(&self) -> Option<Stop> {
        self.system.stop
    }

    /// Sets what `PAD` reads from the next start of vblank on, even if that is the very next cycle.
    pub fn set_pads(&mut self, buttons: u32) {
        self.system.pads.set(buttons, self.now);
    }

    /// The last complete picture: 256×224 pixels of red, green, blue and alpha bytes.
    pub fn picture(&self) -> &[u8] {
        self.ppu.picture()
    }

    /// What the ROM has printed since the last call.
    pub fn take_console(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.system.console)
    }
}
