/* Keeping the words of each id. */
#include "text_index.h"

#include "text_gather.h"
#include "text_words.h"

#include <stdlib.h>
#include <string.h>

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
    while (index->documents.count <= id)
        *BO_APPEND(&index->work, index->documents) = NULL;
    bo_document_words *document =
        bo_need(&index->work, malloc(sizeof *document + count * sizeof *document->words));
    *document = (bo_document_words){length, count};
    free(index->documents.items[id]);
    return index->documents.items[id] = document;
}

/* ---- Gathering the words of texts, or of a behaviour ---- */

typedef struct gathering {
    bo_text_index *index;
    size_t id;
    bo_texts texts;
    const bo_behaviour *behaviour;

    bo_work passing; /* its arena holds `words`, and goes when the call ends */
    BO_LIST(uint32_t) words;
    size_t length;
} gathering;

static void add_word(void *context, const char *word, bool compound) {
    gathering *job = context;
    uint32_t place = bo_text_index_place(job->index, word);
    *BO_APPEND(&job->passing, job->words) = place;
    job->length += !compound;
}

static void gather(bo_work *work, void *context) {
    gathering *job = context;
    if (job->behaviour)
        job->texts = bo_texts_gather(work, job->behaviour);
    for (size_t i = 0; i < job->texts.count; i++)
        if (job->texts.items[i])
            bo_words_visit(work, job->texts.items[i], add_word, job);
}

static void replace(bo_work *work, void *context) {
    gathering *job = context;
    bo_check(work, bo_work_run(&job->passing, gather, job, work->err));
    bo_document_words *document =
        bo_text_index_renew(job->index, job->id, job->length, job->words.count);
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
