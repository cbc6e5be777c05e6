/* What is known of a folder of behaviours: core.ledger, and its methods. */
#include "search/ledger.h"
#include "cases.h"
#include "runtime/hash.h"
#include "similarity/text_index.h"

#include <stdlib.h>
#include <string.h>

#define LEDGER "boceto.ledger"

/* Its user values: the cases that graphs last went to, and their label for each of ours, or 0;
 * then the strings that are laid, by file. */
enum { TARGET = 1, TRANSLATION, LAID };

typedef struct ledger_box {
    bo_ledger *ledger;
    bool busy;

    /* The cases of the record that was last asked for, as of so many changes. */
    bo_work reading;
    const bo_record *record;
    uint64_t changes;
    bo_digest_cases cases;
} ledger_box;

static ledger_box *check_idle(lua_State *L) {
    ledger_box *box = luaL_checkudata(L, 1, LEDGER);
    if (box->busy)
        luaL_error(L, "the repository cannot be used while it is being indexed");
    return box;
}

static ledger_box *check_box(lua_State *L) {
    ledger_box *box = check_idle(L);
    luaL_argcheck(L, box->ledger, 1, "the ledger is closed");
    return box;
}

static int l_close(lua_State *L) {
    ledger_box *box = check_idle(L);
    bo_ledger_free(box->ledger);
    bo_arena_free(box->reading.arena);
    *box = (ledger_box){0};
    return 0;
}

