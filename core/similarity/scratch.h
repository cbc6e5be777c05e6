/* Memory for one job at a time, which the next job uses again. */
#ifndef BO_SCRATCH_H
#define BO_SCRATCH_H

#include "runtime/work.h"

typedef struct bo_scratch {
    bo_work work; /* its arena holds what did not fit in the block */
    char *block;
    size_t size, taken;
} bo_scratch;

/* Takes back all that was handed out, and grows so that as much would fit in the block. */
void bo_scratch_reset(bo_scratch *scratch);
void bo_scratch_free(bo_scratch *scratch);

/* Zeroed memory. Raises rather than return NULL. */
void *bo_take(bo_scratch *scratch, int count, size_t size);

#define BO_TAKE(scratch, count, type) ((type *)bo_take(scratch, count, sizeof(type)))

#endif
