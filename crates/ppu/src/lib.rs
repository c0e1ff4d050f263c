//! The Slope7 accelerator: video memory, layers, Mode 7, sprites, composing, HDMA and the blitter.
//!
//! A host program can drive it with no CPU. This one shows a bitmap and draws a triangle on it:
//!
//! ```
//! use slope7_ppu::Ppu;
//! use slope7_regs::{BlitCtrl, Bpp, LayerCtrl, ONE, Sources, blit, display, layer, memory};
//!
//! let mut ppu = Ppu::new();
//! let bitmap = LayerCtrl::BITMAP.with(LayerCtrl::BPP, Bpp::Eight as u32);
//! let ctrl = bitmap.with(LayerCtrl::WIDTH, 5).with(LayerCtrl::HEIGHT, 5); // 256×256
//! ppu.write_register(layer::at(0, layer::CTRL), ctrl.bits());
//! ppu.write_register(display::MAIN, Sources::LAYER0.bits());
//! ppu.write_bytes(memory::PALETTE.base + 2, &0x001F_u16.to_le_bytes()); // entry 1 is red
//!
//! ppu.write_register(blit::CTRL, BlitCtrl::FILL.with(BlitCtrl::COLOR, 1).bits());
//! ppu.write_register(blit::DST, memory::VRAM.base);
//! ppu.write_register(blit::ROWS, 100);
//! ppu.write_register(blit::END_INC, ONE); // each row is one pixel longer
//! ppu.write_register(blit::GO, 0);
//! ppu.run_frame();
//! ppu.run_frame();
//!
//! let pixel = |x: usize, y: usize| &ppu.picture()[4 * (256 * y + x)..][..4];
//! assert_eq!(pixel(49, 50), [255, 0, 0, 255]);
//! assert_eq!(pixel(50, 50), [0, 0, 0, 255]);
//! ```
//!
//! Every method of [`Ppu`] leaves it up to date, and takes any arguments. A machine with a CPU drives
//! it through the [`scheduler`] module instead.

mod blitter;
mod display;
mod fault;
mod gather;
mod hdma;
mod host;
mod inspect;
mod lanes;
mod levels;
mod port;
mod probe;
pub mod scheduler;
mod state;
mod video;

pub use blitter::{DrawnRow, Shape};
pub use display::{
    BlendOperation, Candidate, Composition, DisplayRegisters, DotOrigin, LayerSample, PixelPacking,
    PlaneMapping, Sprite, SpriteSample, redraw, rgba,
};
pub use fault::{Agent, BusFault, Rule};
pub use fearless_simd::Level as VectorLevel;
pub use hdma::{HdmaEntry, TableMemory, first_hdma_pass};
pub use levels::vector_levels;
pub use port::{Port, PortOwner};
pub use probe::{Access, BlitPixel, Probe};

/// The accelerator.
pub struct Ppu {
    core: scheduler::Core,
}

impl Ppu {
    /// The accelerator as it is in cycle 0.
    pub fn new() -> Self {
        Self::with_vector_level(VectorLevel::new())
    }

    /// Like [`Ppu::new`], but limited to some of the host's vector instructions. Results are the same.
    pub fn with_vector_level(level: VectorLevel) -> Self {
        Self { core: scheduler::Core::new(level) }
    }
}

impl Default for Ppu {
    fn default() -> Self {
        Self::new()
    }
}
