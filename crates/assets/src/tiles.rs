//! Cutting a picture or a drawn map into tiles, with a map for a plane or a level to stream.

use foldhash::HashMap;
use slope7_regs::MapEntry;

use crate::blocks::{self, BlockSet, Placement};
use crate::color::CLEAR;
use crate::layers::{self, MAX_MAP_PIXELS, Size};
use crate::palettes::{self, Indexed, Rules};
use crate::source::BlockGrid;
use crate::{Converted, Layout, Picture, TileAnimation, limits, merge};

/// How many tiles a map entry can name.
pub const MAX_TILES: usize = MapEntry::TILE.mask() as usize + 1;
/// The most tiles that are searched for similar ones.
pub const MAX_TILES_TO_MERGE: usize = 128 * MAX_TILES;
const BLANK: [u16; 64] = [CLEAR; 64];

/// What one 8×8 place shows.
#[derive(Clone, Copy)]
enum Cell {
    Still(Placement),
    Animated(usize),
}

/// A tile's frames, one after the other, and their milliseconds.
type AnimatedTile = (Vec<u32>, Vec<u16>);

/// A picture as tiles of pixel codes, in square blocks of tiles.
pub struct Tiles {
    size: Size,
    /// The tiles that differ by more than a flip. A blank one comes first, where `OUTSIDE` and a
    /// cleared map find it.
    still: Vec<Vec<u16>>,
    animated: Vec<AnimatedTile>,
    /// A block's side in tiles.
    side: usize,
    /// The cells of each block in turn.
    cells: Vec<Cell>,
    /// The block at each place, row by row.
    grid: Vec<u32>,
}

impl Tiles {
    /// It stops early, with too many tiles to use, if there are more than can be merged.
    pub fn of_picture(picture: &Picture) -> Self {
        let (columns, rows) = (picture.width.div_ceil(8), picture.height.div_ceil(8));
        let (mut still, mut tile) = (with_blank_tile(), BLANK);
        let cell = |at: usize| {
            blocks::copy(picture, (at % columns * 8, at / columns * 8), (8, 8), &mut tile, 8);
            // One of the tiles may be an unused blank one.
            (still.blocks.len() <= MAX_TILES_TO_MERGE + 1).then(|| Cell::Still(still.add(&tile)))
        };
        let cells: Vec<Cell> = (0..columns * rows).map_while(cell).collect();
        let (size, grid) = ((picture.width, picture.height), (0..cells.len() as u32).collect());
        Self { size, still: still.blocks, animated: Vec::new(), side: 1, cells, grid }.without_unused_blank()
    }

    /// `picture` holds the blocks of `grid`. Tiles are numbered as they appear in the map, row by row.
    pub fn of_blocks(picture: &Picture, grid: &BlockGrid, animate: bool) -> Self {
        let side = grid.side / 8;
        let mut still = with_blank_tile();
        let (mut animated, mut numbers) = (Vec::new(), HashMap::default());
        let mut cells = vec![Cell::Still(Placement::default()); grid.blocks.len() * side * side];
        let mut seen = vec![false; grid.blocks.len()];
        for row in grid.cells.chunks(grid.columns()) {
            let row = row.iter().map(|&block| block as usize);
            let new: Vec<usize> = row.filter(|&block| !std::mem::replace(&mut seen[block], true)).collect();
            for (y, &number) in (0..side).flat_map(|y| new.iter().map(move |block| (y, block))) {
                let block = &grid.blocks[number];
                let mut frames = vec![BLANK; if animate { block.durations.len().max(1) } else { 1 }];
                for x in 0..side {
                    for (frame, tile) in frames.iter_mut().enumerate() {
                        blocks::copy(
                            picture,
                            (8 * x, block.top + frame * grid.side + 8 * y),
                            (8, 8),
                            tile,
                            8,
                        );
                    }
                    cells[(number * side + y) * side + x] = if frames.iter().all(|tile| *tile == frames[0]) {
                        Cell::Still(still.add(&frames[0]))
                    } else {
                        let tile = (block.durations.clone(), frames.concat());
                        Cell::Animated(*numbers.entry(tile.clone()).or_insert_with(|| {
                            animated.push(tile);
                            animated.len() - 1
                        }))
                    };
                }
            }
        }
        let size = (grid.width, grid.height);
        Self { size, still: still.blocks, animated, side, cells, grid: grid.cells.clone() }
            .without_unused_blank()
    }

