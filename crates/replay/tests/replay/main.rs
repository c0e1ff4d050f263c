//! Input scripts, save states, and what release 0.1.0 stored.

mod script;
mod states;
mod version_1;

use slope7_machine::Machine;

/// Checks a machine against one that has run straight from power-on to the same cycle.
#[track_caller]
fn assert_is_plain_run(machine: &Machine, console: &[u8]) {
    let mut plain = Machine::new(machine.rom());
    plain.run_until(machine.cycle());
    let printed = plain.take_console();
    assert_eq!((machine.chips(), machine.stop()), (plain.chips(), plain.stop()));
    assert!(machine.state(console) == plain.state(&printed), "memory or pictures in cycle {}", plain.cycle());
}
