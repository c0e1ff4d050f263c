//! The display. It follows the beam line by line, and draws each line as late as it can.
//!
//! The manual draws one dot every four cycles. Here a line is drawn in vector passes, usually at
//! its end: each [`layer`] fetches its pixels, then [`compose`] merges them, looks up their colours
//! and blends. The result is the same because register and palette writes in mid-line are recorded
//! ([`journal`], [`palette`]), and a write to video memory first makes any layer that may read it
//! fetch the earlier dots ([`hazards`]).

mod blend;
mod compose;
mod explain;
mod finish;
mod hazards;
mod journal;
mod layer;
mod merge;
mod palette;
mod pictures;
mod pipeline;
mod pixel;
pub mod redraw;
mod registers;
mod rgba_palette;
mod sprites;
mod state;
mod unpack;

use fearless_simd::Level;
use slope7_regs::Sources;
use slope7_regs::timing::{
    Beam, DOT_CYCLES, FRAME_CYCLES, HBLANK_START, HEIGHT, LINE_CYCLES, VBLANK_START, WIDTH,
};

use compose::Composer;
pub use explain::{BlendOperation, Candidate, Composition, DotOrigin};
pub use finish::rgba;
use hazards::Footprints;
pub(crate) use hazards::PREFETCH_DOTS;
use journal::Journal;
pub(crate) use layer::plane_sampler;
use layer::{Layer, PlaneCache, Scratch};
pub use layer::{LayerSample, PixelPacking, PlaneMapping};
pub use registers::DisplayRegisters;
pub use sprites::{Sprite, SpriteSample};
pub(crate) use state::sprite_line_from_state;

use crate::video::{Extent, VideoMemory};
use crate::{Port, Probe};

/// The cycle of a line in which its last dot is drawn.
const LAST_DOT: u64 = HBLANK_START - DOT_CYCLES;

/// Where the beam is, which tells what happens in [`Display::next_event`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Line 0 starts next.
    Vblank,
    /// The line's last dot is next.
    Drawing,
    /// The next line starts next or, after the last, the picture is complete.
    Hblank,
}

pub(crate) struct Display {
    pub level: Level,
    pub registers: DisplayRegisters,
    pub palette: palette::Palette,
    pub sprites: sprites::Sprites,
    pub pictures: pictures::Pictures,
    /// The video port on picture lines.
    pub port: Port,
    /// The cycle in which [`Display::step`] must be called, before anything is written in it.
    pub next_event: u64,
    stage: Stage,
    y: usize,
    line_start: u64,
    /// How many dots of the line are in the picture.
    finished: usize,
    journal: Box<Journal>,
    /// The first dot after the line's last write to a register that composing reads, or 0.
    last_compose_change: usize,
    pub muted: Sources,
    /// A bit for each source that some dot of this line may show. Only these layers fetch.
    needed: u32,
    layers: [Layer; 4],
    pub planes: PlaneCache,
    footprints: Footprints,
    frame_footprints: Footprints,
    scratch: Scratch,
    composer: Composer,
}

/// The numbers of the layers in a set of sources.
#[inline(always)]
fn layers_in(sources: u32) -> impl Iterator<Item = usize> {
    let mut rest = sources & 15;
    std::iter::from_fn(move || {
        let number = (rest != 0).then(|| rest.trailing_zeros() as usize % 4)?;
        rest &= rest - 1;
        Some(number)
    })
}

impl Display {
    pub fn new(level: Level) -> Box<Self> {
        Box::new(Self {
            level,
            registers: DisplayRegisters::default(),
            palette: palette::Palette::new(),
            sprites: sprites::Sprites::new(),
            pictures: pictures::Pictures::new(),
            port: Port::FREE,
            next_event: 0,
            stage: Stage::Vblank,
            y: 0,
            line_start: 0,
            finished: 0,
            journal: bytemuck::zeroed_box(),
            last_compose_change: 0,
            muted: Sources::empty(),
            needed: 0,
            layers: std::array::from_fn(Layer::new),
            planes: PlaneCache::default(),
            footprints: Footprints::default(),
            frame_footprints: Footprints::default(),
            scratch: Scratch::default(),
            composer: Composer::default(),
        })
    }

