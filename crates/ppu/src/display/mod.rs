//! The display: it follows the beam line by line, and draws each line as late as it can.
//!
//! A write makes only the stage that reads its target catch up: one layer for a layer's register or
//! for video memory that the layer may read on this line, and composing for anything else.

mod blend;
mod compose;
mod explain;
mod layer;
mod palette;
mod pictures;
mod pixel;
mod registers;
mod sprites;
mod unpack;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use slope7_regs::timing::{
    Beam, DOT_CYCLES, FRAME_CYCLES, HBLANK_START, HEIGHT, LINE_CYCLES, VBLANK_START, WIDTH,
};
use slope7_regs::{Sources, layer as layer_registers};

pub use compose::rgba;
use compose::{Composer, Inputs};
pub use explain::{Candidate, Composition, DotOrigin};
pub use layer::LayerSample;
pub(crate) use layer::plane_sampler;
use layer::{Layer, Scan, Scratch};
pub use registers::DisplayRegisters;
pub use sprites::SpriteSample;

use crate::video::{Extent, VideoMemory};
use crate::{Port, Probe};

/// The cycle of a line in which its last dot is drawn.
const LAST_DOT: u64 = HBLANK_START - DOT_CYCLES;
/// A layer that a write has already interrupted on this line fetches only this far ahead.
const CAUTIOUS_FETCH: usize = 32;

/// Writes near what the beam reads are looked at this many dots at a time: one block of a fetch.
pub(crate) const LOOK_AHEAD_DOTS: u64 = 31;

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

/// What the needed layers may read on this line, worked out when something asks.
#[derive(Default)]
struct Footprints {
    is_stale: bool,
    count: usize,
    extents: [Extent; 8],
    /// The bit of the layer that reads each.
    owners: [u8; 8],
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
    /// The dots of the line before this one are in the picture.
    composed: usize,
    muted: Sources,
    /// The sources that the main and the sub screen need.
    screens: [Sources; 2],
    layers: [Layer; 4],
    footprints: Footprints,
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
            composed: 0,
            muted: Sources::empty(),
            screens: [Sources::empty(); 2],
            layers: Default::default(),
            footprints: Footprints::default(),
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
                (self.line_start, self.composed) = (self.next_event, 0);
                self.forget_fetched();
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

    /// Whether every dot up to and including `cycle` is in the picture already.
    #[inline(always)]
    pub fn is_blank(&self, cycle: u64) -> bool {
        self.stage != Stage::Drawing && cycle < self.next_event
    }

    /// How many dots of the line being drawn come before `cycle`.
    #[inline(always)]
    fn dots_before(&self, cycle: u64) -> usize {
        (cycle.saturating_sub(self.line_start).div_ceil(DOT_CYCLES) as usize).min(WIDTH)
    }

    #[inline(always)]
    fn needed(&self) -> u32 {
        (self.screens[0] | self.screens[1]).bits()
    }

    /// Changes a register for the dots from `cycle` on.
    #[inline(always)]
    pub fn write_register(&mut self, offset: u32, value: u32, cycle: u64, video: &VideoMemory) {
        let block = &layer_registers::BLOCK;
        let layer = offset.checked_sub(block.base).map(|inside| (inside / block.stride) as usize % 4);
        if self.stage == Stage::Drawing {
            self.interrupt_line(layer, cycle, video);
        }
        self.registers.set(offset, value);
        if layer.is_none() || DisplayRegisters::loads_port(offset) {
            self.update_screens();
        }
    }

    /// Finishes the work before `cycle` that reads a layer's registers, or else the others.
    #[inline(never)]
    fn interrupt_line(&mut self, layer: Option<usize>, cycle: u64, video: &VideoMemory) {
        let Some(number) = layer else { return self.compose_before(cycle, video) };
        self.fetch_before((self.needed() & 1 << number) as u8, cycle, video);
        (self.layers[number].scan, self.footprints.is_stale) = (None, true);
    }

    #[inline]
    fn update_screens(&mut self) {
        let needed_before = self.needed();
        self.port = self.registers.port();
        self.screens = self.registers.screens().map(|screen| screen - self.muted);
        self.footprints.is_stale |= self.needed() != needed_before;
        for number in layers_in(self.needed() & !needed_before) {
            self.layers[number].fetched = self.composed;
        }
    }

    pub fn mute(&mut self, sources: Sources, video: &VideoMemory, cycle: u64) {
        self.compose_before(cycle, video);
        self.muted = sources;
        self.update_screens();
    }

    /// Drops all that the layers have worked out for dots that are not yet composed.
    #[inline(always)]
    pub fn forget_fetched(&mut self) {
        for layer in &mut self.layers {
            (layer.fetched, layer.scan) = (self.composed, None);
        }
        self.footprints.is_stale = true;
    }

    #[inline(always)]
    fn prepare(&mut self, number: usize) {
        if self.layers[number].scan.is_none() {
            self.scan(number);
        }
    }

    fn scan(&mut self, number: usize) -> &Scan {
        self.layers[number].scan.get_or_insert_with(|| Scan::new(&self.registers, number, self.y as u32))
    }

