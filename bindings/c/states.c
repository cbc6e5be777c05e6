/* The states of one machine, found as the linker finds them. Only their names, ids and nesting are
 * read, so this serves a behaviour that is half edited, too. */
#include "binding.h"
#include "model/tier.h"

#define STATES "boceto.states"

enum { MAX_DEPTH = 1000 };

/* The userdata is a bo_work. Its user value holds the tier of each level under its table, and the
 * table of each state under its record. Reading lays the stack out like this. */
enum { LEVEL = 1, SELF, KEYS, HOLDERS, KNOWN };

static int l_close(lua_State *L) {
    bo_work *work = luaL_checkudata(L, 1, STATES);
    bo_arena_free(work->arena);
    work->arena = NULL;
    return 0;
}

/* These read a field of the table on top of the stack. */
static const char *read_text(lua_State *L, bo_work *work, const char *key) {
    size_t length = 0;
    bo_lua_push_raw(L, key);
    const char *text = lua_tolstring(L, -1, &length);
    text = text ? bo_copy(work, text, length) : NULL;
    lua_pop(L, 1);
    return text;
}

static size_t push_list(lua_State *L, const char *key) {
    return bo_lua_push_raw(L, key) == LUA_TTABLE ? (size_t)lua_rawlen(L, -1) : 0;
}

static void read_level(lua_State *L, bo_work *work, bo_level *level, int depth) {
    if (!lua_istable(L, -1) || depth > MAX_DEPTH || !lua_checkstack(L, 8))
        bo_raise(work, BO_ERROR_INVALID, "a state is no table, is too deep, or holds itself");
    level->transitions.count = push_list(L, "transitions"); /* a tier asks only if there are any */
    lua_pop(L, 1);
    level->states.count = push_list(L, "states");
    level->states.items = bo_alloc(work, level->states.count, sizeof(bo_state));
    bo_names ids = {0};
    for (size_t i = 0; i < level->states.count; i++) {
        bo_state *state = &level->states.items[i];
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        read_level(L, work, &state->level, depth + 1);
        state->name = read_text(L, work, "name");
        const char *id = read_text(L, work, "id");
        if (id && ++*bo_names_at(work, &ids, id) == 0) /* the first to have it keeps it */
            state->id = id;
        lua_rawsetp(L, KNOWN, state);
    }
    lua_pop(L, 1);
}

/* Notes the tier of the level on top of the stack, and the key and the holder of each state in it.
 */
static void index_level(lua_State *L, bo_work *work, bo_tier *tier) {
    lua_pushvalue(L, -1);
    lua_pushlightuserdata(L, tier);
    lua_rawset(L, KNOWN);
    luaL_checkstack(L, 4, NULL);
    for (size_t i = 0; i < tier->level->states.count; i++) {
        lua_rawgetp(L, KNOWN, &tier->level->states.items[i]);
        lua_pushvalue(L, -1);
        lua_pushstring(L, bo_tier_key(work, tier, i));
        lua_rawset(L, KEYS);
        lua_pushvalue(L, -1);
        lua_pushvalue(L, -3);
        lua_rawset(L, HOLDERS);
        if (bo_tier_inner(work, tier, i))
            index_level(L, work, tier->inner[i]);
        lua_pop(L, 1);
    }
}

static void read_machine(bo_work *work, void *context) {
    lua_State *L = context;
    bo_level *level = BO_NEW(work, bo_level);
    lua_pushvalue(L, LEVEL);
    read_level(L, work, level, 0);
    index_level(L, work, bo_tier_top(work, level));
}

static int l_states(lua_State *L) {
    luaL_checktype(L, LEVEL, LUA_TTABLE);
    lua_settop(L, LEVEL);
    bo_work *work = bo_lua_new(L, STATES, sizeof *work, 1);
    while (lua_gettop(L) < KNOWN)
        lua_newtable(L);
    lua_pushvalue(L, KNOWN);
    lua_setiuservalue(L, SELF, 1);
    bo_lua_work_run(L, work, read_machine, L);
    lua_settop(L, HOLDERS);
    return 3;
}

/* Takes the userdata, a level, a key and how far to look, and leaves the state on top, or nil. */
static void find(bo_work *work, void *context) {
    enum { AMONG, BELOW, ANYWHERE };
    static const char *const reaches[] = {"among", "below", "anywhere", NULL};
    lua_State *L = context;
    luaL_checktype(L, 2, LUA_TTABLE);
    const char *key = luaL_checkstring(L, 3);
    int reach = luaL_checkoption(L, 4, NULL, reaches);
    lua_getiuservalue(L, 1, 1);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) == LUA_TNIL)
        return;
    bo_tier *tier = lua_touserdata(L, -1);
    tier->top->effort = 0;
    bo_spot spot = reach == AMONG   ? bo_tier_find(tier, key)
                   : reach == BELOW ? bo_tier_descend(work, tier, key)
                                    : bo_tier_target(work, tier, key);
    lua_rawgetp(L, -2, spot.position < 0 ? NULL : &spot.tier->level->states.items[spot.position]);
}

static int l_find(lua_State *L) {
    bo_work *work = luaL_checkudata(L, 1, STATES);
    luaL_argcheck(L, work->arena, 1, "the states are closed");
    bo_lua_work_run(L, work, find, L);
    return 1;
}

void bo_lua_open_states(lua_State *L) {
    static const luaL_Reg methods[] = {{"find", l_find}, {NULL, NULL}};
    bo_lua_class(L, STATES, l_close, methods);
    bo_lua_set_function(L, "states", l_states);
}
