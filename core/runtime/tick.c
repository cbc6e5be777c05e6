/* Ticks agents. A machine's simplest leaves take a shortcut, which does just what machine.c would.
 */
#include "run.h"

static void advance(const bo_program *program, double *slots, double elapsed) {
    slots[BO_SLOT_CLOCK] += elapsed;
    for (size_t i = 0; i < program->events.count; i++) {
        double *event = &slots[program->event_slot + BO_EVENT_SLOTS * i];
        event[0] = event[BO_EVENT_NEXT];
        event[BO_EVENT_NEXT] = false;
    }
}

static inline bo_result tick(bo_run *run, const bo_program *program, double elapsed) {
    if (run->cells[BO_CELL_STOPPED])
        return BO_RESULT_NONE;
    advance(program, run->slots, elapsed);
    bo_result result =
        program->is_tree ? bo_node_tick(run, program->root) : bo_machine_tick(run, program->root);
    run->cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

bo_result bo_agent_tick(bo_agent agent, double elapsed) {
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
static void finish(bo_agent agent, const bo_test *test) {
    const bo_unit *machine = agent.crowd->program->root;
    bo_run run = bo_run_of(agent);
    const bo_test *choice = bo_choose(&run, test);
    if (choice)
        bo_machine_fire(&run, machine, choice->jump);
    run.cells[BO_CELL_RESULT] = (uint16_t)bo_machine_outcome(bo_machine_top(&run, machine));
}

static void tick_by_shortcuts(bo_crowd *crowd, double elapsed) {
    const bo_program *program = crowd->program;
    const size_t top = program->root->cell, stride = program->agent_size / sizeof(uint16_t);
    const size_t back = program->slot_count, count = crowd->count;
    const double *readings = crowd->host.readings;
    uint16_t *cells = (uint16_t *)(crowd->memory + back);
    bo_call call = {.context = crowd->host.context};
    for (; call.agent < count;
         call.agent++, cells += stride, readings += crowd->host.sensor_count) {
        const bo_shortcut *leaf = &crowd->shortcuts[cells[top]];
        if (!leaf->tests || cells[BO_CELL_STOPPED]) {
            bo_agent_tick((bo_agent){crowd, call.agent}, elapsed);
            continue;
        }
        advance(program, (double *)cells - back, elapsed);
        call.action = leaf->action.index;
        call.first = !cells[leaf->cell];
        bool running = leaf->action.run(&call) <= BO_RUNNING;
        cells[leaf->cell] = running;

        const bo_test *test = bo_follow(leaf->tests, readings, crowd->columns);
        if (test->kind != BO_TEST_NONE) {
            if (!test->landing || crowd->observer) {
                finish((bo_agent){crowd, call.agent}, test);
                continue;
            }
            cells[leaf->cell] = call.first = false;
            if (running && leaf->action.halt)
                leaf->action.halt(&call);
            cells[top] = test->landing;
        }
        cells[BO_CELL_RESULT] = BO_RUNNING;
    }
}

void bo_crowd_tick(bo_crowd *crowd, double elapsed) {
    if (crowd->shortcuts)
        tick_by_shortcuts(crowd, elapsed);
    else
        tick_each(crowd, elapsed);
}
