use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use slope7_debug::trace::{Format, Tracer, Units};
use slope7_headless::{Console, inspect};

use crate::arguments::{FramesArgument, InputArgument, RomArgument, ensure_distinct};

/// Write what a ROM does as text, as JSON lines or as waveforms
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 trace racer --frames 3 --out racer.txt
  slope7 trace racer --frames 61 --from 60 --unit hdma,blitter --out frame60.jsonl
  slope7 trace game.elf --frames 2 --out game.vcd && gtkwave game.vcd")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    length: FramesArgument,
    /// NAME.txt, NAME.jsonl or NAME.vcd
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Leave out the frames before this one, counting from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u64,
    /// Keep only these units [default: all but instructions, memory and pixels]
    #[arg(long, visible_alias = "units", value_name = "UNIT,...", value_delimiter = ',', ignore_case = true, value_parser = unit())]
    unit: Vec<Units>,
    #[command(flatten)]
    input: InputArgument,
}

fn unit() -> impl TypedValueParser<Value = Units> {
    let names = Units::all().iter_names().map(|(name, _)| &*name.to_ascii_lowercase().leak());
    PossibleValuesParser::new(names)
        .try_map(|name| Units::from_name(&name.to_ascii_uppercase()).ok_or("no such unit"))
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Self { length: FramesArgument { frames }, from, ref out, .. } = self;
        let format = Format::of(out)
            .with_context(|| format!("{}: the name must end in .txt, .jsonl or .vcd", out.display()))?;
        ensure!(
            from < frames,
            "--from {from} leaves nothing to trace, as frames count from 0; give --frames {} or more",
            from.saturating_add(1)
        );
        ensure_distinct([Some(&self.rom.rom), self.input.input.as_deref(), Some(out)])?;
        let (start, script) = self.rom.load(&self.input)?;
        let units = self.unit.iter().copied().reduce(Units::union).unwrap_or(Units::USUAL);
        let tracer = Tracer::new(start, format, units, from);
        Ok(inspect::trace(tracer, &script, frames, out, &mut Console::stdout())?.exit_code().into())
    }
}
