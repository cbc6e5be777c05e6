/* One pass tallies each term in each document. That tells how rare the terms are, and the tallies
 * then make the scores. */
#include "text_rank.h"

#include <math.h>

static const double K1 = 1.2, B = 0.6; /* of BM25 */
static const double TITLED = 0.6;      /* what a term adds by being in the title */
static const double SPELT = 2;         /* and by that, if the query is the title */
static const double PAIRED = 0.8;      /* and by being beside the term before it */
enum { PAIR_REACH = 3 };               /* words */

/* A clue whose words the index has. */
typedef struct lead lead;
struct lead {
    const bo_clue *clue;
    const uint32_t *places;
    const lead *next; /* with the same first word */
};

/* What one document has of one term. Each is a likeness, but for `count`, which sums them. */
typedef struct tally {
    uint32_t term;
    float best, count, titled, paired;
} tally;

typedef struct sighting {
    tally tally;
    size_t reading;  /* all else is stale unless this is the ranker's */
    size_t line, at; /* where the term was last seen */
    float likeness;  /* and how well */
} sighting;

typedef struct verdict {
    const tally *tallies;
    uint32_t count;
    float spelt; /* the share of its title that the query has */
} verdict;

struct bo_ranker {
    bo_work *work;
    const bo_text_index *index;
    const bo_text_query *query;
    const lead **leads; /* by the place of their first word */
    bool *leading;      /* whether there are any, in less memory */
    bool has_leads;
    int *following; /* by term, one that has it for `previous`, or -1 */

    size_t reading;      /* counts documents */
    sighting *sightings; /* by term */
    const bo_clue **clues;
    uint32_t *seen; /* the terms of this document */
    uint32_t seen_count;
};

static void add_lead(bo_ranker *ranker, const bo_clue *clue) {
    uint32_t *places = bo_alloc(ranker->work, clue->words.count, sizeof *places);
    for (size_t i = 0; i < clue->words.count; i++) {
        ptrdiff_t place = bo_names_get(&ranker->index->places, clue->words.items[i]);
        if (place < 0)
            return;
        places[i] = (uint32_t)place;
    }
    lead *added = BO_NEW(ranker->work, lead);
    *added = (lead){clue, places, ranker->leads[places[0]]};
    ranker->leads[places[0]] = added;
    ranker->leading[places[0]] = ranker->has_leads = true;
}

bo_ranker *bo_ranker_new(bo_work *work, const bo_text_index *index, const bo_text_query *query) {
    bo_ranker *ranker = BO_NEW(work, bo_ranker);
    size_t terms = query->terms.count, words = index->vocabulary.count;
    *ranker = (bo_ranker){.work = work, .index = index, .query = query};
    ranker->leads = (const lead **)bo_alloc(work, words, sizeof(void *));
    ranker->leading = bo_alloc(work, words, sizeof *ranker->leading);
    ranker->following = bo_alloc(work, terms, sizeof *ranker->following);
    ranker->sightings = bo_alloc(work, terms, sizeof *ranker->sightings);
    ranker->clues = (const bo_clue **)bo_alloc(work, terms, sizeof(void *));
    ranker->seen = bo_alloc(work, terms, sizeof *ranker->seen);
    for (size_t i = 0; i < terms; i++)
        ranker->following[i] = -1;
    for (size_t i = 0; i < terms; i++)
        if (query->terms.items[i].previous >= 0)
            ranker->following[query->terms.items[i].previous] = (int)i;
    for (size_t i = query->clues.count; i-- > 0;) /* so that each word's are in their order */
        if (query->clues.items[i].words.count)
            add_lead(ranker, &query->clues.items[i]);
    return ranker;
}

/* ---- Reading a document ---- */

/* The position of the next word that is no compound, or the count. */
static size_t after(const bo_document_words *document, size_t at) {
    do
        at++;
    while (at < document->count && document->words[at] & BO_WORD_COMPOUND);
    return at;
}

static bool ends_line(const bo_document_words *document, size_t at) {
    return at == document->count || document->words[at] & BO_WORD_OPENS;
}

static bool stands_at(const lead *candidate, const bo_document_words *document, size_t at) {
    uint32_t first = document->words[at];
    for (size_t i = 1; i < candidate->clue->words.count; i++) {
        at = after(document, at);
        if (ends_line(document, at) || bo_word_place(document->words[at]) != candidate->places[i])
            return false;
    }
    return !candidate->clue->whole ||
           (first & BO_WORD_OPENS && ends_line(document, after(document, at)));
}

/* How well `other` was seen just before this place, or 0. */
static float beside(const bo_ranker *ranker, int other, const sighting *here) {
    const sighting *there = other < 0 ? NULL : &ranker->sightings[other];
    bool near = there && there->reading == ranker->reading && there->line == here->line &&
                there->at < here->at && here->at - there->at <= PAIR_REACH;
    return near ? there->likeness : 0;
}

static void raise_to(float *value, float least) {
    *value = least > *value ? least : *value;
}

