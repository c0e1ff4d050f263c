//! Times Slope7 beside its peers and baselines, on one thread, and prints Markdown tables.

mod blitter;
mod compute;
mod features;
mod hd;
mod libretro;
mod pixman;
mod roms;
mod timing;
mod twins;
mod warnings;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use slope7_machine::Rom;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Section {
    /// The three scenes that also exist as SNES ROMs, at each vector level, beside each core
    Twins,
    /// The demos, the worst cases and any --rom, beside the first core on racer
    Roms,
    /// The twins in HD beside --hd-core, and the demos in HD
    Hd,
    /// The demos and the twins, with and without looking for mistakes
    Warnings,
    /// Integer programs, beside ckb-vm
    Cpu,
    /// Blits, beside a plain loop and pixman
    Blitter,
    /// Each display feature on its own
    Features,
}

/// Times Slope7 beside its peers and baselines
#[derive(Parser)]
struct Arguments {
    /// What to measure; everything by default
    sections: Vec<Section>,
    /// A libretro core for the SNES, or Slope7's own; give bsnes-mercury performance first
    #[arg(long = "core", value_name = "FILE")]
    cores: Vec<PathBuf>,
    /// bsnes-hd's libretro core
    #[arg(long, value_name = "FILE")]
    hd_core: Option<PathBuf>,
    /// A further ROM to time
    #[arg(long = "rom", value_name = "FILE")]
    roms: Vec<PathBuf>,
    /// Turns that each contestant gets; the best counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> Result<()> {
    let Arguments { sections, cores, hd_core, roms, rounds } = Arguments::parse();
    let hd_core = hd_core.as_deref().map(libretro::Core::open).transpose()?;
    let cores = cores.iter().map(|path| libretro::Core::open(path)).collect::<Result<Vec<_>>>()?;
    let levels = Vec::from_iter(slope7_ppu::vector_levels().into_iter().map(|(name, _)| name));
    println!("Vector levels: {}", levels.join(", "));
    for section in
        Section::value_variants().iter().filter(|section| sections.is_empty() || sections.contains(section))
    {
        match section {
            Section::Twins => twins::report(&cores, rounds)?,
            Section::Roms => roms::report(cores.first(), &roms, rounds)?,
            Section::Hd => hd::report(hd_core.as_ref(), cores.first(), rounds)?,
            Section::Warnings => warnings::report(rounds)?,
            Section::Cpu => compute::report(rounds)?,
            Section::Blitter => blitter::report(rounds)?,
            Section::Features => features::report(rounds)?,
        }
    }
    Ok(())
}

/// A file of the benchmark's own.
fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_rom(path: &Path) -> Result<Rom> {
    Rom::parse(&read(path)?).with_context(|| format!("cannot load {}", path.display()))
}

/// Starts a table whose first column is text and whose others are figures.
fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n| --- |{}", columns.join(" | "), " ---: |".repeat(columns.len() - 1));
}
