//! Steps 3 and 4 of a layer: from a position in the plane to a pixel.
//!
//! Each rule is one small method, generic over a number or a vector, so that every way of fetching
//! shares it. [`LayerSettings::read`] applies them all in order. A *texel* is a stored pixel.

use slope7_regs::{Bpp, Field, LayerCtrl, LayerDepth, MapEntry, Outside, layer};

use super::mapping::{LineMapping, PlaneMapping};
use crate::DisplayRegisters;
use crate::display::pixel::{self, ENTRY};
use crate::lanes::{Lanes, WithSetting};
use crate::video::{self, BANK_MASK, VideoMemory};

/// A register's value, or its values at each of a vector of dots.
pub(crate) trait RegisterValue: Lanes<u32> + WithSetting<Self> {}
impl<P: Lanes<u32> + WithSetting<P>> RegisterValue for P {}

#[inline(always)]
pub(super) fn field<P: RegisterValue>(word: P, field: Field) -> P {
    (word & field.mask()) >> field.shift
}

/// Not 0 where `choice` is `value`.
#[inline(always)]
fn is<P: RegisterValue>(choice: P, value: u32) -> P {
    (choice ^ choice.filled_with(value)).if_zero(choice.filled_with(1), choice.filled_with(0))
}

/// A negative n becomes −1 − n, which is n XOR its sign.
#[inline(always)]
fn fold<V: Lanes<u32>>(n: V) -> V {
    n ^ n.signed_shr(31)
}

/// A layer's registers, decoded for one line. Flags are 0 or not 0, so that they can be vectors.
#[derive(Clone, Copy)]
pub(crate) struct LayerSettings<P = u32> {
    pub(super) mapping: LineMapping<P>,
    outside: P,
    /// The plane's width as a power of two.
    width_bits: P,
    /// The plane's width and height, minus 1.
    pub last_u: P,
    pub last_v: P,
    is_bitmap: P,
    bpp: P,
    map: P,
    /// The memory that holds the pixels, and the address of the first.
    texel_bank: P,
    pub(super) texels: P,
    index_mask: P,
    /// Shifting a map entry's `PALETTE` field right by this gives `palette << bpp`.
    palette_shift: P,
    palette: P,
    /// Bit 7 with `INDEX_PRIORITY` at 8 bpp, else 0.
    priority_in_index: P,
    /// A map entry's `PRIORITY` bit, or 0 if the index holds the priority.
    priority_in_entry: P,
    /// The `DEPTH` bits of a pixel of priority 0 and of priority 1.
    depths: [P; 2],
}

/// All that decides a plane's texels, wherever it is moved and whatever palette and depths it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlaneKey {
    map: u32,
    tiles: u32,
    format: u32,
}

/// Each intermediate result of [`LayerSettings::read`].
pub(super) struct FetchSteps<V> {
    pub confined: (V, V),
    pub entry_address: V,
    /// Lanes cannot skip a read, so both addresses are always read. These are not 0 where the value is unused.
    pub ignores_entry: V,
    pub ignores_texel: V,
    pub entry: V,
    pub texel: V,
    pub texel_address: V,
    pub index: V,
    pub pixel: V,
}

impl LayerSettings {
    #[inline(always)]
    pub fn of(registers: &DisplayRegisters, number: usize, y: u32) -> Self {
        Self::new(|register| registers.layer(number, register), number, y)
    }

    /// The plane position for dot `x`.
    #[inline(always)]
    pub fn position(&self, x: u32) -> (i32, i32) {
        let (u, v) = self.mapping.position(x);
        (u as i32, v as i32)
    }

    #[inline(always)]
    pub(super) fn outside(&self) -> Outside {
        Outside::from_field(self.outside)
    }

    #[inline(always)]
    pub fn bpp(&self) -> Bpp {
        Bpp::from_field(self.bpp)
    }

    #[inline(always)]
    pub(super) fn is_bitmap(&self) -> bool {
        self.is_bitmap != 0
    }

    #[inline]
    pub fn set_mapping(&mut self, mapping: PlaneMapping) {
        self.mapping = mapping.into();
    }

