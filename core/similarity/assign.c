/* The Hungarian method as Jonker and Volgenant arrange it: rows bid for columns, and those left
 * without one get it along a shortest augmenting path. Throughout, each placed row holds the column
 * where its cost less the price is least, prices only fall, and a free column's is 0. */
#include "assign.h"

#include "boceto/similarity.h"

#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BIDS_PER_ROW = 8 }; /* a war of ever smaller bids is slower than one path */

static const double *costs_of(const double *costs, int row, int cols) {
    return costs + (ptrdiff_t)row * cols;
}

void bo_solver_init(bo_solver *solver, bo_scratch *scratch, int cols) {
    double *reals = bo_take(scratch, cols, 4 * sizeof *reals);
    int *ints = bo_take(scratch, cols, 3 * sizeof *ints);
    ptrdiff_t n = cols;
    *solver = (bo_solver){.row_price = reals,
                          .price = reals + n,
                          .reach = reals + 2 * n,
                          .open_price = reals + 3 * n,
                          .column = ints,
                          .row = ints + n,
                          .free_cols = ints + 2 * n,
                          .steps = BO_TAKE(scratch, cols, bo_path_step)};
}

static double lesser(double a, double b) {
    return a < b ? a : b;
}

/* The least of some numbers, and the next. It is kept without branches, which would be guessed
 * wrong. */
typedef struct podium {
    double least, second;
} podium;

static void enter(podium *best, double value) {
    best->second = lesser(best->second, best->least > value ? best->least : value);
    best->least = lesser(best->least, value);
}

/* Gives `row` its best column, if that is free or can be won. Returns the row that lost it, or -1.
 */
static int bid(bo_solver *solver, const double *cost, int row, int cols) {
    double *price = solver->price;
    podium net = {INFINITY, INFINITY};
    int best = 0;
    for (int col = 0; col < cols; col++) {
        double value = cost[col] - price[col];
        best = value < net.least ? col : best;
        enter(&net, value);
    }
    solver->work += (uint64_t)cols;
    if (net.least == INFINITY)
        return -1;
    if (net.second == net.least) /* only a free column settles a tie */
        while (solver->row[best] >= 0 || cost[best] - price[best] != net.least)
            if (++best == cols)
                return -1;
    int loser = solver->row[best];
    if (loser >= 0) {
        if (net.second == INFINITY)
            return -1;
        price[best] -= net.second - net.least;
        solver->column[loser] = -1;
    }
    solver->row[best] = row;
    solver->column[row] = best;
    return loser;
}

/* Extends the paths through a row to every open column, and returns the length of the shortest.
 * Most of the time goes here, so it notes nothing but lengths, and takes two columns at once. */
static double relax(const bo_solver *solver, const double *cost, double offset, int cols) {
    const double *price = solver->open_price;
    double *reach = solver->reach, least = INFINITY;
    int col = 0;
#ifdef __SSE2__
    __m128d offsets = _mm_set1_pd(offset), leasts = _mm_set1_pd(INFINITY);
    for (; col + 1 < cols; col += 2) {
        __m128d lengths = offsets + _mm_loadu_pd(cost + col) - _mm_loadu_pd(price + col);
        lengths = _mm_min_pd(lengths, _mm_loadu_pd(reach + col));
        _mm_storeu_pd(reach + col, lengths);
        leasts = _mm_min_pd(leasts, lengths);
    }
    least = lesser(leasts[0], leasts[1]);
#endif
    for (; col < cols; col++) {
        reach[col] = lesser(offset + cost[col] - price[col], reach[col]);
        least = lesser(least, reach[col]);
    }
    return least;
}

/* A column at that distance, and a free one if there is any. */
static int column_at(const bo_solver *solver, double length, int free_count) {
    for (int i = 0; i < free_count; i++)
        if (solver->reach[solver->free_cols[i]] == length)
            return solver->free_cols[i];
    int col = 0;
    while (solver->reach[col] != length)
        col++;
    return col;
}

/* Shifts each row along the path that ends at a step. The row before a column is the first that
 * gives its length, by the very sum that `relax` made. */
static void shift(bo_solver *solver, const double *costs, int cols, const bo_path_step *last) {
    for (;;) {
        const bo_path_step *from = solver->steps;
        int col = last->col;
        while (from < last &&
               from->offset + costs_of(costs, from->row, cols)[col] - solver->price[col] !=
                   last->length)
            from++;
        solver->row[col] = from->row;
        solver->column[from->row] = col;
        if (from == solver->steps)
            return;
        last = from - 1;
    }
}

static bool augment(bo_solver *solver, const double *costs, int start, int cols) {
    int free_count = 0;
    for (int col = 0; col < cols; col++) {
        solver->reach[col] = INFINITY;
        solver->open_price[col] = solver->price[col];
        solver->free_cols[free_count] = col;
        free_count += solver->row[col] < 0;
    }

    bo_path_step *last = solver->steps;
    double offset = 0;
    for (int row = start;; last++) {
        double length = relax(solver, costs_of(costs, row, cols), offset, cols);
        solver->work += (uint64_t)(cols - (last - solver->steps));
        if (length == INFINITY)
            return false;
        int col = column_at(solver, length, free_count);
        *last = (bo_path_step){row, col, offset, length};
        row = solver->row[col];
        if (row < 0)
            break;
        offset = length - (costs_of(costs, row, cols)[col] - solver->price[col]);
        solver->reach[col] = INFINITY, solver->open_price[col] = -INFINITY;
    }

    shift(solver, costs, cols, last);
    for (const bo_path_step *step = solver->steps; step < last; step++)
        solver->price[step->col] += step->length - last->length;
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
