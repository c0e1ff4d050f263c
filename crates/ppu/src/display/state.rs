//! Saving and restoring the sprites' pixels of the line being drawn.

use slope7_regs::timing::WIDTH;
use slope7_state::{InvalidState, SpritePixel};

use super::Display;
use super::pixel::{BLENDS, ENTRY};
use super::sprites::PRIORITY_LOW;

/// Index 255 of a sprite whose `PALETTE` is 15.
const LAST_ENTRY: u16 = 16 * 15 + 255;

impl Display {
    pub fn sprite_line_state(&self) -> Vec<SpritePixel> {
        let opaque = (0..=u8::MAX).zip(self.sprite_line()).filter(|(_, pixel)| **pixel != 0);
        opaque
            .map(|(x, &pixel)| SpritePixel {
                x,
                entry: pixel & ENTRY,
                priority: (pixel / PRIORITY_LOW) as u8,
                blend: pixel & BLENDS != 0,
            })
            .collect()
    }
}

/// A whole line of pixels as the sprite unit holds them, or none if no sprite shows.
pub(crate) fn sprite_line_from_state(pixels: &[SpritePixel]) -> Result<Vec<u16>, InvalidState> {
    let mut line = vec![0; if pixels.is_empty() { 0 } else { WIDTH }];
    for &SpritePixel { x, entry, priority, blend } in pixels {
        InvalidState::check((1..=LAST_ENTRY).contains(&entry) && priority < 4, "sprites")?;
        line[usize::from(x)] = entry | (u16::from(priority) * PRIORITY_LOW) | if blend { BLENDS } else { 0 };
    }
    Ok(line)
}
