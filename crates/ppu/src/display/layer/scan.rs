//! The rules by which a layer finds its pixel for a dot, one small step each.

use slope7_regs::timing::HEIGHT;
use slope7_regs::{Bpp, LayerCtrl, LayerDepth, MapEntry, Outside, layer};

use crate::DisplayRegisters;
use crate::display::pixel::{self, ENTRY};
use crate::lanes::Lanes;
use crate::video::{self, BANK_MASK, Extent};

/// One plane coordinate along a line: `(start + step * x) >> Scan::fraction`.
#[derive(Clone, Copy, Default)]
pub(super) struct Ramp {
    pub start: i32,
    pub step: i32,
}

impl Ramp {
    #[inline(always)]
    pub fn at<V: Lanes<u32>>(self, x: V) -> V {
        x.times(self.step as u32).offset(self.start as u32)
    }
}

/// A layer's registers, worked out for one line.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    pub(super) u: Ramp,
    pub(super) v: Ramp,
    pub(super) fraction: u32,
    /// The side of a mosaic block, and 65,536 over it, rounded up.
    pub(super) mosaic: u32,
    mosaic_inverse: u32,
    pub(super) outside: Outside,
    /// The plane's width as a power of two, and its last column and row.
    width_bits: u32,
    pub(super) last_u: u32,
    pub(super) last_v: u32,
    pub(super) is_bitmap: bool,
    pub(super) bpp: Bpp,
    map: u32,
    /// The memory that holds the pixels, and the address of the first.
    texel_bank: u32,
    pub(super) texels: u32,
    index_mask: u16,
    palette: u16,
    /// Bit 7 with `INDEX_PRIORITY` at 8 bpp, else 0.
    priority_in_index: u16,
    priority_in_entry: u16,
    depths: [u16; 2],
}

impl Scan {
    #[inline(always)]
    pub fn of(registers: &DisplayRegisters, number: usize, y: u32) -> Self {
        Self::new(|register| registers.layer(number, register), number, y)
    }

    /// Line `y` of layer `number`, whose registers `get` gives.
    #[inline(always)]
    pub(super) fn new(get: impl Fn(u32) -> u32, number: usize, y: u32) -> Self {
        let ctrl = LayerCtrl::from_bits_retain(get(layer::CTRL));
        let mosaic = ctrl.get(LayerCtrl::MOSAIC) + 1;
        let mosaic_inverse = MOSAIC_INVERSES[mosaic as usize - 1];
        let is_bitmap = ctrl.contains(LayerCtrl::BITMAP);
        let size_bits = |field| 3 + ctrl.get(field).min(9);
        let bpp = Bpp::from_field(ctrl.get(LayerCtrl::BPP));
        let has_index_priority = bpp == Bpp::Eight && ctrl.contains(LayerCtrl::INDEX_PRIORITY);
        let depth = |field: slope7_regs::Field| pixel::at_depth(field.get(get(layer::DEPTH)) as u16);
        let mut scan = Self {
            u: Ramp::default(),
            v: Ramp::default(),
            fraction: 0,
            mosaic,
            mosaic_inverse,
            outside: Outside::from_field(ctrl.get(LayerCtrl::OUTSIDE)),
            width_bits: size_bits(LayerCtrl::WIDTH),
            last_u: (1 << size_bits(LayerCtrl::WIDTH)) - 1,
            last_v: (1 << size_bits(LayerCtrl::HEIGHT)) - 1,
            is_bitmap,
            bpp,
            map: get(layer::MAP),
            texel_bank: if is_bitmap { video::VRAM } else { video::TILES },
            texels: get(if is_bitmap { layer::MAP } else { layer::TILES }),
            index_mask: (1 << bpp.bits()) - 1,
            palette: get(layer::PALETTE) as u16,
            priority_in_index: if has_index_priority { 0x80 } else { 0 },
            priority_in_entry: if has_index_priority { 0 } else { MapEntry::PRIORITY.bits() as u16 },
            depths: [depth(LayerDepth::PRIORITY0), depth(LayerDepth::PRIORITY1)],
        };
        scan.aim(get, number, y);
        scan
    }

    #[inline(always)]
    pub fn uses_matrix(number: usize, ctrl: LayerCtrl) -> bool {
        (number < 2) & ctrl.contains(LayerCtrl::MATRIX)
    }

    /// Works out the plane positions along line `y`.
    #[inline(always)]
    pub(super) fn aim(&mut self, get: impl Fn(u32) -> u32, number: usize, y: u32) {
        let ctrl = LayerCtrl::from_bits_retain(get(layer::CTRL));
        let is_matrix = Self::uses_matrix(number, ctrl);
        let is_snes = is_matrix && ctrl.contains(LayerCtrl::SNES_MATH);

        let y = (self.block_start(y) + u32::from(is_snes)) as i32;
        let y = if ctrl.contains(LayerCtrl::FLIP_Y) { 255 - y } else { y };
        let signed = {
            #[inline(always)]
            |register| get(register) as i32
        };
        let (ramps, fraction) = match (is_matrix, is_snes) {
            (false, _) => (scrolled(signed, y), 0),
            (true, false) => (matrix(signed, y), 16),
            (true, true) => (snes_matrix(signed, y), 8),
        };
        let mirror = |Ramp { start, step }| Ramp {
            start: start.wrapping_add(step.wrapping_mul(255)),
            step: step.wrapping_neg(),
        };
        [self.u, self.v] =
            if ctrl.contains(LayerCtrl::FLIP_X) { [mirror(ramps[0]), mirror(ramps[1])] } else { ramps };
        self.fraction = fraction;
    }

