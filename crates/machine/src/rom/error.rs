//! Why a file is not a ROM.

use super::MAX_FILE_BYTES;

const FLAGS: &str =
    "build for RV32IM: -march=rv32im -mabi=ilp32, or the Rust target riscv32im-unknown-none-elf";

/// Why a file is not a ROM, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RomError {
    /// The file is over [`MAX_FILE_BYTES`].
    #[error("the file is larger than {} MiB; strip its debug information", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The file has no bytes.
    #[error("the file is empty; build or copy it again")]
    Empty,
    /// The file is of some other format.
    #[error("not an ELF file; a ROM is a 32-bit RISC-V ELF executable, such as `slope7 build` makes")]
    NotElf,
    /// The file ends early.
    #[error("the file is cut off or damaged: its {0} would reach past its end; build or copy it again")]
    CutOff(&'static str),
    /// The file is for another CPU.
    #[error("built for {0}, not RISC-V; use a RISC-V cross-compiler and {FLAGS}")]
    Architecture(String),
    /// The file is for RV64.
    #[error("built for 64-bit RISC-V; {FLAGS}")]
    SixtyFourBit,
    /// The file is big-endian.
    #[error("built for big-endian RISC-V; {FLAGS}")]
    BigEndian,
    /// The file uses the C extension.
    #[error("built with compressed instructions (the C extension), which this CPU lacks; {FLAGS}")]
    Compressed,
    /// The file uses the F or D extension.
    #[error("built with floating-point instructions, which this CPU lacks; {FLAGS}")]
    FloatingPoint,
    /// The file has not been linked.
    #[error(
        "an object file, not an executable; link it (leave out -c), or let `slope7 build` compile its source"
    )]
    ObjectFile,
    /// The file needs a loader.
    #[error(
        "a shared library or position-independent program, not a plain executable; link with -static -no-pie"
    )]
    NotExecutable,
    /// The file places no bytes.
    #[error("there is nothing to load; check that the linker script keeps the code (KEEP and ENTRY)")]
    NothingToLoad,
    /// The entry point is not on an instruction.
    #[error("the entry point {0:#010x} is not a multiple of 4; align the start-up code with `.balign 4`")]
    MisalignedEntry(u32),
    /// A segment has file bytes where there is no memory.
    #[error(
        "a segment of {size} bytes at {address:#010x} does not lie inside one memory; link with a script that \
         puts code in ROM (16 MiB at 0x20000000) or RAM (1 MiB at 0x80000000), as `slope7 build` does"
    )]
    OutsideMemory {
        /// Its physical address.
        address: u32,
        /// Its size in the file.
        size: u32,
    },
    /// A segment begins with the ELF headers, outside memory.
    #[error(
        "the segment at {0:#010x} starts with the ELF headers, outside memory; link with -Wl,-N or a linker script"
    )]
    HeadersOutsideMemory(u32),
    /// Two segments have file bytes for one address.
    #[error(
        "two segments both load address {0:#010x}; give them separate load addresses in the linker script"
    )]
    Overlap(u32),
}
