//! Making what a layer shows: tiles with a map, or a bitmap.

use slope7_regs::{Bpp, LayerCtrl, MapEntry, memory};

use crate::blocks::{self, BlockSet, Placement};
use crate::color::CLEAR;
use crate::palettes::{Indexed, Rules};
use crate::{Converted, Layout, Picture, merge};

/// How many tiles a map entry can name.
pub const MAX_TILES: usize = MapEntry::TILE.mask() as usize + 1;
/// The longest side of a plane.
pub const MAX_SIDE: usize = 4096;
/// A map takes a quarter of a bit for each pixel of its plane, so this many fit in VRAM.
pub const MAX_MAP_PIXELS: usize = memory::VRAM.size as usize * 32;

/// The most pixels that a bitmap can have at a depth.
pub fn max_bitmap_pixels(bpp: Bpp) -> usize {
    (memory::VRAM.size * 8 / bpp.bits()) as usize
}

/// The smallest plane that holds `picture`.
pub fn plane(picture: &Picture) -> (usize, usize) {
    (picture.width.next_power_of_two().max(8), picture.height.next_power_of_two().max(8))
}

/// Whether `picture`'s plane is one that a layer can have, with at most `pixels` in it.
pub fn fits(picture: &Picture, pixels: usize) -> bool {
    let (width, height) = plane(picture);
    width.max(height) <= MAX_SIDE && width * height <= pixels
}

fn ctrl(picture: &Picture, bpp: Bpp) -> LayerCtrl {
    let (width, height) = plane(picture);
    LayerCtrl::empty()
        .with(LayerCtrl::BPP, bpp as u32)
        .with(LayerCtrl::WIDTH, (width / 8).ilog2())
        .with(LayerCtrl::HEIGHT, (height / 8).ilog2())
}

pub fn bitmap(picture: &Picture, rules: Rules) -> Converted {
    let (width, height) = plane(picture);
    let mut pixels = vec![CLEAR; width * height];
    blocks::copy(picture, (0, 0), (width, height), &mut pixels, width);
    let indexed = Indexed::new(&[pixels], rules);
    let layout = Layout::Layer(ctrl(picture, indexed.bpp) | LayerCtrl::BITMAP);
    let map = blocks::pack(&indexed.blocks[0], indexed.bpp.bits()).collect();
    Converted { map, ..Converted::new(picture, &indexed, layout) }
}

/// A picture's plane cut into tiles of colours.
pub struct Cut {
    tiles: BlockSet<u16>,
    cells: Vec<Placement>,
}

impl Cut {
    pub fn new(picture: &Picture) -> Self {
        let (width, height) = plane(picture);
        let mut tiles = BlockSet::new(8);
        let mut tile = [CLEAR; 64];
        // A blank tile comes first, where `OUTSIDE` and a cleared map find it.
        if (0..width * height / 64).any(|cell| *Self::read(picture, cell, &mut tile) == [CLEAR; 64]) {
            tiles.add(&[CLEAR; 64]);
        }
        let cells =
            (0..width * height / 64).map(|cell| tiles.add(Self::read(picture, cell, &mut tile))).collect();
        Self { tiles, cells }
    }

    fn read<'a>(picture: &Picture, cell: usize, tile: &'a mut [u16; 64]) -> &'a [u16; 64] {
        let columns = plane(picture).0 / 8;
        blocks::copy(picture, (cell % columns * 8, cell / columns * 8), (8, 8), tile, 8);
        tile
    }

    /// How many tiles differ by more than a flip.
    pub fn count(&self) -> usize {
        self.tiles.blocks.len()
    }

    /// The tiles and the map, if no tile has to be left out. Tiles that differ only in their
    /// sub-palette are stored once, so a few times [`MAX_TILES`] may still fit.
    pub fn exact(&self, picture: &Picture, rules: Rules) -> Option<Converted> {
        (self.count() <= 8 * MAX_TILES).then(|| encode(picture, &self.tiles.blocks, &self.cells, rules))?
    }

    /// The tiles and the map, with the tiles that are missed least replaced by similar ones.
    pub fn merged(&self, picture: &Picture, rules: Rules) -> Converted {
        let (kept, stand_ins) = merge::merge(&self.tiles.blocks, &self.tiles.uses, MAX_TILES);
        let replace = |cell: &Placement| {
            let stand_in = stand_ins[cell.block];
            Placement { flips: stand_in.flips ^ cell.flips, ..stand_in }
        };
        let cells: Vec<Placement> = self.cells.iter().map(replace).collect();
        let mut converted = encode(picture, &kept, &cells, rules).expect("no more tiles were kept than fit");
        converted.notes.push(format!(
            "it has {} different tiles and a map can use {MAX_TILES}, so {} were replaced by the most similar ones",
            self.count(),
            self.count() - MAX_TILES
        ));
        converted
    }
}

fn encode(picture: &Picture, tiles: &[Vec<u16>], cells: &[Placement], rules: Rules) -> Option<Converted> {
    let indexed = Indexed::new(tiles, rules);
    let mut stored = BlockSet::new(8);
    let placements: Vec<Placement> = indexed.blocks.iter().map(|tile| stored.add(tile)).collect();
    if stored.blocks.len() > MAX_TILES {
        return None;
    }
    let entry = |cell: &Placement| {
        let Placement { block, flips } = placements[cell.block];
        let entry = MapEntry::from_bits_retain(MapEntry::FLIP_X.bits() * u32::from(flips ^ cell.flips))
            .with(MapEntry::TILE, block as u32)
            .with(MapEntry::PALETTE, indexed.choices[cell.block].into());
        (entry.bits() as u16).to_le_bytes()
    };
    let mut map: Vec<u8> = cells.iter().flat_map(entry).collect();
    map.resize(map.len().next_multiple_of(4), 0);
    let tiles = blocks::pack(&stored.blocks.concat(), indexed.bpp.bits()).collect();
    Some(Converted {
        map,
        tiles,
        ..Converted::new(picture, &indexed, Layout::Layer(ctrl(picture, indexed.bpp)))
    })
}
