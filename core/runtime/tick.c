/* Ticks agents by walking their program's units. */
#include "queue.h"

BO_COMMON bo_result tick_root(bo_run *run, const bo_program *program) {
    return program->is_tree ? bo_node_tick(run, program->root)
                            : bo_machine_tick(run, program->root);
}

BO_APART bo_result tick_with_batch(bo_run *run, const bo_program *program, double elapsed) {
    run->slots[BO_SLOT_CLOCK] += elapsed;
    bo_tick_open(run, elapsed);
    bo_result result = tick_root(run, program);
    bo_tick_close(run);
    return run->cells[program->trail] ? BO_FAILURE : result;
}

BO_COMMON bo_result tick(bo_run *run, const bo_program *program, double elapsed) {
    if (run->cells[BO_CELL_STOPPED])
        return BO_RESULT_NONE;
    bo_result result = BO_RESULT_NONE;
    if (program->prepares && !bo_tick_open_idly(program, run->slots, run->cells, elapsed)) {
        result = tick_with_batch(run, program, elapsed);
    } else {
        run->slots[BO_SLOT_CLOCK] += elapsed;
        result = tick_root(run, program);
    }
    run->cells[BO_CELL_RESULT] = (uint16_t)result;
    return result;
}

bo_result bo_tick_plainly(bo_agent agent, double elapsed) {
    bo_run run = bo_run_of(agent);
    return tick(&run, agent.crowd->program, elapsed);
}

void bo_tick_all_plainly(bo_crowd *crowd, double elapsed) {
    const bo_program *program = crowd->program;
    for (bo_run run = bo_run_at(crowd, 0, crowd->memory); run.call.agent < crowd->count;
         run.call.agent++) {
        tick(&run, program, elapsed);
        run.slots += crowd->stride;
        run.cells = (uint16_t *)(run.slots + crowd->back);
        if (run.readings)
            run.readings += crowd->host.sensor_count;
    }
}
