/* Tells which files of a folder have been touched, without a look at each. */
#ifndef BO_WATCH_H
#define BO_WATCH_H

#include "boceto/base.h"

/* Starts as all zero. */
typedef struct bo_watch {
    bool active;
    int events;
    uint64_t device, inode;
} bo_watch;

typedef void bo_watch_listener(void *context, const char *file);

/* Names the files touched through this folder since the last call, some more than once. True if
 * those are all: it is false the first time, and always where the system cannot tell. */
bool bo_watch_poll(bo_watch *watch, const char *folder, bo_watch_listener *hear, void *context);
void bo_watch_end(bo_watch *watch);

#endif
