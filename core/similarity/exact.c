/* The best mapping, by branch and bound.
 *
 * At each step one assignment problem over the rows not yet placed does three jobs. Its optimum
 * bounds the branch. Its solution is a whole mapping, perhaps the best so far. Its prices show
 * which cells no better mapping can use, and banning those tightens the bounds further down. The
 * search then takes one cell of the solution: first with it, then without. */
#include "branch.h"

#include <math.h>
#include <string.h>

enum { IMPROVE_AFTER = 20000 }; /* steps; easy pairs are over before local search would pay */

typedef struct search {
    bo_problem *problem;
    bo_branch branch;
    int *best, *trial, *row_at;
    double best_cost;
    double grain; /* every mapping's cost is a multiple of this; 0 if none is known */
    double goal;  /* only a mapping that costs no more is of interest */
    double floor; /* no mapping that is still to be seen costs less */
    bool out_of_work;
} search;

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
    memcpy(s->best, mapping, (size_t)problem->rows.size * sizeof *mapping);
    s->best_cost = cost;
    s->goal = fmin(s->goal, cost - fmax(s->grain - BO_TIE, BO_TIE / 2));
}

static void offer_solution(search *s) {
    const bo_branch *branch = &s->branch;
    memcpy(s->trial, branch->placed, (size_t)branch->rows * sizeof *s->trial);
    for (int i = 0; i < branch->row_count; i++)
        s->trial[branch->open_rows[i]] = branch->open_cols[s->problem->solver.column[i]];
    offer(s, s->trial);
}

/* ---- Branching ---- */

/* Narrows every open row, and places those that are left with one cell. Of the others, it picks
 * the one that settles most bundles for the fewest choices. Among rows that settle nothing, the
 * fewest choices still win. The row is -1 if there are no others. */
static bo_choice choose(bo_branch *branch, double slack) {
    bo_choice chosen = {.row = -1};
    double top = -1;
    for (int i = 0; i < branch->row_count; i++) {
        bo_choice next = bo_branch_narrow(branch, i, slack);
        double worth = (branch->degrees[i] + 0.1) / (next.rivals + 1);
        if (next.rivals == 0)
            bo_branch_place(branch, next.row, next.col);
        else if (worth > top)
            top = worth, chosen = next;
    }
    return chosen;
}

/* Leaves what it placed and banned for the caller to take back. */
static void explore(search *s, bool root) {
    bo_branch *branch = &s->branch;
    const bo_solver *solver = &s->problem->solver;
    while (!s->out_of_work) {
        double bound = bo_branch_solve(branch, s->goal);
        if (bound <= s->goal)
            offer_solution(s);
        if (bound > s->goal || branch->row_count <= 1)
            return;
        if (root)
            s->floor = fmax(s->floor, bound);
        s->out_of_work = solver->work >= s->problem->options->work;
        if (s->out_of_work)
            return;

        int before = branch->now.placed;
        bo_choice next = choose(branch, s->goal - bound);
        if (next.row < 0) /* the solution, which was offered, is all that is left */
            return;
        if (branch->now.placed > before) /* a tighter bound may now spare the choice */
            continue;
        bo_branch_mark mark = branch->now;
        bo_branch_place(branch, next.row, next.col);
        explore(s, false);
        bo_branch_return(branch, mark);
        if (bound + next.regret > s->goal)
            return;
        bo_branch_ban(branch, next.row, next.col);
    }
}

double bo_match_exactly(bo_problem *problem, int *mapping, bool *approximate) {
    double rounding = 2 * BO_TIE + 1e-14 * problem->base; /* great costs round by more than a tie */
    double cutoff = problem->options->cutoff + rounding - problem->base;
    search s = {.problem = problem,
                .best_cost = INFINITY,
                .grain = find_grain(problem),
                .goal = cutoff,
                .floor = -problem->base};
    s.best = mapping;
    s.trial = BO_TAKE(problem->scratch, problem->rows.size, int);
    s.row_at = BO_TAKE(problem->scratch, problem->cols.size, int);
    for (int row = 0; row < problem->rows.size; row++)
        s.trial[row] = row;
    offer(&s, s.trial); /* in order: right at once for a behaviour and a copy, however large */
    if (s.goal >= s.floor) {
        bo_branch_init(&s.branch, problem);
        explore(&s, true);
    }

    *approximate = s.out_of_work;
    if (s.out_of_work)
        return s.floor;
    return s.best_cost <= cutoff ? INFINITY : cutoff;
}
