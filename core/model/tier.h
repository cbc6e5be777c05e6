/* The levels of one machine, how their states are named, and which one a name means. */
#ifndef BO_TIER_H
#define BO_TIER_H

#include "names.h"

typedef struct bo_tier bo_tier;

enum { BO_NO_STATE = -1, BO_MANY_STATES = -2 };

/* A state. Where `position` is BO_NO_STATE or BO_MANY_STATES, a search ended at `tier` with `rest`
 * still to be found. */
typedef struct bo_spot {
    bo_tier *tier;
    ptrdiff_t position;
    const char *rest;
} bo_spot;

struct bo_tier {
    const bo_level *level;
    bo_names index; /* the key of a state to its position, or BO_MANY_STATES */
    bo_tier *top, **inner;
    bo_spot above;          /* the state that holds it; zero at the top */
    struct bo_part *holder; /* the linker's */

    /* Of the top one. */
    bo_names anywhere; /* a name to its place in `named`, or BO_MANY_STATES */
    BO_LIST(bo_spot) named;
    bool counted;
    size_t effort; /* spent on paths; past a bound, none is found */
};

/* Raises if two states have one id. */
bo_tier *bo_tier_top(bo_work *work, const bo_level *level);
/* The level inside a state, or NULL if it has none. */
bo_tier *bo_tier_inner(bo_work *work, bo_tier *tier, size_t position);

/* What a transition calls a state: its name if that finds it, otherwise "#id". */
const char *bo_tier_key(bo_work *work, const bo_tier *tier, size_t position);
/* What a trace calls a state: its name, else that of what it runs or refers to, else "#id". */
const char *bo_state_name(bo_work *work, const bo_state *state, size_t position);

/* The state of this level that has a key. */
bo_spot bo_tier_find(bo_tier *tier, const char *key);
/* The one state of the machine that has a name. */
bo_spot bo_tier_named(bo_work *work, bo_tier *tier, const char *name);
/* Follows a key, or a path of keys, down from a level. */
bo_spot bo_tier_descend(bo_work *work, bo_tier *tier, const char *path);
/* Looks from a level outward, and then anywhere in the machine. An id alone is local. */
bo_spot bo_tier_target(bo_work *work, bo_tier *tier, const char *key);

/* A target spelt again: by ids from the top, or by names. One that leads nowhere, or that the other
 * spelling would not find, is returned as it is. A sibling is called by its key. */
const char *bo_tier_respell(bo_work *work, bo_tier *tier, const char *key, bool by_id);

#endif
