/* The condition of a transition: text in the model, and eCo's OR of ANDs in a file if it is one. */
#ifndef BO_CONDITION_H
#define BO_CONDITION_H

#include "model/names.h"

typedef struct bo_codec bo_codec;
typedef struct bo_element bo_element;

/* NULL if it has none. */
const char *bo_condition_read(bo_work *work, const bo_element *arista);
/* A name among the codec's `variables` is not a sensor, so eCo cannot test it. */
void bo_condition_build(const bo_codec *codec, bo_element *arista, const char *text);

/* The text that reading gives back once `text` has been written, if it names no variable. Two
 * conditions with one canonical text are the same condition. NULL for blank text. */
const char *bo_condition_canonical(bo_work *work, const char *text);

#endif
