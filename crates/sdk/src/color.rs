//! 15-bit colours.

use crate::regs::Color as Fields;

/// Five bits each of red, green and blue, as the palette holds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Color(pub u16);

impl Color {
    /// Black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// White.
    pub const WHITE: Self = Self::rgb(31, 31, 31);

    /// A colour from channels of 0 to 31.
    #[inline]
    pub const fn rgb(red: u32, green: u32, blue: u32) -> Self {
        Self((Fields::RED.put(red) | Fields::GREEN.put(green) | Fields::BLUE.put(blue)) as u16)
    }

    /// A colour from `0xRRGGBB`, as paint programs write it.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb(rgb >> 19, rgb >> 11, rgb >> 3)
    }

    /// The colour `share`/256 of the way from this one to `other`.
    pub fn mix(self, other: Self, share: u32) -> Self {
        let share = share.min(256);
        let [red, green, blue] = [Fields::RED, Fields::GREEN, Fields::BLUE].map(|channel| {
            (channel.get(self.into()) * (256 - share) + channel.get(other.into()) * share + 128) >> 8
        });
        Self::rgb(red, green, blue)
    }

    /// Colour number `step` of a ramp of `steps` that runs evenly from the first of `stops` to the last.
    pub fn along(stops: &[Self], step: u32, steps: u32) -> Self {
        let Some(&last) = stops.last() else { return Self::BLACK };
        let place = step * (stops.len() as u32 - 1) * 256 / steps.saturating_sub(1).max(1);
        match stops.get(place as usize / 256..) {
            Some([from, to, ..]) => from.mix(*to, place % 256),
            _ => last,
        }
    }
}

impl From<Color> for u32 {
    #[inline(always)]
    fn from(color: Color) -> Self {
        color.0.into()
    }
}
