//! `cargo xtask`: chores and checks that need more than `cargo test` does.

mod bench;
mod browser;
mod docs;
mod gdb;
mod generate;
mod guest;
mod install;
mod languages;
mod objects;
mod player;
mod roms;
mod shell;
mod sysroot;
mod templates;
mod toolchains;
mod user;
mod wasm;
mod web;
mod window;

use anyhow::{Result, bail};

/// A command's name, its arguments, what it does, and its code.
type Task = (&'static str, &'static str, &'static str, fn(&[String]) -> Result<()>);

const TASKS: &[Task] = &[
    ("gdb", "[--fixture]", "check the GDB server with GDB, and traces with GTKWave", gdb::run),
    ("generate", "[--check]", "make the headers, the SVD file and the register tables", generate::run),
    ("roms", "[--check | NAME...]", "rebuild the built-in ROMs and slope7.o", roms::run),
    ("docs", "[--check]", "build the manual's examples and take its pictures", docs::run),
    ("bench", "[--help | ...]", "time Slope7 beside its peers and baselines", bench::run),
    (
        "install",
        "[git | packages]",
        "install the last commit from git and from packages, and use it",
        install::run,
    ),
    (
        "languages",
        "[NAME...]",
        "check the C library, C++, Rust and builds, with each compiler",
        languages::run,
    ),
    ("player", "", "rebuild the one-page player's engine", player::run),
    ("web", "", "build the viewer, the debugger and the lab as a site in target/web", web::run),
    ("browser", "[--build-only]", "check the one-page player and the site in Chromium", browser::run),
    ("sysroot", "", "print the shell line, if any, that lets plain cargo build guests", sysroot::run),
    ("templates", "[--pictures]", "follow the tutorial in each language, with each compiler", templates::run),
    ("toolchains", "", "run programs with picolibc's, riscv-rt's and their own start-up", toolchains::run),
    ("window", "[WORD...]", "check the real window under Xvfb", window::run),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some((name, rest)) = arguments.split_first()
        && let Some((.., run)) = TASKS.iter().find(|task| task.0 == name)
    {
        return run(rest);
    }
    let usage =
        TASKS.iter().map(|(name, takes, does, _)| format!("\n  {:28}{does}", format!("{name} {takes}")));
    bail!("usage: cargo xtask COMMAND\n{}", usage.collect::<String>())
}
