//! Runs the machine at its own frame rate, whatever the monitor's.

use std::time::Duration;

use slope7_regs::timing::{CLOCK_HZ, FRAME_CYCLES};

const FRAME: Duration = Duration::from_nanos(FRAME_CYCLES * 1_000_000_000 / CLOCK_HZ);
/// Time lost beyond this, as in a suspend, is skipped and not caught up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
const MEASURING_TIME: Duration = Duration::from_secs(1);

/// Says when frames are due, and measures how many were run. Times are those of `Platform::now`.
pub struct Pacer {
    next: Duration,
    measuring_since: Duration,
    measured_frames: u32,
    rate: Option<f32>,
}

impl Pacer {
    /// The first frame is due at once.
    pub fn new(now: Duration) -> Self {
        Self { next: now, measuring_since: now, measured_frames: 0, rate: None }
    }

    /// When the next frame is due.
    pub fn next(&self) -> Duration {
        self.next
    }

    /// How many frames have come due since the last call.
    pub fn take_due(&mut self, now: Duration) -> u32 {
        let Some(late) = now.checked_sub(self.next) else { return 0 };
        if late > LONGEST_CATCH_UP {
            self.next = now;
        }
        let due = ((now - self.next).as_nanos() / FRAME.as_nanos()) as u32 + 1;
        self.next += FRAME * due;
        due
    }

    /// Notes that `frames` were run for the last `take_due`. Measuring by the schedule leaves out the
    /// jitter of waking up.
    pub fn count(&mut self, frames: u32) {
        self.measured_frames += frames;
        let elapsed = self.next - self.measuring_since;
        if elapsed >= MEASURING_TIME {
            self.rate = Some(self.measured_frames as f32 / elapsed.as_secs_f32());
            (self.measuring_since, self.measured_frames) = (self.next, 0);
        }
    }

    /// Frames a second, over the last second.
    pub fn rate(&self) -> Option<f32> {
        self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_monitor_gets_60_point_1_frames_a_second() {
        for hertz in [24, 50, 60, 75, 144, 360] {
            let start = Duration::from_secs(7);
            let mut pacer = Pacer::new(start);
            let refreshes = (0..=100 * hertz).map(|n| start + Duration::from_secs(1) * n / hertz);
            assert_eq!(refreshes.map(|now| pacer.take_due(now)).sum::<u32>(), 6010, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_long_stall_is_not_caught_up() {
        let start = Duration::from_secs(7);
        let mut pacer = Pacer::new(start);
        assert_eq!(pacer.take_due(start + Duration::from_secs(3600)), 1);
        assert_eq!(pacer.take_due(start + Duration::from_secs(3600)), 0);
    }
}
