/* Two graphs and the costs between them, in the one form that every method solves.
 *
 * Start from deleting all of `a` and inserting all of `b`. Pairing two nodes or two edges then adds
 * a net cost: the change, less the deletion and the insertion that it spares. In that form the
 * graphs can trade places, so the smaller gives the rows and the other the columns, and a mapping
 * gives every row a column. Where some pair of nodes would cost more than it spares, each row also
 * has a spare column of its own, which leaves it unpaired. */
#ifndef BO_PROBLEM_H
#define BO_PROBLEM_H

#include "assign.h"
#include "side.h"

/* Edges of one graph, by index. */
typedef struct bo_group {
    int *edges;
    int count;
} bo_group;

typedef struct bo_problem {
    bo_scratch *scratch;
    const bo_labels *labels;
    const bo_match_options *options;
    bo_side rows, cols;
    bool turned;     /* the rows are `b` */
    double base;     /* the cost of pairing nothing */
    double *nodes;   /* the net cost of each row at each column; INFINITY at another's spare */
    double *bundles; /* of each kind of the rows' with each of the columns'; never above 0 */

    bo_solver solver;
    uint64_t next_poll; /* against `solver.work`, where all work is counted */

    bo_group row_group, col_group; /* what bo_problem_pair_groups works on */
    int *partners;                 /* and leaves: for each of `row_group`, an edge or -1 */
    double *group_costs;
    int group_room;
} bo_problem;

/* How far a label of `a` is from one of `b` under those options, from 0 to 1. Raises. */
double bo_label_difference(bo_work *work, const bo_labels *labels, const bo_match_options *options,
                           bool nodes, bo_label a, bo_label b);

/* Needs `scratch`, `labels` and `options` to be set. */
void bo_problem_init(bo_problem *problem, const bo_graph *a, const bo_graph *b);

/* The cost of changing a node, or an edge, of the rows into one of the columns. */
double bo_problem_node_change(const bo_problem *problem, int row, int col);
double bo_problem_edge_change(const bo_problem *problem, int row_edge, int col_edge);

/* Adds a bundle, given by its first edge, to a group. */
void bo_group_add(bo_group *group, const bo_side *side, int bundle);

/* Pairs the two groups one to one, and returns the least net cost. */
double bo_problem_pair_groups(bo_problem *problem);
/* The same, after making each group one bundle. */
double bo_problem_pair_bundles(bo_problem *problem, int row_bundle, int col_bundle);

/* The net cost of a mapping. */
double bo_problem_price(const bo_problem *problem, const int *mapping);

/* Counts work, and raises if the caller wants to stop. */
void bo_problem_spend(bo_problem *problem, int steps);

static inline const double *bo_problem_kind_costs(const bo_problem *problem, int row_kind) {
    return problem->bundles + (ptrdiff_t)row_kind * problem->cols.kind_count;
}

/* The net cost of two nodes together with their self-loops. */
static inline double bo_problem_cell(const bo_problem *problem, int row, int col) {
    const double *loops =
        bo_problem_kind_costs(problem, bo_side_kind(&problem->rows, row, BO_OUTGOING, row));
    return problem->nodes[row * problem->cols.size + col] +
           loops[bo_side_kind(&problem->cols, col, BO_OUTGOING, col)];
}

/* ---- The methods. Each fills in a mapping. ---- */

void bo_match_identity(bo_problem *problem, int *mapping);

/* Returns INFINITY if the mapping is the best; otherwise a net cost that no mapping is below. */
double bo_match_exactly(bo_problem *problem, int *mapping, bool *approximate);

/* Moves and swaps rows while that lowers the cost. */
void bo_mapping_improve(bo_problem *problem, int *mapping, int *row_at);

/* Lists the edits of a mapping, and adds them up. */
void bo_mapping_explain(bo_problem *problem, const int *mapping, bo_match *match);

#endif
