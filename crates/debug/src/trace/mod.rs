//! Traces: a run's events, written as they happen.

mod lines;
mod vcd;

use std::io::{self, Write};
use std::path::Path;

use slope7_machine::ppu::Agent;
use slope7_machine::{Machine, Start};
use slope7_regs::memory::{RAM, REGISTERS, ROM, SPRITES, VIDEO};
use slope7_regs::timing::{FRAME_CYCLES, vblanks_at};

use crate::events::{Filter, Instructions};
use crate::history::{Inputs, Replica};
use crate::{FrameRecord, Program, What};

bitflags::bitflags! {
    /// The parts of the machine whose doings a trace holds. Each event belongs to one.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Units: u16 {
        /// The CPU's traps, and its accesses to all but ROM and RAM.
        const CPU = 1;
        /// DMA's transfers, and likewise its accesses.
        const DMA = 1 << 1;
        /// HDMA's writes.
        const HDMA = 1 << 2;
        /// Shapes and the words of lists.
        const BLITTER = 1 << 3;
        /// Finished pictures.
        const DISPLAY = 1 << 4;
        /// Enabled interrupts being raised.
        const IRQ = 1 << 5;
        /// Every occurrence of a mistake.
        const WARNINGS = 1 << 6;
        /// Every instruction.
        const INSTRUCTIONS = 1 << 7;
        /// Every access to ROM and RAM.
        const MEMORY = 1 << 8;
        /// Every pixel that the blitter reads or writes.
        const PIXELS = 1 << 9;
    }
}

impl Units {
    /// All but those that have an event every few cycles.
    pub const USUAL: Self =
        Self::all().difference(Self::INSTRUCTIONS.union(Self::MEMORY).union(Self::PIXELS));

    fn of(what: &What) -> Self {
        match what {
            What::Access { access, .. } => match access.agent {
                _ if ROM.contains(access.address) || RAM.contains(access.address) => Self::MEMORY,
                Agent::Cpu => Self::CPU,
                Agent::Dma => Self::DMA,
                Agent::Hdma(_) => Self::HDMA,
                Agent::Blitter if access.bytes == 1 => Self::PIXELS,
                Agent::Blitter => Self::BLITTER,
            },
            What::Instruction { .. } => Self::INSTRUCTIONS,
            What::Trap { .. } => Self::CPU,
            What::Interrupt(_) => Self::IRQ,
            What::PictureDone => Self::DISPLAY,
            What::Transfer(_) => Self::DMA,
            What::ShapeStarted | What::ShapeFinished | What::BlitDone => Self::BLITTER,
            What::Mistake(_) => Self::WARNINGS,
        }
    }

    fn filter(self) -> Filter {
        let devices = [REGISTERS.base..=SPRITES.end() - 1, VIDEO.base..=VIDEO.end() - 1];
        let addresses = if self.contains(Self::MEMORY) { vec![0..=u32::MAX] } else { devices.into() };
        Filter {
            instructions: if self.contains(Self::INSTRUCTIONS) {
                Instructions::All
            } else {
                Instructions::None
            },
            reads: addresses.clone(),
            writes: addresses,
            agents: Vec::new(),
            pixels: self.contains(Self::PIXELS),
        }
    }
}

/// The kinds of trace file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A line of text for each event.
    Text,
    /// A line of JSON for each event.
    JsonLines,
    /// Waveforms, as IEEE 1364's value change dump.
    Vcd,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "txt" => Some(Self::Text),
            "jsonl" => Some(Self::JsonLines),
            "vcd" => Some(Self::Vcd),
            _ => None,
        }
    }
}

enum Writer {
    Lines(lines::Lines),
    Waves(vcd::Waves),
}

/// A machine that writes down what it does. It holds a frame's events at most.
pub struct Tracer {
    replica: Replica,
    inputs: Inputs,
    program: Program,
    filter: Filter,
    first_cycle: u64,
    writer: Writer,
    printed: Vec<u8>,
}

impl Tracer {
    /// The first `skipped_frames` frames from `start` on are run but not traced.
    pub fn new(start: impl Into<Start>, format: Format, units: Units, skipped_frames: u64) -> Self {
        let start = start.into();
        let writer = match format {
            Format::Vcd => Writer::Waves(vcd::Waves::new(units)),
            _ => Writer::Lines(lines::Lines::new(units, format == Format::JsonLines)),
        };
        Self {
            replica: Replica::without_pictures(start.machine()),
            inputs: Inputs::default(),
            program: Program::new(start.rom()),
            filter: units.filter(),
            first_cycle: start.cycle().saturating_add(skipped_frames.saturating_mul(FRAME_CYCLES)),
            writer,
            printed: Vec::new(),
        }
    }

    /// The machine, which draws no layers.
    pub fn machine(&self) -> &Machine {
        &self.replica.machine
    }

    /// What the ROM has printed since the last call.
    pub fn take_console(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.printed)
    }

    /// Runs until `cycle` with `PAD` at `pads`, and writes what happens to `out`.
    pub fn run_until(&mut self, cycle: u64, pads: u32, out: &mut impl Write) -> io::Result<()> {
        self.inputs.pads = vec![(vblanks_at(self.replica.cycle()), pads)];
        while self.replica.cycle() < cycle && self.machine().stop().is_none() {
            let now = self.replica.cycle();
            let end = cycle.min((now + 1).next_multiple_of(FRAME_CYCLES));
            if now < self.first_cycle {
                self.replica.replay(end.min(self.first_cycle), &self.inputs);
            } else {
                let registers = self.machine().ppu().display_registers().clone();
                let record = FrameRecord::take(&mut self.replica, end, &self.filter, &self.inputs);
                match &mut self.writer {
                    Writer::Lines(lines) => {
                        lines.write(&record, &self.replica.machine, &self.program, out)?
                    }
                    Writer::Waves(waves) => waves.write(&record, &registers, out)?,
                }
            }
            self.printed.append(&mut self.replica.console);
        }
        Ok(())
    }

    /// Ends the file.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        match &mut self.writer {
            Writer::Lines(_) => Ok(()),
            Writer::Waves(waves) => waves.finish(self.replica.cycle(), out),
        }
    }
}
