/* What a debugger and a report call the parts of a plan: core.places and core.coverage. */
#include "binding.h"
#include "model/names.h"
#include "model/part.h"

#include <string.h>

typedef struct place {
    const bo_part *part;
    size_t number;     /* in the program */
    const char *step;  /* of a state or a node: its name, with #N if an earlier sibling has that */
    const char *label; /* NULL while nothing on the way to it is shown */
    int depth;         /* the length of its path */
} place;

typedef struct chart {
    const bo_plan *plan;
    place *by_index, **by_number; /* the second from 0, and so with parents first */
} chart;

/* A machine that is a whole behaviour has no name of its own in a path. */
static bool is_shown(const bo_part *part) {
    return part->kind != BO_MACHINE ||
           (part->parent && strcmp(part->name, part->parent->name) != 0);
}

/* A state or a node, and not a step, a guard or a marker. */
static bool is_place(const place *at) {
    return at->step && is_shown(at->part) && !at->part->marker;
}

static const char *joined(bo_work *work, const char *label, const char *step) {
    char *text = bo_alloc(work, strlen(label) + strlen(step) + 2, 1);
    stpcpy(stpcpy(stpcpy(text, label), "/"), step);
    return text;
}

static void name_inner(bo_work *work, const chart *c, const bo_part *part) {
    bo_part *tree = part->tree;
    bo_parts inner = tree ? (bo_parts){&tree, 1} : part->children;
    bo_names earlier = {0};
    for (size_t i = 0; i < inner.count; i++) {
        const char *name = inner.items[i]->name;
        ptrdiff_t rank = ++*bo_names_at(work, &earlier, name) + 1;
        c->by_index[inner.items[i]->index].step =
            rank > 1 ? bo_format(work, "%s#%td", name, rank) : name;
    }
}

static void draw(bo_work *work, void *context) {
    chart *c = context;
    size_t count = c->plan->parts.count, *numbers = bo_alloc(work, 2 * count, sizeof *numbers);
    bo_plan_number(c->plan, numbers);
    c->by_index = bo_alloc(work, count, sizeof *c->by_index);
    c->by_number = bo_alloc(work, count, sizeof(place *));
    c->by_index[c->plan->root->index].step = c->plan->root->name;
    for (size_t i = 0; i < count; i++) {
        const bo_part *part = c->plan->parts.items[i];
        place *at = &c->by_index[i], outer = part->parent ? c->by_index[part->parent->index] : *at;
        *at = (place){part, numbers[i], at->step, outer.label, outer.depth};
        c->by_number[at->number - 1] = at;
        if (is_shown(part)) {
            const char *step = at->step ? at->step : part->name;
            at->label = outer.label ? joined(work, outer.label, step) : step;
            at->depth++;
        }
        if (at->step)
            name_inner(work, c, part);
    }
}

/* Of the plan that is the first argument. It lasts as long as the call. */
static chart check_chart(lua_State *L) {
    chart c = {.plan = bo_lua_check_plan(L, 1)};
    luaL_argcheck(L, c.plan->purpose == BO_FOR_RUNNING, 1, "the plan was not made for running");
    bo_lua_work_run(L, bo_lua_scoped_work(L), draw, &c);
    return c;
}

static void push_path(lua_State *L, const place *at) {
    int depth = at->depth;
    lua_createtable(L, depth, 0);
    for (const bo_part *part = at->part; part; part = part->parent) {
        if (is_shown(part)) {
            lua_pushstring(L, part->name);
            lua_rawseti(L, -2, depth--);
        }
    }
}

