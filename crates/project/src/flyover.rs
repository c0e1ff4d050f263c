//! A program that flies over a picture or map, made with no compiler: the art joins a prebuilt ELF file
//! as one more segment.

use std::path::Path;

use slope7_assets::{Disk, Files, Options};
use slope7_regs::memory;

use crate::{BuildError, Built, Inputs, art};

/// Where the fly-over reads the sizes of the art's parts, and then the parts.
const ART: u32 = memory::ROM.base + (256 << 10);

/// Places in a 32-bit ELF file's header.
const HEADER_TABLE: usize = 28;
const HEADER_COUNT: usize = 44;
const SEGMENT_HEADER_BYTES: usize = 32;

pub fn build(file: &Path, inputs: &mut Inputs) -> Result<Built, BuildError> {
    build_from(&Disk, file, inputs)
}

/// Builds the program that flies over the picture or map at `path` among `files`.
pub fn fly_over(files: &dyn Files, path: &Path) -> Result<Built, BuildError> {
    build_from(files, path, &mut Inputs::new())
}

fn build_from(files: &dyn Files, file: &Path, inputs: &mut Inputs) -> Result<Built, BuildError> {
    let art = art::convert(files, file, &Options { still: true, ..Options::default() }, inputs)?;
    let parts = art.sdk_parts();
    let sizes = parts.iter().flat_map(|part| (part.len() as u32).to_le_bytes());
    let segment: Vec<u8> = sizes.chain(parts.concat()).collect();
    Ok(Built { elf: with_segment(slope7_roms::FLYOVER, ART, &segment), notes: art.notes, ..Built::default() })
}

/// `elf` with one more loadable segment.
fn with_segment(elf: &[u8], address: u32, bytes: &[u8]) -> Vec<u8> {
    const LOADABLE: u32 = 1;
    const READABLE: u32 = 4;
    let field = |at: usize, size: usize| {
        elf[at..at + size].iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    let mut table = elf[field(HEADER_TABLE, 4)..][..field(HEADER_COUNT, 2) * SEGMENT_HEADER_BYTES].to_vec();
    let mut file = elf.to_vec();
    file.resize(file.len().next_multiple_of(4), 0);
    let (offset, size) = (file.len() as u32, bytes.len() as u32);
    table
        .extend([LOADABLE, offset, address, address, size, size, READABLE, 4].map(u32::to_le_bytes).concat());
    file.extend(bytes);
    let (start, count) = (file.len() as u32, (table.len() / SEGMENT_HEADER_BYTES) as u16);
    file[HEADER_TABLE..][..4].copy_from_slice(&start.to_le_bytes());
    file[HEADER_COUNT..][..2].copy_from_slice(&count.to_le_bytes());
    [file, table].concat()
}
