//! Shapes kept in video memory, which the blitter draws with no help from the CPU.

use super::{Canvas, Target};
use crate::regs::{ListHeader, blit};
use crate::video::{self, Memory};
use crate::{Point, hw, irq};

const REGISTERS: usize = ListHeader::LOAD.width as usize;
/// What `clear` fills in a list, which does not know what it will be run onto, or where.
const ANYWHERE: Target = Target {
    address: 0,
    stride: 0,
    clip_min: Point::new(-1024, -1024).bits(),
    clip_max: Point::new(1024, 1024).bits(),
};

/// A blit list. Draw shapes into it once, then [`run`](Self::run) it onto any target, at any offset,
/// as often as you like. A shape takes 4 bytes, and 4 more for each register that differs from the
/// shape before: 84 at most.
#[derive(Debug)]
#[repr(C)]
pub struct BlitList {
    address: u32,
    end: u32,
    limit: u32,
    /// The registers whose working copies will hold `values`, and those that the next shape loads.
    known: u32,
    changed: u32,
    values: [u32; 20],
}

impl BlitList {
    /// An empty list with room for `bytes` of shapes, in tile memory.
    #[track_caller]
    pub fn new(bytes: u32) -> Self {
        let address = Memory::Tiles.alloc(bytes.saturating_add(4));
        video::write(address, 0u32);
        Self { address, end: address, limit: address + bytes, known: 0, changed: 0, values: [0; REGISTERS] }
    }

    /// Empties the list, once the blitter is done with it.
    pub fn reset(&mut self) {
        irq::wait_for_blitter();
        (self.end, self.known) = (self.address, 0);
        video::write(self.end, 0u32);
    }

    /// How many bytes its shapes take.
    pub fn bytes(&self) -> u32 {
        self.end - self.address
    }

    /// Starts drawing the list onto `target`, moved by `offset`, and returns.
    pub fn run(&self, target: &Target, offset: Point) {
        super::trapezoid::aim(&mut { *target });
        hw::write(blit::OFFSET, offset.bits());
        hw::write(blit::LIST, self.address);
    }
}

impl Canvas for BlitList {
    fn target(&self) -> &Target {
        &ANYWHERE
    }

    /// The target and the offset are left to [`run`](Self::run).
    #[inline(never)]
    fn set(&mut self, register: u32, value: u32) {
        let index = (register - blit::CTRL) as usize / 4;
        let loadable = index < REGISTERS && !(blit::DST..=blit::CLIP_MAX).contains(&register);
        if loadable && (self.known >> index & 1 == 0 || self.values[index] != value) {
            self.values[index] = value;
            self.changed |= 1 << index;
        }
    }

    fn go(&mut self) {
        let header = self.end;
        assert!(header + 4 + 4 * self.changed.count_ones() <= self.limit, "the blit list is full");
        for index in (0..REGISTERS).filter(|index| self.changed >> index & 1 != 0) {
            self.end += 4;
            video::write(self.end, self.values[index]);
        }
        self.end += 4;
        // The header goes last, so that the list is whole even while it runs.
        video::write(self.end, 0u32);
        video::write(header, ListHeader::DRAW.bits() | self.changed);
        self.known |= core::mem::take(&mut self.changed);
    }
}
