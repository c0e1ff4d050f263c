//! Building the programs in the debugger's test data.

use crate::guest::Compiler;
use crate::shell::{Run, root};
use crate::sysroot::{self, TARGET};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

const STEPS_FLAGS: &str =
    "-march=rv32im -misa-spec=2.2 -mabi=ilp32 -O0 -g -ffreestanding -nostdlib -Wall -Werror
    -msmall-data-limit=0 -Wl,-N,--no-warn-rwx-segments,-Ttext=0x20000000,-Tbss=0x80000000,--no-relax steps.c";

pub fn folder() -> PathBuf {
    root().join("crates/debug/tests/data")
}

/// Builds steps.c, whose debug information then names `source_folder`.
pub fn build_steps(source_folder: &Path, flags: &[&str], elf: &Path) -> Result<()> {
    let mut gcc = Command::new("riscv64-unknown-elf-gcc");
    gcc.current_dir(folder()).args(STEPS_FLAGS.split_whitespace()).args(flags);
    gcc.arg(format!("-fdebug-prefix-map={}={}", folder().display(), source_folder.display()));
    gcc.arg("-o").arg(elf).run()
}

/// Builds a C or C++ file. `flags` are separated by spaces.
pub fn build_c(compiler: Compiler, source: &str, flags: &str, elf: &Path) -> Result<()> {
    let mut command = compiler.command();
    command.current_dir(folder()).args(["-ffreestanding", "-Wall", "-Werror", "-Wno-missing-braces"]);
    command.args(["-fno-sanitize=undefined", "-T", "fixture.ld", source]).args(flags.split(' '));
    command.arg(format!("-fdebug-prefix-map={}=/fixtures", folder().display())).arg("-o").arg(elf).run()
}

/// Builds values.rs.
pub fn build_rust(flags: &str, elf: &Path) -> Result<()> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(folder()).args([
        "--edition=2024",
        "--target",
        TARGET,
        "-g",
        "-Adead_code",
        "values.rs",
    ]);
    rustc
        .args(["-Clink-arg=-Tfixture.ld", "-Clink-arg=--compress-debug-sections=zlib"])
        .args(flags.split(' '));
    rustc.arg(format!("--remap-path-prefix={}=/fixtures", folder().display()));
    rustc.args(sysroot::substitute()?.map(|sysroot| format!("--sysroot={}", sysroot.display())));
    rustc.arg("-o").arg(elf).run()
}

/// Rebuilds the ELF files that `cargo test` reads, so that it needs no cross compiler.
pub fn rebuild_all() -> Result<()> {
    let ([gcc, _, clang], elf) = (crate::guest::COMPILERS, |name: &str| folder().join(name));
    build_steps(Path::new("/steps"), &[], &elf("steps.elf"))?;
    build_c(gcc, "variables.c", "-O0 -gdwarf-5 -gz", &elf("variables-gcc.elf"))?;
    build_c(clang, "variables.c", "-O1 -gdwarf-4", &elf("variables-clang.elf"))?;
    build_c(gcc, "classes.cpp", "-O0 -g -fno-exceptions", &elf("classes.elf"))?;
    build_c(gcc, "waits.c", "-O1 -g", &elf("waits.elf"))?;
    build_rust("-Copt-level=0", &elf("values.elf"))
}
