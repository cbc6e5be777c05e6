/* The stems of a word. No text says which language it is in, so a word has one in each. */
#ifndef BO_TEXT_STEMS_H
#define BO_TEXT_STEMS_H

#include "runtime/work.h"

enum { BO_ENGLISH, BO_SPANISH, BO_LANGUAGES };

typedef struct bo_stemmers {
    struct sb_stemmer *of[BO_LANGUAGES];
} bo_stemmers;

/* They last as long as the work's arena. */
bo_stemmers bo_stemmers_open(bo_work *work);

/* The stem of a word that bo_words_visit gave, in the arena of `keeper`. */
const char *bo_stem(bo_work *keeper, const bo_stemmers *stemmers, int language, const char *word);

#endif
