/* Names and numbers as text, the same in every locale. */
#ifndef BO_TEXT_H
#define BO_TEXT_H

#include "runtime/work.h"

/* As bo_format with "%s%s", and much quicker. */
char *bo_join(bo_work *work, const char *first, const char *second);
/* Any number of texts, with a separator between them. It may be the only one itself. */
const char *bo_join_all(bo_work *work, bo_texts parts, const char *separator);

/* A copy in Unicode form NFC, so that names which look alike are alike. Raises unless UTF-8. */
char *bo_normalise(bo_work *work, const char *text, size_t length);

/* Reads a finite decimal number at the start of `text`. Returns its length, or 0 if it has none. */
size_t bo_number_scan(const char *text, double *value);
/* The same, for text that is a number and nothing else. */
bool bo_number_read(const char *text, double *value);
/* The same, with a decimal comma too. Raises if that could be marking thousands. */
bool bo_number_read_typed(bo_work *work, const char *text, double *value);
/* Reads numbers with spaces between them. Returns how many, or 0 unless they are two or three. */
int bo_vector_read(const char *text, double lanes[3]);

/* The shortest text that reads back as `value`: "3", "0.1", "1e+30". Returns `buffer`. */
enum { BO_NUMBER_SIZE = 32 };
char *bo_number_write(double value, char buffer[BO_NUMBER_SIZE]);

/* Finds the name that a mistyped one most likely meant: set `wrong`, then offer each candidate. */
typedef struct bo_guess {
    const char *wrong, *best;
    size_t distance;
} bo_guess;

void bo_guess_offer(bo_guess *guess, const char *candidate);
/* Whether the best candidate is the very name. */
bool bo_guess_is_exact(const bo_guess *guess);
/* "did you mean 'Flee'?", or `otherwise` if nothing came close. */
const char *bo_guess_advice(bo_work *work, const bo_guess *guess, const char *otherwise);

/* The index of `word` in a list that ends in NULL, or -1. */
int bo_word_index(const char *const *words, const char *word);
/* Those words, as "a, b, c". */
const char *bo_word_list(bo_work *work, const char *const *words);

/* Puts pairs in order of key, and raises if one is given twice. */
void bo_pairs_sort(bo_work *work, bo_pairs *pairs);
/* The pair with that key, or NULL. */
const bo_pair *bo_pairs_find(bo_pairs pairs, const char *key);

#endif
