//! Saving and restoring the accelerator.

use slope7_regs::{Block, blit, display, hdma, hdma_channel, layer};
use slope7_state::{Accelerator, InvalidState, Registers};

use crate::blitter::Blitter;
use crate::display::sprite_line_from_state;
use crate::hdma::Hdma;
use crate::{DisplayRegisters, Ppu, video};

/// More than 6,000 years of the machine's time, and far from overflowing.
const LAST_CYCLE: u64 = 1 << 62;
const DISPLAY: [&Block; 2] = [&display::BLOCK, &layer::BLOCK];
const ALL: [&Block; 5] = [&display::BLOCK, &layer::BLOCK, &blit::BLOCK, &hdma::BLOCK, &hdma_channel::BLOCK];

impl Ppu {
    /// The state of all but video memory and the pictures.
    pub fn state(&self) -> Accelerator {
        Accelerator {
            registers: Registers::offsets_in(&ALL).map(|offset| (offset, self.register(offset))).collect(),
            palette: self.palette().to_vec(),
            sprite_table: self.sprite_table().to_vec(),
            sprite_pixels: self.core.display.sprite_line_state(),
            hdma_channels: self.core.hdma.channel_states(),
            hdma_turn: self.core.hdma.turn_state(),
            blit: self.core.blitter.state(),
        }
    }

    /// Goes to the state that was saved before `cycle`, or changes nothing. The pictures are not part of it.
    pub fn restore(&mut self, cycle: u64, state: &Accelerator, video: &[u8]) -> Result<(), InvalidState> {
        InvalidState::check(cycle < LAST_CYCLE, "clock")?;
        InvalidState::check(video.len() == video::SIZE, "video memory")?;
        let blitter = Blitter::from_state(state)?;
        let hdma = Hdma::from_state(state, cycle)?;
        let sprite_line = sprite_line_from_state(&state.sprite_pixels)?;
        let palette = state.palette[..].try_into().map_err(|_| InvalidState("palette"))?;
        let sprite_table = state.sprite_table[..].try_into().map_err(|_| InvalidState("sprite table"))?;
        let mut registers = DisplayRegisters::default();
        Registers::offsets_in(&DISPLAY).for_each(|offset| registers.set(offset, state.registers.get(offset)));

        self.core.video.0[..video::SIZE].copy_from_slice(video);
        self.core.display.load_tables(palette, sprite_table);
        self.core.display.restore(cycle, registers, &sprite_line);
        (self.core.blitter, self.core.hdma) = (blitter, hdma);
        self.core.bus_slots.clear();
        (self.core.time, self.core.blit_deadline) = (cycle, cycle);
        Ok(())
    }

    /// Puts back what [`Ppu::picture`] and [`Ppu::partial_picture`] gave in the current state.
    pub fn restore_pictures(&mut self, complete: &[u8], partial: &[u8]) -> Result<(), InvalidState> {
        let fits = complete.len() == self.picture().len() && partial.len() == self.partial_picture().len();
        InvalidState::check(fits, "picture")?;
        self.core.display.pictures.restore(complete, partial);
        Ok(())
    }
}
