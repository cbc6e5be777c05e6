/* Between game.c and one implementation of the guard. They are compiled apart, so every entrant
 * reads a row of doubles and pays one call for an action. */
#ifndef GAME_H
#define GAME_H

#include "boceto/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HEALTH, DISTANCE, AMMO, ENEMY, TIRED, ARRIVED, SENSORS };
enum { WALK, LOOK, REST, CHASE, STRIKE, RELOAD, FLEE, LIE, ACTIONS };
/* More actions, for the richer machines: one with a parameter, and two that finish at once. */
enum { PACE = ACTIONS, DRAW, HOLSTER, ALL_ACTIONS };

/* The game's side. Those that take a `bo_call` are the others, as Boceto's callbacks. */
bo_result game_run(size_t action, bool first);
void game_halt(size_t action);
bo_result game_pace(double speed, bool first);
bo_result game_do(size_t action);
bo_result game_pace_call(const bo_call *call);
bo_result game_do_call(const bo_call *call);
bo_result game_run_call(const bo_call *call);
void game_halt_call(const bo_call *call);

/* The entrant's side. `readings` has a row for each agent; `file` is the game's last argument. */
void guards_new(size_t count, const double *readings, const char *file);
void guards_tick(size_t count, const double *readings);

#ifdef __cplusplus
}
#endif
#endif
