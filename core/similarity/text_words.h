/* The words of a text, in lower case and without accents. */
#ifndef BO_TEXT_WORDS_H
#define BO_TEXT_WORDS_H

#include "runtime/work.h"

enum { BO_WORD_SIZE = 128 }; /* bytes, with the final zero; a longer word is cut */

/* `GoToGoal` gives "go", "to" and "goal", and then "gotogoal" as a compound. */
typedef void bo_word_visitor(void *context, const char *word, bool compound);

/* Raises unless `text` is UTF-8. */
void bo_words_visit(bo_work *work, const char *text, bo_word_visitor *visit, void *context);

#endif
