#include "bounds.h"
#include "similarity/problem.h"
#include "vector.h"

#include <math.h>

enum {
    GRAINS = 60,    /* in the dearest change, so that most Jaccard distances are whole */
    NODE_MOST = 63, /* two nodes and an edge must fit in a byte */
    EDGE_MOST = 129,
    MAX_LANES = 128, /* a larger sketch is bounded by so many of its edges */
    MAX_ENDS = 2 * MAX_LANES,
    MAX_FORESTS = 5
};

_Static_assert((MAX_ENDS * NODE_MOST) + (MAX_LANES * EDGE_MOST) < INT16_MAX, "a bound fits 16 bits");

/* The edge of the sketch at the same position or, after the edges, a node that has none. */
typedef struct lane {
    int from, to; /* among `ends` */
} lane;

/* Adds the cost of a lane, and of all that hangs from its child, to its parent. */
typedef struct step {
    int lane, parent, child; /* the child is -1 if the lane is not in the spanning forest */
} step;

typedef struct forest {
    step steps[MAX_LANES]; /* one for each lane that is an edge, leaves first */
    int roots[MAX_ENDS];
    int root_count;
} forest;

/* What sixteen lanes cost, in grains, and never more than their deletion. */
typedef struct band {
    bo_vector *sources, *targets; /* at each kind of node: the lane's share of its ends' costs */
    bo_vector *edges;             /* at each kind of edge */
    bo_vector lost_source, lost_target, lost_edge;
} band;

struct bo_bounds {
    bo_cases *cases;
    const bo_graph *sketch;
    const bo_match_options *options;
    double grain;

    lane lanes[MAX_LANES];
    int ends[MAX_ENDS]; /* the nodes that the lanes touch */
    int lane_count, end_count, band_count;
    band bands[MAX_LANES / BO_LANES];
    uint8_t *node_costs; /* of each end at each kind of node */
    bo_clause clauses[MAX_ENDS + MAX_LANES];
    int clause_count;

    forest forests[MAX_FORESTS];
    int forest_count, step_count;
    int *subtrees, *best; /* for each end, and for one step, the cost at each node of a case */
};

