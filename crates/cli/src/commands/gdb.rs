use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use slope7_debug::Session;
use slope7_gdb::{Host, Notice, Server};
use slope7_headless::picture::save_screen;
use slope7_headless::{Console, Ending};

use crate::arguments::{InputArgument, RomArgument, StartFrameArgument};
use crate::output::{conclude, say};
use crate::window::{self, Opening};

/// How long to wait for GDB before looking round again.
const PATIENCE: Duration = Duration::from_secs(1);

/// Serve GDB on the loopback address, paused at the ROM's first instruction
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 gdb game.elf --port 3333
  slope7 gdb game.elf --port 3333 --window
  gdb-multiarch game.elf -ex 'target remote :3333'

In GDB, `monitor help` lists the commands for frames, lines, screenshots and pixels.")]
pub struct Arguments {
    #[command(flatten)]
    rom: RomArgument,
    #[command(flatten)]
    input: InputArgument,
    #[command(flatten)]
    frame: StartFrameArgument,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "P", default_value_t = 3333)]
    port: u16,
    /// Open the debugger's window on the same machine
    #[arg(long)]
    window: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (mut program, port, frame) = (self.rom.program()?, self.port, self.frame.frame);
        let script = program.read_script(self.input.input.as_deref())?;
        let source = program.source.clone();
        let reread_rom = Box::new(move || Some(source.load().ok()?.rom().clone()));
        let mut server = Server::bind(port, Host { save_picture: save_screen, reread_rom })
            .map_err(|cause| anyhow!("cannot listen on port {port}: {cause}; choose another with --port"))?;
        say(format_args!("waiting for GDB: target remote {}", server.address()?));
        if self.window {
            let (program, script, gdb) = (Some(program), self.input.input.map(|_| script), Some(server));
            return window::open(Opening {
                program,
                script,
                frame,
                debugger: true,
                gdb,
                ..Opening::default()
            });
        }
        program.notes.iter().for_each(say);
        let mut session = Session::new(&program.start);
        script.play_in(&mut session);
        frame.inspect(|&frame| _ = session.play_to_frame(frame));
        let mut console = Console::stdout();
        loop {
            let notice = server.poll(&mut session, PATIENCE);
            if let Some(halt) = session.advance() {
                server.halted(&mut session, &halt);
            }
            console.print(&session.take_console())?;
            session.take_warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
            match notice {
                Some(Notice::Finished) => break,
                Some(Notice::Lost(cause)) => say(format_args!("{cause}; waiting for GDB again")),
                Some(Notice::Connected) | None => {}
            }
        }
        console.finish()?;
        Ok(Ending::of(session.machine()).map_or(ExitCode::SUCCESS, |ending| conclude(&ending)))
    }
}
