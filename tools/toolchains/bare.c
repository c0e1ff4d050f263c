/* A program with a start-up of its own, which copies its variables from ROM to RAM. */
#define CONSOLE (*(volatile unsigned *)0x10000000)
#define EXIT (*(volatile unsigned *)0x10000004)

extern volatile char data_in_rom[], data_start[], data_end[];

__asm__(".pushsection .text.start, \"ax\"\n.globl _start\n_start: li sp, 0x80100000\nj start\n.popsection");

static volatile int data = 1234, bss;

static void print_number(int number) {
  if (number >= 10) print_number(number / 10);
  CONSOLE = '0' + number % 10;
}

static void print(const char *label, int number) {
  while (*label) CONSOLE = *label++;
  print_number(number);
}

void start(void) {
  for (int at = 0; at < data_end - data_start; at++) data_start[at] = data_in_rom[at];
  print("data ", data);
  print(" bss ", bss);
  print(" product ", data * 5678);
  CONSOLE = '\n';
  EXIT = 42;
}
