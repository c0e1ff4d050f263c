//! All that the viewer needs from the system that it runs on.

use std::any::Any;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use slope7_panels::{PlatformError, ScreenPicture, Storage};

use crate::{Gamepad, LoadedRom, SourceLookup};

/// Time, loading, saving, background work, gamepads and the terminal. Settings go to its [`Storage`].
pub trait Platform: Storage {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Starts to load something, and tells `reporter` how that goes. Dropping the result ends a watch.
    fn load(&self, request: LoadRequest, reporter: LoadReporter) -> Box<dyn Any>;

    /// Reads a picture file that was dropped on the lab.
    fn read_picture(&self, path: &Path) -> Result<Vec<u8>, PlatformError>;

    /// Gives the user a file whose name starts with `stem`, replacing none. Returns where it went.
    fn save(&self, stem: &str, output: Output) -> Result<String, PlatformError>;

    /// Calls `job` until it breaks, without keeping the window from answering.
    fn spawn(&self, job: Job);

    /// The gamepads that are connected now.
    fn gamepads(&self) -> Vec<Gamepad>;

    /// Passes on what the ROM has printed.
    fn print_console(&self, bytes: &[u8]);

    /// Writes a line of the viewer's own words, such as an error, where it can be read later.
    fn log(&self, line: &str);
}

/// Background work. Each call does a few milliseconds of it, so a platform with no threads can interleave it.
pub type Job = Box<dyn FnMut() -> ControlFlow<()> + Send>;

/// A file for the user.
pub enum Output<'a> {
    /// A picture to save as PNG.
    Screenshot(ScreenPicture<'a>),
    /// A save state.
    State(&'a [u8]),
    /// An input script.
    Recording(&'a str),
}

impl Output<'_> {
    /// What its file's name ends with.
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Screenshot(_) => "png",
            Self::State(_) => "state",
            Self::Recording(_) => "input",
        }
    }
}

/// What to load.
#[derive(Clone, Debug, PartialEq)]
pub enum LoadRequest {
    /// Whatever the user chooses in a dialog.
    Choose,
    /// A ROM, something to build into one, or a save state.
    Path(PathBuf),
    /// A ROM or something to build, now and whenever it changes.
    Watch(PathBuf),
    /// The state that was last saved with a stem of `NAME-FRAME`, for this name.
    LatestState(String),
}

/// A step in the answer to a [`LoadRequest`].
pub enum LoadEvent {
    /// Work on the thing of this name has begun.
    Started(String),
    /// A ROM is ready.
    Rom(LoadedRom),
    /// A save state has been read. `sources` is for the ROM that it carries.
    State { location: PathBuf, bytes: Vec<u8>, sources: SourceLookup },
    /// It could not be read or built.
    Failed(PlatformError),
    /// There is nothing to load: the dialog was closed, or no state has been saved.
    Nothing,
}

/// Takes [`LoadEvent`]s to the viewer, from any thread.
#[derive(Clone)]
pub struct LoadReporter {
    sender: Sender<LoadEvent>,
    context: egui::Context,
}

impl LoadReporter {
    /// Wakes the viewer with `event`, unless it has lost interest in the request.
    pub fn report(&self, event: LoadEvent) {
        if self.sender.send(event).is_ok() {
            self.context.request_repaint();
        }
    }
}

/// A request under way. Dropping it cancels the request.
pub(crate) struct Load {
    pub request: LoadRequest,
    events: Receiver<LoadEvent>,
    _handle: Box<dyn Any>,
}

impl Load {
    pub fn start(platform: &dyn Platform, context: &egui::Context, request: LoadRequest) -> Self {
        let (sender, events) = channel();
        let handle = platform.load(request.clone(), LoadReporter { sender, context: context.clone() });
        Self { request, events, _handle: handle }
    }

    pub fn poll(&self) -> Option<LoadEvent> {
        self.events.try_recv().ok()
    }
}
