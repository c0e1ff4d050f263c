//! Runs a ROM into a picture, a numbered series or an animation.

mod animation;
mod apng;
mod gif;
mod report;
mod screen;
mod target;

use std::io::Write;
use std::path::Path;

use slope7_debug::Linter;
use slope7_files::{AtomicFile, FileError, Kind};
use slope7_hd::Quality;
use slope7_machine::Start;

use crate::parallel::map_in_order;
use crate::picture::{Effort, Picture};
use crate::run::Run;
use crate::{Console, Ending, Error, Script};
use animation::Animation;
use report::Report;
use screen::Screen;
use target::{Series, Target};

/// What to run and what to keep of it.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// The run lasts this many frames, unless the ROM stops.
    pub frames: u64,
    /// What the pads do.
    pub script: &'a Script,
    /// A `.png`, `.gif` or `.apng` file, or a series such as `shots/%04d.png`.
    pub out: Option<&'a Path>,
    /// A JSON file that says how the run went.
    pub report: Option<&'a Path>,
    /// The number of the first picture of a series or an animation. The first of a run is 1.
    pub from: u64,
    /// From there on, one picture in this many is kept. The default is 1, or 2 for GIF.
    pub every: Option<u64>,
    /// Each pixel becomes a square of this size.
    pub scale: usize,
    /// The pictures are drawn in HD.
    pub hd: Option<Quality>,
}

impl Job<'_> {
    /// How many times the size of the machine's picture the output is.
    fn total_scale(&self) -> usize {
        self.scale * self.hd.map_or(1, Quality::scale)
    }
}

/// Does the job. Files are written even if the machine faults.
pub fn render(start: &Start, job: &Job, console: &mut Console<impl Write>) -> Result<Ending, Error> {
    let target = Target::choose(job)?;
    // Files are started first, so that a wrong path does not cost a whole run.
    let report = job.report.map(|path| AtomicFile::create(path, Kind::Report)).transpose()?;
    let mut run = Run::new(Linter::new(start), job.script, job.frames, console);
    let screen = &mut Screen::new(start, job);
    match target {
        Target::Nothing => {}
        Target::Last(path) => {
            let file = AtomicFile::create(path, Kind::Picture)?;
            run.finish()?;
            fill(file, &screen.picture(&run.observed.machine).scaled(job.scale).to_png(Effort::Thorough))?;
        }
        Target::Series(series) => write_series(&mut run, screen, job, &series)?,
        Target::Gif(path) => write_animation::<gif::Gif>(&mut run, screen, job, path)?,
        Target::Apng(path) => write_animation::<apng::Apng>(&mut run, screen, job, path)?,
    }
    let ending = run.finish()?;
    if let Some(file) = report {
        fill(file, Report::new(&run.observed, &ending).to_json().as_bytes())?;
    }
    Ok(ending)
}

fn fill(mut file: AtomicFile, bytes: &[u8]) -> Result<(), FileError> {
    file.write_all(bytes).map_err(|cause| FileError::writing(file.path(), cause))?;
    file.commit()
}

fn write_series(
    run: &mut Run<impl Write, Linter>,
    screen: &mut Screen,
    job: &Job,
    series: &Series,
) -> Result<(), Error> {
    series.create_folder()?;
    let write = |(number, picture): (u64, Picture)| {
        slope7_files::save(
            &series.path(number),
            Kind::Picture,
            &picture.scaled(job.scale).to_png(Effort::Quick),
        )
    };
    map_in_order(run.pictures(screen, job.from, job.every.unwrap_or(1)), write, |written| Ok(written?))
}

fn write_animation<A: Animation>(
    run: &mut Run<impl Write, Linter>,
    screen: &mut Screen,
    job: &Job,
    path: &Path,
) -> Result<(), Error> {
    let every = job.every.unwrap_or(A::MIN_EVERY);
    let failed = |cause| Error::File(FileError::writing(path, cause));
    let mut animation = A::start(AtomicFile::create(path, A::KIND)?, job.total_scale()).map_err(failed)?;
    let encode = |(number, picture): (u64, Picture)| {
        let start = number.saturating_sub(job.from);
        (A::encode(picture, job.scale), A::delay(start, start + every))
    };
    let append = |(frame, delay)| animation.append(frame, delay).map_err(failed);
    map_in_order(run.pictures(screen, job.from, every), encode, append)?;
    Ok(animation.finish().map_err(failed)?.commit()?)
}

impl<W: Write> Run<'_, W, Linter> {
    /// The chosen pictures with their numbers. If the ROM stops before the first, its last one stands in.
    fn pictures(
        &mut self,
        screen: &mut Screen,
        from: u64,
        every: u64,
    ) -> impl Iterator<Item = Result<(u64, Picture), Error>> {
        let mut first = true;
        std::iter::from_fn(move || {
            let found = self.seek(|number| number >= from && (number - from).is_multiple_of(every));
            let stand_in = std::mem::take(&mut first).then(|| self.pictures_done());
            found
                .map(|number| {
                    number.or(stand_in).map(|number| (number, screen.picture(&self.observed.machine)))
                })
                .transpose()
        })
    }
}
