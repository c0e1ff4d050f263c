//! A private X server, and a `slope7` window on it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::shell::Run;

/// Only a hang takes this long, even with software drawing on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with its owner.
pub struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An Xvfb server, and an empty home folder for the programs on it.
pub struct Desktop {
    _server: Owned,
    display: String,
    slope7: PathBuf,
    home: TempDir,
}

impl Desktop {
    /// Starts the server, to try the binary `slope7` on.
    pub fn start(slope7: &Path) -> Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"]);
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Owned(server.context("cannot run Xvfb; .ci/run lists the packages to install")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb did not start");
        Ok(Self {
            _server: server,
            display: format!(":{}", number.trim()),
            slope7: slope7.into(),
            home: TempDir::new()?,
        })
    }

    /// A file in the home folder, which is also the current one.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// `program` on this desktop, with the words of `arguments`.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(&self.home);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_RUNTIME_DIR", self.home.path());
        command
    }

    /// Starts a program that runs until the result is dropped.
    pub fn spawn(&self, program: &str, arguments: &str) -> Result<Owned> {
        Ok(Owned(self.command(program, arguments).stderr(Stdio::null()).spawn()?))
    }

    pub fn slope7(&self, arguments: &str) -> Command {
        self.command(&self.slope7, arguments)
    }

    /// Runs `slope7`, and gives its window the focus.
    pub fn open(&self, slope7: &mut Command) -> Result<Window<'_>> {
        let process =
            Owned(slope7.stdout(Stdio::null()).stderr(fs::File::create(self.path("stderr"))?).spawn()?);
        let search = format!("search --onlyvisible --pid {}", process.0.id());
        let mut window = Window { desktop: self, process, id: String::new() };
        window.wait_for("the window", |window| {
            window.id = String::from_utf8(self.command("xdotool", &search).output()?.stdout)?.trim().into();
            Ok(!window.id.is_empty())
        })?;
        window.xdotool("windowfocus --sync WINDOW")?;
        Ok(window)
    }
}

/// A running `slope7`.
pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Owned,
    id: String,
}

impl Window<'_> {
    /// Runs xdotool commands, in which `WINDOW` stands for this window.
    pub fn xdotool(&self, commands: &str) -> Result<String> {
        self.desktop.command("xdotool", &commands.replace("WINDOW", &self.id)).read()
    }

    /// What it has written to standard error.
    pub fn stderr(&self) -> Result<String> {
        Ok(fs::read_to_string(self.desktop.path("stderr"))?)
    }

    /// Waits until `condition` holds, which must be before the program ends.
    pub fn wait_for(
        &mut self,
        what: &str,
        mut condition: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let start = Instant::now();
        while !condition(self)? {
            if let Some(status) = self.process.0.try_wait()? {
                bail!("slope7 ended with {status} before {what}:\n{}", self.stderr()?);
            }
            ensure!(start.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.stderr()?);
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    pub fn wait_for_title(&mut self, part: &str) -> Result<()> {
        let what = format!("`{part}` in the title");
        self.wait_for(&what, |window| Ok(window.xdotool("getwindowname WINDOW")?.contains(part)))
    }

    /// Waits until the window shows the PNG file `name` exactly, `scale` times as large.
    pub fn wait_for_picture(&mut self, name: &str, scale: usize) -> Result<()> {
        let wanted = Pixels::from(self.desktop.command("convert", &format!("{name} -sample {scale}00%")))?;
        self.wait_for(&format!("{name} at {scale} times its size"), |window| {
            let screenshot = window.desktop.command("import", &format!("-silent -window {}", window.id));
            Ok(Pixels::from(screenshot)?.contains(&wanted))
        })
    }

    /// Sends a signal, such as `INT`, and waits for the program to end.
    pub fn kill(mut self, signal: &str) -> Result<()> {
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.process.0.id())]).run()?;
        self.wait_for("the end", |window| Ok(window.process.0.try_wait()?.is_some()))
    }

    /// Quits by the keyboard, which must go well.
    pub fn quit(mut self) -> Result<()> {
        self.xdotool("key ctrl+q")?;
        self.wait_for("a clean end", |window| {
            Ok(window.process.0.try_wait()?.is_some_and(|end| end.success()))
        })
    }
}

/// Rows of RGB bytes.
struct Pixels(Vec<Vec<u8>>);

impl Pixels {
    /// The picture that an ImageMagick command makes.
    fn from(mut command: Command) -> Result<Self> {
        let ppm = command.args(["-depth", "8", "ppm:-"]).output().context("cannot run ImageMagick")?.stdout;
        let [_, size, _, bytes] = ppm.splitn(4, |&byte| byte == b'\n').collect::<Vec<_>>()[..] else {
            bail!("{command:?} made no picture");
        };
        let width: usize = str::from_utf8(size)?.split(' ').next().unwrap_or_default().parse()?;
        Ok(Self(bytes.chunks(3 * width).map(Vec::from).collect()))
    }

    fn contains(&self, part: &Self) -> bool {
        let spare = self.0[0].len().saturating_sub(part.0[0].len());
        self.0.windows(part.0.len()).any(|rows| {
            (0..=spare)
                .step_by(3)
                .any(|left| rows.iter().zip(&part.0).all(|(row, part)| row[left..].starts_with(part)))
        })
    }
}
