/* Links a machine: first all its states, so that a transition can then target any of them. */
#include "link.h"
#include "text.h"
#include "tier.h"

#include <string.h>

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
    if (is_composite(state) + !!state->actions.count + !!state->tree + !!state->use > 1)
        fault = "holds more than one of actions, states, a tree and a reference (keep one; entry "
                "and exit actions go with any)";
    else if (!state->use && (state->args.count || state->share))
        fault = "has arguments but refers to no behaviour (give an action its own args)";
    else if (state->final && state->final != BO_SUCCESS && state->final != BO_FAILURE)
        fault = "is final with no outcome (make it success or failure)";
    if (fault)
        bo_raise(l->work, BO_ERROR_INVALID, "the state '%s' %s", part->name, fault);
    if (state->initial && part->parent->initial != part)
        bo_raise(l->work, BO_ERROR_INVALID, "both '%s' and '%s' are initial (keep one)",
                 part->parent->initial->name, part->name);
}

static void check_level(bo_linker *l, void *context) {
    const bo_part *holder = context;
    if (!holder->children.count)
        bo_raise(l->work, BO_ERROR_INVALID, "'%s' has no states (add one)", holder->name);
    if (!holder->initial)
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
    *BO_APPEND(l->work, t->holder->children) = part;
    if (state->initial && !t->holder->initial)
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
        if (!holder->history)
            holder->history = level->history;
        for (size_t i = 0; i < level->states.count; i++)
            link_state(m, t, i);
        m->l->depth--;
    }
    bo_blame_restore(work, outer);
    bo_link_try(m->l, check_level, holder);
}

/* The part for a state that a search for `key` found. Raises if it found none. */
static bo_part *part_at(bo_work *work, bo_spot spot, const char *key, const char *end) {
    bo_tier *t = spot.tier;
    if (spot.position >= 0)
        return t->holder->children.items[spot.position];
    if (spot.position == BO_MANY_STATES)
        bo_raise(work, BO_ERROR_INVALID,
                 "several states are called '%s' (name one by its id, as '#3', or by its path)",
                 spot.rest);
    bo_guess guess = {.wrong = spot.rest};
    for (size_t i = 0; i < t->level->states.count; i++)
        bo_guess_offer(&guess, t->level->states.items[i].name);
    const char *advice =
        bo_tier_named(work, t, key).position == BO_NO_STATE
            ? bo_guess_advice(work, &guess, "add the state, or remove the transition")
            : "write a transition beside the state that it leaves";
    bo_raise(work, BO_ERROR_UNKNOWN, "a transition %s '%s', but '%s' has no such state (%s)", end,
             key, t->holder->name, advice);
}

static bo_part *find_target(bo_linker *l, bo_tier *t, const char *key) {
    bo_spot spot = bo_tier_target(l->work, t, key);
    bo_link_spend(l, t->top->effort);
    t->top->effort = 0;
    return part_at(l->work, spot, key, "goes to");
}

/* A transition, while it is being linked. */
typedef struct arrow {
    bo_tier *tier;
    bo_part *from; /* NULL for any state */
    bo_edge edge;
} arrow;

static void link_ends(bo_linker *l, void *context) {
    arrow *a = context;
    const bo_transition *transition = a->edge.source;
    if (!transition->from)
        bo_raise(l->work, BO_ERROR_INVALID, "a transition leaves no state (give it a 'from')");
    a->edge.to = transition->to ? find_target(l, a->tier, transition->to) : NULL;
    const char *from = transition->from;
    if (strcmp(from, "*") != 0)
        a->from = part_at(l->work, bo_tier_find(a->tier, from), from, "comes from");
}

static void link_when(bo_linker *l, void *context) {
    bo_edge *edge = context;
    l->fault.field = "when";
    edge->when = bo_link_expr(l, edge->source->when, BO_TYPE_BOOLEAN, "a condition");
    l->fault.field = NULL;
}

static void add_edge(bo_linker *l, bo_part *from, bo_edge edge) {
    bo_link_spend(l, 1);
    l->state = from;
    if (edge.source->when)
        bo_link_try(l, link_when, &edge);
    edge.rest = edge.when;
    edge.actions = bo_link_steps(l, from, edge.source->actions);
    *BO_APPEND(l->work, from->edges) = edge;
}

static void link_transition(bo_linker *l, bo_tier *t, const bo_transition *transition) {
    BO_BLAME(l->work, transition);
    l->tier = t;
    arrow a = {.tier = t, .edge = {.source = transition, .place = l->work->place}};
    if (!bo_link_try(l, link_ends, &a))
        return;
    if (a.from) {
        add_edge(l, a.from, a.edge);
        return;
    }
    /* It spares the state that it leads to, which would otherwise be entered on every tick. */
    const bo_part *spared = a.edge.to;
    while (spared && spared->parent != t->holder)
        spared = spared->parent;
    size_t known = l->plan->faults.count; /* each further state would only repeat new ones */
    for (size_t i = 0; i < t->holder->children.count && l->plan->faults.count == known; i++)
        if (t->holder->children.items[i] != spared)
            add_edge(l, t->holder->children.items[i], a.edge);
}

void bo_link_machine(bo_linker *l, bo_part *holder, const bo_level *level) {
    machine m = {.l = l};
    bo_part *state = l->state, *outer_machine = l->machine;
    bo_tier *tier = l->tier, *top = bo_tier_top(l->work, level);
    bo_blame outer = bo_blame_keep(l->work);
    if (holder->kind == BO_MACHINE)
        l->machine = holder;
    link_level(&m, holder, top);
    for (size_t i = 0; i < m.tiers.count; i++) {
        bo_tier *t = m.tiers.items[i];
        for (size_t k = 0; k < t->level->transitions.count; k++)
            link_transition(l, t, &t->level->transitions.items[k]);
    }
    bo_link_actives(l, top);
    l->state = state;
    l->machine = outer_machine;
    l->tier = tier;
    bo_blame_restore(l->work, outer);
}