    #[inline(always)]
    pub(super) fn plane_key(&self) -> PlaneKey {
        let format = self.last_u << 20
            | self.last_v << 8
            | u32::from(self.is_bitmap()) << 4
            | self.outside << 2
            | self.bpp;
        PlaneKey { map: self.map, tiles: self.texels, format }
    }

    /// Makes it a scrolled layer whose dot 0 shows (`u`, `v`).
    pub(super) fn scroll_to(&mut self, u: u32, v: u32) {
        self.mapping = LineMapping::scrolled_to(u, v);
    }

    /// Settings under which the low byte of each pixel holds all that the map and the tiles say about it.
    /// At 8 bpp that is the texel. Below, it is `(palette << bpp) + index`, with the priority in bit 7.
    pub(super) fn encoding_to_bytes(&self) -> Self {
        let depths = [0, if self.bpp() == Bpp::Eight { 0 } else { 0x80 }];
        Self { palette: 0, priority_in_index: 0, depths, ..*self }
    }

    /// Settings under which those bytes give the layer's pixels.
    #[inline(always)]
    pub(super) fn decoding_from_bytes(&self) -> Self {
        let priority_in_index = if self.bpp() == Bpp::Eight { self.priority_in_index } else { 0x80 };
        Self { priority_in_index, ..*self }
    }

    /// The fraction of dot `x`'s position, mirrored where a fold or the flips of `entry` mirror the texel.
    #[inline]
    pub fn fraction_in_texel(&self, x: u32, entry: u16) -> [u16; 2] {
        // Flipping a tile's first texel gives 7 along each flipped axis.
        let flips = Self::tile_texel::<u32, u32>(entry.into(), 0);
        [(self.mapping.u, flips & 1), (self.mapping.v, flips >> 3 & 1)].map(|(coordinate, flip)| {
            let position = coordinate.at(x);
            let position = if self.outside() == Outside::Fold { fold(position) } else { position };
            (position << (16 - self.mapping.fraction) ^ flip.wrapping_neg()) as u16
        })
    }

    /// The same plane under another rule for what lies outside it.
    #[inline(always)]
    pub(super) fn with_outside(&self, outside: Outside) -> Self {
        Self { outside: outside as u32, ..*self }
    }

    /// Runs `pass` with the outside rule as a constant, so that each rule gets a loop with the others left out.
    #[inline(always)]
    pub(super) fn with_known_outside(&self, mut pass: impl FnMut(&Self)) {
        match self.outside() {
            Outside::Wrap => pass(&self.with_outside(Outside::Wrap)),
            Outside::Transparent => pass(&self.with_outside(Outside::Transparent)),
            Outside::Tile0 => pass(&self.with_outside(Outside::Tile0)),
            Outside::Fold => pass(&self.with_outside(Outside::Fold)),
        }
    }
}

impl<P: RegisterValue> LayerSettings<P> {
    /// Line `y` of layer `number`, whose registers `get` gives.
    #[inline(always)]
    pub(super) fn new(get: impl Fn(u32) -> P + Copy, number: usize, y: u32) -> Self {
        let (ctrl, map, depths) = (get(layer::CTRL), get(layer::MAP), get(layer::DEPTH));
        let (is_bitmap, bpp) = (ctrl & LayerCtrl::BITMAP.bits(), field(ctrl, LayerCtrl::BPP));
        let (zero, one) = (ctrl.filled_with(0), ctrl.filled_with(1));
        let width_bits = field(ctrl, LayerCtrl::WIDTH).signed_min(ctrl.filled_with(9)).offset(3);
        let height_bits = field(ctrl, LayerCtrl::HEIGHT).signed_min(ctrl.filled_with(9)).offset(3);
        let has_index_priority =
            P::pick(is(bpp, Bpp::Eight as u32), ctrl & LayerCtrl::INDEX_PRIORITY.bits(), zero);
        Self {
            mapping: LineMapping::new(get, number, y),
            outside: field(ctrl, LayerCtrl::OUTSIDE),
            width_bits,
            last_u: one.shl_by(width_bits).minus(one),
            last_v: one.shl_by(height_bits).minus(one),
            is_bitmap,
            bpp,
            map,
            texel_bank: P::pick(is_bitmap, ctrl.filled_with(video::VRAM), ctrl.filled_with(video::TILES)),
            texels: P::pick(is_bitmap, map, get(layer::TILES)),
            index_mask: one.shl_by(one.shl_by(bpp)).minus(one),
            palette_shift: ctrl.filled_with(MapEntry::PALETTE.shift).minus(one.shl_by(bpp)),
            palette: get(layer::PALETTE),
            priority_in_index: P::pick(has_index_priority, ctrl.filled_with(0x80), zero),
            priority_in_entry: P::pick(has_index_priority, zero, ctrl.filled_with(MapEntry::PRIORITY.bits())),
            depths: [
                field(depths, LayerDepth::PRIORITY0).offset(1) << pixel::DEPTH_SHIFT,
                field(depths, LayerDepth::PRIORITY1).offset(1) << pixel::DEPTH_SHIFT,
            ],
        }
    }

