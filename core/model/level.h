/* How the states of one level are named. */
#ifndef BO_LEVEL_H
#define BO_LEVEL_H

#include "runtime/work.h"

typedef struct bo_names bo_names;

/* Indexes a level. Raises if two states have one id. */
bo_names *bo_level_index(bo_work *work, const bo_level *level);

enum { BO_NO_STATE = -1, BO_MANY_STATES = -2 };

/* The position of the state that a transition's `from` or `to` names, or one of the two above. */
ptrdiff_t bo_level_find(const bo_names *index, const char *key);

/* What a transition calls a state: its name if that finds it, otherwise "#id". */
const char *bo_level_key(bo_work *work, const bo_names *index, const bo_level *level,
                         size_t position);

/* What a trace calls a state: its name, else that of what it runs or refers to, else "#id". */
const char *bo_state_name(bo_work *work, const bo_state *state, size_t position);

#endif
