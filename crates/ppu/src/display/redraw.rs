//! Drawing a line again with other samples, by the display's own passes.
//!
//! An observer captures a line as it ends. It can then move where a layer samples its plane, or
//! replace the texels that the layer reads, and compose the result as often as it likes.

use std::ops::Range;

use fearless_simd::dispatch;
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, Sources};

use super::compose::{Composer, Inputs};
use super::journal::{Journal, LineRegisters};
use super::layer::{LayerSettings, PlaneMapping, Scratch};
use super::palette::Palette;
use super::pixel::{Line, SLACK};
use super::{DisplayRegisters, layers_in};
use crate::{Ppu, VectorLevel};

/// The palette and the sprites' pixels of a picture line.
pub struct CapturedLine {
    y: u32,
    palette: Palette,
    sprites: Line<u16>,
    has_sprites: bool,
    muted: Sources,
}

impl Default for CapturedLine {
    fn default() -> Self {
        Self {
            y: 0,
            palette: Palette::new(),
            sprites: Line::default(),
            has_sprites: false,
            muted: Sources::empty(),
        }
    }
}

impl Ppu {
    /// Captures the latest line that has begun. Call it after that line's last dot.
    pub fn capture_line(&self, line: &mut CapturedLine) {
        let display = &self.core.display;
        (line.y, line.muted) = (display.y as u32, display.muted);
        line.palette.copy_from(&display.palette);
        line.has_sprites =
            display.sprites.line().inspect(|pixels| line.sprites.0.copy_from_slice(pixels)).is_some();
    }

    /// The vector instructions that this accelerator uses.
    pub fn vector_level(&self) -> VectorLevel {
        self.core.display.level
    }
}

/// A line of red, green, blue and alpha pixels, with room for a pass to run past its end.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct ColorLine(pub [u32; WIDTH + SLACK]);

impl Default for ColorLine {
    fn default() -> Self {
        Self([0; _])
    }
}

/// The buffers that a [`Span`] works in.
pub struct SpanBuffers {
    /// Stays empty, as the registers are the same all along a span.
    journal: Box<Journal>,
    pixels: [Line<u16>; 4],
    scratch: [Scratch; 4],
    composer: Composer,
}

impl Default for SpanBuffers {
    fn default() -> Self {
        let (pixels, scratch, composer) = Default::default();
        Self { journal: bytemuck::zeroed_box(), pixels, scratch, composer }
    }
}

/// Dots of a captured line that share their registers. Layer numbers are taken modulo 4.
pub struct Span<'a> {
    ppu: &'a Ppu,
    line: &'a mut CapturedLine,
    registers: &'a DisplayRegisters,
    dots: Range<usize>,
    buffers: &'a mut SpanBuffers,
    settings: [LayerSettings; 4],
}

impl<'a> Span<'a> {
    /// Its layers read video memory as it is in `ppu`. Dots past the end of the line are left out.
    pub fn new(
        ppu: &'a Ppu,
        line: &'a mut CapturedLine,
        registers: &'a DisplayRegisters,
        dots: Range<usize>,
        buffers: &'a mut SpanBuffers,
    ) -> Self {
        let settings = std::array::from_fn(|number| LayerSettings::of(registers, number, line.y));
        let end = dots.end.min(WIDTH);
        Self { ppu, line, registers, dots: dots.start.min(end)..end, buffers, settings }
    }

    /// The layers that can affect the picture. Each must be fetched before [`Span::compose`].
    pub fn layers(&self) -> impl Iterator<Item = usize> + use<> {
        let registers = LineRegisters::<false> { current: self.registers, journal: &self.buffers.journal };
        let [main, sub] = registers.screens(self.line.muted);
        layers_in((main | sub).bits())
    }

    /// Bounds on the offsets in video memory of a layer's texels, if each of them is one byte.
    pub fn byte_texels(&self, layer: usize) -> Option<Range<u32>> {
        let settings = &self.settings[layer % 4];
        let (plane, tiles) = settings.plane_footprint();
        let texels = tiles.unwrap_or(plane);
        (settings.bpp() == Bpp::Eight).then_some(texels.first..texels.last + 1)
    }

    /// Has a layer sample its plane by `mapping` from now on, instead of by its registers.
    pub fn set_mapping(&mut self, layer: usize, mapping: PlaneMapping) {
        self.settings[layer % 4].set_mapping(mapping);
    }

    /// Fetches a layer's pixels.
    pub fn fetch(&mut self, layer: usize) {
        let (settings, dots, video) = (&self.settings[layer % 4], self.dots.clone(), &self.ppu.core.video);
        let (scratch, pixels) = (&mut self.buffers.scratch[layer % 4], &mut self.buffers.pixels[layer % 4]);
        match self.ppu.core.display.planes.get(settings) {
            Some(plane) => plane.fetch(self.ppu.vector_level(), settings, dots, scratch, pixels),
            None => _ = settings.fetch_into(self.ppu.vector_level(), video, dots, None, scratch, pixels),
        }
    }

    /// The first half of a fetch: finds the texel that a layer reads for each dot of the span.
    pub fn find_texels(&mut self, layer: usize) -> Texels<'_> {
        let (settings, scratch) = (&self.settings[layer % 4], &mut self.buffers.scratch[layer % 4]);
        let (first, count, video) = (self.dots.start as u32, self.dots.len(), &self.ppu.core.video);
        dispatch!(self.ppu.vector_level(), simd => settings.find_texels(simd, video, first, count, scratch));
        Texels { offsets: &scratch.addresses.0[..count], first, settings, scratch }
    }

    /// The second half: makes the layer's pixels from these bytes, one for each dot of the span, in place
    /// of those that [`Span::find_texels`] last found.
    pub fn use_texels(&mut self, layer: usize, bytes: &[u8; WIDTH]) {
        let (settings, scratch) = (&self.settings[layer % 4], &self.buffers.scratch[layer % 4]);
        let pixels = &mut self.buffers.pixels[layer % 4].0[self.dots.start..];
        dispatch!(self.ppu.vector_level(), simd => settings.use_texels(simd, bytes, self.dots.len(), scratch, pixels));
    }

    /// Composes the span's dots into their places in `colors`. It may overwrite what follows them.
    pub fn compose(&mut self, colors: &mut ColorLine) {
        let SpanBuffers { journal, pixels, composer, .. } = self.buffers;
        let inputs = Inputs::<false> {
            registers: LineRegisters { current: self.registers, journal },
            muted: self.line.muted,
            layers: pixels.each_ref(),
            sprites: self.line.has_sprites.then_some(&self.line.sprites.0),
        };
        if !self.dots.is_empty() {
            let bytes = bytemuck::cast_slice_mut(&mut colors.0);
            composer.compose(
                self.ppu.vector_level(),
                &inputs,
                &mut self.line.palette,
                self.dots.clone(),
                bytes,
            );
        }
    }
}

/// The texels that a layer reads for the dots of a [`Span`].
pub struct Texels<'a> {
    /// The offset in video memory of each one's byte.
    pub offsets: &'a [u32],
    first: u32,
    settings: &'a LayerSettings,
    scratch: &'a Scratch,
}

impl Texels<'_> {
    /// Where the sample for the span's dot number `index` falls within its texel as that is stored, so
    /// after a fold and a map entry's flips. Each is a fraction in 65,536ths.
    #[inline]
    pub fn fraction(&self, index: usize) -> [u16; 2] {
        let index = index % WIDTH;
        self.settings.fraction_in_texel(self.first + index as u32, self.scratch.entries.0[index])
    }
}
