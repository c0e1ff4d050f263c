//! The rules by which a layer finds its pixel for a plane position, one small step each.

use slope7_regs::{Bpp, Field, LayerCtrl, LayerDepth, MapEntry, Outside, layer};

use super::aim::Aim;
use crate::DisplayRegisters;
use crate::display::pixel::{self, ENTRY};
use crate::lanes::{Lanes, Under};
use crate::video::{self, BANK_MASK, VideoMemory};

/// A register's value, or its values at each of a vector of dots.
pub(crate) trait Setting: Lanes<u32> + Under<Self> {}
impl<P: Lanes<u32> + Under<P>> Setting for P {}

#[inline(always)]
pub(super) fn field<P: Setting>(word: P, field: Field) -> P {
    (word & field.mask()) >> field.shift
}

/// Not 0 where `choice` is `value`.
#[inline(always)]
fn is<P: Setting>(choice: P, value: u32) -> P {
    (choice ^ choice.all(value)).if_zero(choice.all(1), choice.all(0))
}

/// A layer's registers, worked out for one line.
#[derive(Clone, Copy)]
pub(crate) struct Scan<P = u32> {
    pub(super) aim: Aim<P>,
    outside: P,
    /// The plane's width as a power of two, and its last column and row.
    width_bits: P,
    pub(super) last_u: P,
    pub(super) last_v: P,
    is_bitmap: P,
    bpp: P,
    map: P,
    /// The memory that holds the pixels, and the address of the first.
    texel_bank: P,
    pub(super) texels: P,
    index_mask: P,
    /// How far a map entry's palette lies above its place in a palette entry.
    palette_shift: P,
    palette: P,
    /// Bit 7 with `INDEX_PRIORITY` at 8 bpp, else 0.
    priority_in_index: P,
    priority_in_entry: P,
    depths: [P; 2],
}

/// The steps from a position to a pixel. Both addresses are read, whether they matter or not.
pub(super) struct Reading<V> {
    pub confined: (V, V),
    pub entry_address: V,
    /// Each is not 0 where what was read does not count.
    pub lacks_entry: V,
    pub lacks_texel: V,
    pub entry: V,
    pub texel: V,
    pub texel_address: V,
    pub index: V,
    pub pixel: V,
}

impl Scan {
    #[inline(always)]
    pub fn of(registers: &DisplayRegisters, number: usize, y: u32) -> Self {
        Self::new(|register| registers.layer(number, register), number, y)
    }

    /// The plane position for dot `x`.
    #[inline(always)]
    pub fn position(&self, x: u32) -> (i32, i32) {
        let (u, v) = self.aim.position(x);
        (u as i32, v as i32)
    }

    #[inline(always)]
    pub(super) fn outside(&self) -> Outside {
        Outside::from_field(self.outside)
    }

    #[inline(always)]
    pub(super) fn bpp(&self) -> Bpp {
        Bpp::from_field(self.bpp)
    }

    #[inline(always)]
    pub(super) fn is_bitmap(&self) -> bool {
        self.is_bitmap != 0
    }

    /// Itself, if it is without `INDEX_PRIORITY`, in a form in which the compiler knows that.
    #[inline(always)]
    pub(super) fn without_index_priority(&self) -> Option<Self> {
        (self.priority_in_index == 0).then_some(Self { priority_in_index: 0, ..*self })
    }

    /// The same plane under another rule for what lies outside it.
    #[inline(always)]
    pub(super) fn with_outside(&self, outside: Outside) -> Self {
        Self { outside: outside as u32, ..*self }
    }
}

