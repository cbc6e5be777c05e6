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
    return holder->children.count && (holder->history || above->history == BO_HISTORY_DEEP);
}

static void lay_out_state(bo_work *work, bo_program *program, bo_unit *state) {
    if (state->tree && !state->mark)
        state->mark = bo_layout_cell(work, program, BO_SKIPPED);
    state->tests = &bo_test_none;
    for (size_t i = state->jumps.count; i-- > 0;) {
        const bo_jump *jump = &state->jumps.items[i];
        state->tests = bo_test_build(work, jump->when, bo_test_choice(work, i, jump), state->tests);
    }
}

static void lay_out_machine(bo_work *work, bo_program *program, bo_unit *machine) {
    machine->cell = bo_layout_cell(work, program, machine->states.count);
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
    if (unit->kind == BO_MACHINE && !unit->parent)
        bo_shortcuts_find(work, unit);
}
