//! A value over the whole history.

use slope7_regs::timing::{vblank_start, vblanks_at};

use crate::Session;
use crate::expression::Expression;

/// A longer history is sampled in every second frame, or every fourth, and so on.
const MAX_SAMPLES: u64 = 8192;

/// An expression's value as each vblank starts. [`Session::extend_plot`] fills it in.
#[derive(Clone, Debug)]
pub struct Plot {
    expression: String,
    /// By the value of `FRAME`. There is no value where a variable was out of scope or optimised out.
    samples: Vec<(u64, Option<f64>)>,
    /// How many of the history's rewrites have been taken into account.
    rewrites_seen: usize,
}

impl Plot {
    /// An empty plot.
    pub fn new(expression: &str) -> Self {
        Self { expression: expression.into(), samples: Vec::new(), rewrites_seen: 0 }
    }

    /// What it shows.
    pub fn expression(&self) -> &str {
        &self.expression
    }

    /// The values of `FRAME`, ascending, each with the expression's value if it had one.
    pub fn samples(&self) -> &[(u64, Option<f64>)] {
        &self.samples
    }
}

impl Session {
    /// Brings a plot of this session up to date, replaying about `frames` frames at most, so that a
    /// window stays responsive. Returns whether it now covers the whole timeline.
    pub fn extend_plot(&mut self, plot: &mut Plot, frames: u64) -> bool {
        let rewritten = self.history.rewritten_since(&mut plot.rewrites_seen);
        let (first, last) =
            (vblanks_at(self.history.first().saturating_sub(1)) + 1, vblanks_at(self.history.end));
        let stride = (last.saturating_sub(first) / MAX_SAMPLES + 1).next_power_of_two();
        plot.samples.retain(|&(frame, _)| {
            frame >= first
                && frame.is_multiple_of(stride)
                && rewritten.is_none_or(|cycle| vblank_start(frame) < cycle)
        });
        let Ok(expression) = Expression::parse(&plot.expression, &self.program) else { return true };
        let next = plot.samples.last().map_or(first.next_multiple_of(stride), |&(frame, _)| frame + stride);
        let mut due = (next..=last).step_by(stride as usize);
        for frame in due.by_ref().take((frames / stride).max(1) as usize) {
            self.history.replay_to(&mut self.plot_replica, vblank_start(frame));
            let inspector = self.plot_replica.inspector(&self.program);
            let value = expression.evaluate(&inspector).and_then(|value| value.scalar(&inspector));
            plot.samples.push((frame, value.ok().map(|value| value.real()).filter(|it| it.is_finite())));
        }
        due.next().is_none()
    }
}
