#include "graph_bytes.h"

static bo_label through(const bo_label *table, size_t label) {
    return table ? table[label] : (bo_label)label;
}

void bo_put_graph(bo_writer *out, const bo_graph *graph, const bo_label *stored) {
    bo_put_number(out, (size_t)graph->node_count);
    bo_put_number(out, (size_t)graph->edge_count);
    for (int i = 0; i < graph->node_count; i++)
        bo_put_number(out, through(stored, graph->nodes[i]));
    for (int i = 0; i < graph->edge_count; i++) {
        bo_put_number(out, (size_t)graph->edges[i].from);
        bo_put_number(out, (size_t)graph->edges[i].to);
        bo_put_number(out, through(stored, graph->edges[i].label));
    }
}

bo_graph bo_get_graph(bo_reader *in, const bo_label *labels, size_t count, bo_label *nodes,
                      bo_graph_edge *edges) {
    size_t node_count = bo_get_below(in, BO_MAX_NODES + 1);
    size_t edge_count = bo_get_below(in, BO_MAX_EDGES + 1);
    nodes = nodes ? nodes : bo_alloc(in->work, node_count, sizeof *nodes);
    edges = edges ? edges : bo_alloc(in->work, edge_count, sizeof *edges);
    for (size_t i = 0; i < node_count; i++)
        nodes[i] = through(labels, bo_get_below(in, count));
    for (size_t i = 0; i < edge_count; i++) {
        edges[i].from = (int)bo_get_below(in, node_count);
        edges[i].to = (int)bo_get_below(in, node_count);
        edges[i].label = through(labels, bo_get_below(in, count));
    }
    return (bo_graph){nodes, edges, (int)node_count, (int)edge_count};
}
