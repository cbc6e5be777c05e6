/* Whether the sketch fits a case once its nodes may no longer share their partners.
 *
 * The ends are placed depth first, in the order of a forest that has just been mapped. What that
 * mapping says of the ends still to come is replaced by their true cost as each is placed, so the
 * total only rises. Edges may still share, and the matcher has the last word. */
#include "tables.h"

#include <string.h>

enum { MOST_TRIES = 400 }; /* past that the matcher, whose bounds are better, does it sooner */

typedef struct placing {
    const bo_bounds *bounds;
    const forest *chosen;
    int size, enough, tries;
    int places[MAX_ENDS];
} placing;

/* Numbers the pairs of nodes that have links, and prices each lane at the best of them. */
static void bundle_links(const bo_bounds *bounds, terrain ground) {
    memset(bounds->bundle_of, 0, ground.size * ground.size * sizeof *bounds->bundle_of);
    for (size_t i = 0; i < ground.link_count; i++)
        bounds->bundle_of[bounds->links[i].from * ground.size + bounds->links[i].to] =
            (uint16_t)(i + 1);
    for (const band *its = bounds->bands; its < bounds->bands + bounds->band_count; its++) {
        for (size_t i = 0; i <= ground.link_count; i++)
            its->bundles[i] = its->lost_edge;
        for (const bo_case_edge *link = bounds->links; link < bounds->links + ground.link_count;
             link++) {
            bo_vector *best = &its->bundles[bounds->bundle_of[link->from * ground.size + link->to]];
            *best = bo_vector_least(*best, its->edges[link->kind]);
        }
    }
}

static inline int link_cost(const placing *job, int i) {
    const bo_bounds *bounds = job->bounds;
    int from = job->places[bounds->lanes[i].from], to = job->places[bounds->lanes[i].to];
    return bounds->bands[i / BO_LANES]
        .bundles[bounds->bundle_of[from * job->size + to]]
        .lane[i % BO_LANES];
}

/* What the forest took a step to cost, where its parent is now. */
static int estimate(const placing *job, int at) {
    return job->bounds->estimates[at * job->size + job->places[job->chosen->steps[at].parent]];
}

/* Gives an end its cost at each node, with its subtree and the link that it hangs by. Returns the
 * nodes where that is within `slack`. Few are, and which is hard to foresee, so nothing branches.
 */
static uint64_t price_places(const placing *job, const turn *now, int slack, int *costs) {
    const bo_bounds *bounds = job->bounds;
    const int *subtrees = bounds->subtrees + now->end * job->size;
    uint64_t within = 0;
    if (now->step < 0) {
        for (int v = 0; v < job->size; v++)
            within |= (uint64_t)((costs[v] = subtrees[v]) <= slack) << v;
        return within;
    }
    step its = job->chosen->steps[now->step];
    bool outgoing = bounds->lanes[its.lane].from == its.parent;
    int stride = outgoing ? 1 : job->size, at = its.lane % BO_LANES;
    const uint16_t *bundle =
        bounds->bundle_of + job->places[its.parent] * (outgoing ? job->size : 1);
    const bo_vector *bundles = bounds->bands[its.lane / BO_LANES].bundles;
    for (int v = job->size - 1; v >= 0; v--) {
        costs[v] = subtrees[v] + bundles[bundle[v * stride]].lane[at];
        within = 2 * within + (costs[v] <= slack);
    }
    return within;
}

/* A case with too few nodes has `spare` ends share one, which is no dearer than deleting them. */
static bool fits(placing *job, int depth, int total, uint64_t taken, int spare) {
    const bo_bounds *bounds = job->bounds;
    if (depth == bounds->end_count || ++job->tries > MOST_TRIES)
        return true;
    const turn *now = &job->chosen->turns[depth];
    const int *closed = job->chosen->closed + now->first_closed;
    total -= now->step < 0 ? least_of(bounds->subtrees + now->end * job->size, (size_t)job->size)
                           : estimate(job, now->step);
    int costs[MAX_PLACES];
    uint64_t open = price_places(job, now, job->enough - total, costs) & ~(spare ? 0 : taken);
    for (; open; open &= open - 1) {
        int v = job->places[now->end] = bo_lowest_bit(open), sum = total + costs[v];
        for (int i = 0; i < now->closed_count; i++)
            sum += link_cost(job, job->chosen->steps[closed[i]].lane) - estimate(job, closed[i]);
        if (sum <= job->enough &&
            fits(job, depth + 1, sum, taken | UINT64_C(1) << v, spare - (int)(taken >> v & 1)))
            return true;
    }
    return false;
}

bool bo_may_fit(const bo_bounds *bounds, terrain ground, const forest *chosen, int grains,
                int enough) {
    if (ground.size > MAX_PLACES ||
        bounds->end_count >= BO_LARGE_SKETCH) /* it would run out of tries */
        return true;
    placing job;
    job.bounds = bounds, job.chosen = chosen;
    job.size = (int)ground.size, job.enough = enough, job.tries = 0;
    bundle_links(bounds, ground);
    return fits(&job, 0, grains, 0, bounds->end_count - least(bounds->end_count, job.size));
}
