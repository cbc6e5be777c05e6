/* The files that the parts of a model came from, while that model is being written. */
#ifndef BO_ORIGINS_H
#define BO_ORIGINS_H

#include "match.h"

/* Tells a patch which parts of `after` are which of `before`, the tree of `original`. */
void bo_origins_locate(bo_work *work, bo_bytes original, bo_element *before, bo_element *after);

/* Whether a part of `after` has an origin whose markup a patch of `original`, if there is one, has
 * not kept. */
bool bo_origins_due(bo_work *work, bo_bytes original, const bo_element *after);

/* Gives each such part that markup. `written` is the file as parsed, with nodes, and `back`, which
 * equals `after`, what it means. Returns whether it changed. */
bool bo_origins_carry(bo_work *work, bo_bytes original, const bo_element *after,
                      const bo_element *back, bo_element *written);

#endif
