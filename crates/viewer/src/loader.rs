//! Choosing, building and watching ROMs, away from the window's thread.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use slope7_headless::{Error, Program, Source};
use slope7_project::Watcher;

use crate::saves::STATE_EXTENSION;

/// The dialog's file types: all that `slope7 run` takes, and save states.
const EXTENSIONS: &[&str] = &["elf", "ELF", "c", "s", "S", "rs", "png", "PNG", "tmx", "tmj", STATE_EXTENSION];
/// Nobody cancels a dialog this quickly, so it never opened.
const NO_DIALOG_TIME: Duration = Duration::from_millis(250);

/// What a loader has to tell.
pub enum News {
    /// Work on this has begun.
    Started(Source),
    /// The ROM is ready.
    Loaded(Program),
    /// The user chose this file in the dialog.
    Chosen(PathBuf),
    /// It could not be read or built.
    Failed(Error),
    /// The user closed the dialog.
    Cancelled,
}

impl From<Result<Program, Error>> for News {
    fn from(result: Result<Program, Error>) -> Self {
        result.map_or_else(Self::Failed, Self::Loaded)
    }
}

/// Work that ends in a ROM. Dropping it drops what it has yet to tell.
pub struct Loader {
    news: Receiver<News>,
    _watcher: Option<Watcher>,
}

impl Loader {
    fn new(context: &egui::Context) -> (Self, impl Fn(News) + Send + 'static) {
        let (sender, news) = channel();
        let context = context.clone();
        let tell = move |news| {
            if sender.send(news).is_ok() {
                context.request_repaint();
            }
        };
        (Self { news, _watcher: None }, tell)
    }

    /// Reads or builds `source` once.
    pub fn open(context: &egui::Context, source: Source) -> Self {
        let (loader, tell) = Self::new(context);
        thread::spawn(move || {
            tell(News::Started(source.clone()));
            tell(source.load().into());
        });
        loader
    }

    /// Asks the user for a file.
    pub fn ask(context: &egui::Context) -> Self {
        let (loader, tell) = Self::new(context);
        let dialog =
            rfd::AsyncFileDialog::new().set_title("Open a ROM, source file, picture, map or save state");
        let choice = dialog.add_filter("Slope7", EXTENSIONS).add_filter("All files", &["*"]).pick_file();
        let asked = Instant::now();
        thread::spawn(move || match pollster::block_on(choice) {
            Some(file) => tell(News::Chosen(file.path().into())),
            None if asked.elapsed() < NO_DIALOG_TIME => tell(News::Failed(Error::Invalid(
                "This desktop has no file dialog. Install xdg-desktop-portal or zenity, or drop the file on \
                 this window."
                    .into(),
            ))),
            None => tell(News::Cancelled),
        });
        loader
    }

    /// Builds `path` now and whenever it changes.
    pub fn watch(context: &egui::Context, path: PathBuf) -> Self {
        let (loader, tell) = Self::new(context);
        let source = Source::Path(path.clone());
        tell(News::Started(source.clone()));
        let watcher = Watcher::new(&path, move |result| tell(source.take_build(result).into()));
        Self { _watcher: Some(watcher), ..loader }
    }

    pub fn poll(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}
