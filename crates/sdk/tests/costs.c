/* Prints the mean cycles of arithmetic, for the table in docs/languages.md. */
#include <math.h>
#include <stdio.h>

#include "slope7.h"

#define TURNS 100

/* The loop's own loads and stores are measured apart, and taken off. */
#define TIME(type, convert, expression)                              \
  ({                                                                 \
    uint32_t total = 0;                                              \
    for (int i = 0; i < TURNS; i++) {                                \
      volatile type x = convert(0.3 + 0.057 * i), y = convert(1.7), result; \
      uint32_t start = s7_cycles();                                  \
      result = (expression);                                         \
      uint32_t middle = s7_cycles();                                 \
      result = x, (void)y;                                           \
      total += 2 * middle - start - s7_cycles();                     \
      (void)result;                                                  \
    }                                                                \
    (int)total / TURNS;                                              \
  })

#define ROW(name, single, wide) printf("%s\t%d\t%d\n", name, TIME(float, (float), single), TIME(double, (double), wide))

int main(void) {
  char text[32];
  ROW("add", x + y, x + y);
  ROW("multiply", x * y, x * y);
  ROW("divide", x / y, x / y);
  ROW("sqrt", sqrtf(x), sqrt(x));
  ROW("sin", sinf(x), sin(x));
  ROW("atan2", atan2f(x, y), atan2(x, y));
  ROW("pow", powf(x, y), pow(x, y));
  ROW("%f", sprintf(text, "%f", x), sprintf(text, "%f", x));
  printf("fixed\t%d\t%d\t%d\t%d\n", TIME(S7Fixed, S7_FX, s7_mul(x, y)), TIME(S7Fixed, S7_FX, s7_div(x, y)),
         TIME(S7Fixed, S7_FX, s7_sqrt(x)), TIME(S7Fixed, S7_FX, s7_sin(x)));
}
