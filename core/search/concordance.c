#include "concordance.h"

#include "cases.h"
#include "similarity/text_words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bo_concordance *bo_concordance_new(bo_cases *cases, bool with_cues) {
    bo_concordance *made = calloc(1, sizeof *made);
    if (made)
        *made = (bo_concordance){.cases = cases, .with_cues = with_cues};
    return made;
}

void bo_concordance_free(bo_concordance *concordance) {
    if (concordance)
        bo_arena_free(concordance->work.arena);
    free(concordance);
}

static char *keep(bo_work *work, const char *text) {
    return bo_copy(work, text, strlen(text));
}

/* Lengthens a list with zeroes until it has that position. */
#define REACH(work, list, position)                                                                \
    while ((list).count <= (size_t)(position))                                                     \
    (void)BO_APPEND(work, list)

typedef struct glossing {
    bo_concordance *concordance;
    const char *name, *gloss;
    bool denies;
} glossing;

static void add_gloss(bo_work *work, void *context) {
    const glossing *job = context;
    bo_texts *glosses = &job->concordance->glosses;
    const char *gloss = keep(work, job->gloss);
    *BO_APPEND(work, *glosses) = gloss;
    *bo_names_at(work, &job->concordance->gloss_numbers, keep(work, job->name)) =
        (ptrdiff_t)glosses->count - 1;
}

bo_status bo_concordance_gloss(bo_concordance *concordance, const char *name, const char *gloss,
                               bo_error *err) {
    return bo_work_run(&concordance->work, add_gloss,
                       &(glossing){concordance, name, .gloss = gloss}, err);
}

static void add_reverser(bo_work *work, void *context) {
    const glossing *job = context;
    *bo_names_at(work, &job->concordance->reversers, keep(work, job->name)) = job->denies;
}

bo_status bo_concordance_reverser(bo_concordance *concordance, const char *word, bool denies,
                                  bo_error *err) {
    return bo_work_run(&concordance->work, add_reverser,
                       &(glossing){concordance, word, .denies = denies}, err);
}

/* ---- Facets ---- */

static const uint64_t DENIAL = 0x1e; /* the four words after the one that denies them */

typedef struct shelving {
    bo_concordance *concordance;
    bo_work *work; /* the concordance's */
    bo_shelf *shelf;
    bool borrowed;
    BO_LIST(uint32_t) words; /* of the phrase that is being read */
    bool reverses;           /* likewise */
    uint64_t denied;         /* likewise */
} shelving;

static void add_word(void *context, const char *word, bool compound) {
    shelving *job = context;
    bo_shelf *shelf = job->shelf;
    if (compound)
        return;
    ptrdiff_t denies = bo_names_get(&job->concordance->reversers, word);
    if (job->words.count == 0)
        job->reverses = denies >= 0;
    if (denies > 0 && job->words.count < 64)
        job->denied |= DENIAL << job->words.count;
    ptrdiff_t number = bo_names_get(&shelf->word_numbers, word);
    if (number < 0) {
        (void)BO_APPEND(job->work, shelf->words);
        number = (ptrdiff_t)shelf->words.count;
        *bo_names_at(job->work, &shelf->word_numbers, keep(job->work, word)) = number;
    }
    *BO_APPEND(job->work, job->words) = (uint32_t)number;
}

static uint32_t phrase_of(shelving *job, const char *text) {
    bo_shelf *shelf = job->shelf;
    ptrdiff_t number = bo_names_get(&shelf->phrase_numbers, text);
    if (number < 0) {
        job->words.items = NULL;
        job->words.count = 0;
        job->denied = 0;
        bo_words_visit(job->work, text, add_word, job);
        *BO_APPEND(job->work, job->words) = 0;
        bo_phrase made = {keep(job->work, text), job->words.items, job->reverses, job->denied};
        number = (ptrdiff_t)shelf->phrases.count;
        *BO_APPEND(job->work, shelf->phrases) = made;
        *bo_names_at(job->work, &shelf->phrase_numbers, made.text) = number;
    }
    return (uint32_t)number;
}

/* To the shelf's last facet. */
static void add_phrase(shelving *job, bo_phrase_role role, const char *text, bool denied) {
    bo_shelf *shelf = job->shelf;
    uint32_t facet = (uint32_t)shelf->facets.count - 1, phrase = phrase_of(job, text);
    *BO_APPEND(job->work, shelf->facets.items[facet].phrases) = phrase;
    const uint32_t *first = shelf->phrases.items[phrase].words;
    bool reverses = shelf->phrases.items[phrase].reverses &&
                    (role == BO_PHRASE_NAME || role == BO_PHRASE_DECLARED);
    uint64_t within = shelf->phrases.items[phrase].denied;
    for (const uint32_t *word = first; *word; word++, within >>= 1) {
        bool reversed = denied != ((reverses && word > first) || within & 1);
        *BO_APPEND(job->work, shelf->words.items[*word - 1]) =
            (bo_occurrence){facet, (uint8_t)role, job->borrowed, reversed, word + 1};
    }
    ptrdiff_t gloss = bo_names_get(&job->concordance->gloss_numbers, text);
    if (gloss >= 0 && (role == BO_PHRASE_DECLARED || role == BO_PHRASE_MENTION))
        add_phrase(job, BO_PHRASE_GLOSS, job->concordance->glosses.items[gloss], denied);
}

