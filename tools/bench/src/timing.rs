//! Measuring contestants in turn, so that a busy host slows them alike.

use std::time::Duration;

use cpu_time::ThreadTime;

const TURN: Duration = Duration::from_millis(60);

/// Does one unit of work each time that it is called.
pub type Work<'a> = Box<dyn FnMut() + 'a>;

/// The CPU time in seconds that a unit of `work` takes, over one turn.
pub fn turn(work: &mut dyn FnMut()) -> f64 {
    let (start, mut units, mut batch) = (ThreadTime::now(), 0, 1);
    while start.elapsed() < TURN {
        (0..batch).for_each(|_| work());
        units += batch;
        batch = (units / 4).max(1);
    }
    start.elapsed().as_secs_f64() / f64::from(units)
}

/// The CPU time in seconds that `units` units of `work` take.
pub fn seconds_of(units: u32, mut work: impl FnMut()) -> f64 {
    let start = ThreadTime::now();
    (0..units).for_each(|_| work());
    start.elapsed().as_secs_f64()
}

/// Each contestant's best time in seconds for a unit of work.
pub fn race(rounds: u32, contestants: &mut [Work]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; contestants.len()];
    for _ in 0..rounds {
        for (work, best) in contestants.iter_mut().zip(&mut best) {
            *best = best.min(turn(work));
        }
    }
    best
}
