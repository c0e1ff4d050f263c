//! Drawing one tile or picture onto the map's picture.

use super::tilesets::Region;
use crate::Picture;

/// A region of a picture, placed.
pub struct Stamp<'a> {
    pub region: &'a Region,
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
    pub tint: [u8; 4],
}

impl Stamp<'_> {
    /// The first and the past-the-end pixel along x and along y.
    pub fn extent(&self) -> [[f64; 2]; 2] {
        let (sin, cos) = self.turn();
        let [width, height] = self.size;
        let spans = [(width * cos).abs() + (height * sin).abs(), (width * sin).abs() + (height * cos).abs()];
        [0, 1].map(|axis| [-0.5, 0.5].map(|side| (self.centre[axis] + side * spans[axis] + 0.5).floor()))
    }

    /// Draws onto `canvas`, whose top left pixel is `origin`. Says whether something visible fell outside.
    pub fn draw(&self, canvas: &mut Picture, origin: [f64; 2]) -> bool {
        if self.draw_whole_rows(canvas, origin).is_some() {
            return false;
        }
        let (sin, cos) = self.turn();
        let Region { picture, left, top, width, height } = self.region;
        let sides =
            if self.transpose { [*height, *width] } else { [*width, *height] }.map(|side| side as f64);
        let scale =
            [0, 1].map(|axis| sides[axis] / self.size[axis] * if self.flip[axis] { -1.0 } else { 1.0 });
        let [columns, rows] = self.extent().map(|[first, end]| first as i64..end as i64);
        let mut cut_off = false;
        for y in rows {
            let canvas_y =
                usize::try_from(y.saturating_sub(origin[1] as i64)).ok().filter(|&y| y < canvas.height);
            // A hair short of the pixel's middle, so that half-pixel places round as the extent does.
            let down = y as f64 + 0.4999 - self.centre[1];
            for x in columns.clone() {
                let across = x as f64 + 0.4999 - self.centre[0];
                let u = (across * cos + down * sin) * scale[0] + sides[0] / 2.0;
                let v = (down * cos - across * sin) * scale[1] + sides[1] / 2.0;
                if !(u >= 0.0 && v >= 0.0 && u < sides[0] && v < sides[1]) {
                    continue;
                }
                let (u, v) = if self.transpose { (v as u32, u as u32) } else { (u as u32, v as u32) };
                let pixel = picture.pixels[(top + v as usize) * picture.width + left + u as usize];
                let canvas_x =
                    usize::try_from(x.saturating_sub(origin[0] as i64)).ok().filter(|&x| x < canvas.width);
                match (pixel[3], canvas_x.zip(canvas_y)) {
                    (0, _) => {}
                    (_, None) => cut_off = true,
                    (_, Some((x, y))) => {
                        cover(&mut canvas.pixels[y * canvas.width + x], multiply(pixel, self.tint))
                    }
                }
            }
        }
        cut_off
    }

    /// Draws the usual stamp quickly: upright, at its own size and wholly on the canvas.
    fn draw_whole_rows(&self, canvas: &mut Picture, origin: [f64; 2]) -> Option<()> {
        let Region { ref picture, left, top, width, height } = *self.region;
        let is_plain = !self.transpose && self.degrees == 0.0 && self.size == [width as f64, height as f64];
        let extent = is_plain.then(|| self.extent())?;
        let start = |axis: usize, room: usize| {
            let [first, end] = extent[axis].map(|at| at - origin[axis]);
            (first >= 0.0 && end <= room as f64 && end - first == self.size[axis]).then_some(first as usize)
        };
        let (x, y) = (start(0, canvas.width)?, start(1, canvas.height)?);
        for row in 0..height {
            let source_row = top + if self.flip[1] { height - 1 - row } else { row };
            let from = &picture.pixels[source_row * picture.width + left..][..width];
            for (column, to) in canvas.pixels[(y + row) * canvas.width + x..][..width].iter_mut().enumerate()
            {
                cover(to, multiply(from[if self.flip[0] { width - 1 - column } else { column }], self.tint));
            }
        }
        Some(())
    }

    fn turn(&self) -> (f64, f64) {
        if self.degrees == 0.0 { (0.0, 1.0) } else { self.degrees.to_radians().sin_cos() }
    }
}

pub fn multiply(pixel: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    if tint == [255; 4] {
        return pixel;
    }
    std::array::from_fn(|channel| ((u32::from(pixel[channel]) * u32::from(tint[channel]) + 127) / 255) as u8)
}

fn cover(below: &mut [u8; 4], above: [u8; 4]) {
    if above[3] == 0 {
        return;
    }
    if above[3] == 255 || below[3] == 0 {
        return *below = above;
    }
    let (upper, lower) = (u32::from(above[3]) * 255, u32::from(below[3]) * u32::from(255 - above[3]));
    let total = upper + lower;
    let mix = |channel: usize| {
        (u32::from(above[channel]) * upper + u32::from(below[channel]) * lower + total / 2) / total
    };
    *below = [mix(0), mix(1), mix(2), (total + 127) / 255].map(|value| value as u8);
}
