/* The costs of one query, which may hold Lua functions for how alike two labels are. */
#ifndef BO_COSTS_H
#define BO_COSTS_H

#include "binding.h"

/* What the callbacks of one call into the core need. They must be called on the thread of `L`. */
typedef struct bo_lua_judge {
    lua_State *L;
    const bo_labels *labels;
    int memo;    /* its place on the stack */
    bool failed; /* a Lua error is then on top of the stack: raise it once the core has returned */
} bo_lua_judge;

/* The defaults of the method named at `method`, or else `usual`, with the work limit at `limit`. */
bo_match_options bo_lua_match_options(lua_State *L, int method, const char *usual, int limit);

/* Copies what the table at `index` gives into `options`. Pushes a memo, which holds the functions
 * and their answers, and serves for as long as one bo_labels does. */
void bo_lua_read_costs(lua_State *L, int index, bo_match_options *options);

/* Makes `judge` the context of `options`, with the memo that is on top of the stack, and has Ctrl-C
 * stop the work. Until the core returns, the caller must refuse any use of what it works on. */
void bo_lua_judge_init(bo_lua_judge *judge, lua_State *L, const bo_labels *labels,
                       bo_match_options *options);

/* Pushes a boceto.Comparison with no edits, and sets those in the table on top of the stack. */
void bo_lua_push_match(lua_State *L, const bo_match *match);
void bo_lua_set_edits(lua_State *L, const char *key, bo_edits edits);

#endif
