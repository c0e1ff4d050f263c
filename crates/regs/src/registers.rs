//! The registers. Offsets are from [`memory::REGISTERS`](crate::memory::REGISTERS).

blocks! {
    /// The console, the pads, the beam and interrupts.
    system as "" {
        /// Prints the low byte.
        0x000 CONSOLE: WriteOnly [LowByte],
        /// Stops the machine after this cycle; the low byte is the exit code.
        0x004 EXIT: WriteOnly [LowByte],
        /// The buttons held. Changes only when vblank starts.
        0x008 PAD: ReadOnly [Pads],
        /// Where the beam is.
        0x00C BEAM: ReadOnly [BeamPosition],
        /// How many vblanks have started.
        0x010 FRAME: ReadOnly,
        /// Which pending causes interrupt the CPU.
        0x014 IRQ_ENABLE: ReadWrite [Irq],
        /// The causes that have occurred, enabled or not. Writing 1 to a bit clears it.
        0x018 IRQ_PENDING: ReadWrite [Irq],
        /// Where the raster interrupt occurs. The reset value is never reached.
        0x01C RASTER: ReadWrite [BeamPosition] = 0x01FF_01FF,
    }

    /// How layers and sprites are composed into the picture.
    display as "" {
        /// The sources on the main screen.
        0x100 MAIN: ReadWrite [Sources],
        /// The sources on the sub screen, which is only a blend operand.
        0x104 SUB: ReadWrite [Sources],
        /// The colour where the main screen has no pixel.
        0x108 BACKDROP: ReadWrite Color [Color],
        /// The fixed blend operand.
        0x10C FIXED: ReadWrite Color [Color],
        /// Which dots are blended, and how.
        0x110 BLEND: ReadWrite [Blend],
        /// Scales the whole picture.
        0x114 BRIGHTNESS: ReadWrite [Brightness] = 15,
        /// Window 0.
        0x118 WINDOW0: ReadWrite [Window],
        /// Window 1.
        0x11C WINDOW1: ReadWrite [Window],
        /// Where each source is hidden on the main screen.
        0x120 MAIN_HIDE: ReadWrite [Hide],
        /// Where each source is hidden on the sub screen.
        0x124 SUB_HIDE: ReadWrite [Hide],
        /// The depths of the four sprite priorities.
        0x128 SPRITE_DEPTH: ReadWrite [SpriteDepth] = 0xFFFF,
        /// The sprites' first palette entry.
        0x12C SPRITE_PALETTE: ReadWrite [PaletteBase],
    }

    /// A plane that is scrolled or sent through the Mode 7 matrix. Offsets are within a layer.
    layer as "LAYER" at 0x200, 4 every 0x40 {
        /// The layer's mode.
        0x00 CTRL: ReadWrite [LayerCtrl],
        /// The address of the map or bitmap; reads wrap inside VRAM. A tile map ignores bit 0.
        0x04 MAP: ReadWrite Address,
        /// The address of tile 0; reads wrap inside tile memory.
        0x08 TILES: ReadWrite Address,
        /// The layer's first palette entry.
        0x0C PALETTE: ReadWrite [PaletteBase],
        /// The depths of the layer's two priorities.
        0x10 DEPTH: ReadWrite [LayerDepth],
        /// The plane's column at the screen's left edge.
        0x18 SCROLL_X: ReadWrite Fixed,
        /// The plane's row at the screen's top edge.
        0x1C SCROLL_Y: ReadWrite Fixed,
        /// The step in u for each dot.
        0x20 A: ReadWrite Fixed = ONE,
        /// The step in u for each line.
        0x24 B: ReadWrite Fixed,
        /// The step in v for each dot.
        0x28 C: ReadWrite Fixed,
        /// The step in v for each line.
        0x2C D: ReadWrite Fixed = ONE,
        /// The column of the plane that the matrix turns about.
        0x30 CENTER_X: ReadWrite Fixed,
        /// The row of the plane that the matrix turns about.
        0x34 CENTER_Y: ReadWrite Fixed,
    }

    /// The trapezoid blitter.
    blit as "BLIT" {
        /// The blitter's mode.
        0x400 CTRL: ReadWrite [BlitCtrl],
        /// The address of the target's pixel (0, 0).
        0x404 DST: ReadWrite Address,
        /// Bytes from row to row of the target.
        0x408 DST_STRIDE: ReadWrite Signed = 256,
        /// The clip rectangle's top left corner, inclusive.
        0x40C CLIP_MIN: ReadWrite [Point],
        /// The clip rectangle's bottom right corner, exclusive.
        0x410 CLIP_MAX: ReadWrite [Point] = 224 << 16 | 256,
        /// Where the shape is placed.
        0x414 ORIGIN: ReadWrite [Point],
        /// How many rows the shape has.
        0x418 ROWS: ReadWrite [BlitRows],
        /// The first edge in row 0, inclusive.
        0x41C START: ReadWrite Fixed,
        /// The first edge's step per row.
        0x420 SLOPE: ReadWrite Fixed,
        /// The second edge in row 0, exclusive.
        0x424 END: ReadWrite Fixed,
        /// The second edge's step per row.
        0x428 END_INC: ReadWrite Fixed,
        /// The address of the source's pixel (0, 0).
        0x42C SRC: ReadWrite Address,
        /// Bytes from row to row of the source.
        0x430 SRC_STRIDE: ReadWrite Signed = 256,
        /// Masks the source position, which repeats a pattern.
        0x434 SRC_MASK: ReadWrite [SourceMask] = u32::MAX,
        /// The first source column.
        0x438 U: ReadWrite Fixed,
        /// The first source row.
        0x43C V: ReadWrite Fixed,
        /// The step in u per column.
        0x440 U_COL: ReadWrite Fixed = ONE,
        /// The step in v per column.
        0x444 V_COL: ReadWrite Fixed,
        /// The step in u per row.
        0x448 U_ROW: ReadWrite Fixed,
        /// The step in v per row.
        0x44C V_ROW: ReadWrite Fixed = ONE,
        /// Draws one shape. The store waits until the blitter is not busy.
        0x450 GO: WriteOnly,
        /// Runs the list at this address, ignoring bits 0 and 1. The store waits like one to `GO`.
        0x454 LIST: WriteOnly Address,
        /// Whether the blitter is at work.
        0x458 BUSY: ReadOnly [BlitStatus],
        /// Added to `ORIGIN`. A list cannot load it, so it moves a whole list.
        0x45C OFFSET: ReadWrite [Point],
    }

    /// Copies that stop the CPU until they are done.
    dma as "DMA" {
        /// The address to read next.
        0x500 SRC: ReadWrite Address,
        /// The address to write next.
        0x504 DST: ReadWrite Address,
        /// The units left to move.
        0x508 COUNT: ReadWrite,
        /// Starts the transfer.
        0x50C GO: WriteOnly [DmaMode],
    }

    /// Tables written into the display before each picture line.
    hdma as "HDMA" {
        /// The channels that run. One enabled in mid-frame waits for the next frame.
        0x520 ENABLE: ReadWrite [HdmaChannels],
    }

    /// One HDMA channel. Offsets are within a channel.
    hdma_channel as "HDMA" at 0x600, 8 every 0x10 {
        /// The address of the channel's table.
        0x0 TABLE: ReadWrite Address,
        /// The address that a record's first word goes to; the others follow it.
        0x4 DST: ReadWrite Address,
        /// The size of a record.
        0x8 LENGTH: ReadWrite [HdmaLength],
    }
}
