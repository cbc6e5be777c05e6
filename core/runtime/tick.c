/* Ticks agents, by their crowd's shortcuts where it has any. */
#include "shortcut.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define HAS_SSE2
#endif

/* The common path is copied into both of its callers, and what is rare is kept out of it. */
#ifdef __GNUC__
#define COMMON static inline __attribute__((always_inline))
#define RARE static __attribute__((noinline))
#else
#define COMMON static inline
#define RARE static
#endif

COMMON bo_result tick(bo_run *run, const bo_program *program, double elapsed) {
    if (run->cells[BO_CELL_STOPPED])
        return BO_RESULT_NONE;
    run->slots[BO_SLOT_CLOCK] += elapsed;
    if (program->prepares)
        bo_tick_open(run, elapsed);
    bo_result result =
        program->is_tree ? bo_node_tick(run, program->root) : bo_machine_tick(run, program->root);
    if (program->prepares) {
        bo_tick_close(run);
        result = run->cells[program->trail] ? BO_FAILURE : result;
    }
    run->cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

RARE bo_result tick_one(bo_agent agent, double elapsed) {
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
    bo_agent agent;
    double *slots;
    uint16_t *cells;
    const double *readings;
} view;

COMMON const bo_call *call_of(view v, bo_errand *errand, bool first) {
    errand->call.agent = v.agent.index;
    errand->call.first = first;
    for (size_t i = errand->call.arg_count; i-- > 0;)
        errand->call.args[i] = errand->sources[i].first[v.agent.index * errand->sources[i].stride];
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

RARE const bo_test *choose(bo_agent agent, const bo_test *test) {
    bo_run run = bo_run_of(agent);
    test = bo_choose(&run, test);
    return test ? test : &bo_test_none;
}

/* Gives a choice, or `bo_test_none`. */
COMMON const bo_test *decide(view v, const bo_sieve *sieve) {
    unsigned answers = sift(&sieve->meshes[0], v.readings);
    if (sieve->count > 2) {
        answers += 4 * sift(&sieve->meshes[1], v.readings);
        if (sieve->count > 4)
            answers += 16 * sift(&sieve->meshes[2], v.readings);
    }
    const bo_test *test = sieve->rest[answers];
    while (test->kind < BO_TEST_CHOICE) {
        if (test->kind == BO_TEST_TERM)
            return choose(v.agent, test);
        test = bo_test_next(test, test->kind == BO_TEST_SENSOR
                                      ? v.readings[v.agent.crowd->columns[test->index]]
                                      : bo_test_stored(test, v.slots));
    }
    return test;
}

RARE void do_job(bo_agent agent, const bo_hop *hop) {
    bo_run run = bo_run_of(agent);
    bo_unit *step = hop->unit;
    if (hop->job == BO_JOB_STEP)
        bo_steps_once(&run, (bo_units){&step, 1});
    else
        bo_leaf_halt(&run, bo_strand_top(&run, agent.crowd->program->root), BO_BY_TRANSITION);
}

RARE bo_result fire(bo_agent agent, const bo_jump *jump) {
    bo_run run = bo_run_of(agent);
    const bo_unit *machine = agent.crowd->program->root;
    bo_machine_fire(&run, machine, jump);
    return bo_machine_outcome(bo_strand_top(&run, machine));
}

COMMON bo_result travel(view v, size_t top, bo_hop *hop) {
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
            do_job(v.agent, hop);
        }
        hop++;
    }
}

RARE void run_leaf(bo_agent agent, const bo_unit *leaf) {
    bo_run run = bo_run_of(agent);
    bo_leaf_run(&run, leaf);
}

/* Does what bo_tick_open would, if no event can be due and there is nothing to fill. */
COMMON bool open_quietly(view v, const bo_program *program, double elapsed) {
    if (v.cells[program->queue.count] || program->draws.count ||
        (v.cells[program->timers.count] &&
         v.slots[program->timers.due] <= v.slots[BO_SLOT_CLOCK] + elapsed))
        return false;
    if (program->dt_slot)
        v.slots[program->dt_slot] = elapsed;
    bo_flags_turn(program, v.slots);
    return true;
}

/* An agent that is stopped has no state on top, and so no shortcut. */
COMMON bo_result tick_machine(view v, const bo_shortcuts *all, double elapsed) {
    bo_leaf *leaf = &all->leaves[v.cells[all->cell]];
    if (!leaf->state || (all->prepares && !open_quietly(v, v.agent.crowd->program, elapsed)))
        return tick_one(v.agent, elapsed);
    v.slots[BO_SLOT_CLOCK] += elapsed;
    bo_errand *errand = &leaf->errand;
    uint16_t *running = &v.cells[errand->cell];
    if (errand->run)
        *running = errand->run(call_of(v, errand, !*running)) <= BO_RUNNING;
    else if (leaf->state->tree || leaf->state->actions.count)
        run_leaf(v.agent, leaf->state);

    const bo_test *choice = decide(v, &leaf->sieve);
    bo_result result = leaf->outcome;
    if (choice->kind == BO_TEST_NONE) {
        /* it stays */
    } else if (!choice->route || v.agent.crowd->observer) {
        result = fire(v.agent, choice->jump);
    } else {
        if (choice->jump->to)
            halt(v, errand);
        result = travel(v, all->cell, choice->route);
    }
    v.cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

COMMON bo_result tick_tree(view v, const bo_shortcuts *all, double elapsed) {
    if (v.cells[BO_CELL_STOPPED] || v.agent.crowd->observer)
        return tick_one(v.agent, elapsed);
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

COMMON view view_of(bo_agent agent, const bo_shortcuts *all) {
    const bo_crowd *crowd = agent.crowd;
    double *slots = crowd->memory + agent.index * all->stride;
    return (view){agent, slots, (uint16_t *)(slots + all->back),
                  crowd->host.readings + agent.index * crowd->host.sensor_count};
}

COMMON void tick_all(bo_crowd *crowd, bool is_tree, double elapsed) {
    const bo_shortcuts *all = crowd->shortcuts;
    for (view v = view_of((bo_agent){crowd, 0}, all); v.agent.index < crowd->count;
         v.agent.index++) {
        if (is_tree)
            tick_tree(v, all, elapsed);
        else
            tick_machine(v, all, elapsed);
        v.slots += all->stride;
        v.cells = (uint16_t *)(v.slots + all->back);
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
    if (all->leaves)
        return tick_machine(view_of(agent, all), all, elapsed);
    return tick_tree(view_of(agent, all), all, elapsed);
}

void bo_crowd_tick(bo_crowd *crowd, double elapsed) {
    if (!is_step(elapsed))
        return;
    if (!crowd->shortcuts)
        tick_each(crowd, elapsed);
    else if (crowd->shortcuts->leaves)
        tick_all(crowd, false, elapsed);
    else
        tick_all(crowd, true, elapsed);
}
