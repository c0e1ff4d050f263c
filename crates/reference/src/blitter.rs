//! The blitter: shapes and lists, one slot at a time.

use slope7_regs::blit::{
    self, CLIP_MAX, CLIP_MIN, CTRL, DST, DST_STRIDE, END, END_INC, OFFSET, ORIGIN, ROWS, SLOPE, SRC,
    SRC_MASK, SRC_STRIDE, START, U, U_COL, U_ROW, V, V_COL, V_ROW,
};
use slope7_regs::memory::VIDEO;
use slope7_regs::{BlitCtrl, Irq, ListHeader, Point, SourceMask};

use crate::memory::wrap_inside;
use crate::registers::Registers;
use crate::{Fault, Machine, wrap};

const SHAPE_SETUP_SLOTS: u32 = 4;
const ROW_SETUP_SLOTS: usize = 2;

#[derive(Clone, Default)]
pub struct Blitter {
    /// The working set: copies of `CTRL` to `V_ROW` and of `OFFSET`, at their own offsets.
    pub working: Registers,
    /// The address of the list's next word, if it is a list that was started.
    pub list: Option<u32>,
    /// What the next slot is spent on, while the blitter is busy.
    pub task: Option<Task>,
    /// The pixels of each slot of the current row, which are worked out once for the row.
    row_slots: Option<Vec<Vec<Pixel>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    ReadHeader,
    /// Reads the word for the lowest bit of `header`, in which those that are done have been cleared.
    Load {
        header: u32,
    },
    SetUp {
        slots_spent: u32,
    },
    Row {
        row: u32,
        slots_spent: u32,
    },
}

/// The addresses of one pixel of a shape.
#[derive(Clone, Copy)]
struct Pixel {
    source: u32,
    target: u32,
}

impl Blitter {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// The pixels of row `i` that lie inside the clip rectangle.
    fn row_pixels(&self, i: i64) -> Vec<Pixel> {
        let ctrl = BlitCtrl::from_bits_retain(self.working[CTRL]);
        let get = |offset| i64::from(self.working[offset] as i32);
        let x_of = |offset| i64::from(Point::X.get_signed(self.working[offset]));
        let y_of = |offset| i64::from(Point::Y.get_signed(self.working[offset]));
        let [u_mask, v_mask] =
            [SourceMask::U, SourceMask::V].map(|f| i64::from(f.get(self.working[SRC_MASK])));

        let mut pixels = Vec::new();
        let s = wrap(get(START) + i * get(SLOPE)) >> 16;
        let e = wrap(get(END) + i * get(END_INC)) >> 16;
        for c in s..e {
            let (dx, dy) = if ctrl.contains(BlitCtrl::TRANSPOSE) { (i, c) } else { (c, i) };
            let x = x_of(ORIGIN) + x_of(OFFSET) + if ctrl.contains(BlitCtrl::FLIP_X) { -1 - dx } else { dx };
            let y = y_of(ORIGIN) + y_of(OFFSET) + if ctrl.contains(BlitCtrl::FLIP_Y) { -1 - dy } else { dy };
            if x < x_of(CLIP_MIN) || y < y_of(CLIP_MIN) || x >= x_of(CLIP_MAX) || y >= y_of(CLIP_MAX) {
                continue;
            }
            let k = if ctrl.contains(BlitCtrl::GRID) { c } else { c - s };
            let u = (get(U) + i * get(U_ROW) + k * get(U_COL)) >> 16 & u_mask;
            let v = (get(V) + i * get(V_ROW) + k * get(V_COL)) >> 16 & v_mask;
            pixels.push(Pixel {
                source: wrap_inside(VIDEO, (get(SRC) + v * get(SRC_STRIDE) + u) as u32),
                target: wrap_inside(VIDEO, (get(DST) + y * get(DST_STRIDE) + x) as u32),
            });
        }
        pixels
    }

    /// A row's slots: two that draw nothing, then one for each pixel. A `FILL` without `TRANSPOSE`
    /// writes all the pixels that share an aligned word in one slot.
    fn slots_of_row(&self, row: u32) -> Vec<Vec<Pixel>> {
        let ctrl = BlitCtrl::from_bits_retain(self.working[CTRL]);
        let fills_words = ctrl.contains(BlitCtrl::FILL) && !ctrl.contains(BlitCtrl::TRANSPOSE);
        let share_a_slot = |a: &Pixel, b: &Pixel| fills_words && a.target / 4 == b.target / 4;
        let mut slots = vec![Vec::new(); ROW_SETUP_SLOTS];
        slots.extend(self.row_pixels(row.into()).chunk_by(share_a_slot).map(Vec::from));
        slots
    }