    /// The first dot of the mosaic block that holds dot `x`.
    #[inline(always)]
    pub(super) fn block_start<V: Lanes<u32>>(&self, x: V) -> V {
        block_start(x, self.mosaic, self.mosaic_inverse)
    }

    /// The signed plane position for the block that starts at dot `x`.
    #[inline(always)]
    pub(super) fn block_position<V: Lanes<u32>>(&self, x: V) -> (V, V) {
        (self.u.at(x).signed_shr(self.fraction), self.v.at(x).signed_shr(self.fraction))
    }

    /// The plane position for dot `x`.
    #[inline(always)]
    pub fn position(&self, x: u32) -> (i32, i32) {
        let (u, v) = self.block_position(self.block_start(x));
        (u as i32, v as i32)
    }

    /// Brings a position into the plane by the rule `outside`. The last value is not 0 where the
    /// position lay outside and the rule cares.
    #[inline(always)]
    pub(super) fn confine<V: Lanes<u32>>(&self, outside: Outside, u: V, v: V) -> (V, V, V) {
        let beyond = u & !self.last_u | v & !self.last_v;
        match outside {
            Outside::Wrap => (u & self.last_u, v & self.last_v, u.all(0)),
            Outside::Transparent => (u & self.last_u, v & self.last_v, beyond),
            Outside::Tile0 => (beyond.if_zero(u, u & 7), beyond.if_zero(v, v & 7), beyond),
            Outside::Fold => {
                ((u ^ u.signed_shr(31)) & self.last_u, (v ^ v.signed_shr(31)) & self.last_v, u.all(0))
            }
        }
    }

    /// The number of the map entry for a confined position.
    #[inline(always)]
    pub(super) fn entry_number<T, V: Lanes<T>>(&self, u: V, v: V) -> V {
        (v >> 3) << (self.width_bits - 3) | u >> 3
    }

    /// Where that entry lies in VRAM.
    #[inline(always)]
    pub(super) fn entry_address<V: Lanes<u32>>(&self, u: V, v: V) -> V {
        (self.entry_number(u, v) << 1).offset(self.map & !1) & BANK_MASK
    }

    /// The number of a bitmap's pixel.
    #[inline(always)]
    pub(super) fn bitmap_texel<V: Lanes<u32>>(&self, u: V, v: V) -> V {
        v << self.width_bits | u
    }

    /// The place in a tile of a position: 0 to 63.
    #[inline(always)]
    pub(super) fn place_in_tile<T: From<u8>, V: Lanes<T>>(u: V, v: V) -> V {
        (v & T::from(7)) << 3 | u & T::from(7)
    }

    /// The number of a pixel among those of all tiles.
    #[inline(always)]
    pub(super) fn tile_texel<V: Lanes<u16>>(entry: V, place: V) -> V {
        // The two flips are the entry's top bits, so shifts spread each over its three bits of `place`.
        let flips = (entry << 1).signed_shr(15) & 0o07 | entry.signed_shr(15) & 0o70;
        entry << 6 | (place ^ flips) & 0o77
    }

    /// Where the byte that holds pixel number `texel` lies in video memory.
    #[inline(always)]
    pub(super) fn texel_address<V: Lanes<u32>>(&self, texel: V) -> V {
        (texel >> (3 - self.bpp as u32)).offset(self.texels) & BANK_MASK | self.texel_bank
    }

    /// Pixel number `texel`, out of the byte that holds it.
    #[inline(always)]
    pub(super) fn unpack<V: Lanes<u16>>(&self, byte: V, texel: V) -> V {
        byte >> (texel << self.bpp as u32 & 7) & self.index_mask
    }

    /// The layer's pixel for an index, under a map entry that is 0 for a bitmap.
    #[inline(always)]
    pub(super) fn shade<V: Lanes<u16>>(&self, index: V, entry: V) -> V {
        let priority = index & self.priority_in_index | entry & self.priority_in_entry;
        let depth = priority.if_zero(index.all(self.depths[0]), index.all(self.depths[1]));
        let index = index & !self.priority_in_index;
        let palette =
            (entry & MapEntry::PALETTE.mask() as u16) >> (MapEntry::PALETTE.shift - self.bpp.bits());
        index.if_zero(index, palette.offset(self.palette).plus(index) & ENTRY | depth)
    }

    /// Covers all that the line can read: its map or bitmap, and its tiles.
    #[inline]
    pub fn footprint(&self) -> (Extent, Option<Extent>) {
        let v_at = |x: i64| (i64::from(self.v.start) + i64::from(self.v.step) * x) >> self.fraction;
        self.footprint_of_rows(v_at(0), v_at(255))
    }

