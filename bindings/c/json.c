/* JSON text as the tokens that YAJL finds in it, or as tables. host/json.lua has the rest. */
#include "binding.h"
#include "model/text.h"

#include <string.h>
#include <yajl/yajl_parse.h>

enum { MAX_DEPTH = 2048, MAX_TOKENS = 1 << 22 };

typedef enum token_kind {
    NULL_WORD,
    TRUE_WORD,
    FALSE_WORD,
    NUMBER,
    STRING,
    KEY,
    OBJECT,
    LIST,
    END
} token_kind;
static const char *const KINDS[] = {"null", "true",   "false", "number", "string",
                                    "key",  "object", "list",  "end"};

typedef struct token {
    token_kind kind;
    const char *text; /* of a key, a string or a number */
    size_t size, last;
} token;

/* The parser's memory is in the work's arena like the tokens, so a fault can jump out of it. */
typedef struct reading {
    bo_work *work;
    const char *text;
    size_t size;
    yajl_handle parser;
    BO_LIST(token) tokens;
    int depth;
    size_t read; /* the bytes read so far */
} reading;

/* A block has its size before it, which `resize` needs. */
static void *allocate(void *work, size_t size) {
    max_align_t *block = bo_alloc(work, 1, sizeof *block + size);
    memcpy(block, &size, sizeof size);
    return block + 1;
}

static void *resize(void *work, void *old, size_t size) {
    size_t had = 0;
    void *block = allocate(work, size);
    if (!old)
        return block;
    memcpy(&had, (max_align_t *)old - 1, sizeof had);
    return memcpy(block, old, had < size ? had : size);
}

static void leave(void *work, void *block) {
    (void)work, (void)block;
}

static int add(reading *r, token_kind kind, const void *text, size_t size) {
    r->depth += (kind == OBJECT || kind == LIST) - (kind == END);
    r->read = yajl_get_bytes_consumed(r->parser);
    if (r->depth > MAX_DEPTH)
        bo_raise(r->work, BO_ERROR_LIMIT, "it is nested too deeply");
    if (r->tokens.count == MAX_TOKENS)
        bo_raise(r->work, BO_ERROR_LIMIT, "it has too many values");
    *BO_APPEND(r->work, r->tokens) =
        (token){kind, text ? bo_copy(r->work, text, size) : NULL, size, r->read};
    return 1;
}

static int on_null(void *r) {
    return add(r, NULL_WORD, NULL, 0);
}

static int on_boolean(void *r, int truth) {
    return add(r, truth ? TRUE_WORD : FALSE_WORD, NULL, 0);
}

static int on_number(void *r, const char *text, size_t size) {
    return add(r, NUMBER, text, size);
}

static int on_string(void *r, const unsigned char *text, size_t size) {
    return add(r, STRING, text, size);
}

static int on_key(void *r, const unsigned char *text, size_t size) {
    return add(r, KEY, text, size);
}

static int on_object(void *r) {
    return add(r, OBJECT, NULL, 0);
}

static int on_list(void *r) {
    return add(r, LIST, NULL, 0);
}

static int on_end(void *r) {
    return add(r, END, NULL, 0);
}

static void read_tokens(bo_work *work, void *context) {
    static const yajl_callbacks events = {on_null,   on_boolean, NULL,      NULL,
                                          on_number, on_string,  on_object, on_key,
                                          on_end,    on_list,    on_end};
    reading *r = context;
    r->parser = yajl_alloc(&events, &(yajl_alloc_funcs){allocate, resize, leave, work}, r);
    yajl_status status = yajl_parse(r->parser, (const unsigned char *)r->text, r->size);
    size_t read = status == yajl_status_ok ? r->size : yajl_get_bytes_consumed(r->parser);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(r->parser);
    r->read = read;
    if (status != yajl_status_ok)
        bo_raise(work, BO_ERROR_SYNTAX, "%s", yajl_get_error(r->parser, 0, NULL, 0));
}

