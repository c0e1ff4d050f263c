//! The 1,024 colours. A change shows at once.

use crate::regs::memory::PALETTE;
use crate::{Color, hw, video};

const ENTRIES: u32 = PALETTE.size / 2;

/// The bus address of an entry, as HDMA needs it. Entries wrap at 1,024.
#[inline]
pub const fn address(entry: u32) -> u32 {
    PALETTE.base + entry % ENTRIES * 2
}

/// Sets one entry.
#[inline]
pub fn set(entry: u32, color: Color) {
    // SAFETY: the address lies in the palette, which holds no variable.
    unsafe { hw::pointer::<Color>(address(entry)).write_volatile(color) }
}

/// Reads one entry.
#[inline]
pub fn get(entry: u32) -> Color {
    // SAFETY: the address lies in the palette.
    unsafe { hw::pointer::<Color>(address(entry)).read_volatile() }
}

/// Sets the entries from `first` on, from [`Color`]s or the words or bytes of converted art.
#[track_caller]
pub fn load<T: Copy>(first: u32, colors: &[T]) {
    video::upload(address(first), colors);
}

/// Fills `count` entries from `first` with a ramp through `stops`.
pub fn ramp(first: u32, count: u32, stops: &[Color]) {
    for step in 0..count {
        set(first + step, Color::along(stops, step, count));
    }
}

/// Fills `count` entries from `first` with those from `source`, mixed `share`/256 of the way to
/// `toward`: a shaded or fogged copy for [`Image::tinted`](crate::draw::Image::tinted) to reach.
pub fn shade(first: u32, count: u32, source: u32, toward: Color, share: u32) {
    for step in 0..count {
        set(first + step, get(source + step).mix(toward, share));
    }
}

/// Moves `count` colours from `first` up by one entry, and the last to the first: a step of palette
/// cycling.
pub fn cycle(first: u32, count: u32) {
    let mut carried = get((first + count).wrapping_sub(1));
    for entry in first..first + count {
        let next = get(entry);
        set(entry, carried);
        carried = next;
    }
}
