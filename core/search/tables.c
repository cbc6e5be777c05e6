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
        bounds->link_count += sketch->edges[e].from != sketch->edges[e].to;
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
    turn *queue = made->turns;
    int head = 0, tail = 0;
    step *next = made->steps + bounds->link_count;
    for (int tried = 0; tried < bounds->end_count; tried++) {
        int root = (first + tried) % bounds->end_count;
        if (reached[root])
            continue;
        reached[root] = true;
        made->root_count++;
        queue[tail++] = (turn){root, .step = -1};
        while (head < tail) {
            int parent = queue[head++].end;
            for (int i = 0; i < bounds->step_count; i++) {
                lane edge = bounds->lanes[i];
                if (used[i] || edge.from == edge.to || (edge.from != parent && edge.to != parent))
                    continue;
                int other = edge.from + edge.to - parent;
                *--next = (step){i, parent, reached[other] ? -1 : other};
                if (!reached[other])
                    queue[tail++] = (turn){other, .step = (int)(next - made->steps)};
                used[i] = reached[other] = true;
            }
        }
    }
}

/* Gives each step outside the forest to the turn of its later end. */
static void close_cycles(const bo_bounds *bounds, forest *made) {
    bool placed[MAX_ENDS] = {0};
    int count = 0;
    for (turn *now = made->turns; now < made->turns + bounds->end_count; now++) {
        placed[now->end] = true;
        now->first_closed = count;
        for (int i = 0; i < bounds->link_count; i++) {
            lane edge = bounds->lanes[made->steps[i].lane];
            if (made->steps[i].child < 0 && placed[edge.from] && placed[edge.to] &&
                (edge.from == now->end || edge.to == now->end))
                made->closed[count++] = i;
        }
        now->closed_count = count - now->first_closed;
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

static roster roster_of(bo_scratch *scratch, const bo_kinds *kinds, bool loops) {
    int room = (int)kinds->count;
    roster made = {BO_TAKE(scratch, room, uint32_t), BO_TAKE(scratch, room, bo_label),
                   BO_TAKE(scratch, room, uint8_t), 0};
    for (uint32_t kind = 0; kind < kinds->count; kind++)
        if (kinds->keys[kind] % 2 == loops) {
            made.kinds[made.count] = kind;
            made.labels[made.count++] = kinds->keys[kind] / 2;
        }
    return made;
}

/* Has the query fill in the grains of a roster, if it can. */
static bool ask_at_once(const bo_bounds *bounds, bo_label label, const roster *others) {
    const bo_query *query = bounds->query;
    return query->differences && query->differences(query->match.context, label, others->labels,
                                                    others->count, others->grains);
}

static void add_clause(bo_bounds *bounds, bo_clause clause) {
    if (clause.column == BO_EMPTY_COLUMN && !clause.sensors)
        bounds->unavoidable += clause.grains;
    else if (clause.grains > 0 || clause.sensors)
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

/* A case that lacks the columns of all the cheaper kinds of node pays for a dearer one. Each clause
 * charges the step from one tier of costs to the next. */
static void add_tiers(bo_bounds *bounds, const uint8_t *costs, int loss) {
    int cheapest[BO_KIND_COLUMNS],
        *columns = BO_TAKE(&bounds->cases->scratch, BO_KIND_COLUMNS, int);
    for (int column = 0; column < BO_KIND_COLUMNS; column++)
        cheapest[column] = loss;
    for (size_t kind = 0; kind < bounds->cases->node_kinds.count; kind++)
        cheapest[kind % BO_KIND_COLUMNS] = least(cheapest[kind % BO_KIND_COLUMNS], costs[kind]);
    int count = 0, paid = 0, below = 0; /* `columns` has those that cost less than `below` */
    /* Hardly any case lacks more columns than these, so reading them would not pay. */
    size_t most = bounds->cases->node_kinds.count / 4 + 1;
    for (int tiers = MAX_TIERS; paid < loss && (size_t)count <= most; tiers--) {
        int next = loss;
        for (int column = 0; column < BO_KIND_COLUMNS; column++)
            if (cheapest[column] >= below)
                next = least(next, cheapest[column]);
        add_clause(bounds, (bo_clause){count ? columns[0] : BO_EMPTY_COLUMN, next - paid,
                                       .others = columns + 1, .other_count = count - 1});
        paid = next;
        below = tiers > 0 ? paid + (loss - paid + tiers - 1) / tiers : loss;
        for (int column = 0; column < BO_KIND_COLUMNS; column++)
            if (cheapest[column] >= paid && cheapest[column] < below)
                columns[count++] = bo_node_column((uint32_t)column);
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
    bool is_known = ask_at_once(bounds, label, &bounds->nodes);
    uint8_t *grains = bounds->node_costs + (size_t)end * kinds->count;
    for (size_t kind = 0; kind < kinds->count; kind++) {
        double apart = is_known ? bounds->nodes.grains[kind] / (double)BO_GRAINS
                                : difference(bounds, true, label, kinds->keys[kind] / 2);
        grains[kind] = in_grains(bounds, costs->change_node * apart, loss);
        share(bounds, places, count, (ptrdiff_t)kind, grains[kind]);
    }
    add_tiers(bounds, grains, loss);
}

/* Lowers a clause until it holds for a partner that lacks those sensors and costs so much. */
static void admit(bo_clause *clause, uint64_t lacking, int grains) {
    clause->grains = least(clause->grains, grains);
    int count = bo_bit_count(lacking);
    if (count * clause->sensor_grains > grains)
        clause->sensor_grains = grains / count;
}

/* Copies into a lane what the query has said of its roster. */
static void enter_roster(bo_bounds *bounds, int i, bool loop, uint8_t loss) {
    uint8_t costs[BO_GRAINS + 1], cheapest = loss;
    for (int apart = 0; apart <= BO_GRAINS; apart++)
        costs[apart] = in_grains(
            bounds, bounds->options->costs.change_edge * (apart / (double)BO_GRAINS), loss);
    bo_vector *vectors = bounds->bands[i / BO_LANES].edges;
    const roster partners = bounds->edges[loop], strangers = bounds->edges[!loop];
    for (size_t k = 0; k < partners.count; k++) {
        uint8_t cost = costs[least(partners.grains[k], BO_GRAINS)];
        vectors[partners.kinds[k]].lane[i % BO_LANES] = cost;
        cheapest = cost < cheapest ? cost : cheapest;
    }
    for (size_t k = 0; k < strangers.count; k++)
        vectors[strangers.kinds[k]].lane[i % BO_LANES] = loss;
    bounds->unavoidable += cheapest;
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
    if (ask_at_once(bounds, edge.label, &bounds->edges[loop])) {
        enter_roster(bounds, i, loop, loss);
        return;
    }

    ptrdiff_t same = bo_kinds_find(kinds, edge.label, loop);
    uint64_t sensors = bo_cases_sensors(&cases->scratch.work, cases, edge.label);
    bo_clause clause = {same < 0 ? BO_EMPTY_COLUMN : bo_edge_column((uint32_t)same), loss, sensors,
                        .sensor_grains = loss};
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
    return fmax(dearest > 0 ? dearest : edge_loss, BO_TIE) / BO_GRAINS;
}

static void poll(const bo_bounds *bounds) {
    const bo_match_options *options = bounds->options;
    if (options->stop && options->stop(options->context))
        bo_raise(&bounds->cases->scratch.work, BO_ERROR_STOPPED, "the search was stopped");
}

bo_bounds *bo_bounds_new(bo_cases *cases, const bo_query *query) {
    const bo_match_options *options = &query->match;
    bo_scratch *scratch = &cases->scratch;
    bo_bounds *bounds = BO_TAKE(scratch, 1, bo_bounds);
    bounds->cases = cases;
    bounds->query = query;
    bounds->sketch = query->sketch;
    bounds->options = options;
    bounds->grain = choose_grain(&options->costs);
    choose_lanes(bounds);
    /* A sketch without a cycle has but one forest. */
    for (bool cyclic = true;
         cyclic && bounds->forest_count < least(bounds->end_count, MAX_FORESTS);) {
        forest *made = &bounds->forests[bounds->forest_count];
        span(bounds, bounds->forest_count++, made);
        close_cycles(bounds, made);
        cyclic = bounds->link_count > bounds->end_count - made->root_count;
    }

    int node_kinds = (int)cases->node_kinds.count;
    for (int i = 0; i < bounds->band_count; i++) {
        bounds->bands[i].sources = BO_TAKE(scratch, node_kinds, bo_vector);
        bounds->bands[i].targets = BO_TAKE(scratch, node_kinds, bo_vector);
        bounds->bands[i].edges = BO_TAKE(scratch, (int)cases->edge_kinds.count, bo_vector);
        bounds->bands[i].bundles = BO_TAKE(scratch, cases->most_edges + 1, bo_vector);
    }
    bounds->node_costs = bo_take(scratch, node_kinds, (size_t)bounds->end_count);
    bounds->subtrees = BO_TAKE(scratch, bounds->end_count * cases->most_nodes, int);
    bounds->alone = BO_TAKE(scratch, bounds->end_count * cases->most_nodes, int);
    bounds->loops = BO_TAKE(scratch, cases->most_nodes, bo_vector);
    bounds->links = BO_TAKE(scratch, cases->most_edges, bo_case_edge);
    bounds->estimates = BO_TAKE(scratch, bounds->link_count * cases->most_nodes, int);
    bounds->case_loops = BO_TAKE(scratch, cases->most_edges, bo_case_edge);
    bounds->bundle_of = BO_TAKE(scratch, MAX_PLACES * MAX_PLACES, uint16_t);
    bounds->clauses =
        BO_TAKE(scratch, bounds->end_count * MAX_TIERS + bounds->step_count + 1, bo_clause);
    if (query->differences) {
        bounds->nodes = roster_of(scratch, &cases->node_kinds, false);
        for (int loops = 0; loops < 2; loops++)
            bounds->edges[loops] = roster_of(scratch, &cases->edge_kinds, loops);
    }
    for (int end = 0; end < bounds->end_count; end++, poll(bounds))
        tabulate_end(bounds, end);
    for (int i = 0; i < bounds->step_count; i++, poll(bounds))
        tabulate_edge(bounds, i);
    if (bounds->unavoidable > 0)
        bounds->clauses[bounds->clause_count++] =
            (bo_clause){BO_EMPTY_COLUMN, .grains = bounds->unavoidable};
    return bounds;
}
