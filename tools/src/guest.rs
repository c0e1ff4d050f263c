//! The compilers that build programs for the machine.

use crate::shell::{Run, cargo, cargo_home, root, work_folder};
use crate::sysroot::{self, TARGET};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Where the SDK keeps its files for C and assembly, from the top of the checkout.
pub const C_SDK: &str = "crates/sdk/c";

/// `cargo COMMAND` for the machine, with paths that name no checkout. It builds under [`artifacts`].
pub fn guest_cargo(command: &str) -> Result<Command> {
    let registries = std::fs::read_dir(cargo_home().join("registry/src")).into_iter().flatten().flatten();
    // The last prefix that matches wins. Cargo names the ROMs' sources from roms/guest.
    let mut prefixes = vec![(root().into(), "/slope7"), (PathBuf::from(".."), "/slope7/roms")];
    prefixes.push((work_folder("guest")?, "/slope7/target"));
    prefixes.extend(registries.map(|registry| (registry.path(), "/registry")));
    let mut flags: Vec<_> =
        prefixes.iter().map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect();
    flags.extend(sysroot::substitute()?.map(|sysroot| format!("--sysroot={}", sysroot.display())));

    let mut cargo = cargo();
    cargo.args([command, "--quiet", "--release", "--target", TARGET]);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env("CARGO_TARGET_DIR", work_folder("guest")?);
    Ok(cargo)
}

/// Where [`guest_cargo`] leaves what it builds.
pub fn artifacts() -> Result<PathBuf> {
    work_folder(&format!("guest/{TARGET}/release"))
}

/// A C compiler: the program, and what tells it about the machine.
#[derive(Clone, Copy)]
pub struct Compiler {
    /// What messages and file names call it.
    pub name: &'static str,
    command: &'static str,
}

/// It builds the committed C and assembly ROMs.
pub const GCC: Compiler = Compiler {
    name: "gcc",
    command: "riscv64-unknown-elf-gcc -march=rv32im -misa-spec=2.2 -mabi=ilp32 -nostdlib",
};

/// Every compiler that the SDK is checked with.
pub const COMPILERS: [Compiler; 3] = [
    GCC,
    Compiler {
        name: "zig",
        command: "python3 -m ziglang cc -target riscv32-freestanding-none -mcpu=generic_rv32+m+zicsr",
    },
    Compiler {
        name: "clang",
        command: "clang --target=riscv32-unknown-elf -march=rv32im -mno-relax -fuse-ld=lld -nostdlib",
    },
];

impl Compiler {
    /// The compiler, told about the machine.
    pub fn command(self) -> Command {
        let mut words = self.command.split(' ');
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command
    }

    /// Builds one C or assembly file, named from the top of the checkout, with the SDK's `object`.
    pub fn build(self, source: &Path, object: &Path, elf: &Path) -> Result<()> {
        self.command()
            .current_dir(root())
            .args([
                "-O2",
                "-g",
                "-ffreestanding",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-Wl,--gc-sections",
                "-I",
                C_SDK,
            ])
            .args(["file", "debug"].map(|kind| format!("-f{kind}-prefix-map={}=/slope7", root().display())))
            .args(["-T", &format!("{C_SDK}/slope7.ld")])
            .args([source, object, Path::new("-o"), elf])
            .run()
    }
}
