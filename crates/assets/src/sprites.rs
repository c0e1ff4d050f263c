//! Making the frames of a sprite sheet.

use slope7_regs::{Bpp, SpriteAttributes as Sprite, memory};

use crate::blocks::{self, BlockSet, Placement};
use crate::color::CLEAR;
use crate::palettes::{Indexed, Rules};
use crate::{Converted, FrameSize, Layout, Picture};

/// The bytes that a sprite's `TILE` counts in.
pub const TILE_UNIT: usize = 32;
/// The most frames in a sheet, repeats included.
const MAX_FRAMES: usize = 1 << 16;

/// The size of the smallest sprite that holds `frame`.
pub fn sprite_size(frame: FrameSize) -> (usize, usize) {
    (frame.width.next_power_of_two().max(8), frame.height.next_power_of_two().max(8))
}

pub fn convert(picture: &Picture, frame: Option<FrameSize>, rules: Rules) -> Result<Converted, String> {
    let frame = frame.unwrap_or(FrameSize { width: picture.width, height: picture.height });
    if frame.width.max(frame.height) > FrameSize::MAX {
        return Err("a sprite is at most 64×64; give the size of one frame, as in `--frame 32x32`, or \
            `frame = \"32x32\"` in slope7.toml"
            .into());
    }
    let (width, height) = sprite_size(frame);
    let (columns, rows) = (picture.width.div_ceil(frame.width), picture.height.div_ceil(frame.height));
    let room = memory::TILES.size as usize;
    let too_many =
        || format!("its sprites need more than the {} KiB of tile memory; split the sheet", room >> 10);
    if columns * rows > MAX_FRAMES {
        return Err(format!("it has more than {MAX_FRAMES} frames; split the sheet"));
    }

    let mut distinct = BlockSet::new(width);
    let mut pixels = vec![CLEAR; width * height];
    let mut cells = Vec::new();
    for at in 0..columns * rows {
        let corner = (at % columns * frame.width, at / columns * frame.height);
        blocks::copy(picture, corner, (frame.width, frame.height), &mut pixels, width);
        cells.push(distinct.add(&pixels));
        // Frames that differ only in their sub-palette will be stored once, so allow some more.
        if distinct.blocks.len() * pixels.len() > 8 * room {
            return Err(too_many());
        }
    }

    let indexed = Indexed::new(&distinct.blocks, rules);
    let mut stored = BlockSet::new(width);
    let placements: Vec<Placement> = indexed.blocks.iter().map(|frame| stored.add(frame)).collect();
    let in_tiles: Vec<u8> = stored.blocks.iter().flat_map(|frame| tile_by_tile(frame, width)).collect();
    let tiles: Vec<u8> = blocks::pack(&in_tiles, indexed.bpp.bits()).collect();
    if tiles.len() > room {
        return Err(too_many());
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
            .with(Sprite::PALETTE, indexed.choices[cell.block].into())
    };
    let layout = Layout::Sprites { frame, frames: cells.iter().map(attributes).collect() };
    let mut converted = Converted { tiles, ..Converted::new(picture, &indexed, layout) };
    if (columns * frame.width, rows * frame.height) != (picture.width, picture.height) {
        converted
            .notes
            .push("the sheet is not a whole number of frames, so the last ones are part transparent".into());
    }
    Ok(converted)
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
