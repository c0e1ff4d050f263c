//! A platform in memory, with a clock that the tests move.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use slope7_machine::{Rom, is_state};

use crate::*;

#[derive(Default)]
pub struct TestPlatform {
    pub now: Cell<Duration>,
    /// Windows that share it are on one desktop.
    pub settings: Rc<MemoryStorage>,
    /// Each file's name and bytes, the newest last.
    pub files: RefCell<Vec<(String, Vec<u8>)>>,
    pub gamepads: RefCell<Vec<Gamepad>>,
    pub jobs: RefCell<Vec<Job>>,
    /// Each watched file, with who is told of it.
    pub watches: RefCell<Vec<(String, LoadReporter)>>,
}

impl TestPlatform {
    /// Writes a file as the user's tools would.
    pub fn write(&self, name: &str, bytes: Vec<u8>) {
        self.files.borrow_mut().retain(|(other, _)| other != name);
        self.files.borrow_mut().push((name.into(), bytes));
        let watches = self.watches.borrow();
        watches.iter().filter(|(watched, _)| watched == name).for_each(|(_, it)| it.report(self.open(name)));
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        self.files.borrow().iter().find(|(other, _)| other == name).expect(name).1.clone()
    }

    pub fn count(&self, extension: &str) -> usize {
        self.files.borrow().iter().filter(|(name, _)| name.ends_with(extension)).count()
    }

    pub fn open(&self, name: &str) -> LoadEvent {
        let bytes = self.file(name);
        if is_state(&bytes) {
            return LoadEvent::State { location: name.into(), bytes, sources: Arc::new(|_| None) };
        }
        match Rom::parse(&bytes) {
            Ok(rom) => LoadEvent::Rom(RomInfo::named(Path::new(name), rom).into()),
            Err(error) => LoadEvent::Failed(format!("{name}: {error}").into()),
        }
    }
}

impl Storage for TestPlatform {
    fn read(&self, name: &str) -> Result<Option<String>, PlatformError> {
        self.settings.read(name)
    }

    fn edit(&self, name: &str, change: TextChange) -> Result<(), PlatformError> {
        self.settings.edit(name, change)
    }
}

impl Platform for TestPlatform {
    fn now(&self) -> Duration {
        self.now.get()
    }

    fn load(&self, request: LoadRequest, reporter: LoadReporter) -> Box<dyn Any> {
        let name = match &request {
            LoadRequest::Choose => None,
            LoadRequest::Path(path) | LoadRequest::Watch(path) => Some(path.display().to_string()),
            LoadRequest::LatestState(rom) => {
                let files = self.files.borrow();
                files
                    .iter()
                    .map(|(name, _)| name)
                    .rfind(|it| it.starts_with(rom) && it.ends_with(".state"))
                    .cloned()
            }
        };
        reporter.report(name.as_ref().map_or(LoadEvent::Nothing, |name| self.open(name)));
        if let (LoadRequest::Watch(_), Some(name)) = (request, name) {
            self.watches.borrow_mut().push((name, reporter));
        }
        Box::new(())
    }

    fn read_picture(&self, path: &Path) -> Result<Vec<u8>, PlatformError> {
        Ok(self.file(&path.display().to_string()))
    }

    fn save(&self, stem: &str, output: Output) -> Result<String, PlatformError> {
        let (extension, bytes) = match &output {
            Output::Screenshot(picture) => ("rgba", &*picture.rgba),
            Output::State(bytes) => ("state", *bytes),
            Output::Recording(text) => ("input", text.as_bytes()),
        };
        let name = format!("{stem}.{extension}");
        self.write(&name, bytes.into());
        Ok(name)
    }

    fn spawn(&self, job: Job) {
        self.jobs.borrow_mut().push(job);
    }

    fn gamepads(&self) -> Vec<Gamepad> {
        self.gamepads.borrow().clone()
    }

    fn print_console(&self, _: &[u8]) {}

    fn log(&self, _: &str) {}
}
