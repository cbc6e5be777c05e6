#include "cases.h"

#include <stdlib.h>
#include <string.h>

bo_cases *bo_cases_new(void) {
    bo_cases *cases = calloc(1, sizeof *cases);
    if (!cases)
        return NULL;
    cases->labels = bo_labels_new();
    cases->matcher = bo_matcher_new(cases->labels);
    if (cases->labels && cases->matcher)
        return cases;
    bo_cases_free(cases);
    return NULL;
}

static void free_kinds(bo_kinds *kinds) {
    free(kinds->keys);
    free(kinds->numbers);
}

void bo_cases_free(bo_cases *cases) {
    if (!cases)
        return;
    bo_scratch_free(&cases->scratch);
    bo_matcher_free(cases->matcher);
    bo_labels_free(cases->labels);
    free_kinds(&cases->node_kinds);
    free_kinds(&cases->edge_kinds);
    free_kinds(&cases->sensor_kinds);
    free(cases->sensors);
    free(cases->blocks);
    free(cases->items);
    free(cases->pool);
    free(cases);
}

bo_labels *bo_cases_labels(const bo_cases *cases) {
    return cases->labels;
}

static size_t kinds_bytes(const bo_kinds *kinds) {
    return (kinds->key_room + kinds->number_room) * sizeof(uint32_t);
}

bo_census bo_cases_census(const bo_cases *cases) {
    size_t bytes = cases->pool_room * sizeof *cases->pool + cases->item_room * sizeof(bo_case) +
                   cases->block_room * sizeof(bo_block) + cases->sensor_room * sizeof(uint64_t) +
                   kinds_bytes(&cases->node_kinds) + kinds_bytes(&cases->edge_kinds) +
                   kinds_bytes(&cases->sensor_kinds);
    return (bo_census){cases->count, cases->span, cases->vacant, bytes};
}

/* ---- Reading ---- */

const char *bo_cases_name(const bo_cases *cases, int id) {
    if (id < 0 || id >= cases->span || !cases->items[id].present)
        return NULL;
    bo_case item = cases->items[id];
    return (const char *)(bo_case_nodes(cases, item) + item.node_count);
}

const bo_graph *bo_cases_graph(bo_cases *cases, int id) {
    if (!bo_cases_name(cases, id))
        return NULL;
    bo_case item = cases->items[id];
    const uint32_t *nodes = bo_case_nodes(cases, item);
    for (size_t v = 0; v < item.node_count; v++)
        cases->nodes[v] = cases->node_kinds.keys[nodes[v]] / 2;
    for (size_t e = 0; e < item.edge_count; e++) {
        bo_case_edge edge = bo_case_edge_at(cases, item, e);
        cases->edges[e] =
            (bo_graph_edge){(int)edge.from, (int)edge.to, cases->edge_kinds.keys[edge.kind] / 2};
    }
    cases->graph = (bo_graph){cases->nodes, cases->edges, item.node_count, item.edge_count};
    return &cases->graph;
}

/* ---- Changing ---- */

/* Gives an array room for `needed` items. The new ones are zero. */
static void *reserve(bo_work *work, void *items, size_t *room, size_t needed, size_t size) {
    if (needed <= *room)
        return items;
    size_t larger = needed + needed / 8;
    char *moved = bo_need(work, realloc(items, larger * size));
    memset(moved + *room * size, 0, (larger - *room) * size);
    *room = larger;
    return moved;
}

static uint32_t kind_of(bo_work *work, bo_kinds *kinds, bo_label label, bool loop) {
    size_t key = 2 * (size_t)label + loop;
    kinds->numbers = reserve(work, kinds->numbers, &kinds->number_room, key + 1, sizeof(uint32_t));
    if (!kinds->numbers[key]) {
        kinds->keys =
            reserve(work, kinds->keys, &kinds->key_room, kinds->count + 1, sizeof(uint32_t));
        kinds->keys[kinds->count] = (uint32_t)key;
        kinds->numbers[key] = (uint32_t)++kinds->count;
    }
    return kinds->numbers[key] - 1;
}

uint64_t bo_cases_sensors(bo_work *work, bo_cases *cases, bo_label label) {
    bo_texts names = bo_labels_names(cases->labels, label);
    uint64_t columns = 0;
    for (size_t i = 0; i < names.count && names.items[i][0] != BO_UNSENSED; i++) {
        bo_label alone = 0;
        bo_check(work,
                 bo_labels_list(cases->labels, (bo_texts){&names.items[i], 1}, &alone, work->err));
        uint32_t kind = kind_of(work, &cases->sensor_kinds, alone, false);
        columns |= UINT64_C(1) << kind % BO_SENSOR_COLUMNS;
    }
    return columns;
}

/* The sensors come first, so that no failure leaves a kind without them. */
static uint32_t edge_kind_of(bo_work *work, bo_cases *cases, bo_graph_edge edge) {
    bo_kinds *kinds = &cases->edge_kinds;
    ptrdiff_t known = bo_kinds_find(kinds, edge.label, edge.from == edge.to);
    if (known >= 0)
        return (uint32_t)known;
    cases->sensors =
        reserve(work, cases->sensors, &cases->sensor_room, kinds->count + 1, sizeof(uint64_t));
    cases->sensors[kinds->count] = bo_cases_sensors(work, cases, edge.label);
    return kind_of(work, kinds, edge.label, edge.from == edge.to);
}

static size_t words_of(bo_case item, const char *name) {
    return ((size_t)item.edge_count << item.wide) + item.node_count +
           strlen(name) / sizeof(uint32_t) + 1;
}

