/* Made by `cargo xtask generate`. Do not edit.
   The Slope7 register map, for C and for assembly that goes through the preprocessor (.S).

   REG_X is a register: `REG_MAIN = SOURCE_LAYER0;` in C, and its address in assembly.
   OFS_X is its offset from REGISTERS_BASE: `sw t0, OFS_MAIN(s0)`.
   A flag is its bit. A field F has F(value), F_SHIFT and F_MASK, and its named values are in place. */
#ifndef SLOPE7_REGS_H
#define SLOPE7_REGS_H

#ifdef __ASSEMBLER__
#define REG(offset) (REGISTERS_BASE + (offset))
#define SLOPE7_FIELD(value, shift, mask) (((value) << (shift)) & (mask))
#else
#include <stdint.h>
#define REG(offset) (*(volatile uint32_t *)(uintptr_t)(REGISTERS_BASE + (offset)))
#define SLOPE7_FIELD(value, shift, mask) (((uint32_t)(value) << (shift)) & (mask))
#endif

/* The memory map. */
#define REGISTERS_BASE 0x10000000
#define REGISTERS_SIZE 0x1000
#define PALETTE_BASE 0x10001000
#define PALETTE_SIZE 0x800
#define SPRITES_BASE 0x10002000
#define SPRITES_SIZE 0x400
#define ROM_BASE 0x20000000
#define ROM_SIZE 0x1000000
#define VRAM_BASE 0x40000000
#define VRAM_SIZE 0x40000
#define TILES_BASE 0x40040000
#define TILES_SIZE 0x40000
#define RAM_BASE 0x80000000
#define RAM_SIZE 0x100000

/* Numbers and timing. */
#define FIXED_ONE 65536
#define SCREEN_WIDTH 256
#define SCREEN_HEIGHT 224
#define LINE_CYCLES 1364
#define FRAME_LINES 262
#define FRAME_CYCLES 357368

/* ---- The console, the pads, the beam and interrupts. ---- */

/* Prints the low byte. */
#define OFS_CONSOLE 0x000
#define REG_CONSOLE REG(OFS_CONSOLE)

/* Stops the machine after this cycle; the low byte is the exit code. */
#define OFS_EXIT 0x004
#define REG_EXIT REG(OFS_EXIT)

/* The buttons held. Changes only when vblank starts. */
#define OFS_PAD 0x008
#define REG_PAD REG(OFS_PAD)

/* Where the beam is. */
#define OFS_BEAM 0x00C
#define REG_BEAM REG(OFS_BEAM)

/* How many vblanks have started. */
#define OFS_FRAME 0x010
#define REG_FRAME REG(OFS_FRAME)

/* Which pending causes interrupt the CPU. */
#define OFS_IRQ_ENABLE 0x014
#define REG_IRQ_ENABLE REG(OFS_IRQ_ENABLE)

/* The causes that have occurred, enabled or not. Writing 1 to a bit clears it. */
#define OFS_IRQ_PENDING 0x018
#define REG_IRQ_PENDING REG(OFS_IRQ_PENDING)

/* Where the raster interrupt occurs. The reset value is never reached. */
#define OFS_RASTER 0x01C
#define REG_RASTER REG(OFS_RASTER)

/* ---- How layers and sprites are composed into the picture. ---- */

/* The sources on the main screen. */
#define OFS_MAIN 0x100
#define REG_MAIN REG(OFS_MAIN)

/* The sources on the sub screen, which is only a blend operand. */
#define OFS_SUB 0x104
#define REG_SUB REG(OFS_SUB)

/* The colour where the main screen has no pixel. */
#define OFS_BACKDROP 0x108
#define REG_BACKDROP REG(OFS_BACKDROP)

/* The fixed blend operand. */
#define OFS_FIXED 0x10C
#define REG_FIXED REG(OFS_FIXED)

/* Which dots are blended, and how. */
#define OFS_BLEND 0x110
#define REG_BLEND REG(OFS_BLEND)

/* Scales the whole picture. */
#define OFS_BRIGHTNESS 0x114
#define REG_BRIGHTNESS REG(OFS_BRIGHTNESS)

/* Window 0. */
#define OFS_WINDOW0 0x118
#define REG_WINDOW0 REG(OFS_WINDOW0)

/* Window 1. */
#define OFS_WINDOW1 0x11C
#define REG_WINDOW1 REG(OFS_WINDOW1)

/* Where each source is hidden on the main screen. */
#define OFS_MAIN_HIDE 0x120
#define REG_MAIN_HIDE REG(OFS_MAIN_HIDE)

/* Where each source is hidden on the sub screen. */
#define OFS_SUB_HIDE 0x124
#define REG_SUB_HIDE REG(OFS_SUB_HIDE)

/* The depths of the four sprite priorities. */
#define OFS_SPRITE_DEPTH 0x128
#define REG_SPRITE_DEPTH REG(OFS_SPRITE_DEPTH)

/* The sprites' first palette entry. */
#define OFS_SPRITE_PALETTE 0x12C
#define REG_SPRITE_PALETTE REG(OFS_SPRITE_PALETTE)

/* ---- A plane that is scrolled or sent through the Mode 7 matrix. Offsets are within a layer. ---- */

/* The layer's mode. */
#define OFS_LAYER_CTRL(n) (0x200 + 0x40 * (n))
#define REG_LAYER_CTRL(n) REG(OFS_LAYER_CTRL(n))
#define OFS_LAYER0_CTRL 0x200
#define REG_LAYER0_CTRL REG(OFS_LAYER0_CTRL)
#define OFS_LAYER1_CTRL 0x240
#define REG_LAYER1_CTRL REG(OFS_LAYER1_CTRL)
#define OFS_LAYER2_CTRL 0x280
#define REG_LAYER2_CTRL REG(OFS_LAYER2_CTRL)
#define OFS_LAYER3_CTRL 0x2C0
#define REG_LAYER3_CTRL REG(OFS_LAYER3_CTRL)

