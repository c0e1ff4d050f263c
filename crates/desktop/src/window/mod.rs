//! Puts the viewer on the screen.

mod device;
mod error;
mod gpu;
mod opengl;
mod retries;
mod shell;

use std::panic;
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use slope7_gdb::Server;
use slope7_viewer::{Launch, Viewer};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::gdb;
use crate::platform::Desktop;
pub use error::WindowError;
use shell::Shell;

/// Lets another thread have the window save its work, before the process is ended.
pub struct Interrupter(EventLoopProxy<UserEvent>);

impl Interrupter {
    /// Returns once the work is saved, or once it is clear that the window does not answer.
    pub fn save_work(&self) {
        const TIMEOUT: Duration = Duration::from_secs(10);
        let (done, is_done) = channel();
        if self.0.send_event(UserEvent::SaveWork(done)).is_ok() {
            _ = is_done.recv_timeout(TIMEOUT);
        }
    }
}

/// Opens the window and returns when it is closed. Call it once, on the main thread. `gdb` drives the
/// machine too, and `on_open` is given the window's [`Interrupter`].
pub fn run(
    launch: Launch,
    gdb: Option<Server>,
    on_open: impl FnOnce(Interrupter),
) -> Result<(), WindowError> {
    let event_loop = connect()?;
    on_open(Interrupter(event_loop.create_proxy()));
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        if let Some(time) = Instant::now().checked_add(request.delay) {
            // This fails only after the window has closed.
            _ = proxy.send_event(UserEvent::RepaintAt(time));
        }
    });
    let platform = Rc::new(Desktop::new(&context, dirs::config_dir().map(|folder| folder.join("slope7"))));
    let viewer = Viewer::new(context, platform, Launch { serves_gdb: gdb.is_some(), ..launch });
    let mut app = App { viewer, gdb, shell: None, repaint_at: None, result: Ok(()) };
    event_loop.run_app(&mut app).map_err(|error| WindowError::Closed(error.to_string()))?;
    app.result
}

/// Connects to the desktop. `winit` panics when one of its libraries is missing.
fn connect() -> Result<EventLoop<UserEvent>, WindowError> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(|| EventLoop::with_user_event().build());
    panic::set_hook(hook);
    outcome.map_err(|panic| WindowError::from_panic(&*panic))?.map_err(WindowError::from_connecting)
}

enum UserEvent {
    /// The user interface wants to be drawn by this time.
    RepaintAt(Instant),
    /// The process is about to be ended, and waits for this sender.
    SaveWork(Sender<()>),
}

struct App {
    viewer: Viewer,
    gdb: Option<Server>,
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

impl ApplicationHandler<UserEvent> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shell.is_none() {
            match Shell::open(event_loop, &self.viewer) {
                Ok(shell) => self.shell = Some(shell),
                Err(error) => self.give_up(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::RepaintAt(time) => {
                self.repaint_at = Some(self.repaint_at.map_or(time, |it| it.min(time)))
            }
            UserEvent::SaveWork(done) => {
                self.viewer.shut_down();
                _ = done.send(());
            }
        }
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
        // The machine runs here and not in `draw`, which a hidden window is never asked for.
        let changed =
            self.gdb.as_mut().is_some_and(|it| gdb::serve(it, &mut self.viewer)) | self.viewer.tick();
        let now = Instant::now();
        if self.repaint_at.take_if(|time| *time <= now).is_some() || changed {
            shell.request_redraw();
        }
        let waits = [self.viewer.time_to_next_frame(), self.gdb.as_ref().map(gdb::poll_interval)];
        let wake = waits.into_iter().flatten().map(|wait| now + wait).chain(self.repaint_at).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer.shut_down();
        // The surface must go while the display connection still stands.
        self.shell = None;
    }
}
