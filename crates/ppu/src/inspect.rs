//! Looking at the accelerator. Everything here is as of [`Ppu::cycle`].

use slope7_regs::Sources;

use crate::{BusFault, DisplayRegisters, DotOrigin, LayerSample, Ppu, Sprite, SpriteSample, display};

impl Ppu {
    /// The first cycle that has not run.
    pub fn cycle(&self) -> u64 {
        self.core.time
    }

    /// The register of the display, the blitter or HDMA at `offset`; 0 where there is none.
    pub fn register(&self, offset: u32) -> u32 {
        if offset.is_multiple_of(4) { self.core.register(offset) } else { 0 }
    }

    /// Whether the blitter is busy.
    pub fn is_blitting(&self) -> bool {
        self.core.is_blitting()
    }

    /// The fault that stopped the blitter, if any.
    pub fn blit_fault(&self) -> Option<BusFault> {
        self.core.blit_fault()
    }

    /// The last complete picture: 256×224 pixels of red, green, blue and alpha bytes.
    pub fn picture(&self) -> &[u8] {
        self.core.display.pictures.complete()
    }

    /// The pixels of the next picture that have been drawn so far, in the same format.
    pub fn partial_picture(&self) -> &[u8] {
        self.core.display.partial_picture()
    }

    /// VRAM followed by tile memory.
    pub fn video(&self) -> &[u8] {
        self.core.video.bytes()
    }

    /// The 1,024 colours.
    pub fn palette(&self) -> &[u16; 1024] {
        self.core.display.palette.colors()
    }

    /// The sprite table, two words a sprite.
    pub fn sprite_table(&self) -> &[u32; 256] {
        self.core.display.sprites.table()
    }

    /// The 128 sprites, enabled or not.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.core.display.sprites.all()
    }

    /// The registers at offsets `0x100` to `0x2FF`.
    pub fn display_registers(&self) -> &DisplayRegisters {
        &self.core.display.registers
    }

    /// The sources that [`Ppu::mute`] leaves out.
    pub fn muted(&self) -> Sources {
        self.core.display.muted
    }

    /// How dot `x` of line `y` comes out with the registers and memories as they are now.
    ///
    /// Sprites are read at the start of a line, so `sprites` is what [`Ppu::sprites_at`] gave then.
    pub fn explain_dot(&self, x: u8, y: u8, sprites: &[SpriteSample]) -> DotOrigin {
        self.core.display.explain(&self.core.video, x, y, sprites)
    }

    /// The sprites with a pixel at dot `x` of line `y`, transparent or not, in table order, if the
    /// line started now. Dropped sprites are left out.
    pub fn sprites_at(&self, x: u8, y: u8) -> Vec<SpriteSample> {
        self.core.display.sprites.samples(&self.core.video, x, y)
    }

    /// Gives the pixel at any (u, v) of the plane that `registers` give `layer`, wrapped into the plane.
    pub fn plane_sampler<'a>(
        &'a self,
        registers: &DisplayRegisters,
        layer: usize,
    ) -> impl Fn(u32, u32) -> LayerSample + use<'a> {
        display::plane_sampler(registers, layer, &self.core.video)
    }

    /// The pixel at (`x`, `y`) from the top left corner of sprite `number`, if there is one.
    pub fn sprite_sample(&self, number: u8, x: u32, y: u32) -> Option<SpriteSample> {
        self.core.display.sprites.sample(&self.core.video, number, x, y)
    }
}
