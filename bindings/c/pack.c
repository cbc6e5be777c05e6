/* Plain Lua data as bytes and back, for caches and workers: core.pack and core.unpack.
 *
 * The bytes are a value and then how many strings it has. A string is spelled out the first time,
 * and has a number after that. They fit only the machine that made them. */
#include "binding.h"

#include <string.h>

/* The low bits of a value's first number. The rest is a size, a string's number or a small integer.
 */
enum { FALSEHOOD, TRUTH, SMALL, INTEGER, FLOAT, NEW_STRING, OLD_STRING, TABLE, TAGS };
enum { MAX_DEPTH = 200, MAX_SMALL = INT32_MAX };

typedef struct packing {
    lua_State *L;
    int strings; /* the index of the table that has the number of each */
    uint32_t count;
    bo_lua_bytes bytes;
} packing;

static void put(packing *out, const void *bytes, size_t size) {
    bo_lua_bytes_add(out->L, &out->bytes, bytes, size);
}

static void put_number(packing *out, uint64_t number) {
    unsigned char bytes[10], *end = bytes;
    for (; number > 127; number >>= 7)
        *end++ = (unsigned char)(number | 128);
    *end++ = (unsigned char)number;
    put(out, bytes, (size_t)(end - bytes));
}

static void put_tag(packing *out, unsigned tag, uint64_t number) {
    put_number(out, number * TAGS + tag);
}

static void put_string(packing *out, int index) {
    lua_State *L = out->L;
    lua_pushvalue(L, index);
    if (lua_rawget(L, out->strings) != LUA_TNIL) {
        put_tag(out, OLD_STRING, (uint64_t)lua_tointeger(L, -1));
    } else {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        put_tag(out, NEW_STRING, size);
        put(out, text, size);
        lua_pushvalue(L, index);
        lua_pushinteger(L, ++out->count);
        lua_rawset(L, out->strings);
    }
    lua_pop(L, 1);
}

static void put_value(packing *out, int index, int depth);

static bool is_position(lua_State *L, int key, lua_Integer length) {
    return lua_isinteger(L, key) && lua_tointeger(L, key) >= 1 && lua_tointeger(L, key) <= length;
}

/* Its items up to the first gap, and then its other fields. */
static void put_table(packing *out, int index, int depth) {
    lua_State *L = out->L;
    if (depth > MAX_DEPTH)
        luaL_error(L, "cannot pack tables that are nested so deeply");
    luaL_checkstack(L, 8, NULL);
    int top = lua_gettop(L);
    lua_Integer length = 0, total = 0;
    for (; lua_rawgeti(L, index, length + 1) != LUA_TNIL; lua_pop(L, 1))
        length++;
    for (; lua_next(L, index); lua_pop(L, 1))
        total++;
    put_tag(out, TABLE, (uint64_t)length);
    put_number(out, (uint64_t)(total - length));
    for (lua_Integer i = 1; i <= length; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, index, i);
        put_value(out, top + 1, depth + 1);
    }
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (is_position(L, top + 1, length))
            continue;
        put_value(out, top + 1, depth + 1);
        put_value(out, top + 2, depth + 1);
    }
}

static void put_value(packing *out, int index, int depth) {
    lua_State *L = out->L;
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        put_string(out, index);
    } else if (type == LUA_TTABLE) {
        put_table(out, index, depth);
    } else if (type == LUA_TBOOLEAN) {
        put_tag(out, lua_toboolean(L, index) ? TRUTH : FALSEHOOD, 0);
    } else if (lua_isinteger(L, index)) {
        uint64_t number = (uint64_t)lua_tointeger(L, index);
        put_tag(out, number > MAX_SMALL ? INTEGER : SMALL, number > MAX_SMALL ? 0 : number);
        if (number > MAX_SMALL)
            put(out, &number, sizeof number);
    } else if (type == LUA_TNUMBER) {
        lua_Number number = lua_tonumber(L, index);
        put_tag(out, FLOAT, 0);
        put(out, &number, sizeof number);
    } else {
        luaL_argerror(L, 1, lua_pushfstring(L, "cannot pack a %s", lua_typename(L, type)));
    }
}

