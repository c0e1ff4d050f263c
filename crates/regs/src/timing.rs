//! The clock and the raster.

/// Cycles a second.
pub const CLOCK_HZ: u64 = 21_477_270;
/// Cycles in a dot.
pub const DOT_CYCLES: u64 = 4;
/// Dots in a line, hblank included.
pub const LINE_DOTS: u64 = 341;
/// Lines in a frame, vblank included.
pub const FRAME_LINES: u64 = 262;
/// Cycles in a line.
pub const LINE_CYCLES: u64 = LINE_DOTS * DOT_CYCLES;
/// Cycles in a frame.
pub const FRAME_CYCLES: u64 = FRAME_LINES * LINE_CYCLES;
/// The picture's width in pixels.
pub const WIDTH: usize = 256;
/// The picture's height in pixels.
pub const HEIGHT: usize = 224;
/// The cycle of a line in which hblank starts.
pub const HBLANK_START: u64 = WIDTH as u64 * DOT_CYCLES;
/// The cycle of a frame in which vblank starts.
pub const VBLANK_START: u64 = HEIGHT as u64 * LINE_CYCLES;

/// Where the beam is in some cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// Whole frames since cycle 0.
    pub frame: u64,
    /// 0 to 261.
    pub line: u32,
    /// 0 to 340.
    pub dot: u32,
}

impl Beam {
    /// The beam's position in `cycle`.
    #[inline]
    pub const fn at(cycle: u64) -> Self {
        let dots = (cycle % FRAME_CYCLES / DOT_CYCLES) as u32;
        Self { frame: cycle / FRAME_CYCLES, line: dots / LINE_DOTS as u32, dot: dots % LINE_DOTS as u32 }
    }

    /// The first cycle of this position.
    #[inline]
    pub const fn cycle(self) -> u64 {
        self.frame * FRAME_CYCLES + self.line as u64 * LINE_CYCLES + self.dot as u64 * DOT_CYCLES
    }
}

impl core::fmt::Display for Beam {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "frame {}, line {}, dot {}", self.frame, self.line, self.dot)
    }
}

/// How many vblanks have started as `cycle` begins: the value of `FRAME` in it.
#[inline]
pub const fn vblanks_at(cycle: u64) -> u64 {
    (cycle + FRAME_CYCLES - VBLANK_START) / FRAME_CYCLES
}

/// The first cycle after `cycle` in which a vblank starts.
#[inline]
pub const fn next_vblank(cycle: u64) -> u64 {
    vblanks_at(cycle) * FRAME_CYCLES + VBLANK_START
}

/// The cycle in which `FRAME` becomes `frame`.
#[inline]
pub const fn vblank_start(frame: u64) -> u64 {
    match frame.checked_sub(1) {
        Some(before) => before.saturating_mul(FRAME_CYCLES).saturating_add(VBLANK_START),
        None => 0,
    }
}
