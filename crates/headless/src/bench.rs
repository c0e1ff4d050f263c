//! Times the plain machine, or the machine with HD.

use std::hint::black_box;
use std::time::{Duration, Instant};

use slope7_hd::{Hd, Quality};
use slope7_machine::{Start, Stop};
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

/// Runs `frames` frames, going back to `start` whenever the ROM exits. The error describes a fault.
pub fn bench(start: impl Into<Start>, frames: u64, hd: Option<Quality>) -> Result<Timing, String> {
    let start = start.into();
    let mut machine = start.machine();
    let mut hd = hd.map(|quality| Hd::new(quality, &machine));
    let mut left = frames.saturating_mul(FRAME_CYCLES);
    let mut cycles = 0;
    let began = Instant::now();
    while left > 0 {
        let end = start.cycle().saturating_add(left);
        let stop = loop {
            let stop = machine.run_until(next_vblank(machine.cycle()).min(end));
            black_box((machine.take_console(), machine.picture()));
            if let Some(hd) = &mut hd {
                hd.follow(&machine);
                black_box(hd.picture());
            }
            if stop.is_some() || machine.cycle() >= end {
                break stop;
            }
        };
        if let Some(Stop::Fault(fault)) = stop {
            return Err(machine.describe(&fault));
        }
        let ran = machine.cycle() - start.cycle();
        cycles += ran;
        // A ROM that exits at once must not be restarted thousands of times a frame.
        left = left.saturating_sub(ran.max(FRAME_CYCLES));
        if left > 0 {
            machine = start.machine();
            hd.iter_mut().for_each(|hd| _ = hd.follow(&machine));
        }
    }
    Ok(Timing { cycles, elapsed: began.elapsed() })
}
