//! The display, HDMA and the blitter.

use serde::{Deserialize, Serialize};

use crate::Registers;

/// All of the accelerator except video memory and the pictures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accelerator {
    /// The display, blitter and HDMA registers.
    pub registers: Registers,
    /// The 1,024 colours.
    pub palette: Vec<u16>,
    /// Two words for each of the 128 sprites.
    pub sprite_table: Vec<u32>,
    /// The sprites' opaque pixels that were read as this line started, from left to right. There are
    /// none once the line's last dot has been drawn.
    pub sprite_pixels: Vec<SpritePixel>,
    /// Each HDMA channel, if it is active.
    pub hdma_channels: [Option<HdmaChannel>; 8],
    /// The channel that has the bus, during a pass. The active ones after it still have their turn.
    pub hdma_turn: Option<HdmaTurn>,
    /// What the blitter is doing, if it is busy.
    pub blit: Option<Blit>,
}

/// The sprites' pixel at one dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpritePixel {
    /// The dot.
    pub x: u8,
    /// 16·`PALETTE` + index: the palette entry, counted from `SPRITE_PALETTE`.
    pub entry: u16,
    /// The sprite's `PRIORITY`.
    pub priority: u8,
    /// The sprite's `BLEND`.
    pub blend: bool,
}

/// An active HDMA channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HdmaChannel {
    /// The address of the next word of its table.
    pub table: u32,
    /// This frame's copy of `DST`.
    pub dst: u32,
    /// This frame's copy of `LENGTH`.
    pub length: u32,
    /// The lines of the latest entry for which the channel's turn has not ended.
    pub lines_left: u16,
    /// That entry's `EACH_LINE`.
    pub each_line: bool,
    /// The address of the next word of its records, if it is `INDIRECT` and that has been read.
    pub records: Option<u32>,
}

/// A channel's turn in a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HdmaTurn {
    /// 0 to 7.
    pub channel: u8,
    /// What it does in the next cycle.
    pub step: HdmaStep,
}

/// One cycle of a channel's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HdmaStep {
    /// Spends its idle cycle.
    Idle,
    /// Reads an entry's header.
    ReadHeader,
    /// Reads the address of an `INDIRECT` entry's records.
    ReadAddress,
    /// Reads this word of a record, counted from 0.
    ReadWord { word: u8 },
    /// Writes the value that it has read for this word.
    WriteWord { word: u8, value: u32 },
}

/// A busy blitter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blit {
    /// The working set: copies of `BLIT_CTRL` to `BLIT_V_ROW`, and of `BLIT_OFFSET`.
    pub working_set: Registers,
    /// The list that it runs, unless it draws a single shape.
    pub list: Option<BlitList>,
    /// What it does in its next slot.
    pub step: BlitStep,
}

/// The blitter's place in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlitList {
    /// The address of the latest command's header, or of the list before one has been read.
    pub command: u32,
    /// The address of the next word to read.
    pub next_word: u32,
}

/// One slot of the blitter's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlitStep {
    /// Reads a command's header.
    ReadHeader,
    /// Loads the register of this header's lowest bit. The bits of loaded registers have been cleared.
    LoadRegister { header: u32 },
    /// Spends another of a shape's first 4 slots.
    SetUp { slots_spent: u32 },
    /// Goes on with a row. The row's first 2 slots count among those spent.
    Row { row: u32, slots_spent: u32 },
}
