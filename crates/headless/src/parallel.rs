//! Work on every core, with results in order and only a few in memory.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread;

/// Does `work` for each item on other threads and hands the results to `take` in order. Items are
/// drawn on this thread, at most a few ahead. Stops at the first error of either.
pub fn map_in_order<T: Send, U: Send, E>(
    items: impl Iterator<Item = Result<T, E>>,
    work: impl Fn(T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let (jobs, queue) = channel::<(T, SyncSender<U>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        // Owned here, so that every way out closes the queue and ends the workers.
        let jobs = jobs;
        let mut pending = VecDeque::new();
        let mut finish = |result: Receiver<U>| take(result.recv().expect("a worker panicked"));
        for (index, item) in items.enumerate() {
            if index < threads {
                scope.spawn(|| {
                    while let Some((item, reply)) = next_job()
                        && reply.send(work(item)).is_ok()
                    {}
                });
            }
            let (reply, result) = sync_channel(1);
            jobs.send((item?, reply)).expect("the queue outlives this scope");
            pending.push_back(result);
            if pending.len() > (4 * threads).min(threads + 32) {
                pending.pop_front().map_or(Ok(()), &mut finish)?;
            }
        }
        pending.into_iter().try_for_each(finish)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_error_ends_an_endless_supply() {
        let mut seen = Vec::new();
        let result = map_in_order(
            (0u64..).map(Ok),
            |n| {
                thread::sleep(std::time::Duration::from_micros(n % 3 * 200));
                n * n
            },
            |square| {
                seen.push(square);
                if seen.len() < 100 { Ok(()) } else { Err("enough") }
            },
        );
        assert_eq!(result, Err("enough"));
        assert_eq!(seen, (0..100).map(|n| n * n).collect::<Vec<_>>());
    }
}
