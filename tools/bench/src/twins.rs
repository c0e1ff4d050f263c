//! The scenes that exist both as a Slope7 ROM and as a SNES ROM.

use anyhow::{Result, ensure};
use slope7_machine::{Machine, Rom};

use crate::libretro::{Core, Playing};
use crate::timing::{Work, race};
use crate::{data, heading, read_rom, roms};

pub const SCENES: [&str; 3] = ["floor", "racer", "tiles"];
/// Each scene repeats after this many frames.
const LOOP: usize = 16;

pub fn report(cores: &[Core], rounds: u32) -> Result<()> {
    heading("Twins", &["scene and emulator", "frames a second", "Slope7 is faster by", "pixels that agree"]);
    let levels = slope7_ppu::vector_levels();
    for scene in SCENES {
        let rom = read_rom(&data(&format!("twins/{scene}.elf")))?;
        let games = cores
            .iter()
            .map(|core| {
                core.play(&data(&format!("twins/{scene}.{}", if is_ours(core) { "elf" } else { "sfc" })))
            })
            .collect::<Result<Vec<_>>>()?;
        let mut contestants: Vec<Work> =
            levels.iter().map(|&(_, level)| roms::frames_of(&rom, level)).collect();
        contestants.extend(games.iter().map(|game| Box::new(|| game.run_frame()) as Work));
        let seconds = race(rounds, &mut contestants);
        let (ours, peers) = seconds.split_at(levels.len());
        let others = cores.iter().zip(peers).filter(|(core, _)| !is_ours(core));
        let (widest, fastest_peer) =
            (ours[levels.len() - 1], others.map(|(_, &theirs)| theirs).reduce(f64::min));
        for ((name, _), ours) in levels.iter().zip(ours).rev() {
            let ratio = fastest_peer.map(|theirs| format!("{:.1}× the fastest", theirs / ours));
            println!(
                "| `{scene}`, Slope7 with {name} | {:.0} | {} | |",
                1.0 / ours,
                ratio.unwrap_or_default()
            );
        }
        for ((core, game), theirs) in cores.iter().zip(&games).zip(peers) {
            let share = agreement(&rom, game);
            let percent = (share * 1000.0).floor() / 10.0;
            println!(
                "| `{scene}`, {} | {:.0} | {:.1}× | {percent}% |",
                core.name,
                1.0 / theirs,
                theirs / widest
            );
            let is_exact = is_ours(core) || core.name.contains("bsnes");
            ensure!(share == 1.0 || !is_exact, "{} draws {scene} differently", core.name);
        }
    }
    Ok(())
}

/// Whether this is Slope7's own core, which plays the Slope7 side of a twin.
fn is_ours(core: &Core) -> bool {
    core.name.contains("slope7")
}

/// The share of pixels that are equal at 5 bits a channel over one loop, where the loops line up best.
fn agreement(rom: &Rom, game: &Playing) -> f64 {
    let mut machine = Machine::new(rom);
    let pictures = std::iter::repeat_with(|| {
        machine.run_frame();
        machine.picture().chunks(4).map(|pixel| [pixel[0] >> 3, pixel[1] >> 3, pixel[2] >> 3]).collect()
    });
    let ours: Vec<Vec<[u8; 3]>> = pictures.skip(LOOP).take(LOOP).collect();
    let theirs: Vec<_> = (0..LOOP).map(|_| game.next_picture()).collect();
    let equal = |shift: usize| -> usize {
        let pixels = (0..LOOP).flat_map(|frame| ours[frame].iter().zip(&theirs[(frame + shift) % LOOP]));
        pixels.filter(|(ours, theirs)| ours == theirs).count()
    };
    (0..LOOP).map(equal).max().unwrap_or(0) as f64 / (LOOP * ours[0].len()) as f64
}
