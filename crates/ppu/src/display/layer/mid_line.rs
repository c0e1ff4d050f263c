//! Fetching dots during which the layer's registers changed.
//!
//! The manual draws each dot from the registers as they are then. Blocks of dots with no write in
//! them are fetched as ordinary spans. In the others, each lane gets its dot's registers from the journal.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use slope7_regs::layer;
use slope7_regs::timing::WIDTH;

use super::mapping::LineMapping;
use super::span::BLOCK;
use super::{Fetcher, Layer, LayerSettings, SHORT_SPAN};
use crate::display::journal::LineRegisters;
use crate::display::pixel::Line;
use crate::lanes::consecutive;
use crate::video::Extent;

/// Where a layer's registers have changed on this line.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    /// The first dot that sees them as they are now.
    pub last: usize,
    /// A bit for each block of dots that holds a change.
    blocks: u32,
    /// Only scroll, matrix and centre registers have been written.
    pub only_position: bool,
}

impl Default for Changes {
    fn default() -> Self {
        Self { last: 0, blocks: 0, only_position: true }
    }
}

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, x: usize, is_position: bool) {
        *self = Self {
            last: x,
            blocks: self.blocks | 1 << (x / BLOCK),
            only_position: self.only_position & is_position,
        };
    }
}

impl Layer {
    /// Like [`Layer::fetch_span`], for dots that did not all see the current registers.
    #[inline(never)]
    pub(super) fn fetch_with_changes(
        &mut self,
        fetcher: &mut Fetcher,
        mut dots: Range<usize>,
        watched: Option<Extent>,
    ) -> bool {
        let (number, mut is_read) = (self.number, false);
        if self.changes.only_position {
            self.plane_settings(fetcher.registers.current);
        }
        while !dots.is_empty() {
            let (first, blocks) = (dots.start, self.changes.blocks >> (dots.start / BLOCK));
            let alike = blocks.trailing_ones().max(blocks.trailing_zeros()) as usize;
            dots.start = ((first / BLOCK + alike) * BLOCK).min(dots.end);
            let (part, pixels) = (first..dots.start, &mut self.pixels);
            is_read |= if blocks & 1 == 0 && part.len() > SHORT_SPAN {
                let settings = LayerSettings::new(fetcher.registers_at(number, first), number, fetcher.y);
                fetcher.span(&settings, part, watched, pixels)
            } else if self.changes.only_position {
                dispatch!(fetcher.level, simd => fetcher.fetch_moving_plane(simd, self.settings, number, part, watched, pixels))
            } else {
                dispatch!(fetcher.level, simd => fetcher.fetch_changing_plane(simd, number, part, watched, pixels))
            };
        }
        is_read
    }
}

/// Gives a layer's registers at each of the 16 dots from `x` on.
#[inline(always)]
fn registers_from<S: Simd>(
    simd: S,
    registers: LineRegisters<true>,
    number: usize,
    x: usize,
) -> impl Fn(u32) -> u32x16<S> + Copy {
    #[inline(always)]
    move |register| registers.get(layer::at(number as u32 % 4, register)).words(simd, x)
}

impl Fetcher<'_> {
    /// Gives a layer's registers at dot `x`.
    #[inline(always)]
    fn registers_at(&self, number: usize, x: usize) -> impl Fn(u32) -> u32 + Copy {
        #[inline(always)]
        move |register| self.registers.get(layer::at(number as u32 % 4, register)).at(x)
    }

    /// Only the position changes: each dot gets its own mapping, and the other passes are the usual ones.
    #[inline(always)]
    fn fetch_moving_plane<S: Simd>(
        &mut self,
        simd: S,
        settings: LayerSettings,
        number: usize,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        let (registers, first, y) = (self.registers, dots.start, self.y);
        let ctrl = u32x16::splat(simd, registers.current.layer(number, layer::CTRL));
        let positions = {
            #[inline(always)]
            |i| {
                let moves = registers_from(simd, registers, number, first + i);
                let get = {
                    #[inline(always)]
                    |register| if register == layer::CTRL { ctrl } else { moves(register) }
                };
                LineMapping::new(get, number, y).position(consecutive(simd, (first + i) as u32))
            }
        };
        let (video, scratch, count) = (self.video, &mut *self.scratch, dots.len());
        settings.find_addresses(count, scratch, positions);
        settings.read_map_entries(simd, video, count, scratch);
        settings.read_texels(simd, video, count, scratch, &mut pixels.0[first.min(WIDTH)..]);
        settings.may_have_read(simd, watched, scratch)
    }

    /// Anything may change: each dot goes through every step with its own settings.
    #[inline(always)]
    fn fetch_changing_plane<S: Simd>(
        &self,
        simd: S,
        number: usize,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        let mut is_read = false;
        for x in (dots.start..dots.end.min(WIDTH)).step_by(16) {
            let settings =
                LayerSettings::new(registers_from(simd, self.registers, number, x), number, self.y);
            let steps = settings.read(self.video, settings.mapping.position(consecutive(simd, x as u32)));
            let (low, high) = steps.pixel.split();
            low.relaxed_narrow(high).store_slice(&mut pixels.0[x..x + 16]);
            if let Some(extent) = watched {
                is_read |= extent.is_near_any(steps.entry_address, dots.end - x)
                    | extent.is_near_any(steps.texel_address, dots.end - x);
            }
        }
        is_read
    }
}
