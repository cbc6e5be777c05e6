/* Ticks agents, by their crowd's shortcuts where it has any. */
#include "shortcut.h"

#include <assert.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define HAS_SSE2
#endif

/* The common path is copied into both of its callers, and the rest is kept out of it. */
#ifdef __GNUC__
#define COMMON static inline __attribute__((always_inline))
#define APART static __attribute__((noinline))
#else
#define COMMON static inline
#define APART static
#endif

/* Does what bo_tick_open would, before the clock advances, if no event is due and nothing is to be
 * drawn or cleared. Such a tick needs no closing. */
COMMON bool open_quietly(const bo_program *program, double *slots, const uint16_t *cells,
                         double elapsed) {
    if (cells[program->queue.count] || program->draws.count || program->trail ||
        (cells[program->timers.count] &&
         slots[program->timers.due] <= slots[BO_SLOT_CLOCK] + elapsed))
        return false;
    if (program->dt_slot)
        slots[program->dt_slot] = elapsed;
    bo_flags_turn(program, slots);
    return true;
}

COMMON bo_result tick_root(bo_run *run, const bo_program *program) {
    return program->is_tree ? bo_node_tick(run, program->root)
                            : bo_machine_tick(run, program->root);
}

APART bo_result tick_with_batch(bo_run *run, const bo_program *program, double elapsed) {
    run->slots[BO_SLOT_CLOCK] += elapsed;
    bo_tick_open(run, elapsed);
    bo_result result = tick_root(run, program);
    bo_tick_close(run);
    return run->cells[program->trail] ? BO_FAILURE : result;
}

COMMON bo_result tick(bo_run *run, const bo_program *program, double elapsed) {
    if (run->cells[BO_CELL_STOPPED])
        return BO_RESULT_NONE;
    bo_result result = BO_RESULT_NONE;
    if (program->prepares && !open_quietly(program, run->slots, run->cells, elapsed)) {
        result = tick_with_batch(run, program, elapsed);
    } else {
        run->slots[BO_SLOT_CLOCK] += elapsed;
        result = tick_root(run, program);
    }
    run->cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

APART bo_result tick_one(bo_agent agent, double elapsed) {
    bo_run run = bo_run_of(agent);
    return tick(&run, agent.crowd->program, elapsed);
}

static void tick_each(bo_crowd *crowd, double elapsed) {
    const bo_program *program = crowd->program;
    for (bo_run run = bo_run_at(crowd, 0, crowd->memory); run.call.agent < crowd->count;
         run.call.agent++) {
        tick(&run, program, elapsed);
        run.slots += program->agent_size / sizeof *run.slots;
        run.cells = (uint16_t *)(run.slots + program->slot_count);
        if (run.readings)
            run.readings += crowd->host.sensor_count;
    }
}

/* ---- Shortcuts ---- */

/* As much of a bo_run as fits in registers. */
typedef struct view {
    bo_crowd *crowd;
    size_t agent;
    double *slots;
    uint16_t *cells;
    const double *readings;
    const bo_run *whole; /* if the tick has one */
} view;

COMMON view view_of(bo_agent agent, const bo_shortcuts *all) {
    const bo_crowd *crowd = agent.crowd;
    assert(crowd->host.readings);
    double *slots = crowd->memory + agent.index * all->stride;
    return (view){agent.crowd,
                  agent.index,
                  slots,
                  (uint16_t *)(slots + all->back),
                  crowd->host.readings + agent.index * crowd->host.sensor_count,
                  NULL};
}

static inline bo_run run_of(bo_crowd *crowd, size_t agent, const bo_run *whole) {
    return whole ? *whole : bo_run_of((bo_agent){crowd, agent});
}

COMMON const bo_call *call_of(view v, bo_errand *errand, bool first) {
    errand->call.agent = v.agent;
    errand->call.first = first;
    for (size_t i = errand->call.arg_count; i-- > 0;)
        errand->call.args[i] = errand->sources[i].first[v.agent * errand->sources[i].stride];
    return &errand->call;
}

COMMON void halt(view v, bo_errand *errand) {
    if (!v.cells[errand->cell])
        return;
    v.cells[errand->cell] = false;
    if (errand->halt)
        errand->halt(call_of(v, errand, false));
}

/* A bit for each of the two readings that is in its range. */
COMMON unsigned sift(const bo_mesh *mesh, const double *readings) {
    const double *a = &readings[mesh->columns[0]], *b = &readings[mesh->columns[1]];
#ifdef HAS_SSE2
    __m128d values = _mm_loadh_pd(_mm_load_sd(a), b);
    __m128d above = _mm_cmple_pd(_mm_loadu_pd(mesh->low), values);
    return (unsigned)_mm_movemask_pd(
        _mm_and_pd(above, _mm_cmple_pd(values, _mm_loadu_pd(mesh->high))));
#else
    return (unsigned)((*a >= mesh->low[0]) & (*a <= mesh->high[0])) |
           (unsigned)((*b >= mesh->low[1]) & (*b <= mesh->high[1])) << 1;
#endif
}

APART const bo_test *choose(bo_crowd *crowd, size_t agent, const bo_test *test) {
    bo_run run = run_of(crowd, agent, NULL);
    test = bo_choose(&run, test);
    return test ? test : &bo_test_none;
}

/* Gives a choice, or `bo_test_none`. */
COMMON const bo_test *follow(view v, const bo_test *test) {
    while (test->kind < BO_TEST_CHOICE) {
        if (test->kind == BO_TEST_TIME)
            test = bo_test_next(test, v.slots[BO_SLOT_CLOCK] - v.slots[test->index]);
        else if (test->kind == BO_TEST_SLOT)
            test = bo_test_next(test, v.slots[test->index]);
        else if (test->kind == BO_TEST_SENSOR)
            test = bo_test_next(test, v.readings[v.crowd->columns[test->index]]);
        else
            return choose(v.crowd, v.agent, test);
    }
    return test;
}

COMMON const bo_test *decide(view v, const bo_sieve *sieve) {
    unsigned answers = sift(&sieve->meshes[0], v.readings);
    if (sieve->count > 2) {
        answers += 4 * sift(&sieve->meshes[1], v.readings);
        if (sieve->count > 4)
            answers += 16 * sift(&sieve->meshes[2], v.readings);
    }
    const bo_test *test = sieve->rest[answers];
    return test->kind == BO_TEST_NONE ? test : follow(v, test);
}

APART void do_job(bo_crowd *crowd, size_t agent, const bo_run *whole, bo_hop *hop) {
    bo_run run = run_of(crowd, agent, whole);
    if (hop->job == BO_JOB_STEP)
        bo_steps_once(&run, (bo_units){&hop->unit, 1});
    else
        bo_leaf_halt(&run, hop->unit, BO_BY_TRANSITION);
}

APART bo_result fire(bo_crowd *crowd, size_t agent, const bo_jump *jump) {
    bo_run run = run_of(crowd, agent, NULL);
    bo_machine_fire(&run, crowd->program->root, jump);
    return bo_machine_outcome(bo_strand_top(&run, crowd->program->root));
}

/* Takes a leaf's choice by its route. `top` is the cell of its strand. */
COMMON bo_result travel(view v, size_t top, bo_leaf *leaf, const bo_test *choice) {
    if (choice->jump->to)
        halt(v, &leaf->errand);
    for (bo_hop *hop = choice->route;;) {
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
            do_job(v.crowd, v.agent, v.whole, hop);
        }
        hop++;
    }
}

