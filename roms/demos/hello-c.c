/* The smallest Mode 7 and blitter program, on raw registers: the blitter draws a pinwheel, and the matrix
   turns it. Left and right steer, and up and down zoom. */
#include "slope7_regs.h"

int main(void) {
  volatile uint16_t *palette = (uint16_t *)PALETTE_BASE;
  palette[1] = COLOR_RED(31) | COLOR_GREEN(17) | COLOR_BLUE(5);
  palette[2] = COLOR_RED(30) | COLOR_GREEN(29) | COLOR_BLUE(24);
  REG_BACKDROP = COLOR_RED(5) | COLOR_GREEN(6) | COLOR_BLUE(15);

  /* Layer 0 shows a bitmap of 64 by 64 bytes, repeated without end. */
  REG_LAYER0_CTRL = LAYER_BITMAP | LAYER_BPP_8 | LAYER_WIDTH(3) | LAYER_HEIGHT(3) | LAYER_MATRIX;
  REG_LAYER0_MAP = VRAM_BASE;

  /* In row i a shape runs from START + i * SLOPE to END + i * END_INC. Flips turn it about ORIGIN. */
  REG_BLIT_DST = VRAM_BASE;
  REG_BLIT_DST_STRIDE = 64;
  REG_BLIT_CLIP_MAX = POINT_X(64) | POINT_Y(64);
  REG_BLIT_ORIGIN = POINT_X(32) | POINT_Y(32);
  REG_BLIT_ROWS = 28;
  REG_BLIT_END_INC = FIXED_ONE;
  const uint32_t turns[] = {0, BLIT_TRANSPOSE | BLIT_FLIP_X, BLIT_FLIP_X | BLIT_FLIP_Y, BLIT_TRANSPOSE | BLIT_FLIP_Y};
  for (int blade = 0; blade < 4; blade++) {
    REG_BLIT_CTRL = BLIT_FILL | BLIT_COLOR(1 + blade % 2) | turns[blade];
    REG_BLIT_GO = 0;
  }

  /* The plane turns about its (0, 0), which this puts in the middle of the screen. */
  REG_LAYER0_SCROLL_X = -SCREEN_WIDTH / 2 * FIXED_ONE;
  REG_LAYER0_SCROLL_Y = -SCREEN_HEIGHT / 2 * FIXED_ONE;
  REG_MAIN = SOURCE_LAYER0;

  /* Let vblank end wfi. Interrupts stay off in mstatus, so no handler is needed. */
  REG_IRQ_ENABLE = IRQ_VBLANK;
  __asm__ volatile("csrs mie, %0" : : "r"(1 << 11));

  int cosine = FIXED_ONE, sine = 0, scale = 160;
  for (;;) {
    REG_IRQ_PENDING = IRQ_VBLANK;
    __asm__ volatile("wfi");

    uint32_t pad = REG_PAD;
    if (pad & BUTTON_UP && scale > 16) scale -= 4;
    if (pad & BUTTON_DOWN && scale < 1024) scale += 4;
    int speed = pad & BUTTON_LEFT ? 4 : pad & BUTTON_RIGHT ? -4 : 1;

    /* Two small shears turn (cosine, sine) and keep its length. */
    cosine -= sine * speed / 128;
    sine += cosine * speed / 128;

    REG_LAYER0_A = cosine * scale / 256;
    REG_LAYER0_B = -sine * scale / 256;
    REG_LAYER0_C = sine * scale / 256;
    REG_LAYER0_D = cosine * scale / 256;
  }
}
