//! How soon the blitter can finish or fault, and what it may touch until then.
//!
//! That lets the owner of the bus run ahead of it: nothing the blitter does can affect that owner
//! sooner, unless both touch the same bytes.

use fearless_simd::Level;
use slope7_regs::memory;

use super::geometry::Geometry;
use super::shape::{ROW_SETUP, SHAPE_SETUP};
use super::{Blitter, Phase, Shape, rows};
use crate::video::{Extent, VideoMemory};

/// How many slots ahead a forecast looks: about a line's worth.
const LOOK_AHEAD: u32 = 1024;

pub(crate) struct Forecast {
    /// A lower bound on the slots up to and including the one in which the blitter finishes or faults.
    pub slots: u32,
    pub footprint: BlitFootprint,
}

/// Covers what the blitter can touch within a forecast's slots.
#[derive(Clone, Copy)]
pub(crate) struct BlitFootprint {
    pub targets: Extent,
    pub sources: Extent,
    /// The words of the list that the forecast has read. It holds only while they are not written.
    pub list_words: Extent,
}

impl BlitFootprint {
    pub const NONE: Self = Self { targets: Extent::NONE, sources: Extent::NONE, list_words: Extent::NONE };

    #[inline(always)]
    fn add(&mut self, shape: &Shape) {
        self.targets = self.targets.with(Geometry::new(shape).bounds());
        if self.sources != Extent::ALL {
            self.sources = self.sources.with(shape.source_bounds());
        }
    }

    /// Whether the result may depend on which comes first, the blitter's work or this access.
    #[inline(always)]
    pub fn conflicts(&self, extent: Extent, is_write: bool) -> bool {
        self.targets.overlaps(extent)
            | is_write & (self.sources.overlaps(extent) | self.list_words.overlaps(extent))
    }
}

impl Blitter {
    /// Unless `wants_sources`, the sources are taken to be all of memory, which saves working them out.
    pub fn forecast(&self, level: Level, video: &VideoMemory, wants_sources: bool) -> Forecast {
        let footprint = BlitFootprint {
            sources: if wants_sources { Extent::NONE } else { Extent::ALL },
            ..BlitFootprint::NONE
        };
        let mut forecast = Forecast { slots: self.slots_left_in_shape(level), footprint };
        if !matches!(self.phase, Phase::Header | Phase::Load(_)) {
            forecast.footprint.add(&self.working);
        }
        match self.list {
            Some(_) if self.is_busy() && !self.is_about_to_fault() => {
                self.forecast_list(&mut forecast, video)
            }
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

    /// Adds the list's next commands, until one may have been overwritten by a shape before it. Their
    /// pixels are not counted, which keeps this cheap and still a lower bound.
    fn forecast_list(&self, forecast: &mut Forecast, video: &VideoMemory) {
        let Some(mut list) = self.list else { return };
        let (mut shape, footprint) = (self.working, &mut forecast.footprint);
        let mut phase = if matches!(self.phase, Phase::Load(_)) { self.phase } else { Phase::Header };
        loop {
            let word = Extent::of_word(list.next);
            (forecast.slots, footprint.list_words) = (forecast.slots + 1, footprint.list_words.with(word));
            if forecast.slots > LOOK_AHEAD
                || !memory::VIDEO.contains(list.next)
                || footprint.targets.overlaps(word)
            {
                return;
            }
            phase = match phase.after_word(list.read(video), &mut shape) {
                Phase::Idle => return,
                Phase::Setup { .. } if shape.fault().is_some() => return,
                Phase::Setup { .. } => {
                    forecast.slots += SHAPE_SETUP + ROW_SETUP * shape.rows;
                    footprint.add(&shape);
                    Phase::Header
                }
                phase => phase,
            };
        }
    }
}
