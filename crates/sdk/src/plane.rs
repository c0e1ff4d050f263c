//! What a layer shows.

use crate::draw::Image;
use crate::regs::{Bpp, Field, LayerCtrl, LayerDepth, Outside, layer, memory};
use crate::video::Memory;
use crate::{Matrix, hw};

/// A tile map or a bitmap, and how a layer is to show it. Each field is the register of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[must_use]
pub struct Plane {
    /// The mode and the size.
    pub ctrl: u32,
    /// The address of the map or bitmap, in VRAM.
    pub map: u32,
    /// The address of tile 0, in tile memory.
    pub tiles: u32,
    /// The first palette entry.
    pub palette: u32,
    /// The depths of the two priorities.
    pub depth: u32,
}

impl Plane {
    /// Loads a picture or map from `slope7 convert` into video memory, given its `CTRL`, `MAP` and
    /// `TILES`. Its palette is left to [`palette::load`](crate::palette::load).
    #[track_caller]
    pub fn load(ctrl: u32, map: &[u8], tiles: &[u8]) -> Self {
        Self { ctrl, map: Memory::Vram.load(map), tiles: Memory::Tiles.load(tiles), palette: 0, depth: 0 }
    }

    /// A tile map of `columns` by `rows` entries, each a power of two up to 512.
    #[track_caller]
    pub fn tiled(map: u32, tiles: u32, columns: u32, rows: u32, bpp: Bpp) -> Self {
        assert!(memory::TILES.contains(tiles), "a layer's tiles must be in Memory::Tiles");
        Self { tiles, ..Self::new(LayerCtrl::empty(), map, columns * 8, rows * 8, bpp) }
    }

    /// A bitmap whose sides are powers of two from 8 to 4,096.
    #[track_caller]
    pub fn bitmap(address: u32, width: u32, height: u32, bpp: Bpp) -> Self {
        Self::new(LayerCtrl::BITMAP, address, width, height, bpp)
    }

    /// A whole image in VRAM, which the blitter may go on drawing into.
    #[track_caller]
    pub fn from_image(image: &Image) -> Self {
        assert!(image.stride == image.width, "a layer cannot show part of an image");
        Self::bitmap(image.address, image.width as u32, image.height as u32, Bpp::Eight)
    }

    #[track_caller]
    fn new(kind: LayerCtrl, map: u32, width: u32, height: u32, bpp: Bpp) -> Self {
        assert!(memory::VRAM.contains(map), "a layer's map or bitmap must be in Memory::Vram");
        let fits = |side: u32| side.is_power_of_two() && (8..=4096).contains(&side);
        assert!(fits(width) && fits(height), "a plane's sides are powers of two from 8 to 4096 pixels");
        let ctrl = kind
            .with(LayerCtrl::BPP, bpp as u32)
            .with(LayerCtrl::WIDTH, width.ilog2() - 3)
            .with(LayerCtrl::HEIGHT, height.ilog2() - 3);
        Self { ctrl: ctrl.bits(), map, tiles: memory::TILES.base, palette: 0, depth: 0 }
    }

    /// Sends the plane through the matrix, which layers 0 and 1 have.
    pub const fn mode7(self) -> Self {
        Self { ctrl: self.ctrl | LayerCtrl::MATRIX.bits(), ..self }
    }

    /// Says what lies outside the plane; it repeats unless told.
    pub const fn outside(self, outside: Outside) -> Self {
        self.with(LayerCtrl::OUTSIDE, outside as u32)
    }

    /// Shows the plane in blocks of 1 to 16 pixels.
    pub fn mosaic(self, size: u32) -> Self {
        self.with(LayerCtrl::MOSAIC, size.clamp(1, 16) - 1)
    }

    /// Takes its colours from entry `first` on.
    pub const fn palette(self, first: u32) -> Self {
        Self { palette: first, ..self }
    }

    /// Puts the plane in front of all that has a smaller depth, from 0 to 15.
    pub const fn depth(self, depth: u32) -> Self {
        Self { depth: LayerDepth::PRIORITY0.put(depth) | LayerDepth::PRIORITY1.put(depth), ..self }
    }

    const fn with(self, field: Field, value: u32) -> Self {
        Self { ctrl: LayerCtrl::from_bits_retain(self.ctrl).with(field, value).bits(), ..self }
    }

    /// The registers that describe the plane, with their values.
    pub(crate) fn registers(&self) -> [(u32, u32); 5] {
        use layer::{CTRL, DEPTH, MAP, PALETTE, TILES};
        [
            (CTRL, self.ctrl),
            (MAP, self.map),
            (TILES, self.tiles),
            (PALETTE, self.palette),
            (DEPTH, self.depth),
        ]
    }

    /// Puts the plane on a layer at once, unscrolled and unturned, for programs with no
    /// [`Screen`](crate::Screen). `MAIN` is left to the caller.
    pub fn apply(&self, number: u32) {
        let home = Matrix::IDENTITY.placed(Default::default(), Default::default());
        for (register, value) in self.registers().into_iter().chain(home) {
            hw::write(layer::at(number, register), value);
        }
    }
}
