//! Save states.
//!
//! A file is `SLOPE7ST`, the version and the CRC-32 of all that follows as little-endian words, the
//! ROM's SHA-256, and an LZ4 block that holds [`Contents`] in postcard's format.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use slope7_files::FileError;
use slope7_machine::{Chips, Machine, Rom};
use slope7_regs::Sources;

use crate::Session;
use crate::history::{CONSOLE_BYTES, Replica};

const MAGIC: &[u8; 8] = b"SLOPE7ST";
const VERSION: u32 = 1;
/// Twice what a state holds, packed or not.
const MOST_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    chips: Chips,
    #[serde(with = "serde_bytes")]
    ram: &'a [u8],
    #[serde(with = "serde_bytes")]
    video: &'a [u8],
    #[serde(with = "serde_bytes")]
    picture: &'a [u8],
    #[serde(with = "serde_bytes")]
    partial_picture: &'a [u8],
    #[serde(with = "serde_bytes")]
    console: &'a [u8],
}

/// What is wrong with a save state, with the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadState {
    /// It is some other kind of file.
    #[error("this is not a Slope7 save state; check that it is the right file")]
    NotAState,
    /// It has this version of the format.
    #[error(
        "this save state has version {0} of the format, but this Slope7 reads only version {VERSION}; update Slope7"
    )]
    Newer(u32),
    /// It is cut off, or its bytes have changed.
    #[error("this save state is damaged or cut off; use another copy")]
    Damaged,
    /// It was saved with another ROM.
    #[error(
        "this save state is of another ROM, or of another build of it; load it with the ROM that it was saved with"
    )]
    OtherRom,
}

/// Why a save state was not loaded.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    /// The file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is refused.
    #[error("{}: {problem}", .path.display())]
    Refused { path: PathBuf, problem: BadState },
}

/// The SHA-256 of a ROM's file, which ties save states and recordings to it.
pub fn fingerprint(rom: &Rom) -> [u8; 32] {
    Sha256::digest(rom.bytes()).into()
}

impl Session {
    /// The current moment as the bytes of a save state.
    pub fn state(&mut self) -> Vec<u8> {
        let muted = self.muted;
        self.set_muted(Sources::empty());
        let machine = self.machine();
        let contents = Contents {
            chips: machine.chips(),
            ram: machine.ram(),
            video: machine.ppu().video(),
            picture: machine.picture(),
            partial_picture: machine.ppu().partial_picture(),
            console: self.console(),
        };
        let plain = postcard::to_stdvec(&contents).expect("a state has only numbers and lists");
        let body = [&fingerprint(machine.rom())[..], &lz4_flex::block::compress(&plain)].concat();
        self.set_muted(muted);
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Goes to a saved state, where a new history starts, or changes nothing.
    pub fn restore_state(&mut self, file: &[u8]) -> Result<(), BadState> {
        let rom = self.program.rom();
        let plain = unpack(file, rom)?;
        let contents: Contents = postcard::from_bytes(&plain).map_err(|_| BadState::Damaged)?;
        let mut machine = Machine::new(rom);
        let restored = machine.restore(&contents.chips, contents.ram, contents.video);
        restored
            .and_then(|()| machine.restore_pictures(contents.picture, contents.partial_picture))
            .map_err(|_| BadState::Damaged)?;
        if contents.console.len() > CONSOLE_BYTES {
            return Err(BadState::Damaged);
        }
        self.start_over(Replica { console: contents.console.into(), ..Replica::new(machine) });
        Ok(())
    }

    /// Writes [`Session::state`] to a file, all or nothing.
    pub fn save_state(&mut self, path: &Path) -> Result<(), FileError> {
        slope7_files::save(path, slope7_files::Kind::State, &self.state())
    }

    /// Does [`Session::restore_state`] from a file.
    pub fn load_state(&mut self, path: &Path) -> Result<(), StateError> {
        let file = slope7_files::read(path, MOST_BYTES as u64)?;
        self.restore_state(&file).map_err(|problem| StateError::Refused { path: path.into(), problem })
    }
}

fn unpack(file: &[u8], rom: &Rom) -> Result<Vec<u8>, BadState> {
    let rest = file.strip_prefix(MAGIC).ok_or(BadState::NotAState)?;
    let word = |bytes: &[u8]| bytes.first_chunk().copied().map(u32::from_le_bytes).ok_or(BadState::Damaged);
    match word(rest)? {
        VERSION => {}
        newer @ ..=0xFFFF if newer > VERSION => return Err(BadState::Newer(newer)),
        _ => return Err(BadState::Damaged),
    }
    if word(&rest[4..])? != crc32fast::hash(&rest[8..]) {
        return Err(BadState::Damaged);
    }
    let packed = rest[8..].strip_prefix(&fingerprint(rom)).ok_or(BadState::OtherRom)?;
    let mut plain = vec![0; MOST_BYTES];
    let size = lz4_flex::block::decompress_into(packed, &mut plain).map_err(|_| BadState::Damaged)?;
    plain.truncate(size);
    Ok(plain)
}
