//! The debugger, recordings and GDB in the real window.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::{Desktop, Window, render_expected};
use crate::shell::{Run, root};

/// Places in the default layout: the field for a new breakpoint, the middle of the picture, and the
/// Pixel panel's button that goes to when the pixel was drawn.
pub const BREAKPOINT_FIELD: &str = "300 589";
const PIXEL_128_112: &str = "262 314";
const WHEN_DRAWN: &str = "690 371";

pub fn click(place: &str) -> String {
    format!("mousemove --window WINDOW {place} sleep 0.5 click 1 sleep 1")
}

/// Steps by two dots, and waits for each. The first frames are slow and not yet laid out, so a click must
/// come after them.
pub fn wait_for_panels(window: &mut Window) -> Result<()> {
    window.wait_for_title("paused at frame 0, line 0, dot 0")?;
    for dot in 1..=2 {
        window.xdotool("key 3")?;
        window.wait_for_title(&format!("paused at frame 0, line 0, dot {dot}"))?;
    }
    Ok(())
}

pub fn check_debugger(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    let mut window = desktop.open(&mut desktop.slope7(&format!("debug {demo}")))?;
    wait_for_panels(&mut window)?;
    window.xdotool(&click(BREAKPOINT_FIELD))?;
    // These letters are pad buttons, and the digits are steps, unless they are typed in a field.
    for (index, word) in "beam 230 if frame == 39".split(' ').enumerate() {
        window.xdotool(&format!("key {} type {word}", if index == 0 { "Home" } else { "space" }))?;
    }
    window.xdotool("key Return sleep 0.5 key 0")?;
    window.wait_for_title("paused at frame 39, line 230, dot 0")?;
    window.wait_for_picture("idle.png", 2)?;
    window.xdotool("key shift+1 2 3")?;
    window.wait_for_title("paused at frame 38, line 231, dot 1")?;
    window.xdotool(&format!("{} {}", click(PIXEL_128_112), click(WHEN_DRAWN)))?;
    window.wait_for_title("paused at frame 38, line 112, dot 128")?;
    window.quit()?;

    let mut window = desktop.open(&mut desktop.slope7(&format!("debug {demo}")))?;
    window.xdotool("key space")?;
    window.wait_for_title("paused at frame 39, line 230, dot 0")?;
    window.xdotool("key F4")?;
    window.wait_for_title("paused at frame 40)")?;
    window.quit()
}

pub fn check_recording(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    let mut window = desktop.open(&mut desktop.slope7(&format!("run {demo}")))?;
    window.xdotool("key F9 keydown Left sleep 1.5 keyup Left keydown BackSpace sleep 0.3 keyup BackSpace")?;
    window.xdotool("keydown Up x sleep 0.7 keyup Up x key space F12 F9")?;
    window.wait_for("a recording", |window| Ok(window.stderr()?.contains("recorded")))?;
    let stderr = window.stderr()?;
    let frames =
        stderr.split("--frames ").nth(1).and_then(|rest| rest.split(' ').next()).context("no length")?;
    let script = format!("{demo}-{frames}.input");
    ensure!(fs::read_to_string(desktop.path(&script))?.contains("up a"), "{script} lacks the last keys");
    desktop.slope7(&format!("render {demo} --frames {frames} --input {script} --out replayed.png")).run()?;
    let [shown, replayed] =
        [&format!("{demo}-{frames}.png"), "replayed.png"].map(|name| fs::read(desktop.path(name)));
    ensure!(shown? == replayed?, "the replay ends on another picture");
    window.quit()
}

pub fn check_gdb(desktop: &Desktop) -> Result<()> {
    fs::copy(root().join("roms/hello-c.elf"), desktop.path("hello.elf"))?;
    let mut window = desktop.open(&mut desktop.slope7("gdb hello.elf --port 0 --window"))?;
    let stderr = window.stderr()?;
    let connect =
        stderr.lines().find_map(|line| line.strip_prefix("waiting for GDB: ")).context("no address")?;
    // Stop as the blitter's target is set, take that back, and step a frame.
    let commands = "watch *(int *)0x10000404\ncontinue\nreverse-stepi\nprint/x *(int *)0x10000404\ndelete\nmonitor frame";
    fs::write(desktop.path("commands.gdb"), format!("{connect}\n{commands}\ndetach\n"))?;
    let output = desktop.command("gdb-multiarch", "-batch -nx -x commands.gdb hello.elf").read()?;
    ensure!(output.contains("New value = 1073741824") && output.contains("$1 = 0x0"), "GDB said:\n{output}");
    window.wait_for_title("paused at frame 1, line 0")?;
    window.quit()
}
