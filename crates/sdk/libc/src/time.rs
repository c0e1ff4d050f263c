//! `<time.h>`

use slope7_regs::timing::CLOCK_HZ;

const CLOCKS_PER_SECOND: u64 = 1_000_000;

unsafe fn cycles() -> u64 {
    loop {
        let (high, low, again): (u32, u32, u32);
        core::arch::asm!("rdtimeh {}", "rdtime {}", "rdtimeh {}", out(reg) high, out(reg) low, out(reg) again);
        if high == again {
            return u64::from(high) << 32 | u64::from(low);
        }
    }
}

export! {
    fn clock() -> u32 { (cycles() * CLOCKS_PER_SECOND / CLOCK_HZ) as u32 }
    fn difftime(later: i64, earlier: i64) -> f64 { (later - earlier) as f64 }

    fn time(result: Option<&mut u64>) -> u64 {
        let seconds = cycles() / CLOCK_HZ;
        result.into_iter().for_each(|result| *result = seconds);
        seconds
    }
}
