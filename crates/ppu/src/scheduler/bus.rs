//! Reads and writes by the owner of the system bus.

use slope7_regs::memory::{self, DISPLAY_REGISTERS};
use slope7_regs::timing::DOT_CYCLES;
use slope7_regs::{blit, hdma};

use super::Core;
use crate::display::PREFETCH_DOTS;
use crate::video::{self, Extent};
use crate::{DisplayRegisters, Probe};

/// The bits of an access of `bytes` bytes at `address`, in place in its word.
#[inline(always)]
fn byte_mask(address: u32, bytes: u32) -> u32 {
    u32::MAX >> (32 - 8 * bytes.clamp(1, 4)) << (8 * (address & 3))
}

#[inline(always)]
fn extract(word: u32, address: u32, bytes: u32) -> u32 {
    (word & byte_mask(address, bytes)) >> (8 * (address & 3))
}

#[inline(always)]
fn insert(word: u32, address: u32, bytes: u32, value: u32) -> u32 {
    let byte_mask = byte_mask(address, bytes);
    word & !byte_mask | value << (8 * (address & 3)) & byte_mask
}

impl Core {
    /// The register of the display, the blitter or HDMA at `offset`; 0 where there is none.
    #[inline]
    pub fn register(&self, offset: u32) -> u32 {
        match offset {
            _ if DISPLAY_REGISTERS.contains(&offset) => self.display.registers.load(offset),
            blit::CTRL..=blit::OFFSET => self.blitter.register(offset),
            hdma::ENABLE.. => self.hdma.register(offset),
            _ => 0,
        }
    }

    /// Writes a register in `cycle`. `GO` and `LIST` must wait until the blitter is not busy.
    #[inline(always)]
    pub fn store_register(&mut self, offset: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        match offset {
            _ if DISPLAY_REGISTERS.contains(&offset) => self.store_display(offset, value, cycle, probe),
            blit::GO | blit::LIST => {
                self.catch_up(cycle + 1, probe);
                self.blitter.start((offset == blit::LIST).then_some(value));
                self.blit_deadline = cycle + 1;
            }
            blit::CTRL..=blit::OFFSET => self.blitter.set_register(offset, value),
            hdma::ENABLE.. => self.hdma.set_register(offset, value),
            _ => {}
        }
    }

    /// Writes the register at `offset` if it is one of the blitter's `CTRL` to `V_ROW`, which only keep
    /// their value. Returns whether it was. Unlike [`Core::store_register`], this is small enough to be
    /// inlined into each of a CPU's handlers.
    #[inline(always)]
    pub fn try_store_shape_register(&mut self, offset: u32, value: u32) -> bool {
        // Rotating makes a misaligned offset a large number, so one comparison tests both.
        let index = offset.wrapping_sub(blit::CTRL).rotate_right(2);
        let is_shape_register = index <= (blit::V_ROW - blit::CTRL) / 4;
        if is_shape_register {
            self.blitter.set_word(index as usize, value);
        }
        is_shape_register
    }

    #[inline(always)]
    fn store_display(&mut self, offset: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        if self.display.is_in_blanking(cycle) && DisplayRegisters::is_layer_position(offset) {
            self.display.set_layer_position(offset, value);
        } else if let Some(value) = self.display.registers.change(offset, value) {
            self.change_display(offset, value, cycle, probe);
        }
    }

    fn change_display(&mut self, offset: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        let port = self.display.port;
        if cycle >= self.display.next_event || DisplayRegisters::affects_port(offset) {
            self.catch_up(cycle + 1, probe);
        }
        self.display.write_register(offset, value, cycle + 1);
        if self.display.port != port && self.blitter.is_busy() {
            self.blit_deadline = cycle + 1;
        }
    }

    /// Reads the palette or the sprite table.
    #[inline]
    pub fn load_table(&self, address: u32, bytes: u32) -> u32 {
        extract(self.table_word(address), address, bytes)
    }

