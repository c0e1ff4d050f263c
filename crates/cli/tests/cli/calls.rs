//! Bad calls, interruptions, and the small commands.

use std::io::Read;
use std::process::Stdio;

use slope7_regs::system;

use crate::folder::Folder;
use crate::guest::{Guest, showing};

#[test]
fn a_bad_call_exits_2_names_the_cause_and_writes_nothing() {
    let folder = Folder::with_rom(&showing(system::PAD));
    folder.write("bad.input", "1 up\n2 jump\n");
    folder.write("empty/notes.md", "");
    folder.write("photo.JPG", b"\xFF\xD8\xFF");
    folder.write("photo.webp", b"RIFF");
    folder.write("kart.sfc", [0; 64]);
    folder.write("level.tmx", "\n");
    let huge = std::fs::File::create(folder.path("huge.bin")).unwrap();
    huge.set_len(slope7_machine::rom::MAX_FILE_BYTES + 1).unwrap();
    let before = folder.list("");
    for (arguments, named) in [
        ("render nothing --frames 1", "slope7 list"),
        ("render bad.input --frames 1", "bad.input"),
        ("render photo.JPG --frames 1", "damaged or cut off"),
        ("render photo.webp --frames 1", "export it as PNG"),
        ("render kart.sfc --frames 1", "no SNES ROMs"),
        ("render level.tmx --frames 1", "it is empty"),
        ("render rom.elf --frames \x1b[2J", r"'\u{1b}[2J'"),
        ("\x1b[2J", r"'\u{1b}[2J'"),
        ("render huge.bin --frames 1", "limit"),
        ("render rom.elf --frames many", "--frames"),
        ("render rom.elf --frames 1 --out a.jpg", ".png"),
        ("render rom.elf --frames 1 --out no/a.png --report a.json", "folder does not exist"),
        ("render rom.elf --frames 1 --report ./rom.elf", "overwritten"),
        ("render rom.elf --frames 1 --out a.png --input bad.input", "bad.input: line 2: `jump`"),
        ("render rom.elf --frames 9 --out a.gif --every 1", ".apng"),
        ("render rom.elf --frames 9 --out a.gif --from 10", "--frames"),
        ("test empty", "no .elf file"),
        ("test nothing", "no such file"),
        ("bench nothing --frames 1", "no such file"),
        ("run nothing", "error"),
    ] {
        let printed = folder.call(arguments, 2);
        assert!(printed.err.contains(named) && printed.out.is_empty(), "{arguments}: {}", printed.err);
    }
    assert_eq!(folder.list(""), before);
}

/// Starts an endless run that would replace `old.gif`, and waits until it prints.
fn endless_run() -> (Folder, std::process::Child) {
    let folder = Folder::with_rom(&Guest::new().print(b"x").repeat());
    folder.write("old.gif", "");
    let mut command = folder.command("render rom.elf --frames 999999999 --out old.gif --report new.json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    (folder, child)
}

fn assert_ends_quietly(folder: &Folder, child: std::process::Child, code: Option<i32>) {
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), code);
    assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
    assert_eq!(folder.list(""), ["old.gif", "rom.elf"]);
    assert_eq!(folder.text("old.gif"), "");
}

#[test]
fn a_closed_pipe_ends_the_run() {
    let (folder, mut child) = endless_run();
    drop(child.stdout.take());
    assert_ends_quietly(&folder, child, Some(141));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_nothing_behind() {
    let (folder, child) = endless_run();
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_ends_quietly(&folder, child, None);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    folder.call("render rom.elf --frames 1 --out old.apng", 0);
    let old = folder.read("old.apng");
    let limited = "ulimit -f 1; exec \"$0\" render rom.elf --frames 20 --out old.apng";
    let mut shell = std::process::Command::new("sh");
    let shell = shell.args(["-c", limited, env!("CARGO_BIN_EXE_slope7")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write old.apng"));
    assert_eq!(folder.list(""), ["old.apng", "rom.elf"]);
    assert_eq!(folder.read("old.apng"), old);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::with_rom(&showing(system::PAD));
    assert!(folder.call("render rom.elf --frames 1 --report /dev/full", 2).err.contains("the disk is full"));
}

#[test]
fn bench_counts_real_frames_and_restarts_a_rom_that_exits() {
    let folder = Folder::with_rom(&showing(system::PAD));
    assert!(folder.call("bench rom.elf --frames 5", 0).out.contains("(5 frames in"));
    folder.write("rom.elf", Guest::new().print(b"unseen").exit(3));
    assert!(folder.call("bench rom.elf --frames 5", 0).out.contains("(0 frames in"));
    folder.write("rom.elf", Guest::new().fault());
    folder.call("bench rom.elf --frames 5", 125);
}

#[test]
fn list_help_version_and_completions_tell_what_there_is() {
    let folder = Folder::with_rom(&[]);
    let listed = folder.call("list", 0).out;
    assert!(
        listed
            .lines()
            .map(|line| line.split(' ').next())
            .eq(slope7_roms::ALL.iter().map(|rom| Some(rom.name)))
    );
    assert_eq!(folder.call("--version", 0).out, format!("slope7 {}\n", env!("CARGO_PKG_VERSION")));
    assert!(folder.call("--help", 0).out.contains("Examples:"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.call(&format!("completions {shell}"), 0).out.contains("junit"));
    }
}
