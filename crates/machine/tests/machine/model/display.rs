//! One dot, straight from the manual.

use super::{Model, bit, bits};

#[derive(Clone, Copy)]
pub struct SpritePixel {
    index: u32,
    attributes: u32,
}

#[derive(Clone, Copy)]
struct Pixel {
    depth: u32,
    entry: u32,
    source: u32,
    may_blend: bool,
}

impl Model {
    /// Pixel `number` of those packed from `start` on, in VRAM (bank 0) or tile memory (bank 1).
    fn packed(&self, bank: usize, start: u32, number: u32, bpp: u32) -> u32 {
        let byte = self.video[bank * 0x4_0000 + start.wrapping_add(number * bpp / 8) as usize % 0x4_0000];
        bits(byte.into(), number * bpp % 8, bpp)
    }

    pub(super) fn read_sprites(&mut self, y: i32) {
        let (mut line, mut words) = (vec![None; 256], 0);
        for sprite in 0..128 {
            let [position, attributes] = [0, 4].map(|word| self.read(super::SPRITES + 8 * sprite + word, 4));
            let (left, top) = (i32::from(position as i16), position as i32 >> 16);
            let (width, height) = (8 << bits(attributes, 13, 2), 8 << bits(attributes, 15, 2));
            if !bit(attributes, 31) || y < top || y >= top + height || left > 255 || left + width <= 0 {
                continue;
            }
            let bpp = if bit(attributes, 19) { 8 } else { 4 };
            words += width / 8 * bpp / 4;
            if words > 80 {
                break;
            }
            for x in left.max(0)..(left + width).min(256) {
                let u = if bit(attributes, 17) { width - 1 - (x - left) } else { x - left };
                let v = if bit(attributes, 18) { height - 1 - (y - top) } else { y - top };
                let number = if bit(attributes, 27) {
                    v * width + u
                } else {
                    (v / 8 * (width / 8) + u / 8) * 64 + v % 8 * 8 + u % 8
                };
                let index = self.packed(1, 32 * bits(attributes, 0, 13), number as u32, bpp as u32);
                if index != 0 {
                    line[x as usize].get_or_insert(SpritePixel { index, attributes });
                }
            }
        }
        self.sprite_line = line;
    }

    fn plane_position(&self, n: u32, x: i64, y: i64) -> (i64, i64) {
        let get = |offset| i64::from(self.get(0x200 + 0x40 * n + offset) as i32);
        let ctrl = get(0) as u32;
        let (mosaic, is_matrix) = (i64::from(bits(ctrl, 20, 4)) + 1, n < 2 && bit(ctrl, 1));
        let (x, y) = (x - x % mosaic, y - y % mosaic + i64::from(is_matrix && bit(ctrl, 2)));
        let (x, y) = (if bit(ctrl, 8) { 255 - x } else { x }, if bit(ctrl, 9) { 255 - y } else { y });
        let [sx, sy, a, b, c, d, cx, cy] = [0x18, 0x1C, 0x20, 0x24, 0x28, 0x2C, 0x30, 0x34].map(get);
        let wrap = |n: i64| i64::from(n as i32);
        if !is_matrix {
            (x + (sx >> 16), y + (sy >> 16))
        } else if !bit(ctrl, 2) {
            let (h, k) = (wrap(sx - cx), wrap(sy - cy + (y << 16)));
            (
                wrap(cx + a * x + ((a * h) >> 16) + ((b * k) >> 16)) >> 16,
                wrap(cy + c * x + ((c * h) >> 16) + ((d * k) >> 16)) >> 16,
            )
        } else {
            let [a, b, c, d] = [a, b, c, d].map(|n| n << 40 >> 48);
            let [sx, sy, cx, cy] = [sx, sy, cx, cy].map(|n| n << 35 >> 51);
            let [h, k] = [sx - cx, sy - cy].map(|n| if n >> 13 & 1 == 1 { n | !1023 } else { n & 1023 });
            let along = |p: i64, q: i64, center: i64| {
                (((p * h) & !63) + ((q * k) & !63) + ((q * y) & !63) + (center << 8) + p * x) >> 8
            };
            (along(a, b, cx), along(c, d, cy))
        }
    }

