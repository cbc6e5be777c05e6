/* The inside of a text index. It keeps words and not stems, so what is saved does not depend on the
 * stemmer, and only a query pays for stemming. */
#ifndef BO_TEXT_INDEX_H
#define BO_TEXT_INDEX_H

#include "boceto/text.h"
#include "model/names.h"
#include "text_gather.h"
#include "text_stems.h"

typedef struct bo_word {
    const char *text;
    const char *stems[BO_LANGUAGES]; /* NULL until a query has needed them */
} bo_word;

/* A word of a document is its place in the vocabulary, its standing, and these flags. Only the
 * place is saved, which is all that bo_text_index_score reads. */
enum { BO_PLACE_BITS = 26, BO_WORD_OPENS = 1 << 29 /* a line */, BO_WORD_COMPOUND = 1 << 30 };

static inline uint32_t bo_word_place(uint32_t word) {
    return word & ((1U << BO_PLACE_BITS) - 1);
}

static inline bo_standing bo_word_standing(uint32_t word) {
    return (bo_standing)(word >> BO_PLACE_BITS & 7U);
}

/* What a word counts, by its standing. */
extern const float bo_standing_weights[BO_STANDINGS];

typedef struct bo_document_words {
    uint32_t length; /* words as BM25 counts them, without compounds */
    uint32_t title_length;
    float bulk; /* its length, with each word by its weight */
    uint32_t count;
    uint32_t words[]; /* in order, with repeats */
} bo_document_words;

typedef BO_LIST(uint32_t) bo_word_places;

struct bo_text_index {
    bo_work work; /* its arena holds the vocabulary and the list of documents */
    BO_LIST(bo_word) vocabulary;
    bo_names places;                        /* in the vocabulary */
    BO_LIST(bo_word_places) phrases;        /* the words of names, which most documents share */
    bo_names phrase_places;                 /* among those */
    BO_LIST(bo_document_words *) documents; /* by id; each is NULL or from malloc */
};

/* As bo_text_index_set, with what bo_lines_gather gave. */
bo_status bo_text_index_set_lines(bo_text_index *index, size_t id, const char *lines,
                                  bo_error *err);

/* These two run under `index->work`. The first adds the word if it is new. */
uint32_t bo_text_index_place(bo_text_index *index, const char *word);
/* Replaces a document with one whose `count` words are still to be filled in. */
bo_document_words *bo_text_index_renew(bo_text_index *index, size_t id, size_t length,
                                       size_t count);

#endif
