/* A graph arranged for matching.
 *
 * The edges from one node to one node are a bundle, and bundles with the same labels are of one
 * kind. Flattening copies transitions, so kinds are far fewer than edges. Kind 0 has no edges. */
#ifndef BO_SIDE_H
#define BO_SIDE_H

#include "boceto/similarity.h"
#include "scratch.h"

enum { BO_OUTGOING, BO_INCOMING };

typedef struct bo_link {
    int node, kind;
} bo_link;

typedef struct bo_side {
    const bo_graph *graph;
    int size; /* the nodes, then spare ones with no edges */
    int kind_count;
    int *sample;      /* for each kind, the first edge of one such bundle */
    int *next;        /* for each edge, the next of its bundle in order of label, or -1 */
    uint16_t *first;  /* for each two nodes, 1 + the first edge between them */
    uint16_t *kind;   /* and their bundle's kind */
    bo_link *links;   /* each node's outgoing bundles and then its incoming ones, without loops */
    int *links_start; /* where each of those runs begins */
} bo_side;

/* Raises if the graph is past a limit, or has an edge to nowhere. */
void bo_side_init(bo_side *side, bo_scratch *scratch, const bo_graph *graph, int spare);

/* The first edge of a bundle, or -1. */
static inline int bo_side_bundle(const bo_side *side, int from, int to) {
    return side->first[from * side->size + to] - 1;
}

/* The kind of the bundle that leaves `node` for `other`, or comes from it. */
static inline int bo_side_kind(const bo_side *side, int node, int direction, int other) {
    return side
        ->kind[direction == BO_OUTGOING ? node * side->size + other : other * side->size + node];
}

typedef struct bo_links {
    const bo_link *begin, *end;
} bo_links;

static inline bo_links bo_side_links(const bo_side *side, int node, int direction) {
    const int *start = &side->links_start[2 * node + direction];
    return (bo_links){side->links + start[0], side->links + start[1]};
}

#endif