    /// Handles the event that is due, and schedules the next.
    pub fn step(&mut self, video: &VideoMemory, probe: &mut impl Probe) {
        match self.stage {
            Stage::Drawing => {
                self.compose(WIDTH, video);
                self.enter(Stage::Hblank);
            }
            Stage::Hblank if self.y == HEIGHT - 1 => {
                self.pictures.swap();
                self.enter(Stage::Vblank);
            }
            Stage::Hblank | Stage::Vblank => {
                self.y = if self.stage == Stage::Vblank { 0 } else { self.y + 1 };
                (self.line_start, self.finished) = (self.next_event, 0);
                self.reset_line_work();
                self.enter(Stage::Drawing);
                probe.line_started(self.line_start, self.y as u8, &self.registers);
                if let Some(first) = self.sprites.read_line(self.level, video, self.y as u8) {
                    probe.sprites_dropped(self.line_start, self.y as u8, first);
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, stage: Stage) {
        (self.stage, self.footprints.is_stale) = (stage, true);
        self.next_event = self.line_start
            + match stage {
                Stage::Drawing => LAST_DOT,
                // The picture must be complete as vblank's first cycle begins.
                Stage::Hblank => LINE_CYCLES - u64::from(self.y == HEIGHT - 1),
                Stage::Vblank => LINE_CYCLES + FRAME_CYCLES - VBLANK_START,
            };
    }

    /// The video port until the next event. The cycle before vblank is a slot under any load.
    #[inline(always)]
    pub fn current_port(&self) -> Port {
        if self.stage == Stage::Vblank { Port::FREE } else { self.port }
    }

    /// The cycle of the next event that changes [`Display::current_port`].
    #[inline(always)]
    pub fn port_change(&self) -> u64 {
        if self.stage == Stage::Vblank {
            self.next_event
        } else {
            self.line_start + (HEIGHT - self.y) as u64 * LINE_CYCLES - 1
        }
    }

    /// Whether the beam is in hblank or vblank up to and including `cycle`, so no dot waits to be drawn.
    #[inline(always)]
    pub fn is_in_blanking(&self, cycle: u64) -> bool {
        self.stage != Stage::Drawing && cycle < self.next_event
    }

    /// How many dots of the line being drawn come before `cycle`.
    #[inline(always)]
    fn dots_before(&self, cycle: u64) -> usize {
        (cycle.saturating_sub(self.line_start).div_ceil(DOT_CYCLES) as usize).min(WIDTH)
    }

    pub fn partial_picture(&self) -> &[u8] {
        self.pictures.drawn(if self.stage == Stage::Vblank { 0 } else { self.y * WIDTH + self.finished })
    }

    /// The sprites' pixels that the rest of the line still needs.
    pub fn sprite_line(&self) -> &[u16] {
        self.sprites.line().filter(|_| self.stage == Stage::Drawing).map_or(&[], |line| &line[..WIDTH])
    }

    pub fn load_tables(&mut self, colors: &[u16; 1024], sprite_table: &[u32; 256]) {
        self.palette.load(colors);
        sprite_table.iter().enumerate().for_each(|(index, &word)| self.sprites.set_word(index, word));
    }

    /// Puts the display where it would be after drawing every dot before `cycle`.
    pub fn restore(&mut self, cycle: u64, registers: DisplayRegisters, sprite_line: &[u16]) {
        self.registers = registers;
        self.planes.invalidate(|| Extent::ALL);
        self.layers.iter_mut().for_each(|layer| layer.register_written(false, None));
        self.frame_footprints.is_stale = true;
        self.sprites.restore_line(sprite_line);
        if let Some(last) = cycle.checked_sub(1) {
            let beam = Beam::at(last);
            self.y = (beam.line as usize).min(HEIGHT - 1);
            self.line_start = Beam { line: self.y as u32, dot: 0, ..beam }.cycle();
            self.finished = self.dots_before(cycle);
            self.enter(match self.finished {
                _ if last % FRAME_CYCLES + 1 >= VBLANK_START => Stage::Vblank,
                WIDTH => Stage::Hblank,
                _ => Stage::Drawing,
            });
        } else {
            (self.stage, self.next_event) = (Stage::Vblank, 0);
        }
        self.port = self.registers.port();
        self.reset_line_work();
    }
}
