/* What a behaviour says: its names and descriptions, and all that it runs, tests and uses. */
#ifndef BO_TEXT_GATHER_H
#define BO_TEXT_GATHER_H

#include "runtime/work.h"

/* Where a text stands, from what says most about a behaviour to what says least. */
typedef enum bo_standing {
    BO_TITLE,    /* its own name */
    BO_SUMMARY,  /* its own description */
    BO_NAME,     /* of a state or a node; one that has none goes by what it runs */
    BO_NOTE,     /* the description of a part */
    BO_MENTION,  /* any other name in it, such as that of a sensor */
    BO_BORROWED, /* from a behaviour that it uses */
    BO_STANDINGS
} bo_standing;

/* The names and descriptions written in a behaviour, which are borrowed from it. */
bo_texts bo_texts_gather(bo_work *work, const bo_behaviour *behaviour);

/* The behaviour of that name, or NULL. */
typedef const bo_behaviour *bo_behaviour_finder(void *context, const char *name);

/* All its different texts in one, each after a byte that is 1 more than its standing. */
const char *bo_lines_gather(bo_work *work, const bo_behaviour *behaviour, bo_behaviour_finder *find,
                            void *context);

static inline bool bo_is_line_mark(char byte) {
    return byte >= 1 && byte <= BO_STANDINGS;
}

#endif
