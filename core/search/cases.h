/* How cases lie in memory.
 *
 * A search tabulates its costs against every distinct node and edge of the library, so these are
 * numbered densely, as kinds. A node's kind stands for its label; an edge's for its label and
 * whether it is a loop. */
#ifndef BO_CASES_H
#define BO_CASES_H

#include "boceto/search.h"
#include "sieve.h"
#include "similarity/scratch.h"

typedef struct bo_kinds {
    uint32_t *keys;    /* of each kind: twice the label, plus 1 for a loop */
    uint32_t *numbers; /* of each key: 1 + its kind, or 0 */
    size_t count, key_room, number_room;
} bo_kinds;

/* Its words in the pool are its edges, its nodes, and its name. An edge is one word: 8 bits for
 * each end and 16 for the kind. In a wide case, where those would not fit, it is two. */
typedef struct bo_case {
    uint32_t at;
    uint16_t node_count, edge_count;
    bool present, wide;
} bo_case;

struct bo_cases {
    bo_labels *labels;
    bo_kinds node_kinds, edge_kinds, sensor_kinds;
    uint64_t *sensors; /* of each kind of edge, as columns of the sieve */
    bo_block *blocks;
    size_t sensor_room, block_room;
    bo_case *items;
    uint32_t *pool;
    size_t item_room, pool_room, used, wasted; /* the pool is counted in words */
    int count, span, vacant;
    int most_nodes, most_edges; /* that any case has had */

    bo_matcher *matcher;
    bo_scratch scratch; /* of the last search */
    bo_graph graph;     /* what bo_cases_graph gave last */
    bo_label nodes[BO_MAX_NODES];
    bo_graph_edge edges[BO_MAX_EDGES];
};

/* The kind of a label, or -1 if no case has had it. */
static inline ptrdiff_t bo_kinds_find(const bo_kinds *kinds, bo_label label, bool loop) {
    size_t key = 2 * (size_t)label + loop;
    return (ptrdiff_t)(key < kinds->number_room ? kinds->numbers[key] : 0) - 1;
}

/* A name that starts with this only tells labels apart, and is no sensor. No XML can hold it. */
#define BO_UNSENSED '\1'

/* The columns of the sensors in a label, a bit for each. Raises. */
uint64_t bo_cases_sensors(bo_work *work, bo_cases *cases, bo_label label);

/* A case's distance, from the cost of its mapping. */
static inline double bo_query_distance(const bo_query *query, int id, double cost) {
    if (query->rebate > 0)
        cost = cost - query->rebate > BO_TIE ? cost - query->rebate : 0;
    return query->scales ? cost * (double)query->scales[id] : cost;
}

typedef struct bo_case_edge {
    uint32_t from, to, kind;
} bo_case_edge;

static inline bo_case_edge bo_case_edge_at(const bo_cases *cases, bo_case item, size_t e) {
    const uint32_t *words = cases->pool + item.at;
    if (item.wide)
        return (bo_case_edge){words[2 * e] & 0xffff, words[2 * e] >> 16, words[2 * e + 1]};
    return (bo_case_edge){words[e] & 0xff, words[e] >> 8 & 0xff, words[e] >> 16};
}

/* Starts to bring a case into the processor's cache. */
static inline void bo_case_prefetch(const bo_cases *cases, bo_case item) {
#ifdef __GNUC__
    enum { WORDS_A_LINE = 16 };
    const uint32_t *words = cases->pool + item.at;
    int count = item.edge_count + item.node_count;
    for (int at = 0; at < count; at += WORDS_A_LINE)
        __builtin_prefetch(words + at);
    __builtin_prefetch(words + count);
#else
    (void)cases, (void)item;
#endif
}

/* The kind of each node. */
static inline uint32_t *bo_case_nodes(const bo_cases *cases, bo_case item) {
    return cases->pool + item.at + ((size_t)item.edge_count << item.wide);
}

#endif
