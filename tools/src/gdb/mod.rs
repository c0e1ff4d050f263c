//! Drives `slope7 gdb` with a real GDB and LLDB, and reads a trace with GTKWave's own tools.

mod client;
mod fixtures;
mod variables;

use crate::shell::{Run, build_slope7, work_folder};
use anyhow::{Result, bail, ensure};
use client::Server;
use std::path::Path;
use std::process::Command;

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
    ("set *(int *)0x20000000 = 0", "flash memory forbidden"),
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

/// What an IDE sends, over `extended-remote`. The server has built steps.elf with no optimisation.
const IDE_SESSION: &[(&str, &str)] = &[
    ("monitor where", "frame 2, line 224, dot 0"),
    ("monitor print PAD", "16 (0x10)"),
    ("monitor halt", "frame 2"),
    ("load", "Start address 0x2000"),
    ("monitor reset halt", "(cycle 0)"),
    ("break twice", ""),
    ("continue", "twice (value=1)"),
    ("monitor print value", "1 (0x1)"),
    ("continue", "twice (value=2)"),
    ("run", "twice (value=1)"),
    ("delete", ""),
    // Silence for this long would make GDB send a packet that ends the connection.
    ("set remotetimeout 1", ""),
    ("monitor frame 3600", "frame 3600"),
    ("maintenance flush register-cache", ""),
    // Another build, which the server has no file of.
    ("file optimised.elf", ""),
    ("load", "Start address 0x2000"),
    ("compare-sections", ": matched"),
    ("monitor reset", "(cycle 0)"),
    ("maintenance flush register-cache", ""),
    ("tbreak twice", ""),
    ("continue", "twice (value=1)"),
    ("set counter = -3", ""),
    ("continue", "exited with code 07"),
    ("break twice", ""),
    ("run", "twice (value=1)"),
    ("kill", "killed]"),
];

pub fn run(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => {}
        [flag] if flag == "--fixture" => return fixtures::rebuild_all(),
        _ => bail!("usage: cargo xtask gdb [--fixture]"),
    }
    let (slope7, temporary) = (build_slope7()?, tempfile::tempdir_in(work_folder("gdb")?)?);
    let folder = temporary.path();
    fixtures::build_steps(&fixtures::folder(), &[], &folder.join("steps.elf"))?;
    fixtures::build_steps(&fixtures::folder(), &["-Og"], &folder.join("optimised.elf"))?;
    std::fs::write(folder.join("press.input"), "2 a\n")?;
    for (arguments, protocol, session, code) in [
        (&["steps.elf"][..], "remote", &[("kill", "killed]")][..], 0),
        (&["steps.elf"], "remote", SESSION, 7),
        (&["steps.elf", "--input", "press.input", "--frame", "3"], "extended-remote", IDE_SESSION, 0),
    ] {
        let server = Server::start(&slope7, folder, arguments)?;
        server.check_gdb("steps.elf", protocol, session)?;
        server.expect_exit(code)?;
    }
    let shot = std::fs::read(folder.join("shot.png"))?;
    ensure!(shot.starts_with(b"\x89PNG"), "the screenshot is no PNG file");
    variables::check(&slope7, folder)?;
    check_lldb(&slope7, folder)?;
    read_waveforms(&slope7, folder)
}

/// LLDB stops inside the SDK, unwinds out of it, and reads the caller's locals.
fn check_lldb(slope7: &Path, folder: &Path) -> Result<()> {
    let source = "#include \"slope7.h\"\nstatic void show(int level) {\n  int doubled = 2 * level;\n  \
                  s7_screen_set(OFS_BACKDROP, doubled);\n  s7_present();\n}\nint main(void) { for (;;) show(21); }\n";
    std::fs::write(folder.join("game.c"), source)?;
    Command::new(slope7).current_dir(folder).args(["build", "game.c", "--debug"]).run()?;
    let server = Server::start(slope7, folder, &["game.elf"])?;
    let mut lldb = ["lldb-19", "--no-lldbinit", "--batch", "game.elf"].map(String::from).to_vec();
    let connect = format!("gdb-remote {}", server.address);
    for command in [&connect, "b s7_present", "continue", "bt", "frame select 1", "frame variable", "kill"] {
        lldb.extend(["-o".into(), command.into()]);
    }
    let transcript = server.run(&lldb)?;
    for expected in ["show(level=21) at game.c:5", "main at game.c:7", "(int) doubled = 42"] {
        ensure!(transcript.contains(expected), "LLDB should print {expected:?}, but printed:\n{transcript}");
    }
    eprintln!("LLDB unwinds out of the SDK and reads locals");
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
