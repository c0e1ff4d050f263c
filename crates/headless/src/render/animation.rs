use std::io;

use slope7_files::{AtomicFile, Kind};
use slope7_regs::timing::{CLOCK_HZ, FRAME_CYCLES};

use crate::picture::Picture;

/// A file format that loops. Frames are encoded apart from each other, so on any thread.
pub trait Animation: Sized {
    /// What the file may replace.
    const KIND: Kind;
    /// The unit of a frame's delay.
    const TICKS_PER_SECOND: u64;
    /// Players keep time only if a frame lasts at least this many of the machine's.
    const MIN_EVERY: u64;
    /// One compressed picture.
    type Frame: Send;

    /// Its frames will be `scale` times the size of the machine's picture.
    fn start(file: AtomicFile, scale: usize) -> io::Result<Self>;
    fn encode(picture: Picture, scale: usize) -> Self::Frame;
    fn append(&mut self, frame: Self::Frame, delay: u16) -> io::Result<()>;
    fn finish(self) -> io::Result<AtomicFile>;

    /// The ticks between two of the machine's frames. Rounding both ends keeps errors from adding up.
    fn delay(start: u64, end: u64) -> u16 {
        let ticks = |frames: u64| (frames * FRAME_CYCLES * Self::TICKS_PER_SECOND + CLOCK_HZ / 2) / CLOCK_HZ;
        (ticks(end) - ticks(start)).try_into().unwrap_or(u16::MAX)
    }
}
