/* Single words: core.words, core.stems and core.typos. */
#include "binding.h"
#include "model/text.h"
#include "similarity/text_stems.h"
#include "similarity/text_words.h"

#include <string.h>

static void append_word(void *L, const char *word, bool compound) {
    if (!compound) {
        lua_pushstring(L, word);
        bo_lua_append(L);
    }
}

static void push_words(bo_work *work, void *L) {
    const char *text = lua_tostring(L, 1);
    if (strlen(text) != lua_rawlen(L, 1))
        bo_raise(work, BO_ERROR_SYNTAX, "the text has a zero byte (use UTF-8)");
    lua_newtable(L);
    bo_words_visit(work, text, append_word, L);
}

static int l_words(lua_State *L) {
    luaL_checkstring(L, 1);
    bo_work work = {0}; /* which allocates nothing */
    bo_error err;
    return bo_work_run(&work, push_words, L, &err) == BO_OK ? 1 : bo_lua_failure(L, &err);
}

static void push_stems(bo_work *work, void *L) {
    bo_stemmers stemmers = bo_stemmers_open(work);
    for (int language = 0; language < BO_LANGUAGES; language++)
        lua_pushstring(L, bo_stem(work, &stemmers, language, lua_tostring(L, 1)));
}

static int l_stems(lua_State *L) {
    luaL_argcheck(L, strlen(luaL_checkstring(L, 1)) < BO_WORD_SIZE, 1, "too long for a word");
    bo_lua_work_run(L, bo_lua_scoped_work(L), push_stems, L);
    return BO_LANGUAGES;
}

static int l_typos(lua_State *L) {
    bo_guess guess = {.wrong = luaL_checkstring(L, 1)};
    bo_guess_offer(&guess, luaL_checkstring(L, 2));
    if (guess.best)
        lua_pushinteger(L, (lua_Integer)guess.distance);
    return guess.best != NULL;
}

void bo_lua_open_words(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"words", l_words}, {"stems", l_stems}, {"typos", l_typos}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
