//! The largest inputs that are accepted. Anything larger is refused before it is unpacked.

/// Bytes in a picture file.
pub const PICTURE_FILE_BYTES: u64 = 256 << 20;
/// Pixels along a side of a picture or a map.
pub const SIDE: u64 = 1 << 20;
/// Pixels in a picture, in all of a map's pictures together, and in the different parts of a drawn map.
pub const PIXELS: u64 = 64 << 20;
/// Frames in an animation or a sprite sheet.
pub const FRAMES: usize = 1 << 16;
/// Pixels drawn to put layers together, covered or not.
pub const DRAWN_PIXELS: u64 = 512 << 20;
/// Bytes in a map file, and in all of its tilesets and templates together.
pub const MAP_FILE_BYTES: u64 = 32 << 20;
/// Layers, objects, properties and other elements in a map file, and in all of its tilesets and templates.
pub const MAP_ELEMENTS: usize = 200_000;
/// Cells in all of a map's layers together.
pub const MAP_CELLS: u64 = 8 << 20;
/// Pieces of placed tiles in all of a map's layers, where a piece is a tile's share of one block.
pub const PIECES: u64 = 64 << 20;
/// Blocks in a streamed level. At two bytes each, they fill half of the ROM.
pub const LEVEL_BLOCKS: usize = 4 << 20;
/// Bytes in a streamed level's blocks and their grid.
pub const LEVEL_BYTES: usize = 12 << 20;
/// Bytes in the frames of animated tiles, at 8 bpp.
pub const ANIMATED_TILE_BYTES: usize = 3 << 20;
/// Bytes of a map's objects, tiles and properties, and of a sheet's animations.
pub const DATA_BYTES: usize = 16 << 20;

/// Refuses a picture of this size if it is empty or too large.
pub(crate) fn check_size(width: u64, height: u64) -> Result<(), String> {
    if width.min(height) == 0 {
        return Err(format!("it has {width}×{height} pixels; save it again with a size"));
    }
    if width.max(height) > SIDE || width * height > PIXELS {
        return Err(format!(
            "{width}×{height} pixels is past the limit of {SIDE} a side and {PIXELS} in all; make it smaller"
        ));
    }
    Ok(())
}
