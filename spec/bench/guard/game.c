/* Usage: PROGRAM INPUTS AGENTS ROUNDS [FILE]
 * Prints the CPU seconds spent in ticks, and a checksum of every call of an action or a halt. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_ROWS = 1 << 16, STAGGER = 61 };

static uint32_t checksum;

bo_result game_run(size_t action, bool first) {
    checksum = checksum * 31 + 4 * (uint32_t)action + first;
    return BO_RUNNING;
}

void game_halt(size_t action) {
    checksum = checksum * 31 + 4 * (uint32_t)action + 2;
}

bo_result game_pace(double speed, bool first) {
    checksum += (uint32_t)speed;
    return game_run(PACE, first);
}

bo_result game_do(size_t action) {
    game_run(action, true);
    return BO_SUCCESS;
}

bo_result game_pace_call(const bo_call *call) {
    return game_pace(call->args[0], call->first);
}

bo_result game_do_call(const bo_call *call) {
    return game_do(call->action);
}

bo_result game_run_call(const bo_call *call) {
    return game_run(call->action, call->first);
}

void game_halt_call(const bo_call *call) {
    game_halt(call->action);
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

int main(int argc, char **argv) {
    static double rows[MAX_ROWS][SENSORS];
    FILE *inputs = argc > 3 ? fopen(argv[1], "rb") : NULL;
    if (!inputs)
        return 2;
    size_t size = fread(rows, sizeof *rows, MAX_ROWS, inputs);
    size_t count = strtoul(argv[2], NULL, 10), rounds = strtoul(argv[3], NULL, 10);
    double *readings = calloc(count, sizeof *rows);
    if (!size || !readings)
        return 1;
    guards_new(count, readings, argv[4]);

    int64_t spent = 0;
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++)
            memcpy(readings + i * SENSORS, rows[(i * STAGGER + round) % size], sizeof *rows);
        int64_t before = nanoseconds(), start = nanoseconds();
        guards_tick(count, readings);
        spent += nanoseconds() - start - (start - before); /* less the cost of reading the clock */
    }
    printf("%.9f %lu\n", (double)spent / 1e9, (unsigned long)checksum);
    return 0;
}
