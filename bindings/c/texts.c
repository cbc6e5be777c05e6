/* Search by words: core.texts, and its methods. */
#include "binding.h"
#include "model/part.h"

#include <string.h>

#define TEXTS "boceto.texts"

static int l_close(lua_State *L) {
    bo_text_index **box = luaL_checkudata(L, 1, TEXTS);
    bo_text_index_free(*box);
    *box = NULL;
    return 0;
}

bo_text_index *bo_lua_check_texts(lua_State *L, int index) {
    bo_text_index **box = luaL_checkudata(L, index, TEXTS);
    luaL_argcheck(L, *box, index, "the text index is closed");
    return *box;
}

static size_t check_id(lua_State *L) {
    lua_Integer id = luaL_checkinteger(L, 2);
    luaL_argcheck(L, id >= 1 && id <= BO_MAX_TEXT_IDS, 2, "id out of range");
    return (size_t)id - 1;
}

static int l_texts(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_optlstring(L, 1, NULL, &size);
    bo_text_index **box = bo_lua_new(L, TEXTS, sizeof(bo_text_index *), 0);
    bo_error err;
    if (bytes)
        return bo_text_index_load(bytes, size, box, &err) == BO_OK ? 1 : bo_lua_failure(L, &err);
    *box = bo_text_index_new();
    return *box ? 1 : luaL_error(L, "not enough memory");
}

static int l_set(lua_State *L) {
    size_t id = check_id(L);
    luaL_checktype(L, 3, LUA_TTABLE);
    bo_texts texts = {.count = lua_rawlen(L, 3)};
    luaL_argcheck(L, texts.count <= INT32_MAX, 3, "too many texts");
    texts.items = (const char **)lua_newuserdatauv(L, texts.count * sizeof *texts.items, 0);
    for (size_t i = 0; i < texts.count; i++) {
        luaL_argexpected(L, lua_rawgeti(L, 3, (lua_Integer)i + 1) == LUA_TSTRING, 3,
                         "list of strings");
        texts.items[i] = lua_tostring(L, -1); /* the list keeps it alive */
        lua_pop(L, 1);
    }
    bo_error err;
    return bo_lua_outcome(L, bo_text_index_set(bo_lua_check_texts(L, 1), id, texts, &err), &err);
}

static int l_set_behaviour(lua_State *L) {
    bo_lua_check_texts(L, 1);
    size_t id = check_id(L);
    bo_error err;
    const bo_behaviour *behaviour;
    if (lua_istable(L, 3)) {
        behaviour = bo_lua_to_behaviour(L, 3, 0, &err);
        lua_toclose(L, -1);
    } else {
        behaviour = bo_lua_check_plan(L, 3)->behaviour;
    }
    if (!behaviour)
        return bo_lua_failure(L, &err);
    bo_status status = bo_text_index_set_behaviour(bo_lua_check_texts(L, 1), id, behaviour, &err);
    return bo_lua_outcome(L, status, &err);
}

static int l_remove(lua_State *L) {
    bo_text_index_remove(bo_lua_check_texts(L, 1), check_id(L));
    return 0;
}

static int l_score(lua_State *L) {
    size_t length, span = bo_text_index_span(bo_lua_check_texts(L, 1));
    const char *query = luaL_checklstring(L, 2, &length);
    if (strlen(query) != length) {
        bo_error err;
        bo_fail(&err, BO_ERROR_SYNTAX, BO_NOWHERE, "the text has a zero byte (use UTF-8)");
        return bo_lua_failure(L, &err);
    }
    double *scores = lua_newuserdatauv(L, span * sizeof *scores, 0), best = 0;
    bo_text_index *index = bo_lua_check_texts(L, 1); /* a finaliser may have run since */
    luaL_argcheck(L, bo_text_index_span(index) == span, 1, "the text index changed");
    bo_error err;
    if (bo_text_index_score(index, query, scores, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_newtable(L);
    for (size_t id = 0; id < span; id++)
        if (scores[id] > 0) {
            lua_pushnumber(L, scores[id]);
            lua_rawseti(L, -2, (lua_Integer)id + 1);
            best = scores[id] > best ? scores[id] : best;
        }
    lua_pushnumber(L, best);
    return 2;
}

static int l_save(lua_State *L) {
    void **bytes = bo_lua_scoped_block(L);
    size_t size = 0;
    bo_error err;
    if (bo_text_index_save(bo_lua_check_texts(L, 1), bytes, &size, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_pushlstring(L, *bytes, size);
    return 1;
}

void bo_lua_open_texts(lua_State *L) {
    static const luaL_Reg methods[] = {{"set", l_set},
                                       {"set_behaviour", l_set_behaviour},
                                       {"remove", l_remove},
                                       {"score", l_score},
                                       {"vocabulary", bo_lua_texts_vocabulary},
                                       {"rank", bo_lua_texts_rank},
                                       {"clues", bo_lua_texts_clues},
                                       {"save", l_save},
                                       {NULL, NULL}};
    bo_lua_class(L, TEXTS, l_close, methods);
    bo_lua_set_function(L, "texts", l_texts);
}
