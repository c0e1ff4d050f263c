//! A program with riscv-rt's start-up and linker script.
#![no_std]
#![no_main]

use core::fmt::Write;
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CONSOLE: *mut u32 = 0x1000_0000 as _;
const EXIT: *mut u32 = 0x1000_0004 as _;

static DATA: AtomicU32 = AtomicU32::new(1234);
static BSS: AtomicU32 = AtomicU32::new(0);

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        // SAFETY: it is a register of the machine.
        text.bytes().for_each(|byte| unsafe { CONSOLE.write_volatile(byte.into()) });
        Ok(())
    }
}

fn exit(code: u32) -> ! {
    loop {
        // SAFETY: it is a register of the machine.
        unsafe { EXIT.write_volatile(code) }
    }
}

#[riscv_rt::entry]
fn main() -> ! {
    let [data, bss] = [&DATA, &BSS].map(|variable| black_box(variable).load(Relaxed));
    _ = writeln!(Console, "data {data} bss {bss} product {}", data * 5678);
    exit(42)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(1)
}
