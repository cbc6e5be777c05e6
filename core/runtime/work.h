/* Work that builds something in an arena and gives up at the first fault.
 *
 * All that the work allocates is in the arena or held by it, so a fault can jump straight out.
 * Never raise across a frame that owns anything else, or across one of libxml2's. */
#ifndef BO_WORK_H
#define BO_WORK_H

#include "boceto/model.h"
#include "error.h"

#include <setjmp.h>

typedef struct bo_work {
    bo_arena *arena;    /* starts NULL; the caller frees or keeps it, whatever the outcome */
    bo_place place;     /* blamed by bo_raise */
    const void *blamed; /* the record that was written there, if the work keeps track */
    bo_error *err;
    jmp_buf *escape;
} bo_work;

/* Blames a record of the model, which is in the same file as the last, for what is raised next. */
#define BO_BLAME(work, record) ((work)->blamed = (record), (work)->place.line = (record)->line)

/* What a work blames, kept while it turns to something else. */
typedef struct bo_blame {
    bo_place place;
    const void *record;
} bo_blame;

static inline bo_blame bo_blame_keep(const bo_work *work) {
    return (bo_blame){work->place, work->blamed};
}

static inline void bo_blame_restore(bo_work *work, bo_blame kept) {
    work->place = kept.place;
    work->blamed = kept.record;
}

/* Calls `body`, and returns BO_OK or the status that it raised. Calls may nest. */
bo_status bo_work_run(bo_work *work, void (*body)(bo_work *work, void *context), void *context,
                      bo_error *err);
/* The same, in a work of its own. On success its arena goes to `*kept`, unless that is NULL, and
 * otherwise it is freed. */
bo_status bo_work_alone(void (*body)(bo_work *work, void *context), void *context, bo_arena **kept,
                        bo_error *err);
_Noreturn void bo_raise(bo_work *work, bo_status status, const char *format, ...) BO_PRINTF(3, 4);
_Noreturn void bo_raise_memory(bo_work *work);
/* For a failure that is already in `work->err`. */
_Noreturn void bo_reraise(bo_work *work);
/* Raises the failure, if any, of a call that was given `work->err`. */
void bo_check(bo_work *work, bo_status status);

void bo_arena_free(bo_arena *arena);

/* A place for what another library is about to make. Unless that stays NULL, it is released when
 * the arena is freed. */
void **bo_hold(bo_work *work, void (*release)(void *held));

/* Returns what an allocator gave, or raises if that is NULL. */
void *bo_need(bo_work *work, void *pointer);

/* Zeroed memory. These raise rather than return NULL. */
void *bo_alloc(bo_work *work, size_t count, size_t size);
char *bo_copy(bo_work *work, const char *text, size_t length);
char *bo_format(bo_work *work, const char *format, ...) BO_PRINTF(2, 3);
void *bo_grow(bo_work *work, void *items, size_t count, size_t size);

#define BO_ITEM_SIZE(list) sizeof *(list).items /* NOLINT: the items may be pointers */
#define BO_NEW(work, type) ((type *)bo_alloc(work, 1, sizeof(type)))

/* Adds a zeroed item to a BO_LIST that only this macro has filled, and gives its address. Earlier
 * items may move. */
#define BO_APPEND(work, list)                                                                      \
    ((list).items = bo_grow(work, (void *)(list).items, (list).count, BO_ITEM_SIZE(list)),         \
     &(list).items[(list).count++])

#endif
