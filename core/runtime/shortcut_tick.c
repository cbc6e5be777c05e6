/* Ticks agents by their crowd's shortcuts, and leaves to tick.c what those do not cover. */
#include "queue.h"

#include <assert.h>

enum { CELLS_A_SLOT = sizeof(double) / sizeof(uint16_t) };

/* As much of a bo_run as fits in registers. */
typedef struct view {
    bo_crowd *crowd;
    size_t agent;
    double *slots;
    uint16_t *cells;
    const double *readings;
    size_t batch, due;
} view;

BO_COMMON view view_of(bo_agent agent) {
    const bo_crowd *crowd = agent.crowd;
    assert(crowd->host.readings);
    double *slots = crowd->memory + agent.index * crowd->stride;
    return (view){.crowd = agent.crowd,
                  .agent = agent.index,
                  .slots = slots,
                  .cells = (uint16_t *)(slots + crowd->back),
                  .readings = crowd->host.readings + agent.index * crowd->host.sensor_count};
}

BO_COMMON bo_agent agent_of(view v) {
    return (bo_agent){v.crowd, v.agent};
}

static bo_run run_of(bo_agent agent, size_t batch, size_t due) {
    bo_run run = bo_run_of(agent);
    run.batch = batch;
    run.due = due;
    return run;
}

/* ---- Errands ---- */

BO_COMMON void fetch(view v, bo_source source, double *arg) {
    memcpy(arg, &source.first[v.agent * source.stride], sizeof *arg);
}

BO_COMMON const bo_call *call_of(view v, bo_errand *errand, bool first) {
    size_t count = errand->call.arg_count;
    double *args = errand->call.args;
    errand->call.agent = v.agent;
    errand->call.first = first;
    if (count) {
        fetch(v, errand->source, args);
        while (BO_SELDOM(--count))
            fetch(v, errand->sources[count], &args[count]);
    }
    return &errand->call;
}

BO_COMMON void halt_errand(view v, bo_errand *errand) {
    if (!v.cells[errand->cell])
        return;
    v.cells[errand->cell] = false;
    if (errand->halt)
        errand->halt(call_of(v, errand, false));
}

/* ---- Choices ---- */

BO_APART const bo_test *choose(bo_agent agent, const bo_test *test) {
    bo_run run = bo_run_of(agent);
    return bo_choose(&run, test);
}

/* Goes on from what a sieve has left. Gives a choice, or NULL. */
BO_COMMON const bo_test *follow(view v, const bo_test *test) {
    if (!test || test->kind == BO_TEST_CHOICE)
        return test;
    while (test->kind < BO_TEST_TERM)
        test = bo_test_next(test, test->kind == BO_TEST_SENSOR
                                      ? v.readings[v.crowd->columns[test->index]]
                                      : bo_test_stored(test, v.slots));
    if (test->kind == BO_TEST_TERM)
        return choose(agent_of(v), test);
    return test->kind == BO_TEST_CHOICE ? test : NULL;
}

BO_COMMON const bo_test *decide(view v, const bo_sieve *sieve) {
    return follow(v, bo_sieve_ask(sieve, v.readings, v.slots));
}

/* ---- Routes ---- */

BO_APART void do_job(bo_agent agent, size_t due, bo_hop *hop) {
    bo_run run = run_of(agent, 0, due);
    if (hop->job == BO_JOB_STEP)
        bo_steps_once(&run, (bo_units){&hop->unit, 1});
    else
        bo_leaf_halt(&run, hop->unit, BO_BY_TRANSITION);
}

/* `top` is the cell of the strand. */
BO_COMMON bo_result walk(view v, size_t top, bo_hop *hop) {
    for (;;) {
        v.cells[top] = hop->top;
        v.cells[hop->cell] = hop->value;
        v.slots[hop->stamp] = v.slots[BO_SLOT_CLOCK];
        if (hop->job == BO_JOB_END)
            return hop->outcome;
        if (hop->job == BO_JOB_CALL) {
            bo_errand *errand = &hop->errand;
            if (errand->run(call_of(v, errand, true)) == BO_RUNNING && errand->halt)
                errand->halt(call_of(v, errand, false));
        } else if (hop->job == BO_JOB_FORK) {
            hop = hop->ways[v.cells[hop->fork]];
            continue;
        } else if (hop->job != BO_JOB_NONE) {
            do_job(agent_of(v), v.due, hop);
        }
        hop++;
    }
}

