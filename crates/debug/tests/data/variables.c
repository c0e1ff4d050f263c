/* Variables of every kind. `cargo xtask gdb` checks them against GDB, and `--fixture` builds the ELF files. */
#include <stdbool.h>
#include <stdint.h>

/* As in slope7.h. */
typedef int32_t S7Fixed;
typedef int32_t S7Angle;
typedef uint16_t S7Color;

#define KEEP __attribute__((used))

enum Kind { COIN, ENEMY = 5, GONE = -1 };
typedef struct Thing {
  enum Kind kind;
  int16_t hits;
  struct Thing *next;
} Thing;

KEEP struct {
  S7Fixed x;
  S7Angle heading;
  S7Color tint;
  int lives[3];
  struct { unsigned on : 1; int drift : 5; unsigned wide : 20; } flags;
  union { uint32_t word; uint8_t bytes[4]; };
  char name[8];
} hero = {0x18000, 0x4000, 0x7C01, {7, 8, 9}, {1, -3, 0xABCDE}, {0x80402010}, "Ida"};

KEEP Thing things[4] = {{COIN, 1, &things[1]}, {ENEMY, -2, &things[3]}, {GONE, 3, 0}, {ENEMY, 4, 0}};
KEEP uint8_t grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
KEEP const char *motto = "go\tfar";
KEEP float ratio = 0.1f;
KEEP double precise = -2.5;
KEEP uint64_t big = 0xFFFFFFFFFFFFFFFE;
KEEP bool is_alive = true;
KEEP int score, frame = 77;
KEEP uint32_t shadow;

static inline __attribute__((always_inline)) int scale(int amount, int factor) {
  int scaled = amount * factor;
  *(volatile int *)&score += scaled; /* scale: add */
  return scaled;
}

__attribute__((noinline)) int count_hits(Thing *p, int depth) {
  static int visits;
  visits++;
  if (!p)
    return 0; /* count: end */
  int rest = count_hits(p->next, depth + 1);
  return rest + scale(p->hits, depth) + visits % 2;
}

__attribute__((noinline)) void set_backdrop(uint32_t colour) {
  *(volatile uint32_t *)&shadow = colour; /* backdrop: set */
}

__attribute__((noinline)) void present(void) {
  *(volatile uint32_t *)0x10000108 = *(volatile uint32_t *)&shadow; /* backdrop: copy */
}

int main(void) {
  int total = 0;
  for (int turn = 0;; turn++) {
    int64_t wide = (int64_t)turn << 33 | 5;
    struct { int16_t u, v; } pair = {(int16_t)turn, (int16_t)-turn};
    total += count_hits(things, 1) + pair.u + (int)(wide >> 32);
    hero.flags.drift = pair.v;
    hero.lives[turn % 3] += total & 3;
    set_backdrop(total & 31);
    present(); /* main: present */
  }
}

__asm__(".pushsection .text.start, \"ax\"\n.globl _start\n_start: li sp, 0x80100000\ncall main\n.popsection");
