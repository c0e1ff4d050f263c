//! Which planes are kept [decoded](super::decoded).
//!
//! A plane is decoded once it has been shown for long enough to pay for that, and dropped at the first
//! write to its map or tiles. Each time that it did not pay, the next wait is twice as long. So a program
//! that keeps changing them is drawn from video memory as ever, and its writes are not even checked.

use fearless_simd::Level;
use slope7_regs::timing::WIDTH;

use super::LayerSettings;
use super::decoded::DecodedPlane;
use super::settings::PlaneKey;
use super::span::Scratch;
use crate::video::{Extent, VideoMemory};

/// Enough for four layers on each half of a split screen.
const MOST_PLANES: usize = 8;
/// Decoding costs about what one dot saves for each byte, and this many more for getting the memory.
const SETUP_COST: usize = 100_000;
const MOST_PATIENCE: usize = 64;

#[derive(Default)]
pub(crate) struct PlaneCache {
    entries: Vec<Entry>,
    /// Covers the maps, and the tiles, of the planes that are decoded.
    watched: Option<[Extent; 2]>,
}

struct Entry {
    key: PlaneKey,
    /// What the plane is made from: its map and its tiles.
    sources: [Extent; 2],
    /// How many dots must come from the decoded plane to pay for decoding it.
    cost: usize,
    /// How many dots have shown it since it was last dropped.
    dots_shown: usize,
    /// It is decoded when that is this many times its cost. This doubles whenever decoding did not pay.
    patience: usize,
    plane: Option<DecodedPlane>,
}

impl PlaneCache {
    /// The decoded plane for a layer, if there is one and it helps.
    #[inline]
    pub(crate) fn get(&self, settings: &LayerSettings) -> Option<&DecodedPlane> {
        let key = settings.gains_from_decoding().then(|| settings.plane_key())?;
        self.entries.iter().find(|entry| entry.key == key)?.plane.as_ref()
    }

    /// The same for a layer that is about to show a whole line, which may be what has its plane decoded.
    #[inline(always)]
    pub(super) fn show_line(
        &mut self,
        level: Level,
        settings: &LayerSettings,
        video: &VideoMemory,
        scratch: &mut Scratch,
    ) -> Option<&DecodedPlane> {
        let key = settings.gains_from_decoding().then(|| settings.plane_key())?;
        let index =
            self.entries.iter().position(|entry| entry.key == key).unwrap_or_else(|| self.add(settings));
        let entry = &mut self.entries[index];
        entry.dots_shown = entry.dots_shown.saturating_add(WIDTH);
        if entry.plane.is_none() && entry.dots_shown >= entry.patience * entry.cost {
            entry.decode(level, settings, video, scratch);
            self.watched = entry.add_to(self.watched);
        }
        entry.plane.as_ref()
    }

    /// Starts counting for a plane. If the cache is full, it takes the place of the one that is least
    /// shown, and the others' counts fade so that planes which are no longer shown go in time.
    #[cold]
    fn add(&mut self, settings: &LayerSettings) -> usize {
        if self.entries.len() == MOST_PLANES {
            self.entries.iter_mut().for_each(|entry| entry.dots_shown = entry.dots_shown.div_ceil(2));
            let least = (0..MOST_PLANES).min_by_key(|&index| self.entries[index].dots_shown);
            self.entries.swap_remove(least.unwrap_or(0));
        }
        let ((map, tiles), cost) = (settings.plane_footprint(), settings.decoded_size() + SETUP_COST);
        let sources = [map, tiles.unwrap_or(Extent::NONE)];
        self.entries.push(Entry {
            key: settings.plane_key(),
            sources,
            cost,
            dots_shown: 0,
            patience: 1,
            plane: None,
        });
        self.entries.len() - 1
    }

    /// Call this for every write to video memory, before the next line is drawn. `written` is only called
    /// if a plane could be affected.
    #[inline(always)]
    pub fn invalidate(&mut self, written: impl FnOnce() -> Extent) {
        if let Some([maps, tiles]) = self.watched
            && let written = written()
            && maps.overlaps(written) | tiles.overlaps(written)
        {
            self.invalidate_each(written);
        }
    }

    #[inline(never)]
    fn invalidate_each(&mut self, written: Extent) {
        self.watched = None;
        for entry in self.entries.iter_mut().filter(|entry| entry.plane.is_some()) {
            if entry.sources.iter().any(|source| source.overlaps(written)) {
                entry.start_over();
            } else {
                self.watched = entry.add_to(self.watched);
            }
        }
    }
}

impl Entry {
    /// Widens `watched` to cover this plane's sources, if it is decoded.
    fn add_to(&self, watched: Option<[Extent; 2]>) -> Option<[Extent; 2]> {
        let [maps, tiles] = watched.unwrap_or(self.sources);
        self.plane
            .as_ref()
            .map_or(watched, |_| Some([maps.with(self.sources[0]), tiles.with(self.sources[1])]))
    }

    #[cold]
    fn decode(&mut self, level: Level, settings: &LayerSettings, video: &VideoMemory, scratch: &mut Scratch) {
        self.plane = DecodedPlane::new(level, settings, video, scratch);
        if self.plane.is_none() {
            (self.dots_shown, self.patience) = (0, MOST_PATIENCE);
        }
    }

    fn start_over(&mut self) {
        self.plane = None;
        if self.dots_shown < (self.patience + 2) * self.cost {
            self.patience = (2 * self.patience).min(MOST_PATIENCE);
        }
        self.dots_shown = 0;
    }
}
