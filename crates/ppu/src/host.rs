//! Driving the accelerator from a host program, which takes no cycles of its own.

use slope7_regs::timing::{FRAME_CYCLES, next_vblank};
use slope7_regs::{blit, memory};

use crate::{BusFault, Ppu, TableMemory};

/// [`Ppu::finish_blit`] gives up after a minute of the machine's time, since a list need not end.
const LONGEST_BLIT: u64 = 3600 * FRAME_CYCLES;

impl Ppu {
    /// Writes a register as the current cycle is about to begin. A write to the blitter's `GO` or
    /// `LIST` does nothing while it is busy: see [`Ppu::finish_blit`].
    pub fn write_register(&mut self, offset: u32, value: u32) {
        match offset {
            _ if !offset.is_multiple_of(4) => {}
            _ if memory::DISPLAY_REGISTERS.contains(&offset) => {
                if let Some(value) = self.display.registers.change(offset, value) {
                    self.display.write_register(offset, value, self.time);
                }
            }
            blit::GO | blit::LIST if self.blitter.is_busy() => {}
            blit::GO | blit::LIST => self.blitter.start((offset == blit::LIST).then_some(value)),
            _ => self.store_register(offset, value, self.time, &mut ()),
        }
        self.horizon = self.time;
    }

    /// Writes bytes at a bus address as the current cycle is about to begin. Any that fall outside
    /// video memory, the palette and the sprite table are left out.
    pub fn write_bytes(&mut self, address: u32, bytes: &[u8]) {
        self.display.compose_before(self.time, &self.video);
        self.display.forget_unfinished();
        self.horizon = self.time;
        let overlay = |region: memory::Region, contents: &mut [u8]| {
            let start = address.max(region.base);
            let end = (u64::from(address) + bytes.len() as u64).min(region.end().into()) as u32;
            if start < end {
                let part = &bytes[(start - address) as usize..(end - address) as usize];
                contents[(start - region.base) as usize..][..part.len()].copy_from_slice(part);
            }
        };
        overlay(memory::VIDEO, &mut self.video.0[..]);
        if address < memory::SPRITES.end() {
            let (mut colors, mut table) = (*self.palette(), *self.sprite_table());
            overlay(memory::PALETTE, bytemuck::cast_slice_mut(&mut colors));
            overlay(memory::SPRITES, bytemuck::cast_slice_mut(&mut table));
            self.display.load_tables(&colors, &table);
        }
    }

    /// Runs until the blitter is idle, with no HDMA, for a minute of the machine's time at most.
    /// Returns how many cycles that took.
    pub fn finish_blit(&mut self) -> u64 {
        let start = self.time;
        self.wait_for_blitter(start + LONGEST_BLIT, &mut ());
        self.hdma.skip_to(self.time);
        self.time - start
    }

    /// Runs to the start of the next vblank, which completes a picture, with no HDMA.
    pub fn run_frame(&mut self) {
        self.settle(next_vblank(self.time), &mut ());
        self.hdma.skip_to(self.time);
    }

    /// Runs until cycle `until`, with HDMA reading its tables from `tables`.
    pub fn run_with_hdma(&mut self, until: u64, tables: &impl TableMemory) -> Result<(), BusFault> {
        let mut now = self.time;
        while self.next_hdma(now) < until {
            now = self.next_hdma(now);
            self.update_blitter(now, &mut ());
            let limit = self.look_ahead(now).min(until);
            now = self.run_hdma(now, limit, tables, &mut ())?;
        }
        self.settle(until, &mut ());
        self.blit_fault().map_or(Ok(()), Err)
    }
}
