/* Cases that are labelled by their wording, and sketches in the designer's own words. */
#include "cases.h"

#include <math.h>

static bo_concordance *check_concordance(lua_State *L) {
    bo_concordance *concordance = bo_lua_check_box(L, 1)->concordance;
    luaL_argcheck(L, concordance, 1, "the cases keep no words");
    return concordance;
}

static int l_keep_words(lua_State *L) {
    bo_lua_cases *box = bo_lua_check_box(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_argcheck(L, !box->concordance && bo_cases_census(box->cases).span == 0, 1, "not new");
    box->concordance = bo_concordance_new(box->cases, lua_toboolean(L, 4));
    if (!box->concordance)
        return luaL_error(L, "not enough memory");
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        luaL_argcheck(L, lua_type(L, -2) == LUA_TSTRING && lua_type(L, -1) == LUA_TSTRING, 2,
                      "not texts by name");
        bo_error err;
        if (bo_concordance_gloss(box->concordance, lua_tostring(L, -2), lua_tostring(L, -1),
                                 &err) != BO_OK)
            return luaL_error(L, "%s", err.message);
    }
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
        luaL_argcheck(L, lua_type(L, -2) == LUA_TSTRING, 3, "not a table by words");
        bo_error err;
        if (bo_concordance_reverser(box->concordance, lua_tostring(L, -2), lua_toboolean(L, -1),
                                    &err) != BO_OK)
            return luaL_error(L, "%s", err.message);
    }
    return 0;
}

typedef struct planting {
    bo_concordance *concordance;
    const bo_plan *plan;
    bo_wording wording;
} planting;

static void release_flat(void *flat) {
    bo_flat_free(flat);
}

static void set_plan(bo_work *work, void *context) {
    planting *job = context;
    const bo_plan *plan = job->plan;
    void **held = bo_hold(work, release_flat);
    bo_flat *flat = NULL;
    bo_check(work, bo_flat_new(plan, bo_cases_labels(job->concordance->cases), &flat, work->err));
    *held = flat;
    job->wording = bo_wording_of(work, plan->root, flat, plan->base->name, plan->base->description);
    bo_concordance_set(work, job->concordance, 0, "", &flat->graph, &job->wording);
}

static void push_phrases(lua_State *L, const bo_concordance *concordance, bo_facet_class class,
                         uint32_t number) {
    const bo_shelf *shelf = &concordance->shelves[class];
    const bo_facet *facet = &shelf->facets.items[number];
    lua_createtable(L, (int)facet->phrases.count, 0);
    for (size_t i = 0; i < facet->phrases.count; i++) {
        lua_pushstring(L, shelf->phrases.items[facet->phrases.items[i]].text);
        bo_lua_append(L);
    }
}

static int l_set_plan(lua_State *L) {
    planting job = {check_concordance(L), .plan = bo_lua_check_plan(L, 2)};
    bo_lua_work_run(L, bo_lua_scoped_work(L), set_plan, &job);
    const bo_concordance *concordance = job.concordance;
    const bo_graph *graph = bo_cases_graph(concordance->cases, 0);
    lua_createtable(L, 0, 3);
    lua_createtable(L, graph->node_count, 0);
    for (int v = 0; v < graph->node_count; v++) {
        push_phrases(L, concordance, BO_NODE_FACET,
                     concordance->denotations.items[graph->nodes[v]].number);
        bo_lua_append(L);
    }
    lua_setfield(L, -2, "nodes");
    lua_createtable(L, graph->edge_count, 0);
    size_t cue = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        bo_denotation denotation = concordance->denotations.items[graph->edges[e].label];
        push_phrases(L, concordance, BO_EDGE_FACET, denotation.number);
        if (denotation.cue) {
            while (job.wording.cues.items[cue].node != graph->edges[e].to) /* it had no room */
                cue++;
            bo_lua_set_index(L, "copies", job.wording.cues.items[cue++].edge);
        }
        bo_lua_append(L);
    }
    lua_setfield(L, -2, "edges");
    return 1;
}

static void add_phrase(void *L, const char *phrase) {
    lua_pushboolean(L, true);
    lua_setfield(L, -2, phrase);
}

