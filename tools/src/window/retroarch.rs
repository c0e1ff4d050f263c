//! The libretro core in RetroArch.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::Stdio;

use anyhow::Result;

use super::Desktop;
use crate::shell::{Run, root};

/// With two frames of run-ahead, every frame is shown from a state that was saved and loaded.
const SETTINGS: &str = r#"
video_driver = "gl"
video_scale = "1"
video_gpu_screenshot = "false"
config_save_on_exit = "false"
suspend_screensaver_enable = "false"
libretro_directory = "cores"
libretro_info_path = "cores"
audio_driver = "null"
midi_driver = "null"
menu_driver = "rgui"
global_core_options = "true"
core_options_path = "core.opt"
rewind_enable = "true"
run_ahead_enabled = "true"
run_ahead_frames = "2"
run_ahead_secondary_instance = "false"
"#;

pub fn check_retroarch(desktop: &Desktop) -> Result<()> {
    let core = std::env::current_exe()?.with_file_name(format!("{DLL_PREFIX}slope7_libretro{DLL_SUFFIX}"));
    // RetroArch allows rewind and run-ahead only for a core that is installed with its info file.
    let installed = desktop.path(&format!("cores/slope7_libretro{DLL_SUFFIX}"));
    fs::create_dir_all(desktop.path("cores"))?;
    fs::copy(core, &installed)?;
    fs::copy(root().join("crates/libretro/slope7_libretro.info"), installed.with_extension("info"))?;
    fs::write(desktop.path("retroarch.cfg"), SETTINGS)?;
    for (option, hd) in [("off", ""), ("2x", "--hd 2")] {
        fs::write(desktop.path("core.opt"), format!("slope7_hd = \"{option}\"\n"))?;
        let arguments =
            "--config retroarch.cfg --max-frames=40 --max-frames-ss --max-frames-ss-path=core.png -L";
        let mut retroarch = desktop.command("retroarch", arguments);
        retroarch
            .arg(&installed)
            .arg(root().join("roms/racer.elf"))
            .env("HOME", desktop.path(""))
            .stdin(Stdio::null())
            .read()?;
        desktop.slope7(&format!("render racer --frames 42 {hd} --out expected.png")).run()?;
        desktop.command("compare", "-metric AE core.png expected.png null:").run()?;
    }
    Ok(())
}
