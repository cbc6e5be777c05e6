/* The text of names, numbers and expressions. */
#include "binding.h"
#include "model/text.h"
#include "runtime/hash.h"

#include <math.h>
#include <string.h>

/* Each of these takes the lua_State, whose first value is a string, and pushes one result. */

static const char *normalised(bo_work *work, lua_State *L) {
    return bo_normalise(work, lua_tostring(L, 1), lua_rawlen(L, 1));
}

static void push_normalised(bo_work *work, void *L) {
    lua_pushstring(L, normalised(work, L));
}

static void push_parsed(bo_work *work, void *L) {
    bo_lua_push_expr(L, bo_expr_parse(work, normalised(work, L)));
}

/* Describes a term in the table on top. Its text was not normalised, so that the positions are
 * those of the caller's string. */
static void set_term(bo_work *work, lua_State *L, const bo_span *term) {
    const char *name = term->leaf ? term->leaf->name : NULL;
    bo_lua_set_text(L, "name", name ? bo_normalise(work, name, strlen(name)) : NULL);
    bo_lua_set_number(L, "first", (double)term->start + 1);
    bo_lua_set_number(L, "last", (double)term->end);
}

static void push_names(bo_work *work, void *L) {
    bo_spans terms = bo_expr_terms(work, lua_tostring(L, 1), false);
    lua_createtable(L, (int)terms.count / 2, 0);
    lua_Integer count = 0;
    for (const bo_span *term = terms.items; term < terms.items + terms.count; term++)
        if (term->leaf && (term->leaf->op == BO_OP_NAME || term->leaf->op == BO_OP_WAITING)) {
            lua_createtable(L, 0, 4);
            set_term(work, L, term);
            bo_lua_set_flag(L, "counted", term->leaf->op == BO_OP_WAITING);
            lua_rawseti(L, -2, ++count);
        }
}

static void push_tree(bo_work *work, lua_State *L, bool pattern) {
    bo_spans terms = bo_expr_terms(work, lua_tostring(L, 1), pattern);
    for (const bo_span *term = terms.items; term < terms.items + terms.count; term++) {
        luaL_checkstack(L, 4, NULL);
        if (term->leaf && term->leaf->op == BO_OP_CONSTANT)
            bo_lua_push_expr(L, term->leaf);
        else
            lua_createtable(L, term->operands, 4);
        bo_lua_set_text(L, "op", term->op);
        set_term(work, L, term);
        lua_insert(L, -1 - term->operands);
        for (int i = term->operands; i > 0; i--)
            lua_rawseti(L, -1 - i, i);
    }
}

static void push_terms(bo_work *work, void *L) {
    push_tree(work, L, false);
}

static void push_pattern(bo_work *work, void *L) {
    push_tree(work, L, true);
}

static void push_quoted(bo_work *work, void *L) {
    lua_pushstring(L, bo_expr_quote(work, lua_tostring(L, 1)));
}

static void push_number(bo_work *work, void *L) {
    double value = 0;
    if (bo_number_read_typed(work, lua_tostring(L, 1), &value))
        bo_lua_push_number(L, value);
    else
        lua_pushnil(L);
}

static const struct text_function {
    const char *name;
    void (*push)(bo_work *work, void *L);
} text_functions[] = {{"parse", push_parsed},
                      {"names", push_names},
                      {"quote", push_quoted},
                      {"terms", push_terms},
                      {"pattern", push_pattern},
                      {"read_number", push_number},
                      {0}};

/* Runs a text function, with an arena that lasts as long as the call. */
static int run_on_text(lua_State *L, void (*push)(bo_work *work, void *L)) {
    luaL_checkstring(L, 1);
    bo_work *work = bo_lua_scoped_work(L);
    bo_error err;
    return bo_work_run(work, push, L, &err) == BO_OK ? 1 : bo_lua_failure(L, &err);
}

/* Runs the one that is its upvalue. */
static int l_with_text(lua_State *L) {
    const struct text_function *function = lua_touserdata(L, lua_upvalueindex(1));
    return run_on_text(L, function->push);
}

/* Nearly every name is ASCII, and needs no arena. */
static int l_normalise(lua_State *L) {
    size_t size, ascii = 0;
    const char *text = luaL_checklstring(L, 1, &size);
    while (text[ascii] && !(text[ascii] & 0x80))
        ascii++;
    lua_settop(L, 1);
    return ascii == size ? 1 : run_on_text(L, push_normalised);
}

static int l_number(lua_State *L) {
    char buffer[BO_NUMBER_SIZE];
    double value = luaL_checknumber(L, 1);
    lua_pushstring(L, isnan(value) ? "nan" : bo_number_write(value, buffer));
    return 1;
}

static int l_hash(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)bo_hash(BO_HASH_START, bytes, size));
    return 1;
}

static int l_guess(lua_State *L) {
    bo_guess guess = {.wrong = luaL_checkstring(L, 1)};
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        bo_guess_offer(&guess, lua_tostring(L, -1)); /* the list keeps it alive */
        lua_pop(L, 1);
    }
    lua_pushstring(L, guess.best);
    return 1;
}

static void set_type(lua_State *L, const char *key, int type) {
    if (type != BO_ANY_TYPE)
        bo_lua_set_text(L, key, bo_type_words[type]);
}

static void push_operators(lua_State *L) {
    static const char *const notations[] = {"word", "call", "prefix", "infix", "suffix"};
    lua_createtable(L, 0, BO_OP_COUNT);
    for (const bo_operator *row = bo_operators; row < bo_operators + BO_OP_COUNT; row++) {
        lua_createtable(L, 0, 6);
        bo_lua_set_text(L, "spelling", row->spellings[0]);
        bo_lua_set_text(L, "notation", notations[row->notation]);
        bo_lua_set_number(L, "rank", row->rank);
        bo_lua_set_number(L, "arity", row->arity);
        set_type(L, "takes", row->takes);
        set_type(L, "gives", row->gives);
        lua_setfield(L, -2, row->name);
    }
}

void bo_lua_open_spelling(lua_State *L) {
    bo_lua_set_function(L, "normalise", l_normalise);
    static const luaL_Reg functions[] = {
        {"number", l_number}, {"guess", l_guess}, {"hash", l_hash}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    for (const struct text_function *function = text_functions; function->name; function++) {
        lua_pushlightuserdata(L, (void *)function);
        lua_pushcclosure(L, l_with_text, 1);
        lua_setfield(L, -2, function->name);
    }
    push_operators(L);
    lua_setfield(L, -2, "operators");
}
