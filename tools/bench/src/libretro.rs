//! A minimal libretro host.
#![allow(unsafe_code)] // A core is a C library that is loaded at run time.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::ptr::null;

use anyhow::{Context, Result, ensure};
use libloading::Library;
use slope7_regs::timing::WIDTH;

const GET_SYSTEM_DIRECTORY: u32 = 9;
const SET_PIXEL_FORMAT: u32 = 10;
const GET_VARIABLE: u32 = 15;
const SET_VARIABLES: u32 = 16;
const GET_LOG_INTERFACE: u32 = 27;
const GET_AUDIO_VIDEO_ENABLE: u32 = 47;
const VIDEO_AND_NO_AUDIO: u32 = 1 | 8;
const XRGB8888: u32 = 1;
const RGB565: u32 = 2;

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

#[repr(C)]
struct Game {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

thread_local! {
    static PIXEL_FORMAT: Cell<u32> = const { Cell::new(0) };
    /// Where a frame goes, if one is wanted.
    static PICTURE: RefCell<Option<Vec<[u8; 3]>>> = const { RefCell::new(None) };
    /// The cores' options. This one's default would blur Mode 7, and slow it down.
    static OPTIONS: RefCell<HashMap<CString, CString>> =
        RefCell::new([(c"snes9x_2010_mode7_hires_bilinear".into(), c"disabled".into())].into());
}

/// Sets one of a core's options, for the games that are loaded from now on.
pub fn set_option(key: &str, value: &str) -> Result<()> {
    let (key, value) = (CString::new(key)?, CString::new(value)?);
    OPTIONS.with_borrow_mut(|options| options.insert(key, value));
    Ok(())
}

/// A core that has been loaded.
pub struct Core {
    library: Library,
    pub name: String,
}

/// A core with a game in it.
pub struct Playing<'a> {
    core: &'a Core,
    run: unsafe extern "C" fn(),
    pixel_format: u32,
    _rom: Vec<u8>,
}

impl Core {
    pub fn open(path: &Path) -> Result<Self> {
        let failed = || format!("{} is not a libretro core", path.display());
        // SAFETY: the user names a libretro core, and every call follows that interface.
        let library = unsafe { Library::new(std::path::absolute(path)?) }.with_context(failed)?;
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches("_libretro").into();
        Ok(Self { library, name })
    }

    /// Calls a function that takes one pointer.
    unsafe fn call<T>(&self, name: &str, argument: *const T) -> Result<()> {
        // SAFETY: the caller names such a function.
        unsafe { self.library.get::<unsafe extern "C" fn(*const T)>(name.as_bytes())?(argument) };
        Ok(())
    }

    /// Loads a SNES ROM and runs it past its start-up.
    pub fn play(&self, path: &Path) -> Result<Playing<'_>> {
        let (rom, name) = (crate::read(path)?, CString::new(path.as_os_str().as_encoded_bytes())?);
        // SAFETY: as in `open`. The ROM outlives the game.
        let run = unsafe {
            self.call("retro_set_environment", environment as *const ())?;
            self.call("retro_set_video_refresh", video as *const ())?;
            self.call("retro_set_audio_sample", sample as *const ())?;
            self.call("retro_set_audio_sample_batch", samples as *const ())?;
            self.call("retro_set_input_poll", ignore as *const ())?;
            self.call("retro_set_input_state", input as *const ())?;
            self.library.get::<unsafe extern "C" fn()>(b"retro_init")?();
            let game = Game { path: name.as_ptr(), data: rom.as_ptr(), size: rom.len(), meta: null() };
            let load = self.library.get::<unsafe extern "C" fn(&Game) -> bool>(b"retro_load_game")?;
            ensure!(load(&game), "{} refused {}", self.name, path.display());
            // Some cores choose their pixel format only when asked for this.
            self.call("retro_get_system_av_info", [0_u64; 8].as_mut_ptr())?;
            *self.library.get(b"retro_run")?
        };
        let playing = Playing { core: self, run, pixel_format: PIXEL_FORMAT.take(), _rom: rom };
        (0..60).for_each(|_| playing.run_frame());
        Ok(playing)
    }
}