static void push_all_phrases(bo_work *work, void *L) {
    const bo_concordance *concordance = check_concordance(L);
    for (int class = 0; class < BO_FACET_CLASSES; class ++)
        bo_concordance_phrases(work, concordance, (bo_facet_class) class, add_phrase, L);
}

static int l_phrases(lua_State *L) {
    check_concordance(L);
    bo_work *work = bo_lua_scoped_work(L);
    lua_newtable(L);
    bo_lua_work_run(L, work, push_all_phrases, L);
    return 1;
}

/* ---- Sketches. Each of these reads the table on top of the stack. ---- */

static double read_share(lua_State *L, const char *key) {
    bo_lua_push_raw(L, key);
    double share = lua_tonumber(L, -1);
    if (!(share >= 0 && share <= 1))
        luaL_error(L, "`%s` must be from 0 to 1", key);
    lua_pop(L, 1);
    return share;
}

static int read_saying(lua_State *L, const char *key, const bo_worded_sketch *sketch) {
    bo_lua_push_raw(L, key);
    lua_Integer position = lua_tointeger(L, -1);
    if (position < 0 || (size_t)position > sketch->sayings.count)
        luaL_error(L, "`%s` must be the position of a saying", key);
    lua_pop(L, 1);
    return (int)position - 1;
}

static void push_table(lua_State *L, const char *key) {
    if (bo_lua_push_raw(L, key) != LUA_TTABLE)
        luaL_error(L, "`%s` must be a table", key);
}

/* Pushes the item after `i` of the list, if there is one. */
static bool push_next(lua_State *L, size_t i, int type) {
    int found = lua_rawgeti(L, -1, (lua_Integer)i + 1);
    if (found == LUA_TNIL)
        lua_pop(L, 1);
    else if (found != type)
        luaL_error(L, "a worded sketch has a %s in place of a %s", lua_typename(L, found),
                   lua_typename(L, type));
    return found == type;
}

static void read_term(lua_State *L, bo_work *work, bo_term *term) {
    term->weight = fmax(read_share(L, "weight"), BO_TIE);
    term->upright = read_share(L, "upright");
    term->reversal = read_share(L, "reversal");
    push_table(L, "stand_ins");
    for (; push_next(L, term->stand_ins.count, LUA_TTABLE); lua_pop(L, 1)) {
        bo_stand_in *stand_in = BO_APPEND(work, term->stand_ins);
        stand_in->likeness = read_share(L, "likeness");
        for (; push_next(L, stand_in->words.count, LUA_TSTRING); lua_pop(L, 1))
            *BO_APPEND(work, stand_in->words) = lua_tostring(L, -1); /* the list keeps it alive */
    }
    lua_pop(L, 1);
}

static void read_sayings(lua_State *L, bo_work *work, bo_worded_sketch *sketch) {
    push_table(L, "sayings");
    for (; push_next(L, sketch->sayings.count, LUA_TTABLE); lua_pop(L, 1)) {
        bo_saying *saying = BO_APPEND(work, sketch->sayings);
        for (; push_next(L, saying->count, LUA_TTABLE); lua_pop(L, 1))
            read_term(L, work, BO_APPEND(work, *saying));
    }
    lua_pop(L, 1);
}

static bo_sketch_part read_part(lua_State *L, const bo_worded_sketch *sketch, bo_label plain) {
    bo_sketch_part part = {plain,
                           read_saying(L, "saying", sketch),
                           read_share(L, "base"),
                           read_share(L, "declared"),
                           read_share(L, "worded"),
                           .weight = read_share(L, "weight")};
    part.takes_cues = bo_lua_push_raw(L, "takes_cues") != LUA_TNIL;
    lua_pop(L, 1);
    return part;
}

typedef struct request {
    lua_State *L;
    bo_worded_sketch *sketch;
    bo_graph shape;
} request;

