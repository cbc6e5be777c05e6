#include "side.h"

/* Chains each edge into its bundle. */
static void gather(bo_side *side, bo_work *work) {
    const bo_graph *graph = side->graph;
    for (int e = 0; e < graph->edge_count; e++) {
        bo_graph_edge edge = graph->edges[e];
        if (edge.from < 0 || edge.from >= graph->node_count || edge.to < 0 ||
            edge.to >= graph->node_count)
            bo_raise(work, BO_ERROR_INVALID, "edge %d joins a node that is not there", e + 1);
        int before = -1, after = bo_side_bundle(side, edge.from, edge.to);
        while (after >= 0 && graph->edges[after].label <= edge.label)
            before = after, after = side->next[after];
        side->next[e] = after;
        if (before >= 0)
            side->next[before] = e;
        else
            side->first[edge.from * side->size + edge.to] = (uint16_t)(e + 1);
    }
}

static bool alike(const bo_side *side, int a, int b) {
    const bo_graph_edge *edges = side->graph->edges;
    while (a >= 0 && b >= 0 && edges[a].label == edges[b].label)
        a = side->next[a], b = side->next[b];
    return a < 0 && b < 0;
}

static int kind_of(bo_side *side, bo_work *work, int bundle) {
    for (int kind = 1; kind < side->kind_count; kind++)
        if (alike(side, side->sample[kind], bundle))
            return kind;
    int width = 0;
    for (int e = bundle; e >= 0; e = side->next[e])
        width++;
    if (width > BO_MAX_PARALLEL)
        bo_raise(work, BO_ERROR_LIMIT,
                 "more than %d transitions join the same two states (merge some with 'or')",
                 BO_MAX_PARALLEL);
    side->sample[side->kind_count] = bundle;
    return side->kind_count++;
}

static bool is_link(const bo_side *side, int e) {
    bo_graph_edge edge = side->graph->edges[e];
    return edge.from != edge.to && bo_side_bundle(side, edge.from, edge.to) == e;
}

/* A counting sort: each run's end is found first, and filling it backwards leaves its start. */
static void link_up(bo_side *side) {
    const bo_graph *graph = side->graph;
    int *start = side->links_start;
    for (int e = 0; e < graph->edge_count; e++)
        if (is_link(side, e)) {
            start[2 * graph->edges[e].from + BO_OUTGOING]++;
            start[2 * graph->edges[e].to + BO_INCOMING]++;
        }
    for (int run = 1; run <= 2 * side->size; run++)
        start[run] += start[run - 1];
    for (int e = 0; e < graph->edge_count; e++)
        if (is_link(side, e)) {
            int from = graph->edges[e].from, to = graph->edges[e].to;
            int kind = bo_side_kind(side, from, BO_OUTGOING, to);
            side->links[--start[2 * from + BO_OUTGOING]] = (bo_link){to, kind};
            side->links[--start[2 * to + BO_INCOMING]] = (bo_link){from, kind};
        }
}

void bo_side_init(bo_side *side, bo_scratch *scratch, const bo_graph *graph, int spare) {
    int size = graph->node_count + spare, edges = graph->edge_count;
    *side = (bo_side){.graph = graph, .size = size, .kind_count = 1};
    side->sample = BO_TAKE(scratch, edges + 1, int);
    side->next = BO_TAKE(scratch, edges, int);
    side->first = BO_TAKE(scratch, size * size, uint16_t);
    side->kind = BO_TAKE(scratch, size * size, uint16_t);
    side->links = BO_TAKE(scratch, 2 * edges, bo_link);
    side->links_start = BO_TAKE(scratch, 2 * size + 1, int);
    side->sample[0] = -1;

    gather(side, &scratch->work);
    for (int e = 0; e < edges; e++) {
        bo_graph_edge edge = graph->edges[e];
        if (bo_side_bundle(side, edge.from, edge.to) == e)
            side->kind[edge.from * size + edge.to] = (uint16_t)kind_of(side, &scratch->work, e);
    }
    link_up(side);
}
