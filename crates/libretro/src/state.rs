//! The core's save states.
//!
//! Rewind and run-ahead save one for every frame, and need them all of one size. So unlike a `.state`
//! file, these are not compressed and do not carry the ROM. In order, they hold `SLOPE7LR`, the version as a
//! little-endian word, the ROM's SHA-256, RAM, video memory, the picture if the machine has stopped, and
//! the chips in the CBOR of a `.state` file, padded with zeros.

use slope7_machine::Machine;
use slope7_machine::rom::Fingerprint;
use slope7_regs::memory::{RAM, VIDEO};
use slope7_regs::timing::{HEIGHT, WIDTH};

const HEADER: &[u8; 12] = b"SLOPE7LR\x01\0\0\0";
const RAM_BYTES: usize = RAM.size as usize;
const VIDEO_BYTES: usize = VIDEO.size as usize;
const PICTURE_BYTES: usize = 4 * WIDTH * HEIGHT;
/// Over twice what the chips take with a sprite pixel on every dot of a line.
const CHIPS_BYTES: usize = 64 << 10;
const SIZES: [usize; 6] =
    [HEADER.len(), size_of::<Fingerprint>(), RAM_BYTES, VIDEO_BYTES, PICTURE_BYTES, CHIPS_BYTES];

pub fn size() -> usize {
    SIZES.iter().sum()
}

/// Fails if `buffer` is too small.
pub fn save(machine: &Machine, rom: Fingerprint, mut buffer: &mut [u8]) -> Option<()> {
    let [header, fingerprint, ram, video, picture, chips] = SIZES.map(|size| buffer.split_off_mut(..size));
    header?.copy_from_slice(HEADER);
    fingerprint?.copy_from_slice(&rom.0);
    ram?.copy_from_slice(machine.ram());
    video?.copy_from_slice(machine.ppu().video());
    // A running machine draws a whole picture before the next is shown, and rewind stores only what changes.
    match machine.stop() {
        Some(_) => picture?.copy_from_slice(machine.picture()),
        None => picture?.fill(0),
    }
    let mut chips = chips?;
    ciborium::into_writer(&machine.chips(), &mut chips).ok()?;
    chips.fill(0);
    Some(())
}

/// Fails, and changes nothing, if the state is damaged or of another ROM.
pub fn load(machine: &mut Machine, rom: Fingerprint, mut state: &[u8]) -> Option<()> {
    let [header, fingerprint, ram, video, picture, chips] = SIZES.map(|size| state.split_off(..size));
    if header? != HEADER || fingerprint? != rom.0 {
        return None;
    }
    machine.restore(&ciborium::from_reader(chips?).ok()?, ram?, video?).ok()?;
    if machine.stop().is_some() {
        let partial = machine.ppu().partial_picture().to_vec();
        machine.restore_pictures(picture?, &partial).ok()?;
    }
    Some(())
}
