//! The fields of registers and of the words in tables.

use crate::{Choice, Field, Format, Layout};

choice! {
    /// Bits a pixel.
    Bpp {
        /// 2 colours.
        One = "1",
        /// 4 colours.
        Two = "2",
        /// 16 colours.
        Four = "4",
        /// 256 colours.
        Eight = "8",
    }
}

impl Bpp {
    /// 1, 2, 4 or 8.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        1 << self as u32
    }
}

choice! {
    /// What a layer shows outside its plane.
    Outside {
        /// The plane repeats.
        Wrap = "WRAP",
        /// Nothing.
        Transparent = "TRANSPARENT",
        /// Tile 0 repeats, or a bitmap's first 8×8 pixels.
        Tile0 = "TILE0",
        /// The plane is mirrored at 0, then repeats.
        Fold = "FOLD",
    }
}

choice! {
    /// A sprite's width or height.
    SpriteSize {
        /// 8 pixels.
        Px8 = "8",
        /// 16 pixels.
        Px16 = "16",
        /// 32 pixels.
        Px32 = "32",
        /// 64 pixels.
        Px64 = "64",
    }
}

choice! {
    /// What DMA moves at a time.
    DmaUnit {
        /// One byte.
        Byte = "BYTE",
        /// Two bytes.
        Half = "HALF",
        /// Four bytes.
        Word = "WORD",
        /// Four bytes too.
        AlsoWord = "ALSO_WORD",
    }
}

