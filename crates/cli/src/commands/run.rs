use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;

/// Open the viewer on a ROM, or fly over a PNG picture or a Tiled map
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  slope7 run racer
  slope7 run game.elf
  slope7 run game --watch
  slope7 run island.png")]
pub struct Arguments {
    /// An ELF file, a built-in ROM's name, or a source file, project folder, PNG or Tiled map to build first
    #[arg(value_hint = ValueHint::AnyPath)]
    rom: Option<PathBuf>,
    /// Rebuild and reload whenever the ROM or its sources are saved
    #[arg(long, requires = "rom")]
    watch: bool,
}

impl Arguments {
    #[cfg(feature = "window")]
    pub fn run(self) -> Result<ExitCode> {
        use slope7_headless::Source;
        use slope7_viewer::Start;

        let start = match self.rom.as_deref().map(Source::find).transpose()? {
            None => Start::Gallery,
            Some(Source::Path(path)) if self.watch => Start::Watch(path),
            Some(source) if self.watch => {
                anyhow::bail!("{source} is built in and cannot change; leave out --watch")
            }
            Some(source) => Start::Program(source.load()?),
        };
        slope7_viewer::run(start)?;
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self) -> Result<ExitCode> {
        anyhow::bail!("this slope7 has no window; use `slope7 render`, or build it with the default features")
    }
}
