//! Finding a C compiler, and the C library that goes with it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::{BuildError, disk, tool};

/// Names the compiler: `gcc`, `zig`, `clang`, or the path of one.
const COMPILER_VARIABLE: &str = "SLOPE7_CC";
/// If it is `sdk`, the SDK's C library is used even where the compiler has its own.
const LIBRARY_VARIABLE: &str = "SLOPE7_LIBC";
pub const START_FIX: &str = "check SLOPE7_CC";

const INSTALL_ANY: &str = " one of:
    sudo apt install gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf    # Debian, Ubuntu
    pipx install ziglang                                                     # any system";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Gcc,
    Zig,
    Clang,
}

/// Where `printf` and the rest come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    Picolibc,
    Newlib,
    Sdk,
}

pub struct Compiler {
    pub family: Family,
    program: PathBuf,
}

impl Family {
    const ALL: [Self; 3] = [Self::Gcc, Self::Zig, Self::Clang];

    fn name(self) -> &'static str {
        match self {
            Self::Gcc => "gcc",
            Self::Zig => "zig",
            Self::Clang => "clang",
        }
    }

    /// What tells it about the machine.
    fn flags(self) -> &'static str {
        match self {
            // The older ISA version includes Zicsr; naming that instead would pick a 64-bit libgcc.
            Self::Gcc => "-march=rv32im -misa-spec=2.2 -mabi=ilp32 -nostdlib",
            // Zig turns assertions off when it optimises, and puts frame information where the linker script drops it.
            Self::Zig => {
                "cc -target riscv32-freestanding-none -mcpu=generic_rv32+m+zicsr+zifencei \
                 -UNDEBUG -fno-unwind-tables -fno-asynchronous-unwind-tables \
                 -fno-sanitize=undefined -Wno-unused-command-line-argument"
            }
            Self::Clang => {
                "--target=riscv32-unknown-elf -march=rv32im -mno-relax -fuse-ld=lld -nostdlib \
                 -Wno-unused-command-line-argument"
            }
        }
    }

    fn install(self) -> &'static str {
        match self {
            Self::Gcc => ": sudo apt install gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf",
            Self::Zig => ": pipx install ziglang",
            Self::Clang => ": sudo apt install clang lld",
        }
    }

    /// The program, if one is installed that can build for the machine.
    fn find(self) -> Option<PathBuf> {
        let first_working = |names: &[&str], probe: &str| {
            names
                .iter()
                .map(PathBuf::from)
                .find(|name| ask(Command::new(name).args(probe.split(' '))).is_some())
        };
        match self {
            Self::Gcc => {
                let names = [
                    "riscv64-unknown-elf-gcc",
                    "riscv32-unknown-elf-gcc",
                    "riscv-none-elf-gcc",
                    "riscv64-elf-gcc",
                    "riscv32-elf-gcc",
                    "riscv64-none-elf-gcc",
                    "riscv32-none-elf-gcc",
                ];
                first_working(&names, "--version")
            }
            Self::Zig => BUNDLED_ZIG
                .get()
                .cloned()
                .or_else(|| first_working(&["zig"], "version"))
                .or_else(zig_of_python)
                .or_else(|| first_working(&["python-zig"], "version"))
                // Where pipx puts it, which is often not on the path until the next login.
                .or_else(|| {
                    Some(dirs::home_dir()?.join(".local/bin/python-zig")).filter(|zig| zig.is_file())
                }),
            Self::Clang => {
                first_working(&["clang"], "--target=riscv32-unknown-elf -fuse-ld=lld -nostdlib -Wl,--version")
            }
        }
    }
}

static BUNDLED_ZIG: OnceLock<PathBuf> = OnceLock::new();

/// Names a zig that was installed along with this program, and so need not be on the path.
pub fn use_bundled_zig(program: PathBuf) {
    BUNDLED_ZIG.get_or_init(|| program);
}

/// The program inside Python's `ziglang`. Calling it directly saves starting Python for each file.
fn zig_of_python() -> Option<PathBuf> {
    let script = "import os, sys, ziglang; sys.stdout.buffer.write(ziglang.__path__[0].encode())";
    let folder = ["python3", "python", "py"]
        .iter()
        .find_map(|python| ask(Command::new(python).args(["-c", script])))?;
    Some(Path::new(&folder).join("zig"))
}

/// What `command` prints, if it runs and succeeds.
fn ask(command: &mut Command) -> Option<String> {
    tool::run(command, START_FIX).ok().map(|printed| printed.output.trim_end().into())
}

impl Compiler {
    /// The compiler that the user chose, or else the first that is installed.
    pub fn find() -> Result<Self, BuildError> {
        let installed = |family: Family| Some(Self { family, program: family.find()? });
        let Some(choice) = std::env::var_os(COMPILER_VARIABLE).filter(|choice| !choice.is_empty()) else {
            let missing = BuildError::NotInstalled { tool: "C compiler", install: INSTALL_ANY };
            return Family::ALL.into_iter().find_map(installed).ok_or(missing);
        };
        match Family::ALL.into_iter().find(|family| choice == family.name()) {
            Some(family) => installed(family)
                .ok_or(BuildError::NotInstalled { tool: family.name(), install: family.install() }),
            None => Self::at(choice),
        }
    }

    fn at(path: OsString) -> Result<Self, BuildError> {
        let path = PathBuf::from(path);
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let family =
            Family::ALL.into_iter().find(|family| file.contains(family.name())).ok_or_else(|| {
                let problem = format!(
                    "it is no known compiler; set {COMPILER_VARIABLE} to gcc, zig, clang or the path of one"
                );
                BuildError::invalid(&path, problem)
            })?;
        Ok(Self { family, program: if path.is_file() { disk::absolute(&path) } else { path } })
    }

    /// The compiler, told about the machine.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.family.flags().split(' '));
        command
    }

    /// The compiler's own C library if it has one for this CPU, and else the SDK's.
    pub fn library(&self) -> Library {
        if std::env::var_os(LIBRARY_VARIABLE).is_some_and(|choice| choice == "sdk") {
            Library::Sdk
        } else if self.has_file("picolibc.specs") {
            Library::Picolibc
        } else if self.has_file("libc.a") {
            Library::Newlib
        } else {
            Library::Sdk
        }
    }

    /// Whether this is gcc, and was installed with a file of this name.
    pub fn has_file(&self, name: &str) -> bool {
        // For a file that it does not find, gcc repeats the name.
        self.family == Family::Gcc
            && ask(self.command().arg(format!("-print-file-name={name}"))).is_some_and(|path| path != name)
    }
}
