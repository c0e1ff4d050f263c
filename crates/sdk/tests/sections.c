/* Exits with 0 if sections of a program's own are loaded, stay apart from the heap, and can be walked. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define IN(name) __attribute__((used, section(name)))

extern char __heap_start[];
extern const int __start_levels[], __stop_levels[];

IN(".noinit") static volatile int scratch[64];
IN(".saved") static volatile int saved[4] = {1, 2, 3, 4};
IN("counters") static volatile int counter;
__attribute__((used, section("levels"))) const int level_1 = 10, level_2 = 20;
static _Thread_local volatile int only_zero[16];

__attribute__((noinline, section(".fast"))) static int twice(int value) { return 2 * value; }

static int is_heap(volatile void *end) { return (uintptr_t)end > (uintptr_t)__heap_start; }

int main(void) {
  scratch[63] = counter = 5;
  for (int i = 0; i < 16; i++) only_zero[i] = -1;
  memset(malloc(4096), 0xFF, 4096);
  if (is_heap(scratch + 64) || is_heap(saved + 4) || is_heap(&counter + 1)) return 1;
  if (scratch[0] != 0 || scratch[63] != 5 || saved[0] + saved[3] != 5 || twice(counter) != 10) return 2;
  if (__stop_levels - __start_levels != 2 || __start_levels[0] + __start_levels[1] != 30) return 3;
  srand(1);
  return rand() == 1481765933 && !malloc(1 << 20) ? 0 : 4;
}