    fn without_unused_blank(mut self) -> Self {
        let (width, height) = layers::plane(self.size);
        let is_padded = self.is_streamed() || width >= self.size.0 + 8 || height >= self.size.1 + 8;
        if !is_padded
            && !self.cells.iter().any(|cell| matches!(cell, Cell::Still(Placement { block: 0, .. })))
        {
            self.still.remove(0);
            for cell in &mut self.cells {
                if let Cell::Still(placement) = cell {
                    placement.block -= 1;
                }
            }
        }
        self
    }

    pub fn is_streamed(&self) -> bool {
        !layers::fits(self.size, MAX_MAP_PIXELS)
    }

    /// How many tiles differ by more than a flip.
    pub fn count(&self) -> usize {
        self.still.len() + self.animated.len()
    }

    /// The tiles and the map, if no tile has to be left out. Tiles that differ only in their
    /// sub-palette are stored once, so a few times [`MAX_TILES`] may still fit.
    pub fn exact(&self, rules: Rules) -> Result<Option<Converted>, String> {
        let animated_bytes: usize = self.animated.iter().map(|(_, frames)| frames.len()).sum();
        if self.count() > 8 * MAX_TILES || animated_bytes > limits::ANIMATED_TILE_BYTES {
            return Ok(None);
        }
        let mut blocks = self.still.clone();
        blocks.extend(self.animated.iter().map(|(_, frames)| frames.clone()));
        palettes::index(&blocks, rules, &[rules], |indexed| self.store(indexed))?.transpose()
    }

    /// The tiles and the map, with the tiles that are missed least replaced by similar ones.
    pub fn merged(mut self, rules: Rules) -> Result<Converted, String> {
        let (count, area) = (self.count(), self.side * self.side);
        let (mut block_uses, mut uses) = (vec![0u32; self.cells.len() / area], vec![0u32; self.still.len()]);
        self.grid.iter().for_each(|&block| block_uses[block as usize] += 1);
        for (at, cell) in self.cells.iter().enumerate() {
            if let Cell::Still(placement) = cell {
                uses[placement.block] += block_uses[at / area];
            }
        }
        let replacements;
        (self.still, replacements) = merge::merge(&self.still, &uses, MAX_TILES, rules.original);
        for cell in &mut self.cells {
            if let Cell::Still(old) = cell {
                let new = replacements[old.block];
                *old = Placement { flips: new.flips ^ old.flips, ..new };
            }
        }
        let mut converted = self.exact(rules)?.expect("no more tiles were kept than fit");
        converted.notes.push(format!(
            "it has {count} different tiles and a map can use {MAX_TILES}, so {} were replaced by the most similar ones",
            count - MAX_TILES
        ));
        Ok(converted)
    }

