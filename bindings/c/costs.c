#include "costs.h"

#include <math.h>

/* A memo holds each function at 1 + its kind, and its answers by pair of labels at ANSWERS + it. */
enum { NODES, EDGES, KINDS, ANSWERS = 1 + KINDS };
static const char *const FUNCTIONS[KINDS] = {"node_similarity", "edge_similarity"};

typedef struct question {
    const bo_lua_judge *judge;
    int kind;
    bo_label a, b;
} question;

static lua_Integer key_of(const question *asked) {
    return (lua_Integer)((uint64_t)asked->a << 32 | asked->b);
}

/* Runs protected. Takes the question and the memo; notes and returns the difference. */
static int ask(lua_State *L) {
    const question *asked = lua_touserdata(L, 1);
    lua_rawgeti(L, 2, ANSWERS + asked->kind);
    lua_rawgeti(L, 2, 1 + asked->kind);
    bo_lua_push_texts(L, bo_labels_names(asked->judge->labels, asked->a));
    bo_lua_push_texts(L, bo_labels_names(asked->judge->labels, asked->b));
    lua_call(L, 2, 1);
    double alike = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : (double)NAN;
    if (!(alike >= 0 && alike <= 1))
        return luaL_error(L, "%s returned %s (return a number from 0 to 1)", FUNCTIONS[asked->kind],
                          luaL_tolstring(L, -1, NULL));
    lua_pushnumber(L, 1 - alike);
    lua_pushvalue(L, -1);
    lua_rawseti(L, 3, key_of(asked));
    return 1;
}

/* Nothing here can raise. The core refuses NAN, and so unwinds. */
static double difference(bo_lua_judge *judge, int kind, bo_label a, bo_label b) {
    if (judge->failed)
        return NAN;
    lua_State *L = judge->L;
    question asked = {judge, kind, a, b};
    lua_rawgeti(L, judge->memo, ANSWERS + kind);
    if (lua_rawgeti(L, -1, key_of(&asked)) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushcfunction(L, ask);
        lua_pushlightuserdata(L, &asked);
        lua_pushvalue(L, judge->memo);
        judge->failed = lua_pcall(L, 2, 1, 0) != LUA_OK;
        if (judge->failed)
            return NAN;
    }
    double value = lua_tonumber(L, -1);
    lua_pop(L, 2);
    return value;
}

static double node_difference(void *judge, bo_label a, bo_label b) {
    return difference(judge, NODES, a, b);
}

static double edge_difference(void *judge, bo_label a, bo_label b) {
    return difference(judge, EDGES, a, b);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* The interpreter answers Ctrl-C with a hook that raises at the next call, so this makes one. */
static bool interrupted(void *context) {
    bo_lua_judge *judge = context;
    if (!judge->failed) {
        lua_pushcfunction(judge->L, do_nothing);
        judge->failed = lua_pcall(judge->L, 0, 0, 0) != LUA_OK;
    }
    return judge->failed;
}

bo_match_options bo_lua_match_options(lua_State *L, int method, const char *usual, int limit) {
    static const char *const methods[] = {"edit", "contains", "identity", "identity-full", NULL};
    bo_match_options options =
        bo_match_defaults((bo_method)luaL_checkoption(L, method, usual, methods));
    double work = luaL_optnumber(L, limit, BO_DEFAULT_WORK);
    luaL_argcheck(L, work >= 0, limit, "negative work");
    options.work = work < 1e19 ? (uint64_t)work : UINT64_MAX;
    return options;
}

static void read_cost(lua_State *L, int index, const char *key, double *cost) {
    if (lua_getfield(L, index, key) != LUA_TNIL)
        *cost = luaL_checknumber(L, -1);
    lua_pop(L, 1);
}

/* Into the memo on top of the stack. Returns whether there is one. */
static bool read_function(lua_State *L, int index, int kind) {
    bool given = lua_getfield(L, index, FUNCTIONS[kind]) != LUA_TNIL;
    if (given && !lua_isfunction(L, -1))
        luaL_error(L, "%s must be a function", FUNCTIONS[kind]);
    lua_rawseti(L, -2, 1 + kind);
    if (given) {
        lua_newtable(L);
        lua_rawseti(L, -2, ANSWERS + kind);
    }
    return given;
}

void bo_lua_read_costs(lua_State *L, int index, bo_match_options *options) {
    index = lua_absindex(L, index);
    luaL_checktype(L, index, LUA_TTABLE);
    read_cost(L, index, "insert_node", &options->costs.insert_node);
    read_cost(L, index, "delete_node", &options->costs.delete_node);
    read_cost(L, index, "change_node", &options->costs.change_node);
    read_cost(L, index, "insert_edge", &options->costs.insert_edge);
    read_cost(L, index, "delete_edge", &options->costs.delete_edge);
    read_cost(L, index, "change_edge", &options->costs.change_edge);
    lua_createtable(L, 2 * KINDS, 0);
    options->node_difference = read_function(L, index, NODES) ? node_difference : NULL;
    options->edge_difference = read_function(L, index, EDGES) ? edge_difference : NULL;
}

void bo_lua_judge_init(bo_lua_judge *judge, lua_State *L, const bo_labels *labels,
                       bo_match_options *options) {
    luaL_checkstack(L, 4, NULL);
    *judge = (bo_lua_judge){.L = L, .labels = labels, .memo = lua_gettop(L)};
    options->stop = interrupted;
    options->context = judge;
}
