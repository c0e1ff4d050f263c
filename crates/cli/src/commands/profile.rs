use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use slope7_debug::Profiler;
use slope7_files::Kind;
use slope7_headless::{Console, inspect};

use crate::arguments::{FramesArgument, InputArgument, RomArgument};
use crate::output::print;

/// Count the CPU's cycles by function, with and without what each one calls
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 profile racer --frames 120
  slope7 profile game --frames 600 --from 300 --input lap.input
  slope7 profile game --frames 600 --out game.folded")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    length: FramesArgument,
    /// Also write a file: folded stacks for NAME.folded, as flame graph tools read them, or else the table
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave out the frames before this one, counting from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u64,
    #[command(flatten)]
    input: InputArgument,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Self { length: FramesArgument { frames }, from, .. } = self;
        ensure!(
            from < frames,
            "--from {from} leaves nothing to profile, as frames count from 0; give --frames {} or more",
            from.saturating_add(1)
        );
        let (start, script) = self.rom.load(&self.input)?;
        self.out.iter().try_for_each(|out| slope7_files::check(out, Kind::Profile))?;
        // The table is the output, so the ROM's own text goes beside the messages.
        let mut console = Console::new(std::io::stderr(), std::io::stderr().is_terminal());
        let (profiler, ending) =
            inspect::profile(Profiler::new(&start, from), &script, frames, &mut console)?;
        let table = format!("{}Dropped frames: {}.\n", profiler.profile(), profiler.lag_frames());
        if let Some(out) = &self.out {
            let is_folded = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("folded"));
            let text = if is_folded { profiler.profile().folded_stacks() } else { table.clone() };
            slope7_files::save(out, Kind::Profile, text.as_bytes())?;
        }
        print(&table)?;
        Ok(ending.exit_code().into())
    }
}
