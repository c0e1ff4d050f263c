//! A target for the `embedded-graphics` crate, whose fonts, shapes and pictures the blitter then draws.
//! It needs this crate's `embedded-graphics` feature.

use core::convert::Infallible;
use core::marker::PhantomData;

use embedded_graphics_core::pixelcolor::{BinaryColor, Gray8, Rgb555, Rgb565, Rgb888};
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use crate::draw::{Canvas, Shapes};
use crate::{Color, Rect, palette};

/// A colour type that stands for palette indices.
///
/// A `Gray8` is the index itself, and a `BinaryColor` is 0 or 1. The RGB types give 3 bits of red,
/// 3 of green and 2 of blue, which [`load_rgb_palette`] shows. Index 0, black, is transparent on a layer.
pub trait PaletteIndex: PixelColor {
    /// The index that is drawn.
    fn index(self) -> u8;
}

impl PaletteIndex for Gray8 {
    fn index(self) -> u8 {
        self.luma()
    }
}

impl PaletteIndex for BinaryColor {
    fn index(self) -> u8 {
        self.is_on().into()
    }
}

macro_rules! rgb_332 {
    ($($type:ty),*) => {$(
        impl PaletteIndex for $type {
            fn index(self) -> u8 {
                let top = |value: u8, most: u8, bits: u32| value >> (most.count_ones() - bits);
                top(self.r(), Self::MAX_R, 3) << 5 | top(self.g(), Self::MAX_G, 3) << 2 | top(self.b(), Self::MAX_B, 2)
            }
        }
    )*};
}

rgb_332!(Rgb555, Rgb565, Rgb888);

/// Fills 256 entries from `first` with the colours that the RGB types are drawn in.
pub fn load_rgb_palette(first: u32) {
    for index in 0..256 {
        palette::set(
            first + index,
            Color::rgb((index >> 5) * 31 / 7, (index >> 2 & 7) * 31 / 7, (index & 3) * 31 / 3),
        );
    }
}

/// A canvas as a `DrawTarget`. A filled rectangle is one blit, and so is each run of equal pixels.
pub struct Display<'a, C: Canvas, Color: PaletteIndex = Gray8> {
    canvas: &'a mut C,
    color: PhantomData<Color>,
}

impl<'a, C: Canvas, Color: PaletteIndex> Display<'a, C, Color> {
    /// Draws onto `canvas`, within its clip rectangle.
    pub fn new(canvas: &'a mut C) -> Self {
        Self { canvas, color: PhantomData }
    }
}

impl<C: Canvas, Color: PaletteIndex> Dimensions for Display<'_, C, Color> {
    fn bounding_box(&self) -> Rectangle {
        let Rect { x, y, width, height } = self.canvas.target().clip();
        Rectangle::new(Point::new(x, y), Size::new(width.max(0) as u32, height.max(0) as u32))
    }
}

impl<C: Canvas, Color: PaletteIndex> DrawTarget for Display<'_, C, Color> {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let clip = self.canvas.target().clip();
        let (columns, rows) = (clip.x..clip.max().x, clip.y..clip.max().y);
        let mut run: Option<(Rect, u8)> = None;
        for Pixel(Point { x, y }, color) in pixels {
            match &mut run {
                _ if !columns.contains(&x) || !rows.contains(&y) => {}
                Some((area, index)) if (area.max().x, area.y, *index) == (x, y, color.index()) => {
                    area.width += 1
                }
                _ => {
                    if let Some((area, index)) = run.replace((Rect::new(x, y, 1, 1), color.index())) {
                        self.canvas.fill(area, index);
                    }
                }
            }
        }
        if let Some((area, index)) = run {
            self.canvas.fill(area, index);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Color) -> Result<(), Infallible> {
        let Rectangle { top_left, size } = area.intersection(&self.bounding_box());
        self.canvas
            .fill(Rect::new(top_left.x, top_left.y, size.width as i32, size.height as i32), color.index());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
    use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
    use embedded_graphics::pixelcolor::raw::{LittleEndian, RawU8};
    use embedded_graphics::prelude::Primitive;
    use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle};
    use embedded_graphics::text::Text;
    use slope7_ppu::Ppu;

    use super::*;
    use crate::draw::{Image, Target};
    use crate::regs::{blit, memory::VRAM};

    struct Accelerator(Ppu, Target);

    impl Canvas for Accelerator {
        fn target(&self) -> &Target {
            &self.1
        }

        fn set(&mut self, register: u32, value: u32) {
            self.0.write_register(register, value);
        }

        fn go(&mut self) {
            self.0.write_register(blit::GO, 0);
            self.0.finish_blit();
        }
    }

    fn draw(target: &mut impl DrawTarget<Color = Gray8, Error = Infallible>) -> Result<(), Infallible> {
        target.clear(Gray8::new(1))?;
        target.fill_solid(&Rectangle::new(Point::new(-70_000, 40), Size::new(70_020, 90)), Gray8::new(2))?;
        Circle::new(Point::new(40, -9), 37)
            .into_styled(PrimitiveStyle::with_fill(Gray8::new(3)))
            .draw(target)?;
        let line = Line::new(Point::new(-5, 3), Point::new(90, 50));
        line.into_styled(PrimitiveStyle::with_stroke(Gray8::new(4), 3)).draw(target)?;
        Text::new("Slope7 and more", Point::new(2, 30), MonoTextStyle::new(&FONT_6X10, Gray8::new(5)))
            .draw(target)?;
        Ok(())
    }

    #[test]
    fn the_blitter_draws_what_the_crates_own_framebuffer_holds() {
        let mut expected =
            Framebuffer::<Gray8, RawU8, LittleEndian, 64, 48, { buffer_size::<Gray8>(64, 48) }>::new();
        let Ok(()) = draw(&mut expected);
        let mut accelerator = Accelerator(Ppu::new(), Image::at(VRAM.base, 64, 48).target());
        let Ok(()) = draw(&mut Display::new(&mut accelerator));
        assert_eq!(accelerator.0.video()[..64 * 48], expected.data()[..]);
    }

    #[test]
    fn rgb_keeps_its_highest_bits() {
        assert_eq!([Rgb888::new(255, 64, 128).index(), Rgb565::GREEN.index()], [0b1110_1010, 0b0001_1100]);
    }
}
