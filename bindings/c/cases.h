/* What cases.c and concordance.c share. */
#ifndef BO_LUA_CASES_H
#define BO_LUA_CASES_H

#include "costs.h"
#include "search/reading.h"

typedef struct bo_lua_cases {
    bo_cases *cases;
    bo_concordance *concordance; /* if they are labelled by their wording */
    bool busy;                   /* in a call that runs Lua code, which could reach it */
} bo_lua_cases;

/* Cases that are open, and not busy. */
bo_lua_cases *bo_lua_check_box(lua_State *L, int index);

/* Reads the boceto.core.WordedSketch at the absolute `index`, for the cases that are argument 1. It
 * pushes what owns the result. */
const bo_worded_sketch *bo_lua_to_worded(lua_State *L, int index);

/* As bo_reading_apply, for those cases. It pushes what owns the reading. */
void bo_lua_apply_reading(lua_State *L, const bo_worded_sketch *sketch, bo_query *query);

/* The methods of cases that have a concordance. */
extern const luaL_Reg bo_lua_concordance_methods[];

#endif