    /// `None` if there are too many tiles.
    fn store(&self, indexed: Indexed) -> Option<Result<Converted, String>> {
        let (still, animated) = indexed.blocks.split_at(self.still.len());
        let mut stored = BlockSet::new(8);
        let mut placements: Vec<Placement> = still.iter().map(|tile| stored.add(tile)).collect();
        if stored.blocks.len() + animated.len() > MAX_TILES {
            return None;
        }
        let pack = |indices: &[u8]| blocks::pack(indices, indexed.bpp.bits()).collect::<Vec<u8>>();
        let mut tiles = pack(&stored.blocks.concat());

        // Tiles that keep the same time lie together, so that one transfer changes them all.
        let mut order: Vec<usize> = (0..animated.len()).collect();
        order.sort_by_key(|&tile| &self.animated[tile].0);
        placements.resize(indexed.blocks.len(), Placement::default());
        (stored.blocks.len()..)
            .zip(&order)
            .for_each(|(block, tile)| placements[still.len() + tile].block = block);
        let mut tile_animations = Vec::new();
        for run in order.chunk_by(|&first, &second| self.animated[first].0 == self.animated[second].0) {
            let durations = self.animated[run[0]].0.clone();
            let frame = |frame: usize| {
                run.iter().flat_map(|&tile| pack(&animated[tile][64 * frame..][..64])).collect()
            };
            let frames: Vec<Vec<u8>> = (0..durations.len()).map(frame).collect();
            let offset = tiles.len();
            tiles.extend(&frames[0]);
            tile_animations.push(TileAnimation { offset, frames, durations });
        }

        let entry = |cell: &Cell| {
            let (number, cell_flips) = match *cell {
                Cell::Still(Placement { block, flips }) => (block, flips),
                Cell::Animated(tile) => (still.len() + tile, 0),
            };
            let Placement { block, flips } = placements[number];
            let entry = MapEntry::from_bits_retain(MapEntry::FLIP_X.bits() * u32::from(flips ^ cell_flips))
                .with(MapEntry::TILE, block as u32)
                .with(MapEntry::PALETTE, indexed.sub_palettes[number].into());
            entry.bits() as u16
        };
        let entries: Vec<u16> = self.cells.iter().map(entry).collect();
        let plane = layers::map_plane(self.size);
        let (ctrl, map) = (layers::ctrl(plane, indexed.bpp), to_words(&self.expanded(&entries, plane)));
        let (layout, level) = match self.is_streamed().then(|| self.level(&entries)) {
            None => (Layout::Layer(ctrl), Vec::new()),
            Some(Ok((block_side, numbers))) => (Layout::Streamed { block_side, ctrl }, to_words(&numbers)),
            Some(Err(problem)) => return Some(Err(problem)),
        };
        Some(Ok(Converted {
            map,
            level,
            tiles,
            tile_animations,
            ..Converted::new(self.size, indexed, layout)
        }))
    }

    /// One of `entries`, which are in the order of `cells`, for each tile of a picture of `size`.
    fn expanded(&self, entries: &[u16], (width, height): Size) -> Vec<u16> {
        let (side, columns) = (self.side, width.div_ceil(8));
        let [own_columns, own_rows] = [self.size.0, self.size.1].map(|pixels| pixels.div_ceil(8));
        let entry = |(x, y): (usize, usize)| {
            if x >= own_columns || y >= own_rows {
                return 0;
            }
            let block = self.grid[y / side * own_columns.div_ceil(side) + x / side] as usize;
            entries[(block * side + y % side) * side + x % side]
        };
        (0..columns * height.div_ceil(8)).map(|at| (at % columns, at / columns)).map(entry).collect()
    }

    /// The block side and the data of a [`Layout::Streamed`].
    fn level(&self, entries: &[u16]) -> Result<(usize, Vec<u16>), String> {
        let area = self.side * self.side;
        let in_blocks = numbered(self.grid.iter().map(|&block| block as usize), entries, area);
        if let Some(numbers) = in_blocks.filter(|numbers| 2 * numbers.len() <= limits::LEVEL_BYTES) {
            return Ok((self.side, numbers));
        }
        // A level with few repeats is smaller with one tile to a block.
        let count = self.size.0.div_ceil(8).saturating_mul(self.size.1.div_ceil(8));
        let in_tiles = (count <= limits::LEVEL_BLOCKS)
            .then(|| numbered(0..count, &self.expanded(entries, self.size), 1));
        let limit = limits::LEVEL_BYTES >> 20;
        let problem =
            || format!("it is past the limit of 65536 different blocks or {limit} MiB for a level; split it");
        Ok((1, in_tiles.flatten().ok_or_else(problem)?))
    }
}

/// The bytes of `numbers`, padded to whole words.
fn to_words(numbers: &[u16]) -> Vec<u8> {
    let mut bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

fn with_blank_tile() -> BlockSet<u16> {
    let mut tiles = BlockSet::new(8);
    tiles.add(&BLANK);
    tiles
}

/// A number for each of `grid`, and then each different block of `area` entries; `None` if 16 bits
/// cannot number them.
fn numbered(grid: impl Iterator<Item = usize>, entries: &[u16], area: usize) -> Option<Vec<u16>> {
    let (mut known, mut different) = (HashMap::default(), Vec::new());
    let number = |block| {
        let number = *known.entry(block).or_insert_with(|| {
            different.extend_from_slice(block);
            different.len() / area - 1
        });
        u16::try_from(number).ok()
    };
    let numbers: Vec<u16> = entries.chunks(area).map(number).collect::<Option<_>>()?;
    Some(grid.map(|block| numbers[block]).chain(different).collect())
}
