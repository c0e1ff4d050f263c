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
//! A machine with a CPU uses the methods that take a cycle and a [`Probe`] instead. The display and
//! the blitter lag behind those cycles, and catch up only when a result depends on it.

mod blitter;
mod bus;
mod display;
mod fault;
mod gather;
mod hdma;
mod host;
mod lanes;
mod port;
mod probe;
mod state;
mod timeline;
mod video;

pub use blitter::{DrawnRow, Shape};
pub use display::{Candidate, Composition, DisplayRegisters, DotOrigin, LayerSample, SpriteSample, rgba};
pub use fault::{Agent, BusFault, Rule};
pub use fearless_simd::Level as VectorLevel;
pub use hdma::TableMemory;
pub use port::Port;
pub use probe::{Access, BlitPixel, Probe};

/// The accelerator.
pub struct Ppu {
    video: Box<video::VideoMemory>,
    display: Box<display::Display>,
    blitter: blitter::Blitter,
    blit_queue: Box<blitter::Queue>,
    hdma: hdma::Hdma,
    /// The first cycle that the blitter has not been through.
    time: u64,
    /// The blitter neither finishes nor faults before the cycle that precedes this one.
    horizon: u64,
    /// What the blitter can touch before the horizon.
    reach: blitter::Reach,
    /// The bus has written video memory beside the blitter since that was worked out.
    is_sharing: bool,
    /// The slots from `time` on that the bus has taken, as the blitter counts them.
    yielded: Vec<u64>,
}

impl Ppu {
    /// The accelerator as it is in cycle 0.
    pub fn new() -> Self {
        Self::with_vector_level(VectorLevel::new())
    }

    /// Like [`Ppu::new`], but limited to some of the host's vector instructions. Results are the same.
    pub fn with_vector_level(level: VectorLevel) -> Self {
        Self {
            video: video::VideoMemory::new(),
            display: display::Display::new(level),
            blitter: blitter::Blitter::new(),
            blit_queue: bytemuck::zeroed_box(),
            hdma: hdma::Hdma::new(),
            time: 0,
            horizon: u64::MAX,
            reach: blitter::Reach::NONE,
            is_sharing: false,
            yielded: Vec::new(),
        }
    }

    /// The last complete picture: 256×224 pixels of red, green, blue and alpha bytes.
    pub fn picture(&self) -> &[u8] {
        self.display.pictures.complete()
    }

    /// The pixels of the next picture that have been drawn so far, in the same format.
    pub fn partial_picture(&self) -> &[u8] {
        self.display.partial_picture()
    }

    /// VRAM followed by tile memory.
    pub fn video(&self) -> &[u8] {
        self.video.bytes()
    }

    /// The 1,024 colours.
    pub fn palette(&self) -> &[u16; 1024] {
        self.display.palette.colors()
    }

    /// The sprite table, two words a sprite.
    pub fn sprite_table(&self) -> &[u32; 256] {
        self.display.sprites.table()
    }

    /// The registers at offsets `0x100` to `0x2FF`.
    pub fn display_registers(&self) -> &DisplayRegisters {
        &self.display.registers
    }

    /// Leaves sources out of the picture, for a debugger. Timing is not affected.
    pub fn mute(&mut self, sources: slope7_regs::Sources) {
        self.display.mute(sources, &self.video, self.time);
    }

    /// How dot `x` of line `y` comes out with the registers and memories as they are now.
    ///
    /// Sprites are read at the start of a line, so `sprites` is what [`Ppu::sprites_at`] gave then.
    pub fn explain_dot(&self, x: u8, y: u8, sprites: &[SpriteSample]) -> DotOrigin {
        self.display.explain(&self.video, x, y, sprites)
    }

    /// The sprites with a pixel at dot `x` of line `y`, transparent or not, in table order, if the
    /// line started now. Dropped sprites are left out.
    pub fn sprites_at(&self, x: u8, y: u8) -> Vec<SpriteSample> {
        self.display.sprites.samples(&self.video, x, y)
    }

    /// Gives the pixel at any (u, v) of the plane that `registers` give `layer`, wrapped into the plane.
    pub fn plane_sampler<'a>(
        &'a self,
        registers: &DisplayRegisters,
        layer: usize,
    ) -> impl Fn(u32, u32) -> LayerSample + use<'a> {
        display::plane_sampler(registers, layer, &self.video)
    }

    /// The pixel at (`x`, `y`) from the top left corner of sprite `number`, if it is that large.
    pub fn sprite_sample(&self, number: u8, x: u32, y: u32) -> Option<SpriteSample> {
        self.display.sprites.sample(&self.video, number, x, y)
    }
}

impl Default for Ppu {
    fn default() -> Self {
        Self::new()
    }
}
