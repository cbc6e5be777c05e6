/* Moves an agent from one program to an edited one.
 *
 * Two units are the same if their parents are, and they have one role, kind, mode, marker and name.
 * Among siblings that are alike in all that, the first pairs with the first, and so on. */
#include "hash.h"
#include "run.h"

#include <stdlib.h>
#include <string.h>

struct bo_move {
    const bo_program *from, *to;
    const bo_unit **units;       /* by the old unit's index: the new one, or NULL */
    const bo_stored **variables; /* likewise */
    bool *fills;   /* by the new unit's index: a step that gives a new private variable its value */
    bool *resumes; /* a row for each agent, by the cell of a new machine: whether that goes on */
};

/* What identifies a unit or a variable, with its index to keep those that are alike in order. */
typedef struct keyed {
    uint64_t key;
    size_t index;
} keyed;

static int by_key(const void *left, const void *right) {
    const keyed *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static uint64_t mix(uint64_t hash, uint64_t number) {
    return bo_hash(hash, &number, sizeof number);
}

/* The keys of all units, and then of all variables, sorted. */
static keyed *list_keys(bo_work *work, const bo_program *program) {
    size_t units = program->units.count, count = units + program->variables.count;
    keyed *own = bo_alloc(work, units, sizeof *own), *all = bo_alloc(work, count, sizeof *all);
    for (size_t i = 0; i < units; i++) {
        const bo_unit *unit = program->units.items[i];
        const size_t traits[] = {unit->parent ? unit->parent->index : SIZE_MAX, (size_t)unit->role,
                                 unit->kind, unit->mode, unit->marker};
        own[i] =
            (keyed){bo_hash_text(bo_hash(BO_HASH_START, traits, sizeof traits), unit->name), i};
    }
    qsort(own, units, sizeof *own, by_key);
    for (size_t i = 1; i < units; i++) /* for now, how many like it come before it */
        all[own[i].index].key = own[i].key == own[i - 1].key ? all[own[i - 1].index].key + 1 : 0;

    for (size_t i = 0; i < units; i++) {
        const bo_unit *unit = program->units.items[i];
        uint64_t key = unit->parent ? all[unit->parent->index].key : BO_HASH_START;
        const uint64_t traits[] = {all[i].key, (uint64_t)unit->role, unit->kind, unit->mode,
                                   unit->marker};
        bool named = unit->parent || unit->kind != BO_MACHINE; /* a behaviour may be renamed */
        all[i] =
            (keyed){bo_hash_text(bo_hash(key, traits, sizeof traits), named ? unit->name : ""), i};
    }
    for (size_t i = units; i < count; i++) {
        const bo_stored *variable = &program->variables.items[i - units];
        uint64_t key =
            mix(variable->owner ? all[variable->owner - 1].key : variable->team, variable->type);
        all[i] = (keyed){bo_hash_text(key, variable->name), i};
    }
    qsort(all, count, sizeof *all, by_key);
    return all;
}

static void pair(bo_move *move, size_t old, size_t new) {
    const bo_program *from = move->from, *to = move->to;
    if (old < from->units.count && new < to->units.count)
        move->units[old] = to->units.items[new];
    else if (old >= from->units.count && new >= to->units.count)
        move->variables[old - from->units.count] = &to->variables.items[new - to->units.count];
}

static void find_fills(bo_work *work, bo_move *move) {
    const bo_program *to = move->to;
    size_t *owners = bo_alloc(work, to->slot_count, sizeof *owners); /* of new variables, by slot */
    for (size_t i = 0; i < to->variables.count; i++)
        owners[to->variables.items[i].slot] = to->variables.items[i].owner;
    for (size_t i = 0; i < move->from->variables.count; i++)
        if (move->variables[i])
            owners[move->variables[i]->slot] = 0;
    for (size_t i = 0; i < to->units.count; i++) {
        bo_units steps = to->units.items[i]->entry;
        for (size_t k = 0; k < steps.count; k++)
            move->fills[steps.items[k]->index] =
                steps.items[k]->kind == BO_SET && owners[steps.items[k]->subject] == i + 1;
    }
}

const bo_move *bo_move_new(bo_work *work, const bo_program *from, const bo_program *to,
                           size_t count) {
    bo_move *move = BO_NEW(work, bo_move);
    *move = (bo_move){.from = from,
                      .to = to,
                      .units = bo_alloc(work, from->units.count, sizeof(bo_unit *)),
                      .variables = bo_alloc(work, from->variables.count, sizeof(bo_stored *)),
                      .fills = bo_alloc(work, to->units.count, sizeof(bool)),
                      .resumes = bo_alloc(work, count, to->cell_limits.count * sizeof(bool))};
    const keyed *old = list_keys(work, from),
                *old_end = old + from->units.count + from->variables.count;
    const keyed *new = list_keys(work, to), *new_end = new + to->units.count + to->variables.count;
    while (old < old_end && new < new_end) {
        if (old->key == new->key)
            pair(move, (old++)->index, (new ++)->index);
        else if (old->key < new->key)
            old++;
        else
            new ++;
    }
    find_fills(work, move);
    return move;
}

/* ---- Leaving what is gone ---- */

static const bo_unit *twin(const bo_move *move, const bo_unit *unit) {
    return move->units[unit->index];
}

/* The place in the new unit of the child that the old one is at, or 0. */
static uint16_t moved_place(const bo_move *move, const bo_run *run, const bo_unit *unit) {
    size_t place = run->cells[unit->place];
    const bo_unit *child = place ? twin(move, unit->children.items[place - 1]) : NULL;
    return child ? (uint16_t)(child->position + 1) : 0;
}

static void prune(const bo_move *move, bo_run *run, const bo_unit *node);

/* Of regions that have become an ordinary level, the first that is still there stays. */
static void prune_level(const bo_move *move, bo_run *run, const bo_unit *holder) {
    bo_units states = holder->children;
    size_t first = 0;
    while (first < states.count &&
           !(twin(move, states.items[first]) && bo_unit_is_active(run, states.items[first])))
        first++;
    for (size_t i = states.count; i-- > 0;) {
        const bo_unit *state = states.items[i];
        if (!bo_unit_is_active(run, state))
            continue;
        if (twin(move, state) && (i == first || twin(move, holder)->regions))
            prune_level(move, run, state);
        else
            bo_chart_leave(run, state, BO_BY_SWAP);
    }
    for (size_t i = 0; i < holder->actions.count; i++)
        prune(move, run, holder->actions.items[i]);
    if (holder->tree)
        prune(move, run, holder->tree);
}

/* Whether the running child of a node can go on where the new node has it. A reactive node, a
 * priority list and a pipeline look again on each tick; a loop's two children have fixed parts. */
static bool loses_place(const bo_move *move, const bo_run *run, const bo_unit *node) {
    uint16_t place = run->cells[node->place], moved = moved_place(move, run, node);
    return node->kind == BO_LOOP ? moved != place : place && !moved;
}

static void prune(const bo_move *move, bo_run *run, const bo_unit *node) {
    bool running = run->cells[node->cell];
    if (!twin(move, node) ||
        (running && node->kind != BO_MACHINE && loses_place(move, run, node))) {
        bo_node_halt(run, node, BO_BY_SWAP);
        return;
    }
    if (running && node->kind == BO_MACHINE) {
        move->resumes[twin(move, node)->cell] = true;
        prune_level(move, run, node);
    }
    for (size_t i = 0; running && node->kind != BO_MACHINE && i < node->children.count; i++)
        prune(move, run, node->children.items[i]);
    if (node->guard)
        prune(move, run, node->guard);
}

static bool *resumes_of(const bo_move *move, size_t nth) {
    return move->resumes + nth * move->to->cell_limits.count;
}

void bo_move_leave(const bo_move *move, size_t nth, bo_run *from) {
    bo_move own = *move;
    own.resumes = resumes_of(move, nth);
    prune(&own, from, move->from->root);
}

/* ---- Carrying over what is left ---- */

static void set_cell(bo_run *run, uint32_t cell, size_t value) {
    if (cell)
        run->cells[cell] = (uint16_t)value;
}

/* A marker recalls what is still there, or else the nearest state that held it. */
static void carry_record(const bo_move *move, const bo_run *from, const bo_unit *old, bo_run *to) {
    const bo_unit *new = twin(move, old);
    for (size_t i = 0, kept = 0; i < old->record_size && kept < new->record_size; i++) {
        size_t number = from->cells[old->record + i];
        if (number <= old->parent->number)
            continue;
        const bo_unit *state = old->machine->states.items[number - 1];
        while (!twin(move, state))
            state = state->parent;
        if (state != old->parent)
            to->cells[new->record + kept++] = (uint16_t)twin(move, state)->number;
    }
}

/* A state comes after those that hold it, so each strand ends with its innermost. */
static void carry_unit(const bo_move *move, const bo_run *from, const bo_unit *old, bo_run *to) {
    const bo_unit *new = twin(move, old);
    if (old->kind != BO_STATE && old->kind != BO_MACHINE)
        set_cell(to, new->cell, from->cells[old->cell]);
    else if (old->marker)
        carry_record(move, from, old, to);
    else if (old->kind == BO_STATE && bo_unit_is_active(from, old))
        set_cell(to, new->strand->cell, new->number);
    else if (old->kind == BO_MACHINE && new->regions && from->cells[old->cell])
        set_cell(to, new->cell, new->states.count + 1);
    set_cell(to, new->place, moved_place(move, from, old));
    bool same_tree = old->tree ? twin(move, old->tree) != NULL : !new->tree;
    if (same_tree)
        set_cell(to, new->mark, from->cells[old->mark]);
    if (new->slot) /* a state that had no timer starts one now */
        to->slots[new->slot] = from->slots[old->slot ? old->slot : BO_SLOT_CLOCK];
}

static void carry_data(const bo_move *move, const bo_run *from, bo_run *to) {
    const bo_program *old = move->from, *new = move->to;
    to->slots[BO_SLOT_CLOCK] = from->slots[BO_SLOT_CLOCK];
    to->cells[BO_CELL_STOPPED] = from->cells[BO_CELL_STOPPED];
    to->cells[BO_CELL_RESULT] = from->cells[BO_CELL_RESULT];
    if (old->random_slot && new->random_slot)
        to->slots[new->random_slot] = from->slots[old->random_slot];
    for (size_t i = 0; i < old->variables.count; i++) {
        const bo_stored *was = &old->variables.items[i], *is = move->variables[i];
        if (is)
            memcpy(&to->slots[is->slot], &from->slots[was->slot],
                   sizeof(double) * (was->team && is->team ? BO_TEAM_SLOTS : 1));
    }
    bo_waiting_carry(from, to);
}

void bo_move_carry(const bo_move *move, const bo_run *from, bo_run *to) {
    bo_run_clear(to);
    carry_data(move, from, to);
    for (size_t i = 0; i < move->from->units.count; i++)
        if (move->units[i])
            carry_unit(move, from, move->from->units.items[i], to);
}

/* ---- Entering what is new, inside the parts that are running ---- */

void bo_move_enter(const bo_move *move, size_t nth, bo_run *to) {
    bo_units units = move->to->units;
    const bool *resumes = resumes_of(move, nth);
    for (size_t i = 0; i < units.count; i++)
        if (move->fills[i] && bo_unit_is_active(to, units.items[i]->parent))
            bo_steps_once(to, (bo_units){&units.items[i], 1});
    for (size_t i = 0; i < units.count; i++)
        if (resumes[units.items[i]->cell])
            bo_machine_descend(to, units.items[i], BO_BY_SWAP);
}
