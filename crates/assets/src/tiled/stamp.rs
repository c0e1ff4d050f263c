//! One tile or picture, flipped, scaled, turned and tinted as a map places it.

use super::flatten::tinted;
use super::tilesets::Region;
use crate::Picture;
use crate::color::Rgba;

/// A region of a picture, placed.
pub struct Stamp {
    pub region: Region,
    /// Where its middle goes.
    pub centre: [f64; 2],
    /// Its size there, after `transpose` and before turning.
    pub size: [f64; 2],
    /// Swaps x and y, before the flips.
    pub transpose: bool,
    pub flip: [bool; 2],
    /// Clockwise, after the flips.
    pub degrees: f64,
    /// Multiplies red, green, blue and alpha.
    pub tint: Rgba,
}

impl Stamp {
    /// The first and the past-the-end pixel along x and along y.
    pub fn extent(&self) -> [[f64; 2]; 2] {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let [width, height] = self.size;
        let spans = [(width * cos).abs() + (height * sin).abs(), (width * sin).abs() + (height * cos).abs()];
        [0, 1].map(|axis| [-0.5, 0.5].map(|side| (self.centre[axis] + side * spans[axis] + 0.5).floor()))
    }

    /// The pixels of a rectangle whose top left pixel is at `origin`.
    pub fn render(&self, origin: [f64; 2], [columns, rows]: [usize; 2]) -> Picture {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let Region { ref picture, left, top, width, height } = self.region;
        let sides = if self.transpose { [height, width] } else { [width, height] }.map(|side| side as f64);
        let scale =
            [0, 1].map(|axis| sides[axis] / self.size[axis] * if self.flip[axis] { -1.0 } else { 1.0 });
        let mut result = Picture::with_palette(columns, rows, picture.palette.clone());
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            // Just short of the pixel's middle, so that half-pixel places round as the extent does.
            let across = origin[0] + x as f64 + 0.4999 - self.centre[0];
            let down = origin[1] + y as f64 + 0.4999 - self.centre[1];
            let u = (across * cos + down * sin) * scale[0] + sides[0] / 2.0;
            let v = (down * cos - across * sin) * scale[1] + sides[1] / 2.0;
            if u >= 0.0 && v >= 0.0 && u < sides[0] && v < sides[1] {
                let (u, v) = if self.transpose { (v as usize, u as usize) } else { (u as usize, v as usize) };
                let (from, to) = ((top + v) * picture.width + left + u, y * columns + x);
                result.pixels[to] = tinted(picture.pixels[from], self.tint);
                if let Some(&index) = picture.indices.get(from) {
                    result.indices[to] = index;
                }
            }
        }
        result
    }
}
