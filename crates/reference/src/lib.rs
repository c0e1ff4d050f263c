//! The Slope7 manual as code: the whole machine, one cycle at a time, with no shortcut.
//!
//! It is for reading and for checking the engine, with which it shares only the register map.
//! Start at [`Machine::tick`]; each module is one section of the manual. All state is public.
//!
//! ```
//! use slope7_reference::{Machine, Stop};
//!
//! let program: [u32; 2] = [
//!     0x1000_02B7, // lui t0, 0x10000
//!     0x0002_A223, // sw  zero, EXIT(t0)
//! ];
//! let code = program.map(u32::to_le_bytes);
//! let mut machine = Machine::new(0x2000_0000, [(0x2000_0000, code.as_flattened())]);
//! machine.run_until(100);
//! assert_eq!((machine.stop, machine.cycle), (Some(Stop::Exit(0)), 3 + 5));
//! ```

pub mod blitter;
mod bus;
mod compose;
pub mod cpu;
pub mod display;
pub mod dma;
pub mod hdma;
mod layer;
pub mod memory;
mod port;
pub mod registers;
pub mod sprites;
mod stop;
mod system;

pub use stop::{Access, Fault, Stop, Unit};

/// The whole machine, as cycle number `cycle` begins.
#[derive(Clone, Default)]
pub struct Machine {
    pub cycle: u64,
    pub registers: registers::Registers,
    pub memory: memory::Memory,
    pub cpu: cpu::Cpu,
    pub dma: dma::Dma,
    pub hdma: hdma::Hdma,
    pub blitter: blitter::Blitter,
    pub display: display::Display,
    /// The buttons that are held, which `PAD` takes when vblank starts.
    pub buttons: u32,
    /// All that has been written to `CONSOLE`.
    pub console: Vec<u8>,
    pub stop: Option<Stop>,
    /// The current cycle is a slot of the video port that nobody has taken yet.
    pub slot_is_free: bool,
}

impl Machine {
    /// A machine in cycle 0, with each of a ROM's segments placed at its address.
    pub fn new<'a>(entry: u32, segments: impl IntoIterator<Item = (u32, &'a [u8])>) -> Self {
        let mut machine = Self::default();
        machine.cpu.pc = entry;
        for (address, bytes) in segments {
            machine.memory.place(address, bytes);
        }
        machine
    }

    /// Runs every cycle before `cycle`, unless the machine stops first.
    pub fn run_until(&mut self, cycle: u64) {
        while self.cycle < cycle && self.stop.is_none() {
            self.tick();
        }
    }

    /// Runs one cycle.
    ///
    /// Everything in a cycle reads the state as it stood when the cycle began. So the display, which
    /// only reads, goes first, and what the blitter depends on is noted before the bus can change it.
    pub fn tick(&mut self) {
        self.display_cycle();
        self.slot_is_free = self.is_slot();
        let blitter_is_busy = self.blitter.is_busy();

        let result = if self.hdma_has_work() {
            self.hdma_cycle()
        } else if self.dma.has_work() {
            self.dma_cycle()
        } else {
            self.cpu_cycle()
        };
        self.stop_on(result);

        if blitter_is_busy && self.slot_is_free {
            let result = self.blitter_slot();
            self.stop_on(result);
        }

        self.cycle += 1;
        self.begin_cycle();
    }

    /// A fault stops the machine after this cycle. The first reason to stop is the one that is kept.
    fn stop_on(&mut self, result: Result<(), Fault>) {
        if let Err(fault) = result {
            self.stop.get_or_insert(Stop::Fault(fault));
        }
    }
}

/// Bit `number` of `word`.
fn bit(word: u32, number: u32) -> bool {
    word >> number & 1 == 1
}

/// Bits `low` to `high` of `word`, inclusive.
fn bits(word: u32, low: u32, high: u32) -> u32 {
    word << (31 - high) >> (31 - high + low)
}

/// The same, as a signed number.
fn signed_bits(word: u32, low: u32, high: u32) -> i32 {
    (word << (31 - high)) as i32 >> (31 - high + low)
}

/// Formulas are worked out in 64 bits. This wraps a result at 32, as the machine does.
fn wrap(n: i64) -> i64 {
    i64::from(n as i32)
}
