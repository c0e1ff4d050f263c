//! Fetching dots during which the layer's registers changed.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use slope7_regs::layer;
use slope7_regs::timing::WIDTH;

use super::span::BLOCK;
use super::{Fetcher, Layer, SHORT_SPAN, Scan};
use crate::display::journal::Settings;
use crate::display::pixel::Line;
use crate::video::{self, Extent, VideoMemory};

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
        let (settings, number, y, mut is_read) = (fetcher.settings, self.number % 4, fetcher.y, false);
        let plane = if self.changes.only_move { Some(*self.decode(settings.registers)) } else { None };
        while !dots.is_empty() {
            let (first, blocks) = (dots.start, self.changes.blocks >> (dots.start / BLOCK));
            let alike = blocks.trailing_ones().max(blocks.trailing_zeros()) as usize;
            dots.start = ((first / BLOCK + alike) * BLOCK).min(dots.end);
            let (part, pixels) = (first..dots.start, &mut self.pixels);
            is_read |= if blocks & 1 == 0 && part.len() > SHORT_SPAN {
                let scan =
                    Scan::new(|register| settings.at(layer::at(number as u32, register), first), number, y);
                fetcher.span(&scan, part, watched, pixels)
            } else {
                let dots = Dots {
                    number,
                    y,
                    range: part,
                    watched: watched.unwrap_or(Extent { first: !0, last: !0 }),
                };
                dispatch!(fetcher.level, simd => match plane {
                    Some(plane) => dots.fetch::<_, true>(simd, plane, settings, fetcher.video, pixels),
                    None => dots.fetch::<_, false>(simd, self.scan, settings, fetcher.video, pixels),
                })
            };
        }
        is_read
    }
}

struct Dots {
    number: usize,
    y: u32,
    range: Range<usize>,
    watched: Extent,
}

impl Dots {
    /// Works out the registers anew for each dot. The loop has no branch, so the compiler turns it into vectors.
    #[inline(always)]
    fn fetch<S: Simd, const ONLY_MOVES: bool>(
        &self,
        _: S,
        plane: Scan,
        settings: Settings<true>,
        video: &VideoMemory,
        pixels: &mut Line<u16>,
    ) -> bool {
        let (number, mut is_read) = (self.number % 4, 0u32);
        let (first, length) = (self.watched.first & !1, self.watched.last - (self.watched.first & !1));
        let mut line = [0u16; WIDTH];
        for x in self.range.start..self.range.end.min(WIDTH) {
            let get = {
                #[inline(always)]
                |register| match register {
                    layer::CTRL if ONLY_MOVES => settings.registers.layer(number, register),
                    _ => settings.at(layer::at(number as u32, register), x),
                }
            };
            let mut scan = plane;
            if ONLY_MOVES {
                scan.aim(get, number, self.y);
            } else {
                scan = Scan::new(get, number, self.y);
            }
            let reading = scan.read(video, scan.outside, scan.position(x as u32));
            line[x] = reading.pixel;
            is_read |= u32::from(reading.entry_address.wrapping_sub(first) <= length)
                | u32::from(reading.texel_address.wrapping_sub(first) <= length);
        }
        pixels.0[self.range.clone()].copy_from_slice(&line[self.range.clone()]);
        let _ = video::MASK;
        is_read != 0
    }
}
