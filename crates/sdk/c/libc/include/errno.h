/* Error numbers, with the values that picolibc and newlib use. */
#ifndef SLOPE7_ERRNO_H
#define SLOPE7_ERRNO_H

#ifdef __cplusplus
extern "C" {
#endif

extern int errno;
#define errno errno

#define EPERM 1
#define ENOENT 2
#define EINTR 4
#define EIO 5
#define EBADF 9
#define EAGAIN 11
#define ENOMEM 12
#define EACCES 13
#define EFAULT 14
#define EBUSY 16
#define EEXIST 17
#define ENODEV 19
#define EINVAL 22
#define ENOSPC 28
#define ESPIPE 29
#define EDOM 33
#define ERANGE 34
#define ENOSYS 88
#define ETIMEDOUT 116
#define ENOTSUP 134
#define EILSEQ 138
#define EOVERFLOW 139

#ifdef __cplusplus
}
#endif
#endif
