/* Game models, copies, and the text of names, numbers and expressions. */
#include "binding.h"
#include "model/expr.h"
#include "model/text.h"

#include <math.h>
#include <string.h>

#define GAME "boceto.game"

/* The box's user value owns the model. Nothing can close that, but another object's finaliser may
 * run after its own. */
const bo_model *bo_lua_check_model(lua_State *L, int index) {
    const bo_model **box = luaL_checkudata(L, index, GAME);
    lua_getiuservalue(L, index, 1);
    const bo_work *owner = lua_touserdata(L, -1);
    luaL_argcheck(L, owner->arena, index, "the game model has been collected");
    lua_pop(L, 1);
    return *box;
}

static int l_game(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    bo_error err;
    const bo_model **box = lua_newuserdatauv(L, sizeof(bo_model *), 1);
    *box = bo_lua_to_model(L, 1, &err);
    if (!*box || bo_model_check(*box, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, GAME);
    return 1;
}

static int l_copy(lua_State *L) {
    static const char *const shapes[] = {"behaviour", "game", NULL};
    bool is_game = luaL_checkoption(L, 1, NULL, shapes);
    luaL_checktype(L, 2, LUA_TTABLE);
    bo_error err;
    const bo_model *model = is_game ? bo_lua_to_model(L, 2, &err) : NULL;
    const bo_behaviour *behaviour = is_game ? NULL : bo_lua_to_behaviour(L, 2, &err);
    lua_toclose(L, -1);
    if (model)
        bo_lua_push_model(L, model);
    else if (behaviour)
        bo_lua_push_behaviour(L, behaviour);
    else
        return bo_lua_failure(L, &err);
    return 1;
}

typedef struct text_job {
    lua_State *L;
    const char *text;
    size_t length;
} text_job;

/* Runs `push` on the first argument, with an arena that lasts as long as the call. */
static int with_text(lua_State *L, void (*push)(bo_work *work, void *job)) {
    text_job job = {.L = L};
    job.text = luaL_checklstring(L, 1, &job.length);
    bo_work *work = bo_lua_scoped_work(L);
    bo_error err;
    return bo_work_run(work, push, &job, &err) == BO_OK ? 1 : bo_lua_failure(L, &err);
}

static void push_normalised(bo_work *work, void *context) {
    const text_job *job = context;
    lua_pushstring(job->L, bo_normalise(work, job->text, job->length));
}

static void push_parsed(bo_work *work, void *context) {
    const text_job *job = context;
    bo_lua_push_expr(job->L, bo_expr_parse(work, bo_normalise(work, job->text, job->length)));
}

/* The text is not normalised, so that the positions are those of the caller's string. */
static void push_names(bo_work *work, void *context) {
    const text_job *job = context;
    lua_State *L = job->L;
    bo_name_spans spans = bo_expr_names(work, job->text);
    lua_createtable(L, (int)spans.count, 0);
    for (size_t i = 0; i < spans.count; i++) {
        const bo_name_span *span = &spans.items[i];
        lua_createtable(L, 0, 4);
        lua_pushstring(L, bo_normalise(work, span->name, strlen(span->name)));
        lua_setfield(L, -2, "name");
        lua_pushinteger(L, (lua_Integer)span->start + 1);
        lua_setfield(L, -2, "first");
        lua_pushinteger(L, (lua_Integer)span->end);
        lua_setfield(L, -2, "last");
        lua_pushboolean(L, span->counted);
        lua_setfield(L, -2, "counted");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_quoted(bo_work *work, void *context) {
    const text_job *job = context;
    lua_pushstring(job->L, bo_expr_quote(work, job->text));
}

static void push_number(bo_work *work, void *context) {
    const text_job *job = context;
    double value = 0;
    if (bo_number_read_typed(work, job->text, &value))
        bo_lua_push_number(job->L, value);
    else
        lua_pushnil(job->L);
}

static int l_read_number(lua_State *L) {
    return with_text(L, push_number);
}

static int l_normalise(lua_State *L) {
    return with_text(L, push_normalised);
}

static int l_parse(lua_State *L) {
    return with_text(L, push_parsed);
}

static int l_names(lua_State *L) {
    return with_text(L, push_names);
}

static int l_quote(lua_State *L) {
    return with_text(L, push_quoted);
}

static int l_number(lua_State *L) {
    char buffer[BO_NUMBER_SIZE];
    double value = luaL_checknumber(L, 1);
    lua_pushstring(L, isnan(value) ? "nan" : bo_number_write(value, buffer));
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

static void add_weak_table(lua_State *L, const char *key, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, key);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, name);
}

void bo_lua_open_model(lua_State *L) {
    static const luaL_Reg functions[] = {{"game", l_game},           {"copy", l_copy},
                                         {"normalise", l_normalise}, {"read_number", l_read_number},
                                         {"parse", l_parse},         {"names", l_names},
                                         {"quote", l_quote},         {"number", l_number},
                                         {"guess", l_guess},         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    add_weak_table(L, BO_FILES, "files");
    add_weak_table(L, BO_LINES, "lines");
    luaL_newmetatable(L, GAME);
    lua_pop(L, 1);
}
