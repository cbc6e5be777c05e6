/* Stack execution. The agent stores only the state on top, which knows the stack under it. */
#include "run.h"

static void enter(bo_run *run, const bo_unit *machine, const bo_unit *state, bo_reason why) {
    const bo_unit *parent = state->parent;
    run->cells[machine->cell] = (uint16_t)state->number;
    if (parent->place)
        run->cells[parent->place] = (uint16_t)(state->position + 1);
    if (parent != machine && parent->mark)
        run->cells[parent->mark] = (uint16_t)state->final;
    run->cells[state->mark] = BO_RESULT_NONE;
    if (state->slot)
        run->slots[state->slot] = run->slots[BO_SLOT_CLOCK];
    BO_OBSERVE(run, state, .what = BO_ENTERED, .why = why);
    if (state->entry.count)
        bo_steps_once(run, state->entry);
}

void bo_machine_descend(bo_run *run, const bo_unit *machine, bo_reason why) {
    const bo_unit *top = bo_machine_top(run, machine), *holder = top ? top : machine;
    for (bool deep = false; holder->children.count; why = BO_BY_INITIAL) {
        deep |= holder->history == BO_HISTORY_DEEP;
        size_t remembered = deep || holder->history ? run->cells[holder->place] : 0;
        holder = holder->children.items[remembered ? remembered - 1 : holder->initial];
        enter(run, machine, holder, remembered ? BO_BY_HISTORY : why);
    }
}

void bo_machine_leave(bo_run *run, const bo_unit *machine, size_t height, bo_reason why) {
    for (const bo_unit *state = bo_machine_top(run, machine); state && state->height > height;
         state = state->parent) {
        if (state->tree)
            bo_node_halt(run, state->tree, why);
        for (size_t i = 0; i < state->actions.count; i++)
            bo_step_halt(run, state->actions.items[i], why);
        if (state->exit.count)
            bo_steps_once(run, state->exit);
        BO_OBSERVE(run, state, .what = BO_EXITED, .why = why);
        run->cells[machine->cell] = (uint16_t)state->parent->number;
    }
}

void bo_machine_fire(bo_run *run, const bo_unit *machine, const bo_jump *jump) {
    const bo_unit *from = jump->from, *to = jump->to;
    BO_OBSERVE(run, from, .what = BO_FIRED, .why = BO_BY_TRANSITION,
               .transition = (size_t)(jump - from->jumps.items), .target = to ? to->name : NULL);
    if (to)
        bo_machine_leave(run, machine, jump->kept, BO_BY_TRANSITION);
    if (jump->actions.count)
        bo_steps_once(run, jump->actions);
    if (!to)
        return;
    for (size_t level = jump->kept; level < to->height; level++)
        enter(run, machine, to->stack[level], BO_BY_TRANSITION);
    if (to->children.count)
        bo_machine_descend(run, machine, BO_BY_INITIAL);
}

/* A tree stays finished until its state is entered again. */
static void run_tree(bo_run *run, const bo_unit *state) {
    if (run->cells[state->mark] > BO_RUNNING)
        return;
    run->cells[state->mark] = (uint16_t)bo_node_tick(run, state->tree);
}

/* The state has succeeded in a tick in which all its actions do, and failed if any does. */
static void run_actions(bo_run *run, const bo_unit *state) {
    bo_result outcome = BO_SUCCESS;
    for (size_t i = 0; i < state->actions.count; i++) {
        bo_result result = bo_step(run, state->actions.items[i], BO_RUNNING);
        if (result != BO_SUCCESS && outcome != BO_FAILURE)
            outcome = result;
    }
    if (state->mark && state->actions.count)
        run->cells[state->mark] = (uint16_t)outcome;
}

bo_result bo_machine_tick(bo_run *run, const bo_unit *machine) {
    if (!run->cells[machine->cell])
        bo_machine_descend(run, machine, BO_BY_START);
    const bo_unit *top = machine->states.items[run->cells[machine->cell] - 1];
    if (top->tree)
        run_tree(run, top);
    else
        run_actions(run, top);

    bo_probe_tests(run, top);
    for (size_t level = 0; level < top->height; level++) {
        const bo_test *choice = bo_choose(run, top->stack[level]->tests);
        if (choice) {
            bo_machine_fire(run, machine, choice->jump);
            top = machine->states.items[run->cells[machine->cell] - 1];
            break;
        }
    }
    return bo_machine_outcome(top);
}
