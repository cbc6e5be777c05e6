/* Decides what each unit keeps in an agent's memory, and prepares its tests. */
#include "program.h"

uint32_t bo_layout_slots(bo_program *program, size_t count) {
    program->slot_count += count;
    return (uint32_t)(program->slot_count - count);
}

uint32_t bo_layout_cell(bo_work *work, bo_program *program, size_t limit) {
    *BO_APPEND(work, program->cell_limits) = (uint16_t)limit;
    return (uint32_t)program->cell_limits.count - 1;
}

void bo_layout_mailbox(bo_work *work, bo_program *program, bo_box *box) {
    if (box->count)
        return;
    box->count = bo_layout_cell(work, program, program->mailbox);
    box->slot = bo_layout_slots(program, program->mailbox * program->letter_size);
}

static bool remembers(const bo_unit *holder) {
    const bo_unit *above = holder;
    while (above->kind == BO_STATE && above->history != BO_HISTORY_DEEP)
        above = above->parent;
    return holder->children.count && !holder->regions &&
           (holder->history || above->history == BO_HISTORY_DEEP);
}

/* Puts a transition's tests before those that there are already, if any. */
static void test_first(bo_work *work, const bo_jump *jump, const bo_test *choice,
                       const bo_test **tests) {
    *tests = bo_test_build(work, jump->when, choice, *tests ? *tests : &bo_test_none);
}

static void lay_out_state(bo_work *work, bo_program *program, bo_unit *state) {
    if (state->tree && !state->mark)
        state->mark = bo_layout_cell(work, program, BO_SKIPPED);
    state->tests = &bo_test_none;
    for (size_t i = state->marker ? 0 : state->jumps.count; i-- > 0;) {
        const bo_jump *jump = &state->jumps.items[i];
        const bo_test *choice = bo_test_choice(work, i, jump);
        if (!jump->on.count)
            test_first(work, jump, choice, &state->tests);
        else if (!state->on)
            state->on = bo_alloc(work, program->events.count, sizeof(bo_test *));
        for (size_t k = 0; k < jump->on.count; k++)
            test_first(work, jump, choice, &state->on[jump->on.items[k]]);
    }
}

/* Places a state in its machine, after the state that holds it. */
static void seat(bo_work *work, bo_program *program, bo_unit *machine, bo_unit *state) {
    const bo_unit *parent = state->parent;
    state->machine = machine;
    state->strand = parent->regions ? state : parent->strand;
    if (!parent->regions) {
        state->under = (uint16_t)parent->number;
        state->ends = parent == machine ? 0 : parent->mark;
    } else if (!state->marker) {
        state->cell = bo_layout_cell(work, program, state->last);
        *BO_APPEND(work, machine->strands) = state;
    }
    if (state->regions && state->mark)
        *BO_APPEND(work, machine->watched) = state;
    machine->chart |= state->regions || state->marker;

    state->asked = state->stack;
    if (machine->precedence == BO_PRECEDENCE_INNER) {
        state->asked = bo_alloc(work, state->height, sizeof(bo_unit *));
        for (size_t i = 0; i < state->height; i++)
            state->asked[i] = state->stack[state->height - 1 - i];
    }
}

/* A deep marker may have to recall a leaf for each strand in its holder. */
static void lay_out_record(bo_work *work, bo_program *program, bo_unit *machine, bo_unit *marker) {
    const bo_unit *holder = marker->parent;
    marker->record = bo_layout_cell(work, program, holder->last);
    marker->record_size = 1;
    for (size_t i = 0; i < machine->strands.count && marker->marker == BO_MARKER_DEEP; i++)
        if (bo_unit_holds(holder, machine->strands.items[i])) {
            bo_layout_cell(work, program, holder->last);
            marker->record_size++;
        }
    *BO_APPEND(work, machine->markers) = marker;
}

/* Whether a machine that is part of something else can be over before its first step. */
static bool may_start_ended(const bo_unit *machine) {
    return machine->parent &&
           (machine->history || machine->children.items[machine->initial]->final);
}

static void lay_out_machine(bo_work *work, bo_program *program, bo_unit *machine) {
    bo_units states = machine->states;
    machine->cell = bo_layout_cell(work, program, states.count + machine->regions);
    machine->machine = machine->strand = machine;
    machine->chart = machine->regions;
    if (!machine->regions)
        *BO_APPEND(work, machine->strands) = machine;
    for (size_t i = 0; i < states.count; i++)
        seat(work, program, machine, states.items[i]);
    for (size_t i = 0; i < states.count; i++)
        if (states.items[i]->marker > BO_MARKER_INITIAL)
            lay_out_record(work, program, machine, states.items[i]);
    if (machine->settle && !program->trail) {
        program->trail = (uint32_t)program->cell_limits.count;
        for (size_t i = 0; i < BO_TRAIL; i++)
            bo_layout_cell(work, program, BO_MAX_PARTS);
    }
    machine->in_steps =
        machine->chart || machine->settle || (program->capacity && may_start_ended(machine));
}

/* Guards that are all bare conditions become one program, which chooses the child. */
static void fuse_guards(bo_work *work, bo_unit *list) {
    const bo_test *tests = &bo_test_none;
    for (size_t i = list->children.count; i-- > 0;) {
        const bo_unit *guard = list->children.items[i]->guard;
        if (guard && (guard->kind != BO_CONDITION || !guard->plain || guard->guard))
            return;
        tests =
            bo_test_build(work, guard ? guard->value : NULL, bo_test_choice(work, i, NULL), tests);
    }
    list->tests = tests;
}

static void lay_out_node(bo_work *work, bo_program *program, bo_unit *node) {
    bo_kind kind = node->kind;
    if (bo_kind_has(kind, BO_RUNS))
        node->cell = bo_layout_cell(work, program, 2);
    if (bo_kind_has(kind, BO_KEEPS_PLACE))
        node->place = bo_layout_cell(work, program, node->children.count);
    if (bo_kind_has(kind, BO_KEEPS_NUMBER))
        node->slot = bo_layout_slots(program, 1);
    if (bo_kind_has(kind, BO_KEEPS_MARKS) || node->mode == BO_MODE_RANDOM ||
        node->mode == BO_MODE_ROTATE)
        for (size_t i = 0; i < node->children.count; i++)
            node->children.items[i]->mark = bo_layout_cell(work, program, BO_SKIPPED);
    if (node->mode == BO_MODE_RANDOM && !program->random_slot)
        program->random_slot = bo_layout_slots(program, 1);
    if (kind == BO_CONDITION)
        node->tests =
            bo_test_build(work, node->value, bo_test_choice(work, 0, NULL), &bo_test_none);
    if (kind == BO_PRIORITY)
        fuse_guards(work, node);
}

void bo_layout_unit(bo_work *work, bo_program *program, bo_unit *unit) {
    unit->plain = !unit->args.count && !unit->on_success.count && !unit->on_failure.count;
    unit->direct = unit->plain && unit->kind == BO_ACTION;
    if (unit->kind == BO_STATE)
        lay_out_state(work, program, unit);
    else if (unit->kind == BO_MACHINE)
        lay_out_machine(work, program, unit);
    else
        lay_out_node(work, program, unit);
    if ((unit->kind == BO_STATE || unit->kind == BO_MACHINE) && remembers(unit))
        unit->place = bo_layout_cell(work, program, unit->children.count);
}
