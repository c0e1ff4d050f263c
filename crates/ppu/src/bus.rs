//! Reads and writes by the owner of the system bus. Accesses are aligned, and cycles only grow.

use slope7_regs::memory::{self, DISPLAY_REGISTERS};
use slope7_regs::timing::DOT_CYCLES;
use slope7_regs::{blit, hdma};

use crate::display::LOOK_AHEAD_DOTS;
use crate::video::{self, Extent};
use crate::{DisplayRegisters, Ppu, Probe};

/// The bits of an access of `bytes` bytes at `address`, in place in its word.
#[inline(always)]
fn lanes(address: u32, bytes: u32) -> u32 {
    u32::MAX >> (32 - 8 * bytes) << (8 * (address & 3))
}

#[inline(always)]
fn extract(word: u32, address: u32, bytes: u32) -> u32 {
    (word & lanes(address, bytes)) >> (8 * (address & 3))
}

#[inline(always)]
fn insert(word: u32, address: u32, bytes: u32, value: u32) -> u32 {
    let lanes = lanes(address, bytes);
    word & !lanes | value << (8 * (address & 3)) & lanes
}

impl Ppu {
    /// The register of the display, the blitter or HDMA at `offset`; 0 where there is none.
    #[inline]
    pub fn register(&self, offset: u32) -> u32 {
        match offset {
            _ if DISPLAY_REGISTERS.contains(&offset) => self.display.registers.get(offset),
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
                self.horizon = cycle + 1;
            }
            blit::CTRL..=blit::OFFSET => self.blitter.set_register(offset, value),
            hdma::ENABLE.. => self.hdma.set_register(offset, value),
            _ => {}
        }
    }

    /// Writes the blitter's register number `index`, from 0 for `CTRL` to 19 for `V_ROW`. It is
    /// small enough to go into each of a CPU's handlers, which [`Ppu::store_register`] is not.
    ///
    /// # Panics
    ///
    /// If `index` is past the shape's registers.
    #[inline(always)]
    pub fn set_shape_register(&mut self, index: usize, value: u32) {
        self.blitter.set_word(index, value);
    }

    #[inline(always)]
    fn store_display(&mut self, offset: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        if self.display.is_blank(cycle) && DisplayRegisters::moves_layer(offset) {
            self.display.move_layer(offset, value);
        } else if let Some(value) = self.display.registers.change(offset, value) {
            self.change_display(offset, value, cycle, probe);
        }
    }

    fn change_display(&mut self, offset: u32, value: u32, cycle: u64, probe: &mut impl Probe) {
        let port = self.display.port;
        if cycle >= self.display.next_event || DisplayRegisters::loads_port(offset) {
            self.catch_up(cycle + 1, probe);
        }
        self.display.write_register(offset, value, cycle + 1);
        if self.display.port != port && self.blitter.is_busy() {
            self.horizon = cycle + 1;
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

    /// Writes the start of `bytes` to video memory as DMA would from cycle `now` on: each unit in the
    /// first slot after a cycle for its read, and before `limit`. Returns how many units that was,
    /// and the cycle after the last. It stops at whatever needs a closer look, perhaps at once.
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
        self.is_sharing |= is_busy;
        let limit = if is_busy { limit.min(self.look_ahead(now)) } else { limit };
        if bytes.is_empty() || is_busy && !self.may_overtake(extent(bytes.len()), true) {
            return (0, now);
        }
        let is_near = self.display.readers(extent(bytes.len())) != 0;
        let limit = limit.min(self.display.next_event).min(if is_near {
            now + LOOK_AHEAD_DOTS * DOT_CYCLES
        } else {
            limit
        });
        let slots = self.display.current_port().stream(now, limit).take(bytes.len() / unit);
        let (units, end) = slots.clone().fold((0, now), |(units, _), slot| (units + 1, slot + 1));
        if units == 0 || self.display.make_way(extent(units * unit), now..end, &self.video) != 0 {
            return (0, now);
        }
        self.video.0[first as usize..][..units * unit].copy_from_slice(&bytes[..units * unit]);
        if is_busy {
            slots.for_each(|slot| self.yield_slot(slot));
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
            if extent.overlaps(self.reach.list_words) {
                self.horizon = self.horizon.min(cycle + 1);
            }
            self.display.expect_write(extent, cycle + 1, &self.video);
            *self.video.array_mut(first) = word.to_le_bytes();
        }
    }
}
