/* The machine by hand: one switch over its leaves, each named by its action. */
#include "game.h"

#include <stdlib.h>

enum { STAY = ACTIONS };

static struct guard {
    uint8_t leaf;
    bool started;
} * guards;

static int leave_peace(const double *s) {
    return s[HEALTH] <= 0 ? LIE : s[ENEMY] ? CHASE : STAY;
}

static int leave_patrol(const double *s) {
    int next = leave_peace(s);
    return next == STAY && s[TIRED] ? REST : next;
}

static int leave_combat(const double *s) {
    return s[HEALTH] <= 0 ? LIE : !s[ENEMY] ? WALK : STAY;
}

static int leave_attack(const double *s) {
    int next = leave_combat(s);
    return next == STAY && s[HEALTH] < 25 ? FLEE : next;
}

static int next_leaf(int leaf, const double *s) {
    int next;
    switch (leaf) {
    case WALK:
        return (next = leave_patrol(s)) == STAY && s[ARRIVED] ? LOOK : next;
    case LOOK:
        return (next = leave_patrol(s)) == STAY && !s[ARRIVED] ? WALK : next;
    case REST:
        return (next = leave_peace(s)) == STAY && !s[TIRED] ? WALK : next;
    case CHASE:
        return (next = leave_attack(s)) == STAY && s[DISTANCE] < 2 ? STRIKE : next;
    case STRIKE:
        if ((next = leave_attack(s)) != STAY)
            return next;
        return s[AMMO] <= 0 ? RELOAD : s[DISTANCE] >= 2 ? CHASE : STAY;
    case RELOAD:
        return (next = leave_attack(s)) == STAY && s[AMMO] > 0 ? CHASE : next;
    case FLEE:
        return (next = leave_combat(s)) == STAY && s[HEALTH] >= 50 ? CHASE : next;
    default:
        return s[HEALTH] > 0 ? WALK : STAY;
    }
}

void guards_new(size_t count, const double *readings, const char *file) {
    (void)readings, (void)file;
    guards = calloc(count, sizeof *guards);
}

void guards_tick(size_t count, const double *readings) {
    for (struct guard *g = guards, *end = g + count; g < end; g++, readings += SENSORS) {
        g->started = game_run(g->leaf, !g->started) == BO_RUNNING;
        int next = next_leaf(g->leaf, readings);
        if (next == STAY)
            continue;
        if (g->started)
            game_halt(g->leaf);
        *g = (struct guard){(uint8_t)next, false};
    }
}
