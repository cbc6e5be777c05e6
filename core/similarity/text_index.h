/* The inside of a text index. It keeps words and not stems, so what is saved does not depend on the
 * stemmer, and only a query pays for stemming. */
#ifndef BO_TEXT_INDEX_H
#define BO_TEXT_INDEX_H

#include "boceto/text.h"
#include "model/names.h"
#include "text_stems.h"

typedef struct bo_word {
    const char *text;
    const char *stems[BO_LANGUAGES]; /* NULL until a query has needed them */
} bo_word;

typedef struct bo_document_words {
    size_t length; /* words as BM25 counts them, without compounds */
    size_t count;
    uint32_t words[]; /* places in the vocabulary, with repeats */
} bo_document_words;

struct bo_text_index {
    bo_work work; /* its arena holds the vocabulary and the list of documents */
    BO_LIST(bo_word) vocabulary;
    bo_names places;                        /* in the vocabulary */
    BO_LIST(bo_document_words *) documents; /* by id; each is NULL or from malloc */
};

/* These two run under `index->work`. The first adds the word if it is new. */
uint32_t bo_text_index_place(bo_text_index *index, const char *word);
/* Replaces a document with one whose `count` words are still to be filled in. */
bo_document_words *bo_text_index_renew(bo_text_index *index, size_t id, size_t length,
                                       size_t count);

#endif
