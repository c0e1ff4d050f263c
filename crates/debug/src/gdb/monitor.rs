//! GDB's `monitor` commands.

use std::convert::Infallible;
use std::path::Path;

use gdbstub::outputln;
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd};
use slope7_regs::timing::{Beam, DOT_CYCLES, FRAME_CYCLES, LINE_CYCLES};

use crate::Session;

/// GDB gives up on a command that takes more than a few seconds.
const LONGEST_MOVE: i64 = 3600 * FRAME_CYCLES as i64;

const HELP: &str = "\
frame [N], line [N], dot [N], cycle [N]   move by N of them; back if N is negative
where                                     the beam, the cycle and the history
screenshot FILE.png                       write the last complete picture
explain X,Y                               where that pixel came from
budget                                    where this frame's cycles go
warnings                                  the warnings so far
print EXPRESSION                          such as LAYER0_A or BLIT_CTRL.FILL
pads VALUE                                hold these buttons from the next vblank on
break [TEXT], delete                      list, add or delete all breakpoints such as `beam 100`
save FILE.state, load FILE.state          save or load a state
reset                                     power on again";

type Reply = Result<String, Box<dyn std::error::Error>>;

impl MonitorCmd for Session {
    fn handle_monitor_cmd(&mut self, line: &[u8], mut out: ConsoleOutput<'_>) -> Result<(), Infallible> {
        let line = String::from_utf8_lossy(line);
        let (command, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let reply = self.monitor(command, argument.trim()).unwrap_or_else(|error| format!("error: {error}"));
        // GDB takes only short packets.
        slope7_files::printable(&reply).lines().for_each(|line| outputln!(out, "{line:.1000}"));
        Ok(())
    }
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

impl Session {
    fn monitor(&mut self, command: &str, argument: &str) -> Reply {
        Ok(match (command, argument) {
            ("frame", _) => self.move_by(argument, FRAME_CYCLES)?,
            ("line", _) => self.move_by(argument, LINE_CYCLES)?,
            ("dot", _) => self.move_by(argument, DOT_CYCLES)?,
            ("cycle", _) => self.move_by(argument, 1)?,
            ("where", "") => format!("{}; the history holds cycles {:?}", self.moment(), self.timeline()),
            ("screenshot", _) => {
                self.remote.save_picture.ok_or("no server is running")?(
                    file(argument, "png")?,
                    self.machine().picture(),
                )?;
                format!("wrote {argument}")
            }
            ("explain", _) => {
                let (x, y) = crate::parse_pixel(argument)?;
                self.pixel_origin(x, y).ok_or("that pixel has not been drawn yet")?.to_string()
            }
            ("budget", "") => self.record().budget().to_string(),
            ("warnings", "") => lines(self.warnings().iter()),
            ("print", _) => self.evaluate(argument).map(|value| format!("{value} ({:#x})", value as u32))?,
            ("pads", _) => {
                let pads = self.evaluate(argument)? as u32;
                self.set_pads(pads);
                format!("PAD reads {pads:#x} from the next vblank on")
            }
            ("break", "") => lines(self.breakpoints().iter().map(|breakpoint| breakpoint.text())),
            ("break", _) => self.add_breakpoint(argument).map(|()| format!("added `{argument}`"))?,
            ("delete", "") => format!("deleted {}", self.breakpoints_mut().drain(..).count()),
            ("save", _) => self.save_state(file(argument, "state")?).map(|()| format!("wrote {argument}"))?,
            ("load", _) => self.load_state(file(argument, "state")?).map(|()| self.moved())?,
            ("reset", "") => {
                self.reload(&self.program.rom().clone());
                self.moved()
            }
            ("help" | "", _) => HELP.into(),
            _ => return Err(format!("there is no such command; these are known:\n{HELP}").into()),
        })
    }

    fn move_by(&mut self, count: &str, unit: u64) -> Reply {
        let count = if count.is_empty() { 1 } else { self.evaluate(count)? };
        let distance = count.checked_mul(unit as i64).filter(|&distance| distance <= LONGEST_MOVE);
        self.play_until(
            self.cycle().saturating_add_signed(distance.ok_or("move forward by 3600 frames at most")?),
        );
        Ok(self.moved())
    }

    fn moment(&self) -> String {
        let stop = self
            .machine()
            .stop()
            .map(|stop| format!("; {}", crate::Halt::Stopped(stop).describe(self.machine())));
        format!("{} (cycle {}){}", Beam::at(self.cycle()), self.cycle(), stop.unwrap_or_default())
    }

    fn moved(&self) -> String {
        format!("{}\nGDB sees the new registers after `maintenance flush register-cache`.", self.moment())
    }
}