    /// Covers all that any line can read.
    #[inline]
    pub fn frame_footprint(&self, registers: &DisplayRegisters, number: usize) -> (Extent, Option<Extent>) {
        if registers.uses_matrix(number) {
            return self.plane_footprint();
        }
        let is_flipped =
            LayerCtrl::from_bits_retain(registers.layer(number, layer::CTRL)).contains(LayerCtrl::FLIP_Y);
        let top = i64::from(registers.layer(number, layer::SCROLL_Y) as i32 >> 16)
            + if is_flipped { 256 - HEIGHT as i64 } else { 0 };
        self.footprint_of_rows(top, top + HEIGHT as i64 - 1)
    }

    /// Covers all that can be read, wherever the plane is moved.
    #[inline]
    pub fn plane_footprint(&self) -> (Extent, Option<Extent>) {
        self.footprint_of_rows(-1, 0)
    }

    /// Covers all that is read while v goes from `first` to `last`, which have not been wrapped.
    #[inline(always)]
    fn footprint_of_rows(&self, first: i64, last: i64) -> (Extent, Option<Extent>) {
        let is_in_one_repeat = (first ^ last) & !i64::from(self.last_v) == 0;
        let (top, bottom) = if is_in_one_repeat && !(self.is_bitmap && self.outside == Outside::Tile0) {
            let rule = if self.outside == Outside::Fold { Outside::Fold } else { Outside::Wrap };
            let row =
                |v: i64| self.confine(rule, 0, ((v as u32) << self.fraction).signed_shr(self.fraction)).1;
            (row(first).min(row(last)), row(first).max(row(last)))
        } else {
            (0, self.last_v)
        };
        if self.is_bitmap {
            let row_bytes = (self.last_u + 1) / 8 * self.bpp.bits();
            let first = self.texel_address(self.bitmap_texel(0, top));
            (Extent::in_bank(video::VRAM, first, (bottom - top + 1) * row_bytes), None)
        } else {
            let map_bytes = (bottom / 8 - top / 8 + 1) * (self.last_u + 1) / 4;
            let tiles = Extent::in_bank(video::TILES, self.texels, 1024 * 8 * self.bpp.bits());
            (Extent::in_bank(video::VRAM, self.entry_address(0, top), map_bytes), Some(tiles))
        }
    }
}

const MOSAIC_INVERSES: [u32; 16] = {
    let (mut inverses, mut i) = ([0; 16], 0);
    while i < 16 {
        inverses[i] = 0x1_0000_u32.div_ceil(i as u32 + 1);
        i += 1;
    }
    inverses
};

/// `n - n % size`, with no division.
#[inline(always)]
fn block_start<V: Lanes<u32>>(n: V, size: u32, inverse: u32) -> V {
    (n.times(inverse) >> 16).times(size)
}

#[inline(always)]
fn scrolled(register: impl Fn(u32) -> i32, y: i32) -> [Ramp; 2] {
    [
        Ramp { start: register(layer::SCROLL_X) >> 16, step: 1 },
        Ramp { start: (register(layer::SCROLL_Y) >> 16) + y, step: 0 },
    ]
}

#[inline(always)]
fn matrix(register: impl Fn(u32) -> i32, y: i32) -> [Ramp; 2] {
    let h = register(layer::SCROLL_X).wrapping_sub(register(layer::CENTER_X));
    let k = register(layer::SCROLL_Y).wrapping_sub(register(layer::CENTER_Y)).wrapping_add(y << 16);
    let times = |factor, n: i32| ((i64::from(register(factor)) * i64::from(n)) >> 16) as i32;
    let ramp = |center, per_dot, per_line| Ramp {
        start: register(center).wrapping_add(times(per_dot, h)).wrapping_add(times(per_line, k)),
        step: register(per_dot),
    };
    [ramp(layer::CENTER_X, layer::A, layer::B), ramp(layer::CENTER_Y, layer::C, layer::D)]
}

#[inline(always)]
fn snes_matrix(register: impl Fn(u32) -> i32, y: i32) -> [Ramp; 2] {
    let factor = |name| i32::from((register(name) >> 8) as i16);
    let whole = |name| register(name) << 3 >> 19;
    let clip = |n: i32| if n & 1 << 13 != 0 { n | !1023 } else { n & 1023 };
    let cut = |n: i32| n & !63;
    let h = clip(whole(layer::SCROLL_X) - whole(layer::CENTER_X));
    let k = clip(whole(layer::SCROLL_Y) - whole(layer::CENTER_Y));
    let ramp = |center, per_dot, per_line| Ramp {
        start: cut(factor(per_dot) * h)
            + cut(factor(per_line) * k)
            + cut(factor(per_line) * y)
            + (whole(center) << 8),
        step: factor(per_dot),
    };
    [ramp(layer::CENTER_X, layer::A, layer::B), ramp(layer::CENTER_Y, layer::C, layer::D)]
}
