//! The viewer's platform in a browser: local storage, downloads, and background work in slices.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use js_sys::Promise;
use slope7_headless::picture::{Effort, Picture};
use slope7_viewer::{Gamepad, Job, LoadEvent, LoadReporter, LoadRequest, Output, Platform};
use slope7_viewer::{PlatformError, Storage, TextChange};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::console;

use super::host::{Host, Listing, error};
use super::{gamepads, loader, window};
use crate::files::Plan;

/// How long background work goes on before the page gets a turn.
const SLICE: Duration = Duration::from_millis(12);

pub struct Browser {
    pub host: Host,
    /// Files that take the place of the next dialog's.
    dropped: Cell<Option<Promise>>,
    /// The name and the bytes of each ROM's last state. A page cannot read its downloads back.
    states: RefCell<HashMap<String, (String, Vec<u8>)>>,
}

impl Browser {
    pub fn new(host: Host) -> Self {
        Self { host, dropped: Cell::new(None), states: RefCell::default() }
    }

    /// Makes `files` the answer to the next [`LoadRequest::Choose`].
    pub fn choose_next(&self, files: Promise) {
        self.dropped.set(Some(files));
    }
}

fn now() -> Duration {
    Duration::from_secs_f64(window().performance().map_or(0.0, |clock| clock.now()) / 1000.0)
}

/// Does something with the site's local storage, under a key that other pages of the site will not use.
fn in_storage<T>(
    name: &str,
    action: impl FnOnce(web_sys::Storage, &str) -> Result<T, JsValue>,
) -> Result<T, PlatformError> {
    let storage = window().local_storage().and_then(|storage| storage.ok_or("there is none".into()));
    storage.and_then(|storage| action(storage, &format!("slope7/{name}"))).map_err(|thrown| {
        let fix = "allow this site to store data, or free some of its space";
        format!("the browser's storage refused {name}; {fix} ({})", error(thrown)).into()
    })
}

impl Storage for Browser {
    fn read(&self, name: &str) -> Result<Option<String>, PlatformError> {
        in_storage(name, |storage, key| storage.get_item(key))
    }

    fn edit(&self, name: &str, change: TextChange) -> Result<(), PlatformError> {
        let text = change(self.read(name)?.as_deref())?;
        in_storage(name, |storage, key| storage.set_item(key, &text))
    }

    fn location(&self, name: &str) -> String {
        format!("slope7/{name} in the browser's storage for this site")
    }
}

impl Platform for Browser {
    fn now(&self) -> Duration {
        now()
    }

    fn load(&self, request: LoadRequest, reporter: LoadReporter) -> Box<dyn Any> {
        match request {
            LoadRequest::Choose => {
                let files = self.dropped.take().unwrap_or_else(|| self.host.choose());
                let host = self.host.clone();
                spawn_local(async move {
                    let events = open(&host, files, &reporter).await;
                    for event in events.unwrap_or_else(|error| vec![LoadEvent::Failed(error)]) {
                        reporter.report(event);
                    }
                });
            }
            LoadRequest::LatestState(name) => {
                reporter.report(match self.states.borrow().get(&name).cloned() {
                    Some((file, bytes)) => {
                        LoadEvent::State { location: file.into(), bytes, sources: Arc::new(|_| None) }
                    }
                    None => LoadEvent::Nothing,
                })
            }
            LoadRequest::Path(path) | LoadRequest::Watch(path) => {
                reporter.report(LoadEvent::Failed(no_paths(&path)));
            }
        }
        Box::new(())
    }

    fn read_picture(&self, path: &Path) -> Result<Vec<u8>, PlatformError> {
        Err(no_paths(path))
    }

    fn save(&self, stem: &str, output: Output) -> Result<String, PlatformError> {
        let name = format!("{stem}.{}", output.extension());
        let downloaded = match output {
            Output::Screenshot(picture) => self
                .host
                .download(&name, &Picture::from_rgba(picture.width, &picture.rgba).to_png(Effort::Thorough)),
            Output::State(bytes) => {
                let rom = stem.rsplit_once('-').map_or(stem, |(rom, _frame)| rom);
                self.states.borrow_mut().insert(rom.into(), (name.clone(), bytes.into()));
                self.host.download(&name, bytes)
            }
            Output::Recording(text) => self.host.download(&name, text.as_bytes()),
        };
        downloaded.map(|()| format!("{name} as a download")).map_err(error)
    }

    fn spawn(&self, mut job: Job) {
        spawn_local(async move {
            loop {
                let mut set_timer = |done: js_sys::Function, _| _ = window().set_timeout_with_callback(&done);
                _ = JsFuture::from(Promise::new(&mut set_timer)).await;
                let end = now() + SLICE;
                while now() < end {
                    if job().is_break() {
                        return;
                    }
                }
            }
        });
    }

    fn gamepads(&self) -> Vec<Gamepad> {
        gamepads::all()
    }

    fn print_console(&self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.log(String::from_utf8_lossy(bytes).trim_end());
        }
    }

    fn log(&self, line: &str) {
        console::log_1(&line.into());
    }
}

async fn open(host: &Host, files: Promise, reporter: &LoadReporter) -> Result<Vec<LoadEvent>, PlatformError> {
    let listing = Listing::awaited(files).await?;
    let paths = listing.paths();
    if paths.is_empty() {
        return Ok(vec![LoadEvent::Nothing]);
    }
    loader::load(host, &listing, Plan::of(&paths)?, |name| reporter.report(LoadEvent::Started(name.into())))
        .await
}

fn no_paths(path: &Path) -> PlatformError {
    format!("a page cannot read {} by its path; drop the file on it", path.display()).into()
}