    fn layer_pixel(&self, n: u32, x: u32, y: u32) -> Option<Pixel> {
        let [ctrl, map, tiles, palette, depths] =
            [0, 4, 8, 12, 16].map(|offset| self.get(0x200 + 0x40 * n + offset));
        let (width, height, bpp) =
            (8 << bits(ctrl, 12, 4).min(9), 8 << bits(ctrl, 16, 4).min(9), 1 << bits(ctrl, 4, 2));
        let (u, v) = self.plane_position(n, x.into(), y.into());
        let is_outside = u < 0 || v < 0 || u >= width || v >= height;
        let fold = |n: i64| if n < 0 { -1 - n } else { n };
        let (u, v, reads_map) = match bits(ctrl, 6, 2) {
            1 if is_outside => return None,
            2 if is_outside => (u.rem_euclid(8), v.rem_euclid(8), false),
            3 => (fold(u) % width, fold(v) % height, true),
            _ => (u.rem_euclid(width), v.rem_euclid(height), true),
        };
        let (u, v, width) = (u as u32, v as u32, width as u32);
        let (mut index, mut entry) = (self.packed(0, map, v * width + u, bpp), 0);
        if !bit(ctrl, 0) {
            let cell = v / 8 * (width / 8) + u / 8;
            if reads_map {
                entry =
                    self.packed(0, map & !1, 2 * cell, 8) | self.packed(0, map & !1, 2 * cell + 1, 8) << 8;
            }
            let (u, v) = (
                if bit(entry, 14) { 7 - u % 8 } else { u % 8 },
                if bit(entry, 15) { 7 - v % 8 } else { v % 8 },
            );
            index = self.packed(1, tiles, bits(entry, 0, 10) * 64 + v * 8 + u, bpp);
        }
        let (index, priority) =
            if bit(ctrl, 3) && bpp == 8 { (index & 127, index >> 7) } else { (index, bits(entry, 13, 1)) };
        let entry = palette + (bits(entry, 10, 3) << bpp) + index;
        (index != 0).then_some(Pixel {
            depth: bits(depths, 4 * priority, 4),
            entry,
            source: n,
            may_blend: true,
        })
    }

    pub(super) fn dot(&self, x: u32, y: u32) -> [u8; 4] {
        let in_window =
            |offset| u32::from((bits(self.get(offset), 0, 8)..=bits(self.get(offset), 8, 8)).contains(&x));
        let in_region = |word: u32, low: u32| bit(word, low + in_window(0x118) + 2 * in_window(0x11C));
        let sprite = self.sprite_line[x as usize].map(|SpritePixel { index, attributes }| Pixel {
            depth: bits(self.get(0x128), 4 * bits(attributes, 20, 2), 4),
            entry: self.get(0x12C) + 16 * bits(attributes, 22, 4) + index,
            source: 4,
            may_blend: bit(attributes, 26),
        });
        let screen = |shown: u32, hidden: u32| {
            let sources = [3, 2, 1, 0, 4]
                .into_iter()
                .filter(|&n| bit(self.get(shown), n) && !in_region(self.get(hidden), 4 * n));
            sources
                .filter_map(|n| if n == 4 { sprite } else { self.layer_pixel(n, x, y) })
                .max_by_key(|pixel| pixel.depth)
        };
        let color = |pixel: Pixel| {
            (0..2).map(|i| u32::from(self.tables[pixel.entry as usize % 1024 * 2 + i]) << (8 * i)).sum()
        };
        let (main, sub, blend) = (screen(0x100, 0x120), screen(0x104, 0x124), self.get(0x110));
        let is_black = in_region(blend, 20);
        let is_blended = main.map_or(bit(blend, 5), |pixel| bit(blend, pixel.source) && pixel.may_blend)
            && !in_region(blend, 16);
        let main = if is_black { 0 } else { main.map_or(self.get(0x108), color) };
        let operand = sub.filter(|_| bit(blend, 10)).map_or(self.get(0x10C), color);
        let halves = bit(blend, 9) && !is_black && (!bit(blend, 10) || sub.is_some());
        let channel = |low| {
            let (m, o, w) = (bits(main, low, 5), bits(operand, low, 5), bits(blend, 24, 5).min(16));
            let c = match (is_blended, bit(blend, 11), bit(blend, 8)) {
                (false, ..) => m,
                (_, true, _) => (m * (16 - w) + o * w + 8) >> 4,
                (_, _, subtracts) => {
                    (if subtracts { m.saturating_sub(o) } else { m + o } >> u32::from(halves)).min(31)
                }
            };
            let c = (c * self.get(0x114) + 7) / 15;
            (c << 3 | c >> 2) as u8
        };
        [channel(0), channel(5), channel(10), 255]
    }
}
