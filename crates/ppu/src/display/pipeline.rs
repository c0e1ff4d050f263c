//! Drawing the current line in stages: fetching each layer, merging them into colours, finishing.
//!
//! Each stage keeps the dot that it has reached. Before a write, only the stage that reads its
//! target must reach the beam; earlier stages may run ahead, and later ones may lag. Whatever was
//! worked out past the beam from the old value is then dropped. For the registers that programs
//! change most in mid-line, even that stage only notes the old value, and still draws in one go.

use slope7_regs::timing::WIDTH;
use slope7_regs::{Sources, display, layer};

use super::compose::{Inputs, Passes};
use super::layer::{Fetcher, Layer};
use super::palette::Replaced;
use super::{Display, DisplayRegisters, Stage, layers_in};
use crate::video::VideoMemory;

/// A stage that a write has already interrupted on this line runs only this far ahead.
const CAUTIOUS_RUN: usize = 32;
/// Undoing a palette write takes a pass over the dots before it, so only this many are put off.
const MOST_REPLACED: usize = 16;

/// The dots that the stages after the layers have reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    merged: usize,
    pub finished: usize,
}

impl Progress {
    pub fn at(x: usize) -> Self {
        Self { merged: x, finished: x }
    }
}

/// How far a stage that has reached `done` goes when the dots before `end` are needed.
#[inline(always)]
fn run_ahead(done: usize, end: usize) -> usize {
    match done {
        _ if done >= end => done,
        0 => WIDTH,
        _ => end.max(done + CAUTIOUS_RUN).min(WIDTH),
    }
}

impl Display {
    /// Changes a register for the dots from `cycle` on.
    #[inline(always)]
    pub fn write_register(&mut self, offset: u32, value: u32, cycle: u64, video: &VideoMemory) {
        if let Some(inside) = offset.checked_sub(layer::BLOCK.base) {
            let (number, only_moves) =
                ((inside / layer::BLOCK.stride) as usize % 4, DisplayRegisters::moves_layer(offset));
            if self.stage == Stage::Drawing && self.needed & 1 << number != 0 {
                self.interrupt_layer(number, only_moves, cycle, video);
            }
            self.layers[number].is_decoded &= only_moves;
            self.frame_footprints.is_stale |= !only_moves;
            self.layers[number].is_aimed = false;
            self.move_layer(offset, value);
            if DisplayRegisters::loads_port(offset) {
                self.port = self.registers.port();
            }
        } else {
            if self.stage == Stage::Drawing {
                self.interrupt_composing(offset, cycle, video);
            }
            self.registers.set(offset, value);
            if !matches!(
                offset,
                display::BACKDROP
                    | display::FIXED
                    | display::BRIGHTNESS
                    | display::WINDOW0
                    | display::WINDOW1
            ) {
                self.update_screens();
            }
        }
    }

    /// Sets a layer's register, when nothing on the current line depends on it any more.
    #[inline(always)]
    pub fn move_layer(&mut self, offset: u32, value: u32) {
        self.frame_footprints.is_stale |= offset % layer::BLOCK.stride == layer::SCROLL_Y;
        self.registers.set(offset, value);
    }

    /// What depends on no earlier stage is only noted for the dots so far, and composed later.
    #[inline(never)]
    fn interrupt_composing(&mut self, offset: u32, cycle: u64, video: &VideoMemory) {
        let end = self.dots_before(cycle);
        match offset {
            display::BACKDROP | display::FIXED => {
                self.composer.note_colors(&self.registers, self.progress.finished, end)
            }
            display::WINDOW0 | display::WINDOW1 => {
                self.composer.note_zones(self.level, &self.registers, self.progress.merged, end);
                self.progress.merged = self.progress.merged.min(end);
            }
            _ => self.compose_before(cycle, video),
        }
    }

    #[inline(never)]
    fn interrupt_layer(&mut self, number: usize, only_moves: bool, cycle: u64, video: &VideoMemory) {
        let end = self.dots_before(cycle);
        if only_moves && self.layers[number].fetched < end {
            let (layer, mut fetcher) = self.layer(number, video);
            layer.release(&mut fetcher, end);
        } else {
            self.fetch_before(1 << number, cycle, video);
        }
        self.footprints.is_stale = true;
    }

