//! The plane and the texture: the lab's own, or a picture of the user's.

use std::collections::HashMap;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use slope7_assets::{Converted, Depth, Error, Form, Layout, Options, convert_from};
use slope7_regs::{Bpp, LayerCtrl};
use slope7_sdk::Color;

/// A user's picture is scaled down to these sides, which keeps a copied program a readable size.
const LARGEST_PLANE: u16 = 256;
const LARGEST_TEXTURE: u16 = 64;

/// The colours of the lab's own art, each with the letter that stands for it below.
const COLORS: [(u8, u32); 16] = [
    (b' ', 0x000000),
    (b'.', 0x58B050),
    (b',', 0x48A048),
    (b'#', 0x585868),
    (b'w', 0xF8F8F8),
    (b'~', 0x3878D8),
    (b'-', 0x78B0F0),
    (b'g', 0x207038),
    (b't', 0x784828),
    (b'r', 0xD84838),
    (b's', 0xE8D8A0),
    (b'y', 0xF8C838),
    (b'k', 0x202030),
    (b'b', 0xB86040),
    (b'B', 0xD88058),
    (b'm', 0xE0D0C0),
];

/// Each tile with the letter that stands for it in [`MAP`].
#[rustfmt::skip]
const TILES: [(u8, [&str; 8]); 9] = [
    (b'.', ["....,,,,", "....,,,,", "....,,,,", "....,,,,", ",,,,....", ",,,,....", ",,,,....", ",,,,...."]),
    (b'#', ["########", "########", "########", "########", "########", "########", "########", "########"]),
    (b'^', ["###ww###", "##wwww##", "#wwwwww#", "###ww###", "###ww###", "###ww###", "###ww###", "########"]),
    (b'=', ["########", "########", "########", "#yyyyyy#", "#yyyyyy#", "########", "########", "########"]),
    (b'~', ["~~~~~~~~", "~--~~~~~", "~~~~~~~~", "~~~~~~~~", "~~~~~~~~", "~~~~--~~", "~~~~~~~~", "~~~~~~~~"]),
    (b'T', ["..gggg,,", ".gg.ggg,", "gg.ggggg", "gggggggg", "gggggggg", ",gggggg.", ",,,tt...", ",,,tt..."]),
    (b'H', ["...rr,,,", "..rrrr,,", ".rrrrrr,", "rrrrrrrr", ",wwwwww.", ",w~wwtw.", ",wwwwtw.", ",,,,...."]),
    (b's', ["ssssssss", "ssssssss", "ssssssss", "ssssssss", "ssssssss", "ssssssss", "ssssssss", "ssssssss"]),
    (b'7', ["rrrrrrrr", "rrrrrrrr", "rrrrrrrr", "rrrrrrrr", "rrrrrrrr", "rrrrrrrr", "rrrrrrrr", "rrrrrrrr"]),
];

/// A town with no symmetry, so that every turn and flip shows.
const MAP: [&str; 16] = [
    "T......##......T",
    ".77777.^^.H.H...",
    "....7..##.......",
    "...7...##.H.H.T.",
    "..7....^^.......",
    "..7..T.##..T....",
    ".......##.......",
    "=#=#=#=##=#=#=#=",
    ".......##.......",
    ".T.H...^^..ssss.",
    ".......##.ss~~ss",
    "T..T...##.s~~~~s",
    ".T...H.^^.s~~~~s",
    "..T....##.ss~~ss",
    "T...T..##..ssss.",
    ".......##.......",
];

/// A picture in the machine's formats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    /// A layer's `CTRL` for it.
    pub ctrl: LayerCtrl,
    pub palette: Arc<[u8]>,
    /// The tile map, or the bitmap.
    pub map: Arc<[u8]>,
    pub tiles: Arc<[u8]>,
}

fn index_of(letter: u8) -> u8 {
    COLORS.iter().position(|&(known, _)| known == letter).unwrap_or(0) as u8
}

