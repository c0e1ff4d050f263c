//! What every command needs: the checkout's folders, and running other programs.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tools/ lies in the checkout")
}

/// Where a command keeps what it makes along the way. The folder exists.
pub fn work_folder(name: &str) -> Result<PathBuf> {
    let folder = root().join("target/xtask").join(name);
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Cargo, at the top of the checkout.
pub fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(root());
    command
}

/// Where Cargo keeps what it downloads.
pub fn cargo_home() -> PathBuf {
    let default = || std::env::home_dir().unwrap_or_default().join(".cargo");
    std::env::var_os("CARGO_HOME").map_or_else(default, PathBuf::from)
}

/// Builds the program and the libraries beside it, and returns the program's path.
pub fn build_slope7() -> Result<PathBuf> {
    // With the whole workspace and a test, the features are those that `cargo test --workspace` built with.
    cargo().args(["build", "--quiet", "--workspace", "--lib", "--bin", "slope7", "--test", "cli"]).run()?;
    Ok(std::env::current_exe()?.with_file_name(format!("slope7{}", std::env::consts::EXE_SUFFIX)))
}

/// Runs a program, and fails if it does.
pub trait Run {
    /// Lets it print.
    fn run(&mut self) -> Result<()>;
    /// Returns its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot run {}", self.get_program().display()))?;
        ensure!(output.status.success(), "{self:?} ended with {}", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}
