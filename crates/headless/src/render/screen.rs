//! Where the pictures come from: the machine, or HD.

use slope7_hd::{Hd, Quality};
use slope7_machine::{Machine, Start};

use super::Job;
use crate::Playback;
use crate::picture::Picture;

/// Gives the pictures of a run at the resolution that a job asks for.
pub struct Screen<'a> {
    /// HD follows a second playback of the run. That one is behind, so it knows which pictures are wanted
    /// before it reaches them, even if the ROM stops early.
    hd: Option<(Hd, Playback<'a>)>,
}

impl<'a> Screen<'a> {
    pub fn new(start: &Start, job: &Job<'a>) -> Self {
        let follow = |quality: Quality| {
            let playback = Playback::new(start, job.script, job.frames);
            (Hd::new(quality, &playback.machine), playback)
        };
        Self { hd: job.hd.map(follow) }
    }

    /// The last complete picture of `machine`, which only goes forward from call to call.
    pub fn picture(&mut self, machine: &Machine) -> Picture {
        let Some((hd, playback)) = &mut self.hd else { return Picture::from_screen(machine.picture()) };
        while playback.machine.frames() < machine.frames() {
            playback.step();
            if playback.machine.frames() < machine.frames() {
                hd.skip(&playback.machine);
            } else {
                hd.follow(&playback.machine);
            }
        }
        Picture::from_rgba(hd.quality().size().0, hd.picture())
    }
}