static int l_ledger(lua_State *L) {
    const char *version = luaL_checkstring(L, 1);
    size_t size = 0;
    const char *bytes = luaL_optlstring(L, 2, NULL, &size);
    ledger_box *box = bo_lua_new(L, LEDGER, sizeof *box, LAID);
    lua_newtable(L);
    lua_setiuservalue(L, -2, LAID);
    box->ledger = bo_ledger_new();
    if (!box->ledger)
        return luaL_error(L, "not enough memory");
    bo_error err;
    if (bytes && bo_ledger_load(box->ledger, version, bytes, size, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    return 1;
}

static int l_save(lua_State *L) {
    const char *version = luaL_checkstring(L, 2);
    void **bytes = bo_lua_scoped_block(L);
    size_t size = 0;
    bo_error err;
    if (bo_ledger_save(check_box(L)->ledger, version, bytes, &size, &err) != BO_OK)
        return luaL_error(L, "%s", err.message);
    lua_pushlstring(L, *bytes, size);
    return 1;
}

/* An error in the function is left on the stack, to be raised once the core is out. */
static bool report(void *context, size_t done, size_t total) {
    lua_State *L = context;
    lua_pushvalue(L, 4);
    lua_pushinteger(L, (lua_Integer)done);
    lua_pushinteger(L, (lua_Integer)total);
    return lua_pcall(L, 2, 0, 0) == LUA_OK;
}

static int l_refresh(lua_State *L) {
    const char *folder = luaL_checkstring(L, 2);
    const bo_model *model = bo_lua_check_model(L, 3);
    luaL_checktype(L, 4, LUA_TFUNCTION);
    ledger_box *box = check_box(L);
    bo_error err;
    box->ledger->revisited = lua_toboolean(L, 5);
    box->busy = true;
    bo_status status = bo_ledger_refresh(box->ledger, folder, model, report, L, &err);
    box->busy = false;
    if (status != BO_OK)
        return status == BO_ERROR_STOPPED ? lua_error(L) : luaL_error(L, "%s", err.message);
    lua_pushinteger(L, (lua_Integer)box->ledger->changes);
    lua_pushinteger(L, (lua_Integer)box->ledger->records.count);
    lua_pushboolean(L, box->ledger->watched && box->ledger->watch.active);
    return 3;
}

static int l_glance(lua_State *L) {
    const char *folder = luaL_checkstring(L, 2), *other_folder = luaL_checkstring(L, 4);
    lua_newtable(L);
    const ledger_box *other = luaL_checkudata(L, 3, LEDGER);
    bo_ledger *ledger = check_box(L)->ledger;
    luaL_argcheck(L, other->ledger, 3, "the ledger is closed");
    luaL_argcheck(L, other->ledger != ledger && !other->busy, 3, "the ledger is in use");
    bo_error err;
    if (bo_ledger_glance(ledger, folder, other->ledger, other_folder, &err) != BO_OK)
        return luaL_error(L, "%s", err.message);
    for (size_t i = 0; i < ledger->records.count; i++) {
        lua_pushboolean(L, ledger->records.items[i].matched);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* The ledger borrows what is laid. Of so many arguments, the third is now kept for the second. */
static void anchor(lua_State *L, int arguments) {
    lua_settop(L, arguments);
    lua_settop(L, 3);
    lua_getiuservalue(L, 1, LAID);
    lua_insert(L, 2);
    lua_rawset(L, 2);
}

static int l_lay(lua_State *L) {
    size_t size = 0;
    const char *file = luaL_checkstring(L, 2), *bytes = luaL_optlstring(L, 3, NULL, &size);
    bo_ledger_lift(check_box(L)->ledger, file);
    anchor(L, 3);
    bo_error err;
    if (bo_ledger_lay(check_box(L)->ledger, file, bytes, size, &err) != BO_OK)
        return luaL_error(L, "%s", err.message);
    return 0;
}

static int l_lift(lua_State *L) {
    const char *file = luaL_checkstring(L, 2);
    bo_ledger_lift(check_box(L)->ledger, file);
    anchor(L, 2);
    return 0;
}

static int l_digest_laid(lua_State *L) {
    const bo_model *model = bo_lua_check_model(L, 2);
    bo_error err;
    if (bo_ledger_digest_laid(check_box(L)->ledger, model, &err) != BO_OK)
        return luaL_error(L, "%s", err.message);
    return 0;
}

/* ---- Files ---- */

static const bo_record *check_record(lua_State *L, const bo_ledger *ledger) {
    lua_Integer place = luaL_checkinteger(L, 2);
    luaL_argcheck(L, place >= 1 && (size_t)place <= ledger->records.count, 2, "no such place");
    return &ledger->records.items[place - 1];
}

static int l_file(lua_State *L) {
    const bo_record *record = check_record(L, check_box(L)->ledger);
    lua_pushstring(L, record->present ? record->file : NULL);
    lua_pushstring(L, record->head.name);
    lua_pushstring(L, record->file);
    return 3;
}

static bool is_alone(const bo_ledger *ledger, const bo_record *record) {
    const char *name = record->head.name;
    ptrdiff_t first = name ? bo_names_get(&ledger->holders, name) : -1;
    return first >= 0 && ledger->records.items[first].namesake < 0;
}

static int by_name(const void *first, const void *second) {
    const bo_record *const *a = first, *const *b = second;
    return strcmp((*a)->head.name, (*b)->head.name);
}

static int l_named(lua_State *L) {
    size_t room = check_box(L)->ledger->records.count, count = 0;
    const bo_record **named = lua_newuserdatauv(L, room * sizeof(void *), 0);
    lua_createtable(L, (int)room, 0);
    const bo_ledger *ledger = check_box(L)->ledger; /* a collection may have closed it */
    for (size_t i = 0; i < room; i++)
        if (is_alone(ledger, &ledger->records.items[i]))
            named[count++] = &ledger->records.items[i];
    qsort((void *)named, count, sizeof(void *), by_name);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, named[i] - ledger->records.items + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_state(lua_State *L) {
    const bo_ledger *ledger = check_box(L)->ledger;
    const bo_record *record = check_record(L, ledger);
    if (!record->present)
        return 0;
    bool alone = is_alone(ledger, record);
    const uint64_t sources[] = {record->hash, record->model, record->head.hash, alone};
    lua_pushinteger(L, (lua_Integer)(bo_hash(BO_HASH_START, sources, sizeof sources) >> 1));
    lua_pushinteger(L, alone ? (lua_Integer)record->head.cases : 0);
    lua_pushboolean(L, alone && record->head.sound);
    return 3;
}

static int l_stamp(lua_State *L) {
    const bo_record *record = check_record(L, check_box(L)->ledger);
    lua_pushinteger(L, (lua_Integer)bo_hash(record->hash, &record->stamp, sizeof record->stamp));
    return 1;
}

static int l_excess(lua_State *L) {
    lua_pushstring(L, check_record(L, check_box(L)->ledger)->head.excess);
    return 1;
}

static int l_faulty(lua_State *L) {
    bo_fitness needed = lua_toboolean(L, 2) ? BO_FIT_TO_COMPARE : BO_FIT_TO_RUN;
    lua_newtable(L);
    const bo_ledger *ledger = check_box(L)->ledger;
    for (size_t i = 0; i < ledger->records.count; i++) {
        const bo_record *record = &ledger->records.items[i];
        if (record->present && !(record->head.fitness >= needed && is_alone(ledger, record))) {
            lua_pushinteger(L, (lua_Integer)i + 1);
            bo_lua_append(L);
        }
    }
    return 1;
}

typedef struct usage {
    const bo_record *record;
    bo_uses uses;
} usage;

static void read_uses(bo_work *work, void *context) {
    usage *job = context;
    if (job->record->digest)
        job->uses = bo_digest_read_uses(work, job->record->digest, job->record->digest_size);
}

static int l_uses(lua_State *L) {
    bo_work *work = bo_lua_scoped_work(L);
    lua_newtable(L);
    usage job = {.record = check_record(L, check_box(L)->ledger)};
    bo_lua_work_run(L, work, read_uses, &job);
    for (size_t i = 0; i < job.uses.count; i++) {
        lua_pushstring(L, job.uses.items[i].name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_users(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    bo_work *work = bo_lua_scoped_work(L);
    lua_newtable(L);
    for (size_t i = 0; i < check_box(L)->ledger->records.count; i++) {
        usage job = {.record = &check_box(L)->ledger->records.items[i]};
        if (job.record->head.refers)
            bo_lua_work_run(L, work, read_uses, &job);
        bool found = false;
        for (size_t j = 0; !found && j < job.uses.count; j++) {
            lua_pushstring(L, job.uses.items[j].name);
            found = lua_rawget(L, 2) != LUA_TNIL;
            lua_pop(L, 1);
        }
        if (found) {
            lua_pushinteger(L, (lua_Integer)i + 1);
            bo_lua_append(L);
        }
    }
    return 1;
}

static int l_holders(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    lua_newtable(L);
    const bo_ledger *ledger = check_box(L)->ledger;
    for (ptrdiff_t at = bo_names_get(&ledger->holders, name); at >= 0;
         at = ledger->records.items[at].namesake) {
        lua_pushstring(L, ledger->records.items[at].file);
        bo_lua_append(L);
    }
    lua_pushinteger(L, (lua_Integer)bo_names_get(&ledger->holders, name) + 1);
    return 2;
}

/* ---- Cases ---- */

static void read_cases(bo_work *work, void *context) {
    ledger_box *box = context;
    if (box->record->digest)
        box->cases = bo_digest_read_cases(work, box->record->digest, box->record->digest_size,
                                          box->ledger->last_label);
}

/* The case that arguments 2 and 3 name, or NULL. It holds until the next call. */
static const bo_digest_case *find_case(lua_State *L, ledger_box *box) {
    const bo_record *record = check_record(L, box->ledger);
    lua_Integer number = luaL_checkinteger(L, 3);
    if (record != box->record || box->changes != box->ledger->changes) {
        bo_arena_free(box->reading.arena);
        box->reading.arena = NULL;
        box->record = record;
        box->changes = box->ledger->changes;
        box->cases = (bo_digest_cases){0};
        bo_lua_work_run(L, &box->reading, read_cases, box);
    }
    return number >= 1 && (size_t)number <= box->cases.count ? &box->cases.items[number - 1] : NULL;
}

static const bo_digest_case *check_case(lua_State *L, ledger_box *box) {
    const bo_digest_case *found = find_case(L, box);
    luaL_argcheck(L, found, 3, "no such case");
    return found;
}

static int l_case(lua_State *L) {
    static const bo_field fields[] = {
        {.name = "properties",
         .type = BO_FIELD_VALUES,
         .offset = offsetof(bo_digest_case, properties)},
        {.name = "path", .type = BO_FIELD_TEXT, .offset = offsetof(bo_digest_case, path)}};
    ledger_box *box = check_box(L);
    const bo_digest_case *found = find_case(L, box);
    if (!found)
        return 0;
    lua_createtable(L, 0, 8);
    bo_lua_set_text(L, "name", box->record->head.name);
    bo_lua_set_text(L, "kind", found->variant ? "variant" : found->tree ? "tree" : "machine");
    bo_lua_set_text(L, "description", *found->description ? found->description : NULL);
    bo_lua_set_number(L, "states", found->graph.node_count);
    bo_lua_set_number(L, "transitions", found->graph.edge_count);
    bo_lua_set_field(L, &fields[0], found);
    if (found->piece)
        bo_lua_set_field(L, &fields[1], found);
    bo_lua_set_index(L, "part", (int)found->piece - 1);
    return 1;
}

static int check_id(lua_State *L) {
    lua_Integer id = luaL_checkinteger(L, 5);
    luaL_argcheck(L, id >= 1 && id <= BO_MAX_TEXT_IDS, 5, "id out of range");
    return (int)id - 1;
}

/* For the cases that are argument 4. */
static bo_label *translation(lua_State *L, const bo_ledger *ledger) {
    size_t size = ((size_t)ledger->last_label + 1) * sizeof(bo_label);
    lua_getiuservalue(L, 1, TARGET);
    lua_getiuservalue(L, 1, TRANSLATION);
    if (lua_rawequal(L, 4, -2) && lua_rawlen(L, -1) >= size)
        return lua_touserdata(L, -1);
    bo_label *labels = memset(lua_newuserdatauv(L, size, 0), 0, size);
    lua_setiuservalue(L, 1, TRANSLATION);
    lua_pushvalue(L, 4);
    lua_setiuservalue(L, 1, TARGET);
    return labels;
}

typedef struct copying {
    const bo_labels *labels;
    bo_label *known;
    const char *name;
    const bo_digest_case *item;
    bo_cases *cases;
    bo_concordance *concordance;
    int id;
} copying;

static bo_label translate(bo_work *work, const copying *job, bo_label label) {
    if (label && !job->known[label])
        bo_check(work,
                 bo_labels_list(bo_cases_labels(job->cases), bo_labels_names(job->labels, label),
                                &job->known[label], work->err));
    return job->known[label];
}

static void copy_graph(bo_work *work, void *context) {
    const copying *job = context;
    const bo_graph *graph = &job->item->graph;
    bo_label *nodes = bo_alloc(work, (size_t)graph->node_count, sizeof *nodes);
    bo_graph_edge *edges = bo_alloc(work, (size_t)graph->edge_count, sizeof *edges);
    for (int i = 0; i < graph->node_count; i++)
        nodes[i] = translate(work, job, graph->nodes[i]);
    for (int i = 0; i < graph->edge_count; i++) {
        edges[i] = graph->edges[i];
        edges[i].label = translate(work, job, edges[i].label);
    }
    bo_graph copy = {nodes, edges, graph->node_count, graph->edge_count};
    if (job->concordance) {
        const unsigned char *bytes = job->item->wording;
        bo_reader in = {work, "index", bytes, bytes + job->item->wording_size, 0, 0};
        bo_wording wording = bo_get_wording(&in, &copy);
        bo_concordance_set(work, job->concordance, job->id, job->name, &copy, &wording);
    } else {
        bo_check(work, bo_cases_set(job->cases, job->id, job->name, &copy, work->err));
    }
}

static int l_copy_graph(lua_State *L) {
    ledger_box *box = check_box(L);
    copying job = {.id = check_id(L), .labels = box->ledger->labels};
    bool even_graphless = lua_toboolean(L, 6);
    job.known = translation(L, box->ledger);
    job.cases = bo_lua_check_cases(L, 4);
    job.concordance = bo_lua_check_box(L, 4)->concordance;
    job.item = check_case(L, box);
    job.name = box->record->head.name;
    bool graphless = job.item->graphless;
    bo_error err;
    if ((!graphless || even_graphless) && bo_work_alone(copy_graph, &job, NULL, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_pushstring(L, graphless ? "graphless" : "flat");
    lua_pushboolean(L, job.item->variant);
    return 2;
}

static int l_copy_words(lua_State *L) {
    const char *words = check_case(L, check_box(L))->words;
    bo_error err;
    bo_status status =
        bo_text_index_set_lines(bo_lua_check_texts(L, 4), (size_t)check_id(L), words, &err);
    return bo_lua_outcome(L, status, &err);
}

void bo_lua_open_ledger(lua_State *L) {
    static const luaL_Reg methods[] = {{"refresh", l_refresh},
                                       {"glance", l_glance},
                                       {"lay", l_lay},
                                       {"lift", l_lift},
                                       {"digest_laid", l_digest_laid},
                                       {"users", l_users},
                                       {"save", l_save},
                                       {"file", l_file},
                                       {"named", l_named},
                                       {"state", l_state},
                                       {"stamp", l_stamp},
                                       {"excess", l_excess},
                                       {"faulty", l_faulty},
                                       {"uses", l_uses},
                                       {"holders", l_holders},
                                       {"case", l_case},
                                       {"copy_graph", l_copy_graph},
                                       {"copy_words", l_copy_words},
                                       {"close", l_close},
                                       {NULL, NULL}};
    bo_lua_class(L, LEDGER, l_close, methods);
    bo_lua_set_function(L, "ledger", l_ledger);
}