static void read_sketch(bo_work *work, void *context) {
    static const char *const roles[BO_PHRASE_ROLES] = {
        "name",     "description", "mention", "outer_name", "outer_description",
        "borrowed", "declared",    "gloss"};
    request *job = context;
    lua_State *L = job->L;
    bo_graph shape = job->shape;
    bo_worded_sketch *sketch = job->sketch = BO_NEW(work, bo_worded_sketch);
    read_sayings(L, work, sketch);
    bo_sketch_part *parts =
        bo_alloc(work, (size_t)shape.node_count + (size_t)shape.edge_count, sizeof *parts);
    sketch->shape = shape;
    sketch->parts = parts;
    push_table(L, "nodes");
    for (int v = 0; v < shape.node_count && push_next(L, (size_t)v, LUA_TTABLE); v++, lua_pop(L, 1))
        *parts++ = read_part(L, sketch, shape.nodes[v]);
    lua_pop(L, 1);
    push_table(L, "edges");
    for (int e = 0; e < shape.edge_count && push_next(L, (size_t)e, LUA_TTABLE); e++, lua_pop(L, 1))
        *parts++ = read_part(L, sketch, shape.edges[e].label);
    lua_pop(L, 1);
    push_table(L, "worths");
    for (int role = 0; role < BO_PHRASE_ROLES; role++)
        sketch->worths[role] = read_share(L, roles[role]);
    lua_pop(L, 1);
    push_table(L, "credits");
    for (size_t i = 0; i < BO_CREDIT_POINTS && push_next(L, i, LUA_TNUMBER); i++, lua_pop(L, 1))
        sketch->credits[i] = fmin(fmax(lua_tonumber(L, -1), 0), 1);
    lua_pop(L, 1);
    sketch->topic = read_saying(L, "topic", sketch);
    sketch->discount = read_share(L, "discount");
    sketch->cover = read_share(L, "cover");
}

const bo_worded_sketch *bo_lua_to_worded(lua_State *L, int index) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    request job = {L, .shape =
                          *bo_lua_to_graph(L, index, bo_cases_labels(check_concordance(L)->cases))};
    bo_work *work = bo_lua_scoped_work(L);
    lua_pushvalue(L, index);
    bo_lua_work_run(L, work, read_sketch, &job);
    return job.sketch;
}

typedef struct application {
    bo_concordance *concordance;
    const bo_worded_sketch *sketch;
    bo_query *query;
} application;

static void apply(bo_work *work, void *context) {
    const application *job = context;
    bo_reading_apply(work, job->concordance, job->sketch, job->query);
}

void bo_lua_apply_reading(lua_State *L, const bo_worded_sketch *sketch, bo_query *query) {
    application job = {check_concordance(L), sketch, query};
    bo_lua_work_run(L, bo_lua_scoped_work(L), apply, &job);
}

/* ---- One pair ---- */

static int l_match(lua_State *L) {
    enum { SKETCH = 2, METHOD, COSTS, WORK };
    lua_settop(L, WORK);
    check_concordance(L);
    bo_query query = {.match = bo_lua_match_options(L, METHOD, NULL, WORK)};
    luaL_checktype(L, COSTS, LUA_TTABLE);
    const bo_worded_sketch *sketch = bo_lua_to_worded(L, SKETCH);
    bo_lua_read_costs(L, COSTS, &query.match);
    bo_lua_cases *box = bo_lua_check_box(L, 1);
    luaL_argcheck(L, bo_cases_name(box->cases, 0), 1, "no plan was set");
    bo_lua_judge judge;
    bo_lua_judge_init(&judge, L, bo_cases_labels(box->cases), &query.match);
    bo_lua_apply_reading(L, sketch, &query);

    bo_match match;
    bo_error err;
    box->busy = true;
    bo_status status = bo_reading_match(box->concordance, sketch, &query, 0, &match, &err);
    box->busy = false;
    if (status != BO_OK)
        return judge.failed ? lua_error(L) : bo_lua_failure(L, &err);
    bo_lua_push_match(L, &match);
    bo_lua_set_edits(L, "nodes", match.nodes);
    bo_lua_set_edits(L, "edges", match.edges);
    return 1;
}

const luaL_Reg bo_lua_concordance_methods[] = {{"keep_words", l_keep_words},
                                               {"set_plan", l_set_plan},
                                               {"phrases", l_phrases},
                                               {"match", l_match},
                                               {NULL, NULL}};
