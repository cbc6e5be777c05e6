/* Machines with regions or markers, after Appendix D of the W3C's SCXML. The machine and each
 * region is a strand, whose cell holds its innermost active state. Every walk goes down the tree of
 * states, so it ends whatever a snapshot has put in those cells. */
#include "run.h"

enum { MAX_CHAIN = 2 * BO_MAX_PATH };

/* Of a level that is not of regions, or NULL. */
static const bo_unit *active_child(const bo_run *run, const bo_unit *holder) {
    const bo_unit *top = bo_strand_top(run, holder->strand);
    return top && bo_unit_holds(holder, top) ? top->stack[holder->height] : NULL;
}

/* ---- Leaving ---- */

static void record(bo_run *run, const bo_unit *holder, const bo_unit *marker) {
    uint16_t *cell = &run->cells[marker->record], *end = cell + marker->record_size;
    bo_units strands = holder->machine->strands;
    for (size_t i = 0; i < strands.count && cell < end; i++) {
        const bo_unit *leaf = bo_strand_leaf(run, strands.items[i]);
        if (leaf && bo_unit_holds(holder, leaf)) {
            const bo_unit *child = leaf->stack[holder->height];
            *cell++ = (uint16_t)(marker->marker == BO_MARKER_DEEP ? leaf : child)->number;
        }
    }
    while (cell < end)
        *cell++ = 0;
}

/* Fills the markers of every active holder that is numbered from `first` to `last`. */
static void record_all(bo_run *run, const bo_unit *machine, size_t first, size_t last) {
    for (size_t i = 0; i < machine->markers.count; i++) {
        const bo_unit *marker = machine->markers.items[i], *holder = marker->parent;
        if (holder->number >= first && holder->number <= last && bo_unit_is_active(run, holder))
            record(run, holder, marker);
    }
}

static void leave_inside(bo_run *run, const bo_unit *holder, bo_reason why);

static void leave_chart_state(bo_run *run, const bo_unit *state, bo_reason why) {
    if (state->children.count)
        leave_inside(run, state, why);
    bo_state_leave(run, state, why);
}

static void leave_inside(bo_run *run, const bo_unit *holder, bo_reason why) {
    const bo_unit *child = holder->regions ? NULL : active_child(run, holder);
    if (child)
        leave_chart_state(run, child, why);
    for (size_t i = holder->regions ? holder->children.count : 0; i-- > 0;)
        if (run->cells[holder->children.items[i]->cell])
            leave_chart_state(run, holder->children.items[i], why);
}

void bo_chart_leave(bo_run *run, const bo_unit *part, bo_reason why) {
    record_all(run, part->machine, part->number, part->last);
    if (part->kind == BO_STATE) {
        leave_chart_state(run, part, why);
    } else {
        leave_inside(run, part, why);
        run->cells[part->cell] = 0;
    }
}

/* ---- Entering ---- */

/* The states that a descent aims at, by number, the latest first. */
typedef struct aim {
    const uint16_t *goals;
    size_t count;
    bo_reason why;
    const bo_unit *marker; /* that these goals replace, if any */
    const struct aim *earlier;
} aim;

/* A marker is followed once, and no chain of them for ever. */
static bool is_replaced(const aim *aims, const bo_unit *marker) {
    for (int length = 0; aims && aims->marker != marker && length < MAX_CHAIN; length++)
        aims = aims->earlier;
    return aims;
}

/* The child of `holder` that is or holds a goal, a marker before any other; or NULL. */
static const bo_unit *aimed_child(const bo_unit *holder, const aim *aims, bo_reason *why) {
    const bo_unit *found = NULL;
    for (const aim *at = aims; at; at = at->earlier)
        for (size_t i = 0; i < at->count; i++) {
            if (at->goals[i] <= holder->number || at->goals[i] > holder->last)
                continue;
            const bo_unit *goal = holder->machine->states.items[at->goals[i] - 1];
            const bo_unit *child = goal->stack[holder->height];
            if (child->marker ? is_replaced(aims, child) : found != NULL)
                continue;
            *why = at->why;
            found = child;
            if (child->marker)
                return child;
        }
    return found;
}

/* Why a region is entered: for the sake of a goal, or else as its holder has been. */
static bo_reason reason_of(const bo_unit *region, const aim *aims, bo_reason otherwise) {
    for (; aims; aims = aims->earlier)
        for (size_t i = 0; i < aims->count; i++)
            if (aims->goals[i] >= region->number && aims->goals[i] <= region->last)
                return aims->why;
    return otherwise;
}

static void descend_chart(bo_run *run, const bo_unit *holder, const aim *aims, bool deep,
                          bo_reason why);

static void enter_chart_state(bo_run *run, const bo_unit *state, const aim *aims, bool deep,
                              bo_reason why) {
    bo_state_enter(run, state, why);
    if (state->children.count)
        descend_chart(run, state, aims, deep, BO_BY_INITIAL);
}

static void follow_aim(bo_run *run, const bo_unit *marker, const aim *aims, bool deep,
                       bo_reason why) {
    aim next = {&run->cells[marker->record], marker->record_size, BO_BY_HISTORY, marker, aims};
    if (!*next.goals) {
        const bo_jump *jump = marker->jumps.items;
        next = (aim){jump->aims.items, jump->aims.count, BO_BY_INITIAL, marker, aims};
        bo_jump_observe(run, jump);
        bo_steps_once(run, jump->actions);
    }
    descend_chart(run, marker->parent, &next, deep, why);
}

