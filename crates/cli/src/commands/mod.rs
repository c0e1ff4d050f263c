//! One module for each command, with its `Arguments` and a `run` that takes them.

mod bench;
mod build;
mod completions;
mod convert;
mod debug;
mod explain;
mod gdb;
mod lab;
mod list;
mod new;
mod profile;
mod render;
mod run;
mod test;
mod trace;
mod upgrade;
mod verify;

use std::process::ExitCode;

/// The commands, in the order that `--help` lists them.
#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Arguments),
    Debug(debug::Arguments),
    Lab(lab::Arguments),
    List(list::Arguments),
    Render(render::Arguments),
    Test(test::Arguments),
    Bench(bench::Arguments),
    Trace(trace::Arguments),
    Profile(profile::Arguments),
    Explain(explain::Arguments),
    Verify(verify::Arguments),
    Gdb(gdb::Arguments),
    New(new::Arguments),
    Build(build::Arguments),
    Upgrade(upgrade::Arguments),
    Convert(convert::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    /// Runs the command. An error is printed, and ends the process with code 2.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(arguments) => arguments.run(),
            Self::Debug(arguments) => arguments.run(),
            Self::Lab(arguments) => arguments.run(),
            Self::List(arguments) => arguments.run(),
            Self::Render(arguments) => arguments.run(),
            Self::Test(arguments) => arguments.run(),
            Self::Bench(arguments) => arguments.run(),
            Self::Trace(arguments) => arguments.run(),
            Self::Profile(arguments) => arguments.run(),
            Self::Explain(arguments) => arguments.run(),
            Self::Verify(arguments) => arguments.run(),
            Self::Gdb(arguments) => arguments.run(),
            Self::New(arguments) => arguments.run(),
            Self::Build(arguments) => arguments.run(),
            Self::Upgrade(arguments) => arguments.run(),
            Self::Convert(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}
