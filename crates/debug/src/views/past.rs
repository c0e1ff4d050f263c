//! The machine as it was a few frames ago.

use slope7_machine::Machine;
use slope7_regs::Sources;
use slope7_regs::timing::{FRAME_CYCLES, next_vblank};

use crate::Session;

/// Shows `visit` the machine at each start of vblank from `frames` frames before the last one on, oldest
/// first, as far as the history reaches. The first visit's picture is blank.
pub fn revisit(session: &mut Session, frames: u64, mut visit: impl FnMut(&Machine)) {
    let now = session.cycle();
    let Session { history, inspect_replica, muted, .. } = session;
    let first = next_vblank(now).saturating_sub((frames + 1) * FRAME_CYCLES);
    history.replay_to(inspect_replica, first.max(history.first()));
    inspect_replica.machine.mute(*muted);
    visit(&inspect_replica.machine);
    while next_vblank(inspect_replica.cycle()) <= now && inspect_replica.machine.stop().is_none() {
        inspect_replica.replay(next_vblank(inspect_replica.cycle()), &history.inputs);
        visit(&inspect_replica.machine);
    }
    inspect_replica.machine.mute(Sources::all());
}
