#include "reading.h"

#include "cases.h"

#include <math.h>
#include <string.h>

/* Whole numbers, so that a facet with all of a saying has exactly 1. */
enum { LIKENESS_STEPS = 255, WEIGHT_STEPS = 257, WHOLE = LIKENESS_STEPS * WEIGHT_STEPS };

typedef struct reading {
    bo_work *work;
    const bo_concordance *concordance;
    const bo_worded_sketch *sketch;
    bo_query plain;          /* as it was given */
    const uint16_t **shares; /* of each part: how much of its saying each facet has, in WHOLE */
    uint16_t credits[LIKENESS_STEPS + 1]; /* the sketch's, for each step */
} reading;

/* ---- How much of a saying each facet has ---- */

static bool goes_on(const uint32_t *rest, const uint32_t *wanted) {
    while (*wanted && *wanted == *rest)
        wanted++, rest++;
    return !*wanted;
}

/* Raises `best` for each facet that has the stand-in. */
static void find(const reading *job, const bo_shelf *shelf, const bo_stand_in *stand_in,
                 const bo_term *term, uint8_t *best) {
    uint32_t *words = bo_alloc(job->work, stand_in->words.count + 1, sizeof *words);
    for (size_t i = 0; i < stand_in->words.count; i++) {
        ptrdiff_t number = bo_names_get(&shelf->word_numbers, stand_in->words.items[i]);
        if (number < 0)
            return;
        words[i] = (uint32_t)number;
    }
    const double *roles = job->sketch->worths;
    uint8_t worths[2][2][BO_PHRASE_ROLES]; /* by whether it is reversed, and borrowed */
    for (int reversed = 0; reversed < 2; reversed++)
        for (int role = 0; role < BO_PHRASE_ROLES; role++) {
            double worth = LIKENESS_STEPS * stand_in->likeness * roles[role] *
                           (reversed ? term->reversal : term->upright);
            worths[reversed][false][role] = (uint8_t)worth;
            worths[reversed][true][role] = (uint8_t)(worth * roles[BO_PHRASE_BORROWED]);
        }
    bo_occurrences places = words[0] ? shelf->words.items[words[0] - 1] : (bo_occurrences){0};
    bool is_alone = stand_in->words.count == 1;
    for (const bo_occurrence *at = places.items; places.count-- > 0; at++) {
        uint8_t worth = is_alone || goes_on(at->rest, words + 1)
                            ? worths[at->reversed][at->borrowed][at->role]
                            : 0;
        best[at->facet] = worth > best[at->facet] ? worth : best[at->facet];
    }
}

static void add_weighted(uint16_t *restrict shares, const uint8_t *restrict best, size_t count,
                         int weight) {
    for (size_t i = 0; i < count; i++)
        shares[i] = (uint16_t)(shares[i] + best[i] * weight);
}

static void draw_credits(reading *job) {
    for (int step = 0; step <= LIKENESS_STEPS; step++) {
        double at = step * (BO_CREDIT_POINTS - 1.0) / LIKENESS_STEPS;
        int point = step < LIKENESS_STEPS ? (int)at : BO_CREDIT_POINTS - 2;
        const double *ends = job->sketch->credits + point;
        job->credits[step] =
            (uint16_t)(WHOLE * (ends[0] + (ends[1] - ends[0]) * (at - point)) + 0.5);
    }
}

static const uint16_t *shares_of(const reading *job, bo_facet_class class, bo_saying saying) {
    const bo_shelf *shelf = &job->concordance->shelves[class];
    size_t count = shelf->facets.count;
    uint16_t *shares = bo_alloc(job->work, count, sizeof *shares);
    uint8_t *best = bo_alloc(job->work, count, sizeof *best);
    double total = 0, so_far = 0;
    for (size_t t = 0; t < saying.count; t++)
        total += saying.items[t].weight;
    int dealt = 0;
    for (size_t t = 0; t < saying.count; t++) {
        const bo_term *term = &saying.items[t];
        so_far += term->weight;
        int weight = (int)lround(so_far / total * WEIGHT_STEPS) - dealt;
        dealt += weight;
        memset(best, 0, count);
        for (size_t i = 0; i < term->stand_ins.count; i++)
            find(job, shelf, &term->stand_ins.items[i], term, best);
        add_weighted(shares, best, count, weight);
    }
    for (size_t i = 0; class != BO_TOPIC && i < count; i++)
        shares[i] = job->credits[shares[i] / WEIGHT_STEPS];
    return shares;
}

