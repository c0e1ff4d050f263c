//! The Slope7 register map, declared once. The emulator, the SDK, the C header, the SVD file, the
//! manual's tables and the debugger's names all come from here.
//!
//! ```
//! use slope7_regs::{Bpp, LayerCtrl, layer, lookup};
//!
//! let ctrl = LayerCtrl::MATRIX.with(LayerCtrl::BPP, Bpp::Eight as u32);
//! assert_eq!(ctrl.bits(), 0x32);
//! assert_eq!(layer::at(1, layer::CTRL), 0x240);
//! assert_eq!(lookup(0x240).unwrap().to_string(), "LAYER1_CTRL");
//! ```
#![no_std]

#[macro_use]
mod declare;
mod describe;
pub mod memory;
mod registers;
mod source;
pub mod timing;
mod words;

pub use describe::{Access, Block, Choice, Field, Format, Instance, Layout, Register, instances, lookup};
pub use registers::{BLOCKS, blit, display, dma, hdma, hdma_channel, layer, system};
pub use source::SOURCE;
pub use words::*;

/// 1.0 in the machine's 16.16 fixed-point format.
pub const ONE: u32 = 1 << 16;
