#include "tier.h"

#include "text.h"

#include <string.h>

enum { MAX_EFFORT = 1 << 22 };

static const char *id_key(bo_work *work, const bo_state *state, size_t position) {
    return state->id ? bo_join(work, "#", state->id) : bo_format(work, "#%zu", position + 1);
}

static void index_states(bo_work *work, const bo_level *level, bo_names *index) {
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
}

bo_spot bo_tier_find(bo_tier *tier, const char *key) {
    return (bo_spot){tier, bo_names_get(&tier->index, key), key};
}

const char *bo_tier_key(bo_work *work, const bo_tier *tier, size_t position) {
    const bo_state *state = &tier->level->states.items[position];
    const char *name = state->name;
    bool finds_it =
        name && strcmp(name, "*") != 0 && bo_names_get(&tier->index, name) == (ptrdiff_t)position;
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

bo_tier *bo_tier_top(bo_work *work, const bo_level *level) {
    bo_tier *tier = BO_NEW(work, bo_tier);
    *tier = (bo_tier){.level = level, .top = tier};
    index_states(work, level, &tier->index);
    tier->inner = (bo_tier **)bo_alloc(work, level->states.count, sizeof(bo_tier *));
    return tier;
}

bo_tier *bo_tier_inner(bo_work *work, bo_tier *tier, size_t position) {
    const bo_level *level = &tier->level->states.items[position].level;
    if (!tier->inner[position] && (level->states.count || level->transitions.count)) {
        bo_tier *inner = tier->inner[position] = bo_tier_top(work, level);
        inner->top = tier->top;
        inner->above = (bo_spot){tier, (ptrdiff_t)position, NULL};
    }
    return tier->inner[position];
}

static void count_names(bo_work *work, bo_tier *tier) {
    bo_tier *top = tier->top;
    for (size_t i = 0; i < tier->level->states.count; i++) {
        const char *name = tier->level->states.items[i].name;
        if (name) {
            ptrdiff_t *found = bo_names_at(work, &top->anywhere, name);
            *found = *found == BO_NO_STATE ? (ptrdiff_t)top->named.count : BO_MANY_STATES;
            *BO_APPEND(work, top->named) = (bo_spot){tier, (ptrdiff_t)i, name};
        }
        if (bo_tier_inner(work, tier, i))
            count_names(work, tier->inner[i]);
    }
}

bo_spot bo_tier_named(bo_work *work, bo_tier *tier, const char *name) {
    bo_tier *top = tier->top;
    if (!top->counted)
        count_names(work, top);
    top->counted = true;
    ptrdiff_t found = bo_names_get(&top->anywhere, name);
    return found < 0 ? (bo_spot){tier, found, name} : top->named.items[found];
}

/* Of two searches along one path, the one that settled it, or else got further. */
static bo_spot further(bo_spot first, bo_spot second) {
    return second.position != BO_NO_STATE || second.rest > first.rest ? second : first;
}

/* A name may itself hold a slash, so each is tried as the separator. */
bo_spot bo_tier_descend(bo_work *work, bo_tier *tier, const char *path) {
    bo_spot found = bo_tier_find(tier, path);
    for (const char *slash = path; found.position == BO_NO_STATE && (slash = strchr(slash, '/'));
         slash++) {
        tier->top->effort += 1 + (size_t)(slash - path) / 16;
        if (tier->top->effort > MAX_EFFORT)
            break;
        ptrdiff_t head = bo_names_get(&tier->index, bo_copy(work, path, (size_t)(slash - path)));
        if (head >= 0 && bo_tier_inner(work, tier, (size_t)head))
            found = further(found, bo_tier_descend(work, tier->inner[head], slash + 1));
    }
    return found;
}

bo_spot bo_tier_target(bo_work *work, bo_tier *tier, const char *key) {
    bo_spot found = bo_tier_descend(work, tier, key);
    if (found.position == BO_NO_STATE && key[0] == '/')
        found = further(found, bo_tier_descend(work, tier->top, key + 1));
    bool local = key[0] == '#' && !strchr(key, '/');
    for (bo_tier *outer = tier->above.tier; outer && found.position == BO_NO_STATE && !local;
         outer = outer->above.tier)
        found = further(found, bo_tier_descend(work, outer, key));
    return found.position == BO_NO_STATE ? further(found, bo_tier_named(work, tier, key)) : found;
}

/* The path to a state: down from `base` if that holds it, and otherwise from the top. */
static const char *path_to(bo_work *work, const bo_tier *base, bo_spot spot, bool by_id) {
    if (!spot.tier)
        return "";
    const char *id = spot.tier->level->states.items[spot.position].id;
    const char *step = by_id && id ? bo_format(work, "#%s", id)
                                   : bo_tier_key(work, spot.tier, (size_t)spot.position);
    if (spot.tier == base)
        return step;
    return bo_format(work, "%s/%s", path_to(work, base, spot.tier->above, by_id), step);
}

const char *bo_tier_respell(bo_work *work, bo_tier *tier, const char *key, bool by_id) {
    bo_spot spot = bo_tier_target(work, tier, key);
    if (spot.position < 0)
        return key;
    /* Ids repeat from level to level, so a relative path of them could come to mean an outer state.
     */
    by_id &= spot.tier != tier;
    const char *path = path_to(work, by_id ? NULL : tier, spot, by_id);
    bo_spot again = bo_tier_target(work, tier, path);
    return again.tier == spot.tier && again.position == spot.position ? path : key;
}
