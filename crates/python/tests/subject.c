/* A program with a variable of each kind, which the tests read, change and break on. */
#include <stdio.h>

#include "slope7.h"

enum Mood { CALM, ANGRY };

volatile struct Hero {
  S7Fixed x;
  uint8_t lives[3];
  enum Mood mood;
  bool is_awake;
  uint32_t mask;
  const char *name;
} hero = {S7_INT(3) / 2, {7, 8, 9}, ANGRY, true, 0xFFFFFFFF, "Ida"};

volatile int ticks, quit_with;
volatile uint32_t pad, crash_at;

__attribute__((noinline)) void update(void) {
  ticks++;
  pad = REG_PAD;
  REG_BACKDROP = ticks & 31;
  if (crash_at) *(volatile uint32_t *)crash_at = 1;
  if (quit_with) REG_EXIT = quit_with;
}

int main(void) {
  printf("hello, %s\n", hero.name);
  for (;;) {
    s7_wait_for_vblank();
    update();
  }
}
