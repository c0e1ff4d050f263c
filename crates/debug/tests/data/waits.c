/* The ways in which programs wait for vblank. A test sets `style`, and how many cycles a turn works for. */
#define REGISTER(offset) (*(volatile unsigned *)(0x10000000 + (offset)))
#define BEAM REGISTER(0x00C)
#define FRAME REGISTER(0x010)
#define IRQ_ENABLE REGISTER(0x014)
#define IRQ_PENDING REGISTER(0x018)
#define BLIT_BUSY REGISTER(0x458)

enum { POLL_FRAME, POLL_PENDING, POLL_BEAM, SLEEP, FLAG, IN_HANDLER, AMONG_HBLANKS, AFTER_BLITS, NEVER } style;
volatile unsigned work_cycles, vblanks;

static unsigned now(void) {
  unsigned cycle;
  __asm__ volatile("rdcycle %0" : "=r"(cycle));
  return cycle;
}

__attribute__((noinline)) static unsigned frame(void) { return FRAME; }

__attribute__((noinline)) void work(void) {
  for (unsigned start = now(); now() - start < work_cycles;) {}
}

/* A shape of n rows with no pixels keeps the blitter busy for 2n cycles. */
__attribute__((noinline)) void blit(void) {
  REGISTER(0x400) = 1, REGISTER(0x404) = 0x40000000, REGISTER(0x418) = work_cycles / 16;
  for (int shape = 0; shape < 8; shape++) {
    REGISTER(0x450) = 0;
    while (BLIT_BUSY) {}
  }
}

__attribute__((interrupt)) void handler(void) {
  unsigned causes = IRQ_PENDING & IRQ_ENABLE;
  IRQ_PENDING = causes;
  vblanks += causes & 1;
  if (style == IN_HANDLER)
    work(), IRQ_PENDING = 1;
}

static void wait(void) {
  unsigned before;
  switch (style) {
  case POLL_PENDING:
    for (IRQ_PENDING = 1; !(IRQ_PENDING & 1);) {}
    break;
  case POLL_BEAM:
    while (BEAM >> 16 >= 224) {}
    while (BEAM >> 16 < 224) {}
    break;
  case SLEEP:
    IRQ_PENDING = 1;
    __asm__ volatile("wfi");
    break;
  case FLAG:
    for (before = vblanks; vblanks == before;) {}
    break;
  case IN_HANDLER:
    for (;;) {}
  case NEVER:
    break;
  default:
    for (before = frame(); frame() == before;) {}
  }
}

int main(void) {
  IRQ_ENABLE = style == AMONG_HBLANKS ? 2 : style == SLEEP || style == FLAG || style == IN_HANDLER;
  __asm__ volatile("csrw mtvec, %0\ncsrs mie, %1" ::"r"(handler), "r"(1 << 11));
  if (style != SLEEP)
    __asm__ volatile("csrsi mstatus, 8");
  for (;;) {
    wait();
    style == AFTER_BLITS ? blit() : work();
  }
}

__asm__(".pushsection .text.start, \"ax\"\n.globl _start\n_start: li sp, 0x80100000\ncall main\n.popsection");