/* The address of the map or bitmap; reads wrap inside VRAM. A tile map ignores bit 0. */
#define OFS_LAYER_MAP(n) (0x204 + 0x40 * (n))
#define REG_LAYER_MAP(n) REG(OFS_LAYER_MAP(n))
#define OFS_LAYER0_MAP 0x204
#define REG_LAYER0_MAP REG(OFS_LAYER0_MAP)
#define OFS_LAYER1_MAP 0x244
#define REG_LAYER1_MAP REG(OFS_LAYER1_MAP)
#define OFS_LAYER2_MAP 0x284
#define REG_LAYER2_MAP REG(OFS_LAYER2_MAP)
#define OFS_LAYER3_MAP 0x2C4
#define REG_LAYER3_MAP REG(OFS_LAYER3_MAP)

/* The address of tile 0; reads wrap inside tile memory. */
#define OFS_LAYER_TILES(n) (0x208 + 0x40 * (n))
#define REG_LAYER_TILES(n) REG(OFS_LAYER_TILES(n))
#define OFS_LAYER0_TILES 0x208
#define REG_LAYER0_TILES REG(OFS_LAYER0_TILES)
#define OFS_LAYER1_TILES 0x248
#define REG_LAYER1_TILES REG(OFS_LAYER1_TILES)
#define OFS_LAYER2_TILES 0x288
#define REG_LAYER2_TILES REG(OFS_LAYER2_TILES)
#define OFS_LAYER3_TILES 0x2C8
#define REG_LAYER3_TILES REG(OFS_LAYER3_TILES)

/* The layer's first palette entry. */
#define OFS_LAYER_PALETTE(n) (0x20C + 0x40 * (n))
#define REG_LAYER_PALETTE(n) REG(OFS_LAYER_PALETTE(n))
#define OFS_LAYER0_PALETTE 0x20C
#define REG_LAYER0_PALETTE REG(OFS_LAYER0_PALETTE)
#define OFS_LAYER1_PALETTE 0x24C
#define REG_LAYER1_PALETTE REG(OFS_LAYER1_PALETTE)
#define OFS_LAYER2_PALETTE 0x28C
#define REG_LAYER2_PALETTE REG(OFS_LAYER2_PALETTE)
#define OFS_LAYER3_PALETTE 0x2CC
#define REG_LAYER3_PALETTE REG(OFS_LAYER3_PALETTE)

/* The depths of the layer's two priorities. */
#define OFS_LAYER_DEPTH(n) (0x210 + 0x40 * (n))
#define REG_LAYER_DEPTH(n) REG(OFS_LAYER_DEPTH(n))
#define OFS_LAYER0_DEPTH 0x210
#define REG_LAYER0_DEPTH REG(OFS_LAYER0_DEPTH)
#define OFS_LAYER1_DEPTH 0x250
#define REG_LAYER1_DEPTH REG(OFS_LAYER1_DEPTH)
#define OFS_LAYER2_DEPTH 0x290
#define REG_LAYER2_DEPTH REG(OFS_LAYER2_DEPTH)
#define OFS_LAYER3_DEPTH 0x2D0
#define REG_LAYER3_DEPTH REG(OFS_LAYER3_DEPTH)

/* The plane's column at the screen's left edge. */
#define OFS_LAYER_SCROLL_X(n) (0x218 + 0x40 * (n))
#define REG_LAYER_SCROLL_X(n) REG(OFS_LAYER_SCROLL_X(n))
#define OFS_LAYER0_SCROLL_X 0x218
#define REG_LAYER0_SCROLL_X REG(OFS_LAYER0_SCROLL_X)
#define OFS_LAYER1_SCROLL_X 0x258
#define REG_LAYER1_SCROLL_X REG(OFS_LAYER1_SCROLL_X)
#define OFS_LAYER2_SCROLL_X 0x298
#define REG_LAYER2_SCROLL_X REG(OFS_LAYER2_SCROLL_X)
#define OFS_LAYER3_SCROLL_X 0x2D8
#define REG_LAYER3_SCROLL_X REG(OFS_LAYER3_SCROLL_X)

/* The plane's row at the screen's top edge. */
#define OFS_LAYER_SCROLL_Y(n) (0x21C + 0x40 * (n))
#define REG_LAYER_SCROLL_Y(n) REG(OFS_LAYER_SCROLL_Y(n))
#define OFS_LAYER0_SCROLL_Y 0x21C
#define REG_LAYER0_SCROLL_Y REG(OFS_LAYER0_SCROLL_Y)
#define OFS_LAYER1_SCROLL_Y 0x25C
#define REG_LAYER1_SCROLL_Y REG(OFS_LAYER1_SCROLL_Y)
#define OFS_LAYER2_SCROLL_Y 0x29C
#define REG_LAYER2_SCROLL_Y REG(OFS_LAYER2_SCROLL_Y)
#define OFS_LAYER3_SCROLL_Y 0x2DC
#define REG_LAYER3_SCROLL_Y REG(OFS_LAYER3_SCROLL_Y)

/* The step in u for each dot. */
#define OFS_LAYER_A(n) (0x220 + 0x40 * (n))
#define REG_LAYER_A(n) REG(OFS_LAYER_A(n))
#define OFS_LAYER0_A 0x220
#define REG_LAYER0_A REG(OFS_LAYER0_A)
#define OFS_LAYER1_A 0x260
#define REG_LAYER1_A REG(OFS_LAYER1_A)
#define OFS_LAYER2_A 0x2A0
#define REG_LAYER2_A REG(OFS_LAYER2_A)
#define OFS_LAYER3_A 0x2E0
#define REG_LAYER3_A REG(OFS_LAYER3_A)

