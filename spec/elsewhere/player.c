/* Plays the conformance suite's tapes on boceto.c: `player FILE`. The file holds whole numbers: the
 * game and the behaviours, as tapes.lua writes them, and then a harness's commands. */
#include "boceto.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
enum {
    SET = 1, NEW, SEED, SEND, TICK, SHOW, STOP, START, RELOAD, DELIVER, STEP,
    SPECIAL = 13, GIVE, LOAD, HOLD, APPEND, DIVIDE, FILL, TRAIL = 27
};
/* clang-format on */
enum { TEAM = 3, MOST = 1 << 14 };

typedef struct names {
    size_t count;
    const char **texts;
    long *numbers; /* one for each, whose meaning depends on the list */
} names;

typedef struct member {
    bo_program *program;
    long has_queue;
    names variables, events; /* an event's number counts its lanes */
} member;

static FILE *input;
static names sensors, actions; /* a sensor's number is 1 for a boolean; an action's is its cell */
static bo_host host;
static member members[MOST], *roles[TEAM];
static bo_agent team[TEAM];
static double cells[MOST], held[MOST];
static const char *path[BO_MAX_PATH];
static bo_error err;

static void need(bool holds, const char *fault) {
    if (holds)
        return;
    fprintf(stderr, "%s\n", fault);
    exit(1);
}

static long read_number(void) {
    long number = 0;
    need(fscanf(input, "%ld", &number) == 1, "the input is cut");
    return number;
}

static char *read_bytes(size_t size) {
    char *bytes = calloc(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)read_number();
    return bytes;
}

static names read_names(void) {
    size_t count = (size_t)read_number();
    names list = {count, calloc(count + 1, sizeof(char *)), calloc(count + 1, sizeof(long))};
    for (size_t i = 0; i < count; i++) {
        list.texts[i] = read_bytes((size_t)read_number());
        list.numbers[i] = read_number();
    }
    return list;
}

static void print_number(double number) {
    printf(" x");
    for (size_t i = 0; i < sizeof number; i++)
        printf("%02x", ((unsigned char *)&number)[i]);
}

static void print_path(const char *tag, size_t depth) {
    printf("%s ", tag);
    for (size_t i = 0; i < depth; i++)
        printf("%s%s", i ? "/" : "", path[i]);
    puts("");
}

static void print_arguments(const bo_call *call) {
    for (int outputs = 0; outputs < 2; outputs++)
        for (size_t i = 0; i < call->arg_count; i++)
            if ((call->parameters[i].direction != BO_IN) == outputs)
                print_number(call->args[i]);
    puts("");
}

static double ask(void *context, size_t agent, size_t sensor, const double *args, size_t count) {
    (void)context, (void)agent;
    double value = cells[sensor + 1];
    for (size_t i = 0; i < count; i++)
        value += args[i];
    return sensors.numbers[sensor] ? value != 0 : value;
}

static bo_result run(const bo_call *call) {
    long cell = actions.numbers[call->action], output = cell;
    printf("act %ld %d", cell, call->first);
    print_arguments(call);
    for (size_t i = 0; i < call->arg_count; i++)
        if (call->parameters[i].direction != BO_IN)
            call->args[i] = cells[++output];
    return cells[cell] == 1 ? BO_RUNNING : cells[cell] == 2 ? BO_SUCCESS : BO_FAILURE;
}

static void halt(const bo_call *call) {
    printf("halt %ld", actions.numbers[call->action]);
    print_arguments(call);
}

static void tick(bo_agent agent, double elapsed) {
    static const char *const words[] = {[BO_RESULT_NONE] = "none",
                                        [BO_RUNNING] = "running",
                                        [BO_SUCCESS] = "success",
                                        [BO_FAILURE] = "failure",
                                        [BO_SKIPPED] = "skipped"};
    printf("status %s\n", words[bo_agent_tick(agent, elapsed)]);
}

static void show(bo_agent agent, const member *role) {
    printf("variables");
    for (size_t i = 0; i < role->variables.count; i++)
        print_number(*bo_agent_variable(agent, role->variables.texts[i]));
    puts("");
    if (role->has_queue)
        printf("lost %d\n", (int)bo_agent_lost(agent));
    print_path("path", bo_agent_active(agent, path, BO_MAX_PATH));
    for (size_t i = 0, depth; (depth = bo_agent_leaf(agent, i, path, BO_MAX_PATH)); i++)
        print_path("leaf", depth);
}

