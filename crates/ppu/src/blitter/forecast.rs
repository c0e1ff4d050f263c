//! How soon the blitter can finish or fault, so that the bus can run ahead until then.

use fearless_simd::Level;
use slope7_regs::memory;

use super::shape::{Geometry, ROW_SETUP, SHAPE_SETUP};
use super::{Blitter, Phase, rows};
use crate::video::{self, Extent, VideoMemory};

/// How many slots ahead a forecast looks: about a line's worth.
const LOOK_AHEAD: u32 = 1024;

pub(crate) struct Forecast {
    /// How many slots pass, at least, up to and including one in which the blitter finishes or faults.
    pub slots: u32,
    /// The words of the list that this rests on.
    pub list_words: Extent,
}

impl Blitter {
    pub fn forecast(&self, level: Level, video: &VideoMemory) -> Forecast {
        let mut forecast = Forecast { slots: self.slots_left_in_shape(level), list_words: Extent::NONE };
        match self.list {
            Some(_) if self.is_busy() && !self.is_about_to_fault() => self.read_ahead(&mut forecast, video),
            _ => forecast.slots = forecast.slots.max(1),
        }
        forecast
    }

    fn is_about_to_fault(&self) -> bool {
        self.phase == Phase::Setup { spent: 0 } && self.working.fault().is_some()
    }

    fn slots_left_in_shape(&self, level: Level) -> u32 {
        let (setup, row, spent) = match self.phase {
            Phase::Setup { spent } if !self.is_about_to_fault() => (SHAPE_SETUP - spent, 0, 0),
            Phase::Row { row, spent } => (0, row, spent),
            _ => return 0,
        };
        let pixel_slots = rows::pixel_slots(level, &self.working, row, spent + LOOK_AHEAD);
        setup + ROW_SETUP * (self.working.rows - row) + pixel_slots - spent
    }

    /// Follows the list for as long as no shape before a word can have changed it. Pixels are not counted.
    fn read_ahead(&self, forecast: &mut Forecast, video: &VideoMemory) {
        let Some(mut list) = self.list else { return };
        let (mut shape, mut phase, mut drawn) = (self.working, self.phase, Extent::NONE);
        if !matches!(phase, Phase::Header | Phase::Load(_)) {
            (phase, drawn) = (Phase::Header, Geometry::new(&shape).bounds());
        }
        loop {
            let word = Extent { first: list.next & video::MASK, last: list.next & video::MASK | 3 };
            forecast.slots += 1;
            if forecast.slots > LOOK_AHEAD || !memory::VIDEO.contains(list.next) || drawn.overlaps(word) {
                return;
            }
            forecast.list_words = forecast.list_words.with(word);
            phase = match phase.after_word(list.read(video), &mut shape) {
                Phase::Idle => return,
                Phase::Setup { .. } if shape.fault().is_some() => return,
                Phase::Setup { .. } => {
                    forecast.slots += SHAPE_SETUP + ROW_SETUP * shape.rows;
                    drawn = drawn.with(Geometry::new(&shape).bounds());
                    Phase::Header
                }
                phase => phase,
            };
        }
    }
}
