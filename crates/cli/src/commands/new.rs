use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;
use slope7_project::Language;

use crate::output::say;

/// Start a project that already shows a picture in Mode 7
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 new game
  slope7 new game --lang c")]
pub struct Arguments {
    /// A new or empty folder
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// rust, c, cpp or asm
    #[arg(long, default_value = "rust")]
    lang: Language,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        slope7_project::new(&self.folder, self.lang)?;
        let quoted = slope7_files::quoted(&self.folder.to_string_lossy());
        say(format_args!("Made a project. Run it with:\n\n    slope7 run {quoted} --watch\n"));
        let [picture, program] = ["art/floor.png", self.lang.main_file()]
            .map(|file| self.folder.join(PathBuf::from_iter(file.split('/'))));
        say(format_args!(
            "Then save your own picture as {}, or edit {}.",
            picture.display(),
            program.display()
        ));
        Ok(ExitCode::SUCCESS)
    }
}
