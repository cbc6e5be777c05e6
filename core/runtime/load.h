/* What the files that read a program share. They trust nothing: whatever they accept is safe to
 * run. */
#ifndef BO_LOAD_H
#define BO_LOAD_H

#include "bytes.h"
#include "program.h"

typedef struct bo_loader {
    bo_reader in;
    bo_work *work;
    bo_program *program;
    bool rich;                /* its format is the third, with queues, regions and vectors */
    bo_unit *machine, *state; /* the innermost of each around what is being read */
    int depth, terms, queries;
    BO_LIST(uint32_t) asked; /* the units that active() names, which may not have been read yet */
} bo_loader;

static inline void bo_load_require(bo_loader *l, bool sound) {
    bo_reader_require(&l->in, sound);
}

static inline uint32_t bo_load_index(bo_loader *l, size_t count) {
    return (uint32_t)bo_get_below(&l->in, count);
}

/* Reads a count into a BO_LIST, and makes room for that many items. */
#define BO_LOAD_LIST(l, list)                                                                      \
    ((list).count = bo_get_count(&(l)->in),                                                        \
     (list).items = bo_alloc((l)->work, (list).count, BO_ITEM_SIZE(list)))

/* load_declarations.c: reads all that comes between the sizes and the root. */
void bo_load_declarations(bo_loader *l);
/* Gives one of the program's queues its memory, unless it has it. */
void bo_load_queue(bo_loader *l, bo_queue *queue);

/* load_chart.c: checks the states of a machine that has been read, and aims their transitions. */
void bo_load_chart(bo_loader *l, bo_unit *machine);

#endif
