//! The machine's picture at up to eight times its resolution: Mode 7 planes and the blitter's shapes
//! are sampled more finely, and everything else keeps its dots. `docs/hd.md` has the rules.
//!
//! [`Hd`] only looks at the machine that it follows. It repeats the run on a copy of its own, which it
//! can stop at every line. It touches no file, thread or clock.
//!
//! ```
//! use slope7_hd::{Hd, Quality};
//! use slope7_machine::{Machine, Rom, rom::write_elf};
//!
//! let jump_to_itself = 0x6F_u32.to_le_bytes();
//! let mut machine = Machine::new(&Rom::parse(&write_elf(0x2000_0000, &[(0x2000_0000, &jump_to_itself)]))?);
//! let mut hd = Hd::new(Quality::new(3, false), &machine);
//! for _ in 0..2 {
//!     machine.run_frame();
//!     hd.follow(&machine);
//! }
//! assert_eq!(hd.picture().len(), 4 * 768 * 672);
//! # Ok::<(), slope7_machine::RomError>(())
//! ```

mod blit;
mod detail;
mod line;
mod matrix;
mod picture;
mod quality;
mod recorder;
mod renderer;

use slope7_machine::Machine;
use slope7_regs::timing::{FRAME_CYCLES, next_vblank};

pub use quality::Quality;
use renderer::Renderer;

/// A machine that is further ahead than this has jumped there, and is not caught up with.
const LONGEST_GAP: u64 = 16 * FRAME_CYCLES;

/// Follows a machine, and keeps a finer version of its picture.
pub struct Hd {
    /// The copy on which the run is repeated.
    copy: Machine,
    renderer: Renderer,
}

impl Hd {
    /// How many frames a program may take to draw a picture and show it. See [`Hd::follow`].
    pub const FRAMES_OF_PAST: u64 = 4;

    /// Starts following `machine`. Until that has drawn another picture, its last is only enlarged.
    pub fn new(quality: Quality, machine: &Machine) -> Self {
        let copy = Machine::with_vector_level(machine.rom(), machine.ppu().vector_level());
        let mut hd = Self { copy, renderer: Renderer::new(quality) };
        hd.jump_to(machine);
        hd
    }

    /// What it draws.
    pub fn quality(&self) -> Quality {
        self.renderer.quality
    }

    /// Catches up with `machine`. Call it at least once for each frame that the machine runs.
    ///
    /// Returns false if the machine did not simply run on: it was rewound, edited, restored or given
    /// another ROM. The picture is then the machine's, enlarged, and gets finer again as the machine
    /// runs. A caller that has the history can get it back at once, by passing the machine as it was at
    /// each of the last [`Hd::FRAMES_OF_PAST`] vblanks to [`Hd::skip`] or this, and then as it is.
    pub fn follow(&mut self, machine: &Machine) -> bool {
        let first_cycle = machine.frames().saturating_sub(1) * FRAME_CYCLES;
        self.catch_up(machine, first_cycle)
    }

    /// Like [`Hd::follow`], but faster, for a picture that nobody will look at. It keeps track of what the
    /// blitter draws, and leaves [`Hd::picture`] as it was.
    pub fn skip(&mut self, machine: &Machine) -> bool {
        self.catch_up(machine, u64::MAX)
    }

    /// The last complete picture: [`Quality::size`] pixels of red, green, blue and alpha bytes.
    pub fn picture(&self) -> &[u8] {
        self.renderer.complete.bytes()
    }

    /// For a debugger: the part of the next picture that has been drawn, over the last complete one,
    /// which is then dimmed if `dims`. The last few lines before the beam are only enlarged.
    pub fn paused_picture(&self, dims: bool) -> Vec<u8> {
        self.renderer.paused_picture(self.copy.ppu().partial_picture(), dims)
    }

    /// Repeats the run up to where `machine` is, and draws the lines from cycle `draw_from` on.
    fn catch_up(&mut self, machine: &Machine, draw_from: u64) -> bool {
        let gap = machine.cycle().checked_sub(self.copy.cycle());
        let can_follow = self.has_rom_of(machine) && gap.is_some_and(|gap| gap <= LONGEST_GAP);
        if can_follow {
            self.copy.mute(machine.ppu().muted());
            while self.copy.cycle() < machine.cycle() && self.copy.stop().is_none() {
                let until = next_vblank(self.copy.cycle()).min(machine.cycle());
                self.copy.set_pads(machine.last_pad());
                self.renderer.run(&mut self.copy, until, draw_from);
                self.copy.take_console();
            }
        }
        let has_followed = can_follow && self.agrees_with(machine);
        if !has_followed {
            self.jump_to(machine);
        } else if draw_from != u64::MAX {
            self.renderer.ensure_complete(machine);
        }
        has_followed
    }

    fn has_rom_of(&self, machine: &Machine) -> bool {
        std::ptr::eq(self.copy.rom().bytes(), machine.rom().bytes())
    }

    /// Whether all that has been drawn is right. A difference anywhere else is found once it shows here.
    fn agrees_with(&self, machine: &Machine) -> bool {
        let [ours, theirs] = [&self.copy, machine].map(|machine| {
            let ppu = machine.ppu();
            (
                machine.cycle(),
                machine.cpu(),
                ppu.display_registers(),
                ppu.video(),
                ppu.picture(),
                ppu.partial_picture(),
            )
        });
        ours == theirs
    }

    fn jump_to(&mut self, machine: &Machine) {
        if self.has_rom_of(machine) {
            self.renderer.recorder.details.keep_unchanged(self.copy.ppu().video(), machine.ppu().video());
        } else {
            self.copy = Machine::with_vector_level(machine.rom(), machine.ppu().vector_level());
            self.renderer.recorder.details.clear();
        }
        let ppu = machine.ppu();
        self.copy
            .restore(&machine.chips(), machine.ram(), ppu.video())
            .and_then(|()| self.copy.restore_pictures(ppu.picture(), ppu.partial_picture()))
            .expect("a machine's own state is valid");
        self.renderer.restart(machine);
    }
}
