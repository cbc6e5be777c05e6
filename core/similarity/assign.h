/* The assignment problem, for callers that solve many. */
#ifndef BO_ASSIGN_H
#define BO_ASSIGN_H

#include "scratch.h"

/* One step of the search for a path: the row that it went through, and the column then nearest. */
typedef struct bo_path_step {
    int row, col;
    double offset, length; /* of the paths to each */
} bo_path_step;

typedef struct bo_solver {
    int *column, *row; /* of each row, and of each column or -1 */
    /* Any assignment that uses a cell costs at least the optimum plus the cell's cost, less the
     * prices of its row and its column. */
    double *row_price, *price;
    uint64_t work; /* cells read, ever */

    /* For each open column, the length of the best path to it and its price. A column that a step
     * has closed has INFINITY and -INFINITY, so that no path reaches it again. */
    double *reach, *open_price;
    int *free_cols;
    bo_path_step *steps;
} bo_solver;

/* Makes room for problems of up to `cols` columns. */
void bo_solver_init(bo_solver *solver, bo_scratch *scratch, int cols);

/* Gives each row its own column; rows <= cols. Returns the least total, or INFINITY if every
 * assignment uses an infinite cost. */
double bo_solve(bo_solver *solver, const double *costs, int rows, int cols);

#endif