/* The step in u for each line. */
#define OFS_LAYER_B(n) (0x224 + 0x40 * (n))
#define REG_LAYER_B(n) REG(OFS_LAYER_B(n))
#define OFS_LAYER0_B 0x224
#define REG_LAYER0_B REG(OFS_LAYER0_B)
#define OFS_LAYER1_B 0x264
#define REG_LAYER1_B REG(OFS_LAYER1_B)
#define OFS_LAYER2_B 0x2A4
#define REG_LAYER2_B REG(OFS_LAYER2_B)
#define OFS_LAYER3_B 0x2E4
#define REG_LAYER3_B REG(OFS_LAYER3_B)

/* The step in v for each dot. */
#define OFS_LAYER_C(n) (0x228 + 0x40 * (n))
#define REG_LAYER_C(n) REG(OFS_LAYER_C(n))
#define OFS_LAYER0_C 0x228
#define REG_LAYER0_C REG(OFS_LAYER0_C)
#define OFS_LAYER1_C 0x268
#define REG_LAYER1_C REG(OFS_LAYER1_C)
#define OFS_LAYER2_C 0x2A8
#define REG_LAYER2_C REG(OFS_LAYER2_C)
#define OFS_LAYER3_C 0x2E8
#define REG_LAYER3_C REG(OFS_LAYER3_C)

/* The step in v for each line. */
#define OFS_LAYER_D(n) (0x22C + 0x40 * (n))
#define REG_LAYER_D(n) REG(OFS_LAYER_D(n))
#define OFS_LAYER0_D 0x22C
#define REG_LAYER0_D REG(OFS_LAYER0_D)
#define OFS_LAYER1_D 0x26C
#define REG_LAYER1_D REG(OFS_LAYER1_D)
#define OFS_LAYER2_D 0x2AC
#define REG_LAYER2_D REG(OFS_LAYER2_D)
#define OFS_LAYER3_D 0x2EC
#define REG_LAYER3_D REG(OFS_LAYER3_D)

/* The column of the plane that the matrix turns about. */
#define OFS_LAYER_CENTER_X(n) (0x230 + 0x40 * (n))
#define REG_LAYER_CENTER_X(n) REG(OFS_LAYER_CENTER_X(n))
#define OFS_LAYER0_CENTER_X 0x230
#define REG_LAYER0_CENTER_X REG(OFS_LAYER0_CENTER_X)
#define OFS_LAYER1_CENTER_X 0x270
#define REG_LAYER1_CENTER_X REG(OFS_LAYER1_CENTER_X)
#define OFS_LAYER2_CENTER_X 0x2B0
#define REG_LAYER2_CENTER_X REG(OFS_LAYER2_CENTER_X)
#define OFS_LAYER3_CENTER_X 0x2F0
#define REG_LAYER3_CENTER_X REG(OFS_LAYER3_CENTER_X)

/* The row of the plane that the matrix turns about. */
#define OFS_LAYER_CENTER_Y(n) (0x234 + 0x40 * (n))
#define REG_LAYER_CENTER_Y(n) REG(OFS_LAYER_CENTER_Y(n))
#define OFS_LAYER0_CENTER_Y 0x234
#define REG_LAYER0_CENTER_Y REG(OFS_LAYER0_CENTER_Y)
#define OFS_LAYER1_CENTER_Y 0x274
#define REG_LAYER1_CENTER_Y REG(OFS_LAYER1_CENTER_Y)
#define OFS_LAYER2_CENTER_Y 0x2B4
#define REG_LAYER2_CENTER_Y REG(OFS_LAYER2_CENTER_Y)
#define OFS_LAYER3_CENTER_Y 0x2F4
#define REG_LAYER3_CENTER_Y REG(OFS_LAYER3_CENTER_Y)

/* ---- The trapezoid blitter. ---- */

/* The blitter's mode. */
#define OFS_BLIT_CTRL 0x400
#define REG_BLIT_CTRL REG(OFS_BLIT_CTRL)

/* The address of the target's pixel (0, 0). */
#define OFS_BLIT_DST 0x404
#define REG_BLIT_DST REG(OFS_BLIT_DST)

/* Bytes from row to row of the target. */
#define OFS_BLIT_DST_STRIDE 0x408
#define REG_BLIT_DST_STRIDE REG(OFS_BLIT_DST_STRIDE)

/* The clip rectangle's top left corner, inclusive. */
#define OFS_BLIT_CLIP_MIN 0x40C
#define REG_BLIT_CLIP_MIN REG(OFS_BLIT_CLIP_MIN)

/* The clip rectangle's bottom right corner, exclusive. */
#define OFS_BLIT_CLIP_MAX 0x410
#define REG_BLIT_CLIP_MAX REG(OFS_BLIT_CLIP_MAX)

/* Where the shape is placed. */
#define OFS_BLIT_ORIGIN 0x414
#define REG_BLIT_ORIGIN REG(OFS_BLIT_ORIGIN)

/* How many rows the shape has. */
#define OFS_BLIT_ROWS 0x418
#define REG_BLIT_ROWS REG(OFS_BLIT_ROWS)

/* The first edge in row 0, inclusive. */
#define OFS_BLIT_START 0x41C
#define REG_BLIT_START REG(OFS_BLIT_START)

/* The first edge's step per row. */
#define OFS_BLIT_SLOPE 0x420
#define REG_BLIT_SLOPE REG(OFS_BLIT_SLOPE)

/* The second edge in row 0, exclusive. */
#define OFS_BLIT_END 0x424
#define REG_BLIT_END REG(OFS_BLIT_END)

/* The second edge's step per row. */
#define OFS_BLIT_END_INC 0x428
#define REG_BLIT_END_INC REG(OFS_BLIT_END_INC)

/* The address of the source's pixel (0, 0). */
#define OFS_BLIT_SRC 0x42C
#define REG_BLIT_SRC REG(OFS_BLIT_SRC)

