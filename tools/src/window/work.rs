//! Nothing that the user has done is lost: to a slip, a reload, an interrupt or a restart.

use std::fs;

use anyhow::{Result, ensure};

use super::debugger::{BREAKPOINT_FIELD, click, wait_for_panels};
use super::{Desktop, first_demo, play, render_expected};
use crate::shell::{Run, root};

pub fn check_keeping_place(desktop: &Desktop) -> Result<()> {
    let mut rom = fs::read(root().join("roms").join(render_expected(desktop)?).with_extension("elf"))?;
    fs::write(desktop.path("game.elf"), &rom)?;
    let mut window =
        desktop.open(&mut desktop.slope7("debug game.elf --watch --input held.input --frame 40"))?;
    let place = "game (paused at frame 39, line 224, dot 0)";
    window.wait_for_title(place)?;
    window.wait_for_picture("expected.png", 2)?;
    window.xdotool("key Next r")?;
    window.wait_for_title("game (paused at frame 0, line 0, dot 0)")?;
    window.xdotool("key ctrl+z")?;
    window.wait_for_title(place)?;

    // A reload saves the recording, which tells when it has happened.
    window.xdotool("key F9")?;
    rom.push(0);
    fs::write(desktop.path("game.elf"), &rom)?;
    window.wait_for("a reload", |window| Ok(window.stderr()?.contains("recorded")))?;
    window.wait_for_title(place)?;
    window.wait_for_picture("expected.png", 2)?;
    window.quit()
}

pub fn check_interrupts(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    for signal in ["INT", "HUP"] {
        let mut window = desktop.open(&mut desktop.slope7(&format!("run {demo}")))?;
        play(&mut window, "Left")?;
        window.xdotool("key F9 period")?;
        window.wait_for_title("paused at frame 41")?;
        window.kill(signal)?;
        let recording = desktop.path(&format!("{demo}-41.input"));
        ensure!(fs::read_to_string(&recording)?.contains("up left a"), "SIG{signal} lost the buttons");
        fs::remove_file(recording)?;
        for entry in fs::read_dir(desktop.path(""))? {
            ensure!(!entry?.file_name().as_encoded_bytes().ends_with(b".part"), "SIG{signal} left a draft");
        }
    }
    Ok(())
}

pub fn check_clipboard_and_size(desktop: &Desktop) -> Result<()> {
    let debug = format!("debug {}", first_demo(desktop)?);
    let mut window = desktop.open(&mut desktop.slope7(&debug))?;
    fs::write(desktop.path("pasted.txt"), "beam 12")?;
    let _owner = desktop.spawn("xclip", "-quiet -selection clipboard pasted.txt")?;
    let holds = |text: &str| {
        Ok(desktop.command("xclip", "-out -selection clipboard").output()?.stdout == text.as_bytes())
    };
    window.wait_for("the text to paste on the clipboard", |_| holds("beam 12"))?;
    wait_for_panels(&mut window)?;
    window.xdotool(&format!("{} key ctrl+v sleep 0.5 key 3", click(BREAKPOINT_FIELD)))?;
    window.wait_for("the field's text on the clipboard", |window| {
        window.xdotool("key ctrl+a sleep 0.2 key ctrl+c sleep 0.2")?;
        holds("beam 123")
    })?;
    window.xdotool("key Return sleep 0.5 windowsize --sync WINDOW 1111 777 key 0")?;
    window.wait_for_title("line 123")?;
    window.quit()?;

    let window = desktop.open(&mut desktop.slope7(&debug))?;
    let geometry = window.xdotool("getwindowgeometry WINDOW")?;
    ensure!(geometry.contains("1111x777"), "the size was not remembered: {geometry}");
    window.quit()
}

pub fn check_key_positions(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    desktop.command("setxkbmap", "de").run()?;
    let mut window = desktop.open(&mut desktop.slope7(&format!("run {demo}")))?;
    // 52 is X11's code for the key to the left of X.
    window.xdotool("key space r keydown 52 key period period keyup 52 key F9 F9")?;
    window.wait_for("a recording", |window| Ok(window.stderr()?.contains("recorded")))?;
    let recording = fs::read_to_string(desktop.path(&format!("{demo}-2.input")))?;
    ensure!(recording.ends_with("\n1 b\n"), "the key beside X is not B:\n{recording}");
    desktop.command("setxkbmap", "us").run()?;
    window.quit()
}
