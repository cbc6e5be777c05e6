#include "watch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void bo_watch_end(bo_watch *watch) {
    if (watch->active)
        close(watch->events);
    for (size_t i = 0; i < watch->count; i++)
        free(watch->folders[i]);
    free((void *)watch->folders);
    memset(watch, 0, sizeof *watch);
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

/* The system numbers the folders from 1 up, and gives one that it has already its old number. */
static bool name_folder(bo_watch *watch, int number, const char *name) {
    if (number < 1 || (size_t)number > watch->count + 1)
        return false;
    if ((size_t)number <= watch->count)
        return strcmp(watch->folders[number - 1], name) == 0;
    char **folders = (char **)realloc((void *)watch->folders, (size_t)number * sizeof *folders);
    if (!folders)
        return false;
    watch->folders = folders;
    folders[watch->count] = strdup(name);
    return folders[watch->count++] != NULL;
}

void bo_watch_add(bo_watch *watch, const char *path, const char *name) {
    uint32_t changes = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE | IN_CREATE | IN_DELETE;
    if (watch->active &&
        !(is_local(path) &&
          name_folder(watch, inotify_add_watch(watch->events, path, changes), name)))
        bo_watch_end(watch);
}

/* Takes all the events that wait. One that names no file ends the watch: events were lost, or a
 * folder changed, and a new one of its name may well get the same inode. */
static bool drain(bo_watch *watch, bo_watch_listener *hear, void *context) {
    _Alignas(struct inotify_event) char buffer[4096];
    bool lost = false;
    ssize_t size;
    while ((size = read(watch->events, buffer, sizeof buffer)) > 0) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const void *)at;
            if (event->len && !(event->mask & IN_ISDIR))
                hear(context, watch->folders[event->wd - 1], event->name);
            else
                lost = true;
            at += sizeof *event + event->len;
        }
    }
    if (lost || errno != EAGAIN)
        bo_watch_end(watch);
    return watch->active;
}

bool bo_watch_poll(bo_watch *watch, const char *top, bo_watch_listener *hear, void *context) {
    struct stat status;
    bool exists = stat(top, &status) == 0;
    if (!exists || status.st_dev != watch->device || status.st_ino != watch->inode ||
        watch->process != getpid())
        bo_watch_end(watch);
    if (watch->active && drain(watch, hear, context))
        return true;
    int events = exists && is_local(top) ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    if (events >= 0)
        *watch = (bo_watch){.active = true,
                            .events = events,
                            .process = getpid(),
                            .device = status.st_dev,
                            .inode = status.st_ino};
    return false;
}

#else

bool bo_watch_poll(bo_watch *watch, const char *top, bo_watch_listener *hear, void *context) {
    (void)watch, (void)top, (void)hear, (void)context;
    return false;
}

void bo_watch_add(bo_watch *watch, const char *path, const char *name) {
    (void)watch, (void)path, (void)name;
}

#endif
