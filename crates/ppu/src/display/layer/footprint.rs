//! A layer's footprint: bounds on the video memory that it may read. See [`crate::display::hazards`].

use slope7_regs::timing::HEIGHT;
use slope7_regs::{LayerCtrl, Outside, layer};

use super::LayerSettings;
use crate::DisplayRegisters;
use crate::lanes::Lanes;
use crate::video::{self, Extent};

/// The bounds of its reads from the map or bitmap, and of those from tiles.
pub(crate) type Footprint = (Extent, Option<Extent>);

impl LayerSettings {
    /// Covers all that the line can read.
    #[inline]
    pub fn footprint(&self) -> Footprint {
        let (start, step) = (i64::from(self.mapping.v.start as i32), i64::from(self.mapping.v.step as i32));
        self.footprint_of_rows(start >> self.mapping.fraction, (start + step * 255) >> self.mapping.fraction)
    }

    /// Covers all that any line can read.
    #[inline]
    pub fn frame_footprint(&self, registers: &DisplayRegisters, number: usize) -> Footprint {
        if registers.uses_matrix(number) {
            return self.plane_footprint();
        }
        let is_flipped =
            LayerCtrl::from_bits_retain(registers.layer(number, layer::CTRL)).contains(LayerCtrl::FLIP_Y);
        let top = i64::from(registers.layer(number, layer::SCROLL_Y) as i32 >> 16)
            + if is_flipped { 256 - HEIGHT as i64 } else { 0 };
        self.footprint_of_rows(top, top + HEIGHT as i64 - 1)
    }

    /// Covers all that can be read, wherever the plane is moved. Going from row −1 to row 0 crosses
    /// the plane's edge, which stands for all rows.
    #[inline]
    pub fn plane_footprint(&self) -> Footprint {
        self.footprint_of_rows(-1, 0)
    }

    /// Covers all that is read while v goes from `first` to `last`, which have not been wrapped.
    #[inline(always)]
    fn footprint_of_rows(&self, first: i64, last: i64) -> Footprint {
        let (fraction, bits) = (self.mapping.fraction, self.bpp().bits());
        let is_in_one_repeat = (first ^ last) & !i64::from(self.last_v) == 0;
        let (top, bottom) = if is_in_one_repeat && !(self.is_bitmap() && self.outside() == Outside::Tile0) {
            let rule = if self.outside() == Outside::Fold { Outside::Fold } else { Outside::Wrap };
            let row = |v: i64| {
                self.with_outside(rule).apply_outside(0, ((v as u32) << fraction).signed_shr(fraction)).1
            };
            (row(first).min(row(last)), row(first).max(row(last)))
        } else {
            (0, self.last_v)
        };
        if self.is_bitmap() {
            let first = self.texel_address(self.bitmap_texel(0, top));
            (Extent::in_bank(video::VRAM, first, (bottom - top + 1) * ((self.last_u + 1) / 8 * bits)), None)
        } else {
            let map_bytes = (bottom / 8 - top / 8 + 1) * (self.last_u + 1) / 4;
            let tiles = Extent::in_bank(video::TILES, self.texels, 1024 * 8 * bits);
            (Extent::in_bank(video::VRAM, self.entry_address(0, top), map_bytes), Some(tiles))
        }
    }
}
