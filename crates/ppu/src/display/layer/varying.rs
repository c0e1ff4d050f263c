//! Fetching dots during which the layer's registers changed.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use slope7_regs::layer;
use slope7_regs::timing::WIDTH;

use super::aim::Aim;
use super::span::BLOCK;
use super::{Fetcher, Layer, SHORT_SPAN, Scan};
use crate::display::journal::Settings;
use crate::display::pixel::Line;
use crate::lanes::counting;
use crate::video::Extent;

/// Where a layer's registers have changed on this line.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    /// The first dot that sees them as they are now.
    pub last: usize,
    /// A bit for each block of dots that holds a change.
    blocks: u32,
    /// The plane has been moved, but is the same plane.
    pub only_move: bool,
}

impl Default for Changes {
    fn default() -> Self {
        Self { last: 0, blocks: 0, only_move: true }
    }
}

impl Changes {
    #[inline(always)]
    pub fn add(&mut self, x: usize, only_moves: bool) {
        *self =
            Self { last: x, blocks: self.blocks | 1 << (x / BLOCK), only_move: self.only_move & only_moves };
    }
}

impl Layer {
    /// As [`Layer::fetch_span`]. Blocks with no change are spans like any other.
    #[inline(never)]
    pub(super) fn fetch_varying(
        &mut self,
        fetcher: &mut Fetcher,
        mut dots: Range<usize>,
        watched: Option<Extent>,
    ) -> bool {
        let (number, mut is_read) = (self.number, false);
        if self.changes.only_move {
            self.decode(fetcher.settings.registers);
            if dots.len() <= SHORT_SPAN && watched.is_none() {
                for x in dots {
                    let position =
                        Aim::new(fetcher.registers_at(number, x), number, fetcher.y).position(x as u32);
                    self.pixels.0[x] = self.scan.read(fetcher.video, position).pixel as u16;
                }
                return false;
            }
        }
        while !dots.is_empty() {
            let (first, blocks) = (dots.start, self.changes.blocks >> (dots.start / BLOCK));
            let alike = blocks.trailing_ones().max(blocks.trailing_zeros()) as usize;
            dots.start = ((first / BLOCK + alike) * BLOCK).min(dots.end);
            let (part, pixels) = (first..dots.start, &mut self.pixels);
            is_read |= if blocks & 1 == 0 && part.len() > SHORT_SPAN {
                let scan = Scan::new(fetcher.registers_at(number, first), number, fetcher.y);
                fetcher.span(&scan, part, watched, pixels)
            } else if self.changes.only_move {
                dispatch!(fetcher.level, simd => fetcher.moving_plane(simd, self.scan, number, part, watched, pixels))
            } else {
                dispatch!(fetcher.level, simd => fetcher.changing_plane(simd, number, part, watched, pixels))
            };
        }
        is_read
    }
}

/// Gives a layer's registers at each of the 16 dots from `x` on.
#[inline(always)]
fn registers_from<S: Simd>(
    simd: S,
    settings: Settings<true>,
    number: usize,
    x: usize,
) -> impl Fn(u32) -> u32x16<S> + Copy {
    #[inline(always)]
    move |register| settings.get(layer::at(number as u32 % 4, register)).words(simd, x)
}

impl Fetcher<'_> {
    /// Gives a layer's registers at dot `x`.
    #[inline(always)]
    fn registers_at(&self, number: usize, x: usize) -> impl Fn(u32) -> u32 + Copy {
        #[inline(always)]
        move |register| self.settings.get(layer::at(number as u32 % 4, register)).at(x)
    }

    /// Aims anew for each dot.
    #[inline(always)]
    fn moving_plane<S: Simd>(
        &mut self,
        simd: S,
        scan: Scan,
        number: usize,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        let (settings, first, y) = (self.settings, dots.start, self.y);
        let ctrl = u32x16::splat(simd, settings.registers.layer(number, layer::CTRL));
        let positions = {
            #[inline(always)]
            |i| {
                let moves = registers_from(simd, settings, number, first + i);
                let get = {
                    #[inline(always)]
                    |register| if register == layer::CTRL { ctrl } else { moves(register) }
                };
                Aim::new(get, number, y).position(counting(simd, (first + i) as u32))
            }
        };
        let (video, scratch, count) = (self.video, &mut *self.scratch, dots.len());
        scan.locate(count, scratch, positions);
        scan.enter_tiles(simd, video, count, scratch);
        scan.read_texels(simd, video, count, scratch, &mut pixels.0[first.min(WIDTH)..]);
        scan.has_read(simd, watched, scratch)
    }

    /// Applies every rule to each dot under its own registers.
    #[inline(always)]
    fn changing_plane<S: Simd>(
        &self,
        simd: S,
        number: usize,
        dots: Range<usize>,
        watched: Option<Extent>,
        pixels: &mut Line<u16>,
    ) -> bool {
        let mut is_read = false;
        for x in (dots.start..dots.end.min(WIDTH)).step_by(16) {
            let scan = Scan::new(registers_from(simd, self.settings, number, x), number, self.y);
            let reading = scan.read(self.video, scan.aim.position(counting(simd, x as u32)));
            let (low, high) = reading.pixel.split();
            low.relaxed_narrow(high).store_slice(&mut pixels.0[x..x + 16]);
            if let Some(extent) = watched {
                is_read |= extent.is_near_any(reading.entry_address, dots.end - x)
                    | extent.is_near_any(reading.texel_address, dots.end - x);
            }
        }
        is_read
    }
}
