//! GDB's `monitor` commands.

use std::convert::Infallible;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gdbstub::outputln;
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd};
use slope7_debug::{Halt, parse_pixel};
use slope7_files::Kind;
use slope7_machine::MAX_STATE_BYTES;
use slope7_regs::timing::{Beam, DOT_CYCLES, FRAME_CYCLES, LINE_CYCLES};

use slope7_replay::{RomNote, open_state, state_of};

use crate::target::Debuggee;

/// GDB complains after two seconds of silence, so a slow command prints a dot this often.
const SIGN_OF_LIFE: Duration = Duration::from_millis(500);
/// A monitor command cannot be interrupted.
const LONGEST_MOVE: i64 = 3600 * FRAME_CYCLES as i64;

const HELP: &str = "\
frame [N], line [N], dot [N], cycle [N]   move by N of them; back if N is negative
where                                     the beam, the cycle and the history
screenshot FILE.png                       write the last complete picture
explain X,Y                               where that pixel came from
budget                                    where this frame's cycles go
warnings                                  the warnings so far
print EXPRESSION                          such as hero.x, LAYER0_A or BLIT_CTRL.FILL
pads VALUE                                hold these buttons from the next vblank on
break [TEXT], delete                      list, add or delete all breakpoints such as `beam 100`
save FILE.state, load FILE.state          save or load a state
reset [halt]                              power on again
halt                                      stay paused";

type Reply = Result<String, Box<dyn std::error::Error + Send + Sync>>;

impl MonitorCmd for Debuggee {
    fn handle_monitor_cmd(&mut self, line: &[u8], mut out: ConsoleOutput<'_>) -> Result<(), Infallible> {
        let line = String::from_utf8_lossy(line);
        let (command, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let reply = with_signs_of_life(&mut out, || self.monitor(command, argument.trim()))
            .unwrap_or_else(|error| format!("error: {error}"));
        // GDB takes only short packets.
        slope7_files::printable(&reply).lines().for_each(|line| outputln!(out, "{line:.1000}"));
        Ok(())
    }
}

/// Does `work` on another thread, and keeps GDB from timing out meanwhile.
fn with_signs_of_life(out: &mut ConsoleOutput<'_>, work: impl FnOnce() -> Reply + Send) -> Reply {
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || sender.send(work()));
        let mut has_dots = false;
        loop {
            match receiver.recv_timeout(SIGN_OF_LIFE) {
                Err(RecvTimeoutError::Timeout) => {
                    out.write_raw(b".");
                    out.flush();
                    has_dots = true;
                }
                reply => {
                    out.write_raw(if has_dots { b"\n" } else { b"" });
                    return reply?;
                }
            }
        }
    })
}

/// The file that `argument` names. The extension keeps a slip from replacing a source file.
fn file<'a>(argument: &'a str, extension: &str) -> Result<&'a Path, String> {
    let path = Path::new(argument.trim_matches('"'));
    let is_right = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    is_right.then_some(path).ok_or_else(|| format!("name a file that ends in .{extension}"))
}

fn lines(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).reduce(|all, line| all + "\n" + &line).unwrap_or("none".into())
}

impl Debuggee {
    fn monitor(&mut self, command: &str, argument: &str) -> Reply {
        Ok(match (command, argument) {
            ("frame", _) => self.move_by(argument, FRAME_CYCLES)?,
            ("line", _) => self.move_by(argument, LINE_CYCLES)?,
            ("dot", _) => self.move_by(argument, DOT_CYCLES)?,
            ("cycle", _) => self.move_by(argument, 1)?,
            ("where", "") => {
                format!("{}; the history holds cycles {:?}", self.moment(), self.session.timeline())
            }
            ("screenshot", _) => {
                (self.host.save_picture)(file(argument, "png")?, self.session.machine().picture())?;
                format!("wrote {argument}")
            }
            ("explain", _) => {
                let (x, y) = parse_pixel(argument)?;
                self.session.pixel_origin(x, y).ok_or("that pixel has not been drawn yet")?.to_string()
            }
            ("budget", "") => self.session.record().budget().to_string(),
            ("warnings", "") => lines(self.session.warnings().iter()),
            ("print", _) => {
                let inspector = self.session.inspector();
                let value = inspector.evaluate(argument)?;
                let bits = inspector.integer(&value).map(|bits| format!(" ({:#x})", bits as u32));
                inspector.summary(&value)? + &bits.unwrap_or_default()
            }
            ("pads", _) => {
                let pads = self.session.evaluate(argument)? as u32;
                self.session.set_pads(pads);
                format!("PAD reads {pads:#x} from the next vblank on")
            }
            ("break", "") => lines(self.session.breakpoints().iter().map(|breakpoint| breakpoint.text())),
            ("break", _) => self.session.add_breakpoint(argument).map(|()| format!("added `{argument}`"))?,
            ("delete", "") => format!("deleted {}", self.session.breakpoints_mut().drain(..).count()),
            ("save", _) => {
                slope7_files::save(file(argument, "state")?, Kind::State, &state_of(&mut self.session))?;
                format!("wrote {argument}")
            }
            ("load", _) => self.load_state(file(argument, "state")?)?,
            // These are OpenOCD's words, which IDEs send. The machine always waits for GDB to go on.
            ("reset", "" | "halt" | "init" | "run") => {
                self.reset();
                self.moved()
            }
            ("halt", "") => self.moment(),
            ("help" | "", _) => HELP.into(),
            _ => return Err(format!("there is no such command; these are known:\n{HELP}").into()),
        })
    }

    fn load_state(&mut self, path: &Path) -> Reply {
        let (file, rom) = (slope7_files::read(path, MAX_STATE_BYTES)?, self.session.machine().rom());
        let start = open_state(&file, Some(rom)).map_err(|cause| format!("{}: {cause}", path.display()))?;
        let note = RomNote::for_state(&start, rom).map(|note| format!("{} {note}\n", path.display()));
        self.session.reload(start);
        Ok(note.unwrap_or_default() + &self.moved())
    }

    fn move_by(&mut self, count: &str, unit: u64) -> Reply {
        let count = if count.is_empty() { 1 } else { self.session.evaluate(count)? };
        let distance = count.checked_mul(unit as i64).filter(|&distance| distance <= LONGEST_MOVE);
        self.session.play_until(
            self.session
                .cycle()
                .saturating_add_signed(distance.ok_or("move forward by 3600 frames at most")?),
        );
        Ok(self.moved())
    }

    fn moment(&self) -> String {
        let stop = self
            .session
            .machine()
            .stop()
            .map(|stop| format!("; {}", Halt::Stopped(stop).describe(self.session.machine())));
        format!(
            "{} (cycle {}){}",
            Beam::at(self.session.cycle()),
            self.session.cycle(),
            stop.unwrap_or_default()
        )
    }

    fn moved(&self) -> String {
        format!("{}\nGDB sees the new registers after `maintenance flush register-cache`.", self.moment())
    }
}
