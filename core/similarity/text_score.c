/* Plain BM25. No text says which language it is in, so two words match if they have the same stem
 * in either. */
#include "text_index.h"
#include "text_words.h"

#include <math.h>
#include <string.h>

static const double K1 = 1.2, B = 0.75;

typedef struct scoring {
    bo_text_index *index;
    const char *query;
    double *scores;

    bo_work passing; /* its arena holds what goes when the call ends */
    bo_stemmers stemmers;
    bo_texts words; /* of the query, each once */
    bool *matching; /* for each word of the vocabulary */
    size_t *counts; /* for each id, its matching words */
    double documents, mean_length;
} scoring;

static void mark_matching(scoring *job, const char *wanted) {
    bo_text_index *index = job->index;
    memset(job->matching, 0, index->vocabulary.count * sizeof *job->matching);
    for (int language = 0; language < BO_LANGUAGES; language++) {
        const char *wanted_stem = bo_stem(&job->passing, &job->stemmers, language, wanted);
        for (size_t i = 0; i < index->vocabulary.count; i++) {
            bo_word *word = &index->vocabulary.items[i];
            if (word->text[0] != wanted[0]) /* stemming never changes the first letter */
                continue;
            if (!word->stems[language])
                word->stems[language] = bo_stem(&index->work, &job->stemmers, language, word->text);
            job->matching[i] |= strcmp(word->stems[language], wanted_stem) == 0;
        }
    }
}

/* Returns how many documents have a matching word. */
static double count_matching(scoring *job) {
    double holders = 0;
    for (size_t id = 0; id < job->index->documents.count; id++) {
        const bo_document_words *document = job->index->documents.items[id];
        size_t count = 0;
        for (size_t i = 0; document && i < document->count; i++)
            count += job->matching[bo_word_place(document->words[i])];
        job->counts[id] = count;
        holders += count > 0;
    }
    return holders;
}

static void add_scores(scoring *job, const char *word) {
    mark_matching(job, word);
    double holders = count_matching(job);
    double rarity = log(1 + (job->documents - holders + 0.5) / (holders + 0.5));
    for (size_t id = 0; id < job->index->documents.count; id++)
        if (job->counts[id]) {
            double count = (double)job->counts[id];
            double length = (double)job->index->documents.items[id]->length / job->mean_length;
            job->scores[id] += rarity * count * (K1 + 1) / (count + K1 * (1 - B + B * length));
        }
}

static void add_query_word(void *context, const char *word, bool compound) {
    scoring *job = context;
    if (compound)
        return;
    for (size_t i = 0; i < job->words.count; i++)
        if (strcmp(job->words.items[i], word) == 0)
            return;
    if (job->words.count == BO_MAX_QUERY_WORDS)
        bo_raise(&job->passing, BO_ERROR_LIMIT,
                 "the text has more than %d different words (shorten it)", BO_MAX_QUERY_WORDS);
    const char *copy = bo_copy(&job->passing, word, strlen(word));
    *BO_APPEND(&job->passing, job->words) = copy;
}

static void score(bo_work *work, void *context) {
    scoring *job = context;
    const bo_text_index *index = job->index;
    job->stemmers = bo_stemmers_open(work);
    bo_words_visit(work, job->query, add_query_word, job);
    job->matching = bo_alloc(work, index->vocabulary.count, sizeof *job->matching);
    job->counts = bo_alloc(work, index->documents.count, sizeof *job->counts);

    double total = 0;
    for (size_t id = 0; id < index->documents.count; id++) {
        job->scores[id] = 0;
        if (index->documents.items[id])
            job->documents++, total += (double)index->documents.items[id]->length;
    }
    job->mean_length = total / fmax(job->documents, 1);
    for (size_t i = 0; i < job->words.count; i++)
        add_scores(job, job->words.items[i]);
}

/* Stems are kept in the index's arena, so either work may raise. */
static void score_within(bo_work *work, void *context) {
    scoring *job = context;
    bo_check(work, bo_work_run(&job->passing, score, job, work->err));
}

bo_status bo_text_index_score(bo_text_index *index, const char *query, double *scores,
                              bo_error *err) {
    scoring job = {.index = index, .query = query};
    job.scores = scores;
    bo_status status = bo_work_run(&index->work, score_within, &job, err);
    bo_arena_free(job.passing.arena);
    return status;
}
