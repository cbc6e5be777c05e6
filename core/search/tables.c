#include "tables.h"

#include "similarity/problem.h"

#include <math.h>

/* ---- The shape of the sketch ---- */

static int end_of(bo_bounds *bounds, int node) {
    int end = 0;
    while (end < bounds->end_count && bounds->ends[end] != node)
        end++;
    bounds->ends[end] = node;
    bounds->end_count += end == bounds->end_count;
    return end;
}

static void choose_lanes(bo_bounds *bounds) {
    const bo_graph *sketch = bounds->sketch;
    bounds->step_count = least(sketch->edge_count, MAX_LANES);
    for (int e = 0; e < bounds->step_count; e++) {
        int from = end_of(bounds, sketch->edges[e].from);
        bounds->lanes[bounds->lane_count++] = (lane){from, end_of(bounds, sketch->edges[e].to)};
    }
    for (int node = 0; node < sketch->node_count && bounds->lane_count < MAX_LANES; node++) {
        int known = bounds->end_count, end = end_of(bounds, node);
        if (end == known)
            bounds->lanes[bounds->lane_count++] = (lane){end, end};
    }
    bounds->band_count = (bounds->lane_count + BO_LANES - 1) / BO_LANES;
}

/* Breadth first, so each step is found after those that must wait for it. */
static void span(const bo_bounds *bounds, int first, forest *made) {
    bool reached[MAX_ENDS] = {0}, used[MAX_LANES] = {0};
    int queue[MAX_ENDS], head = 0, tail = 0;
    step *next = made->steps + bounds->step_count;
    for (int tried = 0; tried < bounds->end_count; tried++) {
        int root = (first + tried) % bounds->end_count;
        if (reached[root])
            continue;
        reached[root] = true;
        made->roots[made->root_count++] = queue[tail++] = root;
        while (head < tail) {
            int parent = queue[head++];
            for (int i = 0; i < bounds->step_count; i++) {
                lane edge = bounds->lanes[i];
                if (used[i] || (edge.from != parent && edge.to != parent))
                    continue;
                int other = edge.from + edge.to - parent;
                *--next = (step){i, parent, reached[other] ? -1 : other};
                if (!reached[other])
                    queue[tail++] = other;
                used[i] = reached[other] = true;
            }
        }
    }
}

/* ---- Its costs ---- */

/* The factor keeps a whole number of grains whole, whatever the rounding. */
static uint8_t in_grains(const bo_bounds *bounds, double cost, int most) {
    double grains = cost / bounds->grain * (1 + 1e-14);
    return (uint8_t)(grains < most ? grains : most);
}

static double difference(const bo_bounds *bounds, bool nodes, bo_label a, bo_label b) {
    return bo_label_difference(&bounds->cases->scratch.work, bounds->cases->labels, bounds->options,
                               nodes, a, b);
}

static void add_clause(bo_bounds *bounds, bo_clause clause) {
    if (clause.grains > 0 || clause.sensors)
        bounds->clauses[bounds->clause_count++] = clause;
}

/* Deals the cost of an end out to its lanes. A kind of -1 is deletion. */
static void share(bo_bounds *bounds, const int *places, int count, ptrdiff_t kind, int grains) {
    for (int i = 0; i < count; i++) {
        band *its = &bounds->bands[places[i] / 2 / BO_LANES];
        bo_vector *source = kind < 0 ? &its->lost_source : &its->sources[kind];
        bo_vector *target = kind < 0 ? &its->lost_target : &its->targets[kind];
        int part = grains / (count - i);
        (places[i] % 2 ? target : source)->lane[places[i] / 2 % BO_LANES] = (uint8_t)part;
        grains -= part;
    }
}

static void tabulate_end(bo_bounds *bounds, int end) {
    int places[2 * MAX_LANES], count = 0; /* twice the lane, plus 1 for its target */
    for (int i = 0; i < bounds->lane_count; i++) {
        if (bounds->lanes[i].from == end)
            places[count++] = 2 * i;
        if (bounds->lanes[i].to == end)
            places[count++] = 2 * i + 1;
    }
    const bo_kinds *kinds = &bounds->cases->node_kinds;
    const bo_costs *costs = &bounds->options->costs;
    bo_label label = bounds->sketch->nodes[bounds->ends[end]];
    uint8_t loss = in_grains(bounds, costs->delete_node + costs->insert_node, NODE_MOST);
    share(bounds, places, count, -1, loss);
    ptrdiff_t same = bo_kinds_find(kinds, label, false);
    bo_clause clause = {.column = same < 0 ? BO_EMPTY_COLUMN : bo_node_column((uint32_t)same),
                        .grains = loss};
    for (size_t kind = 0; kind < kinds->count; kind++) {
        double change = costs->change_node * difference(bounds, true, label, kinds->keys[kind] / 2);
        uint8_t grains = in_grains(bounds, change, loss);
        bounds->node_costs[(size_t)end * kinds->count + kind] = grains;
        share(bounds, places, count, (ptrdiff_t)kind, grains);
        if ((ptrdiff_t)kind != same)
            clause.grains = least(clause.grains, grains);
    }
    add_clause(bounds, clause);
}

