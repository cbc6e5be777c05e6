/* What each kind of part may hold and what it remembers: the slice of the schema that a shipped
 * game needs. model/shape.c has the rest. Code asks a kind's row, never its place in bo_kind. */
#ifndef BO_KINDS_H
#define BO_KINDS_H

#include "boceto/model.h"

typedef enum bo_class {
    BO_CLASS_STEP, /* a leaf that a machine can run too */
    BO_CLASS_LEAF,
    BO_CLASS_BRANCH,
    BO_CLASS_DECORATOR,
    BO_CLASS_FOREIGN,
    BO_CLASS_STATE
} bo_class;

/* Its memory, and what else holds for every part of a kind. */
typedef enum bo_trait {
    BO_RUNS = 1 << 0,         /* it can last more than a tick, so a cell says that it is running */
    BO_KEEPS_PLACE = 1 << 1,  /* a cell says which child it is at */
    BO_KEEPS_NUMBER = 1 << 2, /* a slot holds a time or a count */
    BO_KEEPS_MARKS = 1 << 3,  /* a cell for each child holds its result */
    BO_CHOOSES = 1 << 4,      /* it asks its children's guards itself, and runs one child */
    BO_NEEDS_VALUE = 1 << 5,  /* its expression cannot be left out */
    BO_UNCOMPILED = 1 << 6    /* no program holds one */
} bo_trait;

#define BO_MODE(name) (1U << BO_MODE_##name)
#define BO_IN_TURN                                                                                 \
    (BO_MODE(REACTIVE) | BO_MODE(PIPELINE) | BO_MODE(MEMORY) | BO_MODE(ROTATE) | BO_MODE(RANDOM))
#define BO_MANY SIZE_MAX

/* Kind, word, class, the most children, modes, traits, and the first format that has it. */
// clang-format off
#define BO_KINDS(X) \
    X(ACTION,    "action",    STEP,      0,       0, BO_RUNS, 1) \
    X(SET,       "set",       STEP,      0,       0, BO_NEEDS_VALUE, 1) \
    X(SEND,      "send",      STEP,      0,       0, 0, 1) \
    X(RECEIVE,   "receive",   STEP,      0,       0, 0, 1) \
    X(CONDITION, "condition", LEAF,      0,       0, BO_NEEDS_VALUE, 1) \
    X(RESULT,    "result",    LEAF,      0,       0, BO_RUNS, 1) \
    X(WAIT,      "wait",      LEAF,      0,       0, BO_RUNS | BO_KEEPS_NUMBER | BO_NEEDS_VALUE, 1) \
    X(USE,       "use",       LEAF,      0,       0, BO_UNCOMPILED, 1) \
    X(MACHINE,   "machine",   LEAF,      0,       0, BO_RUNS, 1) \
    X(SEQUENCE,  "sequence",  BRANCH,    BO_MANY, BO_IN_TURN, BO_RUNS | BO_KEEPS_PLACE, 1) \
    X(SELECTOR,  "selector",  BRANCH,    BO_MANY, BO_IN_TURN, BO_RUNS | BO_KEEPS_PLACE, 1) \
    X(PRIORITY,  "priority",  BRANCH,    BO_MANY, BO_MODE(STATIC), BO_RUNS | BO_KEEPS_PLACE | BO_CHOOSES, 1) \
    X(PARALLEL,  "parallel",  BRANCH,    BO_MANY, BO_MODE(REACTIVE) | BO_MODE(PATIENT), BO_RUNS | BO_KEEPS_MARKS, 1) \
    X(MAP,       "map",       DECORATOR, 1,       0, BO_RUNS, 1) \
    X(LOOP,      "loop",      DECORATOR, 2,       0, BO_RUNS | BO_KEEPS_PLACE | BO_KEEPS_NUMBER, 1) \
    X(TIMEOUT,   "timeout",   DECORATOR, 1,       0, BO_RUNS | BO_KEEPS_NUMBER | BO_NEEDS_VALUE, 1) \
    X(COOLDOWN,  "cooldown",  DECORATOR, 1,       0, BO_RUNS | BO_KEEPS_NUMBER | BO_NEEDS_VALUE, 1) \
    X(LIMIT,     "limit",     DECORATOR, 1,       0, BO_RUNS | BO_KEEPS_NUMBER | BO_NEEDS_VALUE, 1) \
    X(SCOPE,     "scope",     DECORATOR, 1,       0, BO_RUNS, 1) \
    X(FOREIGN,   "foreign",   FOREIGN,   BO_MANY, 0, BO_UNCOMPILED, 1) \
    X(STATE,     "state",     STATE,     0,       0, 0, 1) \
    X(UTILITY,   "utility",   BRANCH,    BO_MANY, 0, BO_RUNS | BO_KEEPS_PLACE | BO_KEEPS_MARKS | BO_CHOOSES, 2) \
    X(CANCEL,    "cancel",    STEP,      0,       0, 0, 3)
// clang-format on

typedef struct bo_kind_row {
    const char *word;
    bo_class class;
    size_t least, most; /* children that are nodes */
    unsigned modes;     /* a bit for each bo_mode but the plain one */
    unsigned traits;
    size_t format;
} bo_kind_row;

#define BO_KIND_PLACE(kind, ...) BO_ROW_OF_##kind,
enum { BO_KINDS(BO_KIND_PLACE) BO_KIND_COUNT };

/* By bo_kind. */
extern const bo_kind_row bo_kinds[BO_KIND_COUNT];

static inline bool bo_kind_is(bo_kind kind, bo_class class) {
    return bo_kinds[kind].class == class;
}

static inline bool bo_kind_has(bo_kind kind, bo_trait trait) {
    return bo_kinds[kind].traits & trait;
}

#endif