/* Bytes from row to row of the source. */
#define OFS_BLIT_SRC_STRIDE 0x430
#define REG_BLIT_SRC_STRIDE REG(OFS_BLIT_SRC_STRIDE)

/* Masks the source position, which repeats a pattern. */
#define OFS_BLIT_SRC_MASK 0x434
#define REG_BLIT_SRC_MASK REG(OFS_BLIT_SRC_MASK)

/* The first source column. */
#define OFS_BLIT_U 0x438
#define REG_BLIT_U REG(OFS_BLIT_U)

/* The first source row. */
#define OFS_BLIT_V 0x43C
#define REG_BLIT_V REG(OFS_BLIT_V)

/* The step in u per column. */
#define OFS_BLIT_U_COL 0x440
#define REG_BLIT_U_COL REG(OFS_BLIT_U_COL)

/* The step in v per column. */
#define OFS_BLIT_V_COL 0x444
#define REG_BLIT_V_COL REG(OFS_BLIT_V_COL)

/* The step in u per row. */
#define OFS_BLIT_U_ROW 0x448
#define REG_BLIT_U_ROW REG(OFS_BLIT_U_ROW)

/* The step in v per row. */
#define OFS_BLIT_V_ROW 0x44C
#define REG_BLIT_V_ROW REG(OFS_BLIT_V_ROW)

/* Draws one shape. The store waits until the blitter is not busy. */
#define OFS_BLIT_GO 0x450
#define REG_BLIT_GO REG(OFS_BLIT_GO)

/* Runs the list at this address, ignoring bits 0 and 1. The store waits like one to `GO`. */
#define OFS_BLIT_LIST 0x454
#define REG_BLIT_LIST REG(OFS_BLIT_LIST)

/* Whether the blitter is at work. */
#define OFS_BLIT_BUSY 0x458
#define REG_BLIT_BUSY REG(OFS_BLIT_BUSY)

/* Added to `ORIGIN`. A list cannot load it, so it moves a whole list. */
#define OFS_BLIT_OFFSET 0x45C
#define REG_BLIT_OFFSET REG(OFS_BLIT_OFFSET)

/* ---- Copies that stop the CPU until they are done. ---- */

/* The address to read next. */
#define OFS_DMA_SRC 0x500
#define REG_DMA_SRC REG(OFS_DMA_SRC)

/* The address to write next. */
#define OFS_DMA_DST 0x504
#define REG_DMA_DST REG(OFS_DMA_DST)

/* The units left to move. */
#define OFS_DMA_COUNT 0x508
#define REG_DMA_COUNT REG(OFS_DMA_COUNT)

/* Starts the transfer. */
#define OFS_DMA_GO 0x50C
#define REG_DMA_GO REG(OFS_DMA_GO)

/* ---- Tables written into the display before each picture line. ---- */

/* The channels that run. One enabled in mid-frame waits for the next frame. */
#define OFS_HDMA_ENABLE 0x520
#define REG_HDMA_ENABLE REG(OFS_HDMA_ENABLE)

/* ---- One HDMA channel. Offsets are within a channel. ---- */

/* The address of the channel's table. */
#define OFS_HDMA_TABLE(n) (0x600 + 0x10 * (n))
#define REG_HDMA_TABLE(n) REG(OFS_HDMA_TABLE(n))
#define OFS_HDMA0_TABLE 0x600
#define REG_HDMA0_TABLE REG(OFS_HDMA0_TABLE)
#define OFS_HDMA1_TABLE 0x610
#define REG_HDMA1_TABLE REG(OFS_HDMA1_TABLE)
#define OFS_HDMA2_TABLE 0x620
#define REG_HDMA2_TABLE REG(OFS_HDMA2_TABLE)
#define OFS_HDMA3_TABLE 0x630
#define REG_HDMA3_TABLE REG(OFS_HDMA3_TABLE)
#define OFS_HDMA4_TABLE 0x640
#define REG_HDMA4_TABLE REG(OFS_HDMA4_TABLE)
#define OFS_HDMA5_TABLE 0x650
#define REG_HDMA5_TABLE REG(OFS_HDMA5_TABLE)
#define OFS_HDMA6_TABLE 0x660
#define REG_HDMA6_TABLE REG(OFS_HDMA6_TABLE)
#define OFS_HDMA7_TABLE 0x670
#define REG_HDMA7_TABLE REG(OFS_HDMA7_TABLE)

/* The address that a record's first word goes to; the others follow it. */
#define OFS_HDMA_DST(n) (0x604 + 0x10 * (n))
#define REG_HDMA_DST(n) REG(OFS_HDMA_DST(n))
#define OFS_HDMA0_DST 0x604
#define REG_HDMA0_DST REG(OFS_HDMA0_DST)
#define OFS_HDMA1_DST 0x614
#define REG_HDMA1_DST REG(OFS_HDMA1_DST)
#define OFS_HDMA2_DST 0x624
#define REG_HDMA2_DST REG(OFS_HDMA2_DST)
#define OFS_HDMA3_DST 0x634
#define REG_HDMA3_DST REG(OFS_HDMA3_DST)
#define OFS_HDMA4_DST 0x644
#define REG_HDMA4_DST REG(OFS_HDMA4_DST)
#define OFS_HDMA5_DST 0x654
#define REG_HDMA5_DST REG(OFS_HDMA5_DST)
#define OFS_HDMA6_DST 0x664
#define REG_HDMA6_DST REG(OFS_HDMA6_DST)
#define OFS_HDMA7_DST 0x674
#define REG_HDMA7_DST REG(OFS_HDMA7_DST)

