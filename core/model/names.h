/* A table from names to numbers, in an arena. It borrows the names. */
#ifndef BO_NAMES_H
#define BO_NAMES_H

#include "runtime/work.h"

typedef struct bo_names {
    struct bo_name_entry *entries;
    size_t count, capacity;
} bo_names;

/* The number kept for `name`, or -1. */
ptrdiff_t bo_names_get(const bo_names *names, const char *name);

/* Where its number is kept, which starts as -1. The address holds until the next call. */
ptrdiff_t *bo_names_at(bo_work *work, bo_names *names, const char *name);

#endif
