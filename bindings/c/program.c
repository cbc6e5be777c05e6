/* Compiled behaviours, and their values as Lua sees them. */
#include "crowd.h"

#define PROGRAM "boceto.program"
#define SYMBOLS "boceto.symbols" /* in the registry: the text of every symbol met so far */

static double note_symbol(lua_State *L, const char *text) {
    double symbol = bo_symbol(text);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SYMBOLS);
    lua_pushnumber(L, symbol);
    lua_pushstring(L, text);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return symbol;
}

void bo_lua_note_symbols(lua_State *L, const bo_program *program) {
    note_symbol(L, "");
    for (size_t i = 0; i < program->symbols.count; i++)
        note_symbol(L, program->symbols.items[i]);
}

void bo_lua_push_value(lua_State *L, bo_type type, double value) {
    if (type == BO_TYPE_BOOLEAN) {
        lua_pushboolean(L, value != 0);
        return;
    }
    bo_lua_push_number(L, value);
    if (type != BO_TYPE_SYMBOL)
        return;
    /* One from a snapshot may have a text that this process has never seen: it stays a number. */
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SYMBOLS);
    lua_pushvalue(L, -2);
    if (lua_rawget(L, -2) == LUA_TSTRING)
        lua_copy(L, -1, -3);
    lua_pop(L, 2);
}

double bo_lua_check_value(lua_State *L, int index, bo_type type, const char *name) {
    int given = lua_type(L, index);
    if (type == BO_TYPE_BOOLEAN && given != LUA_TNUMBER) /* a 0 would pass for true */
        return lua_toboolean(L, index);
    if (given == LUA_TSTRING && type == BO_TYPE_SYMBOL)
        return note_symbol(L, bo_lua_check_name(L, index));
    if (given != LUA_TNUMBER || type == BO_TYPE_BOOLEAN)
        luaL_error(L, "'%s' is a %s, so it cannot be a %s value%s", name, bo_type_words[type],
                   lua_typename(L, given), type == BO_TYPE_HANDLE ? " (use a number for it)" : "");
    return lua_tonumber(L, index);
}

const bo_program *bo_lua_check_program(lua_State *L, int index) {
    bo_program **box = luaL_checkudata(L, index, PROGRAM);
    luaL_argcheck(L, *box, index, "the program has been collected");
    return *box;
}

/* Only the collector calls this, and a crowd keeps its program from it. */
static int l_collect(lua_State *L) {
    bo_program **box = luaL_checkudata(L, 1, PROGRAM);
    bo_program_free(*box);
    *box = NULL;
    return 0;
}

static void set_names(lua_State *L, const char *key, const void *items, size_t count, size_t size) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, *(const char *const *)((const char *)items + i * size));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

/* Each item of these lists starts with its name. */
#define SET_NAMES(set, list)                                                                       \
    set(L, #list, (const void *)program->list.items, program->list.count,                          \
        sizeof *program->list.items)

/* Each item of these starts with a bo_parameter, and a vector is named once. */
static void set_typed_names(lua_State *L, const char *key, const void *items, size_t count,
                            size_t size) {
    lua_newtable(L);
    for (size_t i = 0; i < count;) {
        const bo_parameter *first = (const void *)((const char *)items + i * size);
        bo_lua_push_name(L, first);
        bo_lua_append(L);
        i += bo_lanes(first->width);
    }
    lua_setfield(L, -2, key);
}

static void push_summary(lua_State *L, const bo_program *program) {
    lua_newtable(L);
    bo_lua_set_text(L, "name", program->name);
    bo_lua_set_text(L, "kind", program->is_tree ? "tree" : "machine");
    bo_lua_set_number(L, "agent_size", (double)program->agent_size);
    bo_lua_set_number(L, "stamp", bo_program_stamp(program));
    SET_NAMES(set_typed_names, sensors);
    SET_NAMES(set_typed_names, constants);
    SET_NAMES(set_names, events);
    SET_NAMES(set_names, actions);
}

static int l_load(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    bo_program **box = bo_lua_new(L, PROGRAM, sizeof(bo_program *), 0);
    bo_error err;
    if (bo_program_load(bytes, size, box, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    bo_lua_note_symbols(L, *box);
    push_summary(L, *box);
    lua_insert(L, -2);
    lua_setfield(L, -2, "handle");
    return 1;
}

void bo_lua_open_program(lua_State *L) {
    luaL_newmetatable(L, PROGRAM);
    bo_lua_set_function(L, "__gc", l_collect);
    bo_lua_set_flag(L, "__metatable", false);
    lua_pop(L, 1);
    bo_lua_set_function(L, "load", l_load);
}
