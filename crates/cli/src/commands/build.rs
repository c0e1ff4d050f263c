use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueHint;
use slope7_files::Kind;
use slope7_headless::Source;

use crate::output::{print, say};

/// Build a project or a source file, with its art, into an ELF file or a web page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 build game
  slope7 build demo.c --out demo.elf
  slope7 build game --out game.html

C, C++ and assembly use the first that is installed of gcc, zig and clang. To choose, set SLOPE7_CC to one of
those names or to a compiler's path.")]
pub struct Arguments {
    /// A project folder, a .rs, .c, .cpp, .s or .S file, a picture or map to fly over, or a save state to take the ROM from. For a page, also an ELF file or a built-in ROM
    #[arg(default_value = ".", value_hint = ValueHint::AnyPath)]
    path: PathBuf,
    /// The file to write. One that ends in .html is a page that plays the ROM [default: build/NAME.elf in a project, else NAME.elf beside the source]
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
        let is_page = |out: &&Path| {
            out.extension().is_some_and(|it| ["html", "htm"].iter().any(|page| it.eq_ignore_ascii_case(page)))
        };
        if let Some(out) = self.out.as_deref().filter(is_page) {
            return build_page(&self.path, out);
        }
        if self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("state")) {
            let out = self.out.unwrap_or_else(|| self.path.with_extension("elf"));
            slope7_files::save(&out, Kind::Rom, Source::find(&self.path)?.load()?.rom().bytes())?;
            say(format_args!("wrote {}", out.display()));
            return Ok(ExitCode::SUCCESS);
        }
        let (out, built) = slope7_project::build_into(&self.path, self.out.as_deref())?;
        built.notes.iter().for_each(say);
        say(format_args!("wrote {}", out.display()));
        Ok(ExitCode::SUCCESS)
    }
}

fn build_page(path: &Path, out: &Path) -> Result<ExitCode> {
    slope7_files::check(out, Kind::WebPage)?;
    let program = Source::find(path)?.load()?;
    ensure!(
        program.start.state().is_none(),
        "{} is a save state, but a page starts from power-on; name the ROM instead",
        path.display()
    );
    program.notes.iter().for_each(say);
    let page = slope7_page::page(&program.source.name(), program.rom(), std::env::home_dir().as_deref());
    slope7_files::save(out, Kind::WebPage, page.as_bytes())?;
    say(format_args!("wrote {}", out.display()));
    Ok(ExitCode::SUCCESS)
}
