//! Making the frames of a sprite sheet.

use slope7_regs::{Bpp, SpriteAttributes as Sprite, memory};

use crate::blocks::{self, BlockSet, Placement};
use crate::color::CLEAR;
use crate::palettes::{self, Indexed, Rules};
use crate::{Converted, FrameSize, Layout, Options, Picture, Transparent, limits, transparency};

/// The bytes that a sprite's `TILE` counts in.
pub const TILE_UNIT: usize = 32;
const TILE_MEMORY: usize = memory::TILES.size as usize;

impl FrameSize {
    /// The size of the smallest sprite that holds a frame.
    pub fn sprite_size(self) -> (usize, usize) {
        (self.width.next_power_of_two().max(8), self.height.next_power_of_two().max(8))
    }

    /// Where a frame lies in its sprite: in the middle, so that a flip leaves it in place.
    pub fn offset(self) -> (usize, usize) {
        let (width, height) = self.sprite_size();
        ((width - self.width) / 2, (height - self.height) / 2)
    }
}

/// Where the frames lie in a sheet.
pub struct SheetLayout {
    pub frame: FrameSize,
    pub columns: usize,
    /// Row by row, and picture by picture if the file is animated.
    pub corners: Vec<(usize, usize)>,
    /// The height of one picture.
    picture_height: usize,
    /// Whether the last column or row is cut off.
    is_cut_off: bool,
}

impl SheetLayout {
    /// For `sheet`, which is `pictures` pictures one below the other.
    pub fn new(
        sheet: &Picture,
        pictures: usize,
        frame: FrameSize,
        options: &Options,
    ) -> Result<Self, String> {
        let (margin, spacing) = (usize::from(options.margin), usize::from(options.spacing));
        let picture_height = sheet.height / pictures;
        // Sheets are saved with and without a margin and a spacing after their last frame.
        let starts =
            |size: usize, frame: usize| (margin..size.saturating_sub(margin)).step_by(frame + spacing);
        let (lefts, tops) = (starts(sheet.width, frame.width), starts(picture_height, frame.height));
        let (Some(last_left), Some(last_top)) = (lefts.clone().next_back(), tops.clone().next_back()) else {
            return Err(format!("a margin of {margin} leaves nothing of it; give a smaller one"));
        };
        if (lefts.len() * tops.len()).saturating_mul(pictures) > limits::FRAMES {
            return Err(format!("it is past the limit of {} frames; split the sheet", limits::FRAMES));
        }
        let tops =
            (0..pictures).flat_map(|picture| tops.clone().map(move |top| picture * picture_height + top));
        Ok(Self {
            frame,
            columns: lefts.len(),
            corners: tops.flat_map(|top| lefts.clone().map(move |left| (left, top))).collect(),
            picture_height,
            is_cut_off: last_left + frame.width > sheet.width || last_top + frame.height > picture_height,
        })
    }

    /// How much of the frame at `corner` its picture has.
    fn size_at(&self, (_, top): (usize, usize)) -> (usize, usize) {
        (self.frame.width, self.frame.height.min(self.picture_height - top % self.picture_height))
    }

    /// `sheet` without its margin and spacing.
    pub fn packed(&self, sheet: &Picture) -> Picture {
        let FrameSize { width, height } = self.frame;
        let rows = self.corners.len() / self.columns;
        let mut packed = Picture::with_palette(self.columns * width, rows * height, sheet.palette.clone());
        for (at, &corner) in self.corners.iter().enumerate() {
            let place = ((at % self.columns * width) as i64, (at / self.columns * height) as i64);
            packed.paste(&sheet.part(corner, width, self.size_at(corner).1), place);
        }
        packed
    }

    pub fn note(&self) -> Option<String> {
        let note = "the sheet is not a whole number of frames, so the last ones are part transparent; \
            check `--frame`, `--margin` and `--spacing`";
        self.is_cut_off.then(|| note.into())
    }
}

