//! The `critical-section` crate's lock: with one CPU, it only masks interrupts.

use crate::cpu;

struct MaskInterrupts;

critical_section::set_impl!(MaskInterrupts);

// SAFETY: nothing else runs while interrupts are masked, and both calls are compiler barriers.
unsafe impl critical_section::Impl for MaskInterrupts {
    unsafe fn acquire() -> bool {
        cpu::mask_interrupts() != 0
    }

    unsafe fn release(were_enabled: bool) {
        if were_enabled {
            cpu::restore_interrupts(cpu::MSTATUS_MIE);
        }
    }
}
