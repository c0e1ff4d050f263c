//! Playing the animations of converted art. Time is in ticks, one for each frame that is shown.

use crate::art::{Art, ArtParts};

/// One animation of a sheet: an Aseprite tag, a tag from the options, or `ALL_FRAMES`.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// Each step's frame, and the tick on which it ends.
    steps: &'static [[u32; 2]],
    /// The tick on which it stops, and the frame that it then shows.
    stop: u32,
    last_frame: u32,
}

impl Animation {
    /// The animation of `art` that has the number `tag`, as in `hero::TAG_RUN`.
    #[track_caller]
    pub fn new(art: Art, tag: u32) -> Self {
        Self::of_tag(&ArtParts::new(art), tag)
    }

    #[track_caller]
    pub(crate) fn of_tag(art: &ArtParts, tag: u32) -> Self {
        assert!(tag < art.header().tag_count, "this art has no animation {tag}");
        Self::of_record(art, art.record(tag))
    }

    pub(crate) fn of_record(art: &ArtParts, [first, count, stop, last_frame, ..]: [u32; 7]) -> Self {
        Self { steps: &art.info()[first as usize..].as_chunks().0[..count as usize], stop, last_frame }
    }

    /// The frame that shows `ticks` after the start.
    pub fn frame(&self, ticks: u32) -> u32 {
        match self.steps.last() {
            Some(&[_, period]) if !self.is_over(ticks) => {
                let time = ticks % period;
                self.steps[self.steps.partition_point(|&[_, end]| end <= time)][0]
            }
            _ => self.last_frame,
        }
    }

    /// Whether it has stopped by then. One that repeats without end never does.
    pub fn is_over(&self, ticks: u32) -> bool {
        ticks >= self.stop && self.stop != u32::MAX
    }
}

/// Keeps the time of one actor's animation. All zeros is a new one.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Animator {
    /// The animation that is playing.
    pub tag: u32,
    /// How long it has played. Set it to 0 to start again.
    pub ticks: u32,
    /// Whether it has shown its last frame in full.
    pub is_over: bool,
}

impl Animator {
    /// Gives the frame to show now, and moves on by a tick. Another `tag` than last time starts afresh.
    #[track_caller]
    pub fn play(&mut self, art: Art, tag: u32) -> u32 {
        self.step(Animation::new(art, tag), tag)
    }

    pub(crate) fn step(&mut self, animation: Animation, tag: u32) -> u32 {
        let now = if tag == self.tag { self.ticks } else { 0 };
        let ticks = now.wrapping_add(1);
        *self = Self { tag, ticks, is_over: animation.is_over(ticks) };
        animation.frame(now)
    }
}
