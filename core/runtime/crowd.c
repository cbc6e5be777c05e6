/* Crowds, and the life of an agent. */
#include "queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bo_result do_nothing(const bo_call *call) {
    (void)call;
    return BO_SUCCESS;
}

static size_t find_sensor(const bo_host *host, const bo_sensed *sensor) {
    bool answers = sensor->parameters.count ? host->ask != NULL : host->readings || host->sense;
    for (size_t i = 0; i < host->sensor_count && answers; i++)
        if (strcmp(host->sensors[i], sensor->typed.name) == 0)
            return i;
    return BO_NO_COLUMN;
}

static bo_bound find_action(const bo_host *host, const bo_signature *action) {
    for (size_t i = 0; i < host->action_count; i++)
        if (host->actions[i].run && strcmp(host->actions[i].name, action->name) == 0)
            return (bo_bound){host->actions[i].run, host->actions[i].halt, i, action->condition};
    return (bo_bound){.run = do_nothing};
}

void bo_crowd_bind(bo_work *work, bo_crowd *crowd, bool strict) {
    const bo_program *program = crowd->program;
    crowd->stride = program->agent_size / sizeof(double);
    crowd->back = program->slot_count;
    crowd->columns = bo_alloc(work, program->sensors.count, sizeof *crowd->columns);
    crowd->actions = bo_alloc(work, program->actions.count, sizeof *crowd->actions);
    crowd->constants = bo_alloc(work, program->constants.count, sizeof *crowd->constants);
    for (size_t i = 0; i < program->constants.count; i++)
        crowd->constants[i] = program->constants.items[i].value;
    for (size_t i = 0; i < program->sensors.count; i++) {
        const bo_sensed *sensor = &program->sensors.items[i];
        crowd->columns[i] = find_sensor(&crowd->host, sensor);
        if (strict && crowd->columns[i] == BO_NO_COLUMN)
            bo_raise(work, BO_ERROR_UNKNOWN, "'%s' reads the sensor '%s' (%s)", program->name,
                     sensor->typed.name,
                     sensor->parameters.count && !crowd->host.ask
                         ? "it has parameters, so give the host an `ask`"
                         : "add it to the sensors given");
    }
    for (size_t i = 0; i < program->actions.count; i++) {
        crowd->actions[i] = find_action(&crowd->host, &program->actions.items[i]);
        if (strict && crowd->actions[i].run == do_nothing)
            bo_raise(work, BO_ERROR_UNKNOWN,
                     "'%s' runs the action '%s' (add it to the actions given)", program->name,
                     program->actions.items[i].name);
    }
}

/* Small seeds would all begin with small numbers, so the first two are thrown away. */
static void seed_run(bo_run *run, uint64_t seed) {
    uint32_t slot = run->crowd->program->random_slot;
    if (!slot)
        return;
    run->slots[slot] =
        (double)(seed % BO_RANDOM_MODULUS ? seed % BO_RANDOM_MODULUS : BO_RANDOM_MODULUS - 1);
    bo_random(run);
    bo_random(run);
}

void bo_run_clear(bo_run *run) {
    const bo_program *program = run->crowd->program;
    memset(run->slots, 0, program->agent_size);
    for (size_t i = 0; i < program->variables.count; i++) {
        const bo_stored *variable = &program->variables.items[i];
        run->slots[variable->slot] = variable->initial;
        if (variable->team)
            run->slots[variable->slot + BO_TEAM_AGREED] = variable->initial;
    }
    seed_run(run, run->call.agent + 1);
}

static void populate(bo_work *work, void *context) {
    bo_crowd *crowd = context;
    bo_crowd_bind(work, crowd, true);
    crowd->memory = bo_alloc(work, crowd->count, crowd->program->agent_size);
    crowd->shortcuts = bo_shortcuts_bind(work, crowd);
    for (size_t i = 0; i < crowd->count; i++) {
        bo_run run = bo_run_of((bo_agent){crowd, i});
        bo_run_clear(&run);
    }
}

bo_status bo_crowd_new(const bo_program *program, const bo_host *host, size_t count, bo_crowd **out,
                       bo_error *err) {
    *out = NULL;
    bo_crowd *crowd = malloc(sizeof *crowd);
    if (!crowd)
        return bo_fail_memory(err);
    *crowd = (bo_crowd){
        .program = program, .host = *host, .count = count, .sense_context = host->context};
    bo_status status = bo_work_alone(populate, crowd, &crowd->arena, err);
    if (status != BO_OK) {
        free(crowd);
        return status;
    }
    crowd->holds = bo_program_hold(program);
    *out = crowd;
    return BO_OK;
}

void bo_crowd_free(bo_crowd *crowd) {
    if (!crowd)
        return;
    if (crowd->tap)
        crowd->tap->freed(crowd);
    if (crowd->holds)
        bo_program_release(crowd->program);
    bo_arena_free(crowd->arena);
    free(crowd->stranded);
    free(crowd);
}

bool bo_crowd_expect_losses(bo_crowd *crowd, const bo_program *from, const bo_program *to) {
    if (crowd->stranded || !crowd->count || !from->lost || to->lost)
        return true;
    crowd->stranded = calloc(crowd->count, sizeof *crowd->stranded);
    return crowd->stranded;
}

