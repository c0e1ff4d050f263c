//! The core through its C functions, under a small front end.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char};
use std::ptr::null;

use slope7_hd::{Hd, Quality};
use slope7_machine::Machine;
use slope7_machine::rom::write_elf;

use super::*;

thread_local! {
    static HELD: Cell<(u32, u32)> = const { Cell::new((9, 0)) };
    static HD: Cell<&'static CStr> = const { Cell::new(c"off") };
    static SHOWN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

unsafe extern "C" fn environment(command: u32, data: *mut c_void) -> bool {
    let texts = data.cast::<*const c_char>();
    unsafe {
        match command {
            6 => MESSAGE.set(CStr::from_ptr(*texts).to_string_lossy().into()),
            10 => return *data.cast::<u32>() == 1,
            15 => *texts.add(1) = HD.get().as_ptr(),
            17 => *data.cast() = true,
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn video(pixels: *const u32, _: u32, height: u32, pitch: usize) {
    let pixels = unsafe { slice::from_raw_parts(pixels, height as usize * pitch / 4) };
    SHOWN.set(
        pixels.iter().flat_map(|&xrgb| [(xrgb >> 16) as u8, (xrgb >> 8) as u8, xrgb as u8, 255]).collect(),
    );
}

extern "C" fn input(port: u32, _: u32, _: u32, id: u32) -> i16 {
    (HELD.get() == (port, id)).into()
}

/// Loads a ROM. A process has one core, so tests take turns.
fn load(elf: &[u8]) -> (MutexGuard<'static, ()>, bool) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = lock(&TURN);
    unsafe {
        retro_set_environment(Some(environment));
        retro_set_video_refresh(Some(video));
        retro_set_input_state(Some(input));
        (
            turn,
            retro_load_game(Some(&GameInfo {
                path: null(),
                data: elf.as_ptr(),
                size: elf.len(),
                meta: null(),
            })),
        )
    }
}

fn elf_of(code: &[u32]) -> Vec<u8> {
    write_elf(
        0x2000_0000,
        &[(0x2000_0000, &code.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())],
    )
}

fn run(frames: usize) -> Vec<u8> {
    (0..frames).for_each(|_| retro_run());
    SHOWN.take()
}

fn save() -> Vec<u8> {
    let mut state = vec![0xAA; retro_serialize_size()];
    assert!(unsafe { retro_serialize(state.as_mut_ptr(), state.len()) });
    state
}

fn restore(state: &[u8]) -> bool {
    unsafe { retro_unserialize(state.as_ptr(), state.len()) }
}

#[test]
fn each_button_of_both_pads_reaches_its_bit() {
    // Stores `PAD` in the first word of RAM, for ever.
    let _turn = load(&elf_of(&[0x1000_00B7, 0x8000_01B7, 0x0080_A103, 0x0021_A023, 0xFF9F_F06F]));
    // The manual's bit for each of the RetroPad's B, Y, Select, Start, Up, Down, Left, Right, A, X, L and R.
    for (id, bit) in (0..).zip([5, 7, 10, 11, 0, 1, 2, 3, 4, 6, 8, 9]) {
        for port in 0..2 {
            HELD.set((port, id));
            run(2);
            assert_eq!(save()[44..48], (1_u32 << (bit + 16 * port)).to_le_bytes(), "{port}, {id}");
        }
    }
}

#[test]
fn states_reset_and_hd_give_the_machines_own_pictures() {
    let elf = slope7_roms::find("racer").unwrap().elf;
    let mut machine = Machine::new(&Rom::parse(elf).unwrap());
    let mut hd = Hd::new(Quality::new(2, false), &machine);
    for _ in 0..20 {
        machine.run_frame();
        hd.follow(&machine);
    }
    let _turn = load(elf);
    run(19);
    let state = save();
    assert!(run(1) == machine.picture());
    run(7);
    assert!(restore(&state) && save() == state && run(1) == machine.picture());
    assert!(!restore(&state[..state.len() - 1]) && !restore(&vec![0; state.len()]));
    retro_reset();
    HD.set(c"2x");
    assert!(run(20) == hd.picture());
}

#[test]
fn a_stop_and_a_bad_file_are_told_and_another_roms_state_is_refused() {
    assert!(!load(b"not a ROM").1 && MESSAGE.take().contains("ELF"));
    let state = {
        let _turn = load(&elf_of(&[0]));
        run(2);
        assert!(MESSAGE.take().contains("illegal instruction") && restore(&save()));
        save()
    };
    let _turn = load(&elf_of(&[0x6F]));
    assert!(!restore(&state));
}
