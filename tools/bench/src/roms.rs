//! Whole ROMs, beside a core's frame of `racer`.

use std::path::PathBuf;

use anyhow::Result;
use slope7_machine::{Machine, Rom};
use slope7_ppu::VectorLevel;
use slope7_regs::timing::{CLOCK_HZ, FRAME_CYCLES};

use crate::libretro::Core;
use crate::timing::{Work, race};
use crate::{data, heading, read_rom};

const WORST_CASES: [&str; 21] = [
    "layers",
    "blits",
    "blits-turned",
    "blits-on-tiles",
    "small-blits",
    "empty-list",
    "backdrop",
    "matrix",
    "palette",
    "blend",
    "screen",
    "layer-mode",
    "registers",
    "memory-by-dma",
    "memory-by-cpu",
    "palette-by-dma",
    "registers-by-dma",
    "blits-and-registers",
    "blits-and-dma",
    "everything",
    "stores-into-blits",
];

/// Draws a frame of `rom` for each unit of work. A ROM that stops is started again.
pub fn frames_of(rom: &Rom, level: VectorLevel) -> Work<'static> {
    let mut machine = Machine::with_vector_level(rom, level);
    Box::new(move || {
        if machine.run_frame().is_some() {
            machine.reset();
        }
        std::hint::black_box((machine.take_console(), machine.picture()));
    })
}

/// The built-in demos, with their names.
pub fn demos() -> Result<Vec<(String, Rom)>> {
    let demos = slope7_roms::ALL.iter().filter(|rom| rom.kind == slope7_roms::Kind::Demo);
    demos.map(|demo| Ok((demo.name.to_string(), Rom::parse(demo.elf)?))).collect()
}

pub fn report(core: Option<&Core>, more: &[PathBuf], rounds: u32) -> Result<()> {
    let mut roms = demos()?;
    let worst_cases = WORST_CASES.map(|name| data(&format!("programs/worst-{name}.elf")));
    for path in worst_cases.iter().chain(more) {
        roms.push((path.file_stem().unwrap_or_default().to_string_lossy().into(), read_rom(path)?));
    }

    let game = core.map(|core| core.play(&data("twins/racer.sfc"))).transpose()?;
    let mut contestants: Vec<Work> = roms.iter().map(|(_, rom)| frames_of(rom, VectorLevel::new())).collect();
    contestants.extend(game.iter().map(|game| Box::new(|| game.run_frame()) as Work));
    let seconds = race(rounds, &mut contestants);
    let beside = format!("× {} on `racer`", core.map_or("no core", |core| &core.name));
    heading("ROMs", &["ROM", "µs a frame", "× real time", &beside]);
    for ((name, _), ours) in roms.iter().zip(&seconds) {
        let ratio = seconds.get(roms.len()).map(|theirs| format!("{:.1}", theirs / ours)).unwrap_or_default();
        println!(
            "| `{name}` | {:.0} | {:.0} | {ratio} |",
            ours * 1e6,
            FRAME_CYCLES as f64 / CLOCK_HZ as f64 / ours
        );
    }
    Ok(())
}
