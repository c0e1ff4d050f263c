//! The blitter as a queue of slots.

use std::collections::VecDeque;

use super::{Model, bit, bits, is_video};

/// A target address, and the source address unless it is a fill.
type Pixel = (u32, Option<u32>);

enum Slot {
    Check,
    Draw(Vec<Pixel>),
    Header,
    Load(usize),
}

#[derive(Default)]
pub struct Blitter {
    pub is_busy: bool,
    set: [u32; 20],
    offset: u32,
    list: Option<u32>,
    queue: VecDeque<Slot>,
    rows: std::ops::Range<i32>,
}

impl Blitter {
    fn queue_row(&mut self, i: i32) {
        let [
            ctrl,
            dst,
            dst_stride,
            min,
            max,
            origin,
            _,
            start,
            slope,
            end,
            end_inc,
            src,
            src_stride,
            mask,
            u,
            v,
            u_col,
            v_col,
            u_row,
            v_row,
        ] = self.set;
        let pair = |word: u32| (i32::from(word as i16), word as i32 >> 16);
        let step = |first: u32, count: i32, size: u32| first.wrapping_add((count as u32).wrapping_mul(size));
        let (s, e) = (step(start, i, slope) as i32 >> 16, step(end, i, end_inc) as i32 >> 16);
        let mut slots: Vec<Vec<Pixel>> = vec![vec![], vec![]];
        for c in s..e {
            let (dx, dy) = if bit(ctrl, 4) { (i, c) } else { (c, i) };
            let x = pair(origin).0 + pair(self.offset).0 + if bit(ctrl, 2) { -1 - dx } else { dx };
            let y = pair(origin).1 + pair(self.offset).1 + if bit(ctrl, 3) { -1 - dy } else { dy };
            if x < pair(min).0 || y < pair(min).1 || x >= pair(max).0 || y >= pair(max).1 {
                continue;
            }
            let k = if bit(ctrl, 5) { c } else { c - s };
            let u = step(step(u, i, u_row), k, u_col) >> 16 & bits(mask, 0, 16);
            let v = step(step(v, i, v_row), k, v_col) >> 16 & bits(mask, 16, 16);
            let target = step(step(dst, y, dst_stride), x, 1) % 0x8_0000;
            let pixel =
                (target, (!bit(ctrl, 0)).then(|| step(src, v as i32, src_stride).wrapping_add(u) % 0x8_0000));
            let last = slots.last_mut().unwrap();
            if bit(ctrl, 0) && !bit(ctrl, 4) && last.first().is_some_and(|(other, _)| other / 4 == target / 4)
            {
                last.push(pixel);
            } else {
                slots.push(vec![pixel]);
            }
        }
        self.queue.extend(slots.into_iter().map(Slot::Draw));
    }

    fn queue_shape(&mut self) {
        self.queue.extend([Slot::Check, Slot::Draw(vec![]), Slot::Draw(vec![]), Slot::Draw(vec![])]);
    }
}

impl Model {
    pub(super) fn start_blit(&mut self, list: Option<u32>) {
        let set = std::array::from_fn(|j| self.get(0x400 + 4 * j as u32));
        self.blitter = Blitter { is_busy: true, set, offset: self.get(0x45C), list, ..Blitter::default() };
        if list.is_some() { self.blitter.queue.push_back(Slot::Header) } else { self.blitter.queue_shape() }
    }

    fn list_word(&mut self) -> u32 {
        let address = self.blitter.list.unwrap();
        self.blitter.list = Some(super::VIDEO | ((address + 4) % 0x8_0000));
        self.read(address, 4)
    }

    pub(super) fn blitter_slot(&mut self) {
        let [ctrl, dst, src] = [0, 1, 11].map(|j| self.blitter.set[j]);
        match self.blitter.queue.pop_front().unwrap() {
            Slot::Check if !is_video(dst) || !bit(ctrl, 0) && !is_video(src) => return self.fault(),
            Slot::Check => self.blitter.rows = 0..bits(self.blitter.set[6], 0, 16) as i32,
            Slot::Draw(pixels) => {
                for (target, source) in pixels {
                    match source.map(|source| self.video[source as usize]) {
                        Some(0) if bit(ctrl, 1) => {}
                        texel => {
                            self.video[target as usize] =
                                texel.unwrap_or(0).wrapping_add(bits(ctrl, 8, 8) as u8)
                        }
                    }
                }
            }
            Slot::Header if !self.blitter.list.is_some_and(is_video) => return self.fault(),
            Slot::Header => {
                let header = self.list_word();
                self.blitter.queue.extend((0..20).filter(|&j| bit(header, j as u32)).map(Slot::Load));
                if bit(header, 31) {
                    self.blitter.queue_shape();
                }
                self.blitter.list = self.blitter.list.filter(|_| header != 0);
            }
            Slot::Load(j) => self.blitter.set[j] = self.list_word(),
        }
        if self.blitter.queue.is_empty() {
            if let Some(row) = self.blitter.rows.next() {
                self.blitter.queue_row(row);
            } else if self.blitter.list.is_some() {
                self.blitter.queue.push_back(Slot::Header);
            } else {
                self.blitter.is_busy = false;
                *self.register(0x018) |= 8;
            }
        }
    }
}
