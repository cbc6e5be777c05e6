/* A Lua value as one line of JSON: core.json_text. */
#include "binding.h"
#include "model/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { VALUE = 1, ORDER, OBJECT_MARK, NULL_MARK, RANKS };
enum { MAX_DEPTH = 4096 };

typedef struct writing {
    lua_State *L;
    bo_lua_bytes bytes;
} writing;

static void put(writing *out, const char *bytes, size_t size) {
    bo_lua_bytes_add(out->L, &out->bytes, bytes, size);
}

static void put_word(writing *out, const char *word) {
    put(out, word, strlen(word));
}

/* Control characters, and those that do not show or that end a line in JavaScript. */
static bool is_hidden(utf8proc_int32_t point) {
    static const utf8proc_int32_t ranges[][2] = {
        {0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},     {0x600, 0x604},
        {0x70F, 0x70F},   {0x17B4, 0x17B5}, {0x200C, 0x200F}, {0x2028, 0x202F},
        {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xFFF0, 0xFFFF}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && point >= ranges[i][0]; i++)
        if (point <= ranges[i][1])
            return true;
    return false;
}

/* Returns how many bytes it has. One that is not UTF-8 is written as U+FFFD. */
static size_t put_character(writing *out, const char *text, size_t size) {
    static const char named[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    utf8proc_int32_t point;
    utf8proc_ssize_t length = utf8proc_iterate((const void *)text, (utf8proc_ssize_t)size, &point);
    if (length < 1)
        length = 1, point = 0xFFFD;
    const char *name = memchr(named, *text, sizeof named - 1);
    char escape[sizeof "\\u12345678"];
    if (name)
        put(out, (char[]){'\\', letters[name - named]}, 2);
    else if (is_hidden(point) && snprintf(escape, sizeof escape, "\\u%04x", (unsigned)point) > 0)
        put_word(out, escape);
    else
        put(out, text, (size_t)length);
    return (size_t)length;
}

static void put_string(writing *out, const char *text, size_t size) {
    put_word(out, "\"");
    for (size_t at = 0; at < size;) {
        size_t start = at;
        while (text[at] >= ' ' && text[at] <= '~' && text[at] != '"' && text[at] != '\\')
            at++;
        put(out, text + start, at - start);
        if (at < size)
            at += put_character(out, text + at, size - at);
    }
    put_word(out, "\"");
}

typedef struct key {
    const char *text;
    size_t size;
    lua_Integer rank, position; /* in the order that was asked for, and in the list of keys */
} key;

static int by_rank(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

/* As lua_next, for the key on top, but with the iterator and its state at `pairs`, unless that is
 * 0. */
static bool next_key(lua_State *L, int table, int pairs) {
    if (!pairs) {
        bool found = lua_next(L, table);
        lua_pop(L, found);
        return found;
    }
    lua_pushvalue(L, pairs);
    lua_pushvalue(L, pairs + 1);
    lua_rotate(L, -3, 2);
    lua_call(L, 2, 1);
    return !lua_isnil(L, -1);
}

/* Pushes a list of the strings among the keys that `pairs` gives for the table on top. */
static size_t push_keys(lua_State *L) {
    int table = lua_gettop(L), pairs = 0;
    size_t count = 0;
    lua_createtable(L, 8, 0);
    if (luaL_getmetafield(L, table, "__pairs") == LUA_TNIL) {
        lua_pushnil(L);
    } else {
        pairs = lua_gettop(L);
        lua_pushvalue(L, table);
        lua_call(L, 1, 3);
    }
    while (next_key(L, table, pairs)) {
        if (lua_type(L, -1) == LUA_TSTRING) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, table + 1, (lua_Integer)++count);
        }
    }
    lua_settop(L, table + 1);
    return count;
}

static void put_value(writing *out, int depth);

/* The table is under the list of its keys. */
static void put_object(writing *out, size_t count, int depth) {
    lua_State *L = out->L;
    int list = lua_gettop(L);
    key *keys = lua_newuserdatauv(L, count * sizeof *keys, 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        keys[i].position = (lua_Integer)i + 1;
        lua_rawgeti(L, list, keys[i].position);
        keys[i].text = lua_tolstring(L, -1, &keys[i].size);
        keys[i].rank = lua_rawget(L, RANKS) == LUA_TNIL ? LUA_MAXINTEGER : lua_tointeger(L, -1);
    }
    qsort(keys, count, sizeof *keys, by_rank);
    put_word(out, "{");
    for (size_t i = 0; i < count; i++) {
        put_word(out, i ? ", " : "");
        put_string(out, keys[i].text, keys[i].size);
        put_word(out, ": ");
        lua_rawgeti(L, list, keys[i].position);
        lua_gettable(L, list - 1);
        put_value(out, depth + 1);
    }
    put_word(out, "}");
}

static void put_table(writing *out, int depth) {
    lua_State *L = out->L;
    if (depth > MAX_DEPTH || !lua_checkstack(L, 16))
        luaL_error(L,
                   "a table that holds itself, or is nested so deeply, cannot be written as JSON");
    int table = lua_gettop(L);
    bool is_marked = lua_getmetatable(L, table) && lua_rawequal(L, -1, OBJECT_MARK);
    lua_settop(L, table);
    size_t count = push_keys(L);
    if (count || is_marked) {
        put_object(out, count, depth);
        return;
    }
    put_word(out, "[");
    for (lua_Integer i = 1; lua_geti(L, table, i) != LUA_TNIL; i++) {
        put_word(out, i > 1 ? ", " : "");
        put_value(out, depth + 1);
    }
    put_word(out, "]");
}

/* Pops the value. */
static void put_value(writing *out, int depth) {
    lua_State *L = out->L;
    int top = lua_gettop(L), type = lua_type(L, top);
    char digits[BO_NUMBER_SIZE];
    size_t size;
    if (type == LUA_TNIL || lua_rawequal(L, top, NULL_MARK)) {
        put_word(out, "null");
    } else if (type == LUA_TTABLE) {
        put_table(out, depth);
    } else if (type == LUA_TNUMBER && !lua_isinteger(L, top)) {
        double number = lua_tonumber(L, top);
        put_word(out, isfinite(number) ? bo_number_write(number, digits) : "null");
    } else if (type == LUA_TSTRING) {
        const char *text = lua_tolstring(L, top, &size);
        put_string(out, text, size);
    } else {
        put_word(out, luaL_tolstring(L, top, NULL));
    }
    lua_settop(L, top - 1);
}

static int l_json_text(lua_State *L) {
    lua_settop(L, NULL_MARK);
    for (int arg = ORDER; arg <= NULL_MARK; arg++)
        luaL_argexpected(L, lua_istable(L, arg) || lua_isnil(L, arg), arg, "table");
    lua_newtable(L);
    for (lua_Integer i = lua_isnil(L, ORDER) ? 0 : (lua_Integer)lua_rawlen(L, ORDER); i > 0; i--) {
        if (lua_rawgeti(L, ORDER, i) == LUA_TSTRING) {
            lua_pushinteger(L, i);
            lua_rawset(L, RANKS);
        }
        lua_settop(L, RANKS);
    }
    writing out = {.L = L, .bytes.block = bo_lua_scoped_block(L)};
    lua_pushvalue(L, VALUE);
    put_value(&out, 0);
    lua_pushlstring(L, *out.bytes.block, out.bytes.size);
    return 1;
}

void bo_lua_open_json_text(lua_State *L) {
    bo_lua_set_function(L, "json_text", l_json_text);
}
