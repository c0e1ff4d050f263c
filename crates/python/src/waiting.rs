//! Long work, which must leave Python's other threads running and give way to Ctrl-C.

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::{Error, Result};

/// Looking for signals takes the interpreter's lock, which another thread may hold for 5 ms.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Calls `slice`, without the interpreter's lock, until it gives a result or a signal's handler raises.
pub fn repeat<T: Send>(py: Python<'_>, mut slice: impl FnMut() -> Option<T> + Send) -> Result<T> {
    loop {
        let result = py.detach(|| {
            let began = Instant::now();
            loop {
                let result = slice();
                if result.is_some() || began.elapsed() >= SIGNAL_INTERVAL {
                    return result;
                }
            }
        });
        match result {
            Some(result) => return Ok(result),
            None => py.check_signals()?,
        }
    }
}

/// Takes an object for one call. Waiting for it could deadlock, as its holder needs the interpreter's lock.
pub fn claim<T>(object: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    match object.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => Err(Error::InUse),
    }
}
