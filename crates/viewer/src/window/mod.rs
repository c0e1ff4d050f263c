//! Puts the viewer on the screen.

mod error;
mod gpu;
mod retries;
mod shell;

use std::panic;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::input::Gamepads;
use crate::viewer::{Folders, Viewer};
use crate::{Mode, Start};
pub use error::WindowError;
use shell::Shell;

/// Opens the window and returns when it is closed. Call it once, on the main thread.
pub fn run(start: Start, mode: Mode) -> Result<(), WindowError> {
    let event_loop = connect()?;
    let context = egui::Context::default();
    crate::ui::apply_theme(&context);
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        if let Some(time) = Instant::now().checked_add(request.delay) {
            // This fails only after the window has closed.
            _ = proxy.send_event(RepaintAt(time));
        }
    });
    let settings = dirs::config_dir().map(|folder| folder.join("slope7"));
    let folders = Folders { settings, saves: std::env::current_dir().unwrap_or_default() };
    let viewer = Viewer::new(context, start, mode, folders, Gamepads::connect());
    let mut app = App { viewer, shell: None, repaint_at: None, result: Ok(()) };
    event_loop.run_app(&mut app).map_err(|error| WindowError::Closed(error.to_string()))?;
    app.result
}

/// Connects to the desktop. `winit` panics when one of its libraries is missing.
fn connect() -> Result<EventLoop<RepaintAt>, WindowError> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(|| EventLoop::with_user_event().build());
    panic::set_hook(hook);
    outcome.map_err(|panic| WindowError::from_panic(&*panic))?.map_err(WindowError::from_connecting)
}

/// The user interface wants to be drawn by this time.
struct RepaintAt(Instant);

struct App {
    viewer: Viewer,
    shell: Option<Shell>,
    repaint_at: Option<Instant>,
    result: Result<(), WindowError>,
}

impl App {
    fn give_up(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<RepaintAt> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shell.is_none() {
            match Shell::open(event_loop, &self.viewer) {
                Ok(shell) => self.shell = Some(shell),
                Err(error) => self.give_up(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, RepaintAt(time): RepaintAt) {
        self.repaint_at = Some(self.repaint_at.map_or(time, |earlier| earlier.min(time)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shell) = self.shell.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => match shell.draw(&mut self.viewer) {
                Ok(()) if shell.wants_to_close() => event_loop.exit(),
                Ok(()) => {}
                Err(error) => self.give_up(event_loop, error),
            },
            event => shell.take_event(&event, &mut self.viewer),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(shell) = &self.shell else { return };
        let now = Instant::now();
        // The machine runs here and not in `draw`, which a hidden window is never asked for.
        let changed = self.viewer.tick(now);
        if self.repaint_at.take_if(|time| *time <= now).is_some() || changed {
            shell.request_redraw();
        }
        let wake = [self.viewer.next_tick(now), self.repaint_at].into_iter().flatten().min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer.finish_recording();
        // The surface must go while the display connection still stands.
        self.shell = None;
    }
}