/* Takes a leaf's choice by its route, or by the first of its stages. */
BO_COMMON bo_result travel(view v, size_t top, bo_leaf *leaf, const bo_test *choice, bo_hop *hop) {
    if (choice->jump->to)
        halt_errand(v, &leaf->errand);
    return walk(v, top, hop);
}

/* ---- Charts, and stacks that have events to take ---- */

BO_APART void run_state(bo_agent agent, size_t batch, size_t due, const bo_unit *leaf) {
    bo_run run = run_of(agent, batch, due);
    bo_leaf_run(&run, leaf);
}

BO_COMMON void run_errands(view v, bo_leaf *leaf) {
    bo_errand *errand = &leaf->errand;
    if (!BO_SELDOM(!errand->run)) {
        uint16_t *running = &v.cells[errand->cell];
        *running = errand->run(call_of(v, errand, !*running)) <= BO_RUNNING;
    } else if (leaf->works) {
        run_state(agent_of(v), v.batch, v.due, leaf->state);
    }
}

BO_COMMON void run_leaves(view v, const bo_shortcuts *all) {
    for (bo_roster top = all->working; *top; top++)
        run_errands(v, all->leaves[v.cells[*top]]);
}

BO_COMMON size_t top_of(const bo_test *choice) {
    return choice->jump->from->strand->cell;
}

/* Takes the choices of one step by their stages if all have them, and otherwise by chart.c. */
BO_APART void take_fired(bo_agent agent, size_t due, const bo_test *const *chosen, size_t count) {
    const bo_jump *jumps[BO_MAX_STRANDS];
    bool staged = !agent.crowd->observer;
    for (size_t i = 0; i < count; i++) {
        jumps[i] = chosen[i]->jump;
        staged &= chosen[i]->stages != NULL;
    }
    if (!staged) {
        bo_run run = run_of(agent, 0, due);
        bo_chart_take(&run, agent.crowd->program->root, jumps, count);
        return;
    }
    view v = view_of(agent);
    v.due = due;
    for (size_t i = count; i-- > 0;) {
        size_t top = top_of(chosen[i]);
        bo_leaf *leaf = v.crowd->shortcuts.leaves[v.cells[top]];
        travel(v, top, leaf, chosen[i], chosen[i]->stages[BO_STAGE_EXITS]);
    }
    for (bo_stage stage = BO_STAGE_ACTIONS; stage < BO_STAGES; stage++)
        for (size_t i = 0; i < count; i++)
            walk(v, top_of(chosen[i]), chosen[i]->stages[stage]);
}

/* A transition that is chosen alone has no rivals, and so can take its route. */
BO_COMMON void step_shortcut(view v, const bo_shortcuts *all, bool on_event, size_t event) {
    const bo_test *chosen[BO_MAX_STRANDS];
    size_t choices = 0, cell = 0;
    for (bo_roster top = on_event ? all->audiences[event].strands : all->restless; *top; top++) {
        size_t number = v.cells[*top];
        const bo_test *choice = NULL;
        if (on_event)
            choice = follow(v, bo_ear_ask(all->audiences[event].ears[number], v.slots));
        else if (all->leaves[number]->restless)
            choice = decide(v, &all->leaves[number]->sieve);
        if (BO_SELDOM(choice)) {
            chosen[choices++] = choice;
            cell = *top;
        }
    }
    if (!choices)
        return;
    if (choices == 1 && chosen[0]->route && !v.crowd->observer)
        travel(v, cell, all->leaves[v.cells[cell]], chosen[0], chosen[0]->route);
    else
        take_fired(agent_of(v), v.due, chosen, choices);
}

BO_APART bo_result outcome_of_agent(bo_agent agent) {
    bo_run run = bo_run_of(agent);
    return bo_chart_outcome(&run, agent.crowd->program->root);
}

