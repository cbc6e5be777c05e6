/* The guard on Boceto's runtime. The file is its compiled behaviour. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

static bo_crowd *crowd;
static ptrdiff_t hit, noise;

void guards_new(size_t count, const double *readings, const char *file) {
    static const char *const sensors[] = {"health", "distance", "ammo",
                                          "enemy",  "tired",    "arrived"};
    static const char *const names[] = {"Walk", "Look", "Rest", "Chase", "Strike", "Reload",
                                        "Flee", "Lie",  "Pace", "Draw",  "Holster"};
    static bo_host_action actions[ALL_ACTIONS];
    for (size_t i = 0; i < ALL_ACTIONS; i++)
        actions[i] = (bo_host_action){names[i], game_run_call, game_halt_call};
    actions[PACE].run = game_pace_call;
    actions[DRAW].run = actions[HOLSTER].run = game_do_call;
    bo_host host = {.sensors = sensors,
                    .sensor_count = SENSORS,
                    .readings = readings,
                    .actions = actions,
                    .action_count = ALL_ACTIONS};

    static char bytes[1 << 16];
    FILE *in = fopen(file, "rb");
    size_t size = in ? fread(bytes, 1, sizeof bytes, in) : 0;
    bo_program *program = NULL;
    bo_error err;
    if (bo_program_load(bytes, size, &program, &err) != BO_OK ||
        bo_crowd_new(program, &host, count, &crowd, &err) != BO_OK) {
        fprintf(stderr, "%s\n", err.message);
        exit(1);
    }
    hit = bo_program_event(program, "hit");
    noise = bo_program_event(program, "noise");
}

void guards_tick(size_t count, const double *readings) {
    (void)count, (void)readings;
#ifdef EVENTS
    for (size_t i = 0; i < count; i++, readings += SENSORS)
        if (readings[ARRIVED] != 0)
            bo_agent_post((bo_agent){crowd, i}, hit, &readings[HEALTH], 1);
        else
            bo_agent_post((bo_agent){crowd, i}, noise, &readings[DISTANCE], 1);
#endif
#ifdef ONE_BY_ONE
    for (size_t i = 0; i < count; i++)
        bo_agent_tick((bo_agent){crowd, i}, 16);
#else
    bo_crowd_tick(crowd, 16);
#endif
}
