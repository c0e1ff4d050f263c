//! The rules by which a layer finds its pixel for a dot, one small step each.

use slope7_regs::{Bpp, LayerCtrl, LayerDepth, MapEntry, Outside, layer};

use crate::DisplayRegisters;
use crate::display::pixel::{self, ENTRY};
use crate::video::{self, BANK_MASK, Extent};

/// One plane coordinate along a line: `(start + step * x) >> Scan::fraction`.
#[derive(Clone, Copy, Default)]
pub(super) struct Ramp {
    pub start: i32,
    pub step: i32,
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
    tiles: u32,
    palette: u16,
    /// Bit 7 with `INDEX_PRIORITY` at 8 bpp, else 0.
    pub(super) priority_in_index: u16,
    priority_in_entry: u16,
    depths: [u16; 2],
}

impl Scan {
    #[inline(always)]
    pub fn new(registers: &DisplayRegisters, number: usize, y: u32) -> Self {
        let get = |register| registers.layer(number, register);
        let ctrl = LayerCtrl::from_bits_retain(get(layer::CTRL));
        let mosaic = ctrl.get(LayerCtrl::MOSAIC) + 1;
        let mosaic_inverse = MOSAIC_INVERSES[mosaic as usize - 1];
        let is_matrix = registers.uses_matrix(number);
        let is_snes = is_matrix && ctrl.contains(LayerCtrl::SNES_MATH);

        let y = (block_start(y, mosaic, mosaic_inverse) + u32::from(is_snes)) as i32;
        let y = if ctrl.contains(LayerCtrl::FLIP_Y) { 255 - y } else { y };
        let signed = |register| get(register) as i32;
        let (ramps, fraction) = match (is_matrix, is_snes) {
            (false, _) => (scrolled(signed, y), 0),
            (true, false) => (matrix(signed, y), 16),
            (true, true) => (snes_matrix(signed, y), 8),
        };
        let mirror = |Ramp { start, step }| Ramp {
            start: start.wrapping_add(step.wrapping_mul(255)),
            step: step.wrapping_neg(),
        };
        let [u, v] =
            if ctrl.contains(LayerCtrl::FLIP_X) { [mirror(ramps[0]), mirror(ramps[1])] } else { ramps };

        let size_bits = |field| 3 + ctrl.get(field).min(9);
        let bpp = Bpp::from_field(ctrl.get(LayerCtrl::BPP));
        let has_index_priority = bpp == Bpp::Eight && ctrl.contains(LayerCtrl::INDEX_PRIORITY);
        let depth = |field: slope7_regs::Field| pixel::at_depth(field.get(get(layer::DEPTH)));
        Self {
            u,
            v,
            fraction,
            mosaic,
            mosaic_inverse,
            outside: Outside::from_field(ctrl.get(LayerCtrl::OUTSIDE)),
            width_bits: size_bits(LayerCtrl::WIDTH),
            last_u: (1 << size_bits(LayerCtrl::WIDTH)) - 1,
            last_v: (1 << size_bits(LayerCtrl::HEIGHT)) - 1,
            is_bitmap: ctrl.contains(LayerCtrl::BITMAP),
            bpp,
            map: get(layer::MAP),
            tiles: get(layer::TILES),
            palette: get(layer::PALETTE) as u16,
            priority_in_index: if has_index_priority { 0x80 } else { 0 },
            priority_in_entry: if has_index_priority { 0 } else { MapEntry::PRIORITY.bits() as u16 },
            depths: [depth(LayerDepth::PRIORITY0), depth(LayerDepth::PRIORITY1)],
        }
    }

    /// The plane position for dot `x`.
    #[inline(always)]
    pub fn position(&self, x: u32) -> (i32, i32) {
        let x = block_start(x, self.mosaic, self.mosaic_inverse) as i32;
        let along = |ramp: Ramp| ramp.start.wrapping_add(ramp.step.wrapping_mul(x)) >> self.fraction;
        (along(self.u), along(self.v))
    }

    /// Brings a position into the plane by the rule `outside`, and says whether it lay outside in a
    /// way that still matters.
    #[inline(always)]
    pub(super) fn confine(&self, outside: Outside, u: i32, v: i32) -> (u32, u32, bool) {
        let fold = |n: i32| if outside == Outside::Fold { n ^ n >> 31 } else { n } as u32;
        let (u, v) = (fold(u), fold(v));
        let is_beyond = (u & !self.last_u) | (v & !self.last_v) != 0;
        match outside {
            Outside::Tile0 if is_beyond => (u % 8, v % 8, true),
            _ => (u & self.last_u, v & self.last_v, is_beyond && outside == Outside::Transparent),
        }
    }

