//! Sheets, animations, levels and random numbers.

use super::screen::screen;
use crate::art::ArtParts;
use crate::regs::SpriteAttributes as Attributes;
use crate::{Animation, Animator, Flip, Level, Point, Random, Rect, Sheet};

/// A piece of converted art, as in `&hero_art`. Its header defines it.
pub struct ConvertedArt(());

fn parts(art: *const ConvertedArt) -> ArtParts {
    unsafe { art.cast::<ArtParts>().read() }.checked()
}

/// Loads a sheet's frames, and its colours from `first_entry` on, which is a multiple of 16. It sets
/// `SPRITE_PALETTE`, so sheets that show together start within the same 256 entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_sheet_load(art: *const ConvertedArt, first_entry: u32) -> Sheet {
    Sheet::load_parts(parts(art), first_entry)
}

/// Adds a frame of a sheet to the next picture, with its top left corner at (x, y), if any of it shows.
/// `flags` are `SPRITE_` bits: the flips, which mirror it in place, `SPRITE_BLEND` and a priority.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_frame(sheet: &Sheet, frame: u32, x: i32, y: i32, flags: u32) {
    let flags = Attributes::from_bits_retain(flags);
    let flip = Flip { x: flags.contains(Attributes::FLIP_X), y: flags.contains(Attributes::FLIP_Y) };
    if let Some(mut sprite) = sheet.sprite(frame, Point::new(x, y), flip) {
        sprite.attributes |= (flags - Attributes::FLIP_X - Attributes::FLIP_Y).bits();
        screen().sprite(sprite);
    }
}

/// Gives the frame to show now, and moves on by a tick. Another `tag` than last time starts afresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_animate(animator: &mut Animator, art: *const ConvertedArt, tag: u32) -> u32 {
    animator.step(Animation::of_tag(&parts(art), tag), tag)
}

/// The frame that an animation shows `ticks` after its start, at 60 ticks a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_animation_frame(art: *const ConvertedArt, tag: u32, ticks: u32) -> u32 {
    Animation::of_tag(&parts(art), tag).frame(ticks)
}

/// Loads a picture or map of any size, with its colours from `first_entry` on, at a depth from 0 to 15.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_level_load(art: *const ConvertedArt, first_entry: u32, depth: u32) -> Level {
    Level::load_parts(parts(art), first_entry, 512).depth(depth)
}

/// The same, where a streamed level's plane has `window` pixels a side: 512, 1024 or 2048.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_level_load_with_window(
    art: *const ConvertedArt,
    first_entry: u32,
    depth: u32,
    window: u32,
) -> Level {
    Level::load_parts(parts(art), first_entry, window).depth(depth)
}

/// The camera that has (x, y) in the middle of the picture, as far as the level's edges allow.
#[unsafe(no_mangle)]
pub extern "C" fn s7_level_camera(level: &Level, x: i32, y: i32) -> Point {
    level.camera_on(Point::new(x, y))
}

/// Shows a level on a layer, with its pixel (x, y) at the top left. Call it for each frame: it streams
/// what comes into view and moves the animated tiles on. A level that fits a plane repeats.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_level(layer: u32, level: &mut Level, x: i32, y: i32) {
    screen().level(layer, level, Point::new(x, y));
}

/// Makes a level's plane hold this area of it, for a program that sets up the layer itself.
#[unsafe(no_mangle)]
pub extern "C" fn s7_level_stream(level: &mut Level, x: i32, y: i32, width: i32, height: i32) {
    level.stream(Rect::new(x, y, width, height));
}

/// Moves a level's animated tiles on by a tick, for a program that sets up the layer itself.
#[unsafe(no_mangle)]
pub extern "C" fn s7_screen_animate(level: &mut Level) {
    screen().animate(level);
}

/// Random numbers that follow from a seed.
#[unsafe(no_mangle)]
pub extern "C" fn s7_random_new(seed: u32) -> Random {
    Random::new(seed)
}

/// 32 random bits.
#[unsafe(no_mangle)]
pub extern "C" fn s7_random_bits(random: &mut Random) -> u32 {
    random.bits()
}

/// A whole or fixed-point number from `low` up to but not including `high`.
#[unsafe(no_mangle)]
pub extern "C" fn s7_random_range(random: &mut Random, low: i32, high: i32) -> i32 {
    random.range(low..high)
}
