/* A sketch, prepared for the bounds: tables.c fills this in, and bounds.c and placings.c read it.
 */
#ifndef BO_TABLES_H
#define BO_TABLES_H

#include "bounds.h"
#include "vector.h"

enum {
    NODE_MOST = 63, /* two nodes and an edge must fit in a byte */
    EDGE_MOST = 129,
    MAX_LANES = 128, /* a larger sketch is bounded by so many of its edges */
    MAX_ENDS = 2 * MAX_LANES,
    MAX_FORESTS = 5,
    MAX_PLACES = 64, /* the nodes of a case that placings.c takes on */
    MAX_TIERS = 4    /* clauses for one node */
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

/* An end, after those that it hangs from. */
typedef struct turn {
    int end, step;                  /* by which it hangs, or -1 for a root */
    int first_closed, closed_count; /* the steps outside the forest that join it to earlier ends */
} turn;

typedef struct forest {
    step steps[MAX_LANES]; /* one for each link, leaves first */
    turn turns[MAX_ENDS];
    int closed[MAX_LANES];
    int root_count;
} forest;

/* What sixteen lanes cost, in grains, and never more than their deletion. */
typedef struct band {
    bo_vector *sources, *targets; /* at each kind of node: the lane's share of its ends' costs */
    bo_vector *edges;             /* at each kind of edge */
    bo_vector *bundles;           /* room for one case: at the best link of each */
    bo_vector lost_source, lost_target, lost_edge;
} band;

/* Some kinds, and their labels. */
typedef struct roster {
    uint32_t *kinds;
    bo_label *labels;
    uint8_t *grains; /* how far each is from one label of the sketch */
    size_t count;
} roster;

struct bo_bounds {
    bo_cases *cases;
    const bo_query *query;
    const bo_graph *sketch;
    const bo_match_options *options;
    double grain;

    lane lanes[MAX_LANES];
    int ends[MAX_ENDS]; /* the nodes that the lanes touch */
    int lane_count, end_count, band_count;
    band bands[MAX_LANES / BO_LANES];
    uint8_t *node_costs; /* of each end at each kind of node */
    bo_clause *clauses;
    int clause_count;
    int unavoidable;        /* grains that every case costs, which are in no other clause */
    roster nodes, edges[2]; /* the edges by whether they are loops; only for `differences` */

    forest forests[MAX_FORESTS];
    int forest_count, step_count, link_count; /* the lanes that are edges, and no loops either */

    /* Room for one case. Of each end, its cost at each node: alone, and with what hangs from it. */
    int *alone, *subtrees;
    int *estimates; /* of each step, with its child, at each node of its parent */
    bo_vector *loops;
    bo_case_edge *links;
    bo_case_edge *case_loops;
    uint16_t *bundle_of; /* by pair of nodes; 0 if no link joins them */
};

/* A case, unpacked for all the forests. */
typedef struct terrain {
    size_t size, link_count; /* its nodes, and its edges that are no loops, which are in `links` */
} terrain;

/* False if every mapping costs more than `enough`. `chosen` was mapped last, for those `grains`. */
bool bo_may_fit(const bo_bounds *bounds, terrain ground, const forest *chosen, int grains,
                int enough);

static inline int least(int a, int b) {
    return a < b ? a : b;
}

static inline int least_of(const int *costs, size_t count) {
    int lowest = costs[0];
    for (size_t v = 1; v < count; v++)
        lowest = least(lowest, costs[v]);
    return lowest;
}

#endif