/* The size of a record. */
#define OFS_HDMA_LENGTH(n) (0x608 + 0x10 * (n))
#define REG_HDMA_LENGTH(n) REG(OFS_HDMA_LENGTH(n))
#define OFS_HDMA0_LENGTH 0x608
#define REG_HDMA0_LENGTH REG(OFS_HDMA0_LENGTH)
#define OFS_HDMA1_LENGTH 0x618
#define REG_HDMA1_LENGTH REG(OFS_HDMA1_LENGTH)
#define OFS_HDMA2_LENGTH 0x628
#define REG_HDMA2_LENGTH REG(OFS_HDMA2_LENGTH)
#define OFS_HDMA3_LENGTH 0x638
#define REG_HDMA3_LENGTH REG(OFS_HDMA3_LENGTH)
#define OFS_HDMA4_LENGTH 0x648
#define REG_HDMA4_LENGTH REG(OFS_HDMA4_LENGTH)
#define OFS_HDMA5_LENGTH 0x658
#define REG_HDMA5_LENGTH REG(OFS_HDMA5_LENGTH)
#define OFS_HDMA6_LENGTH 0x668
#define REG_HDMA6_LENGTH REG(OFS_HDMA6_LENGTH)
#define OFS_HDMA7_LENGTH 0x678
#define REG_HDMA7_LENGTH REG(OFS_HDMA7_LENGTH)

/* ---- A value in the low byte. ---- */
#define LOW_BYTE_VALUE(value) SLOPE7_FIELD(value, LOW_BYTE_VALUE_SHIFT, LOW_BYTE_VALUE_MASK) /* The byte. */
#define LOW_BYTE_VALUE_SHIFT 0
#define LOW_BYTE_VALUE_MASK 0xFF

/* ---- The buttons of one pad. ---- */
#define BUTTON_UP 0x1 /* Up is held. */
#define BUTTON_DOWN 0x2 /* Down is held. */
#define BUTTON_LEFT 0x4 /* Left is held. */
#define BUTTON_RIGHT 0x8 /* Right is held. */
#define BUTTON_A 0x10 /* A is held. */
#define BUTTON_B 0x20 /* B is held. */
#define BUTTON_X 0x40 /* X is held. */
#define BUTTON_Y 0x80 /* Y is held. */
#define BUTTON_L 0x100 /* L is held. */
#define BUTTON_R 0x200 /* R is held. */
#define BUTTON_SELECT 0x400 /* Select is held. */
#define BUTTON_START 0x800 /* Start is held. */

/* ---- Both pads. ---- */
#define PAD_ONE(value) SLOPE7_FIELD(value, PAD_ONE_SHIFT, PAD_ONE_MASK) /* Pad 1: up, down, left, right, A, B, X, Y, L, R, select, start. */
#define PAD_ONE_SHIFT 0
#define PAD_ONE_MASK 0xFFF
#define PAD_TWO(value) SLOPE7_FIELD(value, PAD_TWO_SHIFT, PAD_TWO_MASK) /* Pad 2, likewise. */
#define PAD_TWO_SHIFT 16
#define PAD_TWO_MASK 0xFFF0000

/* ---- A position of the beam. ---- */
#define BEAM_DOT(value) SLOPE7_FIELD(value, BEAM_DOT_SHIFT, BEAM_DOT_MASK) /* 0 to 340. */
#define BEAM_DOT_SHIFT 0
#define BEAM_DOT_MASK 0x1FF
#define BEAM_LINE(value) SLOPE7_FIELD(value, BEAM_LINE_SHIFT, BEAM_LINE_MASK) /* 0 to 261. */
#define BEAM_LINE_SHIFT 16
#define BEAM_LINE_MASK 0x1FF0000

/* ---- The causes of an interrupt. ---- */
#define IRQ_VBLANK 0x1 /* The first cycle of line 224. */
#define IRQ_HBLANK 0x2 /* Cycle 1,024 of lines 0 to 223. */
#define IRQ_RASTER 0x4 /* The first cycle of the dot that `RASTER` names. */
#define IRQ_BLIT 0x8 /* The blitter's last slot. */

/* ---- What a screen shows. ---- */
#define SOURCE_LAYER0 0x1 /* Layer 0. */
#define SOURCE_LAYER1 0x2 /* Layer 1. */
#define SOURCE_LAYER2 0x4 /* Layer 2. */
#define SOURCE_LAYER3 0x8 /* Layer 3. */
#define SOURCE_SPRITES 0x10 /* The sprites. */

/* ---- A colour. ---- */
#define COLOR_RED(value) SLOPE7_FIELD(value, COLOR_RED_SHIFT, COLOR_RED_MASK) /* 0 to 31. */
#define COLOR_RED_SHIFT 0
#define COLOR_RED_MASK 0x1F
#define COLOR_GREEN(value) SLOPE7_FIELD(value, COLOR_GREEN_SHIFT, COLOR_GREEN_MASK) /* 0 to 31. */
#define COLOR_GREEN_SHIFT 5
#define COLOR_GREEN_MASK 0x3E0
#define COLOR_BLUE(value) SLOPE7_FIELD(value, COLOR_BLUE_SHIFT, COLOR_BLUE_MASK) /* 0 to 31. */
#define COLOR_BLUE_SHIFT 10
#define COLOR_BLUE_MASK 0x7C00

/* ---- Which dots are blended, and how. ---- */
#define BLEND_LAYER0 0x1 /* Blends layer 0. */
#define BLEND_LAYER1 0x2 /* Blends layer 1. */
#define BLEND_LAYER2 0x4 /* Blends layer 2. */
#define BLEND_LAYER3 0x8 /* Blends layer 3. */
#define BLEND_SPRITES 0x10 /* Blends the sprites. */
#define BLEND_BACKDROP 0x20 /* Blends the backdrop. */
#define BLEND_SUBTRACT 0x100 /* Subtracts the operand instead of adding it. */
#define BLEND_HALF 0x200 /* Halves the result. */
#define BLEND_USE_SUB 0x400 /* The operand is the sub screen where it has a pixel, else `FIXED`. */
#define BLEND_MIX 0x800 /* Mixes by `WEIGHT`, ignoring `SUBTRACT` and `HALF`. */
#define BLEND_SKIP(value) SLOPE7_FIELD(value, BLEND_SKIP_SHIFT, BLEND_SKIP_MASK) /* Where nothing is blended. */
#define BLEND_SKIP_SHIFT 16
#define BLEND_SKIP_MASK 0xF0000
#define BLEND_BLACK(value) SLOPE7_FIELD(value, BLEND_BLACK_SHIFT, BLEND_BLACK_MASK) /* Where the main colour becomes 0. */
#define BLEND_BLACK_SHIFT 20
#define BLEND_BLACK_MASK 0xF00000
#define BLEND_WEIGHT(value) SLOPE7_FIELD(value, BLEND_WEIGHT_SHIFT, BLEND_WEIGHT_MASK) /* The operand's share of a mix in sixteenths, at most 16. */
#define BLEND_WEIGHT_SHIFT 24
#define BLEND_WEIGHT_MASK 0x1F000000

