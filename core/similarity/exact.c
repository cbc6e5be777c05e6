/* The best mapping, by branch and bound.
 *
 * At each step one assignment problem over the rows not yet placed does three jobs. Its optimum
 * bounds the branch. Its solution is a whole mapping, perhaps the best so far. Its prices show
 * which cells no better mapping can use, and banning those tightens the bounds further down. The
 * search then takes one cell of the solution: first with it, then without. */
#include "problem.h"

#include <math.h>
#include <string.h>

enum { IMPROVE_AFTER = 20000 }; /* steps; easy pairs are over before local search would pay */

typedef struct search {
    bo_problem *problem;
    int rows, cols;
    int *placed;      /* the column of each row, or -1 */
    bool *taken;      /* for each column */
    uint16_t *banned; /* for each cell, the depth from which it is out of use, or 0 */

    int *open_rows, *open_cols; /* those of `costs` */
    int row_count, col_count;
    double *costs, *cheapest;

    int *best, *trial, *row_at;
    double best_cost;
    double grain; /* every mapping's cost is a multiple of this; 0 if none is known */
    double goal;  /* only a mapping that costs no more is of interest */
    double floor; /* no mapping that is still to be seen costs less */
    bool out_of_work;
} search;

/* ---- The bound ---- */

/* What the bundles on one side of `row` cost at least, if it goes to `col`. Those to placed rows
 * are known. The rest pair no better than if each chose freely, whichever graph does the choosing,
 * and their other ends bear half. */
static double links_bound(search *s, int row, int col, int direction, double *known) {
    const bo_problem *problem = s->problem;
    bo_links ours = bo_side_links(&problem->rows, row, direction);
    bo_links theirs = bo_side_links(&problem->cols, col, direction);
    int width = (int)(theirs.end - theirs.begin);
    if (width == 0 || ours.begin == ours.end)
        return 0;

    double *cheapest = s->cheapest, by_rows = 0, by_cols = 0;
    for (const bo_link *link = ours.begin; link < ours.end; link++) {
        const double *costs = bo_problem_kind_costs(problem, link->kind);
        if (s->placed[link->node] >= 0) {
            *known += costs[bo_side_kind(&problem->cols, col, direction, s->placed[link->node])];
            continue;
        }
        const uint16_t *banned = &s->banned[(ptrdiff_t)link->node * s->cols];
        double least = 0;
        for (int i = 0; i < width; i++) {
            double cost = costs[banned[theirs.begin[i].node] ? 0 : theirs.begin[i].kind];
            least = cost < least ? cost : least;
            cheapest[i] = cost < cheapest[i] ? cost : cheapest[i];
        }
        by_rows += least;
    }
    for (int i = 0; i < width; i++)
        by_cols += cheapest[i], cheapest[i] = 0;
    s->problem->solver.work += (uint64_t)((ours.end - ours.begin + 1) * width);
    return (by_rows > by_cols ? by_rows : by_cols) / 2;
}

/* The least that a cell adds to a mapping. `*known` gets the part that placing it makes certain. */
static double cell_bound(search *s, int row, int col, double *known) {
    *known = bo_problem_cell(s->problem, row, col);
    double open = links_bound(s, row, col, BO_OUTGOING, known);
    open += links_bound(s, row, col, BO_INCOMING, known);
    return *known + open;
}

static double solve_rest(search *s) {
    s->row_count = s->col_count = 0;
    for (int row = 0; row < s->rows; row++)
        if (s->placed[row] < 0)
            s->open_rows[s->row_count++] = row;
    for (int col = 0; col < s->cols; col++)
        if (!s->taken[col])
            s->open_cols[s->col_count++] = col;

    double *cost = s->costs, known;
    for (int i = 0; i < s->row_count; i++) {
        for (int j = 0; j < s->col_count; j++) {
            int row = s->open_rows[i], col = s->open_cols[j];
            *cost++ = s->banned[row * s->cols + col] ? INFINITY : cell_bound(s, row, col, &known);
        }
        bo_problem_spend(s->problem, 4 * s->col_count);
    }
    return bo_solve(&s->problem->solver, s->costs, s->row_count, s->col_count);
}

/* ---- The best so far ---- */

/* Costs are mostly sixtieths, and often whole. A better mapping must be better by a whole grain. */
static int refine_grain(int sixtieths, const double *costs, int count) {
    for (int i = 0; i < count && sixtieths; i++) {
        if (costs[i] == INFINITY)
            continue;
        double scaled = fabs(costs[i]) * 60;
        int whole = (int)fmin(scaled + 0.5, 1e9);
        if (fabs(scaled - whole) > 1e-12)
            return 0;
        for (int rest = whole % sixtieths; rest; rest = whole % sixtieths)
            whole = sixtieths, sixtieths = rest;
    }
    return sixtieths;
}

static double find_grain(const bo_problem *problem) {
    int sixtieths =
        refine_grain(120, problem->bundles, problem->rows.kind_count * problem->cols.kind_count);
    return refine_grain(sixtieths, problem->nodes, problem->rows.size * problem->cols.size) / 60.0;
}

static void offer(search *s, int *mapping) {
    bo_problem *problem = s->problem;
    double cost = bo_problem_price(problem, mapping);
    bo_problem_spend(problem, problem->rows.graph->edge_count);
    if (cost >= s->best_cost - BO_TIE / 2)
        return;
    if (problem->solver.work > IMPROVE_AFTER) {
        bo_mapping_improve(problem, mapping, s->row_at);
        cost = bo_problem_price(problem, mapping);
    }
    memcpy(s->best, mapping, (size_t)s->rows * sizeof *mapping);
    s->best_cost = cost;
    s->goal = fmin(s->goal, cost - fmax(s->grain - BO_TIE, BO_TIE / 2));
}

