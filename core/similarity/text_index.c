/* Keeping the words of each id. */
#include "text_index.h"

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
        place = (ptrdiff_t)index->vocabulary.count;
        BO_APPEND(&index->work, index->vocabulary)->text = copy;
        *bo_names_at(&index->work, &index->places, copy) = place;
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
    bo_document_words *document = malloc(sizeof *document + count * sizeof *document->words);
    if (!document) {
        bo_fail_memory(index->work.err);
        bo_reraise(&index->work);
    }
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

static void add_text(gathering *job, const char *text) {
    if (text)
        bo_words_visit(&job->passing, text, add_word, job);
}

static void add_level(gathering *job, const bo_level *level, int depth);

/* What has no name goes by that of what it runs, here and for states. */
static void add_node(gathering *job, const bo_node *node, int depth) {
    if (!node)
        return;
    add_level(job, &node->level, depth);
    add_text(job, node->name ? node->name : node->action ? node->action : node->use);
    add_text(job, node->description);
    add_node(job, node->guard, depth + 1);
    for (size_t i = 0; i < node->children.count; i++)
        add_node(job, &node->children.items[i], depth + 1);
}

static void add_state(gathering *job, const bo_state *state, int depth) {
    add_text(job, state->name ? state->name : state->use);
    for (size_t i = 0; !state->name && i < state->actions.count; i++)
        add_text(job, state->actions.items[i].action);
    add_text(job, state->description);
    add_level(job, &state->level, depth + 1);
    add_node(job, state->tree, depth + 1);
}

static void add_level(gathering *job, const bo_level *level, int depth) {
    if (depth > 2 * BO_MAX_DEPTH)
        bo_raise(&job->passing, BO_ERROR_LIMIT,
                 "the behaviour nests too deep (flatten some of it)");
    for (size_t i = 0; i < level->states.count; i++)
        add_state(job, &level->states.items[i], depth);
    for (size_t i = 0; i < level->transitions.count; i++)
        add_text(job, level->transitions.items[i].description);
}

static void gather(bo_work *work, void *context) {
    (void)work;
    gathering *job = context;
    for (size_t i = 0; i < job->texts.count; i++)
        add_text(job, job->texts.items[i]);
    if (job->behaviour) {
        add_text(job, job->behaviour->name);
        add_text(job, job->behaviour->description);
        add_level(job, &job->behaviour->level, 0);
        add_node(job, job->behaviour->root, 0);
    }
}

static void replace(bo_work *work, void *context) {
    gathering *job = context;
    if (bo_work_run(&job->passing, gather, job, work->err) != BO_OK)
        bo_reraise(work);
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
