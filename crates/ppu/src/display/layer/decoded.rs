//! A plane decoded into an 8 bpp bitmap that shows the same pixels.
//!
//! The manual reads a map entry and then a texel for every dot. From the decoded plane, a matrix layer
//! needs one load for each dot instead of two, and a scrolled layer reads consecutive bytes. A bitmap
//! under the matrix gains too, as it needs no unpacking and its addresses do not wrap. The plane
//! is filled by the layer's ordinary fetch, so it has no rules of its own. [`super::plane_cache`]
//! decides when that is worth it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x32};
use slope7_regs::timing::WIDTH;
use slope7_regs::{Bpp, MapEntry, Outside};

use super::LayerSettings;
use super::span::{BLOCK, Scratch, blocks};
use crate::display::pixel::Line;
use crate::gather::gather;
use crate::lanes::{Lanes, consecutive};
use crate::video::VideoMemory;

/// Room for a plane of 1,024×1,024. A larger one would not stay in the host's cache.
const CAPACITY: usize = 2 << 20;
/// Each row goes on for this many columns past the plane's edge. A block can then be read across that
/// edge, and rows do not all compete for the same few sets of the host's cache.
const EXTRA_COLUMNS: u32 = 64;
/// After the last row come these, which show what lies outside under `TRANSPARENT` or `TILE0`.
const OUTSIDE_ROWS: u32 = 8;

pub(crate) struct DecodedPlane {
    /// The spare block at the end lets a read start at any offset below `CAPACITY`.
    bytes: Box<[u8; CAPACITY + BLOCK]>,
    /// At 8 bpp a byte has no room for a map entry's palette and priority, so all must have these.
    common_entry: u16,
}

impl LayerSettings {
    fn decoded_stride(&self) -> u32 {
        self.last_u + 1 + EXTRA_COLUMNS
    }

    /// The bytes that the decoded plane takes.
    #[inline(always)]
    pub(super) fn decoded_size(&self) -> usize {
        (self.decoded_stride() * (self.last_v + 1 + OUTSIDE_ROWS)) as usize
    }

    /// Whether a decoded plane would make this line faster.
    #[inline(always)]
    pub(super) fn gains_from_decoding(&self) -> bool {
        let is_plain_scroll =
            self.mapping.u.step == 1 && self.outside() == Outside::Wrap && !self.is_bitmap();
        self.mapping.mosaic.side == 1
            && (!self.mapping.only_scrolls() || is_plain_scroll)
            && self.decoded_size() <= CAPACITY
    }

    /// The palette and priority that all map entries share, as an entry, if they must and do.
    fn common_entry(&self, video: &VideoMemory) -> Option<u16> {
        if self.bpp() != Bpp::Eight || self.is_bitmap() {
            return Some(0);
        }
        let attributes = (MapEntry::PALETTE.mask() | MapEntry::PRIORITY.bits()) as u16;
        let entry_at = |u: u32, v: u32| video.pair(self.entry_address(u, v)) & attributes;
        let first = if self.outside() == Outside::Tile0 { 0 } else { entry_at(0, 0) };
        let is_common = |v| (0..=self.last_u).step_by(8).all(|u| entry_at(u, v) == first);
        (0..=self.last_v).step_by(8).all(is_common).then_some(first)
    }
}

impl DecodedPlane {
    /// Decodes the plane of a layer that [gains from it](LayerSettings::gains_from_decoding), if bytes can
    /// hold its pixels.
    pub fn new(
        level: Level,
        settings: &LayerSettings,
        video: &VideoMemory,
        scratch: &mut Scratch,
    ) -> Option<Self> {
        let common_entry = settings.common_entry(video)?;
        let (mut bytes, mut pixels) = (bytemuck::zeroed_box::<[u8; CAPACITY + BLOCK]>(), Line::default());
        let mut encoder = settings.encoding_to_bytes();
        for (v, row) in
            (0..).zip(bytes[..settings.decoded_size()].chunks_mut(settings.decoded_stride() as usize))
        {
            for (u, part) in (0..).step_by(WIDTH).zip(row.chunks_mut(WIDTH)) {
                encoder.scroll_to(u, v);
                encoder.fetch_into(level, video, 0..part.len(), None, scratch, &mut pixels);
                part.iter_mut().zip(&pixels.0).for_each(|(byte, &pixel)| *byte = pixel as u8);
            }
        }
        Some(Self { bytes, common_entry })
    }