/* ---- The brightness. ---- */
#define BRIGHTNESS_LEVEL(value) SLOPE7_FIELD(value, BRIGHTNESS_LEVEL_SHIFT, BRIGHTNESS_LEVEL_MASK) /* 0 is black, 15 is full. */
#define BRIGHTNESS_LEVEL_SHIFT 0
#define BRIGHTNESS_LEVEL_MASK 0xF

/* ---- A window: a run of columns. ---- */
#define WINDOW_LEFT(value) SLOPE7_FIELD(value, WINDOW_LEFT_SHIFT, WINDOW_LEFT_MASK) /* The first column inside. */
#define WINDOW_LEFT_SHIFT 0
#define WINDOW_LEFT_MASK 0xFF
#define WINDOW_RIGHT(value) SLOPE7_FIELD(value, WINDOW_RIGHT_SHIFT, WINDOW_RIGHT_MASK) /* The last column inside. */
#define WINDOW_RIGHT_SHIFT 8
#define WINDOW_RIGHT_MASK 0xFF00

/* ---- Where each source is hidden. ---- */
#define HIDE_LAYER0(value) SLOPE7_FIELD(value, HIDE_LAYER0_SHIFT, HIDE_LAYER0_MASK) /* Layer 0. */
#define HIDE_LAYER0_SHIFT 0
#define HIDE_LAYER0_MASK 0xF
#define HIDE_LAYER1(value) SLOPE7_FIELD(value, HIDE_LAYER1_SHIFT, HIDE_LAYER1_MASK) /* Layer 1. */
#define HIDE_LAYER1_SHIFT 4
#define HIDE_LAYER1_MASK 0xF0
#define HIDE_LAYER2(value) SLOPE7_FIELD(value, HIDE_LAYER2_SHIFT, HIDE_LAYER2_MASK) /* Layer 2. */
#define HIDE_LAYER2_SHIFT 8
#define HIDE_LAYER2_MASK 0xF00
#define HIDE_LAYER3(value) SLOPE7_FIELD(value, HIDE_LAYER3_SHIFT, HIDE_LAYER3_MASK) /* Layer 3. */
#define HIDE_LAYER3_SHIFT 12
#define HIDE_LAYER3_MASK 0xF000
#define HIDE_SPRITES(value) SLOPE7_FIELD(value, HIDE_SPRITES_SHIFT, HIDE_SPRITES_MASK) /* The sprites. */
#define HIDE_SPRITES_SHIFT 16
#define HIDE_SPRITES_MASK 0xF0000

/* ---- The depth of each of the sprites' priorities. ---- */
#define SPRITE_DEPTH_PRIORITY0(value) SLOPE7_FIELD(value, SPRITE_DEPTH_PRIORITY0_SHIFT, SPRITE_DEPTH_PRIORITY0_MASK) /* The depth of priority 0. */
#define SPRITE_DEPTH_PRIORITY0_SHIFT 0
#define SPRITE_DEPTH_PRIORITY0_MASK 0xF
#define SPRITE_DEPTH_PRIORITY1(value) SLOPE7_FIELD(value, SPRITE_DEPTH_PRIORITY1_SHIFT, SPRITE_DEPTH_PRIORITY1_MASK) /* The depth of priority 1. */
#define SPRITE_DEPTH_PRIORITY1_SHIFT 4
#define SPRITE_DEPTH_PRIORITY1_MASK 0xF0
#define SPRITE_DEPTH_PRIORITY2(value) SLOPE7_FIELD(value, SPRITE_DEPTH_PRIORITY2_SHIFT, SPRITE_DEPTH_PRIORITY2_MASK) /* The depth of priority 2. */
#define SPRITE_DEPTH_PRIORITY2_SHIFT 8
#define SPRITE_DEPTH_PRIORITY2_MASK 0xF00
#define SPRITE_DEPTH_PRIORITY3(value) SLOPE7_FIELD(value, SPRITE_DEPTH_PRIORITY3_SHIFT, SPRITE_DEPTH_PRIORITY3_MASK) /* The depth of priority 3. */
#define SPRITE_DEPTH_PRIORITY3_SHIFT 12
#define SPRITE_DEPTH_PRIORITY3_MASK 0xF000

/* ---- A place in the palette. ---- */
#define PALETTE_BASE_ENTRY(value) SLOPE7_FIELD(value, PALETTE_BASE_ENTRY_SHIFT, PALETTE_BASE_ENTRY_MASK) /* The first entry. */
#define PALETTE_BASE_ENTRY_SHIFT 0
#define PALETTE_BASE_ENTRY_MASK 0x3FF

