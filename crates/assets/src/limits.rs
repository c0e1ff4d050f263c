//! The largest inputs that are accepted. Anything larger is refused before it is unpacked.

/// Bytes in a PNG file.
pub const PICTURE_FILE_BYTES: u64 = 256 << 20;
/// Pixels along a side of a picture or of a drawn map.
pub const SIDE: u64 = 32_768;
/// Pixels in a picture, in a drawn map, and in all of a map's pictures together.
pub const PIXELS: u64 = 64 << 20;
/// Bytes in a map file, and in all of its tileset files together.
pub const MAP_FILE_BYTES: u64 = 32 << 20;
/// Layers, chunks, objects and other elements in a map file, and in all of its tileset files together.
pub const MAP_ELEMENTS: usize = 200_000;
/// Cells in all of a map's layers together.
pub const MAP_CELLS: u64 = 8 << 20;
/// Pixels in all of a map's placed tiles together, covered or not.
pub const DRAWN_PIXELS: u64 = 512 << 20;

/// Refuses a picture of this size if it is too large.
pub(crate) fn check_size(width: u64, height: u64) -> Result<(), String> {
    if width.max(height) > SIDE || width * height > PIXELS {
        return Err(format!(
            "{width}×{height} pixels is past the limit of {SIDE} a side and {PIXELS} in all; make it smaller"
        ));
    }
    Ok(())
}