/* ---- The callbacks ---- */

static double plain_difference(const reading *job, bool node, bo_label a, bo_label b) {
    const bo_match_options *options = &job->plain.match;
    bo_difference *custom = node ? options->node_difference : options->edge_difference;
    if (a == b || (a == 0 && options->method == BO_CONTAINS))
        return 0;
    if (custom)
        return custom(options->context, a, b);
    return node ? 1 : bo_labels_difference(job->concordance->cases->labels, a, b);
}

/* Declared names keep their costs to the last digit. */
static bool is_rounded(const bo_sketch_part *part) {
    return part->saying >= 0 || part->weight < 1;
}

/* How many grains a part is from a facet, as a line: `start` less `slope` times its share. */
typedef struct line {
    double start, slope;
} line;

static line line_of(const bo_sketch_part *part, double plain_likeness) {
    double grains = BO_GRAINS * part->weight;
    return (line){BO_GRAINS - grains * (part->base + part->declared * plain_likeness),
                  grains * part->worded / WHOLE};
}

static inline uint8_t rounded(line its, int share) {
    return (uint8_t)(int)(its.start + 0.5 - its.slope * share);
}

static double difference(const reading *job, bo_facet_class class, bo_label a, bo_label b) {
    uint32_t position = job->concordance->denotations.items[a].number;
    const bo_sketch_part *part = &job->sketch->parts[position];
    bo_denotation other = job->concordance->denotations.items[b];
    if (other.cue && !part->takes_cues)
        return 1;
    double plain = 0;
    if (part->declared > 0)
        plain = plain_difference(job, class == BO_NODE_FACET, part->plain,
                                 job->concordance->shelves[class].facets.items[other.number].plain);
    if (!is_rounded(part) || isnan(plain))
        return plain;
    int share = part->saying >= 0 ? job->shares[position][other.number] : 0;
    return rounded(line_of(part, 1 - plain), share) / (double)BO_GRAINS;
}

static bool differences(void *context, bo_label label, const bo_label *others, size_t count,
                        uint8_t *restrict grains) {
    const reading *job = context;
    const bo_denotation *denotations = job->concordance->denotations.items;
    uint32_t position = denotations[label].number;
    const bo_sketch_part *part = &job->sketch->parts[position];
    bool is_blank = !part->plain && job->plain.match.method == BO_CONTAINS;
    if (part->declared > 0 && !is_blank)
        return false;
    const uint16_t *shares = job->shares[position];
    line its = line_of(part, 1);
    bool takes_cues = part->takes_cues;
    for (size_t i = 0; i < count; i++) {
        bo_denotation other = denotations[others[i]];
        grains[i] =
            other.cue && !takes_cues ? BO_GRAINS : rounded(its, shares ? shares[other.number] : 0);
    }
    return true;
}

static double node_difference(void *job, bo_label a, bo_label b) {
    return difference(job, BO_NODE_FACET, a, b);
}

static double edge_difference(void *job, bo_label a, bo_label b) {
    return difference(job, BO_EDGE_FACET, a, b);
}

static bool stop(void *context) {
    const bo_match_options *options = &((const reading *)context)->plain.match;
    return options->stop && options->stop(options->context);
}

static bool progress(void *context, int done, int total) {
    const bo_query *query = &((const reading *)context)->plain;
    return query->progress && query->progress(query->match.context, done, total);
}

/* ---- The query ---- */

static double rebate_of(const bo_worded_sketch *sketch, const bo_costs *costs, int part) {
    double least = part < sketch->shape.node_count ? fmin(costs->change_node, costs->delete_node)
                                                   : fmin(costs->change_edge, costs->delete_edge);
    return (1 - sketch->parts[part].weight) * least;
}

