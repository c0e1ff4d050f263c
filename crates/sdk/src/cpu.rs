//! The CPU's counters, and the control registers that interrupts need.

/// Runs one instruction whose result, if any, is `{0}`, and whose operand, if any, is `{1}`.
/// Each is a compiler barrier.
macro_rules! instruction {
    ($text:literal, $operand:expr) => {{
        let operand: u32 = $operand;
        #[cfg(target_os = "none")]
        {
            let result: u32;
            // SAFETY: the instructions in this file touch no memory, and `mtvec` is only ever given
            // the SDK's own trap entry or 0.
            unsafe {
                core::arch::asm!(concat!($text, " # {0} {1}"), lateout(reg) result, in(reg) operand, options(nostack));
            }
            result
        }
        #[cfg(not(target_os = "none"))]
        on_a_host(operand)
    }};
}

#[cfg(not(target_os = "none"))]
fn on_a_host(_operand: u32) -> u32 {
    crate::hw::not_on_the_machine()
}

pub(crate) const MSTATUS_MIE: u32 = 1 << 3;
const MIE_MEIE: u32 = 1 << 11;

/// The low 32 bits of the cycle counter. Subtract two with `wrapping_sub` to time something.
#[inline(always)]
pub fn cycles() -> u32 {
    instruction!("csrr {0}, cycle", 0)
}

/// How many cycles `work` takes, with the 4 of reading the counter.
#[inline(always)]
pub fn time(work: impl FnOnce()) -> u32 {
    let start = cycles();
    work();
    cycles().wrapping_sub(start)
}

/// Sleeps until an enabled cause is pending, whether or not interrupts are masked.
#[inline(always)]
pub(crate) fn sleep() {
    instruction!("csrs mie, {1}\nwfi", MIE_MEIE);
}

/// Masks interrupts, and returns what [`restore_interrupts`] needs.
#[inline(always)]
pub(crate) fn mask_interrupts() -> u32 {
    instruction!("csrrc {0}, mstatus, {1}", MSTATUS_MIE) & MSTATUS_MIE
}

#[inline(always)]
pub(crate) fn restore_interrupts(before: u32) {
    instruction!("csrs mstatus, {1}", before);
}

/// Sends traps to `entry`, and lets interrupts in.
pub(crate) fn take_interrupts(entry: u32) {
    instruction!("csrw mtvec, {1}", entry);
    instruction!("csrs mie, {1}", MIE_MEIE);
    restore_interrupts(MSTATUS_MIE);
}
