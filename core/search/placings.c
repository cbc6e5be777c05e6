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

/* A case with too few nodes has `spare` ends share one, which is no dearer than deleting them. */
static bool fits(placing *job, int depth, int total, uint64_t taken, int spare) {
    const bo_bounds *bounds = job->bounds;
    if (depth == bounds->end_count || ++job->tries > MOST_TRIES)
        return true;
    const turn *now = &job->chosen->turns[depth];
    const int *subtrees = bounds->subtrees + now->end * job->size;
    const int *closed = job->chosen->closed + now->first_closed;
    total -= now->step < 0 ? least_of(subtrees, (size_t)job->size) : estimate(job, now->step);
    for (int v = 0; v < job->size; v++) {
        int shares = (int)(taken >> v & 1), sum = total + subtrees[v];
        if (sum > job->enough || shares > spare)
            continue;
        job->places[now->end] = v;
        if (now->step >= 0)
            sum += link_cost(job, job->chosen->steps[now->step].lane);
        for (int i = 0; i < now->closed_count && sum <= job->enough; i++)
            sum += link_cost(job, job->chosen->steps[closed[i]].lane) - estimate(job, closed[i]);
        if (sum <= job->enough &&
            fits(job, depth + 1, sum, taken | UINT64_C(1) << v, spare - shares))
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
