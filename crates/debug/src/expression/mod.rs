//! Expressions: C-like, over the program's variables, registers, memory and the beam.

mod evaluate;
mod migrate;
mod names;
mod operand;
mod parse;
mod scalar;

pub use migrate::expression_from_version_1;
pub(crate) use names::register_named;
pub(crate) use operand::Operand;
pub(crate) use scalar::{Precision, Scalar};

use scalar::{Binary, Unary};

/// Why an expression or a breakpoint was not understood or has no value, with the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ExpressionError {
    message: String,
    kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// It has no value at any moment.
    Invalid,
    /// It names a local of a function that is not running.
    OutOfScope,
    /// Its value cannot be read at this moment.
    Unavailable,
}

impl ExpressionError {
    fn new(kind: ErrorKind, message: &str) -> Self {
        Self { message: slope7_files::printable(message).into(), kind }
    }

    pub(crate) fn invalid(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, message.as_ref())
    }

    pub(crate) fn unavailable(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Unavailable, message.as_ref())
    }

    pub(crate) fn optimised_out() -> Self {
        Self::unavailable("optimised out; build with --debug")
    }

    fn out_of_scope(name: &str) -> Self {
        Self::new(ErrorKind::OutOfScope, &format!("`{name}` is not in scope here"))
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the expression is wrong, and not merely without a value at this moment.
    pub fn is_invalid(&self) -> bool {
        self.kind == ErrorKind::Invalid
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(Scalar),
    Name(Box<names::Name>),
    /// `record.name` or `pointer->name`.
    Field(Box<Self>, Box<str>),
    Index(Box<[Self; 2]>),
    /// `*pointer`.
    Target(Box<Self>),
    AddressOf(Box<Self>),
    /// `[address]`, `u8[address]` and the like.
    Memory {
        address: Box<Self>,
        bytes: u32,
        is_signed: bool,
    },
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<[Self; 2]>),
    /// `pixel(x, y)`.
    Pixel(Box<[Self; 2]>),
    /// `rgb(red, green, blue)`.
    Rgb(Box<[Self; 3]>),
}
