//! Checks that programs which know nothing of the SDK load and run: each has its tool chain's own start-up.

use crate::guest::{COMPILERS, artifacts, guest_cargo};
use crate::shell::{Run, build_slope7, cargo, root, work_folder};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

const FOLDER: &str = "tools/toolchains";
/// What each program prints if its variables were set up and its arithmetic is right.
const CONSOLE: &str = "data 1234 bss 0 product 7006652\n";
const EXIT_CODE: i32 = 42;

const PICOLIBC: &str = "-march=rv32im -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs --crt0=hosted -O2 -g
    -Wl,--defsym=__flash=0x20000000,--defsym=__flash_size=16M,--defsym=__ram=0x80000000,--defsym=__ram_size=1M";

pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "usage: cargo xtask toolchains");
    let (slope7, sources) = (build_slope7()?, root().join(FOLDER));
    let elf = work_folder("toolchains")?.join("program.elf");
    let build = |command: &mut Command| {
        command.current_dir(&sources).args(["-Wall", "-Werror", "-o"]).arg(&elf).run()
    };

    build(Command::new("riscv64-unknown-elf-gcc").args(PICOLIBC.split_whitespace()).arg("picolibc.c"))?;
    check(&slope7, &elf, "gcc with picolibc")?;
    for compiler in COMPILERS {
        for (flags, kind) in [(["-O0", "-g"], "with debug information"), (["-O2", "-s"], "stripped")] {
            build(compiler.command().args(flags).args(["-ffreestanding", "-T", "bare.ld", "bare.c"]))?;
            check(&slope7, &elf, &format!("{} {kind}", compiler.name))?;
        }
    }

    let manifest = format!("--manifest-path={FOLDER}/riscv-rt/Cargo.toml");
    cargo().args(["fmt", "--check", &manifest]).run()?;
    guest_cargo("clippy")?.args([&manifest, "--locked", "--", "-Dwarnings"]).run()?;
    guest_cargo("build")?.args([&manifest, "--locked"]).run()?;
    check(&slope7, &artifacts()?.join("with-riscv-rt"), "riscv-rt")
}

fn check(slope7: &Path, elf: &Path, name: &str) -> Result<()> {
    let output = Command::new(slope7).arg("render").arg(elf).args(["--frames", "10"]).output()?;
    ensure!(
        output.status.code() == Some(EXIT_CODE) && output.stdout == CONSOLE.as_bytes(),
        "{name}: {output:?}"
    );
    eprintln!("{name} loads and runs");
    Ok(())
}