/// `sheet` is `pictures` pictures one below the other.
pub fn convert(
    sheet: &Picture,
    pictures: usize,
    options: &Options,
    rules: Rules,
) -> Result<Converted, String> {
    let inside = |size: usize| size.saturating_sub(2 * usize::from(options.margin)).max(1);
    let whole = FrameSize { width: inside(sheet.width), height: inside(sheet.height / pictures) };
    let frame = options.frame.unwrap_or(whole);
    if frame.width.max(frame.height) > FrameSize::MAX {
        return Err("a sprite is at most 64×64; give the size of one frame, as in `--frame 32x32`, or \
            `frame = \"32x32\"` in slope7.toml"
            .into());
    }
    let layout = SheetLayout::new(sheet, pictures, frame, options)?;
    let too_many = || {
        format!("its sprites need more than the {} KiB of tile memory; split the sheet", TILE_MEMORY >> 10)
    };

    let ((width, height), (left, top)) = (frame.sprite_size(), frame.offset());
    let mut distinct = BlockSet::new(width);
    let mut pixels = vec![CLEAR; width * height];
    let mut cells = Vec::new();
    for &corner in &layout.corners {
        blocks::copy(sheet, corner, layout.size_at(corner), &mut pixels[top * width + left..], width);
        cells.push(distinct.add(&pixels));
        // Frames that differ only in their sub-palette will be stored once, so allow some more.
        if distinct.blocks.len() * pixels.len() > 8 * TILE_MEMORY {
            return Err(too_many());
        }
    }

    // 4 bpp lets twice as many sprites share a line, so it is taken if it loses no colour.
    let at_depth = |depths: &'static [Bpp]| {
        let max_palettes = if depths == [Bpp::Eight] { 1 } else { rules.max_palettes };
        rules.depths.contains(&depths[0]).then_some(Rules { depths, max_palettes, ..rules })
    };
    let fallbacks: Vec<Rules> =
        [at_depth(&[Bpp::Four]), at_depth(&[Bpp::Eight])].into_iter().flatten().collect();
    let store = |indexed| store(sheet, &layout, &cells, indexed);
    let mut converted = palettes::index(&distinct.blocks, rules, &fallbacks, store)?.ok_or_else(too_many)?;

    converted.notes.extend(layout.note());
    let is_opaque = |&corner: &(usize, usize)| {
        let (width, height) = layout.size_at(corner);
        sheet.part(corner, width.min(sheet.width - corner.0), height).is_opaque()
    };
    if options.transparent != Some(Transparent::None) && layout.corners.iter().all(is_opaque) {
        let (left, top) = layout.corners[0];
        converted.notes.push(transparency::opaque_sheet_note(sheet.pixels[top * sheet.width + left]));
    }
    Ok(converted)
}

/// The frames' tiles and their words for the sprite table, if they fit in tile memory.
fn store(sheet: &Picture, layout: &SheetLayout, cells: &[Placement], indexed: Indexed) -> Option<Converted> {
    let (width, height) = layout.frame.sprite_size();
    let mut stored = BlockSet::new(width);
    let placements: Vec<Placement> = indexed.blocks.iter().map(|frame| stored.add(frame)).collect();
    let in_tiles: Vec<u8> = stored.blocks.iter().flat_map(|frame| tile_by_tile(frame, width)).collect();
    let tiles: Vec<u8> = blocks::pack(&in_tiles, indexed.bpp.bits()).collect();
    if tiles.len() > TILE_MEMORY {
        return None;
    }

    let units = tiles.len() / stored.blocks.len() / TILE_UNIT;
    let attributes = |cell: &Placement| {
        let Placement { block, flips } = placements[cell.block];
        let mut word =
            Sprite::ENABLE | Sprite::from_bits_retain(Sprite::FLIP_X.bits() * u32::from(flips ^ cell.flips));
        word.set(Sprite::BPP8, indexed.bpp == Bpp::Eight);
        word.with(Sprite::TILE, (block * units) as u32)
            .with(Sprite::WIDTH, (width / 8).ilog2())
            .with(Sprite::HEIGHT, (height / 8).ilog2())
            .with(Sprite::PALETTE, indexed.sub_palettes[cell.block].into())
    };
    let frames = cells.iter().map(attributes).collect();
    let layout = Layout::Sprites { frame: layout.frame, frames, corners: layout.corners.clone() };
    Some(Converted { tiles, ..Converted::new((sheet.width, sheet.height), indexed, layout) })
}

/// Reorders a frame's rows of pixels into 8×8 tiles that follow each other row by row.
fn tile_by_tile(frame: &[u8], width: usize) -> impl Iterator<Item = u8> {
    frame.chunks(8 * width).flat_map(move |band| {
        (0..width)
            .step_by(8)
            .flat_map(move |left| band.chunks(width).flat_map(move |row| &row[left..left + 8]))
            .copied()
    })
}
