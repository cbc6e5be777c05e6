/* Runs crowds of the program on standard input, first in turn and then on a thread each, and prints
 * a digest of every crowd's action calls for each way. */
#include <boceto/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWDS = 4, AGENTS = 20, TICKS = 300 };

typedef struct game {
    const bo_program *program;
    unsigned digest, tick;
} game;

static double sense(void *context, size_t agent, size_t sensor) {
    return (double)((((const game *)context)->tick / (sensor + 1) + agent) % 3);
}

static bo_result act(const bo_call *call) {
    game *g = call->context;
    g->digest = g->digest * 31 + (unsigned)(call->agent + call->action) + call->first;
    return (bo_result)(BO_RUNNING + (g->digest >> 8) % 3);
}

static void *play(void *context) {
    static const char *const sensors[] = {"p", "q", "r", "x", "y"};
    static const bo_host_action actions[] = {
        {"Aim", act, NULL},  {"Count", act, NULL}, {"Say", act, NULL},  {"Ready", act, NULL},
        {"Walk", act, NULL}, {"Run", act, NULL},   {"Hide", act, NULL}, {"Look Around", act, NULL}};
    game *g = context;
    bo_host host = {sensors, 5, NULL, sense, actions, 8, g, NULL};
    bo_crowd *crowd = NULL;
    bo_error err;
    if (bo_crowd_new(g->program, &host, AGENTS, &crowd, &err) != BO_OK)
        abort();
    for (g->tick = 0; g->tick < TICKS; g->tick++) {
        bo_crowd_tick(crowd, 10);
        if (g->tick % 50 == 0 && bo_crowd_swap(crowd, g->program, &err) != BO_OK)
            abort();
    }
    bo_crowd_free(crowd);
    return NULL;
}

int main(void) {
    static char bytes[1 << 16];
    bo_program *program = NULL;
    bo_error err;
    if (bo_program_load(bytes, fread(bytes, 1, sizeof bytes, stdin), &program, &err) != BO_OK)
        return 1;
    for (int threaded = 0; threaded < 2; threaded++) {
        game games[CROWDS];
        pthread_t threads[CROWDS];
        for (unsigned i = 0; i < CROWDS; i++) {
            games[i] = (game){.program = program, .digest = i};
            if (!threaded)
                play(&games[i]);
            else if (pthread_create(&threads[i], NULL, play, &games[i]))
                return 1;
        }
        for (int i = 0; i < CROWDS; i++) {
            if (threaded)
                pthread_join(threads[i], NULL);
            printf("%u%c", games[i].digest, i + 1 < CROWDS ? ' ' : '\n');
        }
    }
    bo_program_free(program);
    return 0;
}