/// Art with the lab's own colours, of `side` by `side` pixels.
fn own_art(ctrl: LayerCtrl, side: u32, map: Arc<[u8]>, tiles: Arc<[u8]>) -> Art {
    let size = side.ilog2() - 3;
    let palette = COLORS.iter().flat_map(|&(_, rgb)| Color::hex(rgb).0.to_le_bytes()).collect();
    Art { ctrl: ctrl.with(LayerCtrl::WIDTH, size).with(LayerCtrl::HEIGHT, size), palette, map, tiles }
}

impl Art {
    pub fn town() -> Self {
        let number = |letter| TILES.iter().position(|&(known, _)| known == letter).unwrap_or(0) as u16;
        let map = MAP.concat().bytes().flat_map(|letter| number(letter).to_le_bytes()).collect();
        let pixels = Vec::from_iter(
            TILES.iter().flat_map(|(_, rows)| rows.iter().flat_map(|row| row.bytes())).map(index_of),
        );
        let tiles = pixels.as_chunks().0.iter().map(|[left, right]| left | right << 4).collect();
        own_art(LayerCtrl::empty().with(LayerCtrl::BPP, Bpp::Four as u32), 128, map, tiles)
    }

    /// A brick wall. Its window has index 0, and is off centre so that flips show.
    pub fn bricks() -> Self {
        const SIDE: u32 = 32;
        let pixel = |x: u32, y: u32| match (x, y) {
            (6..14, 7..17) => b' ',
            (5..15, 6..18) => b'w',
            (_, 0..2) => b'y',
            _ if y % 4 == 1 || (x + y.wrapping_sub(2) / 4 % 2 * 4).is_multiple_of(8) => b'm',
            _ if y % 4 == 2 => b'B',
            _ => b'b',
        };
        let map = (0..SIDE * SIDE).map(|at| index_of(pixel(at % SIDE, at / SIDE))).collect();
        own_art(LayerCtrl::BITMAP.with(LayerCtrl::BPP, Bpp::Eight as u32), SIDE, map, [].into())
    }

    /// The plane's width and height.
    pub fn size(&self) -> (u32, u32) {
        (8 << self.ctrl.get(LayerCtrl::WIDTH), 8 << self.ctrl.get(LayerCtrl::HEIGHT))
    }

    pub fn plane_from(name: &Path, file: Vec<u8>) -> Result<(Self, Vec<String>), Error> {
        Self::convert(name, file, Options { max_size: NonZeroU16::new(LARGEST_PLANE), ..Options::default() })
    }

    /// The blitter reads only bytes.
    pub fn texture_from(name: &Path, file: Vec<u8>) -> Result<(Self, Vec<String>), Error> {
        let (form, bpp) = (Some(Form::Bitmap), Some(Depth(Bpp::Eight)));
        Self::convert(
            name,
            file,
            Options { form, bpp, max_size: NonZeroU16::new(LARGEST_TEXTURE), ..Options::default() },
        )
    }

    fn convert(name: &Path, file: Vec<u8>, options: Options) -> Result<(Self, Vec<String>), Error> {
        let art = convert_file(name, file, options)?;
        let ctrl = match art.layout {
            Layout::Layer(ctrl) | Layout::Streamed { ctrl, .. } => ctrl,
            Layout::Sprites { .. } => unreachable!("no sprites were asked for"),
        };
        Ok((
            Self { ctrl, palette: art.palette_bytes().into(), map: art.map.into(), tiles: art.tiles.into() },
            art.notes,
        ))
    }
}

fn convert_file(name: &Path, file: Vec<u8>, options: Options) -> Result<Converted, Error> {
    let name = PathBuf::from(name.file_name().unwrap_or(name.as_os_str()));
    convert_from(&HashMap::from([(name.clone(), file)]), &name, &Options { still: true, ..options })
}

/// The file itself if it converts with no loss, or else a PNG file of the plane that it becomes.
pub fn shrink(name: &Path, file: Vec<u8>) -> Result<(Vec<u8>, Vec<String>), Error> {
    let options = Options { max_size: NonZeroU16::new(LARGEST_PLANE), ..Options::default() };
    let art = convert_file(name, file.clone(), options)?;
    Ok((if art.notes.is_empty() { file } else { art.preview().to_png(None) }, art.notes))
}
