/* eCo's two approximations: one assignment of the nodes, whose edges then follow. */
#include "problem.h"

#include <string.h>

static void group_edges_at(bo_group *group, const bo_side *side, int node, int direction) {
    group->count = 0;
    bo_links links = bo_side_links(side, node, direction);
    for (const bo_link *link = links.begin; link < links.end; link++)
        bo_group_add(group, side, side->sample[link->kind]);
}

/* An edge has two ends, so each bears half. A self-loop has both here, and is in the cell. */
static double with_edges(bo_problem *problem, int row, int col) {
    double cost = bo_problem_cell(problem, row, col);
    for (int direction = BO_OUTGOING; direction <= BO_INCOMING; direction++) {
        group_edges_at(&problem->row_group, &problem->rows, row, direction);
        group_edges_at(&problem->col_group, &problem->cols, col, direction);
        cost += bo_problem_pair_groups(problem) / 2;
    }
    return cost;
}

void bo_match_identity(bo_problem *problem, int *mapping) {
    int rows = problem->rows.size, cols = problem->cols.size;
    double *costs = problem->nodes;
    if (problem->options->method == BO_IDENTITY_FULL) {
        costs = BO_TAKE(problem->scratch, rows * cols, double);
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++)
                costs[row * cols + col] = with_edges(problem, row, col);
    }
    double least = bo_solve(&problem->solver, costs, rows, cols);

    /* Repeated labels make many assignments optimal, and most of them scramble the edges. Keeping
     * the nodes in order is one whenever a behaviour meets itself. */
    double in_order = 0;
    for (int row = 0; row < rows; row++) {
        mapping[row] = row;
        in_order += costs[row * cols + row];
    }
    const int *found = problem->solver.column;
    double rounding = BO_TIE + 1e-12 * problem->base;
    if (in_order > least + rounding ||
        bo_problem_price(problem, found) < bo_problem_price(problem, mapping))
        memcpy(mapping, found, (size_t)rows * sizeof *mapping);
}
