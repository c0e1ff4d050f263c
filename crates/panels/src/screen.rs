//! The picture that the window shows: the machine's own, or the finer one of HD.

use std::borrow::Cow;

use slope7_debug::Session;
use slope7_debug::views::{paused_picture, revisit};
use slope7_hd::{Hd, Quality};
use slope7_regs::timing::{FRAME_CYCLES, VBLANK_START, WIDTH};

/// Smoothing takes four times the samples. Fitted to a larger window than this, it would drop frames.
const LARGEST_SMOOTH_SCALE: usize = 4;

/// What the user has chosen of HD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HdSettings {
    /// Whether HD is on.
    pub is_on: bool,
    /// Whether finer samples are averaged.
    pub is_smooth: bool,
    /// How many times the resolution. Without it, there is a sample for each of the monitor's pixels.
    pub scale: Option<usize>,
}

/// A picture of the whole screen.
pub struct ScreenPicture<'a> {
    /// Red, green, blue and alpha bytes.
    pub rgba: Cow<'a, [u8]>,
    /// Pixels in a row: 256, or a multiple of that in HD.
    pub width: usize,
}

/// Makes the pictures of a session. It costs nothing while HD is off.
#[derive(Default)]
pub(crate) struct Screen {
    pub settings: HdSettings,
    /// How many of the monitor's pixels a dot was wide when it was last shown.
    pub shown_scale: usize,
    hd: Option<Hd>,
    /// The session's revision that `hd` has seen.
    revision: Option<u64>,
    /// `hd` has passed over lines of the last picture without drawing them.
    has_skipped: bool,
}

impl Screen {
    /// What HD draws, if it is on.
    pub fn quality(&self) -> Option<Quality> {
        let HdSettings { is_on, is_smooth, scale } = self.settings;
        let fitted = if is_smooth { self.shown_scale.min(LARGEST_SMOOTH_SCALE) } else { self.shown_scale };
        is_on.then(|| Quality::new(scale.unwrap_or(fitted), is_smooth))
    }

    /// Call this when the session is replaced by another.
    pub fn forget_session(&mut self) {
        self.hd = None;
    }

    /// Call this before the session moves on. HD must see every frame, also those that are never shown.
    pub fn keep_up(&mut self, session: &Session) {
        self.hd.take_if(|_| !self.settings.is_on);
        if let Some(hd) = self.hd.as_mut().filter(|_| self.revision != Some(session.revision())) {
            hd.skip(session.machine());
            self.has_skipped = true;
        }
    }

    /// The last complete picture or, `with_beam`, the part of the next one that has been drawn over that.
    pub fn picture<'a>(&'a mut self, session: &'a mut Session, with_beam: bool) -> ScreenPicture<'a> {
        let Some(quality) = self.quality() else {
            self.hd = None;
            let rgba = match with_beam {
                true => paused_picture(session.machine(), true).pixels.into_flattened().into(),
                false => session.machine().picture().into(),
            };
            return ScreenPicture { rgba, width: WIDTH };
        };
        self.hd.take_if(|hd| hd.quality() != quality);
        let is_new = self.hd.is_none();
        let hd = self.hd.get_or_insert_with(|| Hd::new(quality, session.machine()));
        let has_moved = self.revision.replace(session.revision()) != Some(session.revision());
        // Plain play stops at vblank, and so draws a whole picture whatever it has skipped before.
        let is_at_vblank = session.cycle() % FRAME_CYCLES == VBLANK_START;
        let lacks_lines = std::mem::take(&mut self.has_skipped) && (with_beam || !is_at_vblank);
        if is_new || has_moved && (lacks_lines || !hd.follow(session.machine())) {
            redraw(hd, session);
        }
        let rgba = if with_beam { hd.paused_picture(true).into() } else { hd.picture().into() };
        ScreenPicture { rgba, width: quality.size().0 }
    }
}

/// After a jump in time, goes through the last frames again, in which the picture's shapes were drawn.
fn redraw(hd: &mut Hd, session: &mut Session) {
    let last = session.machine().frames();
    revisit(session, Hd::FRAMES_OF_PAST, |past| {
        _ = if past.frames() < last { hd.skip(past) } else { hd.follow(past) }
    });
    hd.follow(session.machine());
}
