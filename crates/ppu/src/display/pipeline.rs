//! Writes during a line, and drawing it.
//!
//! A write to a register or the palette draws nothing: it records what the dots before it saw. So
//! however many writes there are, the line is still drawn in a few passes at its end.

use slope7_regs::{Sources, display, layer};

use super::compose::Inputs;
use super::journal::LineRegisters;
use super::layer::{Fetcher, Layer};
use super::{Display, DisplayRegisters, Stage, layers_in};
use crate::video::VideoMemory;

impl Display {
    /// The first dot that sees a write made before `cycle`, if a line is being drawn.
    #[inline(always)]
    fn first_dot_after(&self, cycle: u64) -> Option<usize> {
        (self.stage == Stage::Drawing).then(|| self.dots_before(cycle))
    }

    /// Changes a register for the dots from `cycle` on.
    #[inline(always)]
    pub fn write_register(&mut self, offset: u32, value: u32, cycle: u64) {
        let x = self.first_dot_after(cycle);
        if let Some(x) = x {
            self.journal.record(offset, self.registers.load(offset), x);
        }
        if let Some(inside) = offset.checked_sub(layer::BLOCK.base) {
            let is_position = DisplayRegisters::is_layer_position(offset);
            let layer = &mut self.layers[(inside / layer::BLOCK.stride) as usize % 4];
            // After one mid-line change of position, a layer's footprint is its whole plane already.
            self.footprints.is_stale |= !(is_position && layer.has_mid_line_changes());
            layer.register_written(is_position, x);
            self.frame_footprints.is_stale |= !is_position;
            self.set_layer_position(offset, value);
        } else {
            self.registers.store(offset, value);
            self.last_compose_change = x.unwrap_or(0);
            if matches!(offset, display::MAIN | display::SUB | display::BLEND) {
                self.update_needed_layers();
            }
        }
        if DisplayRegisters::affects_port(offset) {
            self.port = self.registers.port();
        }
    }

    /// Sets a layer's register without recording it. The caller has recorded it, or no dot is waiting.
    #[inline(always)]
    pub fn set_layer_position(&mut self, offset: u32, value: u32) {
        self.frame_footprints.is_stale |= offset % layer::BLOCK.stride == layer::SCROLL_Y;
        self.registers.store(offset, value);
    }

    /// Changes a pair of colours for the dots from `cycle` on.
    #[inline(always)]
    pub fn write_palette(&mut self, index: usize, word: u32, cycle: u64) {
        self.palette.set_word(index, word, self.first_dot_after(cycle));
    }

    #[inline(always)]
    pub(super) fn current_registers(&self) -> LineRegisters<'_, false> {
        LineRegisters { current: &self.registers, journal: &self.journal }
    }

    /// The layers that the screens need as the registers are now.
    #[inline(always)]
    fn layers_needed_now(&self) -> u32 {
        let [main, sub] = self.current_registers().screens(self.muted);
        (main | sub).bits()
    }

    #[inline(always)]
    fn update_needed_layers(&mut self) {
        for number in layers_in(self.layers_needed_now() & !self.needed) {
            self.layers[number].fetched = self.finished;
            self.needed |= 1 << number;
            (self.footprints.is_stale, self.frame_footprints.is_stale) = (true, true);
        }
    }

    /// Takes effect from the first dot that is not in the picture.
    pub fn mute(&mut self, sources: Sources) {
        self.muted = sources;
        self.update_needed_layers();
    }

    /// Clears the journal, and discards what has been fetched for dots that are not in the picture yet.
    #[inline(always)]
    pub fn reset_line_work(&mut self) {
        self.journal.clear();
        (self.needed, self.last_compose_change) = (self.layers_needed_now(), 0);
        self.layers.iter_mut().for_each(|layer| layer.restart(self.finished));
        self.footprints.is_stale = true;
    }

    /// A layer, and what it needs to fetch.
    #[inline(always)]
    pub(super) fn layer<'a>(
        &'a mut self,
        number: usize,
        video: &'a VideoMemory,
    ) -> (&'a mut Layer, Fetcher<'a>) {
        let registers = LineRegisters { current: &self.registers, journal: &self.journal };
        let fetcher =
            Fetcher { level: self.level, registers, y: self.y as u32, video, scratch: &mut self.scratch };
        (&mut self.layers[number], fetcher)
    }

    /// Has `layers` fetch the dots before `cycle`, as what they read is about to change.
    #[inline(always)]
    pub fn fetch_before(&mut self, layers: u8, cycle: u64, video: &VideoMemory) {
        let end = self.dots_before(cycle);
        for number in layers_in(layers.into()) {
            let (layer, mut fetcher) = self.layer(number, video);
            layer.fetch_for_write(&mut fetcher, end);
        }
    }

    /// Puts the dots before `cycle` in the picture.
    #[inline(always)]
    pub fn compose_before(&mut self, cycle: u64, video: &VideoMemory) {
        if self.stage == Stage::Drawing && self.finished < self.dots_before(cycle) {
            self.compose(self.dots_before(cycle), video);
        }
    }

    /// Puts the dots before `end` in the picture.
    #[inline(never)]
    pub(super) fn compose(&mut self, end: usize, video: &VideoMemory) {
        for number in layers_in(self.needed) {
            if self.layers[number].fetched < end {
                let registers = LineRegisters { current: &self.registers, journal: &self.journal };
                let mut fetcher = Fetcher {
                    level: self.level,
                    registers,
                    y: self.y as u32,
                    video,
                    scratch: &mut self.scratch,
                };
                self.layers[number].fetch_to_compose(&mut fetcher, &mut self.planes, end);
            }
        }
        if self.finished < self.last_compose_change {
            self.compose_fetched::<true>(end);
        } else {
            self.compose_fetched::<false>(end);
        }
    }

    #[inline(always)]
    fn compose_fetched<const VARIES: bool>(&mut self, end: usize) {
        let inputs = Inputs::<VARIES> {
            registers: LineRegisters { current: &self.registers, journal: &self.journal },
            muted: self.muted,
            layers: self.layers.each_ref().map(|layer| &layer.pixels),
            sprites: self.sprites.line(),
        };
        let dots = std::mem::replace(&mut self.finished, end)..end;
        self.composer.compose(self.level, &inputs, &mut self.palette, dots, self.pictures.line(self.y));
    }
}