static const float *scales_of(const reading *job) {
    const bo_worded_sketch *sketch = job->sketch;
    const uint16_t *shares = shares_of(job, BO_TOPIC, sketch->sayings.items[sketch->topic]);
    float discounts[BO_MAX_NODES + 1];
    for (int nodes = 0; nodes <= BO_MAX_NODES; nodes++) {
        double covered =
            nodes > sketch->shape.node_count ? (double)sketch->shape.node_count / nodes : 1;
        discounts[nodes] = (float)((sketch->discount + sketch->cover * covered) / WHOLE);
    }
    size_t count = job->concordance->topics.count;
    const bo_case_topic *topics = job->concordance->topics.items;
    float *scales = bo_alloc(job->work, count, sizeof *scales);
    for (size_t id = 0; id < count; id++)
        scales[id] = 1 - (float)shares[topics[id].facet] * discounts[topics[id].node_count];
    return scales;
}

void bo_reading_apply(bo_work *work, bo_concordance *concordance, const bo_worded_sketch *sketch,
                      bo_query *query) {
    int node_count = sketch->shape.node_count, count = node_count + sketch->shape.edge_count;
    reading *job = BO_NEW(work, reading);
    *job = (reading){work, concordance, sketch, .plain = *query};
    draw_credits(job);
    job->shares = (const uint16_t **)bo_alloc(work, (size_t)count, sizeof *job->shares);
    const uint16_t **known =
        (const uint16_t **)bo_alloc(work, 2 * sketch->sayings.count, sizeof *known);
    bo_label *nodes = bo_alloc(work, (size_t)node_count, sizeof *nodes);
    bo_graph_edge *edges = bo_alloc(work, (size_t)sketch->shape.edge_count, sizeof *edges);
    query->rebate = 0;
    for (int i = 0; i < count; i++) {
        bo_facet_class class = i < node_count ? BO_NODE_FACET : BO_EDGE_FACET;
        bo_label label = bo_concordance_part(work, concordance, i);
        if (class == BO_NODE_FACET) {
            nodes[i] = label;
        } else {
            edges[i - node_count] = sketch->shape.edges[i - node_count];
            edges[i - node_count].label = label;
        }
        int saying = sketch->parts[i].saying;
        if (saying >= 0) {
            const uint16_t **shares = &known[2 * saying + (int)class];
            *shares = *shares ? *shares : shares_of(job, class, sketch->sayings.items[saying]);
            job->shares[i] = *shares;
        }
        query->rebate += rebate_of(sketch, &query->match.costs, i);
    }
    bo_graph *graph = BO_NEW(work, bo_graph);
    *graph = (bo_graph){nodes, edges, node_count, sketch->shape.edge_count};
    query->sketch = graph;
    query->scales = sketch->topic >= 0 ? scales_of(job) : NULL;
    query->progress = progress;
    query->differences = differences;
    query->match.node_difference = node_difference;
    query->match.edge_difference = edge_difference;
    query->match.stop = stop;
    query->match.context = job;
}

/* `first` is the position in the sketch of its first such part. */
static void settle(bo_edits edits, const bo_worded_sketch *sketch, bo_query query, int id,
                   int first) {
    for (bo_edit *edit = edits.items; edits.count-- > 0; edit++) {
        query.rebate = edit->a < 0 ? 0 : rebate_of(sketch, &query.match.costs, first + edit->a);
        edit->cost = bo_query_distance(&query, id, edit->cost);
    }
}

bo_status bo_reading_match(bo_concordance *concordance, const bo_worded_sketch *sketch,
                           const bo_query *query, int id, bo_match *out, bo_error *err) {
    bo_cases *cases = concordance->cases;
    bo_status status = bo_matcher_match(cases->matcher, query->sketch, bo_cases_graph(cases, id),
                                        &query->match, out, err);
    if (status != BO_OK)
        return status;
    out->distance = bo_query_distance(query, id, out->distance);
    out->bound = bo_query_distance(query, id, out->bound);
    settle(out->nodes, sketch, *query, id, 0);
    settle(out->edges, sketch, *query, id, sketch->shape.node_count);
    return BO_OK;
}
