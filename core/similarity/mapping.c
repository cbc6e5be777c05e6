/* What is done with a whole mapping: making it better, and spelling it out. */
#include "problem.h"

/* The net cost of a row and its edges, apart from those that it shares with `except`. */
static double cost_around(bo_problem *problem, const int *mapping, int row, int except) {
    double cost = bo_problem_cell(problem, row, mapping[row]);
    for (int direction = BO_OUTGOING; direction <= BO_INCOMING; direction++) {
        bo_links links = bo_side_links(&problem->rows, row, direction);
        for (const bo_link *link = links.begin; link < links.end; link++) {
            int kind = bo_side_kind(&problem->cols, mapping[row], direction, mapping[link->node]);
            if (link->node != except)
                cost += bo_problem_kind_costs(problem, link->kind)[kind];
        }
        problem->solver.work += (uint64_t)(links.end - links.begin) + 1;
    }
    return cost;
}

static double cost_of_two(bo_problem *problem, const int *mapping, int row, int other) {
    return cost_around(problem, mapping, row, -1) +
           (other >= 0 ? cost_around(problem, mapping, other, row) : 0);
}

/* Moves `row` to `col`. Any row that was there takes its place. */
static void move(int *mapping, int *row_at, int row, int col) {
    int other = row_at[col];
    if (other >= 0)
        mapping[other] = mapping[row];
    row_at[mapping[row]] = other;
    row_at[col] = row;
    mapping[row] = col;
}

static bool improve_row(bo_problem *problem, int *mapping, int *row_at, int row) {
    bool improved = false;
    for (int col = 0; col < problem->cols.size; col++) {
        int home = mapping[row], other = row_at[col];
        if (col == home)
            continue;
        double before = cost_of_two(problem, mapping, row, other);
        move(mapping, row_at, row, col);
        if (cost_of_two(problem, mapping, row, other) < before - BO_TIE)
            improved = true;
        else
            move(mapping, row_at, row, home);
    }
    bo_problem_spend(problem, problem->cols.size);
    return improved;
}

void bo_mapping_improve(bo_problem *problem, int *mapping, int *row_at) {
    int rows = problem->rows.size;
    for (int col = 0; col < problem->cols.size; col++)
        row_at[col] = -1;
    for (int row = 0; row < rows; row++)
        row_at[mapping[row]] = row;
    for (int row = 0, idle = 0; idle < rows && problem->solver.work < problem->options->work;
         row = (row + 1) % rows)
        idle = improve_row(problem, mapping, row_at, row) ? 0 : idle + 1;
}

/* The edits of the nodes, or of the edges, as they are being listed. */
typedef struct listing {
    bo_edits edits;
    bool *paired; /* for each of `b` */
    int b_count;
    bool turned;
} listing;

static listing delete_all(bo_problem *problem, int rows, int cols, double deletion) {
    int a_count = problem->turned ? cols : rows, b_count = problem->turned ? rows : cols;
    listing list = {.b_count = b_count, .turned = problem->turned};
    list.edits = (bo_edits){BO_TAKE(problem->scratch, rows + cols, bo_edit), (size_t)a_count};
    list.paired = BO_TAKE(problem->scratch, b_count, bool);
    for (int a = 0; a < a_count; a++)
        list.edits.items[a] = (bo_edit){a, -1, deletion};
    return list;
}

static void pair(listing *list, int row, int col, double cost) {
    bo_edit edit = list->turned ? (bo_edit){col, row, cost} : (bo_edit){row, col, cost};
    list->edits.items[edit.a] = edit;
    list->paired[edit.b] = true;
}

static bo_edits insert_rest(listing *list, double insertion, double *total) {
    for (int b = 0; b < list->b_count; b++)
        if (!list->paired[b])
            list->edits.items[list->edits.count++] = (bo_edit){-1, b, insertion};
    for (size_t i = 0; i < list->edits.count; i++)
        *total += list->edits.items[i].cost;
    return list->edits;
}

static void pair_bundle(bo_problem *problem, listing *list, int row_bundle, int col_bundle) {
    bo_problem_pair_bundles(problem, row_bundle, col_bundle);
    for (int i = 0; i < problem->row_group.count; i++) {
        int edge = problem->row_group.edges[i], partner = problem->partners[i];
        if (partner >= 0)
            pair(list, edge, partner, bo_problem_edge_change(problem, edge, partner));
    }
}

void bo_mapping_explain(bo_problem *problem, const int *mapping, bo_match *match) {
    const bo_graph *rows = problem->rows.graph, *cols = problem->cols.graph;
    const bo_costs *costs = &problem->options->costs;
    match->distance = 0;

    listing nodes = delete_all(problem, rows->node_count, cols->node_count, costs->delete_node);
    for (int row = 0; row < rows->node_count; row++)
        if (mapping[row] < cols->node_count)
            pair(&nodes, row, mapping[row], bo_problem_node_change(problem, row, mapping[row]));
    match->nodes = insert_rest(&nodes, costs->insert_node, &match->distance);

    listing edges = delete_all(problem, rows->edge_count, cols->edge_count, costs->delete_edge);
    for (int e = 0; e < rows->edge_count; e++) {
        int from = rows->edges[e].from, to = rows->edges[e].to;
        int facing = bo_side_bundle(&problem->cols, mapping[from], mapping[to]);
        if (facing >= 0 && bo_side_bundle(&problem->rows, from, to) == e)
            pair_bundle(problem, &edges, e, facing);
    }
    match->edges = insert_rest(&edges, costs->insert_edge, &match->distance);
}