static void push_value(lua_State *L, const token *t) {
    double number = 0;
    if (t->kind == STRING || t->kind == KEY) {
        lua_pushlstring(L, t->text, t->size);
    } else if (t->kind != NUMBER) {
        lua_pushboolean(L, t->kind == TRUE_WORD);
    } else if (strpbrk(t->text, ".eE") || !lua_stringtonumber(L, t->text)) {
        bo_number_scan(t->text, &number);
        lua_pushnumber(L, number);
    }
}

/* Reads the text that is the first argument. If it cannot, it pushes three results that say why. */
static bool read_text(lua_State *L, reading *r) {
    r->text = luaL_checklstring(L, 1, &r->size);
    r->work = bo_lua_scoped_work(L);
    bo_error err;
    if (bo_work_run(r->work, read_tokens, r, &err) == BO_OK)
        return true;
    luaL_pushfail(L);
    lua_pushstring(L, err.message);
    lua_pushinteger(L, (lua_Integer)r->read);
    return false;
}

static int l_json_tokens(lua_State *L) {
    reading r = {0};
    if (!read_text(L, &r))
        return 3;
    lua_createtable(L, 0, 3);
    for (int list = 0; list < 3; list++)
        lua_createtable(L, (int)r.tokens.count, 0);
    for (size_t i = 0; i < r.tokens.count; i++) {
        const token *t = &r.tokens.items[i];
        lua_pushstring(L, KINDS[t->kind]);
        lua_rawseti(L, -4, (lua_Integer)i + 1);
        push_value(L, t);
        lua_rawseti(L, -3, (lua_Integer)i + 1);
        lua_pushinteger(L, (lua_Integer)t->last);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -4, "ends");
    lua_setfield(L, -3, "values");
    lua_setfield(L, -2, "kinds");
    return 1;
}

/* The stack of core.json_value. Without the marks, tables are plain. */
enum { OBJECT_MARK = 2, LIST_MARK, NULL_MARK, REPEATED_KEY };

/* Pushes the value that starts at a token, and returns the token after it. */
static const token *push_whole(lua_State *L, const token *t) {
    if (t->kind != OBJECT && t->kind != LIST) {
        if (t->kind == NULL_WORD)
            lua_pushvalue(L, NULL_MARK);
        else
            push_value(L, t);
        return t + 1;
    }
    int mark = t->kind == LIST ? LIST_MARK : OBJECT_MARK;
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, mark == LIST_MARK ? 1 : 0, mark == LIST_MARK ? 0 : 2);
    t++;
    for (lua_Integer position = 1; t->kind != END; position++) {
        if (t->kind == KEY) {
            push_value(L, t++);
            if (lua_istable(L, mark) && strlen(lua_tostring(L, -1)) == lua_rawlen(L, -1))
                bo_lua_check_name(L, -1);
            lua_pushvalue(L, -1);
            if (lua_rawget(L, -3) != LUA_TNIL && lua_isnil(L, REPEATED_KEY))
                lua_copy(L, -2, REPEATED_KEY);
            lua_pop(L, 1);
        } else {
            lua_pushinteger(L, position);
        }
        t = push_whole(L, t);
        lua_rawset(L, -3);
    }
    lua_pushvalue(L, mark);
    lua_setmetatable(L, -2);
    return t + 1;
}

static int l_json_value(lua_State *L) {
    lua_settop(L, NULL_MARK);
    for (int mark = OBJECT_MARK; mark <= NULL_MARK; mark++)
        luaL_argexpected(L, lua_istable(L, mark) || lua_isnil(L, mark), mark, "table");
    lua_pushnil(L);
    reading r = {0};
    if (!read_text(L, &r))
        return 3;
    push_whole(L, r.tokens.items);
    lua_pushnil(L);
    lua_pushnil(L);
    lua_pushvalue(L, REPEATED_KEY);
    return 4;
}

void bo_lua_open_json(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"json_tokens", l_json_tokens}, {"json_value", l_json_value}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