    /// All that the layers may still read on this line.
    #[inline(always)]
    pub fn footprints(&mut self) -> &[Extent] {
        if self.footprints.is_stale {
            self.find_footprints();
        }
        &self.footprints.extents[..self.footprints.count.min(8)]
    }

    /// A bit for each layer that may still read `extent` on this line.
    #[inline(always)]
    pub fn readers(&mut self, extent: Extent) -> u8 {
        let count = self.footprints().len();
        let Footprints { extents, owners, .. } = &self.footprints;
        (0..count).fold(0, |readers, i| readers | if extents[i].overlaps(extent) { owners[i] } else { 0 })
    }

    #[inline(never)]
    fn find_footprints(&mut self) {
        let mut count = 0;
        for number in layers_in(if self.stage == Stage::Drawing { self.needed() } else { 0 }) {
            let (plane, tiles) = self.scan(number).footprint();
            for extent in [Some(plane), tiles].into_iter().flatten() {
                (self.footprints.extents[count], self.footprints.owners[count]) = (extent, 1 << number);
                count += 1;
            }
        }
        (self.footprints.count, self.footprints.is_stale) = (count, false);
    }

    /// Readies the layers for `extent` to be written during `cycles`. Returns those that may read
    /// it meanwhile, and so must fetch before each write.
    #[inline(always)]
    pub fn make_way(&mut self, extent: Extent, cycles: Range<u64>, video: &VideoMemory) -> u8 {
        let mut readers = self.readers(extent);
        for number in layers_in(readers.into()) {
            self.fetch_before(1 << number, cycles.start + 1, video);
            self.prepare(number);
            let end = self.dots_before(cycles.end);
            if self.layers[number].fetch_around(self.level, video, end, &mut self.scratch, extent) {
                readers &= !(1 << number);
            }
        }
        readers
    }

    /// Has `layers` fetch exactly the dots before `cycle`, as what they read is about to change.
    #[inline(always)]
    pub fn fetch_before(&mut self, layers: u8, cycle: u64, video: &VideoMemory) {
        for number in layers_in(layers.into()) {
            let end = self.dots_before(cycle);
            if self.layers[number].fetched < end {
                self.prepare(number);
                self.layers[number].fetch(self.level, video, end, &mut self.scratch);
            }
            self.layers[number].fetched = end;
        }
    }

    /// Puts the dots before `cycle` in the picture.
    #[inline(always)]
    pub fn compose_before(&mut self, cycle: u64, video: &VideoMemory) {
        if self.stage == Stage::Drawing && self.composed < self.dots_before(cycle) {
            self.compose(self.dots_before(cycle), video);
        }
    }

    fn compose(&mut self, end: usize, video: &VideoMemory) {
        for number in layers_in(self.needed()) {
            let fetched = self.layers[number].fetched;
            if fetched < end {
                let ahead = if fetched == 0 { WIDTH } else { end.max(fetched + CAUTIOUS_FETCH).min(WIDTH) };
                self.prepare(number);
                self.layers[number].fetch(self.level, video, ahead, &mut self.scratch);
            }
        }
        let dots = std::mem::replace(&mut self.composed, end)..end;
        let picture = self.pictures.ahead_of(dots.start, self.y);
        let inputs = Inputs {
            registers: &self.registers,
            palette: &self.palette,
            screens: self.screens,
            layers: self.layers.each_ref().map(|layer| &layer.pixels.0[..]),
            sprites: self.sprites.line(),
        };
        dispatch!(self.level, simd => self.composer.compose(simd, &inputs, dots, picture));
    }

    pub fn partial_picture(&self) -> &[u8] {
        self.pictures.drawn(if self.stage == Stage::Vblank { 0 } else { self.y * WIDTH + self.composed })
    }

    /// The sprites' pixels that the rest of the line still needs.
    pub fn sprite_line(&self) -> &[u16] {
        self.sprites.line().filter(|_| self.stage == Stage::Drawing).map_or(&[], |line| &line[..WIDTH])
    }

    pub fn load_tables(&mut self, colors: &[u16; 1024], sprite_table: &[u32; 256]) {
        for (index, &[low, high]) in colors.as_chunks().0.iter().enumerate() {
            self.palette.set_word(index, u32::from(low) | u32::from(high) << 16);
        }
        sprite_table.iter().enumerate().for_each(|(index, &word)| self.sprites.set_word(index, word));
    }

    /// Takes up the place of a display that has drawn every dot before `cycle`.
    pub fn restore(&mut self, cycle: u64, registers: &[u32; 128], sprite_line: &[u16]) {
        self.registers = DisplayRegisters::from_words(registers);
        self.sprites.restore_line(sprite_line);
        if let Some(last) = cycle.checked_sub(1) {
            let beam = Beam::at(last);
            self.y = (beam.line as usize).min(HEIGHT - 1);
            self.line_start = Beam { line: self.y as u32, dot: 0, ..beam }.cycle();
            self.composed = self.dots_before(cycle);
            self.enter(match self.composed {
                _ if last % FRAME_CYCLES + 1 >= VBLANK_START => Stage::Vblank,
                WIDTH => Stage::Hblank,
                _ => Stage::Drawing,
            });
        } else {
            (self.stage, self.next_event) = (Stage::Vblank, 0);
        }
        self.update_screens();
        self.forget_fetched();
    }
}
