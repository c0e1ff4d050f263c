//! Times the plain machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

use slope7_machine::{Machine, Rom, Stop};
use slope7_regs::timing::{CLOCK_HZ, FRAME_CYCLES, next_vblank};

/// How long a number of cycles took.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The cycles that were run.
    pub cycles: u64,
    /// The time that took.
    pub elapsed: Duration,
}

impl Timing {
    /// The cycles, in frames.
    pub fn frames(&self) -> f64 {
        self.cycles as f64 / FRAME_CYCLES as f64
    }

    /// Frames a second.
    pub fn rate(&self) -> f64 {
        self.frames() / self.elapsed.as_secs_f64()
    }

    /// How many times as fast as the real machine.
    pub fn speed(&self) -> f64 {
        self.cycles as f64 / CLOCK_HZ as f64 / self.elapsed.as_secs_f64()
    }
}

/// Runs `frames` frames, starting the ROM again whenever it exits. The error describes a fault.
pub fn bench(rom: &Rom, frames: u64) -> Result<Timing, String> {
    let mut machine = Machine::new(rom);
    let mut left = frames.saturating_mul(FRAME_CYCLES);
    let mut cycles = 0;
    let start = Instant::now();
    while left > 0 {
        let stop = loop {
            let stop = machine.run_until(next_vblank(machine.cycle()).min(left));
            black_box((machine.take_console(), machine.picture()));
            if stop.is_some() || machine.cycle() >= left {
                break stop;
            }
        };
        if let Some(Stop::Fault(fault)) = stop {
            return Err(machine.describe(&fault));
        }
        cycles += machine.cycle();
        // A ROM that exits at once must not be restarted thousands of times a frame.
        left = left.saturating_sub(machine.cycle().max(FRAME_CYCLES));
        if left > 0 {
            machine.reset();
        }
    }
    Ok(Timing { cycles, elapsed: start.elapsed() })
}
