//! Asserts for test ROMs.

use crate::regs::{Sources, display, hdma};
use crate::{Color, Ink, Text, console, hw, irq, println, video};
use core::fmt::{Debug, Write};

/// How many results fit on the screen.
const ROWS: usize = 22;

/// A test ROM's results. Unlike `assert!`, a check that fails lets the others run.
///
/// ```no_run
/// let mut checks = slope7_sdk::Checks::new("Arithmetic");
/// checks.equal("a sum", 2 + 2, 4);
/// checks.finish()
/// ```
pub struct Checks {
    title: &'static str,
    shown: [(&'static str, bool); ROWS],
    count: usize,
    failures: usize,
}

impl Checks {
    /// No results yet. This leaves the display alone, so the checks may use all of it.
    pub const fn new(title: &'static str) -> Self {
        Self { title, shown: [("", true); ROWS], count: 0, failures: 0 }
    }

    /// Records and prints one result. The screen has room for 25 characters of the name.
    pub fn that(&mut self, name: &'static str, passed: bool) {
        println!("{} {name}", verdict(passed).1);
        // Once the screen is full, a failure takes the place of a pass.
        let room = |(row, shown): &(usize, &mut (_, bool))| {
            *row == self.count || (self.count >= ROWS && shown.1 && !passed)
        };
        if let Some((_, row)) = self.shown.iter_mut().enumerate().rfind(room) {
            *row = (name, passed);
        }
        self.count += 1;
        self.failures += usize::from(!passed);
    }

    /// Checks that two values are equal, and prints both if not.
    pub fn equal<T: PartialEq + Debug>(&mut self, name: &'static str, actual: T, expected: T) {
        self.that(name, actual == expected);
        if actual != expected {
            println!("     got {actual:?}, expected {expected:?}");
        }
    }

    /// Takes over the display, shows the results, and exits with the number of failures.
    pub fn finish(&self) -> ! {
        irq::wait_for_blitter();
        for register in [hdma::ENABLE, display::SUB, display::BLEND, display::MAIN_HIDE] {
            hw::write(register, 0);
        }
        hw::write(display::BRIGHTNESS, 15);
        hw::write(display::BACKDROP, Color::hex(if self.failures == 0 { 0x102840 } else { 0x401820 }).into());
        video::free_all();

        let mut text = Text::new();
        text.ink(Ink::Yellow).print(1, 1, self.title);
        for (row, &(name, passed)) in (3..).zip(&self.shown[..self.count.min(ROWS)]) {
            let (ink, word) = verdict(passed);
            text.ink(ink).print(1, row, word).ink(Ink::White).print(6, row, name);
        }
        let passed = self.count - self.failures;
        let _ =
            write!(text.ink(verdict(self.failures == 0).0).at(1, 26), "{passed} of {} passed", self.count);
        println!("{passed} of {} passed", self.count);

        irq::wait_for_vblank();
        text.plane().apply(3);
        hw::write(display::MAIN, Sources::LAYER3.bits());
        irq::wait_for_vblank();
        console::exit(self.failures.min(100) as u8)
    }
}

fn verdict(passed: bool) -> (Ink, &'static str) {
    if passed { (Ink::Green, "ok  ") } else { (Ink::Red, "FAIL") }
}
