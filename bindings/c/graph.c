/* A flat graph from a table, and as one. */
#include "binding.h"

#include <limits.h>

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

void bo_lua_push_graph(lua_State *L, const bo_graph *graph, const bo_labels *labels,
                       const bo_flat *flat) {
    lua_createtable(L, 0, 3);
    lua_createtable(L, graph->node_count, 0);
    for (int i = 0; i < graph->node_count; i++) {
        lua_createtable(L, 0, 3);
        bo_lua_set_texts(L, "actions", bo_labels_names(labels, graph->nodes[i]));
        if (flat) {
            bo_texts path = flat->paths[i];
            bo_lua_set_text(L, "name", path.items[path.count - 1]);
            bo_lua_set_texts(L, "path", path);
        }
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "nodes");

    lua_createtable(L, graph->edge_count, 0);
    for (int i = 0; i < graph->edge_count; i++) {
        lua_createtable(L, 0, 4);
        bo_lua_set_index(L, "from", graph->edges[i].from);
        bo_lua_set_index(L, "to", graph->edges[i].to);
        bo_lua_set_texts(L, "sensors", bo_labels_names(labels, graph->edges[i].label));
        if (flat)
            bo_lua_set_text(L, "when", flat->conditions[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "edges");
}
