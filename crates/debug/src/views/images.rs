//! Video memory as pictures.

use slope7_machine::Machine;
use slope7_machine::ppu::{DisplayRegisters, PixelPacking, Ppu, rgba};
use slope7_regs::memory::{SPRITES, VIDEO};
use slope7_regs::timing::{HEIGHT, WIDTH};
use slope7_regs::{Bpp, LayerCtrl, SpriteAttributes, layer};

/// A plane that is larger than this is shown with only every second or fourth pixel.
const LARGEST_SIDE: u32 = 1024;

/// A picture. Transparent pixels are all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// A picture of the screen's size, from its bytes.
    pub fn of_picture(picture: &[u8]) -> Self {
        Self { width: WIDTH, height: HEIGHT, pixels: picture.as_chunks().0.into() }
    }

    pub(super) fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        (0..height).for_each(|y| pixels.extend((0..width).map(|x| pixel(x, y))));
        Self { width: width as usize, height: height as usize, pixels }
    }
}

/// Gives the colour of a palette entry, or transparency for none.
pub(super) fn colors(ppu: &Ppu) -> impl Fn(Option<u32>) -> [u8; 4] {
    let colors = ppu.palette().map(rgba);
    move |entry| entry.map_or([0; 4], |entry| colors[entry as usize % colors.len()])
}

/// The part of the next picture that has been drawn, over the last complete one, which is then dimmed
/// if `dims`. The beam is at `Beam::at(machine.cycle())`.
pub fn paused_picture(machine: &Machine, dims: bool) -> Image {
    let (fresh, old) = (machine.ppu().partial_picture().as_chunks().0, machine.picture().as_chunks().0);
    let shift = u8::from(dims && !fresh.is_empty());
    let old = old[fresh.len()..]
        .iter()
        .map(|&[red, green, blue, alpha]| [red >> shift, green >> shift, blue >> shift, alpha]);
    Image { width: WIDTH, height: HEIGHT, pixels: fresh.iter().copied().chain(old).collect() }
}

/// The width and height of a layer's plane.
pub fn plane_size(registers: &DisplayRegisters, layer: usize) -> (u32, u32) {
    registers.plane_size(layer)
}

/// A layer's whole map or bitmap, at most 1,024 pixels a side. `registers` may be the machine's or
/// one line's. [`Ppu::plane_sampler`] details one pixel.
pub fn plane_image(ppu: &Ppu, registers: &DisplayRegisters, layer: usize) -> Image {
    let (width, height) = plane_size(registers, layer);
    let step = width.max(height).div_ceil(LARGEST_SIDE);
    let (sample, color) = (ppu.plane_sampler(registers, layer), colors(ppu));
    Image::from_fn(width / step, height / step, |x, y| {
        color(sample(x * step, y * step).palette_entry().map(u32::from))
    })
}

/// Any part of video memory, read as a sheet of tiles or as a bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texels {
    /// The address of the first tile or pixel.
    pub address: u32,
    /// Bits a pixel.
    pub bpp: Bpp,
    /// The palette entry that index 0 would have.
    pub palette: u32,
    /// Pixels in a row; for tiles a multiple of 8.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// It is made of 8×8 tiles, row by row.
    pub is_tiled: bool,
}

impl Texels {
    /// The 1,024 tiles that a layer can show, 32 in a row.
    pub fn tiles_of(registers: &DisplayRegisters, layer: usize) -> Self {
        let bpp = Bpp::from_field(LayerCtrl::BPP.get(registers.layer(layer, layer::CTRL)));
        let tiles = slope7_regs::memory::TILES;
        let address = tiles.base + registers.layer(layer, layer::TILES) % tiles.size;
        Self {
            address,
            bpp,
            palette: registers.layer(layer, layer::PALETTE),
            width: 256,
            height: 256,
            is_tiled: true,
        }
    }

    /// The number of the tile that holds a pixel.
    pub fn tile_at(&self, x: u32, y: u32) -> u32 {
        y / 8 * (self.width / 8) + x / 8
    }

    /// The address of the byte that holds a pixel, and the pixel.
    #[inline]
    pub fn texel_at(&self, machine: &Machine, x: u32, y: u32) -> (u32, u8) {
        self.read(&PixelPacking::new(self.bpp), machine, x, y)
    }

    #[inline]
    fn read(&self, packing: &PixelPacking, machine: &Machine, x: u32, y: u32) -> (u32, u8) {
        let number = if self.is_tiled {
            PixelPacking::number_in_tiles(self.tile_at(x, y), x, y)
        } else {
            y * self.width + x
        };
        let offset = self.address.wrapping_add(packing.byte_offset(number)) % VIDEO.size;
        (VIDEO.base + offset, packing.unpack(number, machine.ppu().video()[offset as usize]))
    }

    /// The picture, at most 1,024 pixels a side.
    pub fn image(&self, machine: &Machine) -> Image {
        let (packing, color) = (PixelPacking::new(self.bpp), colors(machine.ppu()));
        Image::from_fn(self.width.min(LARGEST_SIDE), self.height.min(LARGEST_SIDE), |x, y| {
            let index = self.read(&packing, machine, x, y).1;
            color((index != 0).then(|| self.palette.wrapping_add(index.into())))
        })
    }
}

/// An entry of the sprite table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteView {
    /// Its place in the table.
    pub number: u8,
    /// The address of its first word.
    pub address: u32,
    /// Its top left corner.
    pub position: (i32, i32),
    /// Its width and height.
    pub size: (u32, u32),
    /// Its second word. See [`fields_text`](super::fields_text).
    pub attributes: SpriteAttributes,
}

impl SpriteView {
    /// Its pixels as they are shown, flips included.
    pub fn image(&self, machine: &Machine) -> Image {
        let (ppu, color) = (machine.ppu(), colors(machine.ppu()));
        Image::from_fn(self.size.0, self.size.1, |x, y| {
            let sample = ppu.sprite_sample(self.number, x, y);
            color(sample.and_then(|sample| sample.palette_entry(ppu.display_registers())).map(u32::from))
        })
    }
}

/// All 128 sprites, enabled or not.
pub fn sprites(machine: &Machine) -> impl Iterator<Item = SpriteView> {
    (0..).zip(machine.ppu().sprites()).map(|(number, sprite)| SpriteView {
        number,
        address: SPRITES.base + 8 * u32::from(number),
        position: (sprite.x, sprite.y),
        size: (sprite.width, sprite.height),
        attributes: sprite.attributes,
    })
}
