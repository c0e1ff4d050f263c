/* Jumps out of calls. */
#ifndef SLOPE7_SETJMP_H
#define SLOPE7_SETJMP_H

#ifdef __cplusplus
extern "C" {
#endif

/* ra, sp and s0 to s11. */
typedef unsigned jmp_buf[14];

int setjmp(jmp_buf place) __attribute__((returns_twice));
void longjmp(jmp_buf place, int value) __attribute__((noreturn));

#ifdef __cplusplus
}
#endif
#endif
