/* A plan's flat graph, as a table. */
#include "similarity/flatten.h"
#include "binding.h"

#define FLAT "boceto.flat"

enum { PLAN = 1, TRACED, BOX, MADE /* the table of each part, by its address */ };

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

/* Pushes the boceto.core.FlatPart of a part, which is made when it is first asked for. */
static void push_part(lua_State *L, const bo_part *part) {
    luaL_checkstack(L, 4, NULL);
    if (lua_rawgetp(L, MADE, part) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_createtable(L, 0, 8);
    bo_lua_set_text(L, "kind", part->kind == BO_STATE ? "state" : "node");
    bo_lua_set_text(L, "name", part->name);
    bo_lua_push_written(L, PLAN, bo_part_written(part));
    lua_setfield(L, -2, "part");
    bo_lua_push_written(L, PLAN, part->used);
    lua_setfield(L, -2, "used");
    if (part->parent) {
        push_part(L, part->parent);
        lua_setfield(L, -2, "parent");
        bo_lua_set_text(L, "field", part->parent->guard == part ? "guard" : NULL);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, MADE, part);
}

/* Pushes a boceto.core.FlatSources. */
static void push_sources(lua_State *L, const bo_traced_flat *traced) {
    lua_createtable(L, 0, 2);
    lua_createtable(L, (int)traced->nodes.count, 0);
    for (size_t i = 0; i < traced->nodes.count; i++) {
        push_part(L, traced->nodes.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "nodes");
    lua_newtable(L);
    for (size_t i = 0; i < traced->transitions.count; i++) {
        const bo_flat_transition *transition = &traced->transitions.items[i];
        lua_createtable(L, 0, 2);
        push_part(L, transition->state);
        lua_setfield(L, -2, "from");
        bo_lua_push_written(L, PLAN, transition->written);
        lua_setfield(L, -2, "transition");
        lua_rawseti(L, -2, (lua_Integer)transition->edge + 1);
    }
    lua_setfield(L, -2, "edges");
    lua_newtable(L);
    for (size_t i = 0; i < traced->conditions.count; i++) {
        push_part(L, traced->conditions.items[i].part);
        lua_rawseti(L, -2, (lua_Integer)traced->conditions.items[i].edge + 1);
    }
    lua_setfield(L, -2, "conditions");
}

static int l_flatten(lua_State *L) {
    const bo_plan *plan = bo_lua_check_plan(L, PLAN);
    lua_settop(L, TRACED);
    flat_box *box = bo_lua_new(L, FLAT, sizeof *box, 0);
    lua_toclose(L, BOX);

    bo_error err;
    box->labels = bo_labels_new();
    if (!box->labels)
        return luaL_error(L, "not enough memory");
    if (bo_flat_new(plan, box->labels, &box->flat, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_newtable(L);
    bo_lua_push_graph(L, &box->flat->graph, box->labels, box->flat);
    bo_lua_set_index(L, "initial", box->flat->initial);
    if (!lua_toboolean(L, TRACED))
        return 1;
    push_sources(L, (const bo_traced_flat *)box->flat);
    return 2;
}

void bo_lua_open_flatten(lua_State *L) {
    bo_lua_class(L, FLAT, close_flat, NULL);
    bo_lua_set_function(L, "flatten", l_flatten);
}
