use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueHint;

use crate::output::say;

/// Bring a project's copy of the SDK up to this release's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 upgrade game

Only sdk/ changes. If you edited a file there that this release changes too, your version is kept beside
it as NAME.mine.")]
pub struct Arguments {
    /// The project
    #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let upgraded = slope7_project::upgrade(&self.folder)?;
        for file in &upgraded.kept {
            say(format_args!("kept your edits in {}, which this release does not change", file.display()));
        }
        for (file, yours) in &upgraded.set_aside {
            let (file, yours) = (file.display(), yours.display());
            say(format_args!(
                "warning: you had edited {file}; your version is now {yours}, so copy over what you still need"
            ));
        }
        match upgraded.changed {
            0 => say("the SDK is up to date"),
            count => say(format_args!(
                "brought {count} of the SDK's files up to release {}",
                env!("CARGO_PKG_VERSION")
            )),
        }
        Ok(ExitCode::SUCCESS)
    }
}
