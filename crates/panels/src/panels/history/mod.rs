//! The panels that replay a stretch of the history.

mod flame;
mod functions;
mod plot;

use std::ops::Range;

use egui::Ui;
use slope7_debug::Profile;

pub use flame::Flame;
pub use functions::Functions;
pub use plot::PlotPanel;

use crate::context::PanelContext;

/// The frames that are replayed for one repaint, which takes some milliseconds.
const PROFILED_PER_REPAINT: u64 = 16;

/// A profile that is filled in over several repaints, and begun again when its past changes.
#[derive(Default)]
struct Profiling {
    /// The cycles that were asked for, the run, and the revision of its timeline.
    key: Option<(Range<u64>, u64, usize)>,
    profile: Option<Profile>,
    /// Counts the times that the profile has changed.
    revision: u64,
}

impl Profiling {
    /// The profile of `cycles` as far as it has come, with its revision.
    fn update(&mut self, ui: &Ui, context: &mut PanelContext, cycles: Range<u64>) -> (&Profile, u64) {
        let key = Some((cycles.clone(), context.transport.run_id(), context.session().timeline_revision()));
        if self.key != key {
            (self.key, self.profile, self.revision) = (key, None, self.revision + 1);
        }
        let profile = self.profile.get_or_insert_with(|| Profile::new(cycles));
        let before = profile.cycles();
        if !context.session_mut().extend_profile(profile, PROFILED_PER_REPAINT) {
            ui.request_repaint();
        }
        self.revision += u64::from(profile.cycles() != before);
        (profile, self.revision)
    }
}
