/* What the files about programs, crowds and agents share. */
#ifndef BO_LUA_CROWD_H
#define BO_LUA_CROWD_H

#include "binding.h"
#include "runtime/run.h"

/* A crowd whose sensors and actions are Lua functions. */
typedef struct bo_lua_crowd {
    bo_crowd *crowd;
    bo_program *const *program; /* in its userdata, which a finaliser may find emptied */
    bo_host host;
    /* The sensors that Lua gave. The host lists those, then the x of each, the y and the z. */
    size_t given;
    bool moving; /* a swap or a restore is running steps of another program, unknown to `types` */
    bo_type *types; /* for each of the host's sensors, what the program wants */
    bo_arena *arena;
    lua_State *L; /* the caller's while the core is at work, otherwise NULL */
    bool failed;  /* a callback has raised */
} bo_lua_crowd;

/* While the core is at work, the stack starts with these. The callbacks are the sensors, then the
 * actions, then their halts; the observer is at index 0, and the probe at -1. */
enum { BO_AT_CALLBACKS = 5, BO_AT_AGENTS, BO_AT_ERROR, BO_AT_NO_ARGS };

/* host.c. A callback that raises counts as a failed action or a sensor at 0, so that the tick can
 * end with every start matched. The first error is left at BO_AT_ERROR. */
double bo_lua_sense(void *context, size_t agent, size_t sensor);
double bo_lua_ask(void *context, size_t agent, size_t sensor, const double *args, size_t count);
bo_result bo_lua_run(const bo_call *call);
void bo_lua_halt(const bo_call *call);
void bo_lua_observe(void *context, const bo_observation *observation);
void bo_lua_follow(void *context, const bo_observation *observation);
void bo_lua_follow_test(void *context, const bo_unit *unit, ptrdiff_t event);
void bo_lua_probe(void *context, const bo_unit *unit, ptrdiff_t event);

/* peek.c: pushes what the arguments from the second on ask about the agent. */
void bo_lua_push_peek(lua_State *L, bo_agent agent);

/* inspect.c: functions of core.inspect. */
int bo_lua_layout(lua_State *L);
int bo_lua_numbers(lua_State *L);
int bo_lua_snapshot(lua_State *L);
int bo_lua_symbol(lua_State *L);

/* program.c */
const bo_program *bo_lua_check_program(lua_State *L, int index);
/* Remembers the texts of its symbols, for bo_lua_push_value. */
void bo_lua_note_symbols(lua_State *L, const bo_program *program);
void bo_lua_push_value(lua_State *L, bo_type type, double value);
/* Raises, naming `name`, if the value is not of that type. */
double bo_lua_check_value(lua_State *L, int index, bo_type type, const char *name);

/* lanes.c. `first` describes a plain value, or the first lane of a vector, which is a list in Lua.
 */
/* Pushes its name, which for a vector is without the lane's, and returns that. */
const char *bo_lua_push_name(lua_State *L, const bo_parameter *first);
void bo_lua_push_lanes(lua_State *L, const bo_parameter *first, const double *values);
/* Raises if the value is not of that type. */
void bo_lua_check_lanes(lua_State *L, int index, const bo_parameter *first, double *values);
/* Pushes a table of the values by name. */
void bo_lua_push_args(lua_State *L, const bo_parameter *parameters, const double *values,
                      size_t count);
/* Overwrites the values that the table at `index` names. Raises if `event` has no such field. */
void bo_lua_check_fields(lua_State *L, int index, const char *event, bo_parameters fields,
                         double *values);

#endif
