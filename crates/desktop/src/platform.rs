//! The viewer's platform on the desktop: files, threads, the clock and the terminal.

use std::any::Any;
use std::cell::RefCell;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use slope7_headless::Console;
use slope7_headless::picture::{Effort, Picture};
use slope7_viewer::{Gamepad, Job, LoadReporter, LoadRequest, Output, Platform};
use slope7_viewer::{MemoryStorage, PlatformError, Storage, TextChange};

use crate::gamepads::Gamepads;
use crate::{loader, saves};

const MAX_SETTINGS_BYTES: u64 = 16 << 20;
/// The largest picture file that the lab reads.
pub const MAX_PICTURE_BYTES: u64 = 256 << 20;

pub struct Desktop {
    started: Instant,
    /// None for a user without a home folder, whose settings then go to `memory`.
    settings_folder: Option<PathBuf>,
    memory: MemoryStorage,
    /// Where screenshots, save states and recordings go.
    saves_folder: PathBuf,
    gamepads: Gamepads,
    console: RefCell<Console>,
}

impl Desktop {
    pub fn new(context: &egui::Context, settings_folder: Option<PathBuf>) -> Self {
        Self {
            started: Instant::now(),
            settings_folder,
            memory: MemoryStorage::default(),
            saves_folder: std::env::current_dir().unwrap_or_default(),
            gamepads: Gamepads::connect(context),
            console: RefCell::new(Console::stdout()),
        }
    }
}

impl Storage for Desktop {
    fn read(&self, name: &str) -> Result<Option<String>, PlatformError> {
        let Some(folder) = &self.settings_folder else { return self.memory.read(name) };
        match slope7_files::read_text(&folder.join(name), MAX_SETTINGS_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            text => Ok(Some(text?)),
        }
    }

    fn edit(&self, name: &str, change: TextChange) -> Result<(), PlatformError> {
        match &self.settings_folder {
            Some(folder) => slope7_files::edit(&folder.join(name), MAX_SETTINGS_BYTES, change),
            None => self.memory.edit(name, change),
        }
    }

    fn location(&self, name: &str) -> String {
        self.settings_folder.clone().unwrap_or_default().join(name).display().to_string()
    }
}

impl Platform for Desktop {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn load(&self, request: LoadRequest, reporter: LoadReporter) -> Box<dyn Any> {
        Box::new(loader::start(request, reporter, &self.saves_folder))
    }

    fn read_picture(&self, path: &Path) -> Result<Vec<u8>, PlatformError> {
        Ok(slope7_files::read(path, MAX_PICTURE_BYTES)?)
    }

    fn save(&self, stem: &str, output: Output) -> Result<String, PlatformError> {
        let extension = output.extension();
        let save = |bytes: &[u8]| saves::save_new(&self.saves_folder, stem, extension, bytes);
        let path = match output {
            Output::Screenshot(picture) => {
                save(&Picture::from_rgba(picture.width, &picture.rgba).to_png(Effort::Thorough))
            }
            Output::State(bytes) => save(bytes),
            Output::Recording(text) => save(text.as_bytes()),
        };
        Ok(path?.display().to_string())
    }

    fn spawn(&self, mut job: Job) {
        std::thread::spawn(move || while job().is_continue() {});
    }

    fn gamepads(&self) -> Vec<Gamepad> {
        self.gamepads.all()
    }

    // The window goes on when nobody reads its output any more, so these two ignore errors.

    fn print_console(&self, bytes: &[u8]) {
        _ = self.console.borrow_mut().print(bytes);
    }

    fn log(&self, line: &str) {
        _ = self.console.borrow_mut().finish();
        _ = writeln!(std::io::stderr(), "{}", slope7_files::printable(line));
    }
}