/* False if the term had been counted for this word, or for a piece of it. */
static bool sight(bo_ranker *ranker, const bo_clue *clue, uint32_t word, size_t line, size_t at) {
    uint32_t term = (uint32_t)clue->term;
    sighting *here = &ranker->sightings[term];
    if (here->reading != ranker->reading) {
        *here = (sighting){.tally.term = term, .reading = ranker->reading};
        ranker->seen[ranker->seen_count++] = term;
    } else if (here->line == line && (here->at == at || word & BO_WORD_COMPOUND)) {
        return false;
    }
    float likeness = (float)clue->likeness, weight = bo_standing_weights[bo_word_standing(word)];
    here->line = line, here->at = at, here->likeness = likeness;
    if (likeness > here->tally.best)
        here->tally.best = likeness, ranker->clues[term] = clue;
    here->tally.count += likeness * weight;
    if (bo_word_standing(word) == BO_TITLE)
        raise_to(&here->tally.titled, likeness);

    float strength = likeness * (weight < 1 ? sqrtf(weight) : 1);
    int previous = ranker->query->terms.items[term].previous, next = ranker->following[term];
    raise_to(&here->tally.paired, strength * beside(ranker, previous, here));
    if (beside(ranker, next, here) > 0)
        raise_to(&ranker->sightings[next].tally.paired, strength * beside(ranker, next, here));
    return true;
}

/* Nearly all the time goes here. */
static size_t next_lead(const bool *leading, const bo_document_words *document, size_t at) {
    const uint32_t *words = document->words;
    size_t count = document->count;
    for (; at + 4 <= count; at += 4) {
        int leads = leading[bo_word_place(words[at])] + leading[bo_word_place(words[at + 1])] +
                    leading[bo_word_place(words[at + 2])] + leading[bo_word_place(words[at + 3])];
        if (leads > 0)
            break;
    }
    while (at < count && !leading[bo_word_place(words[at])])
        at++;
    return at;
}

/* Leaves the document's terms in `seen`. Returns the share of its title that they are. */
static float read_document(bo_ranker *ranker, const bo_document_words *document) {
    const bool *leading = ranker->leading;
    float spelt = 0;
    ranker->reading++, ranker->seen_count = 0;
    for (size_t at = 0, line = 0, passed = 0;
         (at = next_lead(leading, document, at)) < document->count; at++) {
        uint32_t word = document->words[at];
        size_t opening = at;
        while (opening > passed && !(document->words[opening] & BO_WORD_OPENS))
            opening--;
        line = document->words[opening] & BO_WORD_OPENS ? opening : line;
        passed = at;

        float best = 0;
        for (const lead *each = ranker->leads[bo_word_place(word)]; each; each = each->next)
            if (stands_at(each, document, at) && sight(ranker, each->clue, word, line, at))
                raise_to(&best, (float)each->clue->likeness);
        if (bo_word_standing(word) == BO_TITLE && word & BO_WORD_COMPOUND)
            raise_to(&spelt, best);
        else if (bo_word_standing(word) == BO_TITLE)
            spelt += best / (float)document->title_length;
    }
    return spelt < 1 ? spelt : 1;
}

const bo_clue *const *bo_ranker_clues(bo_ranker *ranker, size_t id) {
    for (size_t i = 0; i < ranker->query->terms.count; i++)
        ranker->clues[i] = NULL;
    if (id < ranker->index->documents.count && ranker->index->documents.items[id])
        read_document(ranker, ranker->index->documents.items[id]);
    return ranker->clues;
}

/* ---- Scores ---- */

/* `worths` has each term's weight times its rarity, and they add up to `total`. */
static double score(const verdict *found, const double *worths, double total, double bulk) {
    double body = 0, titled = 0, had = 0, damping = K1 * (1 - B + B * bulk);
    for (const tally *t = found->tallies; t < found->tallies + found->count; t++) {
        double worth = worths[t->term];
        body += worth * (t->best * t->count * (K1 + 1) / (t->count + damping) + PAIRED * t->paired);
        titled += worth * t->titled;
        had += worth * t->best;
    }
    if (had == 0)
        return 0;
    double spelt = found->spelt * titled / total;
    return (body + titled * (TITLED + SPELT * spelt * spelt)) * (1 + had / total) / 2;
}

void bo_ranker_score(bo_ranker *ranker, double *scores) {
    const bo_text_index *index = ranker->index;
    size_t span = index->documents.count, terms = ranker->query->terms.count;
    verdict *verdicts = bo_alloc(ranker->work, span, sizeof *verdicts);
    double *holders = bo_alloc(ranker->work, terms, sizeof *holders);
    double documents = 0, bulk = 0;
    for (size_t id = 0; id < span; id++) {
        const bo_document_words *document = index->documents.items[id];
        scores[id] = 0;
        if (!document || !ranker->has_leads)
            continue;
        documents++, bulk += document->bulk;
        float spelt = read_document(ranker, document);
        if (!ranker->seen_count)
            continue;
        tally *tallies = bo_alloc(ranker->work, ranker->seen_count, sizeof *tallies);
        for (uint32_t i = 0; i < ranker->seen_count; i++) {
            tallies[i] = ranker->sightings[ranker->seen[i]].tally;
            holders[tallies[i].term] += tallies[i].best * tallies[i].best;
        }
        verdicts[id] = (verdict){tallies, ranker->seen_count, spelt};
        scores[id] = document->bulk;
    }

    double *worths = bo_alloc(ranker->work, terms, sizeof *worths), total = 0;
    for (size_t i = 0; i < terms; i++) {
        double rarity = log((documents + 1) / (fmax(holders[i], 1) + 0.5));
        worths[i] = holders[i] > 0 ? ranker->query->terms.items[i].weight * rarity : 0;
        total += worths[i];
    }
    for (size_t id = 0; id < span; id++)
        if (verdicts[id].count)
            scores[id] = score(&verdicts[id], worths, total, scores[id] * documents / bulk);
}