    /// What follows a command's header or one of its words, if these bits of the header are left.
    fn task_for_header(header: u32) -> Task {
        if ListHeader::LOAD.get(header) != 0 {
            Task::Load { header }
        } else if header & ListHeader::DRAW.bits() != 0 {
            Task::SetUp { slots_spent: 0 }
        } else {
            Task::ReadHeader
        }
    }

    /// Row `row` or, past the last, the list's next command if there is a list.
    fn task_for_row(&self, row: u32) -> Option<Task> {
        if row < self.working[ROWS] {
            Some(Task::Row { row, slots_spent: 0 })
        } else {
            self.list.map(|_| Task::ReadHeader)
        }
    }
}

impl Machine {
    /// A write to `GO`, or to `LIST` with the list's address.
    pub(crate) fn start_blitter(&mut self, list: Option<u32>) {
        for offset in (CTRL..=V_ROW).step_by(4).chain([OFFSET]) {
            self.blitter.working[offset] = self.registers[offset];
        }
        self.blitter.list = list;
        self.blitter.task =
            Some(if list.is_some() { Task::ReadHeader } else { Task::SetUp { slots_spent: 0 } });
    }

    pub(crate) fn blitter_slot(&mut self) -> Result<(), Fault> {
        let Some(task) = self.blitter.task.take() else { return Ok(()) };
        self.blitter.task = match task {
            Task::ReadHeader => match self.read_list_word()? {
                0 => None,
                header => Some(Blitter::task_for_header(header)),
            },
            Task::Load { header } => {
                let (j, word) = (header.trailing_zeros(), self.read_list_word()?);
                self.blitter.working.write(blit::CTRL + 4 * j, word);
                Some(Blitter::task_for_header(header & !(1 << j)))
            }
            Task::SetUp { slots_spent } => {
                if slots_spent == 0 {
                    self.check_shape()?;
                }
                match slots_spent + 1 {
                    SHAPE_SETUP_SLOTS => self.blitter.task_for_row(0),
                    slots_spent => Some(Task::SetUp { slots_spent }),
                }
            }
            Task::Row { row, slots_spent } => self.row_slot(row, slots_spent),
        };
        if !self.blitter.is_busy() {
            self.raise(Irq::BLIT);
        }
        Ok(())
    }

    fn read_list_word(&mut self) -> Result<u32, Fault> {
        let address = self.blitter.list.unwrap_or(0);
        if !VIDEO.contains(address) {
            return Err(Fault::BlitList(address));
        }
        self.blitter.list = Some(wrap_inside(VIDEO, address + 4));
        Ok(self.memory.read(address, 4))
    }

    fn check_shape(&self) -> Result<(), Fault> {
        let [ctrl, dst, src] = [CTRL, DST, SRC].map(|offset| self.blitter.working[offset]);
        if !VIDEO.contains(dst) {
            Err(Fault::BlitDst(dst))
        } else if !VIDEO.contains(src) && ctrl & BlitCtrl::FILL.bits() == 0 {
            Err(Fault::BlitSrc(src))
        } else {
            Ok(())
        }
    }

    /// Spends one slot on a row, and returns what the next is for.
    fn row_slot(&mut self, row: u32, slots_spent: u32) -> Option<Task> {
        let slots = self.blitter.row_slots.take().unwrap_or_else(|| self.blitter.slots_of_row(row));
        for &pixel in slots.get(slots_spent as usize).into_iter().flatten() {
            self.draw_pixel(pixel);
        }
        if slots_spent as usize + 1 >= slots.len() {
            return self.blitter.task_for_row(row + 1);
        }
        self.blitter.row_slots = Some(slots);
        Some(Task::Row { row, slots_spent: slots_spent + 1 })
    }

    fn draw_pixel(&mut self, Pixel { source, target }: Pixel) {
        let ctrl = BlitCtrl::from_bits_retain(self.blitter.working[CTRL]);
        let (t, color) = (self.memory.byte(source), ctrl.get(BlitCtrl::COLOR) as u8);
        let byte = if ctrl.contains(BlitCtrl::FILL) {
            color
        } else if ctrl.contains(BlitCtrl::KEYED) && t == 0 {
            self.memory.byte(target)
        } else {
            t.wrapping_add(color)
        };
        self.memory.set_byte(target, byte);
    }
}
