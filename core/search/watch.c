#include "watch.h"

#include <unistd.h>

void bo_watch_end(bo_watch *watch) {
    if (watch->active)
        close(watch->events);
    *watch = (bo_watch){0};
}

#ifdef __linux__

#include <errno.h>
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>

/* On a network's file system, or a virtual machine's shared one, others' edits raise no event. */
static bool is_local(const char *folder) {
    static const uint32_t local[] = {EXT4_SUPER_MAGIC, BTRFS_SUPER_MAGIC, XFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC,       OVERLAYFS_SUPER_MAGIC};
    struct statfs system;
    if (statfs(folder, &system) != 0)
        return false;
    for (size_t i = 0; i < sizeof local / sizeof *local; i++)
        if ((uint32_t)system.f_type == local[i])
            return true;
    return false;
}

static void start(bo_watch *watch, const char *folder, const struct stat *status) {
    int events = is_local(folder) ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    *watch = (bo_watch){events >= 0, events, status->st_dev, status->st_ino};
    uint32_t changes = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE | IN_CREATE | IN_DELETE;
    if (watch->active && inotify_add_watch(events, folder, changes) < 0)
        bo_watch_end(watch);
}

/* Takes all the events that wait. One that names no file ends the watch: events were lost, or the
 * folder itself changed, and a new one of its name may well get the same inode. */
static bool drain(bo_watch *watch, bo_watch_listener *hear, void *context) {
    _Alignas(struct inotify_event) char buffer[4096];
    bool lost = false;
    ssize_t size;
    while ((size = read(watch->events, buffer, sizeof buffer)) > 0) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            if (event->len)
                hear(context, event->name);
            else
                lost = true;
            at += sizeof *event + event->len;
        }
    }
    if (lost || errno != EAGAIN)
        bo_watch_end(watch);
    return watch->active;
}

bool bo_watch_poll(bo_watch *watch, const char *folder, bo_watch_listener *hear, void *context) {
    struct stat status;
    bool exists = stat(folder, &status) == 0;
    if (!exists || status.st_dev != watch->device || status.st_ino != watch->inode)
        bo_watch_end(watch);
    if (watch->active && drain(watch, hear, context))
        return true;
    if (exists && !watch->active)
        start(watch, folder, &status);
    return false;
}

#else

bool bo_watch_poll(bo_watch *watch, const char *folder, bo_watch_listener *hear, void *context) {
    (void)watch, (void)folder, (void)hear, (void)context;
    return false;
}

#endif
