/* Distances between flat graphs. */
#include "costs.h"

#include <limits.h>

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

bo_match_options bo_lua_match_options(lua_State *L, int method, const char *usual, int limit) {
    static const char *const methods[] = {"edit", "contains", "identity", "identity-full", NULL};
    bo_match_options options =
        bo_match_defaults((bo_method)luaL_checkoption(L, method, usual, methods));
    double work = luaL_optnumber(L, limit, BO_DEFAULT_WORK);
    luaL_argcheck(L, work >= 0, limit, "negative work");
    options.work = work < 1e19 ? (uint64_t)work : UINT64_MAX;
    return options;
}

static int l_matcher(lua_State *L) {
    bo_match_options options = bo_lua_match_options(L, 1, NULL, 3);
    bo_lua_read_costs(L, 2, &options);

    matcher_box *box = lua_newuserdatauv(L, sizeof *box, 1);
    *box = (matcher_box){.options = options};
    luaL_setmetatable(L, MATCHER);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    box->labels = bo_labels_new();
    box->matcher = box->labels ? bo_matcher_new(box->labels) : NULL;
    return box->matcher ? 1 : luaL_error(L, "not enough memory");
}

/* ---- Graphs ---- */

/* Pushes a list in the table at `index`, and returns its length. One left out is empty. */
static int push_list(lua_State *L, int index, const char *key) {
    int type = lua_getfield(L, index, key);
    if (type != LUA_TNIL && (type != LUA_TTABLE || lua_rawlen(L, -1) > INT_MAX / 16))
        luaL_error(L, "`%s` of a flat graph must be a list", key);
    return (int)lua_rawlen(L, -1);
}

static void push_item(lua_State *L, int list, int i) {
    if (lua_rawgeti(L, list, i + 1) != LUA_TTABLE)
        luaL_error(L, "the nodes and edges of a flat graph must be tables");
}

/* These two read the node or edge on top of the stack. */
static bo_label read_label(lua_State *L, bo_labels *labels, const char *key, bool set) {
    bo_texts names = {.count = (size_t)push_list(L, -1, key)};
    names.items = (const char **)lua_newuserdatauv(L, names.count * sizeof *names.items, 0);
    for (size_t i = 0; i < names.count; i++) {
        if (lua_rawgeti(L, -2, (lua_Integer)i + 1) != LUA_TSTRING)
            luaL_error(L, "`%s` of a flat graph must be a list of names", key);
        names.items[i] = lua_tostring(L, -1); /* the list keeps it alive */
        lua_pop(L, 1);
    }
    bo_label label = 0;
    bo_error err;
    if ((set ? bo_labels_set : bo_labels_list)(labels, names, &label, &err) != BO_OK)
        luaL_error(L, "%s", err.message);
    lua_pop(L, 2);
    return label;
}

static int read_end(lua_State *L, const char *key, int nodes) {
    lua_getfield(L, -1, key);
    lua_Integer node = lua_tointeger(L, -1);
    if (node < 1 || node > nodes)
        luaL_error(L, "`%s` of an edge must be the position of one of the %d nodes", key, nodes);
    lua_pop(L, 1);
    return (int)node - 1;
}

/* The userdata is a bo_graph, then its edges, then its nodes. */
const bo_graph *bo_lua_to_graph(lua_State *L, int flat, bo_labels *labels) {
    luaL_checktype(L, flat, LUA_TTABLE);
    int node_count = push_list(L, flat, "nodes"), edge_count = push_list(L, flat, "edges");
    int edge_list = lua_gettop(L), node_list = edge_list - 1;
    size_t size =
        (size_t)edge_count * sizeof(bo_graph_edge) + (size_t)node_count * sizeof(bo_label);
    bo_graph *graph = lua_newuserdatauv(L, sizeof *graph + size, 1);
    bo_graph_edge *edges = (bo_graph_edge *)(graph + 1);
    bo_label *nodes = (bo_label *)(edges + edge_count);
    *graph = (bo_graph){nodes, edges, node_count, edge_count};

    for (int i = 0; i < node_count; i++) {
        push_item(L, node_list, i);
        nodes[i] = read_label(L, labels, "actions", false);
        lua_pop(L, 1);
    }
    for (int i = 0; i < edge_count; i++) {
        push_item(L, edge_list, i);
        edges[i].from = read_end(L, "from", node_count);
        edges[i].to = read_end(L, "to", node_count);
        edges[i].label = read_label(L, labels, "sensors", true);
        lua_pop(L, 1);
    }
    return graph;
}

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

static void set_number(lua_State *L, const char *key, double value) {
    bo_lua_push_number(L, value);
    lua_setfield(L, -2, key);
}

static void set_edits(lua_State *L, const char *key, bo_edits edits) {
    lua_createtable(L, (int)edits.count, 0);
    for (size_t i = 0; i < edits.count; i++) {
        lua_createtable(L, 0, 3);
        bo_lua_set_index(L, "a", edits.items[i].a);
        bo_lua_set_index(L, "b", edits.items[i].b);
        set_number(L, "cost", edits.items[i].cost);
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
    lua_createtable(L, 0, 4);
    set_number(L, "distance", match.distance);
    set_number(L, "bound", match.bound);
    set_number(L, "similarity", 1 / (1 + match.distance));
    lua_pushboolean(L, match.approximate);
    lua_setfield(L, -2, "approximate");
    if (explain) {
        set_edits(L, "nodes", match.nodes);
        set_edits(L, "edges", match.edges);
    }
    return 1;
}

void bo_lua_open_matcher(lua_State *L) {
    static const luaL_Reg methods[] = {{"graph", l_graph}, {"match", l_match}, {NULL, NULL}};
    bo_lua_class(L, MATCHER, close_matcher, methods);
    luaL_newmetatable(L, GRAPH);
    lua_pop(L, 1);
    lua_pushcfunction(L, l_matcher);
    lua_setfield(L, -2, "matcher");
}