static void post(bo_agent agent, const member *role, size_t index) {
    ptrdiff_t event = bo_program_event(role->program, role->events.texts[index]);
    bo_receipt receipt = bo_agent_post(agent, event, held + 1, (size_t)role->events.numbers[index]);
    if (role->has_queue)
        printf("sent %d\n", receipt == BO_QUEUED);
}

/* Gives one of the team a new crowd, which may go on from the old one's snapshot. */
static void replace(size_t who, member *role, bool goes_on) {
    bo_agent old = team[who];
    need(bo_crowd_new(role->program, &host, 1, &team[who].crowd, &err) == BO_OK, err.message);
    if (goes_on) {
        size_t size = bo_agent_save(old, BO_SNAPSHOT_PORTABLE, NULL, 0);
        void *bytes = malloc(size);
        bo_agent_save(old, BO_SNAPSHOT_PORTABLE, bytes, size);
        need(bo_agent_restore(team[who], bytes, size, &err) == BO_OK, err.message);
        free(bytes);
    }
    bo_crowd_free(old.crowd);
    roles[who] = role;
}

static void obey(long command, long subject, long whole) {
    size_t who = (size_t)(subject - 1) % TEAM;
    bo_agent agent = team[who];
    double value = (double)whole;
    /* clang-format off */
    switch (command) {
    case SET: cells[subject] = value; break;
    case SPECIAL: cells[subject] = (double[]){INFINITY, -INFINITY, NAN, -0.0}[whole - 1]; break;
    case FILL: cells[subject] = held[whole]; break;
    case HOLD: held[subject] = value; break;
    case APPEND: held[subject] = held[subject] * 65536 + value; break;
    case DIVIDE: held[subject] /= value; break;
    case NEW: replace(who, &members[whole], false); break;
    case LOAD: replace(who, &members[whole], true); break;
    case RELOAD: replace(who, roles[who], true); break;
    case SEED: bo_agent_seed(agent, (uint32_t)whole); break;
    case SEND: post(agent, roles[who], (size_t)whole - 1); break;
    case GIVE: *bo_agent_variable(agent, roles[who]->variables.texts[0]) = value; break;
    case TICK: tick(agent, value); break;
    case STEP: tick(agent, (double[]){0, NAN, -10, INFINITY}[whole - 1]); break;
    case SHOW: show(agent, roles[who]); break;
    case STOP: bo_agent_stop(agent); break;
    case START: bo_agent_start(agent); break;
    case DELIVER: bo_team_deliver(team, TEAM); break;
    case TRAIL:
        printf("spun %d\n", bo_agent_trail(agent, path, BO_MAX_PATH) > 0);
        print_path("trail", bo_agent_trail(agent, path, BO_MAX_PATH));
        break;
    default: need(false, "an unknown command");
    }
    /* clang-format on */
}

int main(int argc, char **argv) {
    static bo_host_action callbacks[MOST];
    input = argc == 2 ? fopen(argv[1], "r") : NULL;
    need(input, "usage: player FILE");
    sensors = read_names();
    actions = read_names();
    for (size_t i = 0; i < actions.count; i++)
        callbacks[i] = (bo_host_action){actions.texts[i], run, halt};
    host = (bo_host){.sensors = sensors.texts,
                     .sensor_count = sensors.count,
                     .readings = cells + 1,
                     .actions = callbacks,
                     .action_count = actions.count,
                     .ask = ask};
    for (long i = 1, count = read_number(); i <= count; i++) {
        size_t size = (size_t)read_number();
        need(bo_program_load(read_bytes(size), size, &members[i].program, &err) == BO_OK,
             err.message);
        members[i].has_queue = read_number();
        members[i].variables = read_names();
        members[i].events = read_names();
    }
    for (long command, subject, value;
         fscanf(input, "%ld %ld %ld", &command, &subject, &value) == 3;)
        obey(command, subject, value);
    puts("done");
    return 0;
}