/* Exchanges the two crowds. A callback may read or write any agent, so all pass each stage
 * together, and the game's handle is always to the state that will be kept. */
static void move_agents(bo_work *work, void *context) {
    bo_crowd *const *pair = context, *crowd = pair[0], *other = pair[1];
    const bo_move *move = bo_move_new(work, crowd->program, other->program, crowd->count);
    for (size_t i = 0; i < crowd->count; i++) {
        bo_run from = bo_run_of((bo_agent){crowd, i});
        bo_move_leave(move, i, &from);
    }
    for (size_t i = 0; i < crowd->count; i++) {
        bo_run from = bo_run_of((bo_agent){crowd, i}), to = bo_run_of((bo_agent){other, i});
        bo_move_carry(move, &from, &to);
    }
    bo_crowd old = *crowd;
    *crowd = *other;
    *other = old;
    bo_crowd_observe(crowd, old.observer, old.observer_context);
    for (size_t i = 0; i < crowd->count; i++) {
        bo_run to = bo_run_of((bo_agent){crowd, i});
        bo_move_enter(move, i, &to);
    }
}

bo_status bo_crowd_swap(bo_crowd *crowd, const bo_program *program, bo_error *err) {
    if (!bo_crowd_expect_losses(crowd, crowd->program, program))
        return bo_fail_memory(err);
    bo_crowd other = *crowd, *pair[] = {crowd, &other};
    other.program = program;
    bo_status status = bo_work_alone(populate, &other, &other.arena, err);
    if (status != BO_OK)
        return status;
    status = bo_work_alone(move_agents, (void *)pair, NULL, err);
    bo_arena_free(other.arena);
    if (status != BO_OK)
        return status;
    crowd->holds = bo_program_hold(program);
    if (other.holds)
        bo_program_release(other.program);
    if (crowd->tap)
        crowd->tap->swapped(crowd);
    return BO_OK;
}

const bo_program *bo_crowd_program(const bo_crowd *crowd) {
    return crowd->program;
}

size_t bo_crowd_count(const bo_crowd *crowd) {
    return crowd->count;
}

const double *bo_crowd_constant(const bo_crowd *crowd, const char *name) {
    const bo_setting *constant = bo_program_constant(crowd->program, name);
    return constant ? &crowd->constants[constant - crowd->program->constants.items] : NULL;
}

bo_status bo_setting_check(const bo_setting *constant, double value, bo_error *err) {
    if (!(value > -INFINITY && value < INFINITY))
        return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE, "the constant '%s' must be finite",
                       constant->typed.name);
    if (value >= constant->min && value <= constant->max)
        return BO_OK;
    bool low = value < constant->min;
    return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE,
                   "the constant '%s' cannot be %.15g (it is at %s %.15g)", constant->typed.name,
                   value, low ? "least" : "most", low ? constant->min : constant->max);
}

bo_status bo_crowd_set_constant(bo_crowd *crowd, const char *name, double value, bo_error *err) {
    const bo_setting *constant = bo_program_constant(crowd->program, name);
    if (!constant)
        return bo_fail(err, BO_ERROR_UNKNOWN, BO_NOWHERE, "'%s' has no constant '%s'",
                       crowd->program->name, name);
    if (constant->typed.type == BO_TYPE_BOOLEAN)
        value = value != 0;
    bo_status status = bo_setting_check(constant, value, err);
    if (status == BO_OK)
        crowd->constants[constant - crowd->program->constants.items] = value;
    return status;
}

void bo_crowd_observe(bo_crowd *crowd, bo_observer *observer, void *context) {
    crowd->observer = observer;
    crowd->observer_context = context;
}

bo_result bo_agent_result(bo_agent agent) {
    return (bo_result)bo_run_of(agent).cells[BO_CELL_RESULT];
}

void bo_agent_start(bo_agent agent) {
    bo_run run = bo_run_of(agent);
    run.cells[BO_CELL_STOPPED] = false;
    bo_draw(&run);
    if (!agent.crowd->program->is_tree)
        bo_machine_start(&run, agent.crowd->program->root);
}

void bo_agent_stop(bo_agent agent) {
    const bo_program *program = agent.crowd->program;
    bo_run run = bo_run_of(agent);
    bo_node_halt(&run, program->root, BO_BY_STOP);
    bo_queue_withdraw(&run);
    run.cells[BO_CELL_STOPPED] = true;
    run.cells[BO_CELL_RESULT] = BO_RESULT_NONE;
}

void bo_agent_reset(bo_agent agent) {
    bo_agent_stop(agent);
    bo_run run = bo_run_of(agent);
    bo_run_clear(&run);
    bo_stranded_forget(&run);
}

void bo_agent_seed(bo_agent agent, uint32_t seed) {
    bo_run run = bo_run_of(agent);
    seed_run(&run, seed);
}

double *bo_agent_variable(bo_agent agent, const char *name) {
    const bo_stored *variable = bo_program_variable(agent.crowd->program, name);
    return variable ? bo_run_of(agent).slots + variable->slot : NULL;
}
