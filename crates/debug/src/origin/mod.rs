//! Where a pixel came from.

mod copies;
mod inputs;
mod text;
mod writer;

use slope7_machine::ppu::{Candidate, DisplayRegisters, DotOrigin, SpriteSample};
use slope7_regs::Sources;
use slope7_regs::memory::VIDEO;
use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, HEIGHT, LINE_CYCLES, next_vblank};

pub use writer::{Write, Writer};

use crate::Session;

/// One value that went into a pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelInput {
    /// What it belongs to: 0 to 3 for the layers, 4 for the sprites, none for composing.
    pub source: Option<usize>,
    /// Such as `texel`, `palette entry 17` or `LAYER0_A`.
    pub name: String,
    /// Where it lies.
    pub address: u32,
    /// Its size.
    pub bytes: u32,
    /// Its value then, decoded.
    pub value: String,
    /// Who gave it that value.
    pub writer: Writer,
}

/// All that went into one pixel. It displays as the whole explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelOrigin {
    /// The pixel's column.
    pub x: u8,
    /// Its line.
    pub y: u8,
    /// The cycle in which it was drawn.
    pub cycle: u64,
    /// The display registers then.
    pub registers: DisplayRegisters,
    /// Each source's pixel, their order, and the blend.
    pub dot: DotOrigin,
    /// Every sprite that covers it, in table order, transparent or not.
    pub sprites: Vec<SpriteSample>,
    /// The inputs of the winner, then of the other sources that are switched on, then of composing.
    pub inputs: Vec<PixelInput>,
}

impl PixelOrigin {
    /// The source whose pixel is on the main screen, unless that is the backdrop.
    pub fn winner(&self) -> Option<&Candidate> {
        self.dot.winner()
    }
}

/// Reads a pixel's position, written as `X,Y`.
pub fn parse_pixel(text: &str) -> Result<(u8, u8), String> {
    let pixel =
        text.split_once(',').and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    pixel
        .filter(|&(_, y)| usize::from(y) < HEIGHT)
        .ok_or_else(|| "write X,Y with X from 0 to 255 and Y from 0 to 223".into())
}

impl Session {
    /// The origin of a pixel of [`paused_picture`](crate::views::paused_picture): the latest time that
    /// it was drawn. There is none if that was before the history's start, or never.
    pub fn pixel_origin(&mut self, x: u8, y: u8) -> Option<PixelOrigin> {
        let in_frame = u64::from(y) * LINE_CYCLES + u64::from(x) * DOT_CYCLES;
        self.origin_in(self.cycle().checked_sub(in_frame + 1)? / FRAME_CYCLES, x, y)
    }

    /// The same for a pixel of the last complete picture.
    pub fn complete_pixel_origin(&mut self, x: u8, y: u8) -> Option<PixelOrigin> {
        self.origin_in(self.machine().frames().checked_sub(1)?, x, y)
    }

    /// The pixel's texels and map entries that were written too late for it: after the display had read
    /// them, but before the picture was complete.
    pub fn late_writes(&mut self, origin: &PixelOrigin) -> Vec<PixelInput> {
        let picture_end = next_vblank(origin.cycle).min(self.history.end);
        let mut late = origin.inputs.clone();
        late.retain(|input| VIDEO.contains(input.address));
        let wanted: Vec<_> = late.iter().map(|input| (input.address, picture_end)).collect();
        late.iter_mut().zip(self.last_writers(&wanted)).for_each(|(late, writer)| late.writer = writer);
        late.retain(|input| input.writer.cycle() >= Some(origin.cycle));
        late
    }

    fn origin_in(&mut self, frame: u64, x: u8, y: u8) -> Option<PixelOrigin> {
        let line_start = frame * FRAME_CYCLES + u64::from(y) * LINE_CYCLES;
        let cycle = line_start + u64::from(x) * DOT_CYCLES;
        if usize::from(y) >= HEIGHT || line_start < self.history.first() {
            return None;
        }
        self.history.replay_to(&mut self.inspect_replica, line_start);
        let sprites = self.inspect_replica.machine.ppu().sprites_at(x, y);
        let sprite_table = *self.inspect_replica.machine.ppu().sprite_table();
        self.history.replay_to(&mut self.inspect_replica, cycle);
        let machine = &mut self.inspect_replica.machine;
        machine.mute(self.muted);
        let (dot, registers) =
            (machine.ppu().explain_dot(x, y, &sprites), machine.ppu().display_registers().clone());
        machine.mute(Sources::all());

        let mut origin = PixelOrigin { x, y, cycle, registers, dot, sprites, inputs: Vec::new() };
        let (mut inputs, read_in): (Vec<_>, Vec<_>) =
            inputs::list(&origin, self.muted, &sprite_table).into_iter().unzip();
        // Colours and map entries can be written a byte at a time, so both ends of each value count.
        let ends = inputs
            .iter()
            .zip(read_in)
            .flat_map(|(input, cycle)| [0, input.bytes - 1].map(|byte| (input.address + byte, cycle)));
        let writers = self.last_writers(&Vec::from_iter(ends));
        for (input, [low, high]) in inputs.iter_mut().zip(writers.as_chunks().0) {
            input.writer = std::cmp::max_by_key(high, low, |writer| writer.cycle()).clone();
        }
        origin.inputs = inputs;
        Some(origin)
    }
}
