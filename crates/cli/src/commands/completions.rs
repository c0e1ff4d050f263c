use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;

use crate::output::print;

/// Print the script that makes a shell complete slope7's commands
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 completions bash > ~/.local/share/bash-completion/completions/slope7
  slope7 completions zsh > ~/.zfunc/_slope7
  slope7 completions fish > ~/.config/fish/completions/slope7.fish
  slope7 completions powershell | Out-String | Invoke-Expression")]
pub struct Arguments {
    /// The shell to complete for
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::command_line(), "slope7", &mut script);
        print(&String::from_utf8(script)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
