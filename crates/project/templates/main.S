/* Circles over art/floor.png. Left and right turn, and up and down move in and out. */
#include "slope7.h"

/* Each piece of art in slope7.toml has an include file. */
#include "floor.inc"

#define SKY (COLOR_RED(7) | COLOR_GREEN(13) | COLOR_BLUE(25))
#define HAZE (COLOR_RED(27) | COLOR_GREEN(29) | COLOR_BLUE(31))
#define HORIZON 56
#define FLOOR_LINES (SCREEN_HEIGHT - HORIZON)
#define FIRST_Z 8 /* The floor starts this far below the true horizon, where its numbers are still small. */
#define FOCAL 168 /* The depth at which a pixel of the picture is as wide as a dot. */

/* Lengths follow the picture's size, so that any picture looks right. */
.equ SIZE, (FLOOR_WIDTH + FLOOR_HEIGHT) / 2

/* Sets a register. s0 holds REGISTERS_BASE throughout. */
.macro put register, value
    li t0, \value
    sw t0, \register(s0)
.endm

.macro upload data, address, words
    la t0, \data
    sw t0, OFS_DMA_SRC(s0)
    put OFS_DMA_DST, \address
    put OFS_DMA_COUNT, \words
    put OFS_DMA_GO, DMA_UNIT_WORD
.endm

.macro channel number, table, register, words
    la t0, \table
    sw t0, OFS_HDMA_TABLE(\number)(s0)
    put OFS_HDMA_DST(\number), \register
    put OFS_HDMA_LENGTH(\number), (\words-1)
.endm

/* result = 1 while `more` is held, -1 while `less` is. */
.macro axis result, less, more
    lw t0, OFS_PAD(s0)
    andi \result, t0, \more
    snez \result, \result
    andi t0, t0, \less
    snez t0, t0
    sub \result, \result, t0
.endm

/* result = a * b in 16.16 fixed point. */
.macro fixed_mul result, a, b
    mulh t0, \a, \b
    mul \result, \a, \b
    slli t0, t0, 16
    srli \result, \result, 16
    or \result, \result, t0
.endm

.text
.globl main
main:
    li s0, REGISTERS_BASE
    upload floor_palette, PALETTE_BASE, FLOOR_PALETTE_WORDS
    upload floor_tiles, TILES_BASE, FLOOR_TILES_WORDS
    upload floor_map, VRAM_BASE, FLOOR_MAP_WORDS
.ifdef FLOOR_BLOCK_SIDE
.warning "The floor is larger than a plane, so only its top left is shown. Set max-size in slope7.toml."
.endif
    /* A plane's sides are powers of two. Art of another size would repeat with gaps. */
.if FLOOR_WIDTH * FLOOR_HEIGHT == FLOOR_PLANE_WIDTH * FLOOR_PLANE_HEIGHT
    put OFS_LAYER0_CTRL, (FLOOR_CTRL|LAYER_MATRIX)
.else
    put OFS_LAYER0_CTRL, (FLOOR_CTRL|LAYER_MATRIX|LAYER_OUTSIDE_TRANSPARENT)
.endif
    put OFS_LAYER0_TILES, TILES_BASE
    put OFS_LAYER0_MAP, VRAM_BASE
    put OFS_FIXED, HAZE
    channel 0, matrices, REG_LAYER0_A, 4
    channel 1, sky_and_floor, REG_MAIN, 3
    channel 2, haze, REG_BLEND, 1
    put OFS_IRQ_ENABLE, IRQ_VBLANK
    li t0, 1 << 11                  /* Lets an enabled cause end wfi. */
    csrs mie, t0

    li s1, 0                        /* The sine of the heading. */
    li s2, FIXED_ONE                /* Its cosine. */
    li s3, SIZE * FIXED_ONE / 3 * 2 /* The distance from the picture's middle. */
    li s4, SIZE * FIXED_ONE / 3     /* The height. */

frame:
    put OFS_IRQ_PENDING, IRQ_VBLANK
    wfi
    put OFS_HDMA_ENABLE, 0b111

    axis a0, BUTTON_UP, BUTTON_DOWN
    li t0, SIZE * FIXED_ONE / 128
    mul a0, a0, t0
    add s3, s3, a0

    /* Two small shears turn (cosine, sine) and keep its length. */
    axis a0, BUTTON_LEFT, BUTTON_RIGHT
    slli a0, a0, 2
    addi a0, a0, 1
    li t1, 160
    mul t0, s1, a0
    div t0, t0, t1
    sub s2, s2, t0
    mul t0, s2, a0
    div t0, t0, t1
    add s1, s1, t0

    /* The plane turns about the eye, which lies under the middle of the horizon. */
    fixed_mul a0, s3, s1
    li t0, FLOOR_WIDTH * FIXED_ONE / 2
    sub a0, t0, a0
    sw a0, OFS_LAYER0_CENTER_X(s0)
    li t0, SCREEN_WIDTH / 2 * FIXED_ONE
    sub a0, a0, t0
    sw a0, OFS_LAYER0_SCROLL_X(s0)
    fixed_mul a0, s3, s2
    li t0, FLOOR_HEIGHT * FIXED_ONE / 2
    add a0, t0, a0
    sw a0, OFS_LAYER0_CENTER_Y(s0)
    li t0, (HORIZON - FIRST_Z) * FIXED_ONE
    sub a0, a0, t0
    sw a0, OFS_LAYER0_SCROLL_Y(s0)

    /* z lines below the horizon, a dot is height / z wide and the floor is FOCAL such dots away. */
    fixed_mul a0, s4, s2
    fixed_mul a1, s4, s1
    la a2, records
    li a3, FIRST_Z
    li a4, FIRST_Z + FLOOR_LINES
    li a5, FOCAL
line:
    div t0, a0, a3
    div t1, a1, a3
    sw t0, 0(a2)                    /* A */
    sw t1, 8(a2)                    /* C */
    mul t1, t1, a5
    div t1, t1, a3
    sw t1, 4(a2)                    /* B = C * FOCAL / z */
    mul t0, t0, a5
    div t0, t0, a3
    neg t0, t0
    sw t0, 12(a2)                   /* D = -A * FOCAL / z */
    addi a2, a2, 16
    addi a3, a3, 1
    bne a3, a4, line
    j frame

/* The HDMA tables. An entry is a header, then its records, and 0 ends a table. */
.data
.balign 4
matrices:
    .word HORIZON, 0, 0, 0, 0
    .word FLOOR_LINES | HDMA_EACH_LINE
records:
    .space FLOOR_LINES * 16
    .word 0

sky_and_floor: /* MAIN, SUB and BACKDROP. */
    .word HORIZON, 0, 0, SKY
    .word FLOOR_LINES, SOURCE_LAYER0, 0, FLOOR_BACKDROP
    .word 0

haze:
    .word HORIZON - 32, 0
.irp weight, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 15, 13, 11, 9, 7, 6, 5, 4, 3, 2, 1, 0
    .word 2, BLEND_MIX | BLEND_LAYER0 | BLEND_BACKDROP | BLEND_WEIGHT(\weight)
.endr
    .word 0
