/* A machine's tick, and stack execution. The agent stores only the state on top, which knows the
 * stack under it. chart.c enters and leaves the states of a machine that is more than one stack. */
#include "queue.h"

/* ---- States ---- */

static inline void enter(bo_run *run, const bo_unit *state, bo_reason why) {
    const bo_unit *parent = state->parent;
    run->cells[state->strand->cell] = (uint16_t)state->number;
    if (parent->place)
        run->cells[parent->place] = (uint16_t)(state->position + 1);
    if (state->ends)
        run->cells[state->ends] = (uint16_t)state->final;
    run->cells[state->mark] = BO_RESULT_NONE;
    if (state->slot)
        run->slots[state->slot] = run->slots[BO_SLOT_CLOCK];
    BO_OBSERVE(run, state, .what = BO_ENTERED, .why = why);
    if (state->entry.count)
        bo_steps_once(run, state->entry);
}

static inline void halt(bo_run *run, const bo_unit *state, bo_reason why) {
    if (state->tree)
        bo_node_halt(run, state->tree, why);
    for (size_t i = 0; i < state->actions.count; i++)
        bo_step_halt(run, state->actions.items[i], why);
}

void bo_leaf_halt(bo_run *run, const bo_unit *leaf, bo_reason why) {
    halt(run, leaf, why);
}

static inline void leave(bo_run *run, const bo_unit *state, bo_reason why) {
    halt(run, state, why);
    if (state->exit.count)
        bo_steps_once(run, state->exit);
    BO_OBSERVE(run, state, .what = BO_EXITED, .why = why);
    run->cells[state->strand->cell] = state->under;
}

void bo_state_enter(bo_run *run, const bo_unit *state, bo_reason why) {
    enter(run, state, why);
}

void bo_state_leave(bo_run *run, const bo_unit *state, bo_reason why) {
    leave(run, state, why);
}

/* A tree stays finished until its state is entered again. */
static void run_tree(bo_run *run, const bo_unit *state) {
    if (run->cells[state->mark] > BO_RUNNING)
        return;
    run->cells[state->mark] = (uint16_t)bo_node_tick(run, state->tree);
}

/* The state has succeeded in a tick in which all its actions do, and failed if any does. */
static inline void run_actions(bo_run *run, const bo_unit *state) {
    bo_result outcome = BO_SUCCESS;
    for (size_t i = 0; i < state->actions.count; i++) {
        bo_result result = bo_step(run, state->actions.items[i], BO_RUNNING);
        if (result != BO_SUCCESS && outcome != BO_FAILURE)
            outcome = result;
    }
    if (state->mark && state->actions.count)
        run->cells[state->mark] = (uint16_t)outcome;
}

static inline void run_leaf(bo_run *run, const bo_unit *leaf) {
    if (leaf->tree)
        run_tree(run, leaf);
    else if (leaf->actions.count == 1 && !leaf->mark)
        bo_step(run, leaf->actions.items[0], BO_RUNNING);
    else
        run_actions(run, leaf);
}

void bo_leaf_run(bo_run *run, const bo_unit *leaf) {
    run_leaf(run, leaf);
}

/* ---- The stack ---- */

static void descend(bo_run *run, const bo_unit *holder, bo_reason why) {
    for (bool deep = false; holder->children.count; why = BO_BY_INITIAL) {
        deep |= holder->history == BO_HISTORY_DEEP;
        size_t remembered = deep || holder->history ? run->cells[holder->place] : 0;
        holder = holder->children.items[remembered ? remembered - 1 : holder->initial];
        enter(run, holder, remembered ? BO_BY_HISTORY : why);
    }
}

static void pop(bo_run *run, const bo_unit *machine, size_t height, bo_reason why) {
    for (const bo_unit *state = bo_strand_top(run, machine); state && state->height > height;
         state = state->parent)
        leave(run, state, why);
}

void bo_machine_descend(bo_run *run, const bo_unit *machine, bo_reason why) {
    if (machine->chart) {
        bo_chart_descend(run, machine, why);
        return;
    }
    const bo_unit *top = bo_strand_top(run, machine);
    descend(run, top ? top : machine, why);
}

