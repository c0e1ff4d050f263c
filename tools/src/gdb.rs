//! Drives `slope7 gdb` with a real GDB, and reads a trace with GTKWave's own tools.

use crate::roms::headless_slope7;
use crate::shell::{Run, root, work_folder};
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const FOLDER: &str = "crates/debug/tests/data";
const FLAGS: &str = "-march=rv32im -misa-spec=2.2 -mabi=ilp32 -O0 -g -ffreestanding -nostdlib -Wall -Werror
    -msmall-data-limit=0 -Wl,-N,--no-warn-rwx-segments,-Ttext=0x20000000,-Tbss=0x80000000,--no-relax steps.c";

/// Each command for GDB, and what it must print.
const SESSION: &[(&str, &str)] = &[
    ("show architecture", "riscv:rv32"),
    ("print/x $misa", "= 0x40001100"),
    ("print $mscratch = 5", "= 5"),
    ("break twice", "Breakpoint 1"),
    ("continue", "twice (value=1)"),
    ("continue", "twice (value=2)"),
    ("backtrace", "in main ()"),
    ("finish", "= 4"),
    ("next", "main: inline"),
    ("step", "tint: first"),
    ("reverse-continue", "twice (value=2)"),
    ("reverse-continue", "twice (value=1)"),
    ("set $before = $pc", ""),
    ("stepi", ""),
    ("print $pc == $before + 4", "= 1"),
    ("reverse-stepi", ""),
    ("print $pc == $before", "= 1"),
    ("reverse-continue", "No more reverse-execution history"),
    ("print $mscratch", "= 5"),
    ("delete", ""),
    ("watch total", "Hardware watchpoint"),
    ("continue", "Old value = 0\nNew value = 2"),
    ("continue", "Old value = 2\nNew value = 4"),
    ("reverse-continue", "Old value = 4\nNew value = 2"),
    ("delete", ""),
    ("rwatch counter", "Hardware read watchpoint"),
    ("continue", "Value = 2"),
    ("delete", ""),
    ("print twice(21)", "= 42"),
    ("print *(int *)0x10000108 = 31", "= 31"),
    ("x/4wx 0x10000000", "0x10000000:\t0x00000000\t0x00000000"),
    ("x/wx 0x30000000", "Cannot access memory"),
    ("set *(int *)0x20000000 = 0", "Cannot access memory"),
    ("monitor frame 2", "frame 2, line 0"),
    ("monitor line 100", "frame 2, line 100"),
    ("monitor frame -1", "frame 1, line 100"),
    ("monitor explain 10,10", "written by CPU at frame 1"),
    ("monitor screenshot shot.png", "wrote shot.png"),
    ("monitor screenshot steps.c", "error: name a file that ends in .png"),
    ("maintenance flush register-cache", ""),
    ("monitor break beam 200", "added"),
    ("continue", "SIGTRAP"),
    ("monitor where", "frame 1, line 200, dot 0"),
    ("monitor delete", "deleted 1"),
    // GDB sends itself what the terminal would for Ctrl-C.
    ("shell (sleep 1; kill -INT $PPID) &", ""),
    ("continue", "SIGINT"),
    ("tbreak twice", ""),
    ("continue", "twice (value="),
    ("set counter = -1", ""),
    ("continue", "ebreak"),
    ("set $pc = $pc + 4", ""),
    ("set counter = -2", ""),
    ("continue", "exited with code 07"),
];

/// Ends the server if a check fails before it has ended by itself.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}

pub fn run(arguments: &[String]) -> Result<()> {
    let sources = root().join(FOLDER);
    let build = |flags: &[&str], elf: &Path| {
        let mut gcc = Command::new("riscv64-unknown-elf-gcc");
        gcc.current_dir(&sources).args(FLAGS.split_whitespace()).args(flags).arg("-o").arg(elf).run()
    };
    match arguments {
        [] => {}
        [flag] if flag == "--fixture" => {
            return build(
                &[&format!("-fdebug-prefix-map={}=/steps", sources.display())],
                &sources.join("steps.elf"),
            );
        }
        _ => bail!("usage: cargo xtask gdb [--fixture]"),
    }
    let (slope7, folder) = (headless_slope7()?, tempfile::tempdir_in(work_folder("gdb")?)?);
    build(&[], &folder.path().join("steps.elf"))?;
    debug(&slope7, folder.path(), &[("kill", "killed]")], 0)?;
    debug(&slope7, folder.path(), SESSION, 7)?;
    let shot = std::fs::read(folder.path().join("shot.png"))?;
    ensure!(shot.starts_with(b"\x89PNG"), "the screenshot is no PNG file");
    read_waveforms(&slope7, folder.path())
}

fn debug(slope7: &Path, folder: &Path, session: &[(&str, &str)], code: i32) -> Result<()> {
    let mut server = Server(
        Command::new(slope7)
            .current_dir(folder)
            .args(["gdb", "steps.elf", "--port", "0"])
            .stderr(Stdio::piped())
            .spawn()?,
    );
    let (mut messages, mut greeting) =
        (BufReader::new(server.0.stderr.take().context("no pipe")?), String::new());
    messages.read_line(&mut greeting)?;
    let (_, connect) =
        greeting.trim().split_once(": ").with_context(|| format!("slope7 said {greeting:?}"))?;
    ensure!(connect.starts_with("target remote 127.0.0.1:"), "not on the loopback address: {greeting}");

    let (mut output, writer) = std::io::pipe()?;
    let mut gdb = Command::new("timeout");
    gdb.current_dir(folder).args(["60", "gdb-multiarch", "-nx", "-batch", "steps.elf", "-ex", connect]);
    for (command, _) in session {
        gdb.args(["-ex", r"echo \n@@\n", "-ex", command]);
    }
    let mut running = gdb.stdout(writer.try_clone()?).stderr(writer).spawn()?;
    drop(gdb);
    let mut transcript = String::new();
    output.read_to_string(&mut transcript)?;
    running.wait()?;

    let mut replies = transcript.split("\n@@\n").skip(1);
    for (command, expected) in session {
        let reply = replies.next().unwrap_or("(nothing: GDB had ended)");
        ensure!(
            reply.contains(expected),
            "`{command}` should print {expected:?}, but printed:\n{reply}\n\nin:\n{transcript}"
        );
    }
    ensure!(server.0.wait()?.code() == Some(code), "slope7 should exit with {code}");
    eprintln!("GDB got the right reply to {} commands", session.len());
    Ok(())
}

fn read_waveforms(slope7: &Path, folder: &Path) -> Result<()> {
    Command::new(slope7)
        .current_dir(folder)
        .args(["trace", "hello-c", "--frames", "1", "--out", "run.vcd"])
        .run()?;
    Command::new("vcd2fst").current_dir(folder).args(["run.vcd", "run.fst"]).run()?;
    let (ours, theirs) = (
        std::fs::read_to_string(folder.join("run.vcd"))?,
        Command::new("fst2vcd").arg(folder.join("run.fst")).read()?,
    );
    for start in ["$var", "#", "b"] {
        let count = |text: &str| {
            text.lines().filter(|line| line.starts_with(start) && !line.starts_with("bx")).count()
        };
        ensure!(
            count(&ours) == count(&theirs) && count(&ours) > 20,
            "GTKWave reads {} of {} `{start}` lines",
            count(&theirs),
            count(&ours)
        );
    }
    eprintln!("GTKWave reads every signal, time and value of a trace");
    Ok(())
}