    /// The pixel at a plane position, with every step on the way.
    #[inline(always)]
    pub(super) fn read(&self, video: &VideoMemory, (u, v): (P, P)) -> FetchSteps<P> {
        let ((u, v, is_outside), zero) = (self.apply_outside(u, v), u.filled_with(0));
        let (entry_address, ignores_entry) = (self.entry_address(u, v), self.is_bitmap | is_outside);
        let entry =
            ignores_entry.if_zero(entry_address.map_lanes(|address| video.pair(address).into()), zero);
        let in_tiles = Self::tile_texel::<u32, _>(entry, Self::pixel_in_tile::<u32, _>(u, v));
        let texel = P::pick(self.is_bitmap, self.bitmap_texel(u, v), in_tiles);
        let texel_address = self.texel_address(texel);
        let ignores_texel = P::pick(is(self.outside, Outside::Tile0 as u32), zero, is_outside);
        let bytes = texel_address.map_lanes(|address| video.byte(address).into());
        let index = ignores_texel.if_zero(self.unpack::<u32, _>(bytes, texel), zero);
        let pixel = self.pixel_of(index, self.pixel_base::<u32, _>(entry));
        FetchSteps {
            confined: (u, v),
            entry_address,
            ignores_entry,
            ignores_texel,
            entry,
            texel,
            texel_address,
            index,
            pixel,
        }
    }

    /// Step 3, outside the plane:
    ///
    /// ```text
    /// WRAP         u and v wrap
    /// TRANSPARENT  the pixel is transparent
    /// TILE0        u and v are taken mod 8, and the map entry is 0
    /// FOLD         a negative u becomes −1 − u, v likewise, and then they wrap
    /// ```
    ///
    /// Sizes are powers of two, so wrapping is a mask. The last result is not 0 where the position was
    /// outside under `TRANSPARENT` or `TILE0`; the caller acts on that.
    #[inline(always)]
    pub(super) fn apply_outside<V: Lanes<u32> + WithSetting<P>>(&self, u: V, v: V) -> (V, V, V) {
        let (folds, is_tile0) =
            (is(self.outside, Outside::Fold as u32), is(self.outside, Outside::Tile0 as u32));
        let (last_u, last_v) = (u.broadcast(self.last_u), v.broadcast(self.last_v));
        let rule_applies = is_tile0 | is(self.outside, Outside::Transparent as u32);
        let is_outside = V::pick(rule_applies, u & !last_u | v & !last_v, u.filled_with(0));
        let cleared_bits =
            V::pick(is_tile0, is_outside.if_zero(is_outside, u.filled_with(!7)), u.filled_with(0));
        let (u, v) = (V::pick(folds, fold(u), u), V::pick(folds, fold(v), v));
        (u & last_u & !cleared_bits, v & last_v & !cleared_bits, is_outside)
    }

    /// A tile map is row by row, one entry for each 8×8 tile: `v / 8 * (width / 8) + u / 8`.
    #[inline(always)]
    pub(super) fn entry_number<T, V: Lanes<T> + WithSetting<P>>(&self, u: V, v: V) -> V {
        (v >> 3).shl_by(self.width_bits.minus(self.bpp.filled_with(3))) | u >> 3
    }

