//! Which layers a write to video memory may be racing with.

use std::ops::Range;

use super::{Display, Stage, layers_in};
use crate::video::{self, Extent, VideoMemory};

/// Writes near what the beam reads are looked at this many dots at a time: one block of a fetch.
pub(crate) const LOOK_AHEAD_DOTS: u64 = 31;

/// What the needed layers may read on this line, worked out when something asks.
#[derive(Default)]
pub(super) struct Footprints {
    pub is_stale: bool,
    count: usize,
    extents: [Extent; 8],
    /// The bit of the layer that reads each.
    owners: [u8; 8],
}

impl Display {
    /// All that the layers may still read on this line.
    #[inline(always)]
    pub fn footprints(&mut self, video: &VideoMemory) -> &[Extent] {
        if self.footprints.is_stale {
            self.find_footprints(video);
        }
        &self.footprints.extents[..self.footprints.count.min(8)]
    }

    /// Whether any line may read `extent` while the registers and the sprite table stay as they are.
    pub fn may_show(&mut self, extent: Extent) -> bool {
        let is_read = |number: usize| {
            let (plane, tiles) =
                self.layers[number].decode(&self.registers, number).frame_footprint(&self.registers, number);
            plane.overlaps(extent) || tiles.is_some_and(|tiles| tiles.overlaps(extent))
        };
        let needed = (self.screens[0] | self.screens[1]).bits();
        layers_in(needed).any(is_read) || extent.last >= video::TILES && self.sprites.has_candidates()
    }

    /// A bit for each layer that may still read `extent` on this line.
    #[inline(always)]
    pub fn readers(&mut self, extent: Extent, video: &VideoMemory) -> u8 {
        let count = self.footprints(video).len();
        let Footprints { extents, owners, .. } = &self.footprints;
        (0..count).fold(0, |readers, i| readers | if extents[i].overlaps(extent) { owners[i] } else { 0 })
    }

    #[inline(never)]
    fn find_footprints(&mut self, video: &VideoMemory) {
        let mut count = 0;
        for number in layers_in(if self.stage == Stage::Drawing { self.needed() } else { 0 }) {
            // A footprint covers only where the layer is aimed now.
            let (layer, mut fetcher) = self.layer(number, video);
            layer.fetch_trail(&mut fetcher);
            let (plane, tiles) = self.layers[number].prepare(&self.registers, number, self.y).footprint();
            for extent in [Some(plane), tiles].into_iter().flatten() {
                (self.footprints.extents[count], self.footprints.owners[count]) = (extent, 1 << number);
                count += 1;
            }
        }
        (self.footprints.count, self.footprints.is_stale) = (count, false);
    }

    /// Readies the layers for `extent` to be written during `cycles`. Returns those that may read
    /// it meanwhile, and so must fetch before each write.
    #[inline(always)]
    pub fn make_way(&mut self, extent: Extent, cycles: Range<u64>, video: &VideoMemory) -> u8 {
        let mut readers = self.readers(extent, video);
        for number in layers_in(readers.into()) {
            self.fetch_before(1 << number, cycles.start + 1, video);
            let end = self.dots_before(cycles.end);
            let (layer, fetcher) = self.layer(number, video);
            if layer.fetch_around(fetcher, end, extent) {
                readers &= !(1 << number);
            }
        }
        readers
    }
}
