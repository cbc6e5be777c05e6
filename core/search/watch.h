/* Tells which files of some folders have been touched, without a look at each. */
#ifndef BO_WATCH_H
#define BO_WATCH_H

#include "boceto/base.h"

/* Starts as all zero. */
typedef struct bo_watch {
    bool active;
    int events;
    long process; /* whose events they are: a forked copy would take them from it */
    uint64_t device, inode;
    char **folders; /* the name of each, by the number that its events have */
    size_t count;
} bo_watch;

typedef void bo_watch_listener(void *context, const char *folder, const char *file);

/* Names the files touched since the last call, some more than once. True if those are all. It is
 * false the first time, once a folder has come or gone, and always where the system cannot tell.
 * After false, no folder is watched until it is added again, `top` included. */
bool bo_watch_poll(bo_watch *watch, const char *top, bo_watch_listener *hear, void *context);

/* Has an active watch tell of the folder at `path`, as `name`. If it cannot, the watch ends. */
void bo_watch_add(bo_watch *watch, const char *path, const char *name);
void bo_watch_end(bo_watch *watch);

#endif
