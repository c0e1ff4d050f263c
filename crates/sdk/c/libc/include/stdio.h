/* Printing to the console, and to and from strings. There are no files, and the console has no input. */
#ifndef SLOPE7_STDIO_H
#define SLOPE7_STDIO_H
#include <stdarg.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EOF (-1)
#define BUFSIZ 512
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

typedef struct Slope7File FILE;
extern FILE *const stdin, *const stdout, *const stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

#define SLOPE7_FORMAT(kind, text, first) __attribute__((__format__(__##kind##__, text, first)))
int printf(const char *format, ...) SLOPE7_FORMAT(printf, 1, 2);
int fprintf(FILE *file, const char *format, ...) SLOPE7_FORMAT(printf, 2, 3);
int sprintf(char *to, const char *format, ...) SLOPE7_FORMAT(printf, 2, 3);
int snprintf(char *to, size_t size, const char *format, ...) SLOPE7_FORMAT(printf, 3, 4);
int vprintf(const char *format, va_list arguments) SLOPE7_FORMAT(printf, 1, 0);
int vfprintf(FILE *file, const char *format, va_list arguments) SLOPE7_FORMAT(printf, 2, 0);
int vsprintf(char *to, const char *format, va_list arguments) SLOPE7_FORMAT(printf, 2, 0);
int vsnprintf(char *to, size_t size, const char *format, va_list arguments) SLOPE7_FORMAT(printf, 3, 0);
int sscanf(const char *text, const char *format, ...) SLOPE7_FORMAT(scanf, 2, 3);
int vsscanf(const char *text, const char *format, va_list arguments) SLOPE7_FORMAT(scanf, 2, 0);

int putchar(int character);
int putc(int character, FILE *file);
int fputc(int character, FILE *file);
int puts(const char *text);
int fputs(const char *text, FILE *file);
size_t fwrite(const void *from, size_t size, size_t count, FILE *file);
void perror(const char *prefix);

/* Nothing is buffered, so these do nothing. */
int fflush(FILE *file);
void setbuf(FILE *file, char *buffer);
int setvbuf(FILE *file, char *buffer, int mode, size_t size);
int fclose(FILE *file);
int ferror(FILE *file);
void clearerr(FILE *file);
void rewind(FILE *file);

/* These find no file, or the end of the input. */
FILE *fopen(const char *path, const char *mode);
int remove(const char *path);
int fseek(FILE *file, long offset, int origin);
long ftell(FILE *file);
int feof(FILE *file);
int getchar(void);
int getc(FILE *file);
int fgetc(FILE *file);
char *fgets(char *to, int size, FILE *file);
size_t fread(void *to, size_t size, size_t count, FILE *file);
int scanf(const char *format, ...) SLOPE7_FORMAT(scanf, 1, 2);
int fscanf(FILE *file, const char *format, ...) SLOPE7_FORMAT(scanf, 2, 3);

#ifdef __cplusplus
}
#endif
#endif
