/* The smallest Mode 7 and blitter program, on raw registers: the blitter draws nested trapezoids that sway,
   and the matrix turns them. Left and right steer. */
#include "slope7_regs.h"

/* Sets a register. s0 holds REGISTERS_BASE throughout. */
.macro put register, value
    li t0, \value
    sw t0, \register(s0)
.endm

.text
.globl _start
_start:
    li s0, REGISTERS_BASE
    li t1, PALETTE_BASE
.irp color, 1, 2, 3, 4, 5, 6        /* From crimson to pale yellow. */
    li t0, COLOR_RED(25 + \color) | COLOR_GREEN(5 * \color) | COLOR_BLUE(4 + \color * \color / 2)
    sh t0, 2 * \color(t1)
.endr
    put OFS_BACKDROP, (COLOR_RED(5)|COLOR_GREEN(6)|COLOR_BLUE(15))

    /* Layer 0 shows a bitmap of 64 by 64 bytes, repeated, with its (0, 0) in the middle of the screen. */
    put OFS_LAYER0_CTRL, (LAYER_BITMAP|LAYER_BPP_8|LAYER_WIDTH(3)|LAYER_HEIGHT(3)|LAYER_MATRIX)
    put OFS_LAYER0_MAP, VRAM_BASE
    put OFS_LAYER0_SCROLL_X, (-SCREEN_WIDTH/2*FIXED_ONE)
    put OFS_LAYER0_SCROLL_Y, (-SCREEN_HEIGHT/2*FIXED_ONE)
    put OFS_MAIN, SOURCE_LAYER0

    /* In row i a shape runs from START + i * SLOPE to END + i * END_INC. */
    put OFS_BLIT_DST, VRAM_BASE
    put OFS_BLIT_DST_STRIDE, 64
    put OFS_BLIT_CLIP_MAX, (POINT_X(64)|POINT_Y(64))
    put OFS_BLIT_ORIGIN, (POINT_X(32)|POINT_Y(12))
    put OFS_BLIT_ROWS, 40

    /* Let vblank end wfi. Interrupts stay off in mstatus, so no handler is needed. */
    put OFS_IRQ_ENABLE, IRQ_VBLANK
    li t0, 1 << 11
    csrs mie, t0

    li s1, 0                        /* The sine of the angle. */
    li s2, FIXED_ONE                /* Its cosine. */

frame:
    put OFS_IRQ_PENDING, IRQ_VBLANK
    wfi

    li a0, 1                        /* The speed of turning. */
    lw t1, OFS_PAD(s0)
    andi t0, t1, BUTTON_LEFT
    beqz t0, 1f
    li a0, 4
1:  andi t0, t1, BUTTON_RIGHT
    beqz t0, 2f
    li a0, -4

    /* Two small shears turn (cosine, sine) and keep its length. */
2:  mul t0, s1, a0
    srai t0, t0, 7
    sub s2, s2, t0
    mul t0, s2, a0
    srai t0, t0, 7
    add s1, s1, t0
    sw s2, OFS_LAYER0_A(s0)
    neg t0, s1
    sw t0, OFS_LAYER0_B(s0)
    sw s1, OFS_LAYER0_C(s0)
    sw s2, OFS_LAYER0_D(s0)

    /* Each shape is narrower than the last. The first has colour 0, so it erases the old picture. */
    srai a0, s1, 2                  /* The lean. */
    li a1, 7 * FIXED_ONE            /* Half of the first row's width. */
    li a2, BLIT_FILL | BLIT_COLOR(0)
shape:
    neg t0, a1
    sw t0, OFS_BLIT_START(s0)
    sw a1, OFS_BLIT_END(s0)
    srai t1, a1, 5                  /* How fast each edge spreads. */
    sub t0, a0, t1
    sw t0, OFS_BLIT_SLOPE(s0)
    add t0, a0, t1
    sw t0, OFS_BLIT_END_INC(s0)
    sw a2, OFS_BLIT_CTRL(s0)
    sw zero, OFS_BLIT_GO(s0)        /* This waits until the last shape is done. */
    addi a2, a2, BLIT_COLOR(1)
    li t0, FIXED_ONE
    sub a1, a1, t0
    bnez a1, shape
    j frame
