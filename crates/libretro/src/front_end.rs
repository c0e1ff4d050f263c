//! The front end's callbacks, and the parts of `libretro.h` that the core uses.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::null;

use slope7_hd::Quality;
use slope7_regs::timing::{CLOCK_HZ, FRAME_CYCLES};
use slope7_regs::{Buttons, Pads};

pub type Environment = unsafe extern "C" fn(command: u32, data: *mut c_void) -> bool;
pub type VideoRefresh = unsafe extern "C" fn(pixels: *const u32, width: u32, height: u32, pitch: usize);
pub type AudioBatch = unsafe extern "C" fn(samples: *const i16, frames: usize) -> usize;
pub type InputPoll = unsafe extern "C" fn();
pub type InputState = unsafe extern "C" fn(port: u32, device: u32, index: u32, id: u32) -> i16;

const SET_MESSAGE: u32 = 6;
const SET_PIXEL_FORMAT: u32 = 10;
const SET_INPUT_DESCRIPTORS: u32 = 11;
const GET_VARIABLE: u32 = 15;
const SET_VARIABLES: u32 = 16;
const GET_VARIABLE_UPDATE: u32 = 17;
const SET_GEOMETRY: u32 = 37;
const GET_AUDIO_VIDEO_ENABLE: u32 = 47 | 0x1_0000;
const XRGB8888: u32 = 1;
const JOYPAD: u32 = 1;

/// The machine has no sound, but a front end may keep time by it, so each frame has this much silence.
const SAMPLES_PER_FRAME: usize = 800;
const HD_OPTION: &CStr = c"slope7_hd";
const SMOOTH_OPTION: &CStr = c"slope7_smooth";

/// By the RetroPad's numbers, which are those of a SNES pad.
const BUTTONS: [(Buttons, &CStr); 12] = [
    (Buttons::B, c"B"),
    (Buttons::Y, c"Y"),
    (Buttons::SELECT, c"Select"),
    (Buttons::START, c"Start"),
    (Buttons::UP, c"Up"),
    (Buttons::DOWN, c"Down"),
    (Buttons::LEFT, c"Left"),
    (Buttons::RIGHT, c"Right"),
    (Buttons::A, c"A"),
    (Buttons::X, c"X"),
    (Buttons::L, c"L"),
    (Buttons::R, c"R"),
];

/// `retro_system_info`.
#[repr(C)]
pub struct SystemInfo {
    pub name: *const c_char,
    pub version: *const c_char,
    pub extensions: *const c_char,
    pub needs_full_path: bool,
    pub blocks_extraction: bool,
}

/// `retro_game_info`.
#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const u8,
    pub size: usize,
    pub meta: *const c_char,
}

/// `retro_system_av_info`, which starts with a `retro_game_geometry`.
#[repr(C)]
pub struct AvInfo {
    size: [u32; 2],
    largest_size: [u32; 2],
    aspect_ratio: f32,
    frames_per_second: f64,
    samples_per_second: f64,
}

impl AvInfo {
    pub fn new(size: (usize, usize)) -> Self {
        let words = |(width, height)| [width as u32, height as u32];
        let frames_per_second = CLOCK_HZ as f64 / FRAME_CYCLES as f64;
        Self {
            size: words(size),
            largest_size: words(Quality::new(Quality::MAX_SCALE, false).size()),
            aspect_ratio: size.0 as f32 / size.1 as f32,
            frames_per_second,
            samples_per_second: frames_per_second * SAMPLES_PER_FRAME as f64,
        }
    }
}

/// `retro_variable`: a key and its value.
#[repr(C)]
struct Variable(*const c_char, *const c_char);

/// `retro_message`: a text, and for how many frames it shows.
#[repr(C)]
struct Message(*const c_char, u32);

/// `retro_input_descriptor`: port, device, index, id and name.
#[repr(C)]
struct InputDescriptor(u32, u32, u32, u32, *const c_char);

/// The callbacks that the front end has given. By the libretro interface, each is safe to call with the
/// arguments that its type and command describe, which is what every `unsafe` block below relies on.
#[derive(Clone, Copy)]
pub struct FrontEnd {
    pub environment: Option<Environment>,
    pub video: Option<VideoRefresh>,
    pub audio: Option<AudioBatch>,
    pub poll_input: Option<InputPoll>,
    pub input: Option<InputState>,
}

