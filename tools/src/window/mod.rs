//! Uses the real window under Xvfb, and compares what it shows with the headless picture.

mod debugger;
mod desktop;
mod retroarch;
mod work;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, build_slope7, root};
pub use desktop::Desktop;
use desktop::Window;

type Check = fn(&Desktop) -> Result<()>;

/// Builds `slope7` and runs every check whose description has all the words in `arguments`.
pub fn run(arguments: &[String]) -> Result<()> {
    let desktop = Desktop::start(&build_slope7()?)?;
    let checks: [(_, Check); _] = [
        ("keys steer the first demo as a script does", check_gallery),
        ("resizing, hiding and a size of one pixel do no harm", check_resizing),
        ("keys can be rebound, on a dense screen too", check_rebinding),
        ("a watched ROM is reloaded, and runs on if its file goes bad", check_watching),
        ("the debugger steps, breaks, explains a pixel and keeps its breakpoints", debugger::check_debugger),
        ("a recording made with a rewind replays under render", debugger::check_recording),
        ("gdb-multiarch drives the window's machine", debugger::check_gdb),
        ("--input and --frame, undo and a reload all lead to one picture", work::check_keeping_place),
        ("Ctrl-C and a hang-up save the recording", work::check_interrupts),
        ("the clipboard is the system's, and the size is remembered", work::check_clipboard_and_size),
        ("pads go by position on a German keyboard", work::check_key_positions),
        ("HD fits the window, is remembered, and is the picture that render draws", check_hd),
        ("a machine with only OpenGL shows the same pixels", check_opengl),
        ("RetroArch shows what render draws, with rewind and run-ahead on", retroarch::check_retroarch),
        ("a missing display, adapter or library is explained", check_missing),
    ];
    let mut checks = Vec::from(checks);
    checks.retain(|(claim, _)| arguments.iter().all(|word| claim.contains(word)));
    ensure!(!checks.is_empty(), "no check's description has those words");
    for (claim, check) in checks {
        // No check starts with another's settings or screenshot.
        _ = fs::remove_dir_all(desktop.path("config"));
        _ = fs::remove_file(desktop.path(&format!("{}-40.png", first_demo(&desktop)?)));
        check(&desktop).with_context(|| format!("failed: {claim}"))?;
        println!("ok    {claim}");
    }
    Ok(())
}

fn first_demo(desktop: &Desktop) -> Result<String> {
    Ok(desktop.slope7("list").read()?.split_whitespace().next().context("no ROM is built in")?.into())
}

/// Renders 40 frames of the first demo into `expected.png`, with the pad held from frame 20.
fn render_expected(desktop: &Desktop) -> Result<String> {
    let demo = first_demo(desktop)?;
    fs::write(desktop.path("held.input"), "20 up left a")?;
    desktop.slope7(&format!("render {demo} --frames 40 --input held.input --out expected.png")).run()?;
    desktop.slope7(&format!("render {demo} --frames 40 --out idle.png")).run()?;
    let differs = fs::read(desktop.path("expected.png"))? != fs::read(desktop.path("idle.png"))?;
    ensure!(differs, "{demo} ignores the pad, so its picture would prove nothing");
    Ok(demo)
}

/// Pauses, resets and steps through the same 40 frames, with `left_key` for the pad's left.
fn play(window: &mut Window, left_key: &str) -> Result<()> {
    let step = "key --repeat 20 --repeat-delay 5 period";
    window.xdotool("key space r")?;
    window.wait_for_title("paused at frame 0")?;
    for commands in [step, &format!("keydown Up x {left_key}"), step, &format!("keyup Up x {left_key}")] {
        window.xdotool(commands)?;
    }
    window.wait_for_title("paused at frame 40")
}

/// Plain `slope7` runs the first demo, and shows and saves the same picture as `render`.
pub fn check_gallery(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    let mut window = desktop.open(&mut desktop.slope7(""))?;
    window.wait_for_title(&demo)?;
    play(&mut window, "Left")?;
    window.wait_for_picture("expected.png", 3)?;
    window.xdotool("key F12")?;
    let saved = desktop.path(&format!("{demo}-40.png"));
    window.wait_for("a screenshot", |_| Ok(saved.exists()))?;
    ensure!(fs::read(saved)? == fs::read(desktop.path("expected.png"))?, "the screenshot differs");
    window.xdotool("key Next")?;
    window.wait_for("the next ROM", |window| {
        Ok(!window.xdotool("getwindowname WINDOW")?.starts_with(&format!("{demo} ")))
    })?;
    window.quit()
}

