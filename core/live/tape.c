/* Records a followed agent. It ticks on a copy of its crowd, whose host and observer note what the
 * game answers. Whatever else is done to it is found by comparing its numbers with a copy. */
#include "state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS_A_KEY = 256,
    LEAST_ROOM = 64 << 10,
    ROOM_A_NUMBER = 48 /* it may be in a key, before and after a tick, and in another key */
};
enum { SENSED_SENT, SENSED_VALUE, SENSED_ARGS };

static bo_crowd *taped_crowd(const bo_tape *tape) {
    return tape->member->crowd;
}

static double taped_id(const bo_tape *tape) {
    return (double)(tape->member->first_id + tape->index);
}

static uint64_t *taped_ticks(const bo_tape *tape) {
    return &tape->member->seats[tape->index].ticks;
}

/* ---- Numbers ---- */

/* All NaNs are alike, and the two zeros are not. */
static bool is_unchanged(double a, double b) {
    return a == b ? !signbit(a) == !signbit(b) : isnan(a) && isnan(b);
}

size_t bo_number_count(const bo_program *program) {
    return program->slot_count + program->cell_limits.count + program->constants.count;
}

static double number_at(const bo_run *run, size_t address) {
    const bo_program *program = run->crowd->program;
    if (address < program->slot_count)
        return run->slots[address];
    address -= program->slot_count;
    return address < program->cell_limits.count
               ? run->cells[address]
               : run->crowd->constants[address - program->cell_limits.count];
}

double bo_tape_number(const bo_tape *tape, size_t address) {
    bo_run run = bo_run_of((bo_agent){taped_crowd(tape), tape->index});
    return number_at(&run, address);
}

static void put_changes(bo_tape *tape, bo_wire_item item) {
    bo_run run = bo_run_of((bo_agent){taped_crowd(tape), tape->index});
    for (size_t i = 0, count = bo_number_count(run.crowd->program); i < count; i++) {
        double number = number_at(&run, i);
        if (!is_unchanged(number, tape->numbers[i])) {
            BO_WIRE_PUT(&tape->records, item, (double)i, number);
            tape->numbers[i] = number;
        }
    }
}

static void end_record(bo_tape *tape, size_t start) {
    tape->keyless = !bo_wire_end(&tape->records, start);
    tape->cramped |= tape->keyless;
}

static void put_key(bo_tape *tape) {
    const bo_program *program = taped_crowd(tape)->program;
    size_t count = bo_number_count(program), start = bo_wire_begin(&tape->records, BO_WIRE_KEY);
    for (size_t i = 0; i < count; i++)
        tape->numbers[i] = bo_tape_number(tape, i);
    for (size_t i = 0; i < program->sensors.count; i++)
        tape->sensed[i][SENSED_SENT] = false;
    BO_WIRE_PUT(&tape->records, taped_id(tape), (double)tape->member->kind,
                (double)*taped_ticks(tape));
    bo_wire_put_all(&tape->records, tape->numbers, count);
    end_record(tape, start);
}

/* ---- The host and the observer that stand in for the game's ---- */

double bo_tape_sense(bo_tape *tape, size_t sensor, const double *args) {
    const bo_crowd *crowd = taped_crowd(tape);
    size_t count = crowd->program->sensors.items[sensor].parameters.count;
    bo_run run = bo_run_of((bo_agent){taped_crowd(tape), tape->index});
    double value = count ? crowd->host.ask(crowd->host.context, tape->index, crowd->columns[sensor],
                                           args, count)
                         : bo_sense(&run, (uint32_t)sensor);
    double *last = tape->sensed[sensor];
    bool known = last[SENSED_SENT] != 0 && is_unchanged(last[SENSED_VALUE], value);
    for (size_t i = 0; i < count; i++) {
        known = known && is_unchanged(last[SENSED_ARGS + i], args[i]);
        last[SENSED_ARGS + i] = args[i];
    }
    if (!known) {
        last[SENSED_SENT] = true;
        last[SENSED_VALUE] = value;
        BO_WIRE_PUT(&tape->records, BO_WIRE_SENSED, (double)sensor + 1, (double)count);
        bo_wire_put_all(&tape->records, args, count);
        bo_wire_put(&tape->records, value);
    }
    return value;
}

static double taped_sense(void *context, size_t agent, size_t sensor) {
    (void)agent;
    return bo_tape_sense(context, sensor, &(double){0});
}

static double taped_ask(void *context, size_t agent, size_t sensor, const double *args,
                        size_t count) {
    (void)agent, (void)count;
    return bo_tape_sense(context, sensor, args);
}

/* Makes the call as the game expects it, and returns the game's action. */
static const bo_bound *untape_call(const bo_call *call, bo_call *own) {
    const bo_crowd *crowd = taped_crowd(call->context);
    *own = *call;
    own->context = crowd->host.context;
    own->action = crowd->actions[call->action].index;
    return &crowd->actions[call->action];
}

static bo_result taped_run(const bo_call *call) {
    bo_tape *tape = call->context;
    bo_call own;
    bo_result result = untape_call(call, &own)->run(&own);
    double outputs[BO_MAX_PARAMETERS];
    size_t count = 0;
    for (size_t i = 0; i < call->arg_count; i++)
        if (call->parameters[i].direction != BO_IN)
            outputs[count++] = call->args[i];
    BO_WIRE_PUT(&tape->records, BO_WIRE_CALLED, (double)call->action + 1, result, (double)count);
    bo_wire_put_all(&tape->records, outputs, count);
    return result;
}

static void taped_halt(const bo_call *call) {
    bo_call own;
    untape_call(call, &own)->halt(&own);
}

