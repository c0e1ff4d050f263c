//! A running ROM, in safe code.

use fearless_simd::dispatch;
use slope7_hd::{Hd, Quality};
use slope7_machine::rom::Fingerprint;
use slope7_machine::{Machine, Rom, Stop};
use slope7_regs::timing::{HEIGHT, WIDTH};

use crate::state;

/// The reason for a stop comes after this much of the console, which has the message of a panic.
const CONSOLE_BYTES: usize = 200;

pub struct Game {
    machine: Machine,
    fingerprint: Fingerprint,
    hd: Option<Hd>,
    console: Vec<u8>,
    /// The last picture, in the front end's XRGB8888.
    pixels: Vec<u32>,
}

impl Game {
    pub fn new(rom: &Rom) -> Self {
        let (machine, fingerprint) = (Machine::new(rom), rom.fingerprint());
        Self { machine, fingerprint, hd: None, console: Vec::new(), pixels: Vec::new() }
    }

    pub fn reset(&mut self) {
        self.machine.reset();
        self.console.clear();
    }

    pub fn set_hd(&mut self, quality: Option<Quality>) {
        if quality != self.hd.as_ref().map(Hd::quality) {
            self.hd = quality.map(|quality| Hd::new(quality, &self.machine));
        }
    }

    /// The picture's width and height.
    pub fn size(&self) -> (usize, usize) {
        self.hd.as_ref().map_or((WIDTH, HEIGHT), |hd| hd.quality().size())
    }

    /// Runs to the next complete picture. Returns the reason if the ROM stops on the way.
    pub fn run_frame(&mut self, pads: u32) -> Option<String> {
        let was_running = self.machine.stop().is_none();
        self.machine.set_pads(pads);
        let stop = self.machine.run_frame();
        self.console.extend(self.machine.take_console());
        self.console.drain(..self.console.len().saturating_sub(CONSOLE_BYTES));
        let reason = match stop.filter(|_| was_running)? {
            Stop::Exit(code) => format!("Exited with code {code}."),
            Stop::Fault(fault) => self.machine.describe(&fault),
        };
        Some(
            format!("{} {reason}", String::from_utf8_lossy(&self.console))
                .trim()
                .replace(char::is_control, " "),
        )
    }

    /// Call this or [`Game::picture`] after each frame.
    pub fn skip_picture(&mut self) {
        self.hd.iter_mut().for_each(|hd| _ = hd.skip(&self.machine));
    }

    pub fn picture(&mut self) -> &[u32] {
        self.hd.iter_mut().for_each(|hd| _ = hd.follow(&self.machine));
        let rgba = self.hd.as_ref().map_or(self.machine.picture(), Hd::picture);
        self.pixels.resize(rgba.len() / 4, 0);
        dispatch!(self.machine.ppu().vector_level(), _simd => {
            for (pixel, &bytes) in self.pixels.iter_mut().zip(rgba.as_chunks().0) {
                *pixel = u32::from_be_bytes(bytes) >> 8;
            }
        });
        &self.pixels
    }

    pub fn save(&self, buffer: &mut [u8]) -> bool {
        state::save(&self.machine, self.fingerprint, buffer).is_some()
    }

    pub fn load(&mut self, state: &[u8]) -> bool {
        let is_loaded = state::load(&mut self.machine, self.fingerprint, state).is_some();
        // HD jumps here now, so that it can follow the next frame. Rewind shows no other.
        self.skip_picture();
        is_loaded
    }
}