static int l_places(lua_State *L) {
    chart c = check_chart(L);
    lua_createtable(L, (int)c.plan->parts.count, 0);
    for (size_t i = 0; i < c.plan->parts.count; i++) {
        lua_createtable(L, 0, 3);
        push_path(L, c.by_number[i]);
        lua_setfield(L, -2, "path");
        bo_lua_set_text(L, "label", c.by_number[i]->label);
        bo_lua_set_flag(L, "is_place", is_place(c.by_number[i]));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* ---- Coverage ---- */

enum { COUNTS = 2, WITHOUT };

typedef struct tally {
    int items; /* where their list is on the stack */
    lua_Integer covered, total;
} tally;

static lua_Integer count_of(lua_State *L, const place *at, size_t transition) {
    lua_rawgeti(L, COUNTS, (lua_Integer)at->number | (lua_Integer)transition << 32);
    lua_Integer count = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return count;
}

/* Pushes a new item of the tally. Its path is on top of the stack. */
static void push_item(lua_State *L, tally *to, const place *at, size_t transition, bo_place where) {
    lua_Integer count = count_of(L, at, transition);
    lua_createtable(L, 0, transition ? 9 : 6);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "path");
    bo_lua_set_text(L, "label", at->label);
    bo_lua_set_text(L, "file", where.file && *where.file ? where.file : NULL);
    bo_lua_set_index(L, "line", where.line - 1);
    bo_lua_set_number(L, "count", (double)count);
    lua_pushvalue(L, -1);
    lua_rawseti(L, to->items, ++to->total);
    to->covered += count > 0;
}

static void add_edges(lua_State *L, const chart *c, tally *to, const place *at) {
    for (size_t i = 0; i < at->part->edges.count; i++) {
        const bo_edge *edge = &at->part->edges.items[i];
        const char *when = edge->source->when;
        push_item(L, to, at, i + 1, edge->place);
        bo_lua_set_text(L, "kind", "transition");
        bo_lua_set_index(L, "transition", (int)i);
        bo_lua_set_text(L, "target", edge->to ? c->by_index[edge->to->index].label : NULL);
        bo_lua_set_text(L, "when", when && *when ? when : NULL);
        if (edge->source->on.count)
            bo_lua_set_texts(L, "on", edge->source->on);
        lua_pop(L, 1);
    }
}

static tally push_tally(lua_State *L) {
    lua_newtable(L);
    return (tally){.items = lua_gettop(L)};
}

static void set_tally(lua_State *L, const char *key, tally done) {
    lua_createtable(L, 0, 3);
    bo_lua_set_number(L, "covered", (double)done.covered);
    bo_lua_set_number(L, "total", (double)done.total);
    lua_pushvalue(L, done.items);
    lua_setfield(L, -2, "items");
    lua_setfield(L, -2, key);
}

static int l_coverage(lua_State *L) {
    luaL_checktype(L, COUNTS, LUA_TTABLE);
    const char *without = luaL_optstring(L, WITHOUT, "");
    chart c = check_chart(L);
    tally states = push_tally(L), transitions = push_tally(L), nodes = push_tally(L);
    lua_newtable(L); /* the behaviours that were entered */
    for (size_t i = 0; i < c.plan->parts.count; i++) {
        const place *at = c.by_number[i];
        if (at->part->use && count_of(L, at, 0)) {
            lua_pushstring(L, at->part->use);
            bo_lua_append(L);
        }
        if (!is_place(at) || at->part->disabled)
            continue;
        bool is_state = at->part->kind == BO_STATE;
        const char *kind = is_state ? "state" : bo_kind_words[at->part->kind];
        push_path(L, at);
        if (strcmp(kind, without) != 0) {
            push_item(L, is_state ? &states : &nodes, at, 0, at->part->place);
            bo_lua_set_text(L, "kind", kind);
            lua_pop(L, 1);
        }
        add_edges(L, &c, &transitions, at);
        lua_pop(L, 1);
    }
    lua_createtable(L, 0, 4);
    set_tally(L, "states", states);
    set_tally(L, "transitions", transitions);
    set_tally(L, "nodes", nodes);
    lua_insert(L, -2);
    return 2;
}

void bo_lua_open_places(lua_State *L) {
    bo_lua_set_function(L, "places", l_places);
    bo_lua_set_function(L, "coverage", l_coverage);
}
