#include "problem.h"

#include <math.h>

enum {
    POLL_EVERY = 1 << 20, /* steps */
    MAX_TABLE = 1 << 24   /* costs in one table */
};

void bo_problem_spend(bo_problem *problem, int steps) {
    problem->solver.work += (uint64_t)steps;
    if (problem->solver.work < problem->next_poll)
        return;
    problem->next_poll = problem->solver.work + POLL_EVERY;
    if (problem->options->stop && problem->options->stop(problem->options->context))
        bo_raise(&problem->scratch->work, BO_ERROR_STOPPED, "the comparison was stopped");
}

double bo_label_difference(bo_work *work, const bo_labels *labels, const bo_match_options *options,
                           bool nodes, bo_label a, bo_label b) {
    if (a == b || (a == 0 && options->method == BO_CONTAINS))
        return 0;
    bo_difference *custom = nodes ? options->node_difference : options->edge_difference;
    if (!custom)
        return nodes ? 1 : bo_labels_difference(labels, a, b);
    double value = custom(options->context, a, b);
    if (!(value >= 0 && value <= 1))
        bo_raise(work, BO_ERROR_INVALID, "two labels differ by %g (use 0 to 1)", value);
    return value;
}

static double difference(const bo_problem *problem, bool nodes, bo_label row, bo_label col) {
    return bo_label_difference(&problem->scratch->work, problem->labels, problem->options, nodes,
                               problem->turned ? col : row, problem->turned ? row : col);
}

double bo_problem_node_change(const bo_problem *problem, int row, int col) {
    return problem->options->costs.change_node * difference(problem, true,
                                                            problem->rows.graph->nodes[row],
                                                            problem->cols.graph->nodes[col]);
}

double bo_problem_edge_change(const bo_problem *problem, int row_edge, int col_edge) {
    return problem->options->costs.change_edge *
           difference(problem, false, problem->rows.graph->edges[row_edge].label,
                      problem->cols.graph->edges[col_edge].label);
}

static double edge_net(const bo_problem *problem, int row_edge, int col_edge) {
    const bo_costs *costs = &problem->options->costs;
    return bo_problem_edge_change(problem, row_edge, col_edge) -
           (costs->delete_edge + costs->insert_edge);
}

static double *take_table(bo_problem *problem, int cells) {
    if (cells > MAX_TABLE)
        bo_raise(&problem->scratch->work, BO_ERROR_LIMIT,
                 "the two have too many transitions to pair (compare their parts instead)");
    return BO_TAKE(problem->scratch, cells, double);
}

void bo_group_add(bo_group *group, const bo_side *side, int bundle) {
    for (int e = bundle; e >= 0; e = side->next[e])
        group->edges[group->count++] = e;
}

double bo_problem_pair_groups(bo_problem *problem) {
    bo_group rows = problem->row_group, cols = problem->col_group;
    int cells = rows.count * cols.count;
    if (cells > problem->group_room) {
        problem->group_room = cells > MAX_TABLE / 2 ? cells : 2 * cells;
        problem->group_costs = take_table(problem, problem->group_room);
    }
    /* The solver wants the smaller group for its rows. A pair that would cost more than it spares
     * is left unmade, which is a net cost of 0. */
    bool flip = rows.count > cols.count;
    for (int i = 0; i < rows.count; i++)
        for (int j = 0; j < cols.count; j++) {
            double net = edge_net(problem, rows.edges[i], cols.edges[j]);
            problem->group_costs[flip ? j * rows.count + i : i * cols.count + j] =
                net < 0 ? net : 0;
        }
    bo_solver *solver = &problem->solver;
    double total = flip ? bo_solve(solver, problem->group_costs, cols.count, rows.count)
                        : bo_solve(solver, problem->group_costs, rows.count, cols.count);
    for (int i = 0; i < rows.count; i++) {
        int j = flip ? solver->row[i] : solver->column[i];
        bool made = j >= 0 && edge_net(problem, rows.edges[i], cols.edges[j]) <= 0;
        problem->partners[i] = made ? cols.edges[j] : -1;
    }
    bo_problem_spend(problem, cells);
    return total;
}

