//! Pixels as 16-bit codes: one of the machine's 15-bit colours, transparent, or an entry of the
//! picture's own palette.

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

/// A transparent pixel.
pub const CLEAR: u16 = 0x8000;
const FIRST_ENTRY: u16 = CLEAR + 1;
/// The length of a table that any code can index.
pub const CODES: usize = FIRST_ENTRY as usize + 256;

/// The code of a palette entry.
pub fn from_entry(entry: u8) -> u16 {
    FIRST_ENTRY + u16::from(entry)
}

/// The palette entry that `code` stands for, if it stands for one.
pub fn entry(code: u16) -> Option<usize> {
    code.checked_sub(FIRST_ENTRY).map(usize::from)
}

/// The colour that `code` shows, or [`CLEAR`].
pub fn resolve(code: u16, palette: &[u16]) -> u16 {
    entry(code).map_or(code, |entry| palette[entry])
}

/// `above` laid over `below`, as image editors do it.
pub fn over(below: Rgba, above: Rgba) -> Rgba {
    if above[3] == 0 {
        return below;
    }
    if above[3] == 255 || below[3] == 0 {
        return above;
    }
    let (upper, lower) = (u32::from(above[3]) * 255, u32::from(below[3]) * u32::from(255 - above[3]));
    let total = upper + lower;
    let mix = |channel: usize| {
        (u32::from(above[channel]) * upper + u32::from(below[channel]) * lower + total / 2) / total
    };
    [mix(0), mix(1), mix(2), (total + 127) / 255].map(|value| value as u8)
}

/// The product of two channels, where 255 stands for 1.
pub fn multiply(first: u8, second: u8) -> u8 {
    ((u32::from(first) * u32::from(second) + 127) / 255) as u8
}

/// Dropping the low bits undoes both common ways of writing 5 bits as 8: `c << 3`, and the machine's.
pub fn from_rgba([red, green, blue, alpha]: Rgba) -> u16 {
    let channel = |value: u8| u16::from(value >> 3);
    if alpha < 128 { CLEAR } else { channel(red) | channel(green) << 5 | channel(blue) << 10 }
}

/// The colour as the machine shows it.
pub fn to_rgba(color: u16) -> Rgba {
    let [red, green, blue] = channels(color).map(|value| (value << 3 | value >> 2) as u8);
    [red, green, blue, if color == CLEAR { 0 } else { 255 }]
}

/// Red, green and blue, each 0 to 31.
pub fn channels(color: u16) -> [i32; 3] {
    [0, 5, 10].map(|shift| i32::from(color >> shift & 31))
}

/// How different two colours look. The eye is most sensitive to green.
pub fn distance(first: [i32; 3], second: [i32; 3]) -> u32 {
    let square = |channel: usize| (first[channel] - second[channel]).pow(2) as u32;
    3 * square(0) + 4 * square(1) + 2 * square(2)
}

/// The opaque codes among `pixels`, in the order in which they first appear.
pub fn distinct(pixels: impl IntoIterator<Item = u16>) -> Vec<u16> {
    let mut seen = [0u64; CODES.div_ceil(64)];
    let is_new = |&color: &u16| {
        let (word, bit) = (&mut seen[usize::from(color / 64)], 1 << (color % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new && color != CLEAR
    };
    pixels.into_iter().filter(is_new).collect()
}
