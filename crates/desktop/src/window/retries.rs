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

#[cfg(test)]
mod tests {
    use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle};

    use super::*;

    /// The `noop` back end never looks at a window's handles.
    struct NoWindow;

    impl HasDisplayHandle for NoWindow {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            Ok(DisplayHandle::web())
        }
    }

    impl HasWindowHandle for NoWindow {
        #[expect(unsafe_code, reason = "a window handle can be made in no other way")]
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            // SAFETY: a web handle is only a number, and points at nothing.
            Ok(unsafe { WindowHandle::borrow_raw(wgpu::rwh::WebWindowHandle::new(1).into()) })
        }
    }

    /// Fails if an update of wgpu changes the line that it logs, or stops logging it.
    #[test]
    fn a_loop_that_keeps_configuring_a_real_wgpu_surface_is_left() {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        (descriptor.backends, descriptor.backend_options.noop.enable) = (wgpu::Backends::NOOP, true);
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(NoWindow).unwrap();
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, _) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        device.on_uncaptured_error(std::sync::Arc::new(|_| {}));
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: wgpu::TextureFormat::Bgra8Unorm,
            width: 1,
            height: 1,
            present_mode: Default::default(),
            desired_maximum_frame_latency: 2,
            alpha_mode: Default::default(),
            view_formats: Vec::new(),
        };
        let retry = |times| bounded(|| (0..times).for_each(|_| surface.configure(&device, &configuration)));
        assert!(retry(MOST_RETRIES).is_ok());
        assert!(retry(MOST_RETRIES + 1).is_err());
    }
}
