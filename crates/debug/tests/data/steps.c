/* A program to step through and to stop in. `cargo xtask gdb --fixture` builds steps.elf from it. */
#define REGISTER(offset) (*(volatile unsigned *)(0x10000000 + (offset)))

volatile int counter, total;

__attribute__((noinline)) int twice(int value) {
  int doubled = value + value; /* twice: first */
  return doubled;              /* twice: second */
}

static inline __attribute__((always_inline)) void tint(int colour) {
  REGISTER(0x108) = colour;  /* tint: first */
  REGISTER(0x10C) = ~colour; /* tint: second */
}

int main(void) {
  for (;;) {
    counter = counter + 1;       /* main: count */
    total = twice(counter);      /* main: call */
    tint(total);                 /* main: inline */
    if (counter == 3)            /* main: test */
      REGISTER(0x424) = 8, REGISTER(0x020) = 1; /* main: mistake */
    if (counter == -1)
      __asm__ volatile("ebreak");
    if (counter == -2)
      REGISTER(0x004) = 7;
  }
}

__asm__(".section .text.start, \"ax\"\n.globl _start\n_start: li sp, 0x80100000\ncall main");
