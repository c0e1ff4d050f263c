//! The interrupt controller.
//!
//! The manual sets each pending bit in the cycle of its cause. The beam's causes are periodic, so this
//! stores the cycle from which each bit is set, and nothing has to be done as the beam moves.

use slope7_regs::timing::{
    self, Beam, FRAME_CYCLES, FRAME_LINES, HBLANK_START, LINE_CYCLES, LINE_DOTS, VBLANK_START,
};
use slope7_regs::{BeamPosition, Irq, system};
use slope7_state::Registers;

const NEVER: u64 = u64::MAX;
const CAUSES: [Irq; 4] = [Irq::VBLANK, Irq::HBLANK, Irq::RASTER, Irq::BLIT];
const RASTER: usize = 2;
const BLIT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Interrupts {
    enabled: u32,
    raster: u32,
    /// The cycle from which each of `CAUSES` is pending.
    pending_from: [u64; 4],
}

impl Interrupts {
    pub fn new() -> Self {
        Self::from_state(&Registers::default(), 0)
    }

    /// The controller whose registers read like this in `cycle`.
    pub fn from_state(registers: &Registers, cycle: u64) -> Self {
        let (enabled, raster) = (registers.get(system::IRQ_ENABLE), registers.get(system::RASTER));
        let mut interrupts = Self { enabled, raster, pending_from: [0; 4] };
        interrupts.write(system::IRQ_PENDING, !registers.get(system::IRQ_PENDING), cycle);
        interrupts
    }

    /// Takes the causes that occur as `cycle` begins as past, so that an edit of `RASTER` leaves them set.
    pub fn latch(&mut self, cycle: u64) {
        self.pending_from.iter_mut().filter(|from| **from <= cycle).for_each(|from| *from = 0);
    }

    #[inline]
    pub fn read(&self, offset: u32, cycle: u64) -> u32 {
        match offset {
            system::IRQ_ENABLE => self.enabled,
            system::RASTER => self.raster,
            _ => (0..4)
                .filter(|&cause| self.pending_from[cause] <= cycle)
                .map(|cause| CAUSES[cause].bits())
                .sum(),
        }
    }

    /// Writes a register, for the cycles from `from` on.
    pub fn write(&mut self, offset: u32, value: u32, from: u64) {
        match offset {
            system::IRQ_ENABLE => self.enabled = value & Irq::all().bits(),
            system::RASTER => {
                self.raster = value & BeamPosition::LAYOUT.mask();
                if self.pending_from[RASTER] >= from {
                    self.pending_from[RASTER] = self.next_occurrence(Irq::RASTER, from);
                }
            }
            _ => {
                for (index, cause) in
                    CAUSES.into_iter().enumerate().filter(|(_, cause)| value & cause.bits() != 0)
                {
                    self.pending_from[index] = self.next_occurrence(cause, from);
                }
            }
        }
    }

    pub fn raise_blit_done(&mut self) {
        self.pending_from[BLIT] = 0;
    }

    /// Whether blit done is enabled and not yet pending.
    #[inline]
    pub fn awaits_blit(&self) -> bool {
        self.enabled & Irq::BLIT.bits() != 0 && self.pending_from[BLIT] == NEVER
    }

    /// The cycle from which the CPU's interrupt line is high, unless the blitter raises it sooner.
    #[inline]
    pub fn irq_from(&self) -> u64 {
        let enabled = (0..4).filter(|&cause| self.enabled & CAUSES[cause].bits() != 0);
        enabled.map(|cause| self.pending_from[cause]).min().unwrap_or(NEVER)
    }

    fn next_occurrence(&self, cause: Irq, from: u64) -> u64 {
        let next = |offset: u64, period: u64| from + (offset + period - from % period) % period;
        match cause {
            Irq::VBLANK => timing::next_vblank(from.saturating_sub(1)),
            Irq::HBLANK => match next(HBLANK_START, LINE_CYCLES) {
                cycle if cycle % FRAME_CYCLES < VBLANK_START => cycle,
                _ => next(HBLANK_START, FRAME_CYCLES),
            },
            Irq::RASTER => {
                let (line, dot) = (BeamPosition::LINE.get(self.raster), BeamPosition::DOT.get(self.raster));
                let is_reached = u64::from(line) < FRAME_LINES && u64::from(dot) < LINE_DOTS;
                if is_reached { next(Beam { frame: 0, line, dot }.cycle(), FRAME_CYCLES) } else { NEVER }
            }
            _ => NEVER,
        }
    }
}
