/* Links a machine: first all its states, so that a transition can then target any of them. */
#include "level.h"
#include "link.h"
#include "text.h"

#include <string.h>

typedef struct tier tier;
struct tier {
    const bo_level *level;
    bo_part *holder;
    bo_names *index;
    tier *outer, **inner; /* `inner` has an entry for each state, NULL unless it holds a level */
};

typedef struct machine {
    bo_linker *l;
    BO_LIST(tier *) tiers;
    bo_names anywhere; /* a state's name to its part's index, or BO_MANY_STATES */
} machine;

static void check_state(bo_linker *l, const bo_state *state, const char *name) {
    bool composite = state->level.states.count || state->level.transitions.count;
    const char *fault = NULL;
    if (composite + !!state->actions.count + !!state->tree + !!state->use > 1)
        fault = "holds more than one of actions, states, a tree and a reference (keep one; entry "
                "and exit actions go with any)";
    else if (!state->use && (state->args.count || state->share))
        fault = "has arguments but refers to no behaviour (give an action its own args)";
    else if (state->final && state->final != BO_SUCCESS && state->final != BO_FAILURE)
        fault = "is final with no outcome (make it success or failure)";
    if (fault)
        bo_raise(l->work, BO_ERROR_INVALID, "the state '%s' %s", name, fault);
}

static tier *link_level(machine *m, bo_part *holder, const bo_level *level, tier *outer);

static void link_state(machine *m, tier *t, size_t position) {
    bo_linker *l = m->l;
    const bo_state *state = &t->level->states.items[position];
    l->work->place.line = state->line;
    bo_part *part = bo_link_part(l, BO_STATE, t->holder, bo_state_name(l->work, state, position));
    part->state = state;
    part->description = state->description;
    part->history = state->level.history;
    *BO_APPEND(l->work, t->holder->children) = part;
    check_state(l, state, part->name);

    if (state->initial && t->holder->initial)
        bo_raise(l->work, BO_ERROR_INVALID, "both '%s' and '%s' are initial (keep one)",
                 t->holder->initial->name, part->name);
    if (state->initial)
        t->holder->initial = part;
    if (state->name) {
        ptrdiff_t *found = bo_names_at(l->work, &m->anywhere, state->name);
        *found = *found == BO_NO_STATE ? (ptrdiff_t)part->index : BO_MANY_STATES;
    }

    l->state = part;
    part->entry = bo_link_steps(l, part, state->entry);
    part->actions = bo_link_steps(l, part, state->actions);
    part->exit = bo_link_steps(l, part, state->exit);
    if (state->tree)
        part->tree = bo_link_node(l, part, state->tree);
    else if (state->use)
        bo_link_use(l, part, state->use, state->args, state->share);
    else if (state->level.states.count || state->level.transitions.count)
        t->inner[position] = link_level(m, part, &state->level, t);
}

static tier *link_level(machine *m, bo_part *holder, const bo_level *level, tier *outer) {
    bo_work *work = m->l->work;
    int line = work->place.line;
    if (!level->states.count)
        bo_raise(work, BO_ERROR_INVALID, "'%s' has no states (add one)", holder->name);
    bo_link_descend(m->l);
    tier *t = BO_NEW(work, tier);
    *t = (tier){level, holder, bo_level_index(work, level), outer,
                bo_alloc(work, level->states.count, sizeof(tier *))};
    *BO_APPEND(work, m->tiers) = t;
    if (!holder->history)
        holder->history = level->history;
    for (size_t i = 0; i < level->states.count; i++)
        link_state(m, t, i);
    work->place.line = line;
    if (!holder->initial)
        bo_raise(work, BO_ERROR_INVALID, "'%s' has no initial state (mark one, such as '%s')",
                 holder->name, holder->children.items[0]->name);
    m->l->depth--;
    return t;
}

static _Noreturn void refuse_ambiguous(bo_work *work, const char *name) {
    bo_raise(work, BO_ERROR_INVALID,
             "several states are called '%s' (name one by its id, as '#3', or by its path)", name);
}

static bo_part *find_here(bo_work *work, const tier *t, const char *key) {
    ptrdiff_t position = bo_level_find(t->index, key);
    if (position == BO_MANY_STATES)
        refuse_ambiguous(work, key);
    return position < 0 ? NULL : t->holder->children.items[position];
}