static void offer_solution(search *s) {
    memcpy(s->trial, s->placed, (size_t)s->rows * sizeof *s->trial);
    for (int i = 0; i < s->row_count; i++)
        s->trial[s->open_rows[i]] = s->open_cols[s->problem->solver.column[i]];
    offer(s, s->trial);
}

/* ---- Branching ---- */

/* Bans the cells of an open row that would add more than `slack`. Returns how many are left. */
static int narrow(search *s, int i, double slack, int depth) {
    const bo_solver *solver = &s->problem->solver;
    const double *cost = &s->costs[(ptrdiff_t)i * s->col_count];
    uint16_t *banned = &s->banned[(ptrdiff_t)s->open_rows[i] * s->cols];
    int left = 1;
    for (int j = 0; j < s->col_count; j++) {
        if (j == solver->column[i] || cost[j] == INFINITY)
            continue;
        if (cost[j] - solver->row_price[i] - solver->price[j] > slack)
            banned[s->open_cols[j]] = (uint16_t)depth;
        else
            left++;
    }
    return left;
}

/* How much placing a row would settle: its bundles to rows that are still open. */
static int influence(const search *s, int row) {
    int open = 0;
    for (int direction = BO_OUTGOING; direction <= BO_INCOMING; direction++) {
        bo_links links = bo_side_links(&s->problem->rows, row, direction);
        for (const bo_link *link = links.begin; link < links.end; link++)
            open += s->placed[link->node] < 0;
    }
    return open;
}

/* Narrows every open row, and picks the one that settles most for the fewest choices. Among
 * rows that settle nothing, the fewest choices still win. */
static int choose(search *s, double slack, int depth) {
    int chosen = 0;
    double top = -1;
    for (int i = 0; i < s->row_count; i++) {
        double worth = (influence(s, s->open_rows[i]) + 0.1) / narrow(s, i, slack, depth);
        if (worth > top)
            top = worth, chosen = i;
    }
    return chosen;
}

static void explore(search *s, double spent, int depth);

static void explore_with(search *s, int row, int col, double spent, int depth) {
    double known;
    cell_bound(s, row, col, &known);
    s->placed[row] = col;
    s->taken[col] = true;
    for (int other = 0; other < s->rows; other++)
        if (!s->banned[other * s->cols + col])
            s->banned[other * s->cols + col] = (uint16_t)depth;

    explore(s, spent + known, depth);

    for (int cell = 0; cell < s->rows * s->cols; cell++)
        s->banned[cell] = s->banned[cell] == depth ? 0 : s->banned[cell];
    bo_problem_spend(s->problem, s->rows * s->cols / 8);
    s->taken[col] = false;
    s->placed[row] = -1;
}

/* `spent` is the net cost among the placed rows, which are one fewer than `depth`. */
static void explore(search *s, double spent, int depth) {
    const bo_solver *solver = &s->problem->solver;
    while (!s->out_of_work) {
        double bound = spent + solve_rest(s);
        if (bound <= s->goal)
            offer_solution(s);
        if (bound > s->goal || s->row_count <= 1)
            return;
        if (depth == 1)
            s->floor = fmax(s->floor, bound);
        s->out_of_work = solver->work >= s->problem->options->work;
        if (s->out_of_work)
            return;

        int i = choose(s, s->goal - bound, depth);
        int row = s->open_rows[i], col = s->open_cols[solver->column[i]];
        explore_with(s, row, col, spent, depth + 1);
        s->banned[row * s->cols + col] = (uint16_t)depth;
    }
}

static void prepare(search *s, bo_scratch *scratch) {
    int rows = s->rows, cols = s->cols;
    s->placed = BO_TAKE(scratch, rows, int);
    s->taken = BO_TAKE(scratch, cols, bool);
    s->banned = BO_TAKE(scratch, rows * cols, uint16_t);
    s->open_rows = BO_TAKE(scratch, rows, int);
    s->open_cols = BO_TAKE(scratch, cols, int);
    s->costs = BO_TAKE(scratch, rows * cols, double);
    s->cheapest = BO_TAKE(scratch, cols, double);
    s->trial = BO_TAKE(scratch, rows, int);
    s->row_at = BO_TAKE(scratch, cols, int);
    for (int row = 0; row < rows; row++)
        s->placed[row] = -1, s->trial[row] = row;
}

double bo_match_exactly(bo_problem *problem, int *mapping, bool *approximate) {
    double cutoff = problem->options->cutoff + 2 * BO_TIE - problem->base;
    search s = {.problem = problem,
                .rows = problem->rows.size,
                .cols = problem->cols.size,
                .best_cost = INFINITY,
                .grain = find_grain(problem),
                .goal = cutoff,
                .floor = -problem->base};
    s.best = mapping;
    prepare(&s, problem->scratch);
    offer(&s, s.trial); /* in order: right at once for a behaviour and a copy, however large */
    if (s.goal >= s.floor)
        explore(&s, 0, 1);

    *approximate = s.out_of_work;
    if (s.out_of_work)
        return s.floor;
    return s.best_cost <= cutoff ? INFINITY : cutoff;
}
