/* Distances between flat graphs. */
#include "costs.h"

#define MATCHER "boceto.matcher"
#define GRAPH "boceto.graph"

/* Its user value is the memo of its costs. */
typedef struct matcher_box {
    bo_labels *labels;
    bo_matcher *matcher;
    bo_match_options options;
    bool busy; /* in a match, whose callbacks could reach it */
} matcher_box;

static matcher_box *check_idle(lua_State *L) {
    matcher_box *box = luaL_checkudata(L, 1, MATCHER);
    luaL_argcheck(L, !box->busy, 1, "the matcher is in the middle of a match");
    return box;
}

static int close_matcher(lua_State *L) {
    matcher_box *box = check_idle(L);
    bo_matcher_free(box->matcher);
    bo_labels_free(box->labels);
    *box = (matcher_box){0};
    return 0;
}

static matcher_box *check_matcher(lua_State *L) {
    matcher_box *box = check_idle(L);
    luaL_argcheck(L, box->matcher, 1, "the matcher is closed");
    return box;
}

static int l_matcher(lua_State *L) {
    bo_match_options options = bo_lua_match_options(L, 1, NULL, 3);
    bo_lua_read_costs(L, 2, &options);

    matcher_box *box = bo_lua_new(L, MATCHER, sizeof *box, 1);
    box->options = options;
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    box->labels = bo_labels_new();
    box->matcher = box->labels ? bo_matcher_new(box->labels) : NULL;
    return box->matcher ? 1 : luaL_error(L, "not enough memory");
}

/* ---- Graphs ---- */

/* Its user value is the matcher. */
static int l_graph(lua_State *L) {
    bo_lua_to_graph(L, 2, check_matcher(L)->labels);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, GRAPH);
    return 1;
}

static const bo_graph *check_graph(lua_State *L, int index) {
    const bo_graph *graph = luaL_checkudata(L, index, GRAPH);
    lua_getiuservalue(L, index, 1);
    luaL_argcheck(L, lua_rawequal(L, 1, -1), index, "a graph of another matcher");
    lua_pop(L, 1);
    return graph;
}

/* ---- Matching ---- */

void bo_lua_push_match(lua_State *L, const bo_match *match) {
    lua_createtable(L, 0, 6);
    bo_lua_set_number(L, "distance", match->distance);
    bo_lua_set_number(L, "bound", match->bound);
    bo_lua_set_number(L, "similarity", 1 / (1 + match->distance));
    bo_lua_set_flag(L, "approximate", match->approximate);
}

void bo_lua_set_edits(lua_State *L, const char *key, bo_edits edits) {
    lua_createtable(L, (int)edits.count, 0);
    for (size_t i = 0; i < edits.count; i++) {
        lua_createtable(L, 0, 3);
        bo_lua_set_index(L, "a", edits.items[i].a);
        bo_lua_set_index(L, "b", edits.items[i].b);
        bo_lua_set_number(L, "cost", edits.items[i].cost);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

static int l_match(lua_State *L) {
    matcher_box *box = check_matcher(L);
    const bo_graph *a = check_graph(L, 2), *b = check_graph(L, 3);
    bo_match_options options = box->options;
    options.cutoff = luaL_optnumber(L, 4, options.cutoff);
    bool explain = lua_toboolean(L, 5);
    bo_lua_judge judge;
    lua_getiuservalue(L, 1, 1);
    bo_lua_judge_init(&judge, L, box->labels, &options);

    bo_match match;
    bo_error err;
    box->busy = true;
    bo_status status = bo_matcher_match(box->matcher, a, b, &options, &match, &err);
    box->busy = false;
    if (status != BO_OK)
        return judge.failed ? lua_error(L) : bo_lua_failure(L, &err);
    bo_lua_push_match(L, &match);
    if (explain) {
        bo_lua_set_edits(L, "nodes", match.nodes);
        bo_lua_set_edits(L, "edges", match.edges);
    }
    return 1;
}

void bo_lua_open_matcher(lua_State *L) {
    static const luaL_Reg methods[] = {{"graph", l_graph}, {"match", l_match}, {NULL, NULL}};
    bo_lua_class(L, MATCHER, close_matcher, methods);
    luaL_newmetatable(L, GRAPH);
    lua_pop(L, 1);
    bo_lua_set_function(L, "matcher", l_matcher);
}
