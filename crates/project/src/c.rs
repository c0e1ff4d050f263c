//! Building C and assembly, with whichever compiler is installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{BuildError, Built, disk, tool};

/// Names the compiler: `gcc`, `zig`, `clang`, or the path of one.
const CHOICE_VARIABLE: &str = "SLOPE7_CC";

const COMMON_FLAGS: &str =
    "-O2 -g -Wall -ffreestanding -ffunction-sections -fdata-sections -Wl,--gc-sections";

/// A kind of compiler.
struct Family {
    name: &'static str,
    /// The ways that it gets installed.
    commands: &'static [&'static str],
    flags: &'static str,
    /// Arguments that succeed only if it can build for the machine.
    probe: &'static str,
    install: &'static str,
}

const FAMILIES: [Family; 3] = [
    Family {
        name: "gcc",
        commands: &[
            "riscv64-unknown-elf-gcc",
            "riscv32-unknown-elf-gcc",
            "riscv-none-elf-gcc",
            "riscv64-elf-gcc",
            "riscv32-elf-gcc",
            "riscv64-none-elf-gcc",
            "riscv32-none-elf-gcc",
        ],
        // The older ISA version includes Zicsr; naming that instead would pick a 64-bit libgcc.
        flags: "-march=rv32im -misa-spec=2.2 -mabi=ilp32 -nostdlib -lgcc",
        probe: "--version",
        install: "sudo apt install gcc-riscv64-unknown-elf",
    },
    Family {
        name: "zig",
        commands: &["zig", "python3 -m ziglang", "python -m ziglang", "py -m ziglang", "python-zig"],
        flags: "cc -target riscv32-freestanding-none -mcpu=generic_rv32+m+zicsr+zifencei -fno-sanitize=undefined \
            -Wno-unused-command-line-argument",
        probe: "version",
        install: "pip install ziglang",
    },
    Family {
        name: "clang",
        commands: &["clang"],
        flags: "--target=riscv32-unknown-elf -march=rv32im -mno-relax -fuse-ld=lld -nostdlib \
            -Wno-unused-command-line-argument",
        probe: "--target=riscv32-unknown-elf -fuse-ld=lld -nostdlib -Wl,--version",
        install: "sudo apt install clang lld",
    },
];

fn command(words: &str) -> Command {
    let mut words = words.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

/// The compiler that `choice` names, or else the first that is installed, with its flags.
fn find(choice: Option<OsString>) -> Result<(Command, &'static Family), BuildError> {
    let named = FAMILIES.iter().find(|family| choice.as_ref().is_some_and(|choice| choice == family.name));
    if let (Some(path), None) = (&choice, named) {
        let path = Path::new(path);
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let family = FAMILIES.iter().find(|family| file.contains(family.name)).ok_or_else(|| {
            BuildError(format!("{CHOICE_VARIABLE} is {path:?}; set it to gcc, zig, clang or the path of one"))
        })?;
        return Ok((Command::new(if path.is_file() { disk::absolute(path) } else { path.into() }), family));
    }
    for family in named.map_or(&FAMILIES[..], std::slice::from_ref) {
        let works =
            |words: &&&str| matches!(tool::run(command(words).args(family.probe.split(' '))), Ok(Ok(_)));
        if let Some(words) = family.commands.iter().find(works) {
            return Ok((command(words), family));
        }
    }
    let (wanted, install) =
        named.map_or(("C compiler", FAMILIES[1].install), |family| (family.name, family.install));
    Err(BuildError(format!("found no {wanted} for RISC-V; install one with: {install}")))
}

/// Writes the SDK's headers, linker script and object into `folder`.
pub fn unpack_sdk(folder: &Path) -> Result<(), BuildError> {
    slope7_sdk::files::C.iter().try_for_each(|(name, bytes)| disk::write(&folder.join(name), bytes))
}

/// Builds `sources`, which lie below `folder`, against the SDK in `sdk` or else this release's.
pub fn build(
    folder: &Path,
    sources: &[PathBuf],
    sdk: Option<&Path>,
    art: &Path,
    cflags: &[String],
) -> Result<Built, BuildError> {
    let (mut compiler, family) = find(std::env::var_os(CHOICE_VARIABLE).filter(|choice| !choice.is_empty()))?;
    let scratch = disk::scratch()?;
    let sdk = match sdk {
        Some(sdk) => sdk,
        None => unpack_sdk(scratch.path()).map(|()| scratch.path())?,
    };
    let elf = scratch.path().join("rom.elf");
    let (libraries, flags): (Vec<&str>, Vec<&str>) =
        family.flags.split(' ').partition(|flag| flag.starts_with("-l"));
    compiler.current_dir(folder).args(flags).args(COMMON_FLAGS.split(' '));
    compiler.arg("-I").arg(art).arg("-I").arg(sdk).arg("-T").arg(sdk.join("slope7.ld")).arg("-o").arg(&elf);
    for (number, source) in sources.iter().enumerate() {
        let relative = Path::new(".").join(source.strip_prefix(folder).unwrap_or(source));
        // `.include` and `.incbin` do not look beside the source by themselves.
        compiler.arg("-I").arg(relative.with_file_name(""));
        let relative =
            without_byte_order_mark(source, &scratch.path().join(number.to_string()))?.unwrap_or(relative);
        match mistaken_language(source)? {
            Some(language) => compiler.args(["-x", language]).arg(relative).args(["-x", "none"]),
            None => compiler.arg(relative),
        };
    }
    compiler.arg(sdk.join("slope7.o")).args(cflags).args(libraries);
    // Zig's cache misses changes to files that assembly includes.
    compiler.env("ZIG_LOCAL_CACHE_DIR", scratch.path());

    let started = tool::run(&mut compiler);
    let program = compiler.get_program().display();
    let printed = started
        .map_err(|cause| BuildError(format!("cannot run {program}: {cause}; check {CHOICE_VARIABLE}")))??;
    Ok(Built { elf: disk::read(&elf)?, notes: printed.notes, ..Built::default() })
}

/// The language of a file that a compiler would misjudge by its extension: it takes `.C` for C++, and
/// the `#include` in a `.s` file for a comment.
fn mistaken_language(source: &Path) -> Result<Option<&'static str>, BuildError> {
    let is_directive =
        |line: &str| ["#include", "#define"].iter().any(|word| line.trim_start().starts_with(word));
    Ok(match source.extension().and_then(|extension| extension.to_str()) {
        Some("C") => Some("c"),
        Some("s") => {
            let text = slope7_files::read_text(source, disk::MAX_FILE_BYTES)?;
            text.lines().any(is_directive).then_some("assembler-with-cpp")
        }
        _ => None,
    })
}

/// Assemblers stumble over a byte order mark, so a plain `.s` file that has one is copied into `folder`.
fn without_byte_order_mark(source: &Path, folder: &Path) -> Result<Option<PathBuf>, BuildError> {
    let is_plain_assembly = source.extension().is_some_and(|extension| extension == "s");
    let bytes = if is_plain_assembly { disk::read(source)? } else { Vec::new() };
    let copy = folder.join(source.file_name().unwrap_or_default());
    bytes.strip_prefix("\u{FEFF}".as_bytes()).map(|text| disk::write(&copy, text).map(|()| copy)).transpose()
}