fn check_resizing(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    let mut window = desktop.open(&mut desktop.slope7(&format!("run {demo}")))?;
    // A drag: some of these land between the viewer's look at the size and its drawing.
    for step in 0..300 {
        window.xdotool(&format!(
            "windowsize WINDOW {} {} sleep 0.005",
            500 + step * 7 % 400,
            400 + step * 11 % 300
        ))?;
    }
    window.xdotool("windowsize WINDOW 1 1 sleep 0.5 windowsize WINDOW 900 3 sleep 0.5")?;
    window.xdotool("windowunmap --sync WINDOW sleep 0.5 windowmap --sync WINDOW")?;
    window.xdotool("windowsize WINDOW 701 603 windowfocus --sync WINDOW")?;
    play(&mut window, "Left")?;
    window.wait_for_picture("expected.png", 2)?;
    window.quit()
}

fn check_rebinding(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    fs::create_dir_all(desktop.path("config/slope7"))?;
    fs::write(desktop.path("config/slope7/keys.toml"), "pad1-left = \"C\"\n")?;
    let mut window =
        desktop.open(desktop.slope7(&format!("run {demo}")).env("WINIT_X11_SCALE_FACTOR", "1.5"))?;
    play(&mut window, "c")?;
    window.wait_for_picture("expected.png", 3)?;
    window.quit()
}

fn check_watching(desktop: &Desktop) -> Result<()> {
    let built_in = |name: &str| root().join("roms").join(name).with_extension("elf");
    let watched = desktop.path("watched.elf");
    fs::copy(built_in(&render_expected(desktop)?), &watched)?;
    let mut window = desktop.open(&mut desktop.slope7("run watched.elf --watch"))?;
    window.wait_for_title("watched")?;
    fs::write(&watched, "not a ROM")?;
    window.wait_for("an error", |window| Ok(window.stderr()?.contains("error: watched.elf")))?;
    window.xdotool("key Escape")?;
    play(&mut window, "Left")?;
    window.wait_for_picture("expected.png", 3)?;
    window.xdotool("key space")?;
    fs::copy(built_in("test-cpu"), &watched)?;
    window.wait_for_title("exited with code 0")?;
    window.quit()
}

fn check_hd(desktop: &Desktop) -> Result<()> {
    let demo = render_expected(desktop)?;
    let run = format!("{demo} --input held.input");
    for (scale, options) in [(3, "--hd 3"), (2, "--hd 2"), (1, "--hd 1 --smooth")] {
        desktop.slope7(&format!("render {run} --frames 40 {options} --out hd-{scale}.png")).run()?;
    }
    let mut window = desktop.open(&mut desktop.slope7(&format!("run {demo}")))?;
    window.xdotool("key F8")?;
    play(&mut window, "Left")?;
    window.wait_for_picture("hd-3.png", 1)?;
    window.xdotool("key F12")?;
    let saved = desktop.path(&format!("{demo}-40.png"));
    window.wait_for("a screenshot in HD", |_| {
        Ok(fs::read(&saved).ok() == fs::read(desktop.path("hd-3.png")).ok())
    })?;
    window.quit()?;
    for (options, expected, scale) in [("", "hd-2.png", 1), ("--hd 1 --smooth", "hd-1.png", 2)] {
        let mut window = desktop.open(&mut desktop.slope7(&format!("debug {run} --frame 40 {options}")))?;
        window.wait_for_picture(expected, scale)?;
        window.quit()?;
    }
    Ok(())
}

fn check_opengl(desktop: &Desktop) -> Result<()> {
    let mut slope7 = desktop.slope7(&format!("run {}", render_expected(desktop)?));
    let mut window = desktop.open(slope7.env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none"))?;
    play(&mut window, "Left")?;
    window.wait_for_picture("expected.png", 3)?;
    window.xdotool("windowsize WINDOW 1 1 sleep 0.5 windowsize WINDOW 701 603")?;
    window.wait_for_picture("expected.png", 2)?;
    window.quit()
}

fn check_missing(desktop: &Desktop) -> Result<()> {
    explains(desktop.slope7("").env_remove("DISPLAY"), "xvfb")?;
    let mut no_driver = desktop.slope7("");
    no_driver.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none");
    explains(&mut no_driver, "mesa-vulkan-drivers")?;
    for library in ["libxkbcommon-x11.so.0", "libXcursor.so.1"] {
        // The loader stops at an empty file of the library's name.
        let folder = tempfile::tempdir()?;
        for name in [library, library.trim_end_matches(['.', '0', '1'])] {
            fs::write(folder.path().join(name), "")?;
        }
        explains(desktop.slope7("").env("LD_LIBRARY_PATH", folder.path()), "libxkbcommon-x11-0 libxcursor1")?;
    }
    Ok(())
}

fn explains(slope7: &mut Command, package: &str) -> Result<()> {
    let output = slope7.output()?;
    let message = String::from_utf8_lossy(&output.stderr);
    let helps =
        message.contains(package) && message.contains("slope7 render") && !message.contains("panicked");
    ensure!(output.status.code() == Some(2) && helps, "{slope7:?} ended with {}:\n{message}", output.status);
    Ok(())
}
