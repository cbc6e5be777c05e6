/* Links a machine: first all its states, so that a transition can then target any of them. */
#include "link.h"
#include "tier.h"

typedef struct machine {
    bo_linker *l;
    BO_LIST(bo_tier *) tiers;
} machine;

static bool is_composite(const bo_state *state) {
    return state->level.states.count || state->level.transitions.count;
}

static void check_state(bo_linker *l, void *context) {
    const bo_part *part = context;
    const bo_state *state = part->state;
    const char *fault = NULL;
    int contents = is_composite(state) + !!state->actions.count + !!state->tree + !!state->use;
    if ((unsigned)state->marker > BO_MARKER_DEEP)
        fault = "is a marker of no known kind (make it initial, shallow or deep)";
    else if (state->marker && (contents || state->entry.count || state->exit.count || state->final))
        fault = "is a marker, which is never active and holds nothing (give its transition the "
                "actions)";
    else if (contents > 1)
        fault = "holds more than one of actions, states, a tree and a reference (keep one; entry "
                "and exit actions go with any)";
    else if (!state->use && (state->args.count || state->share))
        fault = "has arguments but refers to no behaviour (give an action its own args)";
    else if (state->final && state->final != BO_SUCCESS && state->final != BO_FAILURE)
        fault = "is final with no outcome (make it success or failure)";
    if (fault)
        bo_raise(l->work, BO_ERROR_INVALID, "the state '%s' %s", part->name, fault);
    if (state->initial && !part->parent->regions && part->parent->initial != part)
        bo_raise(l->work, BO_ERROR_INVALID, "both '%s' and '%s' are initial (keep one)",
                 part->parent->initial->name, part->name);
}

static void check_level(bo_linker *l, void *context) {
    const bo_tier *t = context;
    const bo_part *holder = t->holder;
    const bo_level *level = t->level;
    size_t states = 0;
    for (size_t i = 0; i < holder->children.count; i++)
        states += !holder->children.items[i]->marker;
    if (!states && !holder->children.count && !level->transitions.count && bo_link_excuse(l))
        return;
    if (!states)
        bo_raise(l->work, BO_ERROR_INVALID, "'%s' has no states (add one)",
                 holder->use ? holder->use : holder->name);
    if (holder->regions && (l->machine->region_count += states) > BO_MAX_REGIONS)
        bo_raise(l->work, BO_ERROR_LIMIT,
                 "'%s' has more than %d regions (put some in a machine of their own, in a tree)",
                 l->machine->name, BO_MAX_REGIONS);
    if (!holder->initial && !holder->regions)
        bo_raise(l->work, BO_ERROR_INVALID, "'%s' has no initial state (mark one, such as '%s')",
                 holder->name, holder->children.items[0]->name);
}

static void link_reference(bo_linker *l, void *context) {
    bo_part *part = context;
    bo_link_use(l, part, part->state->use, part->state->args, part->state->share);
}

static void link_level(machine *m, bo_part *holder, bo_tier *t);

static void link_state(machine *m, bo_tier *t, size_t position) {
    bo_linker *l = m->l;
    const bo_state *state = &t->level->states.items[position];
    BO_BLAME(l->work, state);
    bo_part *part = bo_link_part(l, BO_STATE, t->holder, bo_state_name(l->work, state, position));
    part->state = state;
    part->description = state->description;
    part->history = state->level.history;
    part->marker = state->marker;
    *BO_APPEND(l->work, t->holder->children) = part;
    if (state->initial && !t->holder->initial && !t->holder->regions)
        t->holder->initial = part;
    bo_link_try(l, check_state, part);

    l->state = part;
    l->tier = t;
    part->entry = bo_link_steps(l, part, state->entry);
    part->actions = bo_link_steps(l, part, state->actions);
    part->exit = bo_link_steps(l, part, state->exit);
    if (is_composite(state))
        link_level(m, part, bo_tier_inner(l->work, t, position));
    else if (state->tree)
        part->tree = bo_link_node(l, part, state->tree);
    else if (state->use)
        bo_link_try(l, link_reference, part);
}

static void link_level(machine *m, bo_part *holder, bo_tier *t) {
    bo_work *work = m->l->work;
    const bo_level *level = t->level;
    bo_blame outer = bo_blame_keep(work);
    t->holder = holder;
    if (level->states.count) {
        bo_link_descend(m->l);
        *BO_APPEND(work, m->tiers) = t;
        holder->regions = level->regions;
        if (!holder->history)
            holder->history = level->history;
        for (size_t i = 0; i < level->states.count; i++)
            link_state(m, t, i);
        m->l->depth--;
    }
    bo_blame_restore(work, outer);
    bo_link_try(m->l, check_level, t);
}

static void check_marker_leads(bo_linker *l, void *context) {
    const bo_part *marker = context;
    if (!marker->edges.count)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "the marker '%s' has no transition (add one to the state to enter by default)",
                 marker->name);
}

static void link_transitions(bo_linker *l, bo_tier *t) {
    size_t known = l->plan->faults.count; /* a new one may be why a marker has no transition */
    for (size_t i = 0; i < t->level->transitions.count; i++)
        bo_link_transition(l, t, &t->level->transitions.items[i]);
    bool whole = l->plan->faults.count == known;
    for (size_t i = 0; whole && i < t->holder->children.count; i++) {
        bo_part *state = t->holder->children.items[i];
        if (state->marker) {
            BO_BLAME(l->work, state->state);
            bo_link_try(l, check_marker_leads, state);
        }
    }
}

void bo_link_machine(bo_linker *l, bo_part *holder, const bo_level *level) {
    machine m = {.l = l};
    bo_part *state = l->state, *outer_machine = l->machine;
    bo_tier *tier = l->tier, *top = bo_tier_top(l->work, level);
    bo_blame outer = bo_blame_keep(l->work);
    if (holder->kind == BO_MACHINE) {
        holder->precedence = level->precedence;
        holder->settle = level->settle;
        l->machine = holder;
    }
    link_level(&m, holder, top);
    for (size_t i = 0; i < m.tiers.count; i++)
        link_transitions(l, m.tiers.items[i]);
    bo_link_actives(l, top);
    l->state = state;
    l->machine = outer_machine;
    l->tier = tier;
    bo_blame_restore(l->work, outer);
}
