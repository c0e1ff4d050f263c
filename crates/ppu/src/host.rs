//! Driving the accelerator from a host program, which takes no cycles of its own.

use slope7_regs::timing::{FRAME_CYCLES, next_vblank};
use slope7_regs::{Sources, blit, memory};

use crate::scheduler::Core;
use crate::video::Extent;
use crate::{BusFault, Ppu, TableMemory};

/// [`Ppu::finish_blit`] gives up after a minute of the machine's time, since a list need not end.
const LONGEST_BLIT: u64 = 3600 * FRAME_CYCLES;

impl Ppu {
    /// Writes a register as the current cycle is about to begin. An offset that names none is ignored.
    /// A write to the blitter's `GO` or `LIST` does nothing while it is busy: see [`Ppu::finish_blit`].
    pub fn write_register(&mut self, offset: u32, value: u32) {
        let core = &mut self.core;
        match offset {
            _ if !offset.is_multiple_of(4) => {}
            _ if memory::DISPLAY_REGISTERS.contains(&offset) => {
                if let Some(value) = core.display.registers.change(offset, value) {
                    core.display.write_register(offset, value, core.time);
                }
            }
            blit::GO | blit::LIST if core.blitter.is_busy() => {}
            blit::GO | blit::LIST => core.blitter.start((offset == blit::LIST).then_some(value)),
            _ => core.store_register(offset, value, core.time, &mut ()),
        }
        core.blit_deadline = core.time;
    }

    /// Writes bytes at a bus address as the current cycle is about to begin. Any that fall outside
    /// video memory, the palette and the sprite table are left out.
    pub fn write_bytes(&mut self, address: u32, bytes: &[u8]) {
        self.core.display.reset_line_work();
        self.core.blit_deadline = self.core.time;
        let overlay = |region: memory::Region, contents: &mut [u8]| {
            let start = address.max(region.base);
            let end = (u64::from(address) + bytes.len() as u64).min(region.end().into()) as u32;
            if start < end {
                let part = &bytes[(start - address) as usize..(end - address) as usize];
                contents[(start - region.base) as usize..][..part.len()].copy_from_slice(part);
            }
        };
        self.core.display.planes.invalidate(|| Extent::ALL);
        overlay(memory::VIDEO, &mut self.core.video.0[..]);
        if address < memory::SPRITES.end() {
            let (mut colors, mut table) = (*self.palette(), *self.sprite_table());
            overlay(memory::PALETTE, bytemuck::cast_slice_mut(&mut colors));
            overlay(memory::SPRITES, bytemuck::cast_slice_mut(&mut table));
            self.core.display.load_tables(&colors, &table);
        }
    }

    /// Leaves sources out of the picture, for a debugger. Timing is not affected.
    pub fn mute(&mut self, sources: Sources) {
        self.core.display.mute(sources);
    }

    /// Runs until the blitter is idle, with no HDMA, for a minute of the machine's time at most.
    /// Returns how many cycles that took.
    pub fn finish_blit(&mut self) -> u64 {
        let start = self.cycle();
        self.run_without_hdma(|core| {
            core.wait_for_blitter(start + LONGEST_BLIT, &mut ());
            core.time
        });
        self.cycle() - start
    }

    /// Runs to the start of the next vblank, which completes a picture, with no HDMA.
    pub fn run_frame(&mut self) {
        self.run_without_hdma(|core| next_vblank(core.time));
    }

    fn run_without_hdma(&mut self, scheduler: impl FnOnce(&mut Core) -> u64) {
        let start = self.cycle();
        self.run_scheduled(&mut (), |core, _| scheduler(core));
        if self.cycle() > start {
            self.core.hdma.skip_to(self.core.time);
        }
    }

    /// Runs every cycle before `until`, with HDMA reading its tables from `tables`. A fault by HDMA ends
    /// the run after its cycle, and the channels then rest until the next frame.
    pub fn run_with_hdma(&mut self, until: u64, tables: &impl TableMemory) -> Result<(), BusFault> {
        let mut hdma_fault = None;
        self.run_scheduled(&mut (), |core, probe| {
            let mut now = core.time;
            while core.next_hdma(now) < until {
                now = core.next_hdma(now);
                core.update_blitter(now, probe);
                let limit = core.update_blit_deadline(now).min(until);
                match core.run_hdma(now, limit, tables, probe) {
                    Ok(end) => now = end,
                    Err(fault) => {
                        core.hdma.abandon_frame(fault.cycle + 1);
                        return hdma_fault.insert(fault).cycle + 1;
                    }
                }
            }
            until
        });
        hdma_fault.or(self.blit_fault()).map_or(Ok(()), Err)
    }
}
