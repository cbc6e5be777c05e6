/* The bound on a branch: an assignment problem, each of whose cells is the least that it could add
 * to a mapping. Bundles to placed rows are known. The rest pair no better than if each chose
 * freely, whichever graph does the choosing, and each end bears a share. */
#include "branch.h"

#include <math.h>
#include <string.h>

static bool *find_mirrors(const bo_side *side, bo_scratch *scratch) {
    bool *mirror = BO_TAKE(scratch, side->size, bool);
    for (int node = 0; node < side->size; node++) {
        bo_links out = bo_side_links(side, node, BO_OUTGOING);
        bo_links in = bo_side_links(side, node, BO_INCOMING);
        mirror[node] = out.end - out.begin == in.end - in.begin;
        for (const bo_link *link = out.begin; link < out.end && mirror[node]; link++)
            mirror[node] = bo_side_kind(side, node, BO_INCOMING, link->node) == link->kind;
    }
    return mirror;
}

void bo_branch_init(bo_branch *branch, bo_problem *problem) {
    bo_scratch *scratch = problem->scratch;
    int rows = problem->rows.size, cols = problem->cols.size;
    *branch = (bo_branch){.problem = problem, .rows = rows, .cols = cols};
    branch->placed = BO_TAKE(scratch, rows, int);
    branch->taken = BO_TAKE(scratch, cols, bool);
    branch->usable = BO_TAKE(scratch, rows * cols, double);
    branch->bans = BO_TAKE(scratch, rows * cols, int);
    branch->order = BO_TAKE(scratch, rows, int);
    branch->open_rows = BO_TAKE(scratch, rows, int);
    branch->open_cols = BO_TAKE(scratch, cols, int);
    branch->costs = BO_TAKE(scratch, rows * cols, double);
    branch->degrees = BO_TAKE(scratch, rows, int);
    branch->alone = BO_TAKE(scratch, rows * cols, double);
    branch->row_mirror = find_mirrors(&problem->rows, scratch);
    branch->col_mirror = find_mirrors(&problem->cols, scratch);
    branch->wanted = BO_TAKE(scratch, cols, int);
    branch->weights = BO_TAKE(scratch, rows, int);
    branch->known = BO_TAKE(scratch, cols, double);
    branch->row_links = BO_TAKE(scratch, 2 * rows, bo_open_link);
    branch->col_links = BO_TAKE(scratch, 2 * problem->cols.graph->edge_count, bo_link);
    branch->col_starts = BO_TAKE(scratch, 2 * cols + 1, int);
    for (int row = 0; row < rows; row++) {
        branch->placed[row] = -1;
        branch->weights[row] = (int)(bo_side_links(&problem->rows, row, BO_INCOMING).end -
                                     bo_side_links(&problem->rows, row, BO_OUTGOING).begin);
        for (int col = 0; col < cols; col++) {
            branch->alone[row * cols + col] = bo_problem_cell(problem, row, col);
            branch->usable[row * cols + col] = 1;
        }
    }
}

void bo_branch_place(bo_branch *branch, int row, int col) {
    const bo_problem *problem = branch->problem;
    double known = branch->alone[row * branch->cols + col];
    for (int direction = BO_OUTGOING; direction <= BO_INCOMING; direction++) {
        bo_links links = bo_side_links(&problem->rows, row, direction);
        for (const bo_link *link = links.begin; link < links.end; link++) {
            int far = branch->placed[link->node];
            if (far >= 0)
                known += bo_problem_kind_costs(
                    problem, link->kind)[bo_side_kind(&problem->cols, col, direction, far)];
        }
    }
    branch->placed[row] = col;
    branch->taken[col] = true;
    branch->order[branch->now.placed++] = row;
    branch->now.spent += known;
}

void bo_branch_ban(bo_branch *branch, int row, int col) {
    int cell = row * branch->cols + col;
    branch->usable[cell] = 0;
    branch->bans[branch->now.banned++] = cell;
}

void bo_branch_return(bo_branch *branch, bo_branch_mark mark) {
    for (int i = mark.banned; i < branch->now.banned; i++)
        branch->usable[branch->bans[i]] = 1;
    for (int i = mark.placed; i < branch->now.placed; i++) {
        int row = branch->order[i];
        branch->taken[branch->placed[row]] = false;
        branch->placed[row] = -1;
    }
    branch->now = mark;
}

/* ---- The bound ---- */

static void list_open_cols(bo_branch *branch) {
    const bool *taken = branch->taken;
    bo_link *kept = branch->col_links;
    int open = 0, count = 0;
    for (int col = 0, cols = branch->cols; col < cols; col++) {
        if (taken[col])
            continue;
        for (int direction = BO_OUTGOING; direction <= BO_INCOMING; direction++) {
            bo_links links = bo_side_links(&branch->problem->cols, col, direction);
            for (const bo_link *link = links.begin; link < links.end; link++) {
                kept[count] = *link;
                count += !taken[link->node];
            }
            branch->col_starts[2 * open + direction + 1] = count;
        }
        branch->open_cols[open++] = col;
    }
    branch->col_count = open;
    bo_problem_spend(branch->problem, count);
}

/* The busier end of a bundle bears a little more of it, since fewer columns can pair all that it
 * has. The two shares add up to exactly 1. */
static double share_of(const bo_branch *branch, int row, int other) {
    int lead = branch->weights[row] - branch->weights[other];
    return 0.5 + ((lead > 0) - (lead < 0)) / 16.0;
}

/* Goes through the bundles on one side of a row. Those to placed rows add to `known`, at the few
 * columns that could pair them. The rest are listed in `open`, and counted. */
