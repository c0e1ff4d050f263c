//! How finely a dot is sampled.

use slope7_regs::timing::{HEIGHT, WIDTH};

/// The resolution, and whether finer samples are averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality {
    scale: usize,
    is_smooth: bool,
}

impl Quality {
    /// The greatest scale.
    pub const MAX_SCALE: usize = 8;

    /// Each dot becomes `scale` by `scale` pixels. A scale outside 1 to 8 is taken as the nearest inside.
    pub fn new(scale: usize, is_smooth: bool) -> Self {
        Self { scale: scale.clamp(1, Self::MAX_SCALE), is_smooth }
    }

    /// The pixels along each side of a dot.
    pub fn scale(self) -> usize {
        self.scale
    }

    /// Whether each pixel is the average of several samples.
    pub fn is_smooth(self) -> bool {
        self.is_smooth
    }

    /// The picture's width and height.
    pub fn size(self) -> (usize, usize) {
        (WIDTH * self.scale, HEIGHT * self.scale)
    }

    /// The samples along each side of a pixel.
    pub(crate) fn samples_per_pixel(self) -> usize {
        match (self.is_smooth, self.scale) {
            (false, _) => 1,
            (true, 1) => 4,
            (true, _) => 2,
        }
    }

    /// The samples along each side of a dot.
    pub(crate) fn samples_per_dot(self) -> usize {
        self.scale * self.samples_per_pixel()
    }

    /// The finer bytes along each side of a byte of video memory. More than 8 would take too much memory.
    pub(crate) fn cell_side(self) -> usize {
        if self.samples_per_dot() <= Self::MAX_SCALE { self.samples_per_dot() } else { self.scale }
    }
}

/// How far the middle of sample `index` of `count` lies from the middle of its dot, in dots.
pub(crate) fn sample_offset(index: usize, count: usize) -> f64 {
    (index as f64 + 0.5) / count as f64 - 0.5
}