/* Lowers a clause until it holds for a partner that lacks those sensors and costs so much. */
static void admit(bo_clause *clause, uint64_t lacking, int grains) {
    clause->grains = least(clause->grains, grains);
    int count = bo_bit_count(lacking);
    if (count * clause->sensor_grains > grains)
        clause->sensor_grains = grains / count;
}

static void tabulate_edge(bo_bounds *bounds, int i) {
    bo_cases *cases = bounds->cases;
    const bo_kinds *kinds = &cases->edge_kinds;
    const bo_costs *costs = &bounds->options->costs;
    bo_graph_edge edge = bounds->sketch->edges[i];
    bool loop = edge.from == edge.to;
    band *its = &bounds->bands[i / BO_LANES];
    uint8_t loss = in_grains(bounds, costs->delete_edge + costs->insert_edge, EDGE_MOST);
    its->lost_edge.lane[i % BO_LANES] = loss;

    ptrdiff_t same = bo_kinds_find(kinds, edge.label, loop);
    uint64_t sensors = bo_cases_sensors(&cases->scratch.work, cases, edge.label);
    bo_clause clause = {same < 0 ? BO_EMPTY_COLUMN : bo_edge_column((uint32_t)same), loss, sensors,
                        loss};
    admit(&clause, sensors, loss);
    /* If each of the edge's sensors has its own column, Jaccard is no greater than the columns'. */
    bool by_columns =
        sensors && !bounds->options->edge_difference &&
        (size_t)bo_bit_count(sensors) == bo_labels_names(cases->labels, edge.label).count;
    uint8_t unrelated = in_grains(bounds, costs->change_edge, loss);
    if (by_columns)
        admit(&clause, sensors, unrelated);

    for (size_t kind = 0; kind < kinds->count; kind++) {
        uint32_t key = kinds->keys[kind];
        uint64_t theirs = cases->sensors[kind];
        uint8_t *grains = &its->edges[kind].lane[i % BO_LANES];
        *grains = key % 2 == loop ? unrelated : loss;
        if (key % 2 != loop || (by_columns && !(sensors & theirs)))
            continue;
        double apart = by_columns
                           ? (double)bo_bit_count(sensors ^ theirs) / bo_bit_count(sensors | theirs)
                           : difference(bounds, false, edge.label, key / 2);
        *grains = in_grains(bounds, costs->change_edge * apart, loss);
        if ((ptrdiff_t)kind != same)
            admit(&clause, sensors & ~theirs, *grains);
    }
    add_clause(bounds, clause);
}

static double choose_grain(const bo_costs *costs) {
    double node_loss = costs->delete_node + costs->insert_node;
    double edge_loss = costs->delete_edge + costs->insert_edge;
    double dearest = fmax(fmin(costs->change_node, node_loss), fmin(costs->change_edge, edge_loss));
    return fmax(dearest > 0 ? dearest : edge_loss, BO_TIE) / GRAINS;
}

static void poll(const bo_bounds *bounds) {
    const bo_match_options *options = bounds->options;
    if (options->stop && options->stop(options->context))
        bo_raise(&bounds->cases->scratch.work, BO_ERROR_STOPPED, "the search was stopped");
}

bo_bounds *bo_bounds_new(bo_cases *cases, const bo_graph *sketch, const bo_match_options *options) {
    bo_scratch *scratch = &cases->scratch;
    bo_bounds *bounds = BO_TAKE(scratch, 1, bo_bounds);
    bounds->cases = cases;
    bounds->sketch = sketch;
    bounds->options = options;
    bounds->grain = choose_grain(&options->costs);
    choose_lanes(bounds);
    /* A sketch without a cycle has but one forest. */
    for (bool cyclic = true;
         cyclic && bounds->forest_count < least(bounds->end_count, MAX_FORESTS);) {
        forest *made = &bounds->forests[bounds->forest_count];
        span(bounds, bounds->forest_count++, made);
        cyclic = bounds->step_count > bounds->end_count - made->root_count;
    }

    int node_kinds = (int)cases->node_kinds.count;
    for (int i = 0; i < bounds->band_count; i++) {
        bounds->bands[i].sources = BO_TAKE(scratch, node_kinds, bo_vector);
        bounds->bands[i].targets = BO_TAKE(scratch, node_kinds, bo_vector);
        bounds->bands[i].edges = BO_TAKE(scratch, (int)cases->edge_kinds.count, bo_vector);
    }
    bounds->node_costs = bo_take(scratch, node_kinds, (size_t)bounds->end_count);
    bounds->subtrees = BO_TAKE(scratch, bounds->end_count * BO_MAX_NODES, int);
    bounds->best = BO_TAKE(scratch, BO_MAX_NODES, int);
    for (int end = 0; end < bounds->end_count; end++, poll(bounds))
        tabulate_end(bounds, end);
    for (int i = 0; i < bounds->step_count; i++, poll(bounds))
        tabulate_edge(bounds, i);
    return bounds;
}
