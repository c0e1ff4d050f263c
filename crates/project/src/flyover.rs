//! A program that flies over a picture or map, made with no compiler: the art joins a prebuilt ELF file
//! as segments, which the machine loads straight into the palette and video memory.

use std::path::Path;

use slope7_assets::{Layout, Options};
use slope7_regs::memory;

use crate::{BuildError, Built, Inputs, art};

/// Where the fly-over reads its `Subject`: the middle of ROM.
const SUBJECT: u32 = memory::ROM.base + memory::ROM.size / 2;

/// Places in a 32-bit ELF file's header.
const HEADER_TABLE: usize = 28;
const HEADER_COUNT: usize = 44;
const SEGMENT_HEADER_BYTES: usize = 32;

pub fn build(file: &Path, inputs: &mut Inputs) -> Result<Built, BuildError> {
    let art = art::convert(file, &Options::default(), inputs)?;
    let Layout::Layer(ctrl) = art.layout else { unreachable!("sprites are made only when asked for") };
    let subject =
        [ctrl.bits(), art.width as u32, art.height as u32, art.backdrop.map_or(u32::MAX, u32::from)];
    let segments = [
        (memory::PALETTE.base, &art.palette_bytes()[..]),
        (SUBJECT, &subject.map(u32::to_le_bytes).concat()),
        (memory::VRAM.base, &art.map),
        (memory::TILES.base, &art.tiles),
    ];
    Ok(Built { elf: with_segments(slope7_roms::FLYOVER, &segments), notes: art.notes, ..Built::default() })
}

/// `elf` with more loadable segments, each an address and its bytes.
fn with_segments(elf: &[u8], segments: &[(u32, &[u8])]) -> Vec<u8> {
    const LOADABLE: u32 = 1;
    const READABLE: u32 = 4;
    let field = |at: usize, size: usize| {
        elf[at..at + size].iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    let mut table = elf[field(HEADER_TABLE, 4)..][..field(HEADER_COUNT, 2) * SEGMENT_HEADER_BYTES].to_vec();
    let mut file = elf.to_vec();
    file.resize(file.len().next_multiple_of(4), 0);
    for &(address, bytes) in segments.iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let (offset, size) = (file.len() as u32, bytes.len() as u32);
        table.extend(
            [LOADABLE, offset, address, address, size, size, READABLE, 4].map(u32::to_le_bytes).concat(),
        );
        file.extend(bytes);
    }
    let (start, count) = (file.len() as u32, (table.len() / SEGMENT_HEADER_BYTES) as u16);
    file[HEADER_TABLE..][..4].copy_from_slice(&start.to_le_bytes());
    file[HEADER_COUNT..][..2].copy_from_slice(&count.to_le_bytes());
    [file, table].concat()
}
