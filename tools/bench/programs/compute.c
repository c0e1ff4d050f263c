// CPU-bound integer work. -DKIND names one of the functions at the end, whose checksum is the exit
// code. The same code is linked for ROM, for RAM and for ckb-vm.
typedef unsigned u32;

// ckb-vm exits through a system call; this machine has stopped by then.
__asm__(".pushsection .text.start, \"ax\"\n.globl _start\n_start: la sp, stack_top\ncall main\n"
        "la t0, exit_register\nsw a0, 0(t0)\nli a7, 93\necall\n.popsection");

static u32 state, words[16384];
static unsigned char flags[200000];
static u32 any(void) { state ^= state << 13, state ^= state >> 17, state ^= state << 5; return state; }

static u32 crc(void) {
  for (u32 n = 0; n < 256; n++) {
    u32 c = n;
    for (int bit = 0; bit < 8; bit++) c = c & 1 ? 0xedb88320 ^ c >> 1 : c >> 1;
    words[n] = c;
  }
  for (u32 i = 0; i < sizeof flags; i++) flags[i] = any();
  u32 sum = -1;
  for (int pass = 0; pass < 8; pass++)
    for (u32 i = 0; i < sizeof flags; i++) sum = words[(sum ^ flags[i]) & 255] ^ sum >> 8;
  return sum;
}

static void quicksort(u32 *first, u32 *last) {
  while (first < last) {
    u32 pivot = first[(last - first) / 2], *low = first, *high = last;
    while (low <= high) {
      while (*low < pivot) low++;
      while (*high > pivot) high--;
      if (low <= high) { u32 swapped = *low; *low++ = *high, *high-- = swapped; }
    }
    quicksort(first, high), first = low;
  }
}
static u32 sort(void) {
  u32 sum = 0;
  for (int pass = 0; pass < 8; pass++) {
    for (u32 i = 0; i < 16384; i++) words[i] = any();
    quicksort(words, words + 16383), sum += words[5000];
  }
  return sum;
}

static u32 matrices(void) {
  u32 (*a)[64] = (void *)words, (*b)[64] = a + 64, (*c)[64] = b + 64;
  for (u32 i = 0; i < 8192; i++) words[i] = any();
  for (int pass = 0; pass < 10; pass++)
    for (int i = 0; i < 64; i++)
      for (int j = 0; j < 64; j++) {
        u32 sum = c[i][j];
        for (int k = 0; k < 64; k++) sum += a[i][k] * b[k][j];
        c[i][j] = sum % 65521;
      }
  return c[17][42];
}

static u32 sieve(void) {
  u32 primes = 0;
  for (unsigned char pass = 1; pass < 7; pass++)
    for (u32 n = 2; n < sizeof flags; n++) {
      if (flags[n] == pass) continue;
      primes++;
      for (u32 multiple = 2 * n; multiple < sizeof flags; multiple += n) flags[multiple] = pass;
    }
  return primes;
}

static u32 place_queens(u32 all, u32 columns, u32 left, u32 right) {
  u32 ways = columns == all;
  for (u32 open = all & ~(columns | left | right); open; open &= open - 1) {
    u32 queen = open & -open;
    ways += place_queens(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return ways;
}
static u32 queens(void) { return place_queens(2047 * state, 0, 0, 0); }

int main(void) {
  *(volatile u32 *)&state = 1;
  return KIND() % 101;
}
