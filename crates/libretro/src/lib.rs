//! Slope7 as a libretro core. These are the functions of `libretro.h`, and a front end must call them as
//! that describes: from one thread at a time, with valid pointers.
#![expect(unsafe_code, clippy::missing_safety_doc, reason = "libretro is a C interface")]

mod front_end;
mod game;
mod state;
#[cfg(test)]
mod tests;

use std::ffi::c_void;
use std::slice;
use std::sync::{Mutex, MutexGuard, PoisonError};

use slope7_machine::Rom;
use slope7_regs::timing::{HEIGHT, WIDTH};

use front_end::{
    AudioBatch, AvInfo, Environment, FrontEnd, GameInfo, InputPoll, InputState, SystemInfo, VideoRefresh,
};
use game::Game;

static FRONT_END: Mutex<FrontEnd> = Mutex::new(FrontEnd::NONE);
static GAME: Mutex<Option<Game>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn front_end() -> FrontEnd {
    *lock(&FRONT_END)
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_api_version() -> u32 {
    1
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_info(info: *mut SystemInfo) {
    let version = concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast();
    let (name, extensions) = (c"Slope7".as_ptr(), c"elf".as_ptr());
    unsafe {
        info.write(SystemInfo { name, version, extensions, needs_full_path: false, blocks_extraction: false })
    };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_av_info(info: *mut AvInfo) {
    unsafe { info.write(AvInfo::new(lock(&GAME).as_ref().map_or((WIDTH, HEIGHT), Game::size))) };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_environment(callback: Option<Environment>) {
    lock(&FRONT_END).environment = callback;
    front_end().declare_options();
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_video_refresh(callback: Option<VideoRefresh>) {
    lock(&FRONT_END).video = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_audio_sample_batch(callback: Option<AudioBatch>) {
    lock(&FRONT_END).audio = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_poll(callback: Option<InputPoll>) {
    lock(&FRONT_END).poll_input = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_state(callback: Option<InputState>) {
    lock(&FRONT_END).input = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_load_game(info: Option<&GameInfo>) -> bool {
    let Some(info) = info.filter(|info| !info.data.is_null()) else { return false };
    let front_end = front_end();
    let rom = Rom::parse(unsafe { slice::from_raw_parts(info.data, info.size) });
    let Ok(rom) = rom.inspect_err(|error| front_end.tell(&error.to_string())) else { return false };
    let mut game = Game::new(&rom);
    game.set_hd(front_end.hd());
    *lock(&GAME) = Some(game);
    front_end.prepare_for_game()
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_unload_game() {
    *lock(&GAME) = None;
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_reset() {
    lock(&GAME).iter_mut().for_each(Game::reset);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_run() {
    let front_end = front_end();
    // A front end may call the core back from these, so they come before the game is locked.
    let (pads, new_hd) = (front_end.pads(), front_end.have_options_changed().then(|| front_end.hd()));
    if let Some(hd) = new_hd {
        lock(&GAME).iter_mut().for_each(|game| game.set_hd(hd));
        front_end.set_size(hd.map_or((WIDTH, HEIGHT), |quality| quality.size()));
    }
    let Some(game) = &mut *lock(&GAME) else { return };
    if let Some(reason) = game.run_frame(pads) {
        front_end.tell(&reason);
    }
    let size = game.size();
    if front_end.wants_picture() {
        front_end.finish_frame(Some(game.picture()), size);
    } else {
        game.skip_picture();
        front_end.finish_frame(None, size);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_serialize_size() -> usize {
    state::size()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_serialize(buffer: *mut u8, size: usize) -> bool {
    lock(&GAME).as_ref().is_some_and(|game| game.save(unsafe { slice::from_raw_parts_mut(buffer, size) }))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_unserialize(state: *const u8, size: usize) -> bool {
    lock(&GAME).as_mut().is_some_and(|game| game.load(unsafe { slice::from_raw_parts(state, size) }))
}

/// Defines the functions that every core must have, for things that this one has none of.
macro_rules! unused {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        $(#[unsafe(no_mangle)]
        pub extern "C" fn $name($(_: $argument),*) $(-> $result)? {
            Default::default()
        })*
    };
}

unused! {
    retro_init();
    retro_deinit();
    retro_set_audio_sample(*const c_void);
    retro_set_controller_port_device(u32, u32);
    retro_cheat_reset();
    retro_cheat_set(u32, bool, *const c_void);
    retro_load_game_special(u32, *const c_void, usize) -> bool;
    retro_get_region() -> u32;
    retro_get_memory_data(u32) -> *mut c_void;
    retro_get_memory_size(u32) -> usize;
}
