/* A sketch, prepared for the bounds: tables.c fills this in, and bounds.c reads it. */
#ifndef BO_TABLES_H
#define BO_TABLES_H

#include "bounds.h"
#include "vector.h"

enum {
    GRAINS = 60,    /* in the dearest change, so that most Jaccard distances are whole */
    NODE_MOST = 63, /* two nodes and an edge must fit in a byte */
    EDGE_MOST = 129,
    MAX_LANES = 128, /* a larger sketch is bounded by so many of its edges */
    MAX_ENDS = 2 * MAX_LANES,
    MAX_FORESTS = 5
};

_Static_assert((MAX_ENDS * NODE_MOST) + (MAX_LANES * EDGE_MOST) < INT16_MAX,
               "a bound fits 16 bits");

/* The edge of the sketch at the same position or, after the edges, a node that has none. */
typedef struct lane {
    int from, to; /* among `ends` */
} lane;

/* Adds the cost of a lane, and of all that hangs from its child, to its parent. */
typedef struct step {
    int lane, parent, child; /* the child is -1 if the lane is not in the spanning forest */
} step;

typedef struct forest {
    step steps[MAX_LANES]; /* one for each lane that is an edge, leaves first */
    int roots[MAX_ENDS];
    int root_count;
} forest;

/* What sixteen lanes cost, in grains, and never more than their deletion. */
typedef struct band {
    bo_vector *sources, *targets; /* at each kind of node: the lane's share of its ends' costs */
    bo_vector *edges;             /* at each kind of edge */
    bo_vector lost_source, lost_target, lost_edge;
} band;

struct bo_bounds {
    bo_cases *cases;
    const bo_graph *sketch;
    const bo_match_options *options;
    double grain;

    lane lanes[MAX_LANES];
    int ends[MAX_ENDS]; /* the nodes that the lanes touch */
    int lane_count, end_count, band_count;
    band bands[MAX_LANES / BO_LANES];
    uint8_t *node_costs; /* of each end at each kind of node */
    bo_clause clauses[MAX_ENDS + MAX_LANES];
    int clause_count;

    forest forests[MAX_FORESTS];
    int forest_count, step_count;
    int *subtrees, *best; /* for each end, and for one step, the cost at each node of a case */
};

static inline int least(int a, int b) {
    return a < b ? a : b;
}

#endif