impl FrontEnd {
    pub const NONE: Self =
        Self { environment: None, video: None, audio: None, poll_input: None, input: None };

    /// `data` must be what `command` takes.
    unsafe fn ask<T: ?Sized>(self, command: u32, data: &mut T) -> bool {
        self.environment.is_some_and(|environment| unsafe { environment(command, (&raw mut *data).cast()) })
    }

    pub fn declare_options(self) {
        let mut options = [
            Variable(HD_OPTION.as_ptr(), c"HD Mode 7 and shapes; off|1x|2x|3x|4x|5x|6x|7x|8x".as_ptr()),
            Variable(SMOOTH_OPTION.as_ptr(), c"Smooth HD; disabled|enabled".as_ptr()),
            Variable(null(), null()),
        ];
        unsafe { self.ask(SET_VARIABLES, &mut options) };
    }

    /// Names the buttons and chooses the pixel format. Returns whether the front end has that.
    pub fn prepare_for_game(self) -> bool {
        let pad = |port| {
            (0..).zip(BUTTONS).map(move |(id, (_, name))| InputDescriptor(port, JOYPAD, 0, id, name.as_ptr()))
        };
        let mut buttons: Vec<_> = (0..2).flat_map(pad).chain([InputDescriptor(0, 0, 0, 0, null())]).collect();
        unsafe {
            self.ask(SET_INPUT_DESCRIPTORS, &mut buttons[..]);
            self.ask(SET_PIXEL_FORMAT, &mut { XRGB8888 })
        }
    }

    pub fn have_options_changed(self) -> bool {
        let mut have_changed = false;
        unsafe { self.ask(GET_VARIABLE_UPDATE, &mut have_changed) && have_changed }
    }

    /// What the options ask for.
    pub fn hd(self) -> Option<Quality> {
        let value = |key: &CStr| {
            let mut option = Variable(key.as_ptr(), null());
            let is_set = unsafe { self.ask(GET_VARIABLE, &mut option) } && !option.1.is_null();
            is_set.then(|| unsafe { CStr::from_ptr(option.1) }.to_string_lossy().into_owned())
        };
        let scale = value(HD_OPTION)?.strip_suffix('x')?.parse().ok()?;
        Some(Quality::new(scale, value(SMOOTH_OPTION).is_some_and(|value| value == "enabled")))
    }

    pub fn set_size(self, size: (usize, usize)) {
        unsafe { self.ask(SET_GEOMETRY, &mut AvInfo::new(size)) };
    }

    /// Shows `text` for ten seconds.
    pub fn tell(self, text: &str) {
        let text = CString::new(text).unwrap_or_default();
        unsafe { self.ask(SET_MESSAGE, &mut Message(text.as_ptr(), 600)) };
    }

    /// False for the frames that run-ahead does not show.
    pub fn wants_picture(self) -> bool {
        let mut wanted = 0_i32;
        !unsafe { self.ask(GET_AUDIO_VIDEO_ENABLE, &mut wanted) } || wanted & 1 != 0
    }

    /// Both pads, as `PAD`.
    pub fn pads(self) -> u32 {
        self.poll_input.inspect(|poll| unsafe { poll() });
        let held = |port| {
            let is_down = |id| self.input.is_some_and(|input| unsafe { input(port, JOYPAD, 0, id) } != 0);
            (0..)
                .zip(BUTTONS)
                .filter(|&(id, _)| is_down(id))
                .map(|(_, (button, _))| button)
                .collect::<Buttons>()
                .bits()
        };
        Pads::empty().with(Pads::ONE, held(0)).with(Pads::TWO, held(1)).bits()
    }

    /// Hands over a frame: its pixels, if they are wanted, and its silence.
    pub fn finish_frame(self, pixels: Option<&[u32]>, (width, height): (usize, usize)) {
        static SILENCE: [i16; 2 * SAMPLES_PER_FRAME] = [0; _];
        let pixels = pixels.map_or(null(), <[u32]>::as_ptr);
        self.video.inspect(|video| unsafe { video(pixels, width as u32, height as u32, 4 * width) });
        self.audio.inspect(|audio| _ = unsafe { audio(SILENCE.as_ptr(), SAMPLES_PER_FRAME) });
    }
}
