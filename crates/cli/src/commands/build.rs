use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;

use crate::output::{print, say};

/// Build a project or a source file, with its art, into an ELF file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 build game
  slope7 build demo.c --out demo.elf

C, C++ and assembly use the first that is installed of gcc, zig and clang. To choose, set SLOPE7_CC to one of
those names or to a compiler's path.")]
pub struct Arguments {
    /// A project folder, a .rs, .c, .cpp, .s or .S file, or a picture or map to fly over
    #[arg(default_value = ".", value_hint = ValueHint::AnyPath)]
    path: PathBuf,
    /// The file to write [default: build/NAME.elf in a project, else NAME.elf beside the source]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Only convert a project's art, for a build of your own. Prints its folder, then the files that it is made from
    #[arg(long, conflicts_with = "out")]
    art_only: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if self.art_only {
            let art = slope7_project::convert_art(&self.path)?;
            art.notes.iter().for_each(say);
            [art.folder]
                .iter()
                .chain(&art.sources)
                .try_for_each(|path| print(&format!("{}\n", path.display())))?;
            return Ok(ExitCode::SUCCESS);
        }
        let (out, built) = slope7_project::build_into(&self.path, self.out.as_deref())?;
        built.notes.iter().for_each(say);
        say(format_args!("wrote {}", out.display()));
        Ok(ExitCode::SUCCESS)
    }
}
