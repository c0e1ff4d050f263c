/* There is no calendar, so both clocks count from power-on. */
#ifndef SLOPE7_TIME_H
#define SLOPE7_TIME_H
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CLOCKS_PER_SEC 1000000
#define CLK_TCK CLOCKS_PER_SEC /* Its older name, which picolibc and newlib have too. */

typedef unsigned long clock_t;
typedef long long time_t;

clock_t clock(void);
time_t time(time_t *result);
double difftime(time_t later, time_t earlier);

#ifdef __cplusplus
}
#endif
#endif
