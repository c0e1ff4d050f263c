//! The font, turned into tiles of 2 bits a pixel as the SDK is compiled.

/// Bands of 16 glyphs of 8×8, from the space on, with `#` for ink.
const SHEET: &[u8] = include_bytes!("font.txt");
const SHEET_LINE: usize = 16 * 8 + 1;
const GLYPHS: usize = 96;

pub(crate) const INK: u32 = 1;
pub(crate) const SHADOW: u32 = 2;

/// The tile that shows `character`.
pub(crate) fn tile(character: char) -> u32 {
    let known = if matches!(character, ' '..='~') { character } else { '?' };
    known as u32 - ' ' as u32
}

/// Eight rows for each glyph.
pub(crate) static TILES: [u16; GLYPHS * 8] = {
    let mut tiles = [0; GLYPHS * 8];
    let mut row = 0;
    while row < tiles.len() {
        let ink = spread_ink(row);
        let above = if row % 8 == 0 { 0 } else { spread_ink(row - 1) };
        let shadow = (ink << 2 | above | above << 2) & !ink;
        tiles[row] = ink * INK as u16 + shadow * SHADOW as u16;
        row += 1;
    }
    tiles
};

/// A row's ink as pixels of value 1.
const fn spread_ink(row: usize) -> u16 {
    let glyph = row / 8;
    let start = (glyph / 16 * 8 + row % 8) * SHEET_LINE + glyph % 16 * 8;
    let (mut pixels, mut x) = (0, 0);
    while x < 8 {
        pixels |= ((SHEET[start + x] == b'#') as u16) << (2 * x);
        x += 1;
    }
    pixels
}
