//! Keeping writes to video memory in order with the display's reads.
//!
//! The manual has the display read video memory at each dot. Layers here fetch late, so before a
//! write, any layer that may read those bytes must fetch the dots that came before it. A layer's
//! *footprint* bounds what it may read; most writes lie outside all of them and cost one comparison.

use std::ops::Range;

use super::layer::Footprint;
use super::{Display, Stage, layers_in};
use crate::video::{self, Extent, VideoMemory};

/// A burst of writes inside a footprint is checked this many dots at a time, so that the dots that it
/// spans fit in one block of a fetch.
pub(crate) const PREFETCH_DOTS: u64 = 31;

/// The footprints of the needed layers, for a line or for a frame. They are recomputed on demand.
#[derive(Default)]
pub(super) struct Footprints {
    pub is_stale: bool,
    count: usize,
    extents: [Extent; 8],
    /// The bit of the layer that reads each.
    owners: [u8; 8],
}

impl Footprints {
    #[inline(always)]
    fn clear(&mut self) {
        (self.count, self.is_stale) = (0, false);
    }

    #[inline(always)]
    fn add(&mut self, layer: usize, (plane, tiles): Footprint) {
        for extent in [Some(plane), tiles].into_iter().flatten() {
            (self.extents[self.count], self.owners[self.count]) = (extent, 1 << layer);
            self.count += 1;
        }
    }

    #[inline(always)]
    fn readers(&self, extent: Extent) -> u8 {
        let mut readers = 0;
        for i in 0..self.count.min(8) {
            readers |= if self.extents[i].overlaps(extent) { self.owners[i] } else { 0 };
        }
        readers
    }
}

impl Display {
    /// All that the layers may still read on this line.
    #[inline(always)]
    pub fn footprints(&mut self) -> &[Extent] {
        if self.footprints.is_stale {
            self.find_footprints();
        }
        &self.footprints.extents[..self.footprints.count.min(8)]
    }

    /// Whether any line may read `extent` while the registers and the sprite table stay as they are.
    #[inline(always)]
    pub fn may_show(&mut self, extent: Extent) -> bool {
        if self.frame_footprints.is_stale {
            self.find_frame_footprints();
        }
        self.frame_footprints.readers(extent) != 0
            || extent.last >= video::TILES && self.sprites.has_candidates()
            || layers_in(self.needed).any(|number| self.layers[number].has_mid_line_changes())
    }

    /// A bit for each layer that may still read `extent` on this line.
    #[inline(always)]
    pub fn readers(&mut self, extent: Extent) -> u8 {
        self.footprints();
        self.footprints.readers(extent)
    }

    #[inline(never)]
    fn find_footprints(&mut self) {
        self.footprints.clear();
        for number in layers_in(if self.stage == Stage::Drawing { self.needed } else { 0 }) {
            self.footprints.add(number, self.layers[number].footprint(&self.registers, self.y as u32));
        }
    }

    #[inline(never)]
    fn find_frame_footprints(&mut self) {
        self.frame_footprints.clear();
        for number in layers_in(self.needed) {
            let settings = self.layers[number].plane_settings(&self.registers);
            self.frame_footprints.add(number, settings.frame_footprint(&self.registers, number));
        }
    }

    /// Has the layers fetch what they must before a write to `extent`, which the dots from `cycle` on see.
    #[inline(always)]
    pub fn prepare_for_write(&mut self, extent: Extent, cycle: u64, video: &VideoMemory) {
        let x = self.dots_before(cycle);
        for number in layers_in(self.readers(extent).into()) {
            let (layer, mut fetcher) = self.layer(number, video);
            layer.prepare_for_write(&mut fetcher, x, extent);
        }
    }

    /// The same for writes to `extent` all through `cycles`. Returns a bit for each layer that really
    /// reads it meanwhile: the caller must have those fetch before each write.
    #[inline(always)]
    pub fn prepare_for_writes(&mut self, extent: Extent, cycles: Range<u64>, video: &VideoMemory) -> u8 {
        let mut readers = self.readers(extent);
        for number in layers_in(readers.into()) {
            let dots = self.dots_before(cycles.start + 1)..self.dots_before(cycles.end);
            let (layer, mut fetcher) = self.layer(number, video);
            if layer.fetch_unless_reading(&mut fetcher, dots, extent) {
                readers &= !(1 << number);
            }
        }
        readers
    }
}