/* Whether a text mentions a name under a `not`. */
static bool denies(const char *text, const char *name) {
    size_t length = strlen(name);
    for (const char *line = text; *line; line = strchr(line, '\n') + 1)
        if (line[1] == BO_DENIED && strncmp(line + 2, name, length) == 0 &&
            line[2 + length] == '\n')
            return true;
    return false;
}

/* The label has the plain names, by which the sieve knows an edge, and then one of its own. */
static bo_label new_label(bo_concordance *concordance, bo_label plain, char sort,
                          bo_denotation denotation) {
    bo_work *work = &concordance->work;
    bo_labels *labels = bo_cases_labels(concordance->cases);
    bo_texts declared = bo_labels_names(labels, plain), names = {0};
    for (size_t i = 0; i < declared.count; i++)
        *BO_APPEND(work, names) = declared.items[i];
    const char *own = bo_format(work, "%c%c%x", BO_UNSENSED, sort, (unsigned)denotation.number);
    *BO_APPEND(work, names) = own;
    bo_label label = 0;
    bo_check(work, bo_labels_list(labels, names, &label, work->err));
    REACH(work, concordance->denotations, label);
    concordance->denotations.items[label] = denotation;
    return label;
}

static uint32_t new_facet(bo_concordance *concordance, bo_facet_class class, bo_label plain,
                          const char *text) {
    shelving job = {concordance, &concordance->work, .shelf = &concordance->shelves[class]};
    uint32_t number = (uint32_t)job.shelf->facets.count;
    bo_facet *facet = BO_APPEND(job.work, job.shelf->facets);
    facet->plain = plain;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1)
        job.borrowed |= *line == BO_FIRST_ROLE_LETTER + BO_PHRASE_BORROWED;
    if (class != BO_TOPIC)
        facet->label =
            new_label(concordance, plain, (char)('0' + class), (bo_denotation){number, false});
    if (class == BO_EDGE_FACET && concordance->with_cues)
        facet->cue = new_label(concordance, plain, 'c', (bo_denotation){number, true});
    bo_texts declared = bo_labels_names(bo_cases_labels(concordance->cases), plain);
    for (size_t i = 0; i < declared.count; i++)
        if (class == BO_NODE_FACET || declared.items[i][0] != '<')
            add_phrase(&job, BO_PHRASE_DECLARED, declared.items[i],
                       denies(text, declared.items[i]));
    for (char *line = keep(job.work, text), *end; *line; line = end + 1) {
        end = strchr(line, '\n');
        *end = '\0';
        bo_phrase_role role = (bo_phrase_role)(*line - BO_FIRST_ROLE_LETTER);
        bool denied = role == BO_PHRASE_MENTION && line[1] == BO_DENIED;
        if (role == BO_PHRASE_BORROWED)
            job.borrowed = false;
        else
            add_phrase(&job, role, line + 1 + denied, denied);
    }
    return number;
}

typedef struct setting {
    bo_concordance *concordance;
    int id;
    const char *name;
    const bo_graph *graph;
    const bo_wording *wording;
    bo_label *nodes; /* room for the graph that is stored */
    bo_graph_edge *edges;
    int *loops; /* of each node */
} setting;

static uint32_t facet_of(const setting *job, bo_facet_class class, bo_label plain,
                         const char *text) {
    bo_concordance *concordance = job->concordance;
    bo_work *work = &concordance->work;
    bo_shelf *shelf = &concordance->shelves[class];
    if (!*text) {
        REACH(work, shelf->textless, plain);
        if (!shelf->textless.items[plain])
            shelf->textless.items[plain] = 1 + new_facet(concordance, class, plain, text);
        return shelf->textless.items[plain] - 1;
    }
    char key[BO_TEXT_SIZE + sizeof "ffffffff "];
    snprintf(key, sizeof key, "%x %s", (unsigned)plain, text);
    ptrdiff_t number = bo_names_get(&shelf->facet_numbers, key);
    if (number < 0) {
        number = new_facet(concordance, class, plain, text);
        *bo_names_at(work, &shelf->facet_numbers, keep(work, key)) = number;
    }
    return (uint32_t)number;
}

/* ---- Cases ---- */

