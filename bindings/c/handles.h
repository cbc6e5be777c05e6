/* Finds the crowd or the agent that a Lua value stands for, and brackets the core's work on it. To
 * C an agent is a table that starts with its crowd and its number; a crowd or a program is its
 * userdata, or a table with that for `handle`. */
#ifndef BO_LUA_HANDLES_H
#define BO_LUA_HANDLES_H

#include "crowd.h"

#define BO_CROWD "boceto.crowd"
#define BO_NO_COLON "not an agent or a crowd (call its methods with a colon)"

/* A crowd's user values. */
enum {
    BO_KEPT_PROGRAM = 1,
    BO_KEPT_CALLBACKS,
    BO_KEPT_AGENTS,
    BO_KEPT_NO_ARGS,
    BO_KEPT_LINK,
    BO_KEPT_COUNT = BO_KEPT_LINK
};

/* Adds a table of functions, under `name`, to the one on top. Only those may call what follows. */
void bo_lua_add_crowd_functions(lua_State *L, const char *name, const luaL_Reg *functions);

_Noreturn void bo_lua_misuse(lua_State *L, const char *message);
/* Replaces a table at `index` with its handle, if it has one. */
void bo_lua_unwrap(lua_State *L, int index);
bo_lua_crowd *bo_lua_check_crowd(lua_State *L, int index);
/* Pushes the crowd of the agent at `index`. */
bo_agent bo_lua_check_agent(lua_State *L, int index, bo_lua_crowd **self);
/* For what runs no callback, and so may be called from one. It pushes nothing. */
bo_agent bo_lua_agent_at(lua_State *L, int index);
void bo_lua_check_idle(lua_State *L, const bo_lua_crowd *self);
/* The second argument. */
double bo_lua_check_elapsed(lua_State *L);

/* These lay the stack out for the callbacks of the first argument, and mark it busy. */
bo_agent bo_lua_begin_agent(lua_State *L, bo_lua_crowd **self);
bo_lua_crowd *bo_lua_begin_crowd(lua_State *L);
/* Raises what a callback raised. */
void bo_lua_end(lua_State *L, bo_lua_crowd *self);

/* crowd.c: swaps a crowd that is busy. */
bo_status bo_lua_swap(bo_lua_crowd *self, const bo_program *program, bo_error *err);

/* agent.c and live.c */
void bo_lua_open_agent(lua_State *L);
void bo_lua_open_live(lua_State *L);

#endif
