//! ROMs: 32-bit RISC-V ELF executables.

mod check;
mod error;
mod fingerprint;
mod symbols;
mod write;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use slope7_regs::memory::ROM;

pub use error::RomError;
pub use fingerprint::Fingerprint;
pub use symbols::{Symbol, SymbolEntry, demangle};
pub use write::write_elf;

/// The largest file that is accepted: a full ROM with ample room for debug information.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// File bytes and where they are placed.
#[derive(Debug)]
struct Segment {
    address: u32,
    bytes: Range<usize>,
}

#[derive(Debug)]
struct Contents {
    file: Box<[u8]>,
    entry: u32,
    image: Arc<[u8]>,
    /// The segments that lie outside ROM.
    preloads: Vec<Segment>,
    symbols: OnceLock<Vec<SymbolEntry>>,
}

/// A checked ROM. Clones share their contents.
#[derive(Clone, Debug)]
pub struct Rom(Arc<Contents>);

impl Rom {
    /// Checks an ELF file. The error gives the cause and the fix, but not the file's name.
    pub fn parse(file: &[u8]) -> Result<Self, RomError> {
        let (entry, segments) = check::executable(file)?;
        let (in_rom, preloads): (Vec<_>, _) =
            segments.into_iter().partition(|segment| ROM.contains(segment.address));
        let place = |segment: &Segment| {
            let start = (segment.address - ROM.base) as usize;
            start..start + segment.bytes.len()
        };
        let mut image = vec![0; in_rom.last().map_or(0, |last| place(last).end).next_multiple_of(4)];
        for segment in &in_rom {
            image[place(segment)].copy_from_slice(&file[segment.bytes.clone()]);
        }
        Ok(Self(Arc::new(Contents {
            file: file.into(),
            entry,
            image: image.into(),
            preloads,
            symbols: OnceLock::new(),
        })))
    }

    /// The ELF file.
    pub fn bytes(&self) -> &[u8] {
        &self.0.file
    }

    /// Where the CPU starts.
    pub fn entry(&self) -> u32 {
        self.0.entry
    }

    /// The functions, variables and labels, by address.
    pub fn symbols(&self) -> &[SymbolEntry] {
        self.0.symbols.get_or_init(|| symbols::read(self.bytes()))
    }

    /// The symbol that `address` lies in, or the label that it follows.
    pub fn symbol_at(&self, address: u32) -> Option<Symbol<'_>> {
        symbols::find(self.symbols(), address)
    }

    /// The bytes that are placed in memory at power-on, each run with its address. Those in ROM come as
    /// one run, with zeros between the file's segments.
    pub fn segments(&self) -> impl Iterator<Item = (u32, &[u8])> {
        [(ROM.base, &self.0.image[..])].into_iter().chain(self.preloads())
    }

    pub(crate) fn image(&self) -> &Arc<[u8]> {
        &self.0.image
    }

    pub(crate) fn preloads(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.0.preloads.iter().map(|segment| (segment.address, &self.bytes()[segment.bytes.clone()]))
    }
}
