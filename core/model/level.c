#include "level.h"

#include "names.h"

#include <string.h>

static const char *id_key(bo_work *work, const bo_state *state, size_t position) {
    return state->id ? bo_format(work, "#%s", state->id) : bo_format(work, "#%zu", position + 1);
}

bo_names *bo_level_index(bo_work *work, const bo_level *level) {
    bo_names *index = BO_NEW(work, bo_names);
    for (size_t i = 0; i < level->states.count; i++) {
        const bo_state *state = &level->states.items[i];
        if (!state->id)
            continue;
        ptrdiff_t *found = bo_names_at(work, index, id_key(work, state, i));
        if (*found != BO_NO_STATE) {
            BO_BLAME(work, state);
            bo_raise(work, BO_ERROR_INVALID, "two states have the id '%s' (give each its own)",
                     state->id);
        }
        *found = (ptrdiff_t)i;
    }
    for (size_t i = 0; i < level->states.count; i++) {
        const char *name = level->states.items[i].name;
        /* An id wins over a name that looks like it, so that every state can be reached. */
        if (name && !(name[0] == '#' && bo_names_get(index, name) != BO_NO_STATE)) {
            ptrdiff_t *found = bo_names_at(work, index, name);
            *found = *found == BO_NO_STATE ? (ptrdiff_t)i : BO_MANY_STATES;
        }
    }
    return index;
}

ptrdiff_t bo_level_find(const bo_names *index, const char *key) {
    return bo_names_get(index, key);
}

const char *bo_level_key(bo_work *work, const bo_names *index, const bo_level *level,
                         size_t position) {
    const bo_state *state = &level->states.items[position];
    const char *name = state->name;
    bool finds_it =
        name && strcmp(name, "*") != 0 && bo_level_find(index, name) == (ptrdiff_t)position;
    return finds_it ? name : id_key(work, state, position);
}

const char *bo_state_name(bo_work *work, const bo_state *state, size_t position) {
    if (state->name && *state->name)
        return state->name;
    if (state->use)
        return state->use;
    if (state->actions.count && state->actions.items[0].action)
        return state->actions.items[0].action;
    return id_key(work, state, position);
}
