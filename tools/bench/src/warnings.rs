//! What looking for mistakes costs, as `render` and `test` do.

use anyhow::Result;
use slope7_debug::Linter;
use slope7_machine::Machine;
use slope7_regs::timing::next_vblank;

use crate::timing::seconds_of;
use crate::{data, heading, read_rom, roms, twins};

const FRAMES: u32 = 600;

pub fn report(rounds: u32) -> Result<()> {
    let mut roms = roms::demos()?;
    for scene in twins::SCENES {
        roms.push((format!("{scene} twin"), read_rom(&data(&format!("twins/{scene}.elf")))?));
    }
    heading("Warnings, in µs a frame", &["ROM", "without", "with", "slower by"]);
    for (name, rom) in roms {
        // Both run the same frames, in short alternating turns, since a demo's frames differ.
        let (mut plain, mut linted) = (0.0, 0.0);
        for _ in 0..rounds {
            let (mut machine, mut linter) = (Machine::new(&rom), Linter::new(&rom));
            for _ in 0..FRAMES / 20 {
                plain += seconds_of(20, || _ = machine.run_frame());
                linted += seconds_of(20, || linter.run_until(next_vblank(linter.machine.cycle())));
            }
        }
        let micros = |seconds: f64| seconds * 1e6 / f64::from(FRAMES * rounds);
        println!(
            "| `{name}` | {:.0} | {:.0} | {:.0}% |",
            micros(plain),
            micros(linted),
            100.0 * (linted / plain - 1.0)
        );
    }
    Ok(())
}