APART void run_state(bo_crowd *crowd, size_t agent, const bo_run *whole, const bo_unit *leaf) {
    bo_run run = run_of(crowd, agent, whole);
    bo_leaf_run(&run, leaf);
}

COMMON void run_leaf(view v, bo_leaf *leaf) {
    bo_errand *errand = &leaf->errand;
    if (errand->run) {
        bo_result result = errand->run(call_of(v, errand, !v.cells[errand->cell]));
        v.cells[errand->cell] = result <= BO_RUNNING;
    } else if (leaf->works) {
        run_state(v.crowd, v.agent, v.whole, leaf->state);
    }
}

/* A transition that is chosen alone has no rivals, and so can take its route. */
COMMON void step(view v, bo_run *run, const bo_shortcuts *all, ptrdiff_t event) {
    const bo_jump *chosen[BO_MAX_STRANDS];
    const bo_test *last = NULL;
    size_t choices = 0, cell = 0;
    for (const uint32_t *top = all->tops; *top; top++) {
        const bo_leaf *leaf = all->leaves[v.cells[*top]];
        if (event == BO_NO_EVENT ? !leaf->restless : !leaf->on || !leaf->on[event])
            continue;
        const bo_test *choice =
            event == BO_NO_EVENT ? decide(v, &leaf->sieve) : follow(v, leaf->on[event]);
        if (choice->kind == BO_TEST_CHOICE) {
            chosen[choices++] = choice->jump;
            last = choice;
            cell = *top;
        }
    }
    if (choices == 1 && last->route && !v.crowd->observer)
        travel(v, cell, all->leaves[v.cells[cell]], last);
    else if (choices)
        bo_chart_take(run, v.crowd->program->root, chosen, choices);
}

