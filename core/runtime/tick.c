/* Ticks agents. A machine's simplest leaves take a shortcut, which does just what machine.c would.
 */
#include "run.h"

#include <assert.h>

static inline bo_result tick(bo_run *run, const bo_program *program, double elapsed) {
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

/* Any other step would spoil the clock, and with it every timer, for good. */
static bool is_step(double elapsed) {
    return elapsed >= 0 && elapsed < 1e300;
}

bo_result bo_agent_tick(bo_agent agent, double elapsed) {
    if (!is_step(elapsed))
        return BO_RESULT_NONE;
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

/* Ends a tick whose action has run, from the test that it has come to. */
static void finish(bo_crowd *crowd, bo_call *call, uint16_t *cells, const bo_test *test) {
    const bo_unit *machine = crowd->program->root;
    if (test->kind == BO_TEST_NONE)
        return;
    if (test->landing && !crowd->observer) {
        const bo_shortcut *leaf = &crowd->shortcuts[cells[machine->cell]];
        bool running = cells[leaf->cell];
        cells[leaf->cell] = call->first = false;
        if (running && leaf->action.halt)
            leaf->action.halt(call);
        cells[machine->cell] = test->landing;
        return;
    }
    bo_run run = bo_run_of((bo_agent){crowd, call->agent});
    const bo_test *choice = bo_choose(&run, test);
    if (choice)
        bo_machine_fire(&run, machine, choice->jump);
    cells[BO_CELL_RESULT] = (uint16_t)bo_machine_outcome(bo_strand_top(&run, machine));
}

static void tick_by_shortcuts(bo_crowd *crowd, double elapsed) {
    const bo_program *program = crowd->program;
    const size_t top = program->root->cell, stride = program->agent_size / sizeof(uint16_t);
    const size_t back = program->slot_count, count = crowd->count, row = crowd->host.sensor_count;
    const bool prepares = program->prepares;
    const bo_shortcut *shortcuts = crowd->shortcuts;
    const double *readings = crowd->host.readings;
    uint16_t *cells = (uint16_t *)(crowd->memory + back);
    bo_call call = {.context = crowd->host.context};
    assert(readings);
    for (size_t agent = 0; agent < count; agent++, cells += stride, readings += row) {
        const bo_shortcut *leaf = &shortcuts[cells[top]];
        if (!leaf->forecasts || cells[BO_CELL_STOPPED]) {
            bo_agent_tick((bo_agent){crowd, agent}, elapsed);
            continue;
        }
        double *slots = (double *)cells - back;
        slots[BO_SLOT_CLOCK] += elapsed;
        if (prepares) {
            bo_run run = bo_run_of((bo_agent){crowd, agent});
            bo_tick_open(&run, elapsed);
        }
        call.agent = agent;
        call.action = leaf->action.index;
        call.first = !cells[leaf->cell];
        cells[leaf->cell] = leaf->action.run(&call) <= BO_RUNNING;
        cells[BO_CELL_RESULT] = BO_RUNNING;

        const bo_forecast *forecast = leaf->forecasts, *end = leaf->end;
        while (forecast < end && readings[forecast->column] >= forecast->low &&
               readings[forecast->column] <= forecast->high)
            forecast++;
        if (forecast->test != &bo_test_none)
            finish(crowd, &call, cells, bo_follow(forecast->test, readings, crowd->columns));
    }
}

void bo_crowd_tick(bo_crowd *crowd, double elapsed) {
    if (!is_step(elapsed))
        return;
    if (crowd->shortcuts)
        tick_by_shortcuts(crowd, elapsed);
    else
        tick_each(crowd, elapsed);
}
