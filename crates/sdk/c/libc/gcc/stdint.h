/* In a hosted program, gcc's <stdint.h> leaves the types to the C library's. */
#include <stdint-gcc.h>
