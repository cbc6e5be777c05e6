/* Flat graphs in memory, and the search for the closest. */
#include "cases.h"

#include <string.h>

#define CASES "boceto.cases"

static bo_lua_cases *check_idle(lua_State *L, int index) {
    bo_lua_cases *box = luaL_checkudata(L, index, CASES);
    luaL_argcheck(L, !box->busy, index, "the cases are being searched");
    return box;
}

static int close_cases(lua_State *L) {
    bo_lua_cases *box = check_idle(L, 1);
    bo_concordance_free(box->concordance);
    bo_cases_free(box->cases);
    *box = (bo_lua_cases){0};
    return 0;
}

bo_lua_cases *bo_lua_check_box(lua_State *L, int index) {
    bo_lua_cases *box = check_idle(L, index);
    luaL_argcheck(L, box->cases, index, "the cases are closed");
    return box;
}

bo_cases *bo_lua_check_cases(lua_State *L, int index) {
    return bo_lua_check_box(L, index)->cases;
}

static int check_id(lua_State *L) {
    lua_Integer id = luaL_checkinteger(L, 2);
    luaL_argcheck(L, id >= 1 && id <= BO_MAX_CASES, 2, "not an id");
    return (int)id - 1;
}

static int l_cases(lua_State *L) {
    size_t size;
    const char *bytes = luaL_optlstring(L, 1, NULL, &size);
    bo_lua_cases *box = bo_lua_new(L, CASES, sizeof *box, 0);
    bo_error err;
    if (!bytes)
        box->cases = bo_cases_new();
    else if (bo_cases_load(bytes, size, &box->cases, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    return box->cases ? 1 : luaL_error(L, "not enough memory");
}

/* The name is at `index`, and the flat graph after it. */
static int store(lua_State *L, int id, int index) {
    const char *name = luaL_checkstring(L, index);
    luaL_argcheck(L, !bo_lua_check_box(L, 1)->concordance, 1, "the cases keep words");
    const bo_graph *graph =
        bo_lua_to_graph(L, index + 1, bo_cases_labels(bo_lua_check_cases(L, 1)));
    bo_error err;
    if (bo_cases_set(bo_lua_check_cases(L, 1), id, name, graph, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_pushinteger(L, id + 1);
    return 1;
}

static int l_add(lua_State *L) {
    return store(L, bo_cases_census(bo_lua_check_cases(L, 1)).vacant, 2);
}

static int l_set(lua_State *L) {
    return store(L, check_id(L), 3);
}

static int l_remove(lua_State *L) {
    bo_cases_remove(bo_lua_check_cases(L, 1), check_id(L));
    return 0;
}

static int l_name(lua_State *L) {
    lua_pushstring(L, bo_cases_name(bo_lua_check_cases(L, 1), check_id(L)));
    return 1;
}

static int l_get(lua_State *L) {
    bo_cases *cases = bo_lua_check_cases(L, 1);
    const bo_graph *graph = bo_cases_graph(cases, check_id(L));
    if (graph)
        bo_lua_push_graph(L, graph, bo_cases_labels(cases), NULL);
    else
        luaL_pushfail(L);
    return 1;
}

static int l_size(lua_State *L) {
    bo_census census = bo_cases_census(bo_lua_check_cases(L, 1));
    lua_pushinteger(L, census.count);
    lua_pushinteger(L, census.span);
    lua_pushinteger(L, (lua_Integer)census.bytes);
    return 3;
}

static int l_save(lua_State *L) {
    bo_error err;
    size_t size;
    if (bo_cases_save(bo_lua_check_cases(L, 1), NULL, 0, &size, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(L, &buffer, size);
    if (bo_cases_save(bo_lua_check_cases(L, 1), bytes, size, &(size_t){0}, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    luaL_pushresultsize(&buffer, size);
    return 1;
}

/* ---- Searching ---- */

enum {
    SKETCH = 2,
    OPTIONS,
    METHOD,
    COSTS,
    WORK,
    K,
    WEIGHT,
    BONUS,
    MASK,
    SCAN,
    PROGRESS,
    CUTOFF,
    SKIP
};

/* Puts each option at its place on the stack. */
static void spread_options(lua_State *L) {
    static const char *const keys[] = {"method", "costs", "work",     "k",      "weight", "bonus",
                                       "mask",   "scan",  "progress", "cutoff", "skip",   NULL};
    lua_settop(L, OPTIONS);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (lua_isnil(L, OPTIONS)) {
        lua_newtable(L);
        lua_replace(L, OPTIONS);
    }
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    for (const char *const *key = keys; *key; key++)
        lua_getfield(L, OPTIONS, *key);
    if (lua_isnil(L, COSTS)) {
        lua_newtable(L);
        lua_replace(L, COSTS);
    }
}

/* Pushes zeroed room for what the table at `index` says of each id; or returns NULL for nil. */
static void *push_column(lua_State *L, int index, int span, size_t size) {
    if (lua_isnil(L, index))
        return NULL;
    if (!lua_istable(L, index))
        luaL_error(L, "`bonus` and `mask` must be tables by id");
    return memset(lua_newuserdatauv(L, (size_t)span * size, 0), 0, (size_t)span * size);
}

static void read_columns(lua_State *L, int span, bo_query *query) {
    double *bonus = push_column(L, BONUS, span, sizeof *bonus);
    for (int id = 0; bonus && id < span; id++) {
        int type = lua_rawgeti(L, BONUS, id + 1);
        if (type != LUA_TNIL && type != LUA_TNUMBER)
            luaL_error(L, "the bonus of case %d must be a number", id + 1);
        bonus[id] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    bool *mask = push_column(L, MASK, span, sizeof *mask);
    for (int id = 0; mask && id < span; id++) {
        lua_rawgeti(L, MASK, id + 1);
        mask[id] = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    if (!lua_isnil(L, SKIP)) {
        luaL_checktype(L, SKIP, LUA_TTABLE);
        mask = mask ? mask : memset(lua_newuserdatauv(L, (size_t)span, 0), true, (size_t)span);
        for (lua_pushnil(L); lua_next(L, SKIP); lua_pop(L, 1))
            if (lua_tointeger(L, -2) >= 1 && lua_tointeger(L, -2) <= span)
                mask[lua_tointeger(L, -2) - 1] = false;
    }
    query->bonus = bonus;
    query->mask = mask;
}

static bool report_progress(void *context, int done, int total) {
    bo_lua_judge *judge = context;
    lua_State *L = judge->L;
    lua_pushvalue(L, PROGRESS);
    lua_pushinteger(L, done);
    lua_pushinteger(L, total);
    judge->failed = lua_pcall(L, 2, 1, 0) != LUA_OK;
    if (judge->failed)
        return true;
    bool stop = lua_isboolean(L, -1) && !lua_toboolean(L, -1);
    lua_pop(L, 1);
    return stop;
}

static void push_hits(lua_State *L, const bo_cases *cases, bo_hits hits, bool sketched) {
    lua_createtable(L, (int)hits.count, 0);
    for (size_t i = 0; i < hits.count; i++) {
        const bo_hit *hit = &hits.items[i];
        lua_createtable(L, 0, 6);
        bo_lua_set_index(L, "id", hit->id);
        bo_lua_set_text(L, "name", bo_cases_name(cases, hit->id));
        bo_lua_set_number(L, "score", hit->score);
        bo_lua_set_number(L, "states", hit->node_count);
        bo_lua_set_number(L, "transitions", hit->edge_count);
        if (sketched)
            bo_lua_set_number(L, "distance", hit->distance);
        if (hit->approximate) {
            bo_lua_set_number(L, "bound", hit->bound);
            bo_lua_set_flag(L, "approximate", true);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int l_search(lua_State *L) {
    spread_options(L);
    const bo_worded_sketch *worded =
        bo_lua_check_box(L, 1)->concordance ? bo_lua_to_worded(L, SKETCH) : NULL;
    const bo_graph *sketch =
        worded ? &worded->shape
        : lua_isnil(L, SKETCH)
            ? NULL
            : bo_lua_to_graph(L, SKETCH, bo_cases_labels(bo_lua_check_cases(L, 1)));
    bo_query query = bo_query_defaults(sketch, BO_CONTAINS);
    query.match = bo_lua_match_options(L, METHOD, "contains", WORK);
    double k = luaL_optnumber(L, K, query.k);
    query.k = k >= BO_MAX_CASES ? BO_MAX_CASES : k >= 1 ? (int)k : 0;
    query.weight = luaL_optnumber(L, WEIGHT, query.weight);
    query.match.cutoff = luaL_optnumber(L, CUTOFF, query.match.cutoff);
    query.scan = lua_toboolean(L, SCAN);
    query.progress = lua_isnil(L, PROGRESS) ? NULL : report_progress;
    bo_lua_read_costs(L, COSTS, &query.match);
    int memo = lua_gettop(L);
    bo_cases *cases = bo_lua_check_cases(L, 1);
    read_columns(L, bo_cases_census(cases).span, &query);

    bo_lua_judge judge;
    lua_pushvalue(L, memo);
    bo_lua_judge_init(&judge, L, bo_cases_labels(cases), &query.match);
    if (worded)
        bo_lua_apply_reading(L, worded, &query);
    bo_ranking ranking;
    bo_error err;
    bo_lua_cases *box = check_idle(L, 1);
    box->busy = true;
    bo_status status = bo_cases_search(cases, &query, &ranking, &err);
    box->busy = false;
    if (status != BO_OK)
        return judge.failed ? lua_error(L) : bo_lua_failure(L, &err);
    push_hits(L, cases, ranking.hits, sketch);
    push_hits(L, cases, ranking.doubts, sketch);
    lua_pushinteger(L, ranking.compared);
    return 3;
}

void bo_lua_open_cases(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"add", l_add},         {"set", l_set},   {"remove", l_remove}, {"name", l_name},
        {"get", l_get},         {"size", l_size}, {"save", l_save},     {"search", l_search},
        {"close", close_cases}, {NULL, NULL}};
    bo_lua_class(L, CASES, close_cases, methods);
    luaL_getmetatable(L, CASES);
    lua_getfield(L, -1, "__index");
    luaL_setfuncs(L, bo_lua_concordance_methods, 0);
    lua_pop(L, 2);
    bo_lua_set_function(L, "cases", l_cases);
}
