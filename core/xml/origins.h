/* The files that the parts of a model came from, while that model is being written. */
#ifndef BO_ORIGINS_H
#define BO_ORIGINS_H

#include "match.h"

typedef struct bo_source bo_source;

/* Zero at first. */
typedef struct bo_sources {
    BO_LIST(bo_source *) files;
    const bo_source *original; /* the one that is patched, if any is */
} bo_sources;

/* Tells a patch which parts of `after` are which of `before`, the tree of `original`. */
void bo_origins_locate(bo_work *work, bo_sources *sources, bo_bytes original, bo_element *before,
                       bo_element *after);

/* Gives each part of a file the markup of its origins, where a patch has not kept it. `written` is
 * the file as parsed, and `back`, which equals `after`, what it means. Returns whether it changed.
 */
bool bo_origins_carry(bo_work *work, bo_sources *sources, const bo_element *after,
                      const bo_element *back, bo_element *written);

#endif
