//! The picture being drawn and the last complete one.

use bytemuck::{Pod, Zeroable};
use slope7_regs::timing::{HEIGHT, WIDTH};

use super::pixel::SLACK;

const BYTES: usize = 4 * WIDTH * HEIGHT;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Picture([u8; BYTES + 4 * SLACK]);

pub(crate) struct Pictures {
    complete: Box<Picture>,
    drawing: Box<Picture>,
}

impl Pictures {
    pub fn new() -> Self {
        let mut complete: Box<Picture> = bytemuck::zeroed_box();
        complete.0.as_chunks_mut().0.fill(super::rgba(0));
        Self { complete, drawing: bytemuck::zeroed_box() }
    }

    pub fn complete(&self) -> &[u8] {
        &self.complete.0[..BYTES]
    }

    /// The first `pixels` pixels of the picture being drawn.
    pub fn drawn(&self, pixels: usize) -> &[u8] {
        &self.drawing.0[..4 * pixels]
    }

    /// The picture being drawn, from line `y` on. What lies ahead of the beam may be overwritten freely.
    #[inline(always)]
    pub fn line(&mut self, y: usize) -> &mut [u8] {
        &mut self.drawing.0[4 * WIDTH * y..]
    }

    pub fn swap(&mut self) {
        std::mem::swap(&mut self.complete, &mut self.drawing);
    }

    pub fn restore(&mut self, complete: &[u8], partial: &[u8]) {
        self.complete.0[..BYTES].copy_from_slice(complete);
        self.drawing.0[..partial.len()].copy_from_slice(partial);
    }
}
