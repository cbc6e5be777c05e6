#include "tables.h"

#include <math.h>
#include <string.h>

enum { FORESTS_FIRST = 2 }; /* are mapped before the ends are placed, which is dearer */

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

/* Gives each end its cost at each node, with that of its self-loops. */
static terrain survey(const bo_bounds *bounds, bo_case item) {
    terrain made = {item.node_count, 0};
    size_t size = made.size, kinds = bounds->cases->node_kinds.count;
    const uint32_t *nodes = bo_case_nodes(bounds->cases, item);
    for (size_t end = 0; end < (size_t)bounds->end_count; end++)
        for (size_t v = 0; v < size; v++)
            bounds->alone[end * size + v] = bounds->node_costs[end * kinds + nodes[v]];
    bo_case_edge *link = bounds->links, *loop = bounds->case_loops;
    for (size_t e = 0; e < item.edge_count; e++) {
        bo_case_edge edge = bo_case_edge_at(bounds->cases, item, e);
        /* By fields, since reading the whole back would wait for their stores. */
        link->from = edge.from, link->to = edge.to, link->kind = edge.kind;
        loop->from = edge.from, loop->kind = edge.kind;
        link += edge.from != edge.to;
        loop += edge.from == edge.to;
    }
    made.link_count = (size_t)(link - bounds->links);
    const band *known = NULL; /* whose cheapest loop at each node is in `loops` */
    for (int i = 0; i < bounds->step_count; i++) {
        if (bounds->lanes[i].from != bounds->lanes[i].to)
            continue;
        const band *its = &bounds->bands[i / BO_LANES];
        for (size_t v = 0; its != known && v < size; v++)
            bounds->loops[v] = its->lost_edge;
        for (const bo_case_edge *edge = bounds->case_loops; its != known && edge < loop; edge++)
            bounds->loops[edge->from] =
                bo_vector_least(bounds->loops[edge->from], its->edges[edge->kind]);
        known = its;
        for (size_t v = 0; v < size; v++)
            bounds->alone[(size_t)bounds->lanes[i].from * size + v] +=
                bounds->loops[v].lane[i % BO_LANES];
    }
    return made;
}

static void take_step(const bo_bounds *bounds, terrain ground, step next, int *restrict best) {
    static const int NOTHING[BO_MAX_NODES] = {0};
    size_t size = ground.size;
    const band *its = &bounds->bands[next.lane / BO_LANES];
    const int *child = next.child < 0 ? NOTHING : bounds->subtrees + (size_t)next.child * size;
    int *parent = bounds->subtrees + (size_t)next.parent * size;
    int at = next.lane % BO_LANES, lost = its->lost_edge.lane[at] + least_of(child, size);
    bool outgoing = bounds->lanes[next.lane].from == next.parent;
    const bo_vector *costs = its->edges;
    for (size_t v = 0; v < size; v++)
        best[v] = lost;
    for (const bo_case_edge *edge = bounds->links; ground.link_count-- > 0; edge++) {
        uint32_t near = outgoing ? edge->from : edge->to, far = outgoing ? edge->to : edge->from;
        best[near] = least(best[near], costs[edge->kind].lane[at] + child[far]);
    }
    for (size_t v = 0; v < size; v++)
        parent[v] += best[v];
}

/* The best mapping of a spanning forest, if nodes may share their partners. Every other edge takes
 * the cheapest partner at one of its ends. */
static int map_forest(const bo_bounds *bounds, terrain ground, const forest *chosen) {
    size_t size = ground.size;
    memcpy(bounds->subtrees, bounds->alone, (size_t)bounds->end_count * size * sizeof(int));
    for (int i = 0; i < bounds->link_count; i++)
        take_step(bounds, ground, chosen->steps[i], bounds->estimates + (size_t)i * size);
    int total = 0;
    for (const turn *its = chosen->turns; its < chosen->turns + bounds->end_count; its++)
        total += its->step < 0 ? least_of(bounds->subtrees + (size_t)its->end * size, size) : 0;
    return total;
}

int bo_bound_forests(const bo_bounds *bounds, bo_case item, int enough) {
    terrain ground = survey(bounds, item);
    int most = 0;
    for (int i = 0; i < bounds->forest_count && item.node_count > 0 && most <= enough; i++) {
        int grains = map_forest(bounds, ground, &bounds->forests[i]);
        bool is_due = i + 1 == least(FORESTS_FIRST, bounds->forest_count) && grains <= enough;
        if (is_due && !bo_may_fit(bounds, ground, &bounds->forests[i], grains, enough))
            return enough + 1;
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
    /* The grains take a node that must be deleted for one that is changed, if there is any node. */
    double unseen = costs->delete_node + costs->insert_node - costs->change_node;
    double forced = item.node_count > 0 && unseen > 0 ? surplus(-nodes, unseen) : 0;
    double rest = grains * bounds->grain + forced - spared * (1 + 1e-12);
    return (inserted + (rest > deleted ? rest : deleted)) * (1 - 1e-12);
}

int bo_bound_grains(const bo_bounds *bounds, double cost) {
    return (int)fmin(ceil((cost + BO_TIE) / bounds->grain), INT16_MAX);
}

int bo_bound_limit(const bo_bounds *bounds, double distance) {
    const bo_costs *costs = &bounds->options->costs;
    double spared = bounds->sketch->node_count * costs->insert_node +
                    bounds->sketch->edge_count * costs->insert_edge;
    return (int)fmin((distance + spared + 2 * BO_TIE) / bounds->grain + 1e-3, INT16_MAX);
}