void bo_machine_leave(bo_run *run, const bo_unit *machine, bo_reason why) {
    if (machine->chart)
        bo_chart_leave(run, machine, why);
    else
        pop(run, machine, 0, why);
}

void bo_machine_fire(bo_run *run, const bo_unit *machine, const bo_jump *jump) {
    const bo_unit *to = jump->to;
    bo_jump_observe(run, jump);
    if (to)
        pop(run, machine, jump->kept, BO_BY_TRANSITION);
    if (jump->actions.count)
        bo_steps_once(run, jump->actions);
    if (!to)
        return;
    for (size_t level = jump->kept; level < to->height; level++)
        enter(run, to->stack[level], BO_BY_TRANSITION);
    if (to->children.count)
        descend(run, to, BO_BY_INITIAL);
}

/* ---- A tick ---- */

/* Takes the transitions that are on an event, or on none. Returns the first of them, or NULL. */
static const bo_jump *step(bo_run *run, const bo_unit *machine, ptrdiff_t event) {
    if (machine->chart)
        return bo_chart_step(run, machine, event);
    const bo_jump *jump = bo_leaf_select(run, bo_strand_top(run, machine), event);
    if (jump)
        bo_machine_fire(run, machine, jump);
    return jump;
}

static bo_result outcome_of(const bo_run *run, const bo_unit *machine) {
    return machine->chart ? bo_chart_outcome(run, machine)
                          : bo_machine_outcome(bo_strand_top(run, machine));
}

/* A machine that is part of something else takes no further step once it has ended. */
static bool is_over(const bo_run *run, const bo_unit *machine) {
    return machine->parent && outcome_of(run, machine) != BO_RUNNING;
}

static void settle(bo_run *run, const bo_unit *machine) {
    const bo_unit *sources[BO_TRAIL] = {machine};
    size_t fired = 0;
    for (size_t round = 0; round < BO_MAX_ROUNDS; round++) {
        if (is_over(run, machine))
            return;
        const bo_jump *jump = step(run, machine, BO_NO_EVENT);
        if (!jump) {
            ptrdiff_t event = bo_raised_take(run);
            if (event == BO_NO_EVENT)
                return;
            jump = step(run, machine, event);
        }
        if (jump)
            sources[fired++ % BO_TRAIL] = jump->from;
    }
    bo_raised_drop(run);
    for (size_t i = 0; i < BO_TRAIL; i++) {
        const bo_unit *source = sources[(fired < BO_TRAIL ? i : fired + i) % BO_TRAIL];
        run->cells[run->crowd->program->trail + i] = source ? (uint16_t)(source->index + 1) : 0;
    }
}

void bo_machine_start(bo_run *run, const bo_unit *machine) {
    bool started = run->cells[machine->cell];
    bo_machine_descend(run, machine, BO_BY_START);
    if (machine->settle && !started)
        settle(run, machine);
}

static bo_result tick_in_steps(bo_run *run, const bo_unit *machine) {
    for (size_t i = 0; i < machine->strands.count; i++) {
        const bo_unit *leaf = bo_strand_leaf(run, machine->strands.items[i]);
        if (leaf)
            run_leaf(run, leaf);
    }
    if (machine->watched.count)
        bo_chart_note_outcomes(run, machine);
    for (size_t i = 0; i < run->batch && !is_over(run, machine); i++) {
        step(run, machine, (ptrdiff_t)bo_batch_take(run, i));
        if (machine->settle)
            settle(run, machine);
    }
    if (machine->settle)
        settle(run, machine);
    else if (!is_over(run, machine))
        step(run, machine, BO_NO_EVENT);
    return outcome_of(run, machine);
}

bo_result bo_machine_tick(bo_run *run, const bo_unit *machine) {
    if (!run->cells[machine->cell])
        bo_machine_start(run, machine);
    if (machine->in_steps || run->batch)
        return tick_in_steps(run, machine);
    const bo_unit *top = machine->states.items[run->cells[machine->cell] - 1];
    run_leaf(run, top);
    const bo_jump *jump = bo_leaf_select(run, top, BO_NO_EVENT);
    if (jump) {
        bo_machine_fire(run, machine, jump);
        top = machine->states.items[run->cells[machine->cell] - 1];
    }
    return bo_machine_outcome(top);
}
