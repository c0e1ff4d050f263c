// Endless programs that are hard on an emulator. -DKIND names one of the functions at the end.
#include "bare.h"

enum { CTRL = 0x00, MAP = 0x04, TILE_BASE = 0x08, FIRST_COLOR = 0x0C, DEPTH = 0x10, SCROLL_X = 0x18, SCROLL_Y = 0x1C,
       A = 0x20, B = 0x24, C = 0x28, D = 0x2C, CENTER_X = 0x30 };
enum { FIXED = 0x10C, WINDOW0 = 0x118, WINDOW1 = 0x11C, MAIN_HIDE = 0x120, SPRITE_DEPTH = 0x128 };
enum { DST = 0x404, ORIGIN = 0x414, ROWS = 0x418, END = 0x424, SRC = 0x42C, SRC_MASK = 0x434, U = 0x438, U_COL = 0x440, V_COL = 0x444 };
#define IN_LAYER(n, offset) REG(LAYER + 64 * (n) + (offset))
#define TILE_MAP(depth) (0x77000 | (depth) << 4)
#define BITMAP 0x55031
#define MATRIX 2

static u32 state, noise[4099];
static u32 any(void) { state ^= state << 13, state ^= state >> 17, state ^= state << 5; return state; }

// Noise everywhere, four 1024x1024 tile maps, two of them turned, and sprites on every line.
static void set_up(u32 shown) {
  state = 1;
  for (u32 i = 0; i < 4099; i++) noise[i] = any() & any();
  for (u32 at = 0; at < 0x80000; at += 0x4000) dma(VRAM + at, noise + at % 3, 4096, 2);
  dma(PALETTE, noise, 512, 2);
  for (u32 n = 0; n < 128; n++) WORD(SPRITES + 8 * n) = any() % 240 | n * 7 / 4 << 16, WORD(SPRITES + 8 * n + 4) = (any() & 0x7fe1fff) | 0x8000a000;
  for (u32 n = 0; n < 4; n++) {
    IN_LAYER(n, CTRL) = n < 2 ? TILE_MAP(3) | MATRIX : TILE_MAP(4 - n);
    IN_LAYER(n, MAP) = VRAM + 0x8000 * n, IN_LAYER(n, TILE_BASE) = TILES + 0x10000 * n;
    IN_LAYER(n, FIRST_COLOR) = 256 * n, IN_LAYER(n, DEPTH) = any();
    IN_LAYER(n, A) = IN_LAYER(n, D) = 55000, IN_LAYER(n, B) = -31000 * (n + 1), IN_LAYER(n, C) = 31000 * (n + 1);
  }
  REG(SPRITE_DEPTH) = 0xfb73, REG(MAIN) = shown;
}

// Every source on both screens, with windows, blending and dimming.
static void show_all(void) {
  set_up(31);
  REG(SUB) = 31, REG(WINDOW0) = 0xa020, REG(WINDOW1) = 0xe080, REG(MAIN_HIDE) = 0x2468a, REG(BLEND) = 0x82063f, REG(BRIGHTNESS) = 12;
}
static void layers(void) {
  show_all();
  for (u32 t = 0;; t += 50000) {
    for (u32 n = 0; n < 4; n++) IN_LAYER(n, SCROLL_X) = t * (n + 1), IN_LAYER(n, SCROLL_Y) = t;
    wait_vblank();
  }
}

// Plain, keyed, transposed and rotated copies over the whole of `target`, back to back.
static void blit_for_ever(u32 target) {
  static const u32 modes[] = {0x00, 0x02, 0x10, 0x02};
  REG(DST) = target, REG(SRC) = VRAM + 0x30000, REG(SRC_MASK) = 0xff00ff, REG(ROWS) = 256, REG(END) = 256 << 16;
  for (u32 n = 0;; n++) {
    REG(BLIT) = modes[n % 4] | n << 8, REG(U) = n << 16;
    REG(U_COL) = n % 4 == 3 ? 55000 : 65536, REG(V_COL) = n % 4 == 3 ? 31000 : 0;
    REG(BLIT_GO) = 0;
  }
}
static void blits(void) { set_up(1), IN_LAYER(0, CTRL) = BITMAP, blit_for_ever(VRAM); }
static void blits_turned(void) { set_up(1), IN_LAYER(0, CTRL) = BITMAP | MATRIX, blit_for_ever(VRAM); }
static void blits_on_tiles(void) { set_up(29), blit_for_ever(TILES); }

// A store every 11 cycles to one place, with everything on screen.
static void store_for_ever(u32 address) {
  set_up(31);
  for (u32 v = 1;; v += 0x123) WORD(address) = v;
}
static void backdrop(void) { store_for_ever(IO + BACKDROP); }
static void matrix(void) { store_for_ever(IO + LAYER + A); }
static void palette(void) { store_for_ever(PALETTE + 8); }
static void blend(void) { store_for_ever(IO + BLEND); }
static void screen(void) { store_for_ever(IO + MAIN); }
static void layer_mode(void) { store_for_ever(IO + LAYER + CTRL); }