words! {
    /// A value in the low byte.
    LowByte as "LOW_BYTE" {
        flags {}
        fields {
            /// The byte.
            VALUE = 0..=7 Format::Unsigned,
        }
    }

    /// The buttons of one pad.
    Buttons as "BUTTON" {
        flags {
            /// Up is held.
            UP = 0,
            /// Down is held.
            DOWN = 1,
            /// Left is held.
            LEFT = 2,
            /// Right is held.
            RIGHT = 3,
            /// A is held.
            A = 4,
            /// B is held.
            B = 5,
            /// X is held.
            X = 6,
            /// Y is held.
            Y = 7,
            /// L is held.
            L = 8,
            /// R is held.
            R = 9,
            /// Select is held.
            SELECT = 10,
            /// Start is held.
            START = 11,
        }
        fields {}
    }

    /// Both pads.
    Pads as "PAD" {
        flags {}
        fields {
            /// Pad 1: up, down, left, right, A, B, X, Y, L, R, select, start.
            ONE = 0..=11 Format::Unsigned,
            /// Pad 2, likewise.
            TWO = 16..=27 Format::Unsigned,
        }
    }

    /// A position of the beam.
    BeamPosition as "BEAM" {
        flags {}
        fields {
            /// 0 to 340.
            DOT = 0..=8 Format::Unsigned,
            /// 0 to 261.
            LINE = 16..=24 Format::Unsigned,
        }
    }

    /// The causes of an interrupt.
    Irq as "IRQ" {
        flags {
            /// The first cycle of line 224.
            VBLANK = 0,
            /// Cycle 1,024 of lines 0 to 223.
            HBLANK = 1,
            /// The first cycle of the dot that `RASTER` names.
            RASTER = 2,
            /// The blitter's last slot.
            BLIT = 3,
        }
        fields {}
    }

    /// What a screen shows.
    Sources as "SOURCE" {
        flags {
            /// Layer 0.
            LAYER0 = 0,
            /// Layer 1.
            LAYER1 = 1,
            /// Layer 2.
            LAYER2 = 2,
            /// Layer 3.
            LAYER3 = 3,
            /// The sprites.
            SPRITES = 4,
        }
        fields {}
    }

    /// A colour.
    Color as "COLOR" {
        flags {}
        fields {
            /// 0 to 31.
            RED = 0..=4 Format::Unsigned,
            /// 0 to 31.
            GREEN = 5..=9 Format::Unsigned,
            /// 0 to 31.
            BLUE = 10..=14 Format::Unsigned,
        }
    }

    /// Which dots are blended, and how.
    Blend as "BLEND" {
        flags {
            /// Blends layer 0.
            LAYER0 = 0,
            /// Blends layer 1.
            LAYER1 = 1,
            /// Blends layer 2.
            LAYER2 = 2,
            /// Blends layer 3.
            LAYER3 = 3,
            /// Blends the sprites.
            SPRITES = 4,
            /// Blends the backdrop.
            BACKDROP = 5,
            /// Subtracts the operand instead of adding it.
            SUBTRACT = 8,
            /// Halves the result.
            HALF = 9,
            /// The operand is the sub screen where it has a pixel, else `FIXED`.
            USE_SUB = 10,
            /// Mixes by `WEIGHT`, ignoring `SUBTRACT` and `HALF`.
            MIX = 11,
        }
        fields {
            /// Where nothing is blended.
            SKIP = 16..=19 Format::Region,
            /// Where the main colour becomes 0.
            BLACK = 20..=23 Format::Region,
            /// The operand's share of a mix in sixteenths, at most 16.
            WEIGHT = 24..=28 Format::Unsigned,
        }
    }

    /// The brightness.
    Brightness as "BRIGHTNESS" {
        flags {}
        fields {
            /// 0 is black, 15 is full.
            LEVEL = 0..=3 Format::Unsigned,
        }
    }

    /// A window: a run of columns.
    Window as "WINDOW" {
        flags {}
        fields {
            /// The first column inside.
            LEFT = 0..=7 Format::Unsigned,
            /// The last column inside.
            RIGHT = 8..=15 Format::Unsigned,
        }
    }

    /// Where each source is hidden.
    Hide as "HIDE" {
        flags {}
        fields {
            /// Layer 0.
            LAYER0 = 0..=3 Format::Region,
            /// Layer 1.
            LAYER1 = 4..=7 Format::Region,
            /// Layer 2.
            LAYER2 = 8..=11 Format::Region,
            /// Layer 3.
            LAYER3 = 12..=15 Format::Region,
            /// The sprites.
            SPRITES = 16..=19 Format::Region,
        }
    }

    /// The depth of each of the sprites' priorities.
    SpriteDepth as "SPRITE_DEPTH" {
        flags {}
        fields {
            /// The depth of priority 0.
            PRIORITY0 = 0..=3 Format::Unsigned,
            /// The depth of priority 1.
            PRIORITY1 = 4..=7 Format::Unsigned,
            /// The depth of priority 2.
            PRIORITY2 = 8..=11 Format::Unsigned,
            /// The depth of priority 3.
            PRIORITY3 = 12..=15 Format::Unsigned,
        }
    }

    /// A place in the palette.
    PaletteBase as "PALETTE_BASE" {
        flags {}
        fields {
            /// The first entry.
            ENTRY = 0..=9 Format::Unsigned,
        }
    }

    /// A layer's mode.
    LayerCtrl as "LAYER" {
        flags {
            /// The plane is a bitmap, not a tile map.
            BITMAP = 0,
            /// Sends the plane through the Mode 7 matrix; layers 0 and 1 only.
            MATRIX = 1,
            /// The matrix rounds as the SNES does.
            SNES_MATH = 2,
            /// At 8 bpp, bit 7 of a pixel is its priority.
            INDEX_PRIORITY = 3,
            /// Mirrors the screen left to right.
            FLIP_X = 8,
            /// Mirrors the screen top to bottom.
            FLIP_Y = 9,
        }
        fields {
            /// Bits a pixel.
            BPP = 4..=5 Format::Choice(Bpp::NAMES),
            /// What lies outside the plane.
            OUTSIDE = 6..=7 Format::Choice(Outside::NAMES),
            /// The plane is `8 << WIDTH` pixels wide; above 9 acts as 9.
            WIDTH = 12..=15 Format::Unsigned,
            /// The plane is `8 << HEIGHT` pixels high; above 9 acts as 9.
            HEIGHT = 16..=19 Format::Unsigned,
            /// The side of a mosaic block, minus 1.
            MOSAIC = 20..=23 Format::Unsigned,
        }
    }

    /// The depth of each of a layer's priorities.
    LayerDepth as "DEPTH" {
        flags {}
        fields {
            /// The depth of priority 0.
            PRIORITY0 = 0..=3 Format::Unsigned,
            /// The depth of priority 1.
            PRIORITY1 = 4..=7 Format::Unsigned,
        }
    }

    /// A 16-bit entry of a tile map.
    MapEntry as "MAP" {
        flags {
            /// Uses the layer's second depth.
            PRIORITY = 13,
            /// Mirrors the tile left to right.
            FLIP_X = 14,
            /// Mirrors the tile top to bottom.
            FLIP_Y = 15,
        }
        fields {
            /// The tile number.
            TILE = 0..=9 Format::Unsigned,
            /// Adds `PALETTE << bpp` to each index.
            PALETTE = 10..=12 Format::Unsigned,
        }
    }

    /// A position in pixels, as in a sprite's first word.
    Point as "POINT" {
        flags {}
        fields {
            /// The column.
            X = 0..=15 Format::Signed,
            /// The row.
            Y = 16..=31 Format::Signed,
        }
    }

    /// A sprite's second word.
    SpriteAttributes as "SPRITE" {
        flags {
            /// Mirrors the sprite left to right.
            FLIP_X = 17,
            /// Mirrors the sprite top to bottom.
            FLIP_Y = 18,
            /// 8 bits a pixel, not 4.
            BPP8 = 19,
            /// The sprite may be blended.
            BLEND = 26,
            /// The pixels are a bitmap of the sprite's width, not tiles.
            LINEAR = 27,
            /// The sprite is shown.
            ENABLE = 31,
        }
        fields {
            /// The pixels start at byte `32 * TILE` of tile memory.
            TILE = 0..=12 Format::Unsigned,
            /// The width in pixels.
            WIDTH = 13..=14 Format::Choice(SpriteSize::NAMES),
            /// The height in pixels.
            HEIGHT = 15..=16 Format::Choice(SpriteSize::NAMES),
            /// Selects one of the four sprite depths.
            PRIORITY = 20..=21 Format::Unsigned,
            /// Adds `16 * PALETTE` to each index.
            PALETTE = 22..=25 Format::Unsigned,
        }
    }

    /// The blitter's mode.
    BlitCtrl as "BLIT" {
        flags {
            /// Writes `COLOR` and reads no source.
            FILL = 0,
            /// A source pixel of 0 leaves the target alone.
            KEYED = 1,
            /// Mirrors the shape left to right about the origin.
            FLIP_X = 2,
            /// Mirrors the shape top to bottom about the origin.
            FLIP_Y = 3,
            /// The shape's rows run down the target.
            TRANSPOSE = 4,
            /// The source stays put instead of sliding with the first edge.
            GRID = 5,
        }
        fields {
            /// The fill colour, or what is added to each source pixel.
            COLOR = 8..=15 Format::Unsigned,
        }
    }

    /// The height of a shape.
    BlitRows as "BLIT_ROWS" {
        flags {}
        fields {
            /// How many rows.
            COUNT = 0..=15 Format::Unsigned,
        }
    }

    /// What source positions are masked with.
    SourceMask as "SRC_MASK" {
        flags {}
        fields {
            /// The mask for u.
            U = 0..=15 Format::Unsigned,
            /// The mask for v.
            V = 16..=31 Format::Unsigned,
        }
    }

    /// The blitter's state.
    BlitStatus as "BLIT_STATUS" {
        flags {
            /// A shape or list is being drawn.
            BUSY = 0,
        }
        fields {}
    }

    /// The header of a command in a blit list; 0 ends the list.
    ListHeader as "LIST" {
        flags {
            /// Draws a shape after loading.
            DRAW = 31,
        }
        fields {
            /// Bit j: a word for the register at `0x400 + 4 * j` follows.
            LOAD = 0..=19 Format::Unsigned,
        }
    }

    /// How a DMA transfer moves its data.
    DmaMode as "DMA" {
        flags {
            /// The source address stays.
            FILL = 2,
        }
        fields {
            /// The size of a unit.
            UNIT = 0..=1 Format::Choice(DmaUnit::NAMES),
        }
    }

    /// A set of HDMA channels.
    HdmaChannels as "HDMA" {
        flags {
            /// Channel 0.
            CHANNEL0 = 0,
            /// Channel 1.
            CHANNEL1 = 1,
            /// Channel 2.
            CHANNEL2 = 2,
            /// Channel 3.
            CHANNEL3 = 3,
            /// Channel 4.
            CHANNEL4 = 4,
            /// Channel 5.
            CHANNEL5 = 5,
            /// Channel 6.
            CHANNEL6 = 6,
            /// Channel 7.
            CHANNEL7 = 7,
        }
        fields {}
    }

    /// The size of an HDMA record.
    HdmaLength as "HDMA_LENGTH" {
        flags {}
        fields {
            /// Words in a record, minus 1.
            LAST_WORD = 0..=3 Format::Unsigned,
        }
    }

    /// The header of an entry in an HDMA table.
    HdmaHeader as "HDMA" {
        flags {
            /// There is a record for each line, not only for the first.
            EACH_LINE = 16,
            /// The next word is the address of the records.
            INDIRECT = 17,
        }
        fields {
            /// How many lines the entry lasts; 0 ends the table.
            LINES = 0..=15 Format::Unsigned,
        }
    }
}
