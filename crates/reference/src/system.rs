//! Time, and the system registers that follow it.

use slope7_regs::system::{BEAM, FRAME, IRQ_ENABLE, IRQ_PENDING, PAD, RASTER};
use slope7_regs::timing::{DOT_CYCLES, FRAME_LINES, HBLANK_START, HEIGHT, LINE_CYCLES};
use slope7_regs::{BeamPosition, Irq, Pads};

use crate::Machine;

impl Machine {
    /// Holds these buttons from now on. If vblank starts in the very next cycle, `PAD` shows them there.
    pub fn set_pads(&mut self, buttons: u32) {
        self.buttons = buttons & Pads::LAYOUT.mask();
        if self.starts_vblank() {
            self.registers[PAD] = self.buttons;
        }
    }

    pub(crate) fn line(&self) -> usize {
        (self.cycle / LINE_CYCLES % FRAME_LINES) as usize
    }

    pub(crate) fn cycle_in_line(&self) -> u64 {
        self.cycle % LINE_CYCLES
    }

    fn starts_vblank(&self) -> bool {
        self.line() == HEIGHT && self.cycle_in_line() == 0
    }

    /// Makes the changes that happen as a cycle begins, and so are seen in it.
    pub(crate) fn begin_cycle(&mut self) {
        let dot = self.cycle_in_line() / DOT_CYCLES;
        self.registers[BEAM] = BeamPosition::LINE.put(self.line() as u32) | BeamPosition::DOT.put(dot as u32);
        if self.starts_vblank() {
            self.raise(Irq::VBLANK);
            self.registers[FRAME] = self.registers[FRAME].wrapping_add(1);
            self.registers[PAD] = self.buttons;
            self.display.complete_picture();
        }
        if self.line() < HEIGHT && self.cycle_in_line() == HBLANK_START {
            self.raise(Irq::HBLANK);
        }
        if self.cycle.is_multiple_of(DOT_CYCLES) && self.registers[BEAM] == self.registers[RASTER] {
            self.raise(Irq::RASTER);
        }
    }

    /// Pending bits are set whether they are enabled or not.
    pub(crate) fn raise(&mut self, cause: Irq) {
        self.registers[IRQ_PENDING] |= cause.bits();
    }

    /// `mip.MEIP`.
    pub(crate) fn interrupt_line(&self) -> bool {
        self.registers[IRQ_PENDING] & self.registers[IRQ_ENABLE] != 0
    }
}
