//! Conditions: C-like expressions over registers, memory, symbols and the beam.
//!
//! Arithmetic has 64 bits, and every 32-bit word is sign-extended, hexadecimal numbers included.
//! So `a0 == -1` and `a0 == 0xFFFFFFFF` are the same, and `cycle` never wraps.

mod names;
mod parse;

use slope7_machine::Machine;
use slope7_machine::ppu::{Access, Shape};
use slope7_regs::memory::REGISTERS;
use slope7_regs::timing::Beam;
use slope7_regs::{Field, Format, blit};

pub(crate) use names::register_named;

/// Why a breakpoint or an expression was not understood, with the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SyntaxError(String);

impl SyntaxError {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self(slope7_files::printable(message.as_ref()).into())
    }
}

type Binary = fn(i64, i64) -> i64;

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(i64),
    /// Something of the moment, which needs no operand.
    Reading(fn(&Moment) -> i64),
    CpuRegister(usize),
    Csr(u16),
    Register(u32, Option<Field>),
    Memory {
        address: Box<Self>,
        bytes: u32,
        is_signed: bool,
    },
    Unary(fn(i64) -> i64, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
}

/// What an expression can look at.
pub(crate) struct Moment<'a> {
    pub machine: &'a Machine,
    /// The access that is about to be made.
    pub access: Option<Access>,
    /// The shape that is about to be drawn, which stands in for the blitter's registers.
    pub shape: Option<&'a Shape>,
}

impl<'a> Moment<'a> {
    pub fn of(machine: &'a Machine) -> Self {
        Self { machine, access: None, shape: None }
    }

    fn beam(&self) -> Beam {
        Beam::at(self.machine.cycle())
    }

    fn register(&self, offset: u32) -> u32 {
        match (offset, self.shape) {
            (blit::CTRL..=blit::V_ROW, Some(shape)) => shape.words()[(offset - blit::CTRL) as usize / 4],
            _ => self.machine.peek_word(REGISTERS.base + offset).unwrap_or(0),
        }
    }
}

fn extend(word: u32) -> i64 {
    (word as i32).into()
}

impl Expression {
    /// Memory that is not there reads as 0, and so does a division by 0.
    pub fn value(&self, moment: &Moment) -> i64 {
        let machine = moment.machine;
        match self {
            Self::Number(number) => *number,
            Self::Reading(read) => read(moment),
            Self::CpuRegister(number) => extend(machine.cpu().registers()[*number]),
            Self::Csr(number) => extend(machine.csr(*number).unwrap_or(0)),
            Self::Register(offset, None) => extend(moment.register(*offset)),
            Self::Register(offset, Some(field)) if field.format == Format::Signed => {
                field.get_signed(moment.register(*offset)).into()
            }
            Self::Register(offset, Some(field)) => field.get(moment.register(*offset)).into(),
            Self::Memory { address, bytes, is_signed } => {
                let address = address.value(moment) as u32;
                let byte =
                    |index| u32::from(machine.peek(address.wrapping_add(index)).unwrap_or(0)) << (8 * index);
                let (word, unused) = ((0..*bytes).map(byte).sum::<u32>(), 32 - 8 * bytes);
                if *is_signed { extend(word << unused) >> unused } else { word.into() }
            }
            Self::Unary(operation, operand) => operation(operand.value(moment)),
            Self::Binary(operation, operands) => {
                operation(operands[0].value(moment), operands[1].value(moment))
            }
        }
    }

    /// The value, if it is the same at every moment.
    pub fn constant(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Unary(operation, operand) => operand.constant().map(operation),
            Self::Binary(operation, operands) => {
                Some(operation(operands[0].constant()?, operands[1].constant()?))
            }
            _ => None,
        }
    }
}
