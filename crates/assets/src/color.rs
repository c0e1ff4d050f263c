//! The machine's 15-bit colours, with one more value for transparent.

/// A transparent pixel.
pub const CLEAR: u16 = 0x8000;
/// The length of a table that any colour, or [`CLEAR`], can index.
pub const TABLE: usize = CLEAR as usize + 1;

/// Dropping the low bits undoes both common ways of writing 5 bits as 8: `c << 3`, and the machine's.
pub fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> u16 {
    let channel = |value: u8| u16::from(value >> 3);
    if alpha < 128 { CLEAR } else { channel(red) | channel(green) << 5 | channel(blue) << 10 }
}

/// The colour as the machine shows it.
pub fn to_rgba(color: u16) -> [u8; 4] {
    let [red, green, blue] = channels(color).map(|value| (value << 3 | value >> 2) as u8);
    [red, green, blue, if color == CLEAR { 0 } else { 255 }]
}

/// Red, green and blue, each 0 to 31.
pub fn channels(color: u16) -> [i32; 3] {
    [0, 5, 10].map(|shift| i32::from(color >> shift & 31))
}

/// How different two colours look. The eye minds green most.
pub fn distance(first: [i32; 3], second: [i32; 3]) -> u32 {
    let square = |channel: usize| (first[channel] - second[channel]).pow(2) as u32;
    3 * square(0) + 4 * square(1) + 2 * square(2)
}

/// The opaque colours among `pixels`, in the order in which they first appear.
pub fn distinct(pixels: impl IntoIterator<Item = u16>) -> Vec<u16> {
    let mut seen = [0u64; TABLE.div_ceil(64)];
    let is_new = |&color: &u16| {
        let (word, bit) = (&mut seen[usize::from(color / 64)], 1 << (color % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new && color != CLEAR
    };
    pixels.into_iter().filter(is_new).collect()
}
