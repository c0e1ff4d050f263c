//! A save state's file.
//!
//! Every version starts with `SLOPE7ST`, the version, and the CRC-32 of the rest, as little-endian
//! words. In version 2 the rest is a [`State`] in CBOR, as an LZ4 block after its unpacked size.

use lz4_flex::block::{compress_prepend_size, decompress_size_prepended, uncompressed_size};
use slope7_state::State;

use super::version_1;
use crate::Rom;
use crate::rom::{Fingerprint, MAX_FILE_BYTES};

const MAGIC: &[u8; 8] = b"SLOPE7ST";
const VERSION: u32 = 2;
/// The largest save state, packed or not: the largest ROM file, and ample room for the machine.
pub const MAX_STATE_BYTES: u64 = MAX_FILE_BYTES + (8 << 20);

/// What is wrong with a save state, with the fix. It does not name the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    /// It is some other kind of file.
    #[error("this is not a Slope7 save state; check that it is the right file")]
    NotAState,
    /// It has this version of the format.
    #[error(
        "this save state has version {0} of the format, but this Slope7 reads up to {VERSION}; update Slope7"
    )]
    Newer(u32),
    /// It is cut off, or its bytes have changed.
    #[error("this save state is damaged or cut off; use another copy")]
    Damaged,
    /// It is of version 1, and the ROM with this fingerprint was not at hand.
    #[error(
        "this save state does not carry its ROM; open it with the very ELF file that it was saved with \
         (SHA-256 {0:.12}…), as in `slope7 run game.elf --state FILE`"
    )]
    NeedsRom(Fingerprint),
}

/// Whether `file` starts like a save state of any version.
pub fn is_state(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

pub(super) fn encode(state: &State) -> Vec<u8> {
    let mut plain = Vec::new();
    ciborium::into_writer(state, &mut plain).expect("writing to memory cannot fail");
    let body = compress_prepend_size(&plain);
    [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

pub(super) fn decode(
    file: &[u8],
    find_rom: impl FnOnce(Fingerprint) -> Option<Rom>,
) -> Result<State, StateError> {
    let rest = file.strip_prefix(MAGIC).ok_or(StateError::NotAState)?;
    let (version, rest) = split_word(rest)?;
    let (checksum, body) = split_word(rest)?;
    match version {
        // No release will get further, so a higher number is damage.
        _ if (VERSION + 1..=0xFFFF).contains(&version) => Err(StateError::Newer(version)),
        _ if checksum != crc32fast::hash(body) => Err(StateError::Damaged),
        1 => version_1::decode(body, find_rom),
        VERSION => unpack(body).ok_or(StateError::Damaged),
        _ => Err(StateError::Damaged),
    }
}

fn split_word(bytes: &[u8]) -> Result<(u32, &[u8]), StateError> {
    let (word, rest) = bytes.split_first_chunk().ok_or(StateError::Damaged)?;
    Ok((u32::from_le_bytes(*word), rest))
}

fn unpack(body: &[u8]) -> Option<State> {
    uncompressed_size(body).ok().filter(|&(size, _)| size as u64 <= MAX_STATE_BYTES)?;
    ciborium::from_reader(&decompress_size_prepended(body).ok()?[..]).ok()
}