/* ---- A layer's mode. ---- */
#define LAYER_BITMAP 0x1 /* The plane is a bitmap, not a tile map. */
#define LAYER_MATRIX 0x2 /* Sends the plane through the Mode 7 matrix; layers 0 and 1 only. */
#define LAYER_SNES_MATH 0x4 /* The matrix rounds as the SNES does. */
#define LAYER_INDEX_PRIORITY 0x8 /* At 8 bpp, bit 7 of a pixel is its priority. */
#define LAYER_BPP(value) SLOPE7_FIELD(value, LAYER_BPP_SHIFT, LAYER_BPP_MASK) /* Bits a pixel. */
#define LAYER_BPP_SHIFT 4
#define LAYER_BPP_MASK 0x30
#define LAYER_BPP_1 0x0
#define LAYER_BPP_2 0x10
#define LAYER_BPP_4 0x20
#define LAYER_BPP_8 0x30
#define LAYER_OUTSIDE(value) SLOPE7_FIELD(value, LAYER_OUTSIDE_SHIFT, LAYER_OUTSIDE_MASK) /* What lies outside the plane. */
#define LAYER_OUTSIDE_SHIFT 6
#define LAYER_OUTSIDE_MASK 0xC0
#define LAYER_OUTSIDE_WRAP 0x0
#define LAYER_OUTSIDE_TRANSPARENT 0x40
#define LAYER_OUTSIDE_TILE0 0x80
#define LAYER_OUTSIDE_FOLD 0xC0
#define LAYER_FLIP_X 0x100 /* Mirrors the screen left to right. */
#define LAYER_FLIP_Y 0x200 /* Mirrors the screen top to bottom. */
#define LAYER_WIDTH(value) SLOPE7_FIELD(value, LAYER_WIDTH_SHIFT, LAYER_WIDTH_MASK) /* The plane is `8 << WIDTH` pixels wide; above 9 acts as 9. */
#define LAYER_WIDTH_SHIFT 12
#define LAYER_WIDTH_MASK 0xF000
#define LAYER_HEIGHT(value) SLOPE7_FIELD(value, LAYER_HEIGHT_SHIFT, LAYER_HEIGHT_MASK) /* The plane is `8 << HEIGHT` pixels high; above 9 acts as 9. */
#define LAYER_HEIGHT_SHIFT 16
#define LAYER_HEIGHT_MASK 0xF0000
#define LAYER_MOSAIC(value) SLOPE7_FIELD(value, LAYER_MOSAIC_SHIFT, LAYER_MOSAIC_MASK) /* The side of a mosaic block, minus 1. */
#define LAYER_MOSAIC_SHIFT 20
#define LAYER_MOSAIC_MASK 0xF00000

/* ---- The depth of each of a layer's priorities. ---- */
#define DEPTH_PRIORITY0(value) SLOPE7_FIELD(value, DEPTH_PRIORITY0_SHIFT, DEPTH_PRIORITY0_MASK) /* The depth of priority 0. */
#define DEPTH_PRIORITY0_SHIFT 0
#define DEPTH_PRIORITY0_MASK 0xF
#define DEPTH_PRIORITY1(value) SLOPE7_FIELD(value, DEPTH_PRIORITY1_SHIFT, DEPTH_PRIORITY1_MASK) /* The depth of priority 1. */
#define DEPTH_PRIORITY1_SHIFT 4
#define DEPTH_PRIORITY1_MASK 0xF0

/* ---- A 16-bit entry of a tile map. ---- */
#define MAP_TILE(value) SLOPE7_FIELD(value, MAP_TILE_SHIFT, MAP_TILE_MASK) /* The tile number. */
#define MAP_TILE_SHIFT 0
#define MAP_TILE_MASK 0x3FF
#define MAP_PALETTE(value) SLOPE7_FIELD(value, MAP_PALETTE_SHIFT, MAP_PALETTE_MASK) /* Adds `PALETTE << bpp` to each index. */
#define MAP_PALETTE_SHIFT 10
#define MAP_PALETTE_MASK 0x1C00
#define MAP_PRIORITY 0x2000 /* Uses the layer's second depth. */
#define MAP_FLIP_X 0x4000 /* Mirrors the tile left to right. */
#define MAP_FLIP_Y 0x8000 /* Mirrors the tile top to bottom. */

/* ---- A position in pixels, as in a sprite's first word. ---- */
#define POINT_X(value) SLOPE7_FIELD(value, POINT_X_SHIFT, POINT_X_MASK) /* The column. */
#define POINT_X_SHIFT 0
#define POINT_X_MASK 0xFFFF
#define POINT_Y(value) SLOPE7_FIELD(value, POINT_Y_SHIFT, POINT_Y_MASK) /* The row. */
#define POINT_Y_SHIFT 16
#define POINT_Y_MASK 0xFFFF0000

/* ---- A sprite's second word. ---- */
#define SPRITE_TILE(value) SLOPE7_FIELD(value, SPRITE_TILE_SHIFT, SPRITE_TILE_MASK) /* The pixels start at byte `32 * TILE` of tile memory. */
#define SPRITE_TILE_SHIFT 0
#define SPRITE_TILE_MASK 0x1FFF
#define SPRITE_WIDTH(value) SLOPE7_FIELD(value, SPRITE_WIDTH_SHIFT, SPRITE_WIDTH_MASK) /* The width in pixels. */
#define SPRITE_WIDTH_SHIFT 13
#define SPRITE_WIDTH_MASK 0x6000
#define SPRITE_WIDTH_8 0x0
#define SPRITE_WIDTH_16 0x2000
#define SPRITE_WIDTH_32 0x4000
#define SPRITE_WIDTH_64 0x6000
#define SPRITE_HEIGHT(value) SLOPE7_FIELD(value, SPRITE_HEIGHT_SHIFT, SPRITE_HEIGHT_MASK) /* The height in pixels. */
#define SPRITE_HEIGHT_SHIFT 15
#define SPRITE_HEIGHT_MASK 0x18000
#define SPRITE_HEIGHT_8 0x0
#define SPRITE_HEIGHT_16 0x8000
#define SPRITE_HEIGHT_32 0x10000
#define SPRITE_HEIGHT_64 0x18000
#define SPRITE_FLIP_X 0x20000 /* Mirrors the sprite left to right. */
#define SPRITE_FLIP_Y 0x40000 /* Mirrors the sprite top to bottom. */
#define SPRITE_BPP8 0x80000 /* 8 bits a pixel, not 4. */
#define SPRITE_PRIORITY(value) SLOPE7_FIELD(value, SPRITE_PRIORITY_SHIFT, SPRITE_PRIORITY_MASK) /* Selects one of the four sprite depths. */
#define SPRITE_PRIORITY_SHIFT 20
#define SPRITE_PRIORITY_MASK 0x300000
#define SPRITE_PALETTE(value) SLOPE7_FIELD(value, SPRITE_PALETTE_SHIFT, SPRITE_PALETTE_MASK) /* Adds `16 * PALETTE` to each index. */
#define SPRITE_PALETTE_SHIFT 22
#define SPRITE_PALETTE_MASK 0x3C00000
#define SPRITE_BLEND 0x4000000 /* The sprite may be blended. */
#define SPRITE_LINEAR 0x8000000 /* The pixels are a bitmap of the sprite's width, not tiles. */
#define SPRITE_ENABLE 0x80000000 /* The sprite is shown. */