impl Playing<'_> {
    pub fn run_frame(&self) {
        // SAFETY: a game is loaded.
        unsafe { (self.run)() }
    }

    /// Runs a frame and returns its pixels at 5 bits a channel.
    pub fn next_picture(&self) -> Vec<[u8; 3]> {
        PIXEL_FORMAT.set(self.pixel_format);
        PICTURE.set(Some(Vec::new()));
        self.run_frame();
        PICTURE.take().unwrap_or_default()
    }
}

impl Drop for Playing<'_> {
    fn drop(&mut self) {
        for name in ["retro_unload_game", "retro_deinit"] {
            // SAFETY: both take and return nothing.
            unsafe { self.core.library.get::<unsafe extern "C" fn()>(name.as_bytes()).map(|end| end()).ok() };
        }
    }
}

unsafe extern "C" fn environment(command: u32, data: *mut c_void) -> bool {
    // SAFETY: each command fixes what `data` points to.
    unsafe {
        match command & 0xFFFF {
            _ if data.is_null() => return false,
            GET_SYSTEM_DIRECTORY => *data.cast() = c".".as_ptr(),
            SET_PIXEL_FORMAT => PIXEL_FORMAT.set(*data.cast()),
            GET_LOG_INTERFACE => *data.cast() = ignore as *const (),
            GET_AUDIO_VIDEO_ENABLE => *data.cast() = VIDEO_AND_NO_AUDIO,
            SET_VARIABLES => {
                let variables = (0..).map(|i| &*data.cast::<Variable>().add(i));
                for variable in variables.take_while(|variable| !variable.key.is_null()) {
                    // The form is "Description; default|other|other".
                    let text = CStr::from_ptr(variable.value).to_string_lossy();
                    let default = text.split_once("; ").and_then(|(_, values)| values.split('|').next());
                    let (key, default) =
                        (CStr::from_ptr(variable.key), CString::new(default.unwrap_or_default()));
                    OPTIONS.with_borrow_mut(|options| {
                        _ = options.entry(key.into()).or_insert(default.unwrap_or_default())
                    });
                }
            }
            GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let key = CStr::from_ptr(variable.key);
                variable.value =
                    OPTIONS.with_borrow(|options| options.get(key).map_or(null(), |value| value.as_ptr()));
                return !variable.value.is_null();
            }
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn video(frame: *const u8, width: u32, height: u32, pitch: usize) {
    PICTURE.with_borrow_mut(|picture| {
        let Some(picture) = picture.as_mut().filter(|_| !frame.is_null()) else { return };
        let (bytes, shifts) = match PIXEL_FORMAT.get() {
            XRGB8888 => (4, [19, 11, 3]),
            RGB565 => (2, [11, 6, 0]),
            _ => (2, [10, 5, 0]),
        };
        for y in 0..height as usize {
            // SAFETY: the core hands over `height` rows of `width` pixels, `pitch` bytes apart.
            let row = unsafe { std::slice::from_raw_parts(frame.add(y * pitch), width as usize * bytes) };
            // A dot-accurate core doubles each pixel, to leave room for the high-resolution modes.
            let words = row
                .chunks(bytes)
                .step_by((width as usize / WIDTH).max(1))
                .map(|pixel| pixel.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
            picture.extend(words.map(|word| shifts.map(|shift| (word >> shift & 31) as u8)));
        }
    });
}

extern "C" fn sample(_left: i16, _right: i16) {}

extern "C" fn samples(_samples: *const i16, frames: usize) -> usize {
    frames
}

/// Serves for the log and for polling, as a C caller cleans up its own arguments.
extern "C" fn ignore() {}

extern "C" fn input(_port: u32, _device: u32, _index: u32, _id: u32) -> i16 {
    0
}