/* For a chart, and for a stack that has events to take. */
APART bo_result tick_strands(bo_agent agent, double elapsed) {
    const bo_shortcuts *all = agent.crowd->shortcuts;
    bo_run run = bo_run_of(agent);
    if (!all->total || !run.cells[all->cell])
        return tick_one(agent, elapsed);
    view v = view_of(agent, all);
    v.whole = &run;
    v.slots[BO_SLOT_CLOCK] += elapsed;
    if (all->prepares)
        bo_tick_open(&run, elapsed);
    for (const uint32_t *top = all->tops; *top; top++)
        run_leaf(v, all->leaves[v.cells[*top]]);
    for (size_t i = 0; i < run.batch; i++)
        step(v, &run, all, (ptrdiff_t)bo_batch_take(&run, i));
    if (all->restless)
        step(v, &run, all, BO_NO_EVENT);
    if (run.batch)
        bo_tick_close(&run);
    bo_result result = all->can_end ? bo_chart_outcome(&run, v.crowd->program->root) : BO_RUNNING;
    v.cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

/* An agent that is stopped has no state on top, and so no shortcut. */
COMMON bo_result tick_stack(view v, const bo_shortcuts *all, bool prepares, double elapsed) {
    bo_leaf *leaf = all->leaves[v.cells[all->cell]];
    if (!leaf->errand.run && !leaf->state)
        return tick_one((bo_agent){v.crowd, v.agent}, elapsed);
    if (prepares && !open_quietly(v.crowd->program, v.slots, v.cells, elapsed))
        return tick_strands((bo_agent){v.crowd, v.agent}, elapsed);
    v.slots[BO_SLOT_CLOCK] += elapsed;
    run_leaf(v, leaf);
    const bo_test *choice = decide(v, &leaf->sieve);
    bo_result result = leaf->outcome;
    if (choice->kind == BO_TEST_CHOICE)
        result = choice->route && !v.crowd->observer ? travel(v, all->cell, leaf, choice)
                                                     : fire(v.crowd, v.agent, choice->jump);
    v.cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

COMMON bo_result tick_list(view v, const bo_shortcuts *all, bool prepares, double elapsed) {
    if (v.cells[BO_CELL_STOPPED] || v.crowd->observer ||
        (prepares && !open_quietly(v.crowd->program, v.slots, v.cells, elapsed)))
        return tick_one((bo_agent){v.crowd, v.agent}, elapsed);
    v.slots[BO_SLOT_CLOCK] += elapsed;
    const bo_test *choice = decide(v, &all->guards);
    size_t chosen = choice->kind == BO_TEST_NONE ? 0 : choice->index + 1;
    if (v.cells[all->place] != chosen) {
        halt(v, &all->errands[v.cells[all->place]]);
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

COMMON void tick_all(bo_crowd *crowd, bo_gait gait, bool prepares, double elapsed) {
    const bo_shortcuts *all = crowd->shortcuts;
    for (view v = view_of((bo_agent){crowd, 0}, all); v.agent < crowd->count; v.agent++) {
        if (gait == BO_GAIT_LIST)
            tick_list(v, all, prepares, elapsed);
        else
            tick_stack(v, all, prepares, elapsed);
        v.slots += all->stride;
        v.cells += all->stride * (sizeof *v.slots / sizeof *v.cells);
        v.readings += crowd->host.sensor_count;
    }
}

/* Any other step would spoil the clock, and with it every timer, for good. */
static bool is_step(double elapsed) {
    return elapsed >= 0 && elapsed < 1e300;
}

bo_result bo_agent_tick(bo_agent agent, double elapsed) {
    const bo_shortcuts *all = agent.crowd->shortcuts;
    if (!is_step(elapsed))
        return BO_RESULT_NONE;
    if (!all)
        return tick_one(agent, elapsed);
    if (all->gait == BO_GAIT_STACK)
        return tick_stack(view_of(agent, all), all, all->prepares, elapsed);
    if (all->gait == BO_GAIT_LIST)
        return tick_list(view_of(agent, all), all, all->prepares, elapsed);
    return tick_strands(agent, elapsed);
}

void bo_crowd_tick(bo_crowd *crowd, double elapsed) {
    if (!is_step(elapsed))
        return;
    const bo_shortcuts *all = crowd->shortcuts;
    if (!all)
        tick_each(crowd, elapsed);
    else if (all->gait == BO_GAIT_STACK && !all->prepares)
        tick_all(crowd, BO_GAIT_STACK, false, elapsed);
    else if (all->gait == BO_GAIT_STACK)
        tick_all(crowd, BO_GAIT_STACK, true, elapsed);
    else if (all->gait == BO_GAIT_LIST)
        tick_all(crowd, BO_GAIT_LIST, all->prepares, elapsed);
    else
        for (size_t i = 0; i < crowd->count; i++)
            tick_strands((bo_agent){crowd, i}, elapsed);
}
