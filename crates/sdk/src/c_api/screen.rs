//! The double-buffered screen, and text.

use super::{slice, string};
use crate::hdma::{self, Builder};
use crate::regs::Sources;
use crate::{Color, Fixed, Fog, Ink, Matrix, Plane, Point, Screen, Sprite, Text, Vec2, View};
use core::ffi::c_char;
use core::fmt::Write;

static mut TABLE: Option<Builder> = None;

pub(super) fn screen() -> &'static mut Screen {
    unsafe { Screen::steal() }
}

unsafe fn add_entry(lines: i32, each_line: bool, records: *const u32) {
    let table = &raw mut TABLE;
    let room = unsafe { &mut *table }.as_mut().expect("call s7_hdma_begin first").entry(lines, each_line);
    room.copy_from_slice(unsafe { slice(records, room.len() as u32) });
}

/// Sleeps until the blitter is done and vblank starts, then shows together all that the
/// `s7_screen_` and `s7_hdma_` functions were given. Sprites are given anew for each frame; all else stays.
#[unsafe(no_mangle)]
pub extern "C" fn s7_present() {
    unsafe { TABLE = None };
    screen().present();
}

/// Sets a display register, given by its `OFS_` offset.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_set(offset: u32, value: u32) {
    screen().set(offset, value);
}

/// Says which `SOURCE_` bits are on the main screen. Layers and sprites join it when they are set.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_show(sources: u32) {
    screen().show(Sources::from_bits_retain(sources));
}

/// Shows a plane on layer 0, 1, 2 or 3.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_layer(layer: u32, plane: &Plane) {
    screen().layer(layer, *plane);
}

/// Puts (x, y) of a layer's plane at the top left of the picture.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_scroll(layer: u32, x: Fixed, y: Fixed) {
    screen().scroll(layer, Vec2::new(x, y));
}

/// Shows a picture-sized bitmap of two pages on a layer, to draw in through `s7_canvas`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_bitmap(layer: u32, depth: u32) {
    screen().bitmap(layer, depth);
}

/// Adds a sprite to the next frame, behind those added before it.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_sprite(sprite: Sprite, x: i32, y: i32) {
    screen().sprite(sprite.at(Point::new(x, y)));
}

/// Shows a Mode 7 layer flat through a matrix, with `pivot` of its plane at `on_screen`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_transform(layer: u32, matrix: &Matrix, pivot: Vec2, on_screen: Point) {
    screen().transform(layer, *matrix, pivot, on_screen);
}

/// Shows a Mode 7 layer in perspective, and hides it beyond the horizon.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_floor(layer: u32, view: &View) {
    screen().floor(layer, view);
}

/// Shows a layer only above the floor's horizon.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_sky(layer: u32) {
    screen().sky(layer);
}

/// Fades the `SOURCE_` bits into fog, by the depth of the floor on each line.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_fog(sources: u32, view: &View, fog: &Fog) {
    screen().fog(Sources::from_bits_retain(sources), view, fog);
}

/// Shades the backdrop through the stops over the first `lines` lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_screen_gradient(lines: i32, stops: *const Color, stop_count: u32) {
    screen().gradient(lines, unsafe { slice(stops, stop_count) });
}

/// Starts a new table for a display register's offset or an address, in place of any that it has.
#[unsafe(no_mangle)]
pub extern "C" fn s7_hdma_begin(target: u32, record_words: u32) {
    unsafe { TABLE = Some(screen().builder(target, record_words as usize)) };
}

/// Adds a record that is written once and kept for `lines` lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_hdma_hold(lines: i32, record: *const u32) {
    unsafe { add_entry(lines, false, record) }
}

/// Adds a record for each of the next `lines` lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_hdma_each_line(lines: i32, records: *const u32) {
    unsafe { add_entry(lines, true, records) }
}

/// Drops the table for `target`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_hdma_stop(target: u32) {
    screen().stop_hdma(target);
}

/// Points a channel at a table of your own, from the next frame on. `target` is an address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_channel_start(channel: u32, target: u32, record_words: u32, table: *const u32) {
    hdma::start(channel, target, record_words, unsafe { slice(table, 1) });
}

/// Shows a grid of 32 by 28 characters on layer 3, in front of everything.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_text() -> Text {
    screen().text()
}

/// Empties the grid.
#[unsafe(no_mangle)]
pub extern "C" fn s7_text_clear(text: &mut Text) {
    text.clear();
}

/// Sets the colour of what is written next.
#[unsafe(no_mangle)]
pub extern "C" fn s7_text_ink(text: &mut Text, ink: Ink) {
    text.ink(ink);
}

/// Writes from a place on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_text_print(text: &mut Text, column: u32, row: u32, characters: *const c_char) {
    text.print(column, row, unsafe { string(characters) });
}

/// Writes a number at the cursor, padded on the left to `width`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_text_int(text: &mut Text, value: i32, width: u8) {
    let _ = write!(text, "{value:width$}", width = width.into());
}
