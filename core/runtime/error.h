#ifndef BO_ERROR_H
#define BO_ERROR_H

#include "boceto/base.h"

#include <stdarg.h>

#if defined __MINGW32__ && !defined __clang__ /* whose "printf" knows no %zu */
#define BO_PRINTF(at, first) __attribute__((format(gnu_printf, at, first)))
#elif defined __GNUC__
#define BO_PRINTF(at, first) __attribute__((format(printf, at, first)))
#else
#define BO_PRINTF(at, first)
#endif

/* Where something was written. Either half may be missing. */
typedef struct bo_place {
    const char *file;
    int line;
} bo_place;

#define BO_NOWHERE ((bo_place){NULL, 0})

/* The length of the longest start of `text` that has at most `most` bytes and splits no character.
 */
int bo_fitting(const char *text, int most);
/* The arguments of a "%.*s" that prints that. */
#define BO_AT_MOST(most, text) bo_fitting(text, most), (text)

/* Fills in `err`, which may be NULL, and returns `status`. */
bo_status bo_fail(bo_error *err, bo_status status, bo_place place, const char *format, ...)
    BO_PRINTF(4, 5);
bo_status bo_vfail(bo_error *err, bo_status status, bo_place place, const char *format,
                   va_list args) BO_PRINTF(4, 0);
bo_status bo_fail_memory(bo_error *err);
/* What `err` says after its place, given the file that it was filled in with. */
const char *bo_error_cause(const bo_error *err, const char *file);

#endif