static int l_pack(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_newtable(L);
    packing out = {.L = L, .strings = 2, .bytes.block = bo_lua_scoped_block(L)};
    put_value(&out, 1, 0);
    put(&out, &out.count, sizeof out.count);
    lua_pushlstring(L, *out.bytes.block, out.bytes.size);
    return 1;
}

/* ---- Unpacking, which trusts nothing ---- */

typedef struct unpacking {
    lua_State *L;
    int strings; /* the index of their list */
    uint32_t count;
    const char *at, *end;
} unpacking;

static void require(const unpacking *in, bool sound) {
    if (!sound)
        luaL_error(in->L, "the packed data is damaged");
}

static const char *take(unpacking *in, uint64_t size) {
    require(in, size <= (uint64_t)(in->end - in->at));
    in->at += size;
    return in->at - size;
}

static uint64_t take_number(unpacking *in) {
    uint64_t number = 0;
    for (unsigned shift = 0, byte = 128; byte > 127; shift += 7) {
        require(in, shift < 64);
        byte = (unsigned char)*take(in, 1);
        number |= (uint64_t)(byte & 127) << shift;
    }
    return number;
}

/* Of values still to be read, each of which takes a byte at least. */
static int checked_count(const unpacking *in, uint64_t count) {
    require(in, count <= (uint64_t)(in->end - in->at) && count <= INT32_MAX);
    return (int)count;
}

static void push_value(unpacking *in, int depth);

static void push_table(unpacking *in, uint64_t items, int depth) {
    lua_State *L = in->L;
    int length = checked_count(in, items), fields = checked_count(in, take_number(in));
    require(in, depth <= MAX_DEPTH && lua_checkstack(L, 8));
    lua_createtable(L, length, fields);
    for (int i = 0; i < length; i++) {
        push_value(in, depth + 1);
        lua_rawseti(L, -2, i + 1);
    }
    for (int i = 0; i < fields; i++) {
        push_value(in, depth + 1);
        push_value(in, depth + 1);
        lua_rawset(L, -3);
    }
}

static void push_value(unpacking *in, int depth) {
    lua_State *L = in->L;
    uint64_t first = take_number(in), number = first / TAGS;
    lua_Integer integer;
    lua_Number real;
    switch (first % TAGS) {
    case OLD_STRING:
        require(in, lua_rawgeti(L, in->strings, (lua_Integer)number) == LUA_TSTRING);
        break;
    case NEW_STRING:
        lua_pushlstring(L, take(in, number), number);
        lua_pushvalue(L, -1);
        lua_rawseti(L, in->strings, ++in->count);
        break;
    case TABLE:
        push_table(in, number, depth);
        break;
    case SMALL:
        lua_pushinteger(L, (lua_Integer)number);
        break;
    case INTEGER:
        memcpy(&integer, take(in, sizeof integer), sizeof integer);
        lua_pushinteger(L, integer);
        break;
    case FLOAT:
        memcpy(&real, take(in, sizeof real), sizeof real);
        lua_pushnumber(L, real);
        break;
    default:
        lua_pushboolean(L, first % TAGS == TRUTH);
    }
}

static int l_unpack(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    unpacking in = {.L = L, .strings = lua_gettop(L) + 1, .at = bytes, .end = bytes + size};
    uint32_t count;
    require(&in, size > sizeof count);
    in.end -= sizeof count;
    memcpy(&count, in.end, sizeof count);
    lua_createtable(L, checked_count(&in, count), 0);
    push_value(&in, 0);
    require(&in, in.at == in.end && lua_istable(L, -1));
    return 1;
}

void bo_lua_open_pack(lua_State *L) {
    static const luaL_Reg functions[] = {{"pack", l_pack}, {"unpack", l_unpack}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
