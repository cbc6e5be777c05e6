/* Ranking by meaning: the methods `vocabulary`, `rank` and `clues` of core.texts. */
#include "binding.h"
#include "similarity/text_rank.h"

#include <string.h>

int bo_lua_texts_vocabulary(lua_State *L) {
    bo_lua_check_texts(L, 1);
    lua_Integer from = luaL_checkinteger(L, 2);
    luaL_argcheck(L, from >= 0, 2, "out of range");
    lua_newtable(L);
    size_t place = (size_t)from;
    for (; place < bo_lua_check_texts(L, 1)->vocabulary.count; place++) {
        const char *word = bo_lua_check_texts(L, 1)->vocabulary.items[place].text;
        if (!strpbrk(word, "0123456789")) {
            lua_pushstring(L, word);
            bo_lua_append(L);
        }
    }
    lua_pushinteger(L, (lua_Integer)place);
    return 2;
}

typedef struct ranking {
    lua_State *L;
    int argument; /* that is being read */
    bo_text_query query;
    size_t span;
    double *scores;
    size_t id_count;
    size_t *chosen; /* for each of those and each term, a clue counted from 1 */
} ranking;

/* These read the table on top of the stack, and raise no error of Lua's. */

static double number_in(bo_work *work, lua_State *L, lua_Integer key, double least, double most) {
    bool is_number = lua_istable(L, -1) && lua_rawgeti(L, -1, key) == LUA_TNUMBER;
    double value = lua_tonumber(L, -1);
    if (!is_number || !(value >= least && value <= most))
        bo_raise(work, BO_ERROR_INVALID, "malformed");
    lua_pop(L, 1);
    return value;
}

static bo_clue read_clue(bo_work *work, lua_State *L, size_t terms) {
    bo_clue clue = {.term = (size_t)number_in(work, L, 1, 1, (double)terms) - 1};
    clue.likeness = number_in(work, L, 2, 1e-6, 1);
    lua_rawgeti(L, -1, 3);
    clue.whole = lua_toboolean(L, -1);
    for (lua_Integer i = 4; lua_pop(L, 1), lua_rawgeti(L, -1, i) == LUA_TSTRING; i++)
        *BO_APPEND(work, clue.words) = lua_tostring(L, -1); /* the clue keeps it alive */
    lua_pop(L, 1);
    return clue;
}

static bo_ranker *ranker_of(bo_work *work, ranking *job, const bo_text_index *index) {
    lua_State *L = job->L;
    size_t terms = lua_rawlen(L, 2), clues = lua_rawlen(L, 3);
    job->argument = 2;
    for (size_t i = 0; i < terms; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        double weight = number_in(work, L, 1, 0, 1e6);
        int previous = (int)number_in(work, L, 2, 0, (double)terms) - 1;
        *BO_APPEND(work, job->query.terms) = (bo_term){weight, previous};
    }
    job->argument = 3;
    for (size_t i = 0; i < clues; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        bo_clue clue = read_clue(work, L, terms);
        *BO_APPEND(work, job->query.clues) = clue;
    }
    return bo_ranker_new(work, index, &job->query);
}

static void run(lua_State *L, void (*body)(bo_work *work, void *context), ranking *job) {
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TTABLE);
    bo_work *work = bo_lua_scoped_work(L);
    bo_lua_check_texts(L, 1); /* a finaliser may have run since */
    bo_error err;
    bo_status status = bo_work_run(work, body, job, &err);
    luaL_argcheck(L, status != BO_ERROR_INVALID, job->argument, err.message);
    if (status != BO_OK)
        luaL_error(L, "%s", err.message);
}

static void rank(bo_work *work, void *context) {
    ranking *job = context;
    const bo_text_index *index = *(bo_text_index **)lua_touserdata(job->L, 1);
    job->span = bo_text_index_span(index);
    job->scores = bo_alloc(work, job->span, sizeof *job->scores);
    bo_ranker_score(ranker_of(work, job, index), job->scores);
}

int bo_lua_texts_rank(lua_State *L) {
    ranking job = {.L = L};
    bo_lua_check_texts(L, 1);
    run(L, rank, &job);
    double best = 0;
    size_t found = 0;
    for (size_t id = 0; id < job.span; id++) {
        best = job.scores[id] > best ? job.scores[id] : best;
        found += job.scores[id] > 0;
    }
    bool dense = found > job.span / 8;
    lua_createtable(L, dense ? (int)job.span : 0, dense ? 0 : (int)found);
    for (size_t id = 0; id < job.span; id++)
        if (job.scores[id] > 0) {
            lua_pushnumber(L, job.scores[id] / best);
            lua_rawseti(L, -2, (lua_Integer)id + 1);
        }
    return 1;
}

static void choose(bo_work *work, void *context) {
    ranking *job = context;
    bo_ranker *ranker = ranker_of(work, job, *(bo_text_index **)lua_touserdata(job->L, 1));
    size_t terms = job->query.terms.count;
    job->id_count = lua_rawlen(job->L, 4);
    job->chosen = bo_alloc(work, job->id_count * terms, sizeof *job->chosen);
    job->argument = 4;
    lua_pushvalue(job->L, 4);
    for (size_t i = 0; i < job->id_count; i++) {
        size_t id = (size_t)number_in(work, job->L, (lua_Integer)i + 1, 1, BO_MAX_TEXT_IDS) - 1;
        const bo_clue *const *clues = bo_ranker_clues(ranker, id);
        for (size_t term = 0; term < terms; term++)
            if (clues[term])
                job->chosen[i * terms + term] = (size_t)(clues[term] - job->query.clues.items) + 1;
    }
}

int bo_lua_texts_clues(lua_State *L) {
    ranking job = {.L = L};
    bo_lua_check_texts(L, 1);
    luaL_checktype(L, 4, LUA_TTABLE);
    run(L, choose, &job);
    lua_newtable(L);
    for (size_t i = 0, terms = job.query.terms.count; i < job.id_count; i++) {
        lua_newtable(L);
        for (const size_t *clue = job.chosen + i * terms; clue < job.chosen + (i + 1) * terms;
             clue++)
            if (*clue) {
                lua_rawgeti(L, 3, (lua_Integer)*clue);
                bo_lua_append(L);
            }
        bo_lua_append(L);
    }
    return 1;
}
