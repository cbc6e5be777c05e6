/* Links transitions: what each leaves, and what it enters. */
#include "link.h"
#include "text.h"
#include "tier.h"

#include <string.h>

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

static size_t target_count(const bo_edge *edge) {
    return edge->to ? 1 + edge->also.count : 0;
}

static bo_part *target_at(const bo_edge *edge, size_t i) {
    return i ? edge->also.items[i - 1] : edge->to;
}

/* The innermost part that is or holds each of two. A part is made before those that it holds. */
static bo_part *meet(bo_part *first, bo_part *second) {
    while (first != second) {
        if (first->index > second->index)
            first = first->parent;
        else
            second = second->parent;
    }
    return first;
}

/* The nearest proper holder of its targets and of the children of `level`. */
static bo_part *enclose(const bo_edge *edge, bo_part *level) {
    for (size_t i = 0; i < target_count(edge); i++)
        level = meet(level, target_at(edge, i)->parent);
    return level;
}

/* Two targets can both be entered only through two regions. A marker speaks for all its level. */
static void check_pair(bo_linker *l, bo_part *first, bo_part *second) {
    bo_part *one = first->marker ? first->parent : first;
    bo_part *other = second->marker ? second->parent : second;
    const bo_part *common = meet(one, other);
    if (!common->regions || common == one || common == other)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a transition between regions that cannot be: it goes to both '%s' and '%s' (give "
                 "it at most one target in each region)",
                 first->name, second->name);
}

/* A transition, while it is being linked. */
typedef struct arrow {
    bo_tier *tier;
    bo_part *from; /* NULL for any state */
    bo_edge edge;
} arrow;

static void link_targets(bo_linker *l, arrow *a) {
    const bo_transition *transition = a->edge.source;
    if (transition->also.count && !transition->to)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a transition has 'also' but no 'to' (make its first target 'to')");
    a->edge.to = transition->to ? find_target(l, a->tier, transition->to) : NULL;
    for (size_t i = 0; i < transition->also.count; i++) {
        bo_part *target = find_target(l, a->tier, transition->also.items[i]);
        bo_link_spend(l, 1 + i / 16);
        for (size_t k = 0; k <= i; k++)
            check_pair(l, target_at(&a->edge, k), target);
        *BO_APPEND(l->work, a->edge.also) = target;
    }
}

static void check_inside(bo_linker *l, const arrow *a) {
    if (!a->from || !a->edge.to || enclose(&a->edge, a->from) != a->from)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a transition stays inside '%s', but does not go to a state that it holds (aim it "
                 "at one, or remove 'inside')",
                 a->from ? a->from->name : "*");
    if (a->from->regions)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a transition cannot stay inside '%s', which has regions (start it from one of "
                 "them)",
                 a->from->name);
}

/* Markers lead only inward, or from an initial one to one that remembers, so they cannot loop. */
static void check_default(bo_linker *l, const arrow *a) {
    const bo_transition *transition = a->edge.source;
    const bo_part *marker = a->from, *to = a->edge.to;
    const char *fault = NULL;
    if (marker->edges.count)
        fault = "has more than one transition (keep one)";
    else if (transition->on.count || transition->when)
        fault = "has a transition that waits for something (remove its 'on' and 'when')";
    else if (!to || enclose(&a->edge, marker->parent) != marker->parent)
        fault = "does not lead into its own level (aim its transition at a state there)";
    else if (to->marker && to->parent == marker->parent &&
             (marker->marker != BO_MARKER_INITIAL || to->marker == BO_MARKER_INITIAL))
        fault = "leads to a marker of its own level (aim its transition at a state)";
    if (fault)
        bo_raise(l->work, BO_ERROR_INVALID, "the marker '%s' %s", marker->name, fault);
}

static void link_ends(bo_linker *l, void *context) {
    arrow *a = context;
    bo_part *holder = a->tier->holder;
    const char *from = a->edge.source->from;
    if (!from)
        bo_raise(l->work, BO_ERROR_INVALID, "a transition leaves no state (give it a 'from')");
    link_targets(l, a);
    if (strcmp(from, "*") != 0)
        a->from = part_at(l->work, bo_tier_find(a->tier, from), from, "comes from");
    else if (holder->regions && a->edge.to && meet(holder, a->edge.to->parent) == holder)
        bo_raise(l->work, BO_ERROR_INVALID,
                 "a transition between regions that cannot be: it goes from any of them to '%s' "
                 "(write it inside one region)",
                 a->edge.to->name);
    if (a->from && a->from->marker)
        check_default(l, a);
    if (a->edge.inside)
        check_inside(l, a);
    if (a->edge.to)
        a->edge.domain = a->edge.inside ? a->from : enclose(&a->edge, holder);
}

static void add_edge(bo_linker *l, bo_part *from, bo_edge edge) {
    bo_link_spend(l, 1);
    l->state = from->marker ? NULL : from; /* a marker has no time and no result to ask about */
    if (edge.source->when || edge.source->on.count)
        bo_link_try(l, bo_link_trigger, &edge);
    edge.actions = bo_link_steps(l, from, edge.source->actions);
    *BO_APPEND(l->work, from->edges) = edge;
}

void bo_link_transition(bo_linker *l, bo_tier *t, const bo_transition *transition) {
    BO_BLAME(l->work, transition);
    l->tier = t;
    arrow a = {
        .tier = t,
        .edge = {.source = transition, .place = l->work->place, .inside = transition->inside}};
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
    for (size_t i = 0; i < t->holder->children.count && l->plan->faults.count == known; i++) {
        bo_part *state = t->holder->children.items[i];
        if (state != spared && !state->marker)
            add_edge(l, state, a.edge);
    }
}
