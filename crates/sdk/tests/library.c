/* Prints what the C library does. `cargo xtask languages` compares that with the host's own library. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static uint32_t next(void) {
  static uint32_t state = 1;
  return (state = state * 1664525 + 1013904223) >> 8;
}

static void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stdout, format, arguments);
  va_end(arguments);
  putchar('\n');
}

static void formats(void) {
  static const char *const whole[] = {"%d", "%5d|", "%-5d|", "%05d", "%+d", "% d", "%.3d", "%8.3d", "%.0d", "%u",
                                      "%x", "%#X", "%#010x", "%o", "%#o", "%hhd", "%hhu", "%hd", "%hx"};
  static const int integers[] = {0, 7, -42, 200, 70000, INT_MAX, INT_MIN};
  for (size_t i = 0; i < COUNT(whole); i++)
    for (size_t j = 0; j < COUNT(integers); j++) say(whole[i], integers[j]);
  static const char *const real[] = {"%f", "%.0f", "%#.0f", "%10.2f|", "%-10.2f|", "%+010.3f", "%e", "%.1E",
                                     "%g", "%.3g", "%G", "%.10g", "%a", "%.2a"};
  static const double reals[] = {0, -0.0, 1, 0.1, -3.14159, 9.9996, 123456.789, 1e6, 1e-4, 1.234e-5, 1e15};
  for (size_t i = 0; i < COUNT(real); i++)
    for (size_t j = 0; j < COUNT(reals); j++) say(real[i], reals[j]);
  say("%f %5F %e %g %g", INFINITY, -INFINITY, NAN, DBL_MAX, DBL_MIN);
  say("%d %lld %d %llx %" PRIu32 " %" PRId64 " %zu", 1, LLONG_MIN, 2, ULLONG_MAX, UINT32_MAX, INT64_MAX, (size_t)3);
  printf("%d %f %d %d %d %d %f %d %lld\n", 1, 2.5, 3, 4, 5, 6, 7.5, 8, 9LL);
  printf("[%s] [%6s] [%-6s] [%.2s] [%*d] [%*d] [%.*f] %c%%\n", "abc", "abc", "abc", "abc", 4, 1, -4, 2, 2, 1.0, 'z');
  char text[8];
  volatile size_t size = sizeof text;
  int length = snprintf(text, size, "%d", 1234567890);
  say("%d %s %d", length, text, snprintf(NULL, 0, "%s", "four"));
  length = sprintf(text, "%02x", 10);
  say("%d %s", length, text);
  fputs("a", stdout), fwrite("bcd", 1, 2, stdout), puts("e");
}

static void numbers(void) {
  static const char *const texts[] = {"42", "  -17x", "+0x1F", "017", "z", "", "-", "99999999999999999999", "-9223372036854775808"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    char *end;
    errno = 0;
    long long value = strtoll(texts[i], &end, 0);
    say("%lld %d %d %llu", value, (int)(end - texts[i]), errno == ERANGE, strtoull(texts[i], NULL, 10));
  }
  static const char *const reals[] = {"1.5", " -2e3x", ".25", "5.", "1e", "1e+2", "0x1.8p1", "inf", "x", "0.1", "1e999"};
  for (size_t i = 0; i < COUNT(reals); i++) {
    char *end;
    double value = strtod(reals[i], &end);
    say("%.15g %d %g", value, (int)(end - reals[i]), strtof(reals[i], NULL));
  }
  say("%d %ld %g %d %ld %d %d", atoi(" 12a"), strtol("zz", NULL, 36), atof("2.5"), abs(-3), labs(-4), div(-7, 2).quot, div(-7, 2).rem);
  int a = 0, b = 0, used = 0;
  unsigned hex = 0;
  float f = 0;
  double d = 0;
  char word[8] = "", set[8] = "", letter = 0;
  int count = sscanf("12 -345 ff 1.5 2e2 word, a-c9 7", "%d %2d%*d %x %f %lf %4s, %[a-c-]%c%n", &a, &b, &hex, &f, &d, word, set, &letter, &used);
  say("%d %d %d %u %g %g %s %s %c %d", count, a, b, hex, f, d, word, set, letter, used);
  say("%d %d", sscanf("", "%d", &a), sscanf("x", "%d", &a));
}

static int sign(int value) { return (value > 0) - (value < 0); }

static void strings(void) {
  char text[32] = "one";
  strcat(text, ", two"), strncat(text, ",,three!", 7);
  say("%s %d %s %s %s", text, (int)strlen(text), strchr(text, 't'), strrchr(text, 't'), strstr(text, "wo"));
  say("%d %d %s %d", (int)strspn(text, "eno"), (int)strcspn(text, " "), strpbrk(text, "wh"), (int)(strchr(text, 0) - text));
  say("%d %d %d %d", !strstr(text, "threes"), strstr(text, "") == text, !memchr(text, 'w', 3), !strrchr(text, 'z'));
  char *copy = strdup(text);
  for (char *token = strtok(copy, ", "); token; token = strtok(NULL, ", ")) puts(token);
  free(copy);
  say("%d %d %d %d %d", sign(strcmp("a", "b")), sign(strcmp("\xE9", "a")), sign(strcmp("ab", "a")), strncmp("abc", "abd", 2), strcasecmp("Ab", "aB"));
  memmove(text + 1, text, 5), memset(text + 6, '-', 2);
  puts(text);
  strncpy(text, "ab", 5);
  say("%s %d %c", text, text[4], text[5]);
  int (*const classes[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit};
  for (int character = EOF; character < 256; character++) {
    for (size_t i = 0; i < COUNT(classes); i++) putchar(classes[i](character) ? '1' : '0');
    say(" %d %d", tolower(character), toupper(character));
  }
}

static void mathematics(void) {
  double (*const doubles[])(double) = {sin, cos, tan, atan, exp, log, log2, log10, sqrt, cbrt, floor, ceil, round, trunc, fabs, tanh};
  float (*const floats[])(float) = {sinf, cosf, atanf, expf, logf, sqrtf, floorf, ceilf, roundf, fabsf};
  for (volatile double x = 0.5; x < 40; x *= 3.3) {
    for (size_t i = 0; i < COUNT(doubles); i++) say("%.12g", doubles[i](x));
    for (size_t i = 0; i < COUNT(floats); i++) say("%.5g", floats[i](x));
    int power;
    double whole, fraction = modf(x, &whole), significand = frexp(x, &power);
    say("%.12g %.12g %.12g %.12g %ld", pow(x, 2.5), atan2(-x, 3), fmod(x, 1.3), hypot(x, 2), lround(-x));
    say("%g %g %g %d %g %d %d", fraction, whole, significand, power, ldexp(x, 3), !!isnan(sqrt(-x)), !!isinf(x / 0.0));
  }
}

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void memory(void) {
  int *items = calloc(500, sizeof *items);
  for (int i = 0; i < 500; i++) assert(items[i] == 0), items[i] = next() % 300;
  qsort(items, 500, sizeof *items, compare);
  for (int i = 1; i < 500; i++) assert(items[i - 1] <= items[i]);
  for (int key = 0; key < 20; key++) putchar(bsearch(&key, items, 500, sizeof *items, compare) ? 'y' : 'n');
  free(items);
  unsigned char *blocks[32] = {0};
  size_t sizes[32] = {0};
  for (int turn = 0; turn < 600; turn++) {
    size_t i = next() % 32, size = 1 + next() % 700;
    blocks[i] = realloc(blocks[i], size);
    for (size_t at = 0; at < size && at < sizes[i]; at++) assert(blocks[i][at] == i);
    memset(blocks[i], i, sizes[i] = size);
  }
  for (int i = 0; i < 32; i++) free(blocks[i]);
  /* Both fit in RAM only if the first is used again. */
  for (size_t size = 600000; size <= 800000; size += 200000) {
    void *volatile large = malloc(size);
    say("%d", large != NULL);
    free(large);
  }
  void *aligned = aligned_alloc(256, 256);
  volatile size_t huge = SIZE_MAX / 2;
  say("%d %d", (int)((uintptr_t)aligned % 256), !calloc(huge, 4));
}

static jmp_buf place;
static _Thread_local volatile int seeded = 41, zeroed[40];
static _Thread_local _Alignas(64) volatile char wide;
static volatile int plain[8] = {1, 2, 3, 4, 5, 6, 7, 8};

static void last(void) { puts("atexit"); }
__attribute__((constructor)) static void first(void) { puts("constructor"); }
__attribute__((destructor)) static void very_last(void) { puts("destructor"); }

#ifdef __riscv
_Static_assert(CLK_TCK == CLOCKS_PER_SEC, "older programs, such as Dhrystone, use this name");
#endif

int main(void) {
  atexit(last);
  for (int i = 0; i < 40; i++) assert(zeroed[i] == 0), zeroed[i] = -1;
  say("%d %d %d", ++seeded, (int)((uintptr_t)&wide % 64), plain[0] + plain[7]);
  formats(), numbers(), strings(), mathematics(), memory();
  int jumped = setjmp(place);
  if (!jumped) longjmp(place, 0);
  say("%d %d %d %d", jumped, clock() > 0, !fopen("no/such/file", "r"), getchar());
}
