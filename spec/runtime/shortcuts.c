/* Runs the program on standard input in two crowds: one from readings, which takes shortcuts and
 * is ticked whole or agent by agent, and one through a function, which takes none. Fails if their
 * calls or their states ever differ; otherwise prints how many actions and halts each ran. */
#include "boceto/runtime.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { AGENTS = 4, SENSORS = 3, TICKS = 300, ROOM = 1 << 16 };

typedef struct side {
    bo_crowd *crowd;
    uint64_t story; /* a hash of all that has happened */
    unsigned runs, halts;
} side;

static double readings[AGENTS * SENSORS];

static unsigned note(uint64_t *story, size_t what) {
    *story = (*story + what) * 6364136223846793005U + 1;
    return (unsigned)(*story >> 40);
}

/* Notes all that a callback can see, and spoils the arguments, as it may. */
static void note_call(side *self, const bo_call *call) {
    const char *path[BO_MAX_PATH];
    bo_agent agent = {self->crowd, call->agent};
    for (size_t nth = 0, depth = 0; (depth = bo_agent_leaf(agent, nth, path, BO_MAX_PATH)); nth++)
        note(&self->story, (size_t)path[depth - 1]);
    for (size_t i = 0; i < call->arg_count; i++) {
        note(&self->story, isnan(call->args[i]) ? 99 : (size_t)call->args[i]);
        call->args[i] = 7;
    }
}

static bo_result run(const bo_call *call) {
    side *self = call->context;
    note_call(self, call);
    self->runs++;
    return (bo_result)(note(&self->story, call->agent * 100 + call->action * 4 + call->first) % 4);
}

static void halt(const bo_call *call) {
    side *self = call->context;
    note_call(self, call);
    self->halts++;
    note(&self->story, call->agent * 100 + call->action * 4 + 2 + call->first);
}

static void observe(void *context, const bo_observation *seen) {
    note(&((side *)context)->story, seen->depth * 100 + seen->what * 10 + seen->transition);
}

static double sense(void *context, size_t agent, size_t sensor) {
    (void)context;
    return readings[agent * SENSORS + sensor];
}

static bool agree(const side *a, const side *b) {
    static char saved[2][ROOM];
    for (size_t i = 0; i < AGENTS; i++) {
        size_t size = bo_agent_save((bo_agent){a->crowd, i}, BO_SNAPSHOT_COMPACT, saved[0], ROOM);
        bo_agent_save((bo_agent){b->crowd, i}, BO_SNAPSHOT_COMPACT, saved[1], ROOM);
        if (memcmp(saved[0], saved[1], size) != 0)
            return false;
    }
    return a->story == b->story;
}

static void meddle(side *self, const bo_program *program, int tick) {
    bo_agent first = {self->crowd, 0};
    bo_crowd_observe(self->crowd, tick % 50 > 40 ? observe : NULL, self);
    if (tick % 30 == 10)
        bo_agent_stop(first);
    if (tick % 30 == 15)
        bo_agent_start(first);
    if (tick % 7 == 0)
        bo_agent_send(first, "ping");
    for (int i = 0; i < tick % 4; i++) {
        const double amount = (tick + i) % 3;
        bo_agent second = {self->crowd, 1};
        bo_agent_post(second, bo_program_event(program, i == 1 ? "ping" : "hit"), &amount, 1);
    }
    if (tick % 100 == 60)
        (void)bo_crowd_swap(self->crowd, program, NULL);
    if (tick % 20 == 0)
        (void)bo_crowd_set_constant(self->crowd, "pace", tick % 3, NULL);
}

int main(void) {
    static char bytes[ROOM];
    static const char *const sensors[] = {"far", "hot", "level"};
    static const bo_host_action actions[] = {{"A", run, halt},
                                             {"B", run, NULL},
                                             {"Ask", run, halt},
                                             {"Go", run, halt},
                                             {"Get", run, halt}};
    side whole = {0}, single = {0};
    bo_host by_rows = {sensors, SENSORS, readings, NULL, actions, 5, &whole, NULL};
    bo_host by_calls = {sensors, SENSORS, NULL, sense, actions, 5, &single, NULL};
    bo_program *program = NULL;
    if (bo_program_load(bytes, fread(bytes, 1, ROOM, stdin), &program, NULL) != BO_OK ||
        bo_crowd_new(program, &by_rows, AGENTS, &whole.crowd, NULL) != BO_OK ||
        bo_crowd_new(program, &by_calls, AGENTS, &single.crowd, NULL) != BO_OK)
        return 2;

    const double values[] = {0, 0, 0, 1, 2, NAN};
    uint64_t random = 1;
    int tick = 0;
    for (; tick < TICKS && agree(&whole, &single); tick++) {
        for (size_t i = 0; i < AGENTS * SENSORS; i++)
            readings[i] = values[note(&random, 0) % 6];
        meddle(&whole, program, tick);
        meddle(&single, program, tick);
        if (tick % 3)
            bo_crowd_tick(whole.crowd, 10);
        for (size_t i = 0; i < AGENTS; i++) {
            bo_agent agent = {whole.crowd, i};
            bo_result result = tick % 3 ? bo_agent_result(agent) : bo_agent_tick(agent, 10);
            whole.story += result != bo_agent_tick((bo_agent){single.crowd, i}, 10);
        }
    }
    bool agreed = agree(&whole, &single);
    printf("%u %u after %d ticks\n", whole.runs, whole.halts, tick);
    bo_crowd_free(whole.crowd);
    bo_crowd_free(single.crowd);
    bo_program_free(program);
    return !agreed;
}