static int least(int a, int b) {
    return a < b ? a : b;
}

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
    bo_clause clause = {.column = same < 0 ? BO_NO_COLUMN : bo_node_column((uint32_t)same), .grains = loss};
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
    bo_clause clause = {same < 0 ? BO_NO_COLUMN : bo_edge_column((uint32_t)same), loss, sensors, loss};
    admit(&clause, sensors, loss);
    /* If each of the edge's sensors has its own column, Jaccard is no greater than the columns'. */
    bool by_columns = sensors && !bounds->options->edge_difference &&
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
        double apart = by_columns ? (double)bo_bit_count(sensors ^ theirs) / bo_bit_count(sensors | theirs)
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
    for (bool cyclic = true; cyclic && bounds->forest_count < least(bounds->end_count, MAX_FORESTS);) {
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

/* ---- The bounds ---- */

/* Each node and edge pays for what the case has nowhere. */
const int16_t *bo_bound_features(const bo_bounds *bounds) {
    bo_cases *cases = bounds->cases;
    int16_t *grains = BO_TAKE(&cases->scratch, cases->span + BO_BLOCK, int16_t);
    for (int id = 0; id < cases->span; id += BO_BLOCK)
        bo_sieve_sum(&cases->blocks[id / BO_BLOCK], bounds->clauses, bounds->clause_count,
                     grains + id);
    return grains;
}

/* Each lane takes its cheapest edge of the case, with both ends, or is deleted. */
int bo_bound_triples(const bo_bounds *bounds, bo_case item) {
    const uint32_t *nodes = bo_case_nodes(bounds->cases, item);
    int total = 0;
    for (const band *its = bounds->bands; its < bounds->bands + bounds->band_count; its++) {
        bo_vector source = its->lost_source, target = its->lost_target;
        for (size_t v = 0; v < item.node_count; v++) {
            source = bo_vector_least(source, its->sources[nodes[v]]);
            target = bo_vector_least(target, its->targets[nodes[v]]);
        }
        bo_vector best = bo_vector_sum(source, target, its->lost_edge);
        for (size_t e = 0; e < item.edge_count; e++) {
            bo_case_edge edge = bo_case_edge_at(bounds->cases, item, e);
            best = bo_vector_least(best, bo_vector_sum(its->sources[nodes[edge.from]],
                                                       its->targets[nodes[edge.to]],
                                                       its->edges[edge.kind]));
        }
        total += bo_vector_total(best);
    }
    return total;
}

static int least_of(const int *costs, size_t count) {
    int lowest = costs[0];
    for (size_t v = 1; v < count; v++)
        lowest = least(lowest, costs[v]);
    return lowest;
}

static void take_step(const bo_bounds *bounds, bo_case item, step next) {
    static const int NOTHING[BO_MAX_NODES] = {0};
    size_t size = item.node_count;
    const band *its = &bounds->bands[next.lane / BO_LANES];
    const int *child = next.child < 0 ? NOTHING : bounds->subtrees + (size_t)next.child * size;
    int *parent = bounds->subtrees + (size_t)next.parent * size, *best = bounds->best;
    int at = next.lane % BO_LANES, lost = its->lost_edge.lane[at] + least_of(child, size);
    bool outgoing = bounds->lanes[next.lane].from == next.parent;
    for (size_t v = 0; v < size; v++)
        best[v] = lost;
    for (size_t e = 0; e < item.edge_count; e++) {
        bo_case_edge edge = bo_case_edge_at(bounds->cases, item, e);
        uint32_t near = outgoing ? edge.from : edge.to, far = outgoing ? edge.to : edge.from;
        best[near] = least(best[near], its->edges[edge.kind].lane[at] + child[far]);
    }
    for (size_t v = 0; v < size; v++)
        parent[v] += best[v];
}

/* The best mapping of a spanning forest, if nodes may share their partners. Every other edge takes
 * the cheapest partner at one of its ends. */
static int map_forest(const bo_bounds *bounds, bo_case item, const forest *chosen) {
    size_t size = item.node_count, kinds = bounds->cases->node_kinds.count;
    const uint32_t *nodes = bo_case_nodes(bounds->cases, item);
    for (size_t end = 0; end < (size_t)bounds->end_count; end++)
        for (size_t v = 0; v < size; v++)
            bounds->subtrees[end * size + v] = bounds->node_costs[end * kinds + nodes[v]];
    for (int i = 0; i < bounds->step_count; i++)
        take_step(bounds, item, chosen->steps[i]);
    int total = 0;
    for (int i = 0; i < chosen->root_count; i++)
        total += least_of(bounds->subtrees + (size_t)chosen->roots[i] * size, size);
    return total;
}

int bo_bound_forests(const bo_bounds *bounds, bo_case item, int enough) {
    int most = 0;
    for (int i = 0; i < bounds->forest_count && item.node_count > 0 && most <= enough; i++) {
        int grains = map_forest(bounds, item, &bounds->forests[i]);
        most = grains > most ? grains : most;
    }
    return most;
}

static double surplus(int count, double cost) {
    return count > 0 ? count * cost : 0;
}

double bo_bound_distance(const bo_bounds *bounds, bo_case item, int grains) {
    const bo_costs *costs = &bounds->options->costs;
    int nodes = item.node_count - bounds->sketch->node_count;
    int edges = item.edge_count - bounds->sketch->edge_count;
    double inserted = surplus(nodes, costs->insert_node) + surplus(edges, costs->insert_edge);
    double spared = surplus(-nodes, costs->insert_node) + surplus(-edges, costs->insert_edge);
    double deleted = surplus(-nodes, costs->delete_node) + surplus(-edges, costs->delete_edge);
    double rest = grains * bounds->grain - spared * (1 + 1e-12);
    return (inserted + (rest > deleted ? rest : deleted)) * (1 - 1e-12);
}

int bo_bound_limit(const bo_bounds *bounds, double distance) {
    const bo_costs *costs = &bounds->options->costs;
    double spared = bounds->sketch->node_count * costs->insert_node +
                    bounds->sketch->edge_count * costs->insert_edge;
    return (int)fmin((distance + spared + 2 * BO_TIE) / bounds->grain + 1e-3, INT16_MAX);
}
