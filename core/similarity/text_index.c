/* Keeping the words of each id. */
#include "text_index.h"

#include "text_words.h"

#include <stdlib.h>
#include <string.h>

const float bo_standing_weights[BO_STANDINGS] = {
    [BO_TITLE] = 3,   [BO_SUMMARY] = 1.2F, [BO_NAME] = 1,
    [BO_NOTE] = 0.6F, [BO_MENTION] = 0.5F, [BO_BORROWED] = 0.2F};

bo_text_index *bo_text_index_new(void) {
    return calloc(1, sizeof(bo_text_index));
}

void bo_text_index_free(bo_text_index *index) {
    if (!index)
        return;
    for (size_t id = 0; id < index->documents.count; id++)
        free(index->documents.items[id]);
    bo_arena_free(index->work.arena);
    free(index);
}

size_t bo_text_index_span(const bo_text_index *index) {
    return index->documents.count;
}

void bo_text_index_remove(bo_text_index *index, size_t id) {
    if (id < index->documents.count) {
        free(index->documents.items[id]);
        index->documents.items[id] = NULL;
    }
}

uint32_t bo_text_index_place(bo_text_index *index, const char *word) {
    ptrdiff_t place = bo_names_get(&index->places, word);
    if (place < 0) {
        if (index->vocabulary.count >> BO_PLACE_BITS)
            bo_raise(&index->work, BO_ERROR_LIMIT, "a text index holds at most %d different words",
                     1 << BO_PLACE_BITS);
        const char *copy = bo_copy(&index->work, word, strlen(word));
        ptrdiff_t *noted = bo_names_at(&index->work, &index->places, copy);
        BO_APPEND(&index->work, index->vocabulary)->text = copy;
        place = *noted = (ptrdiff_t)index->vocabulary.count - 1;
    }
    return (uint32_t)place;
}

bo_document_words *bo_text_index_renew(bo_text_index *index, size_t id, size_t length,
                                       size_t count) {
    if (id >= BO_MAX_TEXT_IDS)
        bo_raise(&index->work, BO_ERROR_LIMIT, "a text index holds at most %d ids",
                 BO_MAX_TEXT_IDS);
    if (count > UINT32_MAX)
        bo_raise(&index->work, BO_ERROR_LIMIT, "the text has too many words (shorten it)");
    while (index->documents.count <= id)
        *BO_APPEND(&index->work, index->documents) = NULL;
    bo_document_words *document =
        bo_need(&index->work, malloc(sizeof *document + count * sizeof *document->words));
    *document =
        (bo_document_words){(uint32_t)length, (uint32_t)length, (float)length, (uint32_t)count};
    free(index->documents.items[id]);
    return index->documents.items[id] = document;
}

/* ---- Gathering the words of texts, or of a behaviour ---- */

typedef struct gathering {
    bo_text_index *index;
    size_t id;
    bo_texts texts;
    const bo_behaviour *behaviour;
    const char *lines;

    bo_work passing; /* its arena holds `words`, and goes when the call ends */
    bo_word_places words;
    size_t lengths[BO_STANDINGS];
} gathering;

static void add_word(void *context, const char *word, bool compound) {
    gathering *job = context;
    uint32_t place = bo_text_index_place(job->index, word);
    *BO_APPEND(&job->passing, job->words) = place | (compound ? BO_WORD_COMPOUND : 0);
}

static void add_phrase(gathering *job, const char *text) {
    bo_text_index *index = job->index;
    ptrdiff_t place = bo_names_get(&index->phrase_places, text);
    if (place >= 0) {
        bo_word_places known = index->phrases.items[place];
        for (size_t i = 0; i < known.count; i++)
            *BO_APPEND(&job->passing, job->words) = known.items[i];
        return;
    }
    size_t first = job->words.count;
    bo_words_visit(&job->passing, text, add_word, job);
    bo_word_places kept = {.count = job->words.count - first};
    kept.items = bo_alloc(&index->work, kept.count, sizeof *kept.items);
    for (size_t i = 0; i < kept.count; i++)
        kept.items[i] = job->words.items[first + i];
    *BO_APPEND(&index->work, index->phrases) = kept;
    const char *copy = bo_copy(&index->work, text, strlen(text));
    *bo_names_at(&index->work, &index->phrase_places, copy) = (ptrdiff_t)index->phrases.count - 1;
}

static void add_line(gathering *job, const char *text, bo_standing standing) {
    size_t first = job->words.count;
    if (job->lines && (standing == BO_NAME || standing >= BO_MENTION))
        add_phrase(job, text);
    else
        bo_words_visit(&job->passing, text, add_word, job);
    for (size_t i = first; i < job->words.count; i++) {
        job->words.items[i] |=
            (uint32_t)standing << BO_PLACE_BITS | (i == first ? BO_WORD_OPENS : 0);
        job->lengths[standing] += !(job->words.items[i] & BO_WORD_COMPOUND);
    }
}

static void add_lines(gathering *job) {
    char *at = bo_copy(&job->passing, job->lines, strlen(job->lines));
    for (char mark = *at; bo_is_line_mark(mark);) {
        bo_standing standing = (bo_standing)(mark - 1);
        const char *text = ++at;
        while (*at && !bo_is_line_mark(*at))
            at++;
        mark = *at, *at = '\0';
        add_line(job, text, standing);
    }
}

static void gather(bo_work *work, void *context) {
    gathering *job = context;
    if (job->lines)
        add_lines(job);
    if (job->behaviour)
        job->texts = bo_texts_gather(work, job->behaviour);
    for (size_t i = 0; i < job->texts.count; i++)
        if (job->texts.items[i])
            add_line(job, job->texts.items[i], BO_NAME);
}

static void replace(bo_work *work, void *context) {
    gathering *job = context;
    bo_check(work, bo_work_run(&job->passing, gather, job, work->err));
    size_t length = 0;
    float bulk = 0;
    for (int standing = 0; standing < BO_STANDINGS; standing++) {
        length += job->lengths[standing];
        bulk += (float)job->lengths[standing] * bo_standing_weights[standing];
    }
    bo_document_words *document =
        bo_text_index_renew(job->index, job->id, length, job->words.count);
    document->title_length = (uint32_t)job->lengths[BO_TITLE];
    document->bulk = bulk;
    for (size_t i = 0; i < job->words.count; i++)
        document->words[i] = job->words.items[i];
}

static bo_status set(gathering *job, bo_error *err) {
    bo_status status = bo_work_run(&job->index->work, replace, job, err);
    bo_arena_free(job->passing.arena);
    return status;
}

bo_status bo_text_index_set(bo_text_index *index, size_t id, bo_texts texts, bo_error *err) {
    return set(&(gathering){.index = index, .id = id, .texts = texts}, err);
}

bo_status bo_text_index_set_behaviour(bo_text_index *index, size_t id,
                                      const bo_behaviour *behaviour, bo_error *err) {
    return set(&(gathering){.index = index, .id = id, .behaviour = behaviour}, err);
}

bo_status bo_text_index_set_lines(bo_text_index *index, size_t id, const char *lines,
                                  bo_error *err) {
    return set(&(gathering){.index = index, .id = id, .lines = lines}, err);
}