double bo_problem_pair_bundles(bo_problem *problem, int row_bundle, int col_bundle) {
    problem->row_group.count = problem->col_group.count = 0;
    bo_group_add(&problem->row_group, &problem->rows, row_bundle);
    bo_group_add(&problem->col_group, &problem->cols, col_bundle);
    return bo_problem_pair_groups(problem);
}

/* Most bundles are one edge, and then the best partner is all there is to find. */
static double bundle_net(bo_problem *problem, int row_bundle, int col_bundle) {
    if (problem->rows.next[row_bundle] >= 0 && problem->cols.next[col_bundle] >= 0)
        return bo_problem_pair_bundles(problem, row_bundle, col_bundle);
    double least = 0;
    for (int e = row_bundle; e >= 0; e = problem->rows.next[e])
        for (int f = col_bundle; f >= 0; f = problem->cols.next[f]) {
            double net = edge_net(problem, e, f);
            least = net < least ? net : least;
        }
    return least;
}

static void tabulate(bo_problem *problem) {
    const bo_side *rows = &problem->rows, *cols = &problem->cols;
    double spared = problem->options->costs.delete_node + problem->options->costs.insert_node;
    int real = cols->graph->node_count;
    problem->nodes = take_table(problem, rows->size * cols->size);
    for (int row = 0; row < rows->size; row++) {
        double *net = &problem->nodes[(ptrdiff_t)row * cols->size];
        for (int col = 0; col < real; col++)
            net[col] = bo_problem_node_change(problem, row, col) - spared;
        for (int col = real; col < cols->size; col++)
            net[col] = col == real + row ? 0 : INFINITY;
    }

    problem->bundles = take_table(problem, rows->kind_count * cols->kind_count);
    for (int i = 1; i < rows->kind_count; i++) {
        for (int j = 1; j < cols->kind_count; j++)
            problem->bundles[i * cols->kind_count + j] =
                bundle_net(problem, rows->sample[i], cols->sample[j]);
        bo_problem_spend(problem, cols->kind_count);
    }
}

void bo_problem_init(bo_problem *problem, const bo_graph *a, const bo_graph *b) {
    bo_scratch *scratch = problem->scratch;
    const bo_costs *costs = &problem->options->costs;
    problem->turned = a->node_count > b->node_count;
    problem->next_poll = POLL_EVERY;
    problem->base = a->node_count * costs->delete_node + a->edge_count * costs->delete_edge +
                    b->node_count * costs->insert_node + b->edge_count * costs->insert_edge;

    const bo_graph *rows = problem->turned ? b : a, *cols = problem->turned ? a : b;
    bool unpairing_may_pay = costs->change_node > costs->delete_node + costs->insert_node;
    bo_side_init(&problem->rows, scratch, rows, 0);
    bo_side_init(&problem->cols, scratch, cols, unpairing_may_pay ? rows->node_count : 0);

    int edges = a->edge_count > b->edge_count ? a->edge_count : b->edge_count;
    bo_solver_init(&problem->solver, scratch,
                   edges > problem->cols.size ? edges : problem->cols.size);
    problem->row_group.edges = BO_TAKE(scratch, edges, int);
    problem->col_group.edges = BO_TAKE(scratch, edges, int);
    problem->partners = BO_TAKE(scratch, edges, int);
    tabulate(problem);
}

double bo_problem_price(const bo_problem *problem, const int *mapping) {
    double total = 0;
    for (int row = 0; row < problem->rows.size; row++) {
        total += bo_problem_cell(problem, row, mapping[row]);
        bo_links links = bo_side_links(&problem->rows, row, BO_OUTGOING);
        for (const bo_link *link = links.begin; link < links.end; link++) {
            int kind = bo_side_kind(&problem->cols, mapping[row], BO_OUTGOING, mapping[link->node]);
            total += bo_problem_kind_costs(problem, link->kind)[kind];
        }
    }
    return total;
}