/* ---- The blitter's mode. ---- */
#define BLIT_FILL 0x1 /* Writes `COLOR` and reads no source. */
#define BLIT_KEYED 0x2 /* A source pixel of 0 leaves the target alone. */
#define BLIT_FLIP_X 0x4 /* Mirrors the shape left to right about the origin. */
#define BLIT_FLIP_Y 0x8 /* Mirrors the shape top to bottom about the origin. */
#define BLIT_TRANSPOSE 0x10 /* The shape's rows run down the target. */
#define BLIT_GRID 0x20 /* The source stays put instead of sliding with the first edge. */
#define BLIT_COLOR(value) SLOPE7_FIELD(value, BLIT_COLOR_SHIFT, BLIT_COLOR_MASK) /* The fill colour, or what is added to each source pixel. */
#define BLIT_COLOR_SHIFT 8
#define BLIT_COLOR_MASK 0xFF00

/* ---- The height of a shape. ---- */
#define BLIT_ROWS_COUNT(value) SLOPE7_FIELD(value, BLIT_ROWS_COUNT_SHIFT, BLIT_ROWS_COUNT_MASK) /* How many rows. */
#define BLIT_ROWS_COUNT_SHIFT 0
#define BLIT_ROWS_COUNT_MASK 0xFFFF

/* ---- What source positions are masked with. ---- */
#define SRC_MASK_U(value) SLOPE7_FIELD(value, SRC_MASK_U_SHIFT, SRC_MASK_U_MASK) /* The mask for u. */
#define SRC_MASK_U_SHIFT 0
#define SRC_MASK_U_MASK 0xFFFF
#define SRC_MASK_V(value) SLOPE7_FIELD(value, SRC_MASK_V_SHIFT, SRC_MASK_V_MASK) /* The mask for v. */
#define SRC_MASK_V_SHIFT 16
#define SRC_MASK_V_MASK 0xFFFF0000

/* ---- The blitter's state. ---- */
#define BLIT_STATUS_BUSY 0x1 /* A shape or list is being drawn. */

/* ---- The header of a command in a blit list; 0 ends the list. ---- */
#define LIST_LOAD(value) SLOPE7_FIELD(value, LIST_LOAD_SHIFT, LIST_LOAD_MASK) /* Bit j: a word for the register at `0x400 + 4 * j` follows. */
#define LIST_LOAD_SHIFT 0
#define LIST_LOAD_MASK 0xFFFFF
#define LIST_DRAW 0x80000000 /* Draws a shape after loading. */

/* ---- How a DMA transfer moves its data. ---- */
#define DMA_UNIT(value) SLOPE7_FIELD(value, DMA_UNIT_SHIFT, DMA_UNIT_MASK) /* The size of a unit. */
#define DMA_UNIT_SHIFT 0
#define DMA_UNIT_MASK 0x3
#define DMA_UNIT_BYTE 0x0
#define DMA_UNIT_HALF 0x1
#define DMA_UNIT_WORD 0x2
#define DMA_UNIT_ALSO_WORD 0x3
#define DMA_FILL 0x4 /* The source address stays. */

/* ---- A set of HDMA channels. ---- */
#define HDMA_CHANNEL0 0x1 /* Channel 0. */
#define HDMA_CHANNEL1 0x2 /* Channel 1. */
#define HDMA_CHANNEL2 0x4 /* Channel 2. */
#define HDMA_CHANNEL3 0x8 /* Channel 3. */
#define HDMA_CHANNEL4 0x10 /* Channel 4. */
#define HDMA_CHANNEL5 0x20 /* Channel 5. */
#define HDMA_CHANNEL6 0x40 /* Channel 6. */
#define HDMA_CHANNEL7 0x80 /* Channel 7. */

/* ---- The size of an HDMA record. ---- */
#define HDMA_LENGTH_LAST_WORD(value) SLOPE7_FIELD(value, HDMA_LENGTH_LAST_WORD_SHIFT, HDMA_LENGTH_LAST_WORD_MASK) /* Words in a record, minus 1. */
#define HDMA_LENGTH_LAST_WORD_SHIFT 0
#define HDMA_LENGTH_LAST_WORD_MASK 0xF

/* ---- The header of an entry in an HDMA table. ---- */
#define HDMA_LINES(value) SLOPE7_FIELD(value, HDMA_LINES_SHIFT, HDMA_LINES_MASK) /* How many lines the entry lasts; 0 ends the table. */
#define HDMA_LINES_SHIFT 0
#define HDMA_LINES_MASK 0xFFFF
#define HDMA_EACH_LINE 0x10000 /* There is a record for each line, not only for the first. */
#define HDMA_INDIRECT 0x20000 /* The next word is the address of the records. */

#endif