static int sort_links(bo_branch *branch, int row, int direction, bo_open_link *open) {
    const bo_problem *problem = branch->problem;
    bo_links links = bo_side_links(&problem->rows, row, direction);
    int count = 0;
    for (const bo_link *link = links.begin; link < links.end; link++) {
        const double *costs = bo_problem_kind_costs(problem, link->kind);
        int far = branch->placed[link->node];
        if (far < 0) {
            const double *usable = &branch->usable[(ptrdiff_t)link->node * branch->cols];
            open[count++] = (bo_open_link){costs, usable, share_of(branch, row, link->node), 0};
            continue;
        }
        bo_links back = bo_side_links(&problem->cols, far, !direction);
        for (const bo_link *theirs = back.begin; theirs < back.end; theirs++)
            branch->known[theirs->node] += costs[theirs->kind];
        branch->problem->solver.work += (uint64_t)(back.end - back.begin);
    }
    return count;
}

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double pairing(const bo_open_link *ours, const bo_link *theirs) {
    return ours->costs[theirs->kind] * ours->usable[theirs->node] * ours->share;
}

/* The least that some open bundles of a row cost with some of a column. Most of the time goes
 * here, and most rows have only one or two, which need no memory. */
static inline double links_bound(bo_open_link *ours, int count, const bo_link *theirs,
                                 const bo_link *end) {
    double by_rows = 0, by_cols = 0;
    if (count == 0 || theirs == end)
        return 0;
    if (count == 1) {
        for (; theirs < end; theirs++)
            by_rows = lesser(by_rows, pairing(ours, theirs));
        return by_rows;
    }
    double first = 0, second = 0;
    for (; theirs < end; theirs++) {
        double a = pairing(&ours[0], theirs), b = pairing(&ours[1], theirs), least = lesser(a, b);
        first = lesser(first, a), second = lesser(second, b);
        for (int i = 2; i < count; i++) {
            double cost = pairing(&ours[i], theirs);
            ours[i].least = lesser(ours[i].least, cost);
            least = lesser(least, cost);
        }
        by_cols += least;
    }
    by_rows = first + second;
    for (int i = 2; i < count; i++)
        by_rows += ours[i].least, ours[i].least = 0;
    return by_rows > by_cols ? by_rows : by_cols;
}

/* Returns its cheapest cell. */
static double add_open_row(bo_branch *branch, int row) {
    ptrdiff_t first = (ptrdiff_t)row * branch->cols;
    memcpy(branch->known, &branch->alone[first], (size_t)branch->cols * sizeof *branch->known);
    bo_open_link *out = branch->row_links, *in = out + branch->rows;
    int outs = sort_links(branch, row, BO_OUTGOING, out);
    int ins = sort_links(branch, row, BO_INCOMING, in);

    int width = branch->col_count, steps = 4 * width;
    double *cost = &branch->costs[(ptrdiff_t)branch->row_count * width];
    const double *usable = &branch->usable[first];
    const bo_link *links = branch->col_links;
    bool mirror = branch->row_mirror[row];
    double least = INFINITY;
    int *wanted = branch->wanted, count = 0;
    for (int j = 0; j < width; j++) {
        cost[j] = INFINITY;
        wanted[count] = j;
        count += usable[branch->open_cols[j]] > 0;
    }
    for (int i = 0; i < count; i++) {
        int j = wanted[i], col = branch->open_cols[j];
        const int *at = &branch->col_starts[(ptrdiff_t)2 * j];
        double open = links_bound(out, outs, links + at[0], links + at[1]);
        open += mirror && branch->col_mirror[col]
                    ? open
                    : links_bound(in, ins, links + at[1], links + at[2]);
        cost[j] = branch->known[col] + open;
        least = lesser(least, cost[j]);
        steps += outs * (at[1] - at[0]) + ins * (at[2] - at[1]);
    }
    branch->degrees[branch->row_count] = outs + ins;
    branch->open_rows[branch->row_count++] = row;
    bo_problem_spend(branch->problem, steps);
    return least;
}

double bo_branch_solve(bo_branch *branch, double goal) {
    list_open_cols(branch);
    branch->row_count = 0;
    double shared = branch->now.spent; /* if rows could share columns */
    for (int row = 0; row < branch->rows && shared < INFINITY; row++)
        if (branch->placed[row] < 0)
            shared += add_open_row(branch, row);
    if (shared > goal)
        return shared;
    bo_solver *solver = &branch->problem->solver;
    return branch->now.spent +
           bo_solve(solver, branch->costs, branch->row_count, branch->col_count);
}

/* The loop over cells has no tests, which would be guessed wrong. */
bo_choice bo_branch_narrow(bo_branch *branch, int i, double slack) {
    const bo_solver *solver = &branch->problem->solver;
    int width = branch->col_count, own = solver->column[i];
    bo_choice found = {branch->open_rows[i], branch->open_cols[own], 0, INFINITY};
    double *cost = &branch->costs[(ptrdiff_t)i * width], row_price = solver->row_price[i];
    int *bans = branch->bans, count = branch->now.banned, first = found.row * branch->cols;
    cost[own] = INFINITY;
    for (int j = 0; j < width; j++) {
        double added = cost[j] - row_price - solver->price[j];
        bans[count] = first + branch->open_cols[j];
        count += (added > slack) & (added < INFINITY);
        found.rivals += added <= slack;
        found.regret = lesser(found.regret, added);
    }
    for (int ban = branch->now.banned; ban < count; ban++)
        branch->usable[bans[ban]] = 0;
    branch->now.banned = count;
    return found;
}
