/* Formats for the types of <stdint.h>. */
#ifndef SLOPE7_INTTYPES_H
#define SLOPE7_INTTYPES_H
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* gcc makes 32-bit types `long`, and clang `int`. */
#ifdef __clang__
#define SLOPE7_L32 ""
#else
#define SLOPE7_L32 "l"
#endif

#define PRId8 "hh" "d"
#define PRId16 "h" "d"
#define PRId32 SLOPE7_L32 "d"
#define PRId64 "ll" "d"
#define PRIdMAX "ll" "d"
#define PRIdPTR "d"
#define PRIi8 "hh" "i"
#define PRIi16 "h" "i"
#define PRIi32 SLOPE7_L32 "i"
#define PRIi64 "ll" "i"
#define PRIiMAX "ll" "i"
#define PRIiPTR "i"
#define PRIu8 "hh" "u"
#define PRIu16 "h" "u"
#define PRIu32 SLOPE7_L32 "u"
#define PRIu64 "ll" "u"
#define PRIuMAX "ll" "u"
#define PRIuPTR "u"
#define PRIo8 "hh" "o"
#define PRIo16 "h" "o"
#define PRIo32 SLOPE7_L32 "o"
#define PRIo64 "ll" "o"
#define PRIoMAX "ll" "o"
#define PRIoPTR "o"
#define PRIx8 "hh" "x"
#define PRIx16 "h" "x"
#define PRIx32 SLOPE7_L32 "x"
#define PRIx64 "ll" "x"
#define PRIxMAX "ll" "x"
#define PRIxPTR "x"
#define PRIX8 "hh" "X"
#define PRIX16 "h" "X"
#define PRIX32 SLOPE7_L32 "X"
#define PRIX64 "ll" "X"
#define PRIXMAX "ll" "X"
#define PRIXPTR "X"
#define SCNd8 "hh" "d"
#define SCNd16 "h" "d"
#define SCNd32 SLOPE7_L32 "d"
#define SCNd64 "ll" "d"
#define SCNdMAX "ll" "d"
#define SCNdPTR "d"
#define SCNi8 "hh" "i"
#define SCNi16 "h" "i"
#define SCNi32 SLOPE7_L32 "i"
#define SCNi64 "ll" "i"
#define SCNiMAX "ll" "i"
#define SCNiPTR "i"
#define SCNu8 "hh" "u"
#define SCNu16 "h" "u"
#define SCNu32 SLOPE7_L32 "u"
#define SCNu64 "ll" "u"
#define SCNuMAX "ll" "u"
#define SCNuPTR "u"
#define SCNo8 "hh" "o"
#define SCNo16 "h" "o"
#define SCNo32 SLOPE7_L32 "o"
#define SCNo64 "ll" "o"
#define SCNoMAX "ll" "o"
#define SCNoPTR "o"
#define SCNx8 "hh" "x"
#define SCNx16 "h" "x"
#define SCNx32 SLOPE7_L32 "x"
#define SCNx64 "ll" "x"
#define SCNxMAX "ll" "x"
#define SCNxPTR "x"

intmax_t strtoimax(const char *text, char **end, int base);
uintmax_t strtoumax(const char *text, char **end, int base);

#ifdef __cplusplus
}
#endif
#endif
