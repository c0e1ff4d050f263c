//! Layers: from a dot to a pixel, in the manual's four steps.

use slope7_regs::layer::{self, A, B, C, CENTER_X, CENTER_Y, D, SCROLL_X, SCROLL_Y};
use slope7_regs::memory::{TILES, VRAM};
use slope7_regs::{Bpp, LayerCtrl, LayerDepth, MapEntry, Outside};

use crate::compose::Pixel;
use crate::memory::wrap_inside;
use crate::{Machine, bit, signed_bits, wrap};

/// Layer `number` of a machine.
struct Layer<'a> {
    machine: &'a Machine,
    number: u32,
    ctrl: LayerCtrl,
}

impl Machine {
    /// Layers 2 and 3 ignore `MATRIX`.
    pub(crate) fn uses_matrix(&self, layer: u32) -> bool {
        layer < 2 && self.layer(layer).ctrl.contains(LayerCtrl::MATRIX)
    }

    /// A layer's pixel for dot `x` of line `y`, unless it is transparent.
    pub(crate) fn layer_pixel(&self, layer: u32, x: u32, y: u32) -> Option<Pixel> {
        let layer = self.layer(layer);
        let (x, y) = layer.screen_position(x.into(), y.into());
        let (u, v) = layer.plane_position(x, y);
        let (u, v, reads_entry) = layer.bring_inside(u, v)?;
        layer.pixel(u as u32, v as u32, reads_entry)
    }

    fn layer(&self, number: u32) -> Layer<'_> {
        let ctrl = LayerCtrl::from_bits_retain(self.registers[layer::at(number, layer::CTRL)]);
        Layer { machine: self, number, ctrl }
    }
}

impl Layer<'_> {
    fn register(&self, offset: u32) -> u32 {
        self.machine.registers[layer::at(self.number, offset)]
    }

    fn uses_snes_math(&self) -> bool {
        self.machine.uses_matrix(self.number) && self.ctrl.contains(LayerCtrl::SNES_MATH)
    }

    fn plane_size(&self) -> [i64; 2] {
        [LayerCtrl::WIDTH, LayerCtrl::HEIGHT].map(|field| 8 << self.ctrl.get(field).min(9))
    }

    /// Step 1: mosaic and flips.
    fn screen_position(&self, x: i64, y: i64) -> (i64, i64) {
        let m = i64::from(self.ctrl.get(LayerCtrl::MOSAIC)) + 1;
        let (mut x, mut y) = (x - x % m, y - y % m);
        if self.uses_snes_math() {
            y += 1; // The SNES numbers its first picture line 1.
        }
        if self.ctrl.contains(LayerCtrl::FLIP_X) {
            x = 255 - x;
        }
        if self.ctrl.contains(LayerCtrl::FLIP_Y) {
            y = 255 - y;
        }
        (x, y)
    }

    /// Step 2: the position (u, v) in the plane.
    fn plane_position(&self, x: i64, y: i64) -> (i64, i64) {
        if self.uses_snes_math() {
            return self.snes_position(x, y);
        }
        let fixed = |offset| i64::from(self.register(offset) as i32);
        let [scroll_x, scroll_y] = [SCROLL_X, SCROLL_Y].map(fixed);
        if !self.machine.uses_matrix(self.number) {
            return (x + (scroll_x >> 16), y + (scroll_y >> 16));
        }
        let [a, b, c, d, center_x, center_y] = [A, B, C, D, CENTER_X, CENTER_Y].map(fixed);
        let h = wrap(scroll_x - center_x);
        let k = wrap(scroll_y - center_y + (y << 16));
        let u = wrap(center_x + a * x + ((a * h) >> 16) + ((b * k) >> 16)) >> 16;
        let v = wrap(center_y + c * x + ((c * h) >> 16) + ((d * k) >> 16)) >> 16;
        (u, v)
    }

    /// Step 2 with `SNES_MATH`, which rounds as the console does.
    fn snes_position(&self, x: i64, y: i64) -> (i64, i64) {
        let field = |offset, low, high| i64::from(signed_bits(self.register(offset), low, high));
        let [a, b, c, d] = [A, B, C, D].map(|offset| field(offset, 8, 23));
        let [sx, sy, cx, cy] = [SCROLL_X, SCROLL_Y, CENTER_X, CENTER_Y].map(|offset| field(offset, 16, 28));
        let clip = |n: i64| if bit(n as u32, 13) { n | !1023 } else { n & 1023 };
        let cut = |n: i64| n & !63;
        let h = clip(sx - cx);
        let k = clip(sy - cy);
        let u = (cut(a * h) + cut(b * k) + cut(b * y) + (cx << 8) + a * x) >> 8;
        let v = (cut(c * h) + cut(d * k) + cut(d * y) + (cy << 8) + c * x) >> 8;
        (u, v)
    }

    /// Step 3: a position inside the plane, and whether a tile map reads its entry there.
    fn bring_inside(&self, u: i64, v: i64) -> Option<(i64, i64, bool)> {
        let [width, height] = self.plane_size();
        if (0..width).contains(&u) && (0..height).contains(&v) {
            return Some((u, v, true));
        }
        let fold = |n: i64| if n < 0 { -1 - n } else { n };
        match Outside::from_field(self.ctrl.get(LayerCtrl::OUTSIDE)) {
            Outside::Wrap => Some((u.rem_euclid(width), v.rem_euclid(height), true)),
            Outside::Transparent => None,
            Outside::Tile0 => Some((u.rem_euclid(8), v.rem_euclid(8), false)),
            Outside::Fold => Some((fold(u) % width, fold(v) % height, true)),
        }
    }

    /// Step 4: the pixel.
    fn pixel(&self, u: u32, v: u32, reads_entry: bool) -> Option<Pixel> {
        let (memory, width) = (&self.machine.memory, self.plane_size()[0] as u32);
        let bpp = Bpp::from_field(self.ctrl.get(LayerCtrl::BPP)).bits();
        let mut entry = MapEntry::empty();
        let mut index = if self.ctrl.contains(LayerCtrl::BITMAP) {
            memory.packed_pixel(VRAM, self.register(layer::MAP), v * width + u, bpp)
        } else {
            if reads_entry {
                let cell = v / 8 * (width / 8) + u / 8;
                let address = wrap_inside(VRAM, (self.register(layer::MAP) & !1).wrapping_add(2 * cell));
                entry = MapEntry::from_bits_retain(memory.read(address, 2));
            }
            let column = if entry.contains(MapEntry::FLIP_X) { 7 - u % 8 } else { u % 8 };
            let row = if entry.contains(MapEntry::FLIP_Y) { 7 - v % 8 } else { v % 8 };
            let number = 64 * entry.get(MapEntry::TILE) + 8 * row + column;
            memory.packed_pixel(TILES, self.register(layer::TILES), number, bpp)
        };
        let mut priority = entry.contains(MapEntry::PRIORITY);
        if self.ctrl.contains(LayerCtrl::INDEX_PRIORITY) && bpp == 8 {
            (priority, index) = (bit(index, 7), index & 127);
        }
        let depth = if priority { LayerDepth::PRIORITY1 } else { LayerDepth::PRIORITY0 };
        (index != 0).then_some(Pixel {
            source: self.number,
            depth: depth.get(self.register(layer::DEPTH)),
            palette_entry: self.register(layer::PALETTE) + (entry.get(MapEntry::PALETTE) << bpp) + index,
            may_blend: true,
        })
    }
}
