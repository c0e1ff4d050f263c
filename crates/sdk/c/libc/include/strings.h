/* POSIX has strcasecmp here. */
#include <string.h>
