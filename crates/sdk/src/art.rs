//! Art as `slope7 convert` describes it.

use core::slice::from_raw_parts;

/// The `ART` of a converted picture or map: its description, palette, tiles, map and animated tiles.
/// It is made of plain types, so that converted art builds with any version of the SDK.
pub type Art = (&'static [u32], &'static [u8], &'static [u8], &'static [u8], &'static [u8]);

const LAYOUT_VERSION: u32 = 1;
const HEADER_WORDS: usize = size_of::<Header>() / 4;

pub(crate) const STREAMED: u32 = 1;
pub(crate) const SPRITES: u32 = 2;

/// How the description starts. Each sprite frame's word follows, then a record for each animation,
/// then the animations' steps.
#[repr(C)]
pub(crate) struct Header {
    version: u32,
    /// The description's words, and the bytes of the other parts.
    sizes: [u32; 5],
    pub kind: u32,
    pub width: i32,
    pub height: i32,
    pub ctrl: u32,
    /// Above `u16::MAX` if there is none.
    pub backdrop: u32,
    /// The side of a streamed level's blocks, in tiles.
    pub block_side: i32,
    pub frame_size: [i32; 2],
    /// Where a frame lies in its sprite.
    pub frame_offset: [i32; 2],
    frame_count: u32,
    pub tag_count: u32,
    pub tile_animation_count: u32,
}

/// The parts of a piece of art, whose sizes are in its description.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ArtParts {
    info: *const u32,
    palette: *const u8,
    tiles: *const u8,
    map: *const u8,
    animated: *const u8,
}

impl ArtParts {
    #[track_caller]
    pub(crate) fn new((info, palette, tiles, map, animated): Art) -> Self {
        check_version(info.first().copied().unwrap_or(0));
        let sizes = [info.len(), palette.len(), tiles.len(), map.len(), animated.len()];
        let is_whole =
            info.len() >= HEADER_WORDS && (0..5).all(|part| info[1 + part] as usize == sizes[part]);
        assert!(is_whole && map.as_ptr().cast::<u16>().is_aligned(), "this is not the ART of converted art");
        let [palette, tiles, map, animated] = [palette, tiles, map, animated].map(<[u8]>::as_ptr);
        Self { info: info.as_ptr(), palette, tiles, map, animated }
    }

    /// For parts that come from a header made by the converter, which only its version can spoil.
    #[cfg(feature = "c")]
    pub(crate) fn checked(self) -> Self {
        check_version(self.header().version);
        self
    }

    #[inline]
    pub(crate) fn header(&self) -> &'static Header {
        // SAFETY: `new` checked that the description has a header, and any words are a valid one.
        unsafe { &*self.info.cast() }
    }

    #[inline]
    fn part<T>(&self, first: *const T, number: usize) -> &'static [T] {
        // SAFETY: `new` checked each part's size against the header.
        unsafe { from_raw_parts(first, self.header().sizes[number] as usize) }
    }

    pub(crate) fn info(&self) -> &'static [u32] {
        self.part(self.info, 0)
    }

    pub(crate) fn palette(&self) -> &'static [u8] {
        self.part(self.palette, 1)
    }

    pub(crate) fn tiles(&self) -> &'static [u8] {
        self.part(self.tiles, 2)
    }

    pub(crate) fn map(&self) -> &'static [u16] {
        // SAFETY: `new` checked the map's size and alignment, and any bits are a `u16`.
        unsafe { from_raw_parts(self.map.cast(), self.header().sizes[3] as usize / 2) }
    }

    pub(crate) fn animated(&self) -> &'static [u8] {
        self.part(self.animated, 4)
    }

    /// Each sprite frame's second word in the sprite table.
    pub(crate) fn frames(&self) -> &'static [u32] {
        &self.info()[HEADER_WORDS..][..self.header().frame_count as usize]
    }

    /// The record of an animation. Those of the tags come before those of the tiles.
    pub(crate) fn record(&self, number: u32) -> [u32; 7] {
        self.info()[HEADER_WORDS + self.header().frame_count as usize..].as_chunks().0[number as usize]
    }
}

#[track_caller]
fn check_version(version: u32) {
    assert!(version == LAYOUT_VERSION, "this art needs a newer SDK; run `slope7 upgrade`");
}
