//! The engine of a page that plays a ROM. `crates/page/player/engine.js` calls these functions, and
//! reads and writes the memory that their pointers lead to.
#![expect(unsafe_code, reason = "JavaScript finds the functions by their unmangled names")]

use std::cell::RefCell;

use slope7_hd::{Hd, Quality};
use slope7_machine::{Machine, Rom, Stop};

/// The reason for a stop comes after this much of the console, which has the message of a panic.
const CONSOLE_BYTES: usize = 1000;

struct Run {
    machine: Machine,
    hd: Option<Hd>,
    /// `hd` has yet to see the last frame.
    is_hd_behind: bool,
    console: Vec<u8>,
    reason: String,
}

thread_local! {
    static ROM_FILE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
}

/// Gives the type's default before power-on.
fn with_run<T: Default>(call: impl FnOnce(&mut Run) -> T) -> T {
    RUN.with_borrow_mut(|run| run.as_mut().map(call).unwrap_or_default())
}

/// Makes room for an ELF file.
#[unsafe(no_mangle)]
extern "C" fn rom_buffer(length: usize) -> *mut u8 {
    ROM_FILE.set(vec![0; length]);
    ROM_FILE.with_borrow_mut(|file| file.as_mut_ptr())
}

/// Starts the ROM in the buffer. Returns false if that is none.
#[unsafe(no_mangle)]
extern "C" fn power_on() -> bool {
    let Ok(rom) = ROM_FILE.with_borrow(|file| Rom::parse(file)) else { return false };
    let machine = Machine::new(&rom);
    RUN.set(Some(Run { machine, hd: None, is_hd_behind: false, console: Vec::new(), reason: String::new() }));
    true
}

/// Runs to the next complete picture. Returns false once the ROM has stopped.
#[unsafe(no_mangle)]
extern "C" fn run_frame(pads: u32) -> bool {
    with_run(|run| {
        if let (true, Some(hd)) = (std::mem::replace(&mut run.is_hd_behind, true), &mut run.hd) {
            hd.skip(&run.machine);
        }
        run.machine.set_pads(pads);
        let stop = run.machine.run_frame();
        run.console.extend(run.machine.take_console());
        run.console.drain(..run.console.len().saturating_sub(CONSOLE_BYTES));
        stop.is_none()
    })
}

/// How many pictures are complete.
#[unsafe(no_mangle)]
extern "C" fn frames() -> f64 {
    with_run(|run| run.machine.frames() as f64)
}

/// How many cycles have run.
#[unsafe(no_mangle)]
extern "C" fn cycles() -> f64 {
    with_run(|run| run.machine.cycle() as f64)
}

/// Draws in HD from now on or, for 1, as the machine does.
#[unsafe(no_mangle)]
extern "C" fn set_scale(scale: usize) {
    with_run(|run| {
        if scale != run.hd.as_ref().map_or(1, |hd| hd.quality().scale()) {
            run.hd = (scale > 1).then(|| Hd::new(Quality::new(scale, false), &run.machine));
        }
    });
}

/// The address of the last complete picture, as RGBA at the scale that was set.
#[unsafe(no_mangle)]
extern "C" fn picture() -> usize {
    with_run(|run| {
        let Some(hd) = &mut run.hd else { return run.machine.picture().as_ptr().expose_provenance() };
        if std::mem::take(&mut run.is_hd_behind) {
            hd.follow(&run.machine);
        }
        hd.picture().as_ptr().expose_provenance()
    })
}

/// Puts the console's end and why the ROM stopped at [`reason`], and returns their length.
#[unsafe(no_mangle)]
extern "C" fn write_reason() -> usize {
    with_run(|run| {
        let stop = match run.machine.stop() {
            Some(Stop::Exit(code)) => format!("Exited with code {code}."),
            Some(Stop::Fault(fault)) => run.machine.describe(&fault),
            None => String::new(),
        };
        run.reason = format!("{}\n{stop}", String::from_utf8_lossy(&run.console).trim_end());
        run.reason.len()
    })
}

/// The address of the text that [`write_reason`] made.
#[unsafe(no_mangle)]
extern "C" fn reason() -> usize {
    with_run(|run| run.reason.as_ptr().expose_provenance())
}