    /// Where the map entry for a confined position lies in video memory.
    #[inline(always)]
    pub(super) fn entry_address(&self, u: u32, v: u32) -> u32 {
        video::VRAM | self.map.wrapping_add((v / 8) << (self.width_bits - 2) | (u / 8) << 1) & BANK_MASK & !1
    }

    /// The number of a bitmap's pixel.
    #[inline(always)]
    pub(super) fn bitmap_texel(&self, u: u32, v: u32) -> u32 {
        v << self.width_bits | u
    }

    /// The place in a tile of a position: 0 to 63.
    #[inline(always)]
    pub(super) fn place_in_tile(u: u32, v: u32) -> u16 {
        (v % 8 * 8 + u % 8) as u16
    }

    /// The number of a pixel among those of all tiles.
    #[inline(always)]
    pub(super) fn tile_texel(entry: u16, place: u16) -> u16 {
        let flip = |flag: MapEntry, bits: u16| if entry & flag.bits() as u16 != 0 { bits } else { 0 };
        entry << 6 | place ^ flip(MapEntry::FLIP_X, 0o07) ^ flip(MapEntry::FLIP_Y, 0o70)
    }

    /// Where the byte that holds pixel number `texel` lies in video memory.
    #[inline(always)]
    pub(super) fn texel_address(&self, texel: u32) -> u32 {
        let (bank, base) = if self.is_bitmap { (video::VRAM, self.map) } else { (video::TILES, self.tiles) };
        bank | base.wrapping_add(texel >> (3 - self.bpp as u32)) & BANK_MASK
    }

    /// Pixel number `texel`, out of the byte that holds it.
    #[inline(always)]
    pub(super) fn unpack(&self, byte: u8, texel: u32) -> u8 {
        (u32::from(byte) >> (texel << self.bpp as u32 & 7) & ((1 << self.bpp.bits()) - 1)) as u8
    }

    /// The layer's pixel for an index, under a map entry that is 0 for a bitmap.
    #[inline(always)]
    pub(super) fn shade(&self, index: u8, entry: u16) -> u16 {
        let has_priority =
            (u16::from(index) & self.priority_in_index) | (entry & self.priority_in_entry) != 0;
        let index = u16::from(index) & !self.priority_in_index;
        let palette = (MapEntry::PALETTE.get(entry.into()) as u16).wrapping_mul(1 << self.bpp.bits());
        let depth = if has_priority { self.depths[1] } else { self.depths[0] };
        if index == 0 { 0 } else { depth | self.palette.wrapping_add(palette).wrapping_add(index) & ENTRY }
    }

    /// Covers all that the line can read: its map or bitmap, and its tiles.
    #[inline]
    pub fn footprint(&self) -> [Extent; 2] {
        let v_at = |x: i64| (i64::from(self.v.start) + i64::from(self.v.step) * x) >> self.fraction;
        let (first, last) = (v_at(0), v_at(255));
        let is_in_one_repeat = (first ^ last) & !i64::from(self.last_v) == 0;
        let (top, bottom) = if is_in_one_repeat && !(self.is_bitmap && self.outside == Outside::Tile0) {
            let rule = if self.outside == Outside::Fold { Outside::Fold } else { Outside::Wrap };
            let [first, last] = [0, 255].map(|x| {
                self.confine(rule, 0, self.v.start.wrapping_add(self.v.step.wrapping_mul(x)) >> self.fraction)
                    .1
            });
            (first.min(last), first.max(last))
        } else {
            (0, self.last_v)
        };
        let extent = |bank, address, bytes: u32| Extent::wrapping(bank, BANK_MASK, address, bytes.into());
        if self.is_bitmap {
            let row_bytes = (self.last_u + 1) / 8 * self.bpp.bits();
            let first = self.texel_address(self.bitmap_texel(0, top));
            [extent(video::VRAM, first, (bottom - top + 1) * row_bytes), Extent::NONE]
        } else {
            let map = extent(
                video::VRAM,
                self.entry_address(0, top),
                (bottom / 8 - top / 8 + 1) * (self.last_u + 1) / 4,
            );
            [map, extent(video::TILES, self.tiles, 1024 * 8 * self.bpp.bits())]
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
fn block_start(n: u32, size: u32, inverse: u32) -> u32 {
    (n.wrapping_mul(inverse) >> 16).wrapping_mul(size)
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
