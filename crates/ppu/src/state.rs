//! Saving and restoring the accelerator.

use serde::{Deserialize, Serialize};

use crate::blitter::Blitter;
use crate::hdma::Hdma;
use crate::{Ppu, video};

/// More than 6,000 years of the machine's time, and far from overflowing.
const LAST_CYCLE: u64 = 1 << 62;

/// A state that no run can reach, so it must have been damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved state of the {0} is not one that the machine can be in")]
pub struct InvalidState(pub &'static str);

/// All of the accelerator except video memory and the pictures: about 4 KiB.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PpuState {
    cycle: u64,
    registers: Vec<u32>,
    palette: Vec<u16>,
    sprite_table: Vec<u32>,
    /// The sprites' pixels that were read for the line being drawn.
    sprite_line: Vec<u16>,
    blitter: Blitter,
    hdma: Hdma,
}

impl PpuState {
    /// The first cycle that had not run.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }
}

impl Ppu {
    /// The state, once [`Ppu::settle`] has brought it up to date.
    pub fn state(&self) -> PpuState {
        PpuState {
            cycle: self.time,
            registers: self.display.registers.words().to_vec(),
            palette: self.palette().to_vec(),
            sprite_table: self.sprite_table().to_vec(),
            sprite_line: self.display.sprite_line().to_vec(),
            blitter: self.blitter.clone(),
            hdma: self.hdma.clone(),
        }
    }

    /// Goes to a saved state, or changes nothing. The pictures are not part of it.
    pub fn restore(&mut self, state: &PpuState, video: &[u8]) -> Result<(), InvalidState> {
        let check = |is_valid: bool, part| if is_valid { Ok(()) } else { Err(InvalidState(part)) };
        check(state.cycle < LAST_CYCLE, "clock")?;
        check(video.len() == video::SIZE, "video memory")?;
        check(state.blitter.is_valid(), "blitter")?;
        check(state.hdma.is_valid(state.cycle), "HDMA channels")?;
        check(matches!(state.sprite_line.len(), 0 | 256), "sprites")?;
        let registers = state.registers[..].try_into().map_err(|_| InvalidState("display registers"))?;
        let palette = state.palette[..].try_into().map_err(|_| InvalidState("palette"))?;
        let sprite_table = state.sprite_table[..].try_into().map_err(|_| InvalidState("sprite table"))?;

        self.video.0[..video::SIZE].copy_from_slice(video);
        self.display.load_tables(palette, sprite_table);
        self.display.restore(state.cycle, registers, &state.sprite_line);
        (self.blitter, self.hdma) = (state.blitter.clone(), state.hdma.clone());
        self.yielded.clear();
        (self.time, self.horizon) = (state.cycle, state.cycle);
        Ok(())
    }

    /// Puts back what [`Ppu::picture`] and [`Ppu::partial_picture`] gave in the current state.
    pub fn restore_pictures(&mut self, complete: &[u8], partial: &[u8]) -> Result<(), InvalidState> {
        if complete.len() != self.picture().len() || partial.len() != self.partial_picture().len() {
            return Err(InvalidState("picture"));
        }
        self.display.pictures.restore(complete, partial);
        Ok(())
    }
}
