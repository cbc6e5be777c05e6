#include "work.h"

#include "poison.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With 0, as in the specs that make allocations fail, each request has a block of its own. */
#ifndef BO_LARGEST_BLOCK
#define BO_LARGEST_BLOCK (1 << 20)
#endif

enum { FIRST_BLOCK = 8 << 10 };

typedef struct hold {
    struct hold *older;
    void (*release)(void *held);
    void *held;
} hold;

struct bo_arena {
    bo_arena *older;
    hold *holds; /* the newest block has them all */
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

bo_status bo_work_run(bo_work *work, void (*body)(bo_work *work, void *context), void *context,
                      bo_error *err) {
    bo_error unread, *outer_err = work->err;
    jmp_buf escape, *outer_escape = work->escape;
    unread.status = BO_OK;
    work->err = err ? err : &unread;
    work->escape = &escape;
    bo_status status = BO_OK;
    if (setjmp(escape))
        status = work->err->status;
    else
        body(work, context);
    work->err = outer_err;
    work->escape = outer_escape;
    return status;
}

bo_status bo_work_alone(void (*body)(bo_work *work, void *context), void *context, bo_arena **kept,
                        bo_error *err) {
    bo_work work = {0};
    bo_status status = bo_work_run(&work, body, context, err);
    if (status == BO_OK && kept)
        *kept = work.arena;
    else
        bo_arena_free(work.arena);
    return status;
}

void bo_reraise(bo_work *work) {
    longjmp(*work->escape, 1);
}

void bo_check(bo_work *work, bo_status status) {
    if (status != BO_OK)
        bo_reraise(work);
}

void bo_raise(bo_work *work, bo_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bo_vfail(work->err, status, work->place, format, args);
    va_end(args);
    bo_reraise(work);
}

void bo_arena_free(bo_arena *arena) {
    for (const hold *h = arena ? arena->holds : NULL; h; h = h->older)
        if (h->held)
            h->release(h->held);
    while (arena) {
        bo_arena *older = arena->older;
        free(arena);
        arena = older;
    }
}

void bo_raise_memory(bo_work *work) {
    bo_fail_memory(work->err);
    bo_reraise(work);
}

void *bo_need(bo_work *work, void *pointer) {
    if (!pointer)
        bo_raise_memory(work);
    return pointer;
}

static void add_block(bo_work *work, size_t least) {
    size_t size = work->arena ? 2 * work->arena->size : FIRST_BLOCK;
    if (size > BO_LARGEST_BLOCK)
        size = BO_LARGEST_BLOCK;
    if (size < least)
        size = least;
    bo_arena *block = bo_need(work, malloc(sizeof *block + size));
    *block = (bo_arena){work->arena, work->arena ? work->arena->holds : NULL, 0, size};
    BO_POISON(block->bytes, size);
    work->arena = block;
}

void *bo_alloc(bo_work *work, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 4 / size)
        bo_raise_memory(work);
    size_t unit = alignof(max_align_t);
    size_t bytes = (count * size + BO_POISON_GAP + unit - 1) / unit * unit;
    if (!work->arena || work->arena->size - work->arena->used < bytes)
        add_block(work, bytes);
    void *memory = work->arena->bytes + work->arena->used;
    work->arena->used += bytes;
    BO_UNPOISON(memory, count * size);
    return memset(memory, 0, count * size);
}

void **bo_hold(bo_work *work, void (*release)(void *held)) {
    hold *h = BO_NEW(work, hold);
    *h = (hold){work->arena->holds, release, NULL};
    work->arena->holds = h;
    return &h->held;
}

char *bo_copy(bo_work *work, const char *text, size_t length) {
    return memcpy(bo_alloc(work, length + 1, 1), text, length);
}

char *bo_format(bo_work *work, const char *format, ...) {
    char usual[128];
    va_list args;
    va_start(args, format);
    size_t length = (size_t)vsnprintf(usual, sizeof usual, format, args);
    va_end(args);
    if (length < sizeof usual)
        return bo_copy(work, usual, length);
    char *text = bo_alloc(work, length + 1, 1);
    va_start(args, format);
    (void)vsnprintf(text, length + 1, format, args);
    va_end(args);
    return text;
}

/* The capacity is not stored: it is the count rounded up to a power of two. */
void *bo_grow(bo_work *work, void *items, size_t count, size_t size) {
    if (count & (count - 1))
        return items;
    void *larger = bo_alloc(work, count ? 2 * count : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}