static void descend_chart(bo_run *run, const bo_unit *holder, const aim *aims, bool deep,
                          bo_reason why) {
    bo_reason reason = why;
    const bo_unit *child = aimed_child(holder, aims, &reason);
    if (!child)
        deep |= holder->history == BO_HISTORY_DEEP;
    if (holder->regions && !(child && child->marker)) {
        for (size_t i = 0; i < holder->children.count; i++) {
            const bo_unit *region = holder->children.items[i];
            if (!region->marker)
                enter_chart_state(run, region, aims, deep, reason_of(region, aims, why));
        }
        return;
    }
    if (!child) {
        size_t remembered = deep || holder->history ? run->cells[holder->place] : 0;
        child = holder->children.items[remembered ? remembered - 1 : holder->initial];
        reason = remembered ? BO_BY_HISTORY : why;
    }
    if (!child->marker)
        enter_chart_state(run, child, aims, deep, reason);
    else if (!is_replaced(aims, child))
        follow_aim(run, child, aims, deep, why);
}

/* Goes down through what is active already, which after a swap may be any part of a level. */
static void complete(bo_run *run, const bo_unit *holder, bo_reason why) {
    if (!holder->regions) {
        const bo_unit *child = active_child(run, holder);
        if (child)
            complete(run, child, why);
        else if (holder->children.count)
            descend_chart(run, holder, NULL, false, why);
        return;
    }
    for (size_t i = 0; i < holder->children.count; i++) {
        const bo_unit *region = holder->children.items[i];
        if (run->cells[region->cell])
            complete(run, region, why);
        else if (!region->marker)
            enter_chart_state(run, region, NULL, holder->history == BO_HISTORY_DEEP, why);
    }
}

void bo_chart_descend(bo_run *run, const bo_unit *machine, bo_reason why) {
    if (machine->regions)
        run->cells[machine->cell] = (uint16_t)(machine->states.count + 1);
    complete(run, machine, why);
    bo_chart_note_outcomes(run, machine);
}

/* ---- Outcomes ---- */

bo_result bo_chart_outcome(const bo_run *run, const bo_unit *holder) {
    if (holder->tree)
        return run->cells[holder->mark] > BO_RUNNING ? run->cells[holder->mark] : BO_RUNNING;
    if (!holder->regions) {
        const bo_unit *child = active_child(run, holder);
        return child && child->final ? child->final : BO_RUNNING;
    }
    bo_result outcome = BO_SUCCESS;
    for (size_t i = 0; i < holder->children.count; i++) {
        const bo_unit *region = holder->children.items[i];
        if (region->marker)
            continue;
        bo_result own = region->final ? region->final : bo_chart_outcome(run, region);
        if (own == BO_RUNNING)
            return BO_RUNNING;
        outcome = own == BO_SUCCESS ? outcome : BO_FAILURE;
    }
    return outcome;
}

void bo_chart_note_outcomes(bo_run *run, const bo_unit *machine) {
    for (size_t i = 0; i < machine->watched.count; i++) {
        const bo_unit *holder = machine->watched.items[i];
        if (bo_unit_is_active(run, holder))
            run->cells[holder->mark] = (uint16_t)bo_chart_outcome(run, holder);
    }
}

/* ---- One step ---- */

static bool conflict(const bo_jump *a, const bo_jump *b) {
    return a->domain && b->domain && a->domain->number <= b->domain->last &&
           b->domain->number <= a->domain->last;
}

/* Adds a transition to those that are kept, if it beats all its rivals. Returns how many are. */
static size_t keep(const bo_jump **kept, size_t count, const bo_jump *jump) {
    for (size_t i = 0; i < count; i++)
        if (conflict(kept[i], jump) && !bo_unit_holds(kept[i]->from, jump->from))
            return count;
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (!conflict(kept[i], jump))
            kept[left++] = kept[i];
    kept[left] = jump;
    return left + 1;
}

static void fire_jumps(bo_run *run, const bo_unit *machine, const bo_jump *const *kept,
                       size_t count) {
    for (size_t i = 0; i < count; i++)
        bo_jump_observe(run, kept[i]);
    for (size_t i = count; i-- > 0;) {
        const bo_unit *domain = kept[i]->domain;
        if (domain) {
            record_all(run, machine, domain->number + 1, domain->last);
            leave_inside(run, domain, BO_BY_TRANSITION);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (kept[i]->actions.count)
            bo_steps_once(run, kept[i]->actions);
    for (size_t i = 0; i < count; i++) {
        aim targets = {kept[i]->aims.items, kept[i]->aims.count, BO_BY_TRANSITION, NULL, NULL};
        if (kept[i]->domain)
            descend_chart(run, kept[i]->domain, &targets, false, BO_BY_INITIAL);
    }
    bo_chart_note_outcomes(run, machine);
}

const bo_jump *bo_chart_take(bo_run *run, const bo_unit *machine, const bo_jump *const *chosen,
                             size_t choices) {
    const bo_jump *kept[BO_MAX_STRANDS];
    size_t count = 0;
    for (size_t i = 0; i < choices; i++) {
        size_t first = 0;
        while (chosen[first] != chosen[i])
            first++;
        if (first == i)
            count = keep(kept, count, chosen[i]);
    }
    if (!count)
        return NULL;
    fire_jumps(run, machine, kept, count);
    return kept[0];
}

const bo_jump *bo_chart_step(bo_run *run, const bo_unit *machine, ptrdiff_t event) {
    const bo_jump *chosen[BO_MAX_STRANDS];
    size_t choices = 0;
    for (size_t i = 0; i < machine->strands.count; i++) {
        const bo_unit *leaf = bo_strand_leaf(run, machine->strands.items[i]);
        chosen[choices] = leaf ? bo_leaf_select(run, leaf, event) : NULL;
        choices += chosen[choices] != NULL;
    }
    return choices ? bo_chart_take(run, machine, chosen, choices) : NULL;
}