impl<P: Setting> Scan<P> {
    /// Line `y` of layer `number`, whose registers `get` gives.
    #[inline(always)]
    pub(super) fn new(get: impl Fn(u32) -> P + Copy, number: usize, y: u32) -> Self {
        let (ctrl, map, depths) = (get(layer::CTRL), get(layer::MAP), get(layer::DEPTH));
        let (is_bitmap, bpp) = (ctrl & LayerCtrl::BITMAP.bits(), field(ctrl, LayerCtrl::BPP));
        let (zero, one) = (ctrl.all(0), ctrl.all(1));
        let width_bits = field(ctrl, LayerCtrl::WIDTH).signed_min(ctrl.all(9)).offset(3);
        let height_bits = field(ctrl, LayerCtrl::HEIGHT).signed_min(ctrl.all(9)).offset(3);
        let has_index_priority =
            P::pick(is(bpp, Bpp::Eight as u32), ctrl & LayerCtrl::INDEX_PRIORITY.bits(), zero);
        Self {
            aim: Aim::new(get, number, y),
            outside: field(ctrl, LayerCtrl::OUTSIDE),
            width_bits,
            last_u: one.shl_by(width_bits).minus(one),
            last_v: one.shl_by(height_bits).minus(one),
            is_bitmap,
            bpp,
            map,
            texel_bank: P::pick(is_bitmap, ctrl.all(video::VRAM), ctrl.all(video::TILES)),
            texels: P::pick(is_bitmap, map, get(layer::TILES)),
            index_mask: one.shl_by(one.shl_by(bpp)).minus(one),
            palette_shift: ctrl.all(MapEntry::PALETTE.shift).minus(one.shl_by(bpp)),
            palette: get(layer::PALETTE),
            priority_in_index: P::pick(has_index_priority, ctrl.all(0x80), zero),
            priority_in_entry: P::pick(has_index_priority, zero, ctrl.all(MapEntry::PRIORITY.bits())),
            depths: [
                field(depths, LayerDepth::PRIORITY0).offset(1) << pixel::DEPTH_SHIFT,
                field(depths, LayerDepth::PRIORITY1).offset(1) << pixel::DEPTH_SHIFT,
            ],
        }
    }

    /// All the steps below, in their order.
    #[inline(always)]
    pub(super) fn read(&self, video: &VideoMemory, (u, v): (P, P)) -> Reading<P> {
        let ((u, v, beyond), zero) = (self.confine(u, v), u.all(0));
        let (entry_address, lacks_entry) = (self.entry_address(u, v), self.is_bitmap | beyond);
        let entry = lacks_entry.if_zero(entry_address.each(|address| video.pair(address).into()), zero);
        let in_tiles = Self::tile_texel::<u32, _>(entry, Self::place_in_tile::<u32, _>(u, v));
        let texel = P::pick(self.is_bitmap, self.bitmap_texel(u, v), in_tiles);
        let texel_address = self.texel_address(texel);
        let lacks_texel = P::pick(is(self.outside, Outside::Tile0 as u32), zero, beyond);
        let bytes = texel_address.each(|address| video.byte(address).into());
        let index = lacks_texel.if_zero(self.unpack::<u32, _>(bytes, texel), zero);
        let pixel = self.shade(index, self.base::<u32, _>(entry));
        Reading {
            confined: (u, v),
            entry_address,
            lacks_entry,
            lacks_texel,
            entry,
            texel,
            texel_address,
            index,
            pixel,
        }
    }

    /// Brings a position into the plane. The last value is not 0 where the position lay outside
    /// and the rule cares.
    #[inline(always)]
    pub(super) fn confine<V: Lanes<u32> + Under<P>>(&self, u: V, v: V) -> (V, V, V) {
        let (folds, is_tile0) =
            (is(self.outside, Outside::Fold as u32), is(self.outside, Outside::Tile0 as u32));
        let (last_u, last_v) = (u.spread(self.last_u), v.spread(self.last_v));
        let cares = is_tile0 | is(self.outside, Outside::Transparent as u32);
        let beyond = V::pick(cares, u & !last_u | v & !last_v, u.all(0));
        let dropped = V::pick(is_tile0, beyond.if_zero(beyond, u.all(!7)), u.all(0));
        let (u, v) = (V::pick(folds, u ^ u.signed_shr(31), u), V::pick(folds, v ^ v.signed_shr(31), v));
        (u & last_u & !dropped, v & last_v & !dropped, beyond)
    }

