/* A program with picolibc's own start-up, linker script, printf and malloc. */
#include <stdio.h>
#include <stdlib.h>

#define CONSOLE (*(volatile unsigned *)0x10000000)
#define EXIT (*(volatile unsigned *)0x10000004)

static int put(char character, FILE *file) {
  (void)file;
  CONSOLE = character;
  return character;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &console;

void _exit(int code) {
  for (;;) EXIT = code;
}

static volatile int data = 1234, bss;
static _Thread_local volatile int factor = 5000;

__attribute__((constructor)) static void before_main(void) { factor += 678; }

int main(void) {
  volatile int *product = malloc(sizeof *product);
  *product = data * factor;
  printf("data %d bss %d product %d\n", data, bss, *product);
  return 42;
}
