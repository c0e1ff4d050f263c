//! The finer picture, and putting samples into it.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use slope7_machine::ppu::VectorLevel;
use slope7_machine::ppu::redraw::ColorLine;
use slope7_regs::timing::{HEIGHT, WIDTH};

/// One of the machine's pixels: red, green, blue and alpha.
pub(crate) type Dot = [u8; 4];

/// Pixels that are aligned for vectors.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Aligned([u32; 16]);

#[derive(Clone)]
pub(crate) struct Picture {
    scale: usize,
    pixels: Vec<Aligned>,
}

/// Calls `$function::<SCALE>`, so that its loops have a constant length.
macro_rules! with_scale {
    ($scale:expr, $function:ident($($argument:expr),*)) => {
        match $scale {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3 => $function::<3>($($argument),*),
            4 => $function::<4>($($argument),*),
            5 => $function::<5>($($argument),*),
            6 => $function::<6>($($argument),*),
            7 => $function::<7>($($argument),*),
            _ => $function::<8>($($argument),*),
        }
    };
}

impl Picture {
    pub fn new(scale: usize) -> Self {
        Self { scale, pixels: bytemuck::zeroed_vec(WIDTH * HEIGHT * scale * scale / 16) }
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// The rows of pixels of line `y`.
    fn line(&mut self, y: usize) -> &mut [u32] {
        let length = WIDTH * self.scale * self.scale;
        &mut bytemuck::cast_slice_mut(&mut self.pixels)[y * length..][..length]
    }

    /// Fills `dots` of line `y` with the machine's pixels. `colors` is that line, from dot 0 on.
    pub fn enlarge(&mut self, y: usize, dots: Range<usize>, colors: &[Dot]) {
        let (scale, line) = (self.scale, self.line(y));
        let pixels = scale * dots.start..scale * dots.end;
        with_scale!(scale, repeat_each(&colors[dots], &mut line[pixels.clone()]));
        for row in 1..scale {
            line.copy_within(pixels.clone(), row * scale * WIDTH + pixels.start);
        }
    }

    /// Does the same for all of `dots`, which are the first of a picture, from line `first` on.
    pub fn enlarge_lines(&mut self, first: usize, dots: &[u8]) {
        for (y, colors) in dots.as_chunks().0.chunks(WIDTH).enumerate().skip(first) {
            self.enlarge(y, 0..colors.len(), colors);
        }
    }

    /// Writes row `row` of `dots` of line `y`. `columns[i]` holds pixel i of each dot.
    pub fn write_row(
        &mut self,
        level: VectorLevel,
        y: usize,
        row: usize,
        dots: Range<usize>,
        columns: &[ColorLine],
    ) {
        let (scale, line) = (self.scale, self.line(y));
        let pixels = &mut line[row * scale * WIDTH..][scale * dots.start..scale * dots.end];
        let done = dispatch!(level, simd => match scale {
            2 => interleave_vectors::<_, 2>(simd, columns, dots.start, pixels),
            4 => interleave_vectors::<_, 4>(simd, columns, dots.start, pixels),
            8 => interleave_vectors::<_, 8>(simd, columns, dots.start, pixels),
            _ => 0,
        });
        with_scale!(scale, interleave(columns, dots.start + done, &mut pixels[scale * done..]));
    }

    /// Takes the first `lines` lines of `other`, and halves the colours of the rest if `dims`.
    pub fn overlay(&mut self, other: &Self, lines: usize, dims: bool) {
        let (new, old) = self.pixels.split_at_mut(lines * WIDTH * self.scale * self.scale / 16);
        new.copy_from_slice(&other.pixels[..new.len()]);
        if dims {
            for [red, green, blue, _] in bytemuck::cast_slice_mut::<_, Dot>(old) {
                (*red, *green, *blue) = (*red / 2, *green / 2, *blue / 2);
            }
        }
    }
}

fn repeat_each<const SCALE: usize>(colors: &[Dot], pixels: &mut [u32]) {
    for (pixels, &color) in pixels.as_chunks_mut::<SCALE>().0.iter_mut().zip(colors) {
        *pixels = [u32::from_ne_bytes(color); SCALE];
    }
}

fn interleave<const SCALE: usize>(columns: &[ColorLine], first: usize, pixels: &mut [u32]) {
    let dots = pixels.as_chunks_mut::<SCALE>().0;
    let columns: [_; SCALE] = std::array::from_fn(|i| &columns[i].0[first..][..dots.len()]);
    for (x, dot) in dots.iter_mut().enumerate() {
        *dot = columns.map(|column| column[x]);
    }
}

/// [`interleave`] for a power of two, in whole vectors. Returns how many dots that was.
#[inline(always)]
fn interleave_vectors<S: Simd, const SCALE: usize>(
    simd: S,
    columns: &[ColorLine],
    first: usize,
    pixels: &mut [u32],
) -> usize {
    let (lanes, mut x) = (S::u32s::LEN, first);
    for pixels in pixels.chunks_exact_mut(SCALE * lanes) {
        let mut vectors = [S::u32s::splat(simd, 0); SCALE];
        for (vector, column) in vectors.iter_mut().zip(&columns[..SCALE]) {
            *vector = S::u32s::from_slice(simd, &column.0[x..x + lanes]);
        }
        for _ in 0..SCALE.ilog2() {
            let before = vectors;
            for i in 0..SCALE / 2 {
                (vectors[2 * i], vectors[2 * i + 1]) = before[i].interleave(before[i + SCALE / 2]);
            }
        }
        for (vector, pixels) in vectors.into_iter().zip(pixels.chunks_exact_mut(lanes)) {
            vector.store_slice(pixels);
        }
        x += lanes;
    }
    x - first
}

/// Sums samples, channel by channel, to average them.
pub(crate) struct Average([u16; 4 * WIDTH]);

impl Average {
    pub fn new() -> Self {
        Self([0; _])
    }

    pub fn add(&mut self, level: VectorLevel, samples: &ColorLine) {
        let channels: &[u8] = bytemuck::cast_slice(&samples.0);
        dispatch!(level, _simd => self.0.iter_mut().zip(channels).for_each(|(sum, &channel)| *sum += u16::from(channel)));
    }

    /// Writes the rounded average of the `count` samples, a power of two, and starts again.
    pub fn take(&mut self, level: VectorLevel, count: usize, average: &mut ColorLine) {
        let channels: &mut [u8] = bytemuck::cast_slice_mut(&mut average.0);
        dispatch!(level, _simd => for (sum, channel) in self.0.iter_mut().zip(channels) {
            *channel = ((std::mem::take(sum) + count as u16 / 2) >> count.ilog2()) as u8;
        });
    }
}