    /// `MAP` without bit 0, plus twice the entry's number, wrapped inside VRAM.
    #[inline(always)]
    pub(super) fn entry_address<V: Lanes<u32> + WithSetting<P>>(&self, u: V, v: V) -> V {
        (self.entry_number(u, v) << 1).plus(u.broadcast(self.map & !1)) & BANK_MASK
    }

    /// A bitmap's rows are as wide as the plane: `v * width + u`.
    #[inline(always)]
    pub(super) fn bitmap_texel<T, V: Lanes<T> + WithSetting<P>>(&self, u: V, v: V) -> V {
        v.shl_by(self.width_bits) | u
    }

    /// `v mod 8 * 8 + u mod 8`: 0 to 63.
    #[inline(always)]
    pub(super) fn pixel_in_tile<T: From<u16>, V: Lanes<T>>(u: V, v: V) -> V {
        (v & T::from(7)) << 3 | u & T::from(7)
    }

    /// The number of a texel among those of all tiles: `64 * TILE + place`, with the entry's flips.
    ///
    /// A flip makes a column or row 7 minus itself, which is XOR with 7.
    #[inline(always)]
    pub(super) fn tile_texel<T: From<u16>, V: Lanes<T>>(entry: V, place: V) -> V {
        // The first product moves FLIP_X to bit 0 and FLIP_Y to bit 3; the second makes each three bits wide.
        let flips = ((entry >> 14).times(T::from(0b101)) & T::from(0o11)).times(T::from(7));
        (entry & T::from(MapEntry::TILE.mask() as u16)) << 6 | place ^ flips
    }

    /// The byte that holds texel number `texel`, counted from the first: `texel * bpp / 8`.
    #[inline(always)]
    pub(super) fn texel_offset<V: WithSetting<P>>(&self, texel: V) -> V {
        texel.shr_by(self.bpp.filled_with(3).minus(self.bpp))
    }

    /// Where that byte lies, wrapped inside VRAM for a bitmap and inside tile memory for tiles.
    #[inline(always)]
    pub(super) fn texel_address<V: Lanes<u32> + WithSetting<P>>(&self, texel: V) -> V {
        self.texel_offset(texel).plus(texel.broadcast(self.texels)) & BANK_MASK
            | texel.broadcast(self.texel_bank)
    }

    /// Texel number `texel` out of the low byte of `bytes`. The leftmost is in the lowest bits.
    #[inline(always)]
    pub(super) fn unpack<T: From<u16>, V: Lanes<T> + WithSetting<P>>(&self, mut bytes: V, texel: V) -> V {
        if !(self.bpp ^ self.bpp.filled_with(Bpp::Eight as u32)).any() {
            return bytes & T::from(0xFF);
        }
        bytes = bytes >> (texel.shl_by(self.bpp) & T::from(7));
        bytes & bytes.broadcast(self.index_mask)
    }

    /// The part of a pixel that the map entry decides: its depth, and `PALETTE + (palette << bpp)`. A
    /// bitmap passes an entry of 0.
    #[inline(always)]
    pub(super) fn pixel_base<T: From<u16>, V: Lanes<T> + WithSetting<P>>(&self, entry: V) -> V {
        let priority = entry & entry.broadcast(self.priority_in_entry);
        let palette = (entry & T::from(MapEntry::PALETTE.mask() as u16)).shr_by(self.palette_shift);
        palette.plus(entry.broadcast(self.palette)) & T::from(ENTRY)
            | priority.if_zero(entry.broadcast(self.depths[0]), entry.broadcast(self.depths[1]))
    }

    /// Index 0 is transparent, and any other shows palette entry (base + index) mod 1,024. With
    /// `INDEX_PRIORITY`, bit 7 of the index picks the depth instead.
    ///
    /// The sum is not masked: it may carry into `BLENDS`, which merging overwrites.
    #[inline(always)]
    pub(super) fn pixel_of<T, V: Lanes<T> + WithSetting<P>>(&self, mut index: V, mut base: V) -> V {
        if self.priority_in_index.any() {
            let priority = index & index.broadcast(self.priority_in_index);
            base = priority.if_zero(base, base ^ base.broadcast(self.depths[0] ^ self.depths[1]));
            index = index ^ priority;
        }
        index.if_zero(index, base.plus(index))
    }
}
