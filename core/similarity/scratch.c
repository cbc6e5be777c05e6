#include "scratch.h"

#include "runtime/poison.h"

#include <stdlib.h>
#include <string.h>

void bo_scratch_free(bo_scratch *scratch) {
    bo_arena_free(scratch->work.arena);
    free(scratch->block);
    *scratch = (bo_scratch){0};
}

void bo_scratch_reset(bo_scratch *scratch) {
    if (scratch->taken > scratch->size) {
        size_t size = scratch->taken + scratch->taken / 2;
        bo_scratch_free(scratch);
        scratch->block = malloc(size);
        scratch->size = scratch->block ? size : 0; /* with no block, the arena serves alone */
    }
    scratch->taken = 0;
    BO_POISON(scratch->block, scratch->size);
}

void *bo_take(bo_scratch *scratch, int count, size_t size) {
    size_t unit = _Alignof(max_align_t), wanted = (size_t)count * size;
    size_t bytes = (wanted + unit) & ~(unit - 1), start = scratch->taken;
    scratch->taken += bytes;
    if (scratch->taken > scratch->size)
        return bo_alloc(&scratch->work, 1, wanted);
    BO_UNPOISON(scratch->block + start, wanted);
    return memset(scratch->block + start, 0, wanted);
}