static void taped_observe(void *context, const bo_observation *observation) {
    const bo_crowd *crowd = taped_crowd(context);
    if (observation->what == BO_ENTERED)
        bo_breakpoints_reach(context, observation->part, 0);
    else if (observation->what == BO_FIRED)
        bo_breakpoints_reach(context, observation->part, observation->transition + 1);
    if (crowd->observer)
        crowd->observer(crowd->observer_context, observation);
}

/* A condition is never observed, so it counts as entered when it is tested. */
static void taped_probe(void *context, const bo_unit *unit, ptrdiff_t event) {
    const bo_crowd *crowd = taped_crowd(context);
    if (unit->kind == BO_CONDITION)
        bo_breakpoints_reach(context, unit->index + 1, 0);
    if (crowd->probe)
        crowd->probe(crowd->observer_context, unit, event);
}

static bo_result tick_on_copy(bo_tape *tape, double elapsed) {
    bo_crowd copy = *taped_crowd(tape);
    copy.host = (bo_host){.sense = taped_sense, .ask = taped_ask, .context = tape};
    copy.sense_context = copy.observer_context = tape;
    copy.columns = tape->columns;
    copy.actions = tape->actions;
    copy.observer = taped_observe;
    copy.probe = taped_probe;
    return bo_tick_plainly((bo_agent){&copy, tape->index}, elapsed);
}

bo_result bo_tape_tick(bo_tape *tape, double elapsed) {
    const bo_crowd *crowd = taped_crowd(tape);
    if (tape->keyless)
        put_key(tape);
    size_t start = bo_wire_begin(&tape->records, BO_WIRE_TICK);
    BO_WIRE_PUT(&tape->records, taped_id(tape), elapsed);
    put_changes(tape, BO_WIRE_BEFORE);
    for (size_t i = 0; crowd->host.readings && i < crowd->program->sensors.count; i++)
        if (!crowd->program->sensors.items[i].parameters.count)
            taped_sense(tape, tape->index, i);
    bo_result result = tick_on_copy(tape, elapsed);
    const bo_breakpoint *met = bo_breakpoints_test(tape);
    put_changes(tape, BO_WIRE_AFTER);
    if (tape->keyless)
        tape->records.size = start;
    else
        end_record(tape, start);

    if (met && !tape->met) {
        tape->met = true;
        tape->met_id = met->id;
        tape->met_at = tape->records.size;
    }
    if (++*taped_ticks(tape) % TICKS_A_KEY == 0)
        put_key(tape);
    return result;
}

/* ---- Between ticks ---- */

static void send_records(bo_tape *tape, size_t from, size_t to) {
    bo_writer *out = from < to ? bo_live_reserve(tape->member->live, to - from) : NULL;
    if (out)
        bo_put_bytes(out, tape->records.bytes + from, to - from);
}

/* The tick that pauses the game is kept whatever the backlog, since no more will follow it. */
void bo_tape_drain(bo_tape *tape) {
    bo_live *live = tape->member->live;
    size_t sent = 0;
    if (tape->met && (!live->paused || bo_live_has_room(live, tape->met_at))) {
        sent = tape->met_at;
        send_records(tape, 0, sent);
        bo_live_pause(live, taped_id(tape), tape->met_id);
    }
    if (bo_live_has_room(live, tape->records.size - sent))
        send_records(tape, sent, tape->records.size);
    else if (sent < tape->records.size)
        tape->keyless = true;
    tape->records.size = 0;
    tape->met = false;
}

static bool widen_tape(bo_tape *tape, size_t capacity) {
    if (capacity <= tape->records.capacity)
        return true;
    unsigned char *grown = realloc(tape->records.bytes, capacity);
    if (grown)
        tape->records = (bo_writer){grown, capacity, tape->records.size};
    return grown;
}

void bo_tape_flush(bo_tape *tape) {
    bo_tape_drain(tape);
    if (tape->cramped)
        widen_tape(tape, BO_MAX_BACKLOG);
    tape->cramped = false;
    if (tape->keyless) {
        put_key(tape);
        bo_tape_drain(tape);
    }
}

static void fit_tape(bo_work *work, void *context) {
    bo_tape *tape = context;
    const bo_crowd *crowd = taped_crowd(tape);
    const bo_program *program = crowd->program;
    if (!widen_tape(tape, LEAST_ROOM + ROOM_A_NUMBER * bo_number_count(program)))
        bo_raise_memory(work);
    tape->numbers = bo_alloc(work, bo_number_count(program), sizeof *tape->numbers);
    tape->sensed = (double **)bo_alloc(work, program->sensors.count, sizeof *tape->sensed);
    tape->columns = bo_alloc(work, program->sensors.count, sizeof *tape->columns);
    for (size_t i = 0; i < program->sensors.count; i++) {
        size_t size = SENSED_ARGS + program->sensors.items[i].parameters.count;
        tape->sensed[i] = bo_alloc(work, size, sizeof(double));
        tape->columns[i] = i;
    }
    tape->actions = bo_alloc(work, program->actions.count, sizeof *tape->actions);
    for (size_t i = 0; i < program->actions.count; i++)
        tape->actions[i] = (bo_bound){taped_run, crowd->actions[i].halt ? taped_halt : NULL, i,
                                      crowd->actions[i].condition};
}

bo_status bo_tape_fit(bo_tape *tape, bo_error *err) {
    bo_arena_free(tape->arena);
    tape->arena = NULL;
    tape->breakpoint_count = 0;
    tape->keyless = true;
    return bo_work_alone(fit_tape, tape, &tape->arena, err);
}

void bo_tape_free(bo_tape *tape) {
    bo_arena_free(tape->arena);
    free(tape->records.bytes);
    free(tape->breakpoints);
    free(tape);
}
