//! The finer bytes behind video memory.
//!
//! A byte that a shape has partly covered, or has filled from several texels, has a *cell* of finer
//! bytes, row by row. Any other byte stands for itself at every resolution.

use std::ops::Range;

use slope7_regs::memory::VIDEO;

const SIZE: usize = VIDEO.size as usize;
/// Video memory is 128 of these.
const PAGE: usize = 4096;
/// Cells are stored and drawn in groups of this many bytes, which is one vector.
pub(crate) const GROUP: usize = 16;
/// Set in the tag of a byte that has a cell.
const HAS_CELL: u16 = 0x100;

pub(crate) struct Details {
    /// The finer bytes along each side of a cell.
    pub side: usize,
    /// The groups that a cell takes.
    pub groups: usize,
    /// For a byte with a cell, `HAS_CELL` and the value that the blitter gave the byte itself. The cell
    /// counts only while the byte holds that value.
    tags: Box<[u16; SIZE]>,
    /// Zeroed memory is mapped on first use, so only the cells that are drawn cost anything.
    cells: Vec<[u8; GROUP]>,
    /// A bit for each page that may have a cell.
    pages: u128,
}

impl Details {
    pub fn new(side: usize) -> Self {
        let groups = (side * side).div_ceil(GROUP);
        Self {
            side,
            groups,
            tags: bytemuck::zeroed_box(),
            cells: bytemuck::zeroed_vec(SIZE * groups),
            pages: 0,
        }
    }

    /// Whether any byte among `offsets` may have a cell.
    #[inline]
    pub fn any_in(&self, offsets: Range<u32>) -> bool {
        let [first, last] = [offsets.start, offsets.end - 1].map(|offset| offset as usize % SIZE / PAGE);
        self.pages >> first & u128::MAX >> (127 - last.saturating_sub(first)) != 0
    }

    /// Where the cell of the byte at `offset` starts in [`Details::bytes`], if it has one.
    #[inline(always)]
    pub fn find(&self, video: &[u8; SIZE], offset: u32) -> Option<usize> {
        let offset = offset as usize % SIZE;
        (self.tags[offset] == HAS_CELL | u16::from(video[offset])).then_some(offset * self.groups * GROUP)
    }

    /// All cells.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.cells.as_flattened()
    }

    /// The place within a cell of a point whose coordinates are in 65,536ths of its side.
    #[inline(always)]
    pub fn place_of(&self, fraction: [u16; 2]) -> usize {
        let [column, row] = fraction.map(|fraction| (usize::from(fraction) * self.side) >> 16);
        row * self.side + column
    }

    /// What lies at that point of the byte at `offset`.
    #[inline(always)]
    pub fn sample(&self, video: &[u8; SIZE], offset: u32, fraction: impl FnOnce() -> [u16; 2]) -> u8 {
        match self.find(video, offset) {
            Some(cell) => self.bytes()[cell + self.place_of(fraction())],
            None => video[offset as usize % SIZE],
        }
    }

    /// Gives the byte at `offset` a cell, which counts once the byte holds `value`.
    #[inline(always)]
    pub fn set(&mut self, offset: u32, value: u8, cell: &[[u8; GROUP]]) {
        let offset = offset as usize % SIZE;
        self.tags[offset] = HAS_CELL | u16::from(value);
        self.pages |= 1 << (offset / PAGE);
        self.cells[offset * self.groups..].iter_mut().zip(cell).for_each(|(group, new)| *group = *new);
    }

    /// Takes away the cell of the byte at `offset`.
    #[inline(always)]
    pub fn remove(&mut self, offset: u32) {
        self.tags[offset as usize % SIZE] = 0;
    }

    /// Clears the bits of pages whose cells are all gone, so that their layers are fetched the fast way.
    pub fn forget_empty_pages(&mut self) {
        for (page, tags) in self.tags.as_chunks::<PAGE>().0.iter().enumerate() {
            if self.pages >> page & 1 != 0 && tags == &[0; PAGE] {
                self.pages &= !(1 << page);
            }
        }
    }

    pub fn clear(&mut self) {
        self.tags.fill(0);
        self.pages = 0;
    }

    /// After a jump in time, keeps the cells only of pages that have not changed, nor have their
    /// neighbours. A bitmap that was drawn once, long ago, so stays sharp.
    pub fn keep_unchanged(&mut self, before: &[u8], after: &[u8]) {
        for (page, tags) in self.tags.as_chunks_mut::<PAGE>().0.iter_mut().enumerate() {
            let nearby = page.saturating_sub(1) * PAGE..((page + 2) * PAGE).min(SIZE);
            if self.pages >> page & 1 != 0 && before[nearby.clone()] != after[nearby] {
                tags.fill(0);
            }
        }
    }
}

/// Video memory as an array, so that wrapped offsets need no bounds check.
#[inline(always)]
pub(crate) fn as_array(video: &[u8]) -> &[u8; SIZE] {
    video.try_into().expect("video memory has a fixed size")
}
