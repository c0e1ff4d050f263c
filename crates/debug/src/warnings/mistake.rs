//! The kinds of mistake, in words.

use std::fmt;

use slope7_machine::ppu::Agent;
use slope7_regs::memory::REGISTERS;

use crate::views::address_name;

/// Something legal that is almost surely not what was meant. Registers are named by their offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Sprite `first` and those after it did not fit on a line.
    SpritesDropped { line: u8, first: u8 },
    /// A write to an offset that names no register.
    NoRegister { register: u32, agent: Agent },
    /// A write to a read-only register.
    ReadOnly { register: u32 },
    /// A whole number in a fixed-point register.
    NotFixedPoint { register: u32, value: i32 },
    /// A shape whose `ROWS` was negative.
    NegativeRows { rows: i16 },
    /// A flip put a shape wholly off its target.
    FlippedOff { is_vertical: bool },
    /// A shape read its source just before column or row 0.
    SourceBelowZero { is_vertical: bool, position: i32 },
    /// The clip rectangle is wider than a row of the target.
    ClipPastStride { width: i32, stride: i32 },
    /// A list has gone on for too long to have an end.
    EndlessList,
    /// `MATRIX` on a layer that ignores it.
    MatrixIgnored { layer: u8 },
    /// Two HDMA channels write one address.
    HdmaOverlap { channels: [u8; 2], address: u32 },
    /// The stack reaches this far into the heap, or into the variables if the heap is empty.
    StackOverflow { bytes: u32, into_heap: bool },
}

impl Mistake {
    /// The kinds' names, as `warning` breakpoints take them.
    pub const KINDS: [&str; 12] = [
        "sprites-dropped",
        "no-register",
        "read-only",
        "not-fixed-point",
        "negative-rows",
        "flipped-off",
        "source-below-zero",
        "clip-past-stride",
        "endless-list",
        "matrix-ignored",
        "hdma-overlap",
        "stack-overflow",
    ];

    pub(crate) fn number(&self) -> usize {
        match self {
            Self::SpritesDropped { .. } => 0,
            Self::NoRegister { .. } => 1,
            Self::ReadOnly { .. } => 2,
            Self::NotFixedPoint { .. } => 3,
            Self::NegativeRows { .. } => 4,
            Self::FlippedOff { .. } => 5,
            Self::SourceBelowZero { .. } => 6,
            Self::ClipPastStride { .. } => 7,
            Self::EndlessList => 8,
            Self::MatrixIgnored { .. } => 9,
            Self::HdmaOverlap { .. } => 10,
            Self::StackOverflow { .. } => 11,
        }
    }

    /// One of [`Mistake::KINDS`].
    pub fn kind(&self) -> &'static str {
        Self::KINDS[self.number()]
    }

    /// What tells two mistakes on one source line apart.
    pub(crate) fn register(&self) -> Option<u32> {
        match *self {
            Self::NoRegister { register, .. }
            | Self::ReadOnly { register }
            | Self::NotFixedPoint { register, .. } => Some(register),
            _ => None,
        }
    }

    /// The likely fix.
    pub fn fix(&self) -> String {
        match *self {
            Self::SpritesDropped { .. } => {
                "use fewer or narrower sprites there, or 4 bpp, or draw some with the blitter".into()
            }
            Self::NoRegister { agent: Agent::Hdma(n), .. } => {
                format!("check HDMA{n}_DST, and that HDMA{n}_LENGTH is the record's words minus 1")
            }
            Self::NoRegister { agent: Agent::Dma, .. } => "check DMA_DST and DMA_COUNT".into(),
            Self::NoRegister { .. } => "check the offset against the register map".into(),
            Self::ReadOnly { .. } => "remove the write, or check which register was meant".into(),
            Self::NotFixedPoint { value, .. } => format!("write {value} << 16"),
            Self::NegativeRows { .. } => "sort the corners by y, or use FLIP_Y to draw upward".into(),
            Self::FlippedOff { is_vertical: false } => "add the shape's width to ORIGIN's x".into(),
            Self::FlippedOff { is_vertical: true } => "add the shape's height to ORIGIN's y".into(),
            Self::SourceBelowZero { is_vertical, .. } => format!(
                "start {} half a texel further in, or set SRC_MASK to repeat the source",
                if is_vertical { 'V' } else { 'U' }
            ),
            Self::ClipPastStride { .. } => {
                "set CLIP_MIN and CLIP_MAX to the target's size along with DST_STRIDE".into()
            }
            Self::StackOverflow { .. } => {
                "end the recursion, or make large local arrays static or smaller".into()
            }
            Self::EndlessList => "end it with a header of 0".into(),
            Self::MatrixIgnored { .. } => "use layer 0 or 1 for Mode 7".into(),
            Self::HdmaOverlap { channels: [a, b], .. } => format!(
                "check HDMA{a}_DST and HDMA{b}_DST, and that each LENGTH is the record's words minus 1"
            ),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |register: u32| address_name(REGISTERS.base + register);
        match *self {
            Self::SpritesDropped { line, first } => {
                write!(
                    f,
                    "sprites from number {first} on are dropped from line {line}, which can read only 80 words"
                )
            }
            Self::NoRegister { register, agent } => {
                write!(f, "{agent} writes to {:#010x}, where there is no register", REGISTERS.base + register)
            }
            Self::ReadOnly { register } => {
                write!(f, "{} is read-only, so writing it does nothing", name(register))
            }
            Self::NotFixedPoint { register, value } => {
                write!(
                    f,
                    "{} = {value} is a whole number, but the register is fixed-point and takes it as {value}/65536",
                    name(register)
                )
            }
            Self::NegativeRows { rows } => {
                write!(f, "BLIT_ROWS = {rows} is negative, so {} rows are drawn", rows as u16)
            }
            Self::FlippedOff { is_vertical } => write!(
                f,
                "FLIP_{} mirrors the shape about its origin, which puts it wholly off the target",
                if is_vertical { 'Y' } else { 'X' }
            ),
            Self::SourceBelowZero { is_vertical, position } => write!(
                f,
                "the source position reaches {} = {:.5}, just below 0, which reads {} {}",
                if is_vertical { 'v' } else { 'u' },
                f64::from(position) / 65536.0,
                if is_vertical { "row" } else { "column" },
                position as u32 >> 16,
            ),
            Self::ClipPastStride { width, stride } => write!(
                f,
                "the clip rectangle is {width} wide but BLIT_DST_STRIDE is {stride}, so a row can spill into the next"
            ),
            Self::StackOverflow { bytes, into_heap } => {
                let victim = if into_heap { "heap" } else { "variables" };
                write!(f, "the stack overflows by {bytes} bytes, into the {victim}")
            }
            Self::EndlessList => f.write_str("the blit list never ends, so the blitter stays busy"),
            Self::MatrixIgnored { layer } => write!(f, "MATRIX is set on layer {layer}, which ignores it"),
            Self::HdmaOverlap { channels: [a, b], address } => {
                write!(
                    f,
                    "HDMA channels {a} and {b} both write {}, and channel {b} wins",
                    address_name(address)
                )
            }
        }
    }
}
