/* The guard as generated C. AGENT is its type and SOURCE its file, which is included so that the
 * compiler sees as much as it does of the hand-written ones. */
#include "game.h"

#include SOURCE

#include <stdlib.h>

#define JOIN(a, b) a##b
#define METHOD(type, name) JOIN(type, name)

#define SENSOR(type, name, index)                                                                  \
    type game_##name(void *game) {                                                                 \
        return ((const double *)game)[index];                                                      \
    }

#define ACTION(name, index)                                                                        \
    int game_##name(void *game, bool first) {                                                      \
        return game_run(index, first) == BO_RUNNING ? AGENT_RUNNING : AGENT_SUCCESS;               \
    }                                                                                              \
    void game_halt_##name(void *game) {                                                            \
        game_halt(index);                                                                          \
    }

SENSOR(double, health, HEALTH)
SENSOR(double, distance, DISTANCE)
SENSOR(double, ammo, AMMO)
SENSOR(bool, enemy, ENEMY)
SENSOR(bool, tired, TIRED)
SENSOR(bool, arrived, ARRIVED)
ACTION(walk, WALK)
ACTION(look, LOOK)
ACTION(rest, REST)
ACTION(chase, CHASE)
ACTION(strike, STRIKE)
ACTION(reload, RELOAD)
ACTION(flee, FLEE)
ACTION(lie, LIE)

static AGENT *guards;

void guards_new(size_t count, const double *readings, const char *file) {
    (void)readings, (void)file;
    guards = malloc(count * sizeof *guards);
    for (size_t i = 0; i < count; i++)
        METHOD(AGENT, _init)(&guards[i]);
}

void guards_tick(size_t count, const double *readings) {
    for (AGENT *g = guards, *end = g + count; g < end; g++, readings += SENSORS)
        METHOD(AGENT, _tick)(g, (void *)readings, 16);
}
