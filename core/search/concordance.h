/* Cases that are labelled by their wording, and where each word stands in them.
 *
 * A facet is a node's or an edge's plain label together with its text, or the topic of a case. Each
 * has a label of its own, so the search and its bounds work on facets as on any labels. A cue is a
 * self-loop on the node that it leads to, after the edges of the plain graph. */
#ifndef BO_CONCORDANCE_H
#define BO_CONCORDANCE_H

#include "boceto/search.h"
#include "model/names.h"
#include "similarity/wording.h"

typedef enum bo_facet_class {
    BO_NODE_FACET,
    BO_EDGE_FACET,
    BO_TOPIC,
    BO_FACET_CLASSES
} bo_facet_class;

typedef struct bo_phrase {
    const char *text;
    const uint32_t *words; /* their numbers on the shelf, from 1, and then 0 */
    bool reverses;         /* by its first word */
    uint64_t denied;       /* a bit for each of its first words that closely follows a "not" */
} bo_phrase;

typedef struct bo_facet {
    bo_label plain, label, cue;
    BO_LIST(uint32_t) phrases; /* on the shelf */
} bo_facet;

/* One place where a word stands. */
typedef struct bo_occurrence {
    uint32_t facet;
    uint8_t role;
    bool borrowed;
    bool reversed;        /* it follows a "not", or in a name a word such as "stop" */
    const uint32_t *rest; /* the words after it in its phrase */
} bo_occurrence;
typedef BO_LIST(bo_occurrence) bo_occurrences;

/* The facets of one class. Nothing is taken off it when a case goes. */
typedef struct bo_shelf {
    bo_names facet_numbers, phrase_numbers, word_numbers;
    BO_LIST(uint32_t) textless; /* by plain label: 1 + its facet with no text, or 0 */
    BO_LIST(bo_facet) facets;
    BO_LIST(bo_phrase) phrases;
    BO_LIST(bo_occurrences) words; /* word 1 is the first */
} bo_shelf;

/* What a label stands for: a facet of a node or an edge, or a part of a sketch. */
typedef struct bo_denotation {
    uint32_t number;
    bool cue;
} bo_denotation;

typedef struct bo_case_topic {
    uint32_t facet;
    int node_count;
} bo_case_topic;

typedef struct bo_concordance {
    bo_work work;
    bo_cases *cases; /* borrowed */
    bool with_cues;
    bo_names gloss_numbers, reversers;
    bo_texts glosses;
    bo_shelf shelves[BO_FACET_CLASSES];
    BO_LIST(bo_denotation) denotations; /* by label */
    BO_LIST(bo_label) parts;            /* of any sketch, by position */
    BO_LIST(bo_case_topic) topics;      /* by id */
} bo_concordance;

/* `cases` must be empty, and from then on gains cases only through this. NULL if memory ran out. */
bo_concordance *bo_concordance_new(bo_cases *cases, bool with_cues);
void bo_concordance_free(bo_concordance *concordance);

/* Says what a name means, before any case is set. Both texts are copied. */
bo_status bo_concordance_gloss(bo_concordance *concordance, const char *name, const char *gloss,
                               bo_error *err);

/* Likewise, that a word turns round a name which starts with it. One that `denies` turns round the
 * next few words of any phrase too. */
bo_status bo_concordance_reverser(bo_concordance *concordance, const char *word, bool denies,
                                  bo_error *err);

/* As bo_cases_set. The graph's labels are those of the cases. It raises in `work`, which holds what
 * is needed only for the call. */
void bo_concordance_set(bo_work *work, bo_concordance *concordance, int id, const char *name,
                        const bo_graph *graph, const bo_wording *wording);

/* A label for the part of a sketch at that position, which no facet has. Raises. */
bo_label bo_concordance_part(bo_work *work, bo_concordance *concordance, int position);

/* Visits, once each, the phrases of a shelf that some case has now. Raises. */
typedef void bo_phrase_visitor(void *context, const char *phrase);
void bo_concordance_phrases(bo_work *work, const bo_concordance *concordance, bo_facet_class class,
                            bo_phrase_visitor *visit, void *context);

#endif
