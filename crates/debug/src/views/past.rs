//! The machine as it was a few frames ago.

use slope7_machine::Machine;
use slope7_regs::Sources;
use slope7_regs::timing::{FRAME_CYCLES, next_vblank};

use crate::Session;

/// Shows `visit` the machine at each start of vblank from `frames` frames before the last one on, oldest
/// first, as far as the history reaches. The first visit's picture is blank.
pub fn revisit(session: &mut Session, frames: u64, mut visit: impl FnMut(&Machine)) {
    let now = session.cycle();
    let Session { history, examiner, muted, .. } = session;
    let first = next_vblank(now).saturating_sub((frames + 1) * FRAME_CYCLES);
    history.reach(examiner, first.max(history.first()));
    examiner.machine.mute(*muted);
    visit(&examiner.machine);
    while next_vblank(examiner.cycle()) <= now && examiner.machine.stop().is_none() {
        examiner.replay(next_vblank(examiner.cycle()), &history.inputs);
        visit(&examiner.machine);
    }
    examiner.machine.mute(Sources::all());
}
