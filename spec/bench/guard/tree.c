/* The priority list by hand. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

enum { NONE = ACTIONS };

static uint8_t *running;

static uint8_t choose(const double *s) {
    if (s[HEALTH] <= 0)
        return LIE;
    if (s[HEALTH] < 25)
        return FLEE;
    if (s[ENEMY])
        return s[DISTANCE] < 2 ? STRIKE : CHASE;
    if (s[TIRED])
        return REST;
    return s[ARRIVED] ? NONE : WALK;
}

void guards_new(size_t count, const double *readings, const char *file) {
    (void)readings, (void)file;
    running = memset(malloc(count), NONE, count);
}

void guards_tick(size_t count, const double *readings) {
    for (uint8_t *g = running, *end = g + count; g < end; g++, readings += SENSORS) {
        uint8_t was = *g, chosen = choose(readings);
        if (was != chosen && was != NONE)
            game_halt(was);
        *g = chosen != NONE && game_run(chosen, chosen != was) == BO_RUNNING ? chosen : NONE;
    }
}