// The next value of `v`, in six cycles.
#define NEXT ({ __asm__ volatile("add %0, %0, %1\nnop" : "+r"(v) : "r"(0x12345)); v; })

// A store every 11 cycles, to a different kind of register each time.
static void registers(void) {
  set_up(29), REG(BLEND) = 0x3d, REG(MAIN_HIDE) = 0xa00;
  for (u32 v = 1;;) {
    IN_LAYER(0, SCROLL_X) = NEXT, REG(BACKDROP) = NEXT, IN_LAYER(2, SCROLL_Y) = NEXT, WORD(PALETTE + 8) = NEXT;
    IN_LAYER(0, CENTER_X) = NEXT, REG(FIXED) = NEXT, IN_LAYER(3, SCROLL_X) = NEXT, REG(WINDOW0) = NEXT;
  }
}

// DMA writes a word every other cycle.
static void palette_by_dma(void) {
  set_up(31);
  for (u32 n = 0;; n++) dma(PALETTE, noise + n % 3, 512, 2);
}
static void registers_by_dma(void) {
  set_up(31);
  for (u32 n = 0;; n++) dma(IO + LAYER, noise + n % 3, 64, 2);
}

// The maps and tiles being shown are rewritten without pause.
static void memory_by_dma(void) {
  set_up(29);
  for (u32 n = 0;; n++) dma(VRAM + n % 2 * 0x40000 + n / 2 % 16 * 0x4000 % (n % 2 ? 0x40000 : 0x20000), noise + n % 3, 4096, 2);
}
static void memory_by_cpu(void) {
  set_up(29);
  for (u32 v = 1, at = 0;; at = (at + 4) % 0x20000, v += 0x1234567) WORD(VRAM + at) = v, WORD(TILES + 2 * at) = v;
}

// Starts a list that fills all of video memory, so that it never ends. Zeros would end it.
static void empty_list(void) {
  static const u32 nothing = 1 << 20;
  set_up(31), dma(VRAM, &nothing, 0x20000, 2 | 4), REG(BLIT_LIST) = VRAM;
  for (;;) REG(BACKDROP) = REG(BEAM);
}

// Lists of keyed 4x4 copies into the bitmap being shown, while the CPU polls for their end.
static void small_blits(void) {
  set_up(1), IN_LAYER(0, CTRL) = BITMAP;
  REG(DST) = VRAM, REG(SRC) = VRAM + 0x30000, REG(BLIT) = 2, REG(ROWS) = 4, REG(END) = 4 << 16;
  for (u32 n = 0; n < 4096; n++) WORD(TILES + 8 * n) = 0x80000020, WORD(TILES + 8 * n + 4) = any() & 0xdf00ff;
  WORD(TILES + 8 * 4096) = 0;
  for (;;) {
    REG(BLIT_LIST) = TILES;
    while (REG(BLIT_BUSY)) continue;
  }
}

// The blitter keeps redrawing layer 0's bitmap, which is shown through the matrix.
static void aim_at_bitmap(void) {
  IN_LAYER(0, CTRL) = BITMAP | MATRIX, IN_LAYER(0, MAP) = REG(DST) = VRAM + 0x20000;
  REG(SRC) = VRAM + 0x30000, REG(SRC_MASK) = 0xff00ff, REG(ROWS) = 256, REG(END) = 256 << 16;
}
static inline void keep_blitting(u32 color) {
  if (!REG(BLIT_BUSY)) REG(BLIT) = color << 8, REG(BLIT_GO) = 0;
}
static void blits_and_dma(void) {
  set_up(31), aim_at_bitmap();
  for (u32 n = 0;; n++) keep_blitting(n), dma(TILES + n % 64 * 0x1000, noise + n % 3, 1024, 2);
}

// Meanwhile the CPU stores to `first` and `second` in turn.
static void blit_and_store(u32 first, u32 second, u32 stride) {
  aim_at_bitmap();
  for (u32 v = 1, at = 0;; at = (at + 16 * stride) % 0x10000) {
    keep_blitting(v);
#pragma GCC unroll 16
    for (u32 i = 0; i < 16; i++) WORD(first) = NEXT, WORD(second + at + i * stride) = NEXT;
  }
}
static void blits_and_registers(void) { set_up(31), blit_and_store(IO + LAYER + SCROLL_X, IO + BACKDROP, 0); }
static void stores_into_blits(void) { set_up(31), blit_and_store(VRAM + 0x30000, VRAM + 0x20000, 4); }
static void everything(void) { show_all(), blit_and_store(IO + LAYER + SCROLL_X, TILES + 0x10000, 4); }

int main(void) { KIND(); }
