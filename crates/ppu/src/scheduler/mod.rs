//! The protocol by which a machine with a CPU drives the accelerator. A host program does not need it.
//!
//! In the manual, every unit works in every cycle. Here the owner of the bus runs ahead and gives each
//! access its cycle, while the display and the blitter lag behind and catch up only when a result
//! depends on them. A scheduler gets a [`Core`] from [`Ppu::run_scheduled`], and must keep to this:
//!
//! 1. The cycles that it passes never decrease, and accesses are aligned to their size of 1, 2 or 4.
//! 2. It calls [`Core::run_hdma`] in the cycle that [`Core::next_hdma`] names.
//! 3. It reaches video memory only in a cycle that [`Core::next_slot`] names.
//! 4. Before it asks about the blitter, it calls [`Core::update_blitter`]. The answers then hold until
//!    the *blit deadline*, the earliest cycle by which the blitter may have finished or faulted.
//!
//! If it does not, the pictures and the timing are unspecified. A `Core` gives no access to pictures or
//! whole memories, as those may be behind.

mod bus;
mod catch_up;

use crate::blitter::{BlitFootprint, Blitter, Queue};
use crate::display::Display;
use crate::hdma::Hdma;
use crate::video::VideoMemory;
use crate::{Ppu, Probe, VectorLevel};

/// The accelerator during a run, while its units may be behind the bus.
pub struct Core {
    pub(crate) video: Box<VideoMemory>,
    pub(crate) display: Box<Display>,
    pub(crate) blitter: Blitter,
    pub(crate) hdma: Hdma,
    /// The first cycle that the blitter has not been through.
    pub(crate) time: u64,
    /// The blitter's last slot is not before the cycle that precedes this one.
    pub(crate) blit_deadline: u64,
    /// The slots from `time` on that the bus has taken, numbered as the blitter counts them.
    pub(crate) bus_slots: Vec<u64>,
    blit_queue: Box<Queue>,
    /// What the blitter may read and write before the deadline.
    blit_footprint: BlitFootprint,
    /// The bus has written video memory during a blit since that footprint was worked out. Only then
    /// is it worth bounding the blitter's sources.
    bus_wrote_during_blit: bool,
}

impl Core {
    pub(crate) fn new(level: VectorLevel) -> Self {
        Self {
            video: VideoMemory::new(),
            display: Display::new(level),
            blitter: Blitter::new(),
            hdma: Hdma::new(),
            time: 0,
            blit_deadline: u64::MAX,
            bus_slots: Vec::new(),
            blit_queue: bytemuck::zeroed_box(),
            blit_footprint: BlitFootprint::NONE,
            bus_wrote_during_blit: false,
        }
    }
}

impl Ppu {
    /// Lends the accelerator to `scheduler`, which returns the first cycle that it has not run. The
    /// display and the blitter then catch up with that cycle.
    #[inline(always)]
    pub fn run_scheduled<P: Probe>(
        &mut self,
        probe: &mut P,
        scheduler: impl FnOnce(&mut Core, &mut P) -> u64,
    ) {
        let end = scheduler(&mut self.core, probe);
        self.core.sync(end, probe);
    }
}
