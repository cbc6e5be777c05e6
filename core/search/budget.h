/* How one search shares its work among pairs. docs/limits.md has the rules. */
#ifndef BO_BUDGET_H
#define BO_BUDGET_H

#include "boceto/search.h"

typedef struct bo_budget {
    uint64_t pair;  /* the most that the next pair gets */
    int hard_pairs; /* that have used it up */

    /* Cases that are unlike a large sketch are the hardest to prove, and poor hits at any
     * distance. Each gets `least`, and beyond that they share `pool`. */
    uint64_t least, pool;
    double rebate; /* the query's, which says nothing of likeness */
} bo_budget;

bo_budget bo_budget_of(const bo_query *query, int cases);

/* bo_matcher_match, with the work that the budget allows in place of that of `options`. */
bo_status bo_budget_match(bo_budget *budget, bo_matcher *matcher, const bo_graph *sketch,
                          const bo_graph *graph, bo_match_options options, bo_match *out,
                          bo_error *err);

#endif