    #[inline(always)]
    fn table_word(&self, address: u32) -> u32 {
        let index = address as usize / 4;
        if address < memory::SPRITES.base {
            self.display.palette.word(index)
        } else {
            self.display.sprites.word(index)
        }
    }

    /// Writes the palette or the sprite table in `cycle`.
    #[inline(always)]
    pub fn store_table(&mut self, address: u32, bytes: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        let old = self.table_word(address);
        let (index, word) = (address as usize / 4, insert(old, address, bytes, value));
        if word == old {
            return;
        }
        if cycle >= self.display.next_event {
            self.catch_up(cycle + 1, probe);
        }
        if address < memory::SPRITES.base {
            self.display.write_palette(index, word, cycle + 1);
        } else {
            self.display.sprites.set_word(index, word);
        }
    }

    /// Reads video memory in `cycle`, which must be a slot.
    #[inline]
    pub fn load_video(&mut self, address: u32, bytes: u32, cycle: u64, probe: &mut impl Probe) -> u32 {
        self.take_slot(cycle, Extent::of_word(address), false, probe);
        extract(u32::from_le_bytes(self.video.array(address & !3)), address, bytes)
    }

    /// Writes the start of `bytes` to video memory as DMA would from cycle `now` on: each unit of `unit`
    /// bytes goes in the first slot after a cycle for its read, and before `limit`. Returns how many
    /// units it wrote, and the cycle after the last. It stops, perhaps at once, where the blitter or a
    /// layer may touch the same bytes; the caller must then go unit by unit.
    #[inline]
    pub fn stream_video(
        &mut self,
        address: u32,
        bytes: &[u8],
        unit: usize,
        now: u64,
        limit: u64,
        probe: &mut impl Probe,
    ) -> (usize, u64) {
        self.catch_up(now, probe);
        let first = address & video::MASK;
        let bytes = &bytes[..bytes.len().min(video::SIZE - first as usize)];
        let (extent, is_busy) =
            (|length: usize| Extent { first, last: first + length as u32 - 1 }, self.blitter.is_busy());
        self.bus_wrote_during_blit |= is_busy;
        let limit = if is_busy { limit.min(self.update_blit_deadline(now)) } else { limit };
        if bytes.is_empty() || is_busy && !self.may_run_ahead_of_blitter(extent(bytes.len()), true) {
            return (0, now);
        }
        let is_racing = self.display.readers(extent(bytes.len())) != 0;
        let limit = limit.min(self.display.next_event).min(if is_racing {
            now + PREFETCH_DOTS * DOT_CYCLES
        } else {
            limit
        });
        let slots =
            self.display.current_port().stream(now, limit).take(bytes.len().checked_div(unit).unwrap_or(0));
        let (units, end) = slots.clone().fold((0, now), |(units, _), slot| (units + 1, slot + 1));
        if units == 0 || self.display.prepare_for_writes(extent(units * unit), now..end, &self.video) != 0 {
            return (0, now);
        }
        self.display.planes.invalidate(|| extent(units * unit));
        self.video.0[first as usize..][..units * unit].copy_from_slice(&bytes[..units * unit]);
        if is_busy {
            slots.for_each(|slot| self.note_bus_slot(slot));
        } else {
            self.time = end;
        }
        (units, end)
    }

    /// Writes video memory in `cycle`, which must be a slot.
    #[inline(always)]
    pub fn store_video(&mut self, address: u32, bytes: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        let extent @ Extent { first, .. } = Extent::of_word(address);
        self.take_slot(cycle, extent, true, probe);
        let old = u32::from_le_bytes(self.video.array(first));
        let word = insert(old, address, bytes, value);
        if word != old {
            if extent.overlaps(self.blit_footprint.list_words) {
                self.blit_deadline = self.blit_deadline.min(cycle + 1);
            }
            self.display.prepare_for_write(extent, cycle + 1, &self.video);
            self.display.planes.invalidate(|| extent);
            *self.video.array_mut(first) = word.to_le_bytes();
        }
    }
}
