//! A bound on the retries of `Pixels::render_with`.
//!
//! Up to 0.17.2 it configures the surface again and again until it gets a frame, so it never returns
//! if the surface is lost or, on X11, if the window changes size under it (parasyte/pixels#460). The
//! only code of ours that runs in that loop is the logger, so the logger counts and leaves it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use log::{LevelFilter, Log, Metadata, Record};

const MOST_RETRIES: u32 = 2;
/// What wgpu logs first when it configures a surface. It holds no lock then.
const RETRY_MESSAGE: &str = "configuring surface";

thread_local! {
    /// The retries so far, while `bounded` runs on this thread.
    static RETRIES: Cell<Option<u32>> = const { Cell::new(None) };
}

/// The surface gave no frame.
pub struct GaveUp;

/// Calls `render`, and gives up if it keeps configuring the surface.
pub fn bounded<T>(render: impl FnOnce() -> T) -> Result<T, GaveUp> {
    if log::set_logger(&Counter).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
    RETRIES.set(Some(0));
    let outcome = panic::catch_unwind(AssertUnwindSafe(render));
    RETRIES.set(None);
    outcome.map_err(|cause| {
        cause.downcast().map_or_else(|panic| panic::resume_unwind(panic), |gave_up| *gave_up)
    })
}

#[cfg(not(panic = "unwind"))]
compile_error!("the viewer needs `panic = \"unwind\"` to recover from a lost surface");

struct Counter;

impl Log for Counter {
    fn enabled(&self, metadata: &Metadata) -> bool {
        RETRIES.get().is_some() && metadata.target().starts_with("wgpu_core")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) && record.args().to_string().starts_with(RETRY_MESSAGE) {
            RETRIES.set(RETRIES.get().map(|retries| retries + 1));
            if RETRIES.get() > Some(MOST_RETRIES) {
                // Unlike `panic!`, this prints nothing.
                panic::resume_unwind(Box::new(GaveUp));
            }
        }
    }

    fn flush(&self) {}
}
