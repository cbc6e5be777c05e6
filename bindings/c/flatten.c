/* A plan's flat graph, as a table. */
#include "similarity/flatten.h"
#include "binding.h"

#define FLAT "boceto.flat"

typedef struct flat_box {
    bo_labels *labels;
    bo_flat *flat;
} flat_box;

static int close_flat(lua_State *L) {
    flat_box *box = luaL_checkudata(L, 1, FLAT);
    bo_flat_free(box->flat);
    bo_labels_free(box->labels);
    *box = (flat_box){0};
    return 0;
}

/* Fills the table at `index` with what the nodes and edges came from. */
static void set_sources(lua_State *L, int index, const bo_traced_flat *traced) {
    lua_createtable(L, (int)traced->nodes.count, 0);
    for (size_t i = 0; i < traced->nodes.count; i++) {
        lua_pushinteger(L, (lua_Integer)traced->nodes.items[i]->index + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, index, "nodes");
    lua_newtable(L);
    for (size_t i = 0; i < traced->transitions.count; i++) {
        const bo_flat_transition *transition = &traced->transitions.items[i];
        lua_createtable(L, 0, 2);
        bo_lua_set_index(L, "state", (int)transition->state->index);
        bo_lua_set_index(L, "position", (int)transition->position);
        lua_rawseti(L, -2, (lua_Integer)transition->edge + 1);
    }
    lua_setfield(L, index, "edges");
}

/* The piece whose number, from 1, is at `index`; or the whole, if there is none. */
static bo_part *check_piece(lua_State *L, int index, const bo_plan *plan) {
    if (lua_isnoneornil(L, index))
        return plan->root;
    lua_Integer left = luaL_checkinteger(L, index);
    for (size_t i = 0; left > 0 && i < plan->parts.count; i++)
        if (bo_part_is_piece(plan->parts.items[i]) && --left == 0)
            return plan->parts.items[i];
    luaL_argerror(L, index, "no such part");
    return NULL;
}

static int l_flatten(lua_State *L) {
    const bo_plan *plan = bo_lua_check_plan(L, 1);
    bo_part *piece = check_piece(L, 2, plan);
    bool traced = lua_istable(L, 3);
    luaL_argexpected(L, traced || lua_isnoneornil(L, 3), 3, "table");
    flat_box *box = bo_lua_new(L, FLAT, sizeof *box, 0);
    lua_toclose(L, -1);

    bo_error err;
    box->labels = bo_labels_new();
    if (!box->labels)
        return luaL_error(L, "not enough memory");
    if (bo_flat_of_piece(plan, piece, box->labels, &box->flat, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    if (traced)
        set_sources(L, 3, (const bo_traced_flat *)box->flat);
    bo_lua_push_graph(L, &box->flat->graph, box->labels, box->flat);
    bo_lua_set_index(L, "initial", box->flat->initial);
    return 1;
}

void bo_lua_open_flatten(lua_State *L) {
    bo_lua_class(L, FLAT, close_flat, NULL);
    bo_lua_set_function(L, "flatten", l_flatten);
}