    /// Writes the pixels for `dots` into `line`, and may overwrite what follows them.
    #[inline(never)]
    pub(in crate::display) fn fetch(
        &self,
        level: Level,
        settings: &LayerSettings,
        dots: Range<usize>,
        scratch: &mut Scratch,
        line: &mut Line<u16>,
    ) {
        dispatch!(level, simd => {
            let decoder = settings.decoding_from_bytes();
            let (base, pixels) = (decoder.pixel_base::<u16, u16>(self.common_entry), &mut line.0[dots.start.min(WIDTH)..]);
            if settings.mapping.only_scrolls() {
                self.fetch_scrolled(simd, &decoder, base, dots, pixels);
            } else {
                decoder.with_known_outside(#[inline(always)] |decoder| find_offsets(simd, decoder, &dots, scratch));
                self.fetch_offsets(simd, &decoder, base, dots.len(), scratch, pixels);
            }
        });
    }

    #[inline(always)]
    fn fetch_scrolled<S: Simd>(
        &self,
        simd: S,
        decoder: &LayerSettings,
        base: u16,
        dots: Range<usize>,
        pixels: &mut [u16],
    ) {
        let (u, v) = decoder.mapping.block_position(dots.start as u32);
        let row = (v & decoder.last_v) * decoder.decoded_stride();
        for i in blocks(dots.len()) {
            let offset = (row + (u.wrapping_add(i as u32) & decoder.last_u)) as usize % CAPACITY;
            let (low, high) = u8x32::from_slice(simd, &self.bytes[offset..offset + BLOCK]).widen();
            decoder
                .pixel_of(low.combine(high), u16x32::splat(simd, base))
                .store_slice(&mut pixels[i..i + BLOCK]);
        }
    }

    #[inline(always)]
    fn fetch_offsets<S: Simd>(
        &self,
        simd: S,
        decoder: &LayerSettings,
        base: u16,
        count: usize,
        scratch: &Scratch,
        pixels: &mut [u16],
    ) {
        for i in blocks(count) {
            let pairs = gather(
                simd,
                &scratch.addresses.0[i..],
                #[inline(always)]
                |offset| bytemuck::pod_read_unaligned(&self.bytes[offset % CAPACITY..][..2]),
            );
            decoder.pixel_of(pairs & 0xFF, u16x32::splat(simd, base)).store_slice(&mut pixels[i..i + BLOCK]);
        }
    }
}

/// Finds where in the decoded plane each of `dots` looks.
#[inline(always)]
fn find_offsets<S: Simd>(simd: S, settings: &LayerSettings, dots: &Range<usize>, scratch: &mut Scratch) {
    let (mapping, first) = (settings.mapping, consecutive(simd, dots.start as u32));
    let (mut us, mut vs) = (mapping.u.at(first), mapping.v.at(first));
    for offsets in scratch.addresses.0.as_chunks_mut().0.iter_mut().take(dots.len().min(WIDTH).div_ceil(16)) {
        let (u, v, is_outside) =
            settings.apply_outside(us.signed_shr(mapping.fraction), vs.signed_shr(mapping.fraction));
        let v = is_outside.if_zero(v, (v & (OUTSIDE_ROWS - 1)) + (settings.last_v + 1));
        (v * settings.decoded_stride() + u).store_array(offsets);
        (us, vs) = (us + mapping.u.step.wrapping_mul(16), vs + mapping.v.step.wrapping_mul(16));
    }
}
