/* A text index as bytes: the words still in use, then for each id whether it has a document, and
 * its count, length and words. */
#include "runtime/bytes.h"
#include "text_index.h"
#include "text_words.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "BoTx"
enum { VERSION = 1 };

/* Gives each word in use its place in the saved vocabulary, counted from 1. Returns how many. */
static uint32_t renumber(const bo_text_index *index, uint32_t *places) {
    for (size_t id = 0; id < index->documents.count; id++) {
        const bo_document_words *document = index->documents.items[id];
        for (size_t i = 0; document && i < document->count; i++)
            places[bo_word_place(document->words[i])] = 1;
    }
    uint32_t used = 0;
    for (size_t i = 0; i < index->vocabulary.count; i++)
        places[i] = places[i] ? ++used : 0;
    return used;
}

static void put_index(bo_writer *out, const bo_text_index *index, const uint32_t *places,
                      uint32_t used) {
    bo_put_opening(out, MAGIC, VERSION);
    bo_put_number(out, used);
    for (size_t i = 0; i < index->vocabulary.count; i++)
        if (places[i])
            bo_put_text(out, index->vocabulary.items[i].text);
    bo_put_number(out, index->documents.count);
    for (size_t id = 0; id < index->documents.count; id++) {
        const bo_document_words *document = index->documents.items[id];
        bo_put_number(out, document != NULL);
        if (!document)
            continue;
        bo_put_number(out, document->count);
        bo_put_number(out, document->length);
        for (size_t i = 0; i < document->count; i++)
            bo_put_number(out, places[bo_word_place(document->words[i])] - 1);
    }
    bo_put_closing(out);
}

bo_status bo_text_index_save(const bo_text_index *index, void **bytes, size_t *size,
                             bo_error *err) {
    *bytes = NULL;
    uint32_t *places = calloc(index->vocabulary.count + 1, sizeof *places);
    if (!places)
        return bo_fail_memory(err);
    uint32_t used = renumber(index, places);
    bo_writer out = {0};
    put_index(&out, index, places, used);
    out = (bo_writer){.bytes = malloc(out.size), .capacity = out.size};
    if (out.bytes)
        put_index(&out, index, places, used);
    free(places);
    *bytes = out.bytes, *size = out.size;
    return out.bytes ? BO_OK : bo_fail_memory(err);
}

typedef struct loading {
    bo_text_index *index;
    const void *bytes;
    size_t size;
} loading;

static void get_vocabulary(bo_reader *in, bo_text_index *index) {
    for (size_t i = 0, count = bo_get_count(in); i < count; i++) {
        char word[BO_WORD_SIZE];
        size_t length = bo_get_below(in, BO_WORD_SIZE);
        memcpy(word, bo_get_bytes(in, length), length);
        word[length] = '\0';
        bo_reader_require(in, bo_text_index_place(index, word) == i);
    }
}

static void get_document(bo_reader *in, bo_text_index *index, size_t id) {
    size_t count = bo_get_count(in), length = bo_get_below(in, count + 1);
    bo_reader_require(in, length > 0 || count == 0);
    bo_document_words *document = bo_text_index_renew(index, id, length, count);
    for (size_t i = 0; i < count; i++)
        document->words[i] = (uint32_t)bo_get_below(in, index->vocabulary.count);
}

static void load(bo_work *work, void *context) {
    const loading *job = context;
    bo_reader in = bo_reader_open(work, "text index", MAGIC, VERSION, job->bytes, job->size);
    get_vocabulary(&in, job->index);
    for (size_t id = 0, span = bo_get_below(&in, BO_MAX_TEXT_IDS + 1); id < span; id++)
        if (bo_get_flag(&in))
            get_document(&in, job->index, id);
    bo_reader_require(&in, in.at == in.end);
}

bo_status bo_text_index_load(const void *bytes, size_t size, bo_text_index **out, bo_error *err) {
    loading job = {bo_text_index_new(), bytes, size};
    bo_status status =
        job.index ? bo_work_run(&job.index->work, load, &job, err) : bo_fail_memory(err);
    if (status != BO_OK)
        bo_text_index_free(job.index);
    *out = status == BO_OK ? job.index : NULL;
    return status;
}
