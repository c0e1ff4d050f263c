/* Connects a compiler's own C library, picolibc or newlib, to the machine. `slope7 build` compiles it
   with the program, since the layout of FILE differs between versions. slope7.o has the rest: sbrk,
   _exit, abort and failed assertions. Everything is weak, so a program may bring its own. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#define WEAK __attribute__((weak))
#define CONSOLE (*(volatile unsigned *)0x10000000)
#define CLOCK_HZ 21477270

/* Returning from main runs destructors and atexit functions. */
void __slope7_exit(int code) { exit(code); }

/* There is no calendar, so both clocks count from power-on. */
static unsigned long long cycles(void) {
  unsigned high, low, again;
  do {
    __asm__ volatile("rdtimeh %0; rdtime %1; rdtimeh %2" : "=r"(high), "=r"(low), "=r"(again));
  } while (high != again);
  return (unsigned long long)high << 32 | low;
}

WEAK clock_t clock(void) { return cycles() * CLOCKS_PER_SEC / CLOCK_HZ; }

WEAK time_t time(time_t *result) {
  time_t seconds = cycles() / CLOCK_HZ;
  if (result) *result = seconds;
  return seconds;
}

static int fail(int error) {
  errno = error;
  return -1;
}

/* Both libraries reach files through POSIX calls, which newlib names with an underscore. There are
   no files: only the console, which has no input. */
#ifdef __PICOLIBC__
#define CALL(name) name
#else
#define CALL(name) _##name
#endif
#define DEFINE(result, name, parameters)                                      \
  WEAK result slope7_##name parameters __asm__(NAME_OF(CALL(name)));          \
  result slope7_##name parameters
#define NAME_OF(call) TEXT_OF(call)
#define TEXT_OF(call) #call

DEFINE(int, write, (int file, const unsigned char *bytes, size_t count)) {
  if (file != 1 && file != 2) return fail(EBADF);
  for (size_t i = 0; i < count; i++) CONSOLE = bytes[i];
  return count;
}

DEFINE(int, read, (int file)) { return file == 0 ? 0 : fail(EBADF); }
DEFINE(int, open, (void)) { return fail(ENOENT); }
DEFINE(int, unlink, (void)) { return fail(ENOENT); }
DEFINE(int, close, (void)) { return 0; }
DEFINE(long, lseek, (void)) { return fail(ESPIPE); }
DEFINE(int, isatty, (int file)) { return file <= 2; }
DEFINE(int, getpid, (void)) { return 1; }
DEFINE(int, kill, (void)) { abort(); }

DEFINE(int, fstat, (int file, struct stat *status)) {
  *status = (struct stat){.st_mode = S_IFCHR};
  return file <= 2 ? 0 : fail(EBADF);
}

#ifdef __PICOLIBC__
static int put(char character, FILE *file) {
  (void)file;
  return CONSOLE = (unsigned char)character, (unsigned char)character;
}

static int get(FILE *file) {
  (void)file;
  return _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
WEAK FILE *const stdin = &console;
WEAK FILE *const stdout = &console;
WEAK FILE *const stderr = &console;
#else
void *sbrk(ptrdiff_t bytes);
DEFINE(void *, sbrk, (ptrdiff_t bytes)) { return sbrk(bytes); }

/* newlib's aligned_alloc calls this, and leaves it to the system. */
void *memalign(size_t alignment, size_t bytes);
WEAK int posix_memalign(void **block, size_t alignment, size_t bytes) {
  return (*block = memalign(alignment, bytes)) ? 0 : ENOMEM;
}

void __libc_fini_array(void);
WEAK void __sinit(struct _reent *);

__attribute__((constructor(101))) static void start_newlib(void) {
  atexit(__libc_fini_array);
  /* A game never exits, so buffered text might never show. Unlike setvbuf, this links no stdio. */
  if (!__sinit) return;
  __sinit(_REENT);
  stdout->_flags = (stdout->_flags & ~__SLBF) | __SNBF;
}
#endif
