//! HDMA tables. [`Screen::hdma`](crate::Screen::hdma) gives one that is double-buffered and needs no
//! channel number; [`Table::new`] and [`start`] are for programs that manage their own.

use crate::regs::{HdmaHeader, hdma, hdma_channel};
use crate::{HEIGHT, hw};

/// Builds a table of `N`-word records from the top of the picture down. It is a whole table after
/// every call. Lines past the picture are dropped, and the last record holds to the bottom.
pub struct Table<'a, const N: usize>(pub(crate) Builder<'a>);

impl<'a, const N: usize> Table<'a, N> {
    /// An empty table in `words`.
    pub fn new(words: &'a mut [u32]) -> Self {
        Self(Builder::new(words, N))
    }

    /// Writes `record` once, and keeps it for `lines` lines.
    #[track_caller]
    pub fn hold(&mut self, lines: i32, record: [u32; N]) -> &mut Self {
        if let Some(room) = self.0.entry(lines, false).first_chunk_mut() {
            *room = record;
        }
        self
    }

    /// Writes a record for each of the next `lines` lines. `record` is given the line's number.
    #[track_caller]
    #[inline]
    pub fn each_line(&mut self, lines: i32, mut record: impl FnMut(i32) -> [u32; N]) -> &mut Self {
        let first = self.0.line;
        for (line, room) in (first..).zip(self.0.entry(lines, true).as_chunks_mut().0) {
            *room = record(line);
        }
        self
    }

    /// The number of the next line.
    pub fn line(&self) -> i32 {
        self.0.line
    }
}

/// A [`Table`] whose record length is not known until it runs, as in C.
pub(crate) struct Builder<'a> {
    /// From the table's end marker on.
    rest: &'a mut [u32],
    record_words: usize,
    line: i32,
}

impl<'a> Builder<'a> {
    #[track_caller]
    pub(crate) fn new(words: &'a mut [u32], record_words: usize) -> Self {
        assert!((1..=16).contains(&record_words), "an HDMA record has 1 to 16 words");
        words[0] = 0;
        Self { rest: words, record_words, line: 0 }
    }

    /// Adds an entry, and returns the room for its records.
    #[track_caller]
    pub(crate) fn entry(&mut self, lines: i32, each_line: bool) -> &'a mut [u32] {
        let lines = lines.min(HEIGHT - self.line);
        if lines <= 0 {
            return &mut [];
        }
        let (kind, records) =
            if each_line { (HdmaHeader::EACH_LINE, lines) } else { (HdmaHeader::empty(), 1) };
        let size = 1 + records as usize * self.record_words;
        assert!(size < self.rest.len(), "the HDMA table is full");
        let (entry, rest) = core::mem::take(&mut self.rest).split_at_mut(size);
        entry[0] = kind.with(HdmaHeader::LINES, lines as u32).bits();
        rest[0] = 0;
        (self.rest, self.line) = (rest, self.line + lines);
        &mut entry[1..]
    }
}

/// From the next frame on, `channel` writes `table`, in records of `record_words`, to the bus address
/// `target`. The table is read as the frame is drawn, so it must stay where it is.
#[track_caller]
pub fn start(channel: u32, target: u32, record_words: u32, table: &[u32]) {
    assert!(channel < hdma_channel::BLOCK.count, "HDMA channels are numbered 0 to 7");
    hw::write(hdma_channel::at(channel, hdma_channel::TABLE), hw::address_of(table));
    hw::write(hdma_channel::at(channel, hdma_channel::DST), target);
    hw::write(hdma_channel::at(channel, hdma_channel::LENGTH), record_words - 1);
    hw::write(hdma::ENABLE, hw::read(hdma::ENABLE) | 1 << channel);
}

/// Stops `channel`. Its registers keep the last values that it wrote.
pub fn stop(channel: u32) {
    hw::write(hdma::ENABLE, hw::read(hdma::ENABLE) & !(1 << channel));
}
