//! How soon the blitter can finish or fault, and what it may touch: the bus can run ahead until then.

use fearless_simd::Level;
use slope7_regs::memory;

use super::shape::{Geometry, ROW_SETUP, SHAPE_SETUP};
use super::{Blitter, Phase, Shape, rows};
use crate::video::{Extent, VideoMemory};

/// How many slots ahead a forecast looks: about a line's worth.
const LOOK_AHEAD: u32 = 1024;

pub(crate) struct Forecast {
    /// How many slots pass, at least, up to and including one in which the blitter finishes or faults.
    pub slots: u32,
    pub reach: Reach,
}

/// Covers what the blitter can touch within a forecast's slots.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub targets: Extent,
    pub sources: Extent,
    /// The forecast holds only while these stay as they are.
    pub list_words: Extent,
}

impl Reach {
    pub const NONE: Self = Self { targets: Extent::NONE, sources: Extent::NONE, list_words: Extent::NONE };

    #[inline(always)]
    fn add(&mut self, shape: &Shape) {
        self.targets = self.targets.with(Geometry::new(shape).bounds());
        if self.sources != Extent::ALL {
            self.sources = self.sources.with(shape.source_bounds());
        }
    }

    /// Whether it matters which comes first, the blitter or this access.
    #[inline(always)]
    pub fn conflicts(&self, extent: Extent, is_write: bool) -> bool {
        self.targets.overlaps(extent)
            | is_write & (self.sources.overlaps(extent) | self.list_words.overlaps(extent))
    }
}

impl Blitter {
    /// Unless `wants_sources`, it saves the work of bounding them.
    pub fn forecast(&self, level: Level, video: &VideoMemory, wants_sources: bool) -> Forecast {
        let reach = Reach { sources: if wants_sources { Extent::NONE } else { Extent::ALL }, ..Reach::NONE };
        let mut forecast = Forecast { slots: self.slots_left_in_shape(level), reach };
        if !matches!(self.phase, Phase::Header | Phase::Load(_)) {
            forecast.reach.add(&self.working);
        }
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
        let (mut shape, reach) = (self.working, &mut forecast.reach);
        let mut phase = if matches!(self.phase, Phase::Load(_)) { self.phase } else { Phase::Header };
        loop {
            let word = Extent::of_word(list.next);
            (forecast.slots, reach.list_words) = (forecast.slots + 1, reach.list_words.with(word));
            if forecast.slots > LOOK_AHEAD
                || !memory::VIDEO.contains(list.next)
                || reach.targets.overlaps(word)
            {
                return;
            }
            phase = match phase.after_word(list.read(video), &mut shape) {
                Phase::Idle => return,
                Phase::Setup { .. } if shape.fault().is_some() => return,
                Phase::Setup { .. } => {
                    forecast.slots += SHAPE_SETUP + ROW_SETUP * shape.rows;
                    reach.add(&shape);
                    Phase::Header
                }
                phase => phase,
            };
        }
    }
}
