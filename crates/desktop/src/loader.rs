//! Choosing, building and watching ROMs, away from the window's thread.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use slope7_headless::{Error, Program, Source};
use slope7_machine::MAX_STATE_BYTES;
use slope7_project::Watcher;
use slope7_viewer::{LoadEvent, LoadReporter, LoadRequest, LoadedRom, RomInfo};

use crate::saves::{self, STATE_EXTENSION};
use crate::sources;

/// The dialog's file types: all that `slope7 run` takes.
const EXTENSIONS: &[&str] = &[
    "elf",
    "ELF",
    "c",
    "s",
    "S",
    "rs",
    "png",
    "PNG",
    "bmp",
    "gif",
    "jpg",
    "jpeg",
    "ase",
    "aseprite",
    "tmx",
    "tmj",
    "json",
    STATE_EXTENSION,
];
/// Nobody cancels a dialog this quickly, so it never opened.
const NO_DIALOG_TIME: Duration = Duration::from_millis(250);
const NO_DIALOG: &str =
    "This desktop has no file dialog. Install xdg-desktop-portal or zenity, or drop the file on this window.";

/// Describes a program for the viewer.
pub fn loaded_rom(Program { source, start, notes }: Program) -> LoadedRom {
    let info = match &source {
        Source::BuiltIn(built_in) => RomInfo::built_in(built_in),
        Source::Path(path) if saves::is_state(path) => RomInfo {
            sources: sources::on_disk(path.with_file_name("")),
            ..RomInfo::of_state(path, start.rom())
        },
        Source::Path(path) => RomInfo {
            name: source.name(),
            settings_key: path.canonicalize().as_deref().unwrap_or(path).display().to_string(),
            sources: sources::on_disk(if path.is_dir() { path.clone() } else { path.with_file_name("") }),
            ..RomInfo::named(path, start.rom().clone())
        },
    };
    LoadedRom { info, start, notes }
}

/// Starts on a request. A watch lasts as long as the result.
pub fn start(request: LoadRequest, reporter: LoadReporter, saves_folder: &Path) -> Option<Watcher> {
    match request {
        LoadRequest::Choose => choose(reporter),
        LoadRequest::Path(path) => _ = thread::spawn(move || open(path, &reporter)),
        LoadRequest::LatestState(name) => {
            reporter.report(saves::latest_state(saves_folder, &name).map_or(LoadEvent::Nothing, read_state));
        }
        LoadRequest::Watch(path) => {
            let source = Source::Path(path.clone());
            reporter.report(LoadEvent::Started(source.to_string()));
            return Some(Watcher::new(&path, move |result| {
                reporter.report(event(source.take_build(result)))
            }));
        }
    }
    None
}

fn event(result: Result<Program, Error>) -> LoadEvent {
    result.map_or_else(|error| LoadEvent::Failed(error.into()), |program| LoadEvent::Rom(loaded_rom(program)))
}

fn open(path: PathBuf, reporter: &LoadReporter) {
    reporter.report(LoadEvent::Started(path.display().to_string()));
    reporter.report(if saves::is_state(&path) { read_state(path) } else { event(Source::Path(path).load()) });
}

/// The viewer opens it, since one of version 1 needs the ROM that is running.
fn read_state(location: PathBuf) -> LoadEvent {
    match slope7_files::read(&location, MAX_STATE_BYTES) {
        Ok(bytes) => {
            LoadEvent::State { sources: sources::on_disk(location.with_file_name("")), location, bytes }
        }
        Err(error) => LoadEvent::Failed(error.into()),
    }
}

fn choose(reporter: LoadReporter) {
    let dialog = rfd::AsyncFileDialog::new().set_title("Open a ROM, source file, picture, map or save state");
    let choice = dialog.add_filter("Slope7", EXTENSIONS).add_filter("All files", &["*"]).pick_file();
    let asked = Instant::now();
    thread::spawn(move || match pollster::block_on(choice) {
        Some(file) => open(file.path().into(), &reporter),
        None if asked.elapsed() < NO_DIALOG_TIME => reporter.report(LoadEvent::Failed(NO_DIALOG.into())),
        None => reporter.report(LoadEvent::Nothing),
    });
}