    /// Changes a pair of colours for the dots from `cycle` on.
    #[inline(always)]
    pub fn write_palette(&mut self, index: usize, word: u32, cycle: u64, video: &VideoMemory) {
        if self.palette.replaced.len() == MOST_REPLACED {
            self.compose_before(cycle, video);
        }
        if self.stage == Stage::Drawing {
            let end = self.dots_before(cycle);
            if self.progress.merged < end {
                self.palette.replaced.push(Replaced { end, index, word: self.palette.word(index) });
            }
            self.progress.merged = self.progress.merged.min(end);
        }
        self.palette.set_word(index, word);
    }

    #[inline]
    pub(super) fn update_screens(&mut self) {
        self.port = self.registers.port();
        self.screens = self.registers.screens().map(|screen| screen - self.muted);
        self.progress = Progress::at(self.progress.finished);
        for number in layers_in((self.screens[0] | self.screens[1]).bits() & !self.needed) {
            self.layers[number].restart(self.progress.finished);
            self.needed |= 1 << number;
            (self.footprints.is_stale, self.frame_footprints.is_stale) = (true, true);
        }
    }

    pub fn mute(&mut self, sources: Sources, video: &VideoMemory, cycle: u64) {
        self.compose_before(cycle, video);
        self.muted = sources;
        self.update_screens();
    }

    /// Drops all that has been worked out for dots that are not finished.
    #[inline(always)]
    pub fn forget_unfinished(&mut self) {
        self.progress = Progress::at(self.progress.finished);
        self.needed = (self.screens[0] | self.screens[1]).bits();
        (self.composer.noted, self.composer.zoned) = (0, 0);
        self.layers.iter_mut().for_each(|layer| layer.restart(self.progress.finished));
        self.footprints.is_stale = true;
    }

    /// A layer that is ready to fetch.
    #[inline(always)]
    pub(super) fn layer<'a>(
        &'a mut self,
        number: usize,
        video: &'a VideoMemory,
    ) -> (&'a mut Layer, Fetcher<'a>) {
        self.layers[number].prepare(&self.registers, number, self.y);
        (&mut self.layers[number], Fetcher { level: self.level, video, scratch: &mut self.scratch })
    }

    /// Has `layers` fetch exactly the dots before `cycle`, as what they read is about to change.
    #[inline(always)]
    pub fn fetch_before(&mut self, layers: u8, cycle: u64, video: &VideoMemory) {
        for number in layers_in(layers.into()) {
            let end = self.dots_before(cycle);
            if self.layers[number].fetched < end {
                let (layer, mut fetcher) = self.layer(number, video);
                layer.fetch(&mut fetcher, end);
            }
            self.layers[number].fetched = end;
            self.progress.merged = self.progress.merged.min(end);
        }
    }

    /// Puts the dots before `cycle` in the picture.
    #[inline(always)]
    pub fn compose_before(&mut self, cycle: u64, video: &VideoMemory) {
        if self.stage == Stage::Drawing && self.progress.finished < self.dots_before(cycle) {
            self.compose(self.dots_before(cycle), video);
        }
    }

    /// Puts the dots before `end` in the picture.
    #[inline(never)]
    pub(super) fn compose(&mut self, end: usize, video: &VideoMemory) {
        let before = self.progress;
        let mut merged = run_ahead(before.merged, end);
        if before.merged < end {
            for number in layers_in(self.needed) {
                let fetched = self.layers[number].fetched;
                if fetched < end {
                    let (layer, mut fetcher) = self.layer(number, video);
                    layer.fetch_ahead(&mut fetcher, end, run_ahead(fetched, end));
                }
                merged = merged.min(self.layers[number].fetched);
            }
        }
        self.progress = Progress { merged, finished: end };
        let passes = Passes { merge: before.merged..merged, finish: before.finished..end };
        let inputs = Inputs {
            registers: &self.registers,
            palette: &self.palette,
            screens: self.screens,
            layers: &self.layers,
            sprites: self.sprites.line(),
        };
        self.composer.compose(self.level, &inputs, passes, self.pictures.line(self.y));
        self.palette.replaced.clear();
    }
}