/* A name may itself hold a slash, so each is tried as the separator. */
static bo_part *find_path(bo_linker *l, const tier *t, const char *path) {
    bo_part *found = find_here(l->work, t, path);
    for (const char *slash = path; !found && (slash = strchr(slash, '/')); slash++) {
        bo_link_spend(l, 1 + (size_t)(slash - path) / 16);
        ptrdiff_t head = bo_level_find(t->index, bo_copy(l->work, path, (size_t)(slash - path)));
        if (head >= 0 && t->inner[head])
            found = find_path(l, t->inner[head], slash + 1);
    }
    return found;
}

static _Noreturn void refuse_state(machine *m, const tier *t, const char *key, const char *end) {
    bo_work *work = m->l->work;
    bo_guess guess = {.wrong = key};
    for (size_t i = 0; i < t->level->states.count; i++)
        bo_guess_offer(&guess, t->level->states.items[i].name);
    const char *advice =
        bo_names_get(&m->anywhere, key) == BO_NO_STATE
            ? bo_guess_advice(work, &guess, "add the state, or remove the transition")
            : "write a transition beside the state that it leaves";
    bo_raise(work, BO_ERROR_UNKNOWN, "a transition %s '%s', but '%s' has no such state (%s)", end,
             key, t->holder->name, advice);
}

/* Looks from this level outward, and then anywhere in the machine. An id alone is local. */
static bo_part *find_target(machine *m, const tier *t, const char *key) {
    bo_part *found = find_path(m->l, t, key);
    bool local = key[0] == '#' && !strchr(key, '/');
    if (!found && key[0] == '/')
        found = find_path(m->l, m->tiers.items[0], key + 1);
    for (const tier *outer = t->outer; outer && !found && !local; outer = outer->outer)
        found = find_path(m->l, outer, key);
    if (found)
        return found;
    ptrdiff_t index = bo_names_get(&m->anywhere, key);
    if (index == BO_MANY_STATES)
        refuse_ambiguous(m->l->work, key);
    if (index < 0)
        refuse_state(m, t, key, "goes to");
    return m->l->plan->parts.items[index];
}

static void add_edge(bo_linker *l, bo_part *from, bo_part *to, const bo_transition *transition) {
    bo_link_spend(l, 1);
    l->state = from;
    bo_edge edge = {.source = transition, .place = l->work->place, .to = to};
    if (transition->when)
        edge.when = bo_link_expr(l, transition->when, BO_TYPE_BOOLEAN, "a condition");
    edge.actions = bo_link_steps(l, from, transition->actions);
    *BO_APPEND(l->work, from->edges) = edge;
}

static void link_transition(machine *m, const tier *t, const bo_transition *transition) {
    bo_linker *l = m->l;
    l->work->place.line = transition->line;
    if (!transition->from)
        bo_raise(l->work, BO_ERROR_INVALID, "a transition leaves no state (give it a 'from')");
    bo_part *to = transition->to ? find_target(m, t, transition->to) : NULL;
    if (strcmp(transition->from, "*") != 0) {
        bo_part *from = find_here(l->work, t, transition->from);
        if (!from)
            refuse_state(m, t, transition->from, "comes from");
        add_edge(l, from, to, transition);
        return;
    }
    /* It spares the state that it leads to, which would otherwise be entered on every tick. */
    const bo_part *spared = to;
    while (spared && spared->parent != t->holder)
        spared = spared->parent;
    for (size_t i = 0; i < t->holder->children.count; i++)
        if (t->holder->children.items[i] != spared)
            add_edge(l, t->holder->children.items[i], to, transition);
}

void bo_link_machine(bo_linker *l, bo_part *holder, const bo_level *level) {
    machine m = {.l = l};
    bo_part *state = l->state;
    int line = l->work->place.line;
    link_level(&m, holder, level, NULL);
    for (size_t i = 0; i < m.tiers.count; i++) {
        const tier *t = m.tiers.items[i];
        for (size_t k = 0; k < t->level->transitions.count; k++)
            link_transition(&m, t, &t->level->transitions.items[k]);
    }
    l->state = state;
    l->work->place.line = line;
}