/* Adds those for which the limits of a graph leave room. */
static void add_cues(const setting *job, bo_graph *made) {
    bo_graph_edge *edges = job->edges;
    int *loops = job->loops;
    const bo_concordance *concordance = job->concordance;
    for (int e = 0; e < made->edge_count; e++)
        loops[edges[e].from] += edges[e].from == edges[e].to;
    for (size_t i = 0; i < job->wording->cues.count && made->edge_count < BO_MAX_EDGES; i++) {
        bo_cue cue = job->wording->cues.items[i];
        uint32_t facet = concordance->denotations.items[edges[cue.edge].label].number;
        if (loops[cue.node]++ < BO_MAX_PARALLEL)
            edges[made->edge_count++] = (bo_graph_edge){
                cue.node, cue.node, concordance->shelves[BO_EDGE_FACET].facets.items[facet].cue};
    }
}

static bo_label label_of(const setting *job, bo_facet_class class, bo_label plain,
                         const char *text) {
    uint32_t facet = facet_of(job, class, plain, text);
    return job->concordance->shelves[class].facets.items[facet].label;
}

static void set(bo_work *work, void *context) {
    const setting *job = context;
    bo_concordance *concordance = job->concordance;
    const bo_graph *graph = job->graph;
    for (int v = 0; v < graph->node_count; v++)
        job->nodes[v] = label_of(job, BO_NODE_FACET, graph->nodes[v], job->wording->nodes[v]);
    for (int e = 0; e < graph->edge_count; e++) {
        job->edges[e] = graph->edges[e];
        job->edges[e].label =
            label_of(job, BO_EDGE_FACET, graph->edges[e].label, job->wording->edges[e]);
    }
    bo_graph made = {job->nodes, job->edges, graph->node_count, graph->edge_count};
    if (concordance->with_cues)
        add_cues(job, &made);
    uint32_t topic = facet_of(job, BO_TOPIC, 0, job->wording->topic);
    REACH(work, concordance->topics, job->id);
    bo_check(work, bo_cases_set(concordance->cases, job->id, job->name, &made, work->err));
    concordance->topics.items[job->id] = (bo_case_topic){topic, graph->node_count};
}

void bo_concordance_set(bo_work *work, bo_concordance *concordance, int id, const char *name,
                        const bo_graph *graph, const bo_wording *wording) {
    size_t nodes = (size_t)graph->node_count,
           edges = (size_t)graph->edge_count + wording->cues.count;
    setting job = {concordance,
                   id,
                   name,
                   graph,
                   wording,
                   bo_alloc(work, nodes, sizeof(bo_label)),
                   bo_alloc(work, edges, sizeof(bo_graph_edge)),
                   bo_alloc(work, nodes, sizeof(int))};
    bo_check(work, bo_work_run(&concordance->work, set, &job, work->err));
}

typedef struct labelling {
    bo_concordance *concordance;
    uint32_t position;
} labelling;

static void label_parts(bo_work *work, void *context) {
    const labelling *job = context;
    bo_concordance *concordance = job->concordance;
    while (concordance->parts.count <= job->position) {
        bo_label label = new_label(concordance, 0, 'p',
                                   (bo_denotation){(uint32_t)concordance->parts.count, false});
        *BO_APPEND(work, concordance->parts) = label;
    }
}

bo_label bo_concordance_part(bo_work *work, bo_concordance *concordance, int position) {
    labelling job = {concordance, (uint32_t)position};
    bo_check(work, bo_work_run(&concordance->work, label_parts, &job, work->err));
    return concordance->parts.items[position];
}

static void mark_facets(const bo_concordance *concordance, bo_facet_class class, int id,
                        bool *used) {
    const bo_cases *cases = concordance->cases;
    const bo_denotation *denotations = concordance->denotations.items;
    bo_case item = cases->items[id];
    for (size_t v = 0; class == BO_NODE_FACET && v < item.node_count; v++)
        used[denotations[cases->node_kinds.keys[bo_case_nodes(cases, item)[v]] / 2].number] = true;
    for (size_t e = 0; class == BO_EDGE_FACET && e < item.edge_count; e++)
        used[denotations[cases->edge_kinds.keys[bo_case_edge_at(cases, item, e).kind] / 2].number] =
            true;
    if (class == BO_TOPIC)
        used[concordance->topics.items[id].facet] = true;
}

void bo_concordance_phrases(bo_work *work, const bo_concordance *concordance, bo_facet_class class,
                            bo_phrase_visitor *visit, void *context) {
    const bo_shelf *shelf = &concordance->shelves[class];
    bool *used = bo_alloc(work, shelf->facets.count, sizeof *used);
    bool *seen = bo_alloc(work, shelf->phrases.count, sizeof *seen);
    for (int id = 0; id < concordance->cases->span; id++)
        if (concordance->cases->items[id].present)
            mark_facets(concordance, class, id, used);
    for (size_t facet = 0; facet < shelf->facets.count; facet++)
        for (size_t i = 0; used[facet] && i < shelf->facets.items[facet].phrases.count; i++) {
            uint32_t phrase = shelf->facets.items[facet].phrases.items[i];
            if (!seen[phrase])
                visit(context, shelf->phrases.items[phrase].text);
            seen[phrase] = true;
        }
}
