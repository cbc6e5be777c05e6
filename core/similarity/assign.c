/* The Hungarian method as Jonker and Volgenant arrange it: rows bid for columns, and those left
 * without one get it along a shortest augmenting path. Throughout, each placed row holds the column
 * where its cost less the price is least, prices only fall, and a free column's is 0. */
#include "assign.h"

#include "boceto/similarity.h"

#include <math.h>

enum { BIDS_PER_ROW = 8 }; /* a war of ever smaller bids is slower than one path */

static const double *costs_of(const double *costs, int row, int cols) {
    return costs + (ptrdiff_t)row * cols;
}

void bo_solver_init(bo_solver *solver, bo_scratch *scratch, int cols) {
    double *reals = bo_take(scratch, cols, 3 * sizeof *reals);
    int *ints = bo_take(scratch, cols, 4 * sizeof *ints);
    ptrdiff_t n = cols;
    *solver = (bo_solver){.row_price = reals,
                          .price = reals + n,
                          .reach = reals + 2 * n,
                          .column = ints,
                          .row = ints + n,
                          .via = ints + 2 * n,
                          .order = ints + 3 * n};
}

/* Gives `row` its best column, if that is free or can be won. Returns the row that lost it, or -1.
 */
static int bid(bo_solver *solver, const double *cost, int row, int cols) {
    double least = INFINITY, second = INFINITY;
    int best = -1;
    for (int col = 0; col < cols; col++) {
        double net = cost[col] - solver->price[col];
        if (net > second)
            continue;
        bool better = net < least || (net == least && best >= 0 && solver->row[best] >= 0);
        second = better ? least : net;
        if (better)
            least = net, best = col;
    }
    solver->work += (uint64_t)cols;
    if (best < 0)
        return -1;
    int loser = solver->row[best];
    if (loser >= 0) {
        if (second == least || second == INFINITY)
            return -1;
        solver->price[best] -= second - least;
        solver->column[loser] = -1;
    }
    solver->row[best] = row;
    solver->column[row] = best;
    return loser;
}

/* Extends the paths through `row` to the first `open` columns of `order`. Returns the place there
 * of the nearest, which is a free one if any ties. */
static int relax(bo_solver *solver, const double *cost, int row, double offset, int open) {
    const double *price = solver->price;
    double *reach = solver->reach, least = INFINITY;
    int nearest = 0;
    for (int at = 0; at < open; at++) {
        int col = solver->order[at];
        double length = offset + cost[col] - price[col];
        if (length < reach[col])
            reach[col] = length, solver->via[col] = row;
        if (reach[col] <= least && (reach[col] < least || solver->row[col] < 0))
            least = reach[col], nearest = at;
    }
    solver->work += (uint64_t)open;
    return nearest;
}

static bool augment(bo_solver *solver, const double *costs, int start, int cols) {
    for (int col = 0; col < cols; col++)
        solver->reach[col] = INFINITY, solver->order[col] = col;

    int open = cols, end = -1;
    double offset = 0;
    for (int row = start; row >= 0;) {
        int at = relax(solver, costs_of(costs, row, cols), row, offset, open);
        end = solver->order[at];
        if (solver->reach[end] == INFINITY)
            return false;
        solver->order[at] = solver->order[--open];
        solver->order[open] = end;
        row = solver->row[end];
        if (row >= 0)
            offset = solver->reach[end] - (costs_of(costs, row, cols)[end] - solver->price[end]);
    }

    for (int at = open + 1; at < cols; at++)
        solver->price[solver->order[at]] += solver->reach[solver->order[at]] - solver->reach[end];
    for (int col = end; col >= 0;) {
        int row = solver->via[col], given_up = solver->column[row];
        solver->row[col] = row;
        solver->column[row] = col;
        col = given_up;
    }
    return true;
}

double bo_solve(bo_solver *solver, const double *costs, int rows, int cols) {
    for (int col = 0; col < cols; col++)
        solver->row[col] = solver->column[col] = -1, solver->price[col] = 0;
    for (int first = 0; first < rows; first++)
        for (int row = first, bids = 0; row >= 0 && bids < BIDS_PER_ROW; bids++)
            row = bid(solver, costs_of(costs, row, cols), row, cols);
    for (int row = 0; row < rows; row++)
        if (solver->column[row] < 0 && !augment(solver, costs, row, cols))
            return INFINITY;

    double total = 0;
    for (int row = 0; row < rows; row++) {
        double cost = costs_of(costs, row, cols)[solver->column[row]];
        solver->row_price[row] = cost - solver->price[solver->column[row]];
        total += cost;
    }
    return total;
}

typedef struct request {
    bo_scratch scratch;
    const double *costs;
    int rows, cols;
    bo_solver solver;
    double total;
} request;

static const double *transposed(request *job) {
    double *turned = bo_take(&job->scratch, job->rows, (size_t)job->cols * sizeof(double));
    for (int row = 0; row < job->rows; row++)
        for (int col = 0; col < job->cols; col++)
            turned[(ptrdiff_t)col * job->rows + row] = costs_of(job->costs, row, job->cols)[col];
    return turned;
}

static void assign(bo_work *work, void *context) {
    request *job = context;
    int rows = job->rows, cols = job->cols;
    if (rows < 0 || cols < 0)
        bo_raise(work, BO_ERROR_INVALID, "a matrix cannot be %d by %d", rows, cols);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            double cost = costs_of(job->costs, row, cols)[col];
            if (!(fabs(cost) <= 1e100) && cost != INFINITY)
                bo_raise(
                    work, BO_ERROR_INVALID,
                    "row %d, column %d costs %g (use -1e100 to 1e100, or infinity to forbid it)",
                    row + 1, col + 1, cost);
        }

    bo_solver_init(&job->solver, &job->scratch, rows > cols ? rows : cols);
    job->total = rows > cols ? bo_solve(&job->solver, transposed(job), cols, rows)
                             : bo_solve(&job->solver, job->costs, rows, cols);
    if (job->total == INFINITY)
        bo_raise(work, BO_ERROR_INVALID,
                 "every assignment uses an infinite cost (allow more pairs)");
}

bo_status bo_assign(const double *costs, int rows, int cols, int *columns, double *total,
                    bo_error *err) {
    request job = {.costs = costs, .rows = rows, .cols = cols};
    bo_status status = bo_work_run(&job.scratch.work, assign, &job, err);
    if (status == BO_OK) {
        for (int row = 0; row < rows; row++)
            columns[row] = rows > cols ? job.solver.row[row] : job.solver.column[row];
        *total = job.total;
    }
    bo_scratch_free(&job.scratch);
    return status;
}
