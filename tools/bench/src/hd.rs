//! HD: the twins beside bsnes-hd, and the demos beside a core's frame of `racer`.

use anyhow::{Result, ensure};
use slope7_hd::{Hd, Quality};
use slope7_machine::{Machine, Rom};

use crate::libretro::{Core, set_option};
use crate::timing::{Work, race};
use crate::{data, heading, read_rom, roms};

/// Runs a frame of `rom` and draws it in HD, for each unit of work.
fn frames_of(rom: &Rom, quality: Quality) -> Work<'static> {
    let mut machine = Machine::new(rom);
    let mut hd = Hd::new(quality, &machine);
    Box::new(move || {
        machine.run_frame();
        hd.follow(&machine);
        std::hint::black_box(hd.picture());
    })
}

pub fn report(bsnes_hd: Option<&Core>, unit: Option<&Core>, rounds: u32) -> Result<()> {
    twins(bsnes_hd, rounds)?;
    demos(unit, rounds)
}

fn twins(bsnes_hd: Option<&Core>, rounds: u32) -> Result<()> {
    ensure!(
        bsnes_hd.is_none() || std::env::var("OMP_NUM_THREADS").as_deref() == Ok("1"),
        "only one thread's time is counted, so bsnes-hd must keep to one; set OMP_NUM_THREADS=1"
    );
    heading("HD twins, in frames a second", &["scene", "Slope7", "bsnes-hd", "Slope7 is faster by"]);
    for (scene, scale) in [("floor", 4), ("racer", 4), ("floor", 8), ("racer", 8)] {
        set_option("bsnes_mode7_scale", &format!("{scale}x"))?;
        set_option("bsnes_mode7_wsMode", "none")?;
        set_option("bsnes_mode7_bgGrad", "0")?;
        let game = bsnes_hd.map(|core| core.play(&data(&format!("twins/{scene}.sfc")))).transpose()?;
        let rom = read_rom(&data(&format!("twins/{scene}.elf")))?;
        let mut contestants = vec![frames_of(&rom, Quality::new(scale, false))];
        contestants.extend(game.iter().map(|game| Box::new(|| game.run_frame()) as Work));
        let seconds = race(rounds, &mut contestants);
        let peer = seconds.get(1).map(|theirs| format!("{:.0} | {:.1}×", 1.0 / theirs, theirs / seconds[0]));
        println!("| `{scene}` at {scale}× | {:.0} | {} |", 1.0 / seconds[0], peer.unwrap_or("|".into()));
    }
    Ok(())
}

fn demos(unit: Option<&Core>, rounds: u32) -> Result<()> {
    let game = unit.map(|core| core.play(&data("twins/racer.sfc"))).transpose()?;
    heading(
        "HD demos, in frames a second and × the unit",
        &["ROM", "`--hd 4`", "`--hd 8`", "`--hd 4 --smooth`"],
    );
    for (name, rom) in roms::demos()? {
        let qualities =
            [(4, false), (8, false), (4, true)].map(|(scale, is_smooth)| Quality::new(scale, is_smooth));
        let mut contestants = Vec::from(qualities.map(|quality| frames_of(&rom, quality)));
        // The slowest turns are only a few frames long, and must not fall in a demo's start-up.
        contestants.iter_mut().for_each(|work| (0..30).for_each(|_| work()));
        contestants.extend(game.iter().map(|game| Box::new(|| game.run_frame()) as Work));
        let seconds = race(rounds, &mut contestants);
        let cell = |ours: &f64| {
            let ratio = seconds.get(qualities.len()).map(|theirs| format!(" ({:.2})", theirs / ours));
            format!("{:.0}{}", 1.0 / ours, ratio.unwrap_or_default())
        };
        println!(
            "| `{name}` | {} |",
            Vec::from_iter(seconds[..qualities.len()].iter().map(cell)).join(" | ")
        );
    }
    Ok(())
}
