#include "problem.h"

#include <math.h>
#include <stdlib.h>

struct bo_matcher {
    const bo_labels *labels;
    bo_scratch scratch;
};

bo_matcher *bo_matcher_new(const bo_labels *labels) {
    bo_matcher *matcher = calloc(1, sizeof *matcher);
    if (matcher)
        matcher->labels = labels;
    return matcher;
}

void bo_matcher_free(bo_matcher *matcher) {
    if (matcher)
        bo_scratch_free(&matcher->scratch);
    free(matcher);
}

bo_match_options bo_match_defaults(bo_method method) {
    double insertion = method == BO_CONTAINS ? 0 : 1;
    return (bo_match_options){.method = method,
                              .costs = {insertion, 1, 1, insertion, 1, 1},
                              .cutoff = INFINITY,
                              .work = BO_DEFAULT_WORK};
}

static void check_options(bo_work *work, const bo_match_options *options) {
    const bo_costs *c = &options->costs;
    const double costs[] = {c->insert_node, c->delete_node, c->change_node,
                            c->insert_edge, c->delete_edge, c->change_edge};
    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++)
        if (!(costs[i] >= 0 && costs[i] <= BO_MAX_COST))
            bo_raise(work, BO_ERROR_INVALID, "an edit cannot cost %g (use 0 to %d)", costs[i],
                     BO_MAX_COST);
    if (!(options->cutoff >= 0))
        bo_raise(work, BO_ERROR_INVALID, "the cutoff cannot be %g (use 0 or more)",
                 options->cutoff);
}

static void check_size(bo_work *work, const bo_graph *graph) {
    if (graph->node_count < 0 || graph->node_count > BO_MAX_NODES || graph->edge_count < 0 ||
        graph->edge_count > BO_MAX_EDGES)
        bo_raise(work, BO_ERROR_LIMIT,
                 "a graph has %d nodes and %d edges (at most %d and %d can be compared)",
                 graph->node_count, graph->edge_count, BO_MAX_NODES, BO_MAX_EDGES);
}

typedef struct request {
    bo_problem problem;
    const bo_graph *a, *b;
    bo_match match;
} request;

static void match(bo_work *work, void *context) {
    request *job = context;
    bo_problem *problem = &job->problem;
    check_options(work, problem->options);
    check_size(work, job->a);
    check_size(work, job->b);
    bo_problem_init(problem, job->a, job->b);

    int *mapping = BO_TAKE(problem->scratch, problem->rows.size, int);
    double floor = INFINITY;
    if (problem->options->method == BO_EDIT || problem->options->method == BO_CONTAINS)
        floor = bo_match_exactly(problem, mapping, &job->match.approximate);
    else
        bo_match_identity(problem, mapping);
    bo_mapping_explain(problem, mapping, &job->match);
    job->match.bound = fmin(job->match.distance, problem->base + floor);
    job->match.work = problem->solver.work;
}

bo_status bo_matcher_match(bo_matcher *matcher, const bo_graph *a, const bo_graph *b,
                           const bo_match_options *options, bo_match *out, bo_error *err) {
    request job = {{.scratch = &matcher->scratch, .labels = matcher->labels, .options = options},
                   .a = a,
                   .b = b};
    bo_scratch_reset(&matcher->scratch);
    bo_status status = bo_work_run(&matcher->scratch.work, match, &job, err);
    if (status == BO_OK)
        *out = job.match;
    return status;
}
