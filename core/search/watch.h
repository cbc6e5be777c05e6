/* Tells that nothing in a folder has changed, without a look at each file. */
#ifndef BO_WATCH_H
#define BO_WATCH_H

#include "boceto/base.h"

/* Starts as all zero. */
typedef struct bo_watch {
    bool active;
    int events;
    uint64_t device, inode;
} bo_watch;

/* True only if no file has been touched through this folder since the last call. It is false the
 * first time, and always where the system cannot tell. */
bool bo_watch_is_quiet(bo_watch *watch, const char *folder);
void bo_watch_end(bo_watch *watch);

#endif