/* Closes the gaps that removed cases left. Without the memory for that, they stay. */
static void compact(bo_cases *cases) {
    size_t room = cases->used - cases->wasted + 1, used = 0;
    uint32_t *pool = malloc(room * sizeof *pool);
    if (!pool)
        return;
    for (int id = 0; id < cases->span; id++) {
        bo_case *item = &cases->items[id];
        if (!item->present)
            continue;
        size_t words = words_of(*item, bo_cases_name(cases, id));
        memcpy(pool + used, cases->pool + item->at, words * sizeof *pool);
        item->at = (uint32_t)used;
        used += words;
    }
    free(cases->pool);
    cases->pool = pool;
    cases->pool_room = room;
    cases->used = used;
    cases->wasted = 0;
}

static void vacate(bo_cases *cases, int id) {
    const char *name = bo_cases_name(cases, id);
    if (!name)
        return;
    cases->wasted += words_of(cases->items[id], name);
    cases->items[id].present = false;
    cases->count--;
    bo_sieve_clear(cases->blocks, id);
}

static void tidy(bo_cases *cases) {
    while (bo_cases_name(cases, cases->vacant))
        cases->vacant++;
    if (cases->wasted > cases->used / 4 + (size_t)cases->span)
        compact(cases);
}

void bo_cases_remove(bo_cases *cases, int id) {
    vacate(cases, id);
    if (id >= 0 && id < cases->vacant)
        cases->vacant = id;
    tidy(cases);
}

typedef struct request {
    bo_cases *cases;
    int id;
    const char *name;
    const bo_graph *graph;
} request;

/* Checks a graph, and gives each of its edges a kind. */
static bo_case measure(bo_work *work, bo_cases *cases, const bo_graph *graph) {
    int nodes = graph->node_count;
    if (nodes < 0 || nodes > BO_MAX_NODES || graph->edge_count < 0 ||
        graph->edge_count > BO_MAX_EDGES)
        bo_raise(work, BO_ERROR_LIMIT,
                 "a graph has %d nodes and %d edges (at most %d and %d can be searched)", nodes,
                 graph->edge_count, BO_MAX_NODES, BO_MAX_EDGES);
    bool wide = nodes > 0x100;
    for (int e = 0; e < graph->edge_count; e++) {
        bo_graph_edge edge = graph->edges[e];
        if (edge.from < 0 || edge.from >= nodes || edge.to < 0 || edge.to >= nodes)
            bo_raise(work, BO_ERROR_INVALID, "edge %d joins a node that is not there", e + 1);
        wide |= edge_kind_of(work, cases, edge) > 0xffff;
    }
    return (bo_case){(uint32_t)cases->used, (uint16_t)nodes, (uint16_t)graph->edge_count, true,
                     wide};
}

static void pack(bo_work *work, bo_cases *cases, bo_case item, const bo_graph *graph) {
    uint32_t *word = cases->pool + item.at;
    for (int e = 0; e < graph->edge_count; e++) {
        uint32_t from = (uint32_t)graph->edges[e].from, to = (uint32_t)graph->edges[e].to;
        uint32_t kind = edge_kind_of(work, cases, graph->edges[e]);
        if (item.wide)
            *word++ = from | to << 16;
        *word++ = item.wide ? kind : from | to << 8 | kind << 16;
    }
    for (int v = 0; v < graph->node_count; v++)
        *word++ = kind_of(work, &cases->node_kinds, graph->nodes[v], false);
}

static void mark(bo_cases *cases, int id) {
    bo_case item = cases->items[id];
    uint64_t sensors = 0;
    for (size_t v = 0; v < item.node_count; v++)
        bo_sieve_mark(cases->blocks, id, bo_node_column(bo_case_nodes(cases, item)[v]));
    for (size_t e = 0; e < item.edge_count; e++) {
        uint32_t kind = bo_case_edge_at(cases, item, e).kind;
        bo_sieve_mark(cases->blocks, id, bo_edge_column(kind));
        sensors |= cases->sensors[kind];
    }
    for (; sensors; sensors &= sensors - 1)
        bo_sieve_mark(cases->blocks, id, bo_lowest_bit(sensors));
}

static void set(bo_work *work, void *context) {
    const request *job = context;
    bo_cases *cases = job->cases;
    bo_case item = measure(work, cases, job->graph);
    const char *name = bo_copy(work, job->name, strlen(job->name)); /* it may be in the pool */
    size_t end = cases->used + words_of(item, name);
    if (job->id < 0 || job->id >= BO_MAX_CASES || end > UINT32_MAX)
        bo_raise(work, BO_ERROR_LIMIT, "there is no room for case %d (split the library)", job->id);
    cases->items = reserve(work, cases->items, &cases->item_room, (size_t)job->id + 1, sizeof item);
    cases->pool = reserve(work, cases->pool, &cases->pool_room, end, sizeof *cases->pool);
    cases->blocks = reserve(work, cases->blocks, &cases->block_room, (size_t)job->id / BO_BLOCK + 1,
                            sizeof(bo_block));
    pack(work, cases, item, job->graph);
    memcpy(bo_case_nodes(cases, item) + item.node_count, name, strlen(name) + 1);

    vacate(cases, job->id);
    cases->items[job->id] = item;
    mark(cases, job->id);
    cases->used = end;
    cases->count++;
    if (item.node_count > cases->most_nodes)
        cases->most_nodes = item.node_count;
    if (item.edge_count > cases->most_edges)
        cases->most_edges = item.edge_count;
    if (job->id >= cases->span)
        cases->span = job->id + 1;
    tidy(cases);
}

bo_status bo_cases_set(bo_cases *cases, int id, const char *name, const bo_graph *graph,
                       bo_error *err) {
    return bo_work_alone(set, &(request){cases, id, name, graph}, NULL, err);
}
