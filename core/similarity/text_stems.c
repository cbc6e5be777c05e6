#include "text_stems.h"

#include "text_words.h"

#include <libstemmer.h>
#include <stdio.h>
#include <string.h>

static void release_stemmer(void *stemmer) {
    sb_stemmer_delete(stemmer);
}

bo_stemmers bo_stemmers_open(bo_work *work) {
    static const char *const names[BO_LANGUAGES] = {"english", "spanish"};
    bo_stemmers stemmers;
    for (int language = 0; language < BO_LANGUAGES; language++) {
        void **held = bo_hold(work, release_stemmer);
        stemmers.of[language] = *held = bo_need(work, sb_stemmer_new(names[language], NULL));
    }
    return stemmers;
}

const char *bo_stem(bo_work *keeper, const bo_stemmers *stemmers, int language, const char *word) {
    /* The Spanish stemmer knows the ending of "animación" only by its accent. */
    char accented[BO_WORD_SIZE + 1];
    int length = (int)strlen(word);
    if (language == BO_SPANISH && length > 4 && strcmp(word + length - 4, "cion") == 0) {
        length = snprintf(accented, sizeof accented, "%.*s\xc3\xb3n", length - 2, word);
        word = accented;
    }
    struct sb_stemmer *stemmer = stemmers->of[language];
    const sb_symbol *found = sb_stemmer_stem(stemmer, (const sb_symbol *)word, length);
    if (!found)
        bo_raise_memory(keeper);
    return bo_copy(keeper, (const char *)found, (size_t)sb_stemmer_length(stemmer));
}