BO_COMMON bo_result conclude(view v, const bo_shortcuts *all) {
    bo_result result = all->can_end ? outcome_of_agent(agent_of(v)) : BO_RUNNING;
    v.cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

BO_APART bo_result tick_batch(bo_agent agent, double elapsed) {
    const bo_shortcuts *all = &agent.crowd->shortcuts;
    bo_run run = bo_run_of(agent);
    run.slots[BO_SLOT_CLOCK] += elapsed;
    bo_tick_open(&run, elapsed);
    view v = view_of(agent);
    v.batch = run.batch;
    v.due = run.due;
    run_leaves(v, all);
    for (size_t i = 0; i < run.batch; i++)
        step_shortcut(v, all, true, bo_batch_take(&run, i));
    step_shortcut(v, all, false, 0);
    bo_tick_close(&run);
    return conclude(v, all);
}

BO_APART void close_one(bo_agent agent) {
    bo_run run = run_of(agent, 1, 0);
    bo_tick_close(&run);
}

/* Most ticks have one event or none, and so have nothing to keep in order. */
BO_COMMON bo_result tick_strands(view v, const bo_shortcuts *all, double elapsed) {
    const bo_program *program = v.crowd->program;
    if (!v.cells[all->cell])
        return bo_tick_plainly(agent_of(v), elapsed);
    v.batch = v.cells[program->queue.count];
    if (v.batch > 1 || !bo_tick_open_quietly(program, v.slots, v.cells, elapsed))
        return tick_batch(agent_of(v), elapsed);
    v.slots[BO_SLOT_CLOCK] += elapsed;
    if (!v.batch) {
        run_leaves(v, all);
        step_shortcut(v, all, false, 0);
        return conclude(v, all);
    }
    const bo_run run = {.crowd = v.crowd, .slots = v.slots, .cells = v.cells};
    size_t event = bo_entry_load(&run, program->queue, 0);
    run_leaves(v, all);
    step_shortcut(v, all, true, event);
    step_shortcut(v, all, false, 0);
    if (v.cells[program->queue.count] == 1) {
        v.cells[program->queue.count] = 0;
        bo_entry_clear(&run, program->queue, 0);
    } else {
        close_one(agent_of(v));
    }
    return conclude(v, all);
}

BO_APART bo_result tick_chart(bo_agent agent, double elapsed) {
    const bo_shortcuts *all = &agent.crowd->shortcuts;
    return all->total ? tick_strands(view_of(agent), all, elapsed)
                      : bo_tick_plainly(agent, elapsed);
}

/* ---- Stacks and lists ---- */

BO_APART bo_result fire(bo_agent agent, const bo_jump *jump) {
    bo_run run = bo_run_of(agent);
    bo_machine_fire(&run, agent.crowd->program->root, jump);
    return bo_machine_outcome(bo_strand_top(&run, agent.crowd->program->root));
}

/* An agent that is stopped has no state on top, and so no shortcut. */
BO_COMMON bo_result tick_stack(view v, bo_leaf *leaf, bool prepares, double elapsed) {
    const bo_shortcuts *all = &v.crowd->shortcuts;
    if (BO_SELDOM(!leaf->errand.run) && !leaf->state)
        return bo_tick_plainly(agent_of(v), elapsed);
    if (prepares && !bo_tick_open_idly(v.crowd->program, v.slots, v.cells, elapsed))
        return tick_chart(agent_of(v), elapsed);
    v.slots[BO_SLOT_CLOCK] += elapsed;
    run_errands(v, leaf);
    const bo_test *choice = decide(v, &leaf->sieve);
    bo_result result = leaf->outcome;
    if (BO_SELDOM(choice))
        result = choice->route && !v.crowd->observer
                     ? travel(v, all->cell, leaf, choice, choice->route)
                     : fire(agent_of(v), choice->jump);
    v.cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

BO_COMMON bo_result tick_list(view v, const bo_shortcuts *all, double elapsed) {
    if (v.cells[BO_CELL_STOPPED] || v.crowd->observer ||
        (all->prepares && !bo_tick_open_idly(v.crowd->program, v.slots, v.cells, elapsed)))
        return bo_tick_plainly(agent_of(v), elapsed);
    v.slots[BO_SLOT_CLOCK] += elapsed;
    const bo_test *choice = decide(v, &all->guards);
    size_t chosen = choice ? choice->index + 1 : 0;
    if (v.cells[all->place] != chosen) {
        halt_errand(v, &all->errands[v.cells[all->place]]);
        v.cells[all->place] = (uint16_t)chosen;
    }
    bo_result result = BO_FAILURE;
    if (chosen) {
        bo_errand *errand = &all->errands[chosen];
        result = errand->run(call_of(v, errand, !v.cells[errand->cell]));
        result = result == BO_RESULT_NONE ? BO_SUCCESS : result;
        v.cells[errand->cell] = result == BO_RUNNING;
    }
    v.cells[all->cell] = result == BO_RUNNING;
    v.cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

/* ---- Crowds and agents ---- */

BO_COMMON bo_leaf *leaf_of(const bo_crowd *crowd, size_t agent) {
    const bo_shortcuts *all = &crowd->shortcuts;
    return all->leaves[all->tops[agent * crowd->stride * CELLS_A_SLOT]];
}

BO_COMMON void advance(view *v) {
    v->agent++;
    v->slots += v->crowd->stride;
    v->cells += v->crowd->stride * CELLS_A_SLOT;
    v->readings += v->crowd->host.sensor_count;
}

/* All of a tick waits for its leaf, so each is looked up during the tick before. */
BO_COMMON void tick_stacks(bo_crowd *crowd, bool prepares, double elapsed) {
    const bo_shortcuts *all = &crowd->shortcuts;
    bo_leaf *next = leaf_of(crowd, 0);
    for (view v = view_of((bo_agent){crowd, 0}); v.agent < crowd->count; advance(&v)) {
        const uint16_t *top = &v.cells[all->cell];
        bo_leaf *leaf = BO_SELDOM(next->number != *top) ? all->leaves[*top] : next;
        next = all->leaves[top[v.agent + 1 < crowd->count ? crowd->stride * CELLS_A_SLOT : 0]];
        tick_stack(v, leaf, prepares, elapsed);
    }
}

/* Any other step would spoil the clock, and with it every timer, for good. */
static bool is_step(double elapsed) {
    return elapsed >= 0 && elapsed < 1e300;
}

bo_result bo_agent_tick(bo_agent agent, double elapsed) {
    const bo_shortcuts *all = &agent.crowd->shortcuts;
    if (BO_SELDOM(!is_step(elapsed)))
        return BO_RESULT_NONE;
    if (all->gait == BO_GAIT_STACK)
        return tick_stack(view_of(agent), leaf_of(agent.crowd, agent.index), false, elapsed);
    if (all->gait == BO_GAIT_PREPARED)
        return tick_stack(view_of(agent), leaf_of(agent.crowd, agent.index), true, elapsed);
    if (all->gait == BO_GAIT_LIST)
        return tick_list(view_of(agent), all, elapsed);
    if (all->gait == BO_GAIT_STRANDS)
        return tick_chart(agent, elapsed);
    return (all->gait == BO_GAIT_NONE ? bo_tick_plainly : agent.crowd->tap->tick)(agent, elapsed);
}

void bo_crowd_tick(bo_crowd *crowd, double elapsed) {
    const bo_shortcuts *all = &crowd->shortcuts;
    if (!is_step(elapsed))
        return;
    if (all->gait == BO_GAIT_NONE)
        bo_tick_all_plainly(crowd, elapsed);
    else if (all->gait == BO_GAIT_STACK)
        tick_stacks(crowd, false, elapsed);
    else if (all->gait == BO_GAIT_PREPARED)
        tick_stacks(crowd, true, elapsed);
    else if (all->gait == BO_GAIT_LIST)
        for (view v = view_of((bo_agent){crowd, 0}); v.agent < crowd->count; advance(&v))
            tick_list(v, all, elapsed);
    else if (all->gait == BO_GAIT_STRANDS)
        for (view v = view_of((bo_agent){crowd, 0}); v.agent < crowd->count; advance(&v))
            tick_strands(v, all, elapsed);
    else
        for (size_t i = 0; i < crowd->count; i++)
            crowd->tap->tick((bo_agent){crowd, i}, elapsed);
}
