//! Video memory, the palette, and what describes their contents.

use super::slice;
use crate::draw::Image;
use crate::regs::{Bpp, Outside};
use crate::video::{self, Memory};
use crate::{Color, Plane, Rect, Sprite, palette};
use core::ffi::c_void;

fn depth(bits: u32) -> Bpp {
    assert!(matches!(bits, 1 | 2 | 4 | 8), "bits a pixel are 1, 2, 4 or 8");
    Bpp::from_field(bits.ilog2())
}

/// Reserves video memory and returns its address. It panics if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn s7_alloc(memory: Memory, bytes: u32) -> u32 {
    memory.alloc(bytes)
}

/// How many bytes are left.
#[unsafe(no_mangle)]
pub extern "C" fn s7_available(memory: Memory) -> u32 {
    memory.available()
}

/// Gives back an allocation and every later one in the same memory.
#[unsafe(no_mangle)]
pub extern "C" fn s7_free_from(address: u32) {
    video::free_from(address);
}

/// Reserves room for data, copies it there and returns its address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_load(memory: Memory, data: *const c_void, bytes: u32) -> u32 {
    memory.load(unsafe { slice(data.cast::<u8>(), bytes) })
}

/// Copies into video memory, the palette or the sprite table by DMA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_upload(address: u32, data: *const c_void, bytes: u32) {
    video::upload(address, unsafe { slice(data.cast::<u8>(), bytes) });
}

/// Sets bytes of video memory, the palette or the sprite table by DMA.
#[unsafe(no_mangle)]
pub extern "C" fn s7_video_fill(address: u32, bytes: u32, value: u8) {
    video::fill(address, bytes, value);
}

/// Sets one palette entry.
#[unsafe(no_mangle)]
pub extern "C" fn s7_palette_set(entry: u32, color: Color) {
    palette::set(entry, color);
}

/// Sets `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_palette_load(first: u32, colors: *const Color, count: u32) {
    palette::load(first, unsafe { slice(colors, count) });
}

/// Fills `count` entries with a ramp through the stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_palette_ramp(first: u32, count: u32, stops: *const Color, stop_count: u32) {
    palette::ramp(first, count, unsafe { slice(stops, stop_count) });
}

/// Fills `count` entries with those from `source`, mixed share/256 of the way to a colour.
#[unsafe(no_mangle)]
pub extern "C" fn s7_palette_shade(first: u32, count: u32, source: u32, toward: Color, share: u32) {
    palette::shade(first, count, source, toward, share);
}

/// Moves `count` colours from `first` up by one entry, and the last to the first.
#[unsafe(no_mangle)]
pub extern "C" fn s7_palette_cycle(first: u32, count: u32) {
    palette::cycle(first, count);
}

/// The 8-bit pixels that lie row after row from an address in video memory.
#[unsafe(no_mangle)]
pub extern "C" fn s7_image_at(address: u32, width: i32, height: i32) -> Image {
    Image::at(address, width, height)
}

/// A new image of index 0.
#[unsafe(no_mangle)]
pub extern "C" fn s7_image_new(memory: Memory, width: i32, height: i32) -> Image {
    Image::new(memory, width, height)
}

/// A new image with a copy of the pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_image_load(
    memory: Memory,
    width: i32,
    height: i32,
    pixels: *const c_void,
) -> Image {
    Image::load(memory, width, unsafe { slice(pixels.cast(), (width * height) as u32) })
}

/// A piece of an image. It shares the pixels.
#[unsafe(no_mangle)]
pub extern "C" fn s7_image_part(image: &Image, x: i32, y: i32, width: i32, height: i32) -> Image {
    image.part(Rect::new(x, y, width, height))
}

/// The same pixels with index 0 transparent.
#[unsafe(no_mangle)]
pub extern "C" fn s7_image_keyed(image: &Image) -> Image {
    image.keyed()
}

/// The same pixels with `offset` added to each index as it is drawn.
#[unsafe(no_mangle)]
pub extern "C" fn s7_image_tinted(image: &Image, offset: u8) -> Image {
    image.tinted(offset)
}

/// Loads a picture or map from `slope7 convert` into video memory, all but its palette.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_plane_load(
    ctrl: u32,
    map: *const c_void,
    map_bytes: u32,
    tiles: *const c_void,
    tile_bytes: u32,
) -> Plane {
    unsafe { Plane::load(ctrl, slice(map.cast(), map_bytes), slice(tiles.cast(), tile_bytes)) }
}

/// A tile map of `columns` by `rows` entries, each a power of two. `bpp` is 1, 2, 4 or 8.
#[unsafe(no_mangle)]
pub extern "C" fn s7_plane_tiled(map: u32, tiles: u32, columns: u32, rows: u32, bpp: u32) -> Plane {
    Plane::tiled(map, tiles, columns, rows, depth(bpp))
}

/// A bitmap whose sides are powers of two.
#[unsafe(no_mangle)]
pub extern "C" fn s7_plane_bitmap(address: u32, width: u32, height: u32, bpp: u32) -> Plane {
    Plane::bitmap(address, width, height, depth(bpp))
}

/// Sends a plane through the matrix. `outside` is a `LAYER_OUTSIDE_` value.
#[unsafe(no_mangle)]
pub extern "C" fn s7_plane_mode7(plane: &mut Plane, outside: u32) {
    *plane = plane.mode7().outside(Outside::from_field(crate::regs::LayerCtrl::OUTSIDE.get(outside)));
}

/// Puts a plane in front of all that has a smaller depth, from 0 to 15.
#[unsafe(no_mangle)]
pub extern "C" fn s7_plane_depth(plane: &mut Plane, depth: u32) {
    *plane = plane.depth(depth);
}

/// Puts a plane on a layer at once, for programs that never call `s7_present`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_plane_apply(plane: &Plane, layer: u32) {
    plane.apply(layer);
}

/// A sprite from tiles of 4 or 8 bits a pixel. Add `SPRITE_` bits to its attributes.
#[unsafe(no_mangle)]
pub extern "C" fn s7_sprite(tiles: u32, width: u32, height: u32, bpp: u32) -> Sprite {
    Sprite::new(tiles, width, height, depth(bpp))
}

/// A sprite that shows an image in tile memory.
#[unsafe(no_mangle)]
pub extern "C" fn s7_sprite_from_image(image: &Image) -> Sprite {
    Sprite::from_image(image)
}