    /// The number of the map entry for a confined position.
    #[inline(always)]
    pub(super) fn entry_number<T, V: Lanes<T> + Under<P>>(&self, u: V, v: V) -> V {
        (v >> 3).shl_by(self.width_bits.minus(self.bpp.all(3))) | u >> 3
    }

    /// Where that entry lies in VRAM.
    #[inline(always)]
    pub(super) fn entry_address<V: Lanes<u32> + Under<P>>(&self, u: V, v: V) -> V {
        (self.entry_number(u, v) << 1).plus(u.spread(self.map & !1)) & BANK_MASK
    }

    /// The number of a bitmap's pixel.
    #[inline(always)]
    pub(super) fn bitmap_texel<V: Lanes<u32> + Under<P>>(&self, u: V, v: V) -> V {
        v.shl_by(self.width_bits) | u
    }

    /// The place in a tile of a position: 0 to 63.
    #[inline(always)]
    pub(super) fn place_in_tile<T: From<u16>, V: Lanes<T>>(u: V, v: V) -> V {
        (v & T::from(7)) << 3 | u & T::from(7)
    }

    /// The number of a pixel among those of all tiles.
    #[inline(always)]
    pub(super) fn tile_texel<T: From<u16>, V: Lanes<T>>(entry: V, place: V) -> V {
        // The two flips are the entry's top bits. Products spread each over its three bits of `place`.
        let flips = ((entry >> 14).times(T::from(0b101)) & T::from(0o11)).times(T::from(7));
        (entry & T::from(MapEntry::TILE.mask() as u16)) << 6 | place ^ flips
    }

    /// How many bytes after the first the one that holds pixel number `texel` lies.
    #[inline(always)]
    pub(super) fn texel_offset<V: Under<P>>(&self, texel: V) -> V {
        texel.shr_by(self.bpp.all(3).minus(self.bpp))
    }

    /// Where that byte lies in video memory.
    #[inline(always)]
    pub(super) fn texel_address<V: Lanes<u32> + Under<P>>(&self, texel: V) -> V {
        self.texel_offset(texel).plus(texel.spread(self.texels)) & BANK_MASK | texel.spread(self.texel_bank)
    }

    /// Pixel number `texel`, out of the low byte of `bytes`.
    #[inline(always)]
    pub(super) fn unpack<T: From<u16>, V: Lanes<T> + Under<P>>(&self, mut bytes: V, texel: V) -> V {
        if !(self.bpp ^ self.bpp.all(Bpp::Eight as u32)).any() {
            return bytes & T::from(0xFF);
        }
        bytes = bytes >> (texel.shl_by(self.bpp) & T::from(7));
        bytes & bytes.spread(self.index_mask)
    }

    /// The pixel that index 0 would be under a map entry, which is 0 for a bitmap, if it were opaque.
    #[inline(always)]
    pub(super) fn base<T: From<u16>, V: Lanes<T> + Under<P>>(&self, entry: V) -> V {
        let priority = entry & entry.spread(self.priority_in_entry);
        let palette = (entry & T::from(MapEntry::PALETTE.mask() as u16)).shr_by(self.palette_shift);
        palette.plus(entry.spread(self.palette)) & T::from(ENTRY)
            | priority.if_zero(entry.spread(self.depths[0]), entry.spread(self.depths[1]))
    }

    /// The layer's pixel for an index. The sum may carry into `BLENDS`, which composing sets anew.
    #[inline(always)]
    pub(super) fn shade<T, V: Lanes<T> + Under<P>>(&self, mut index: V, mut base: V) -> V {
        if self.priority_in_index.any() {
            let priority = index & index.spread(self.priority_in_index);
            base = priority.if_zero(base, base ^ base.spread(self.depths[0] ^ self.depths[1]));
            index = index ^ priority;
        }
        index.if_zero(index, base.plus(index))
    }
}
