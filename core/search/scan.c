/* Finds which files under a ledger's folder have changed, and reads them. */
#include "refresh.h"

#include "boceto/xml.h"
#include "runtime/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bo_contents contents_of(const char *bytes, size_t size) {
    return (bo_contents){bytes, size, bo_hash_quickly(BO_HASH_START, bytes, size) | 2};
}

bo_contents bo_scan_read(bo_scan *scan, const bo_record *record) {
    if (record->overlay.bytes)
        return contents_of(record->overlay.bytes, record->overlay.size);
    if (record->stamp.size == 0 || record->stamp.size > BO_XML_MAX_SIZE)
        return (bo_contents){0};
    size_t size = (size_t)record->stamp.size;
    if (size >= scan->room) {
        free(scan->buffer);
        scan->buffer = malloc(2 * size);
        scan->room = scan->buffer ? 2 * size : 0;
        scan->starved |= !scan->buffer;
    }
    int file = scan->buffer ? openat(dirfd(scan->folders[0]), record->file,
                                     O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                            : -1;
    if (file < 0)
        return (bo_contents){0};
    ssize_t got = read(file, scan->buffer, size + 1); /* one more, to see that it has not grown */
    close(file);
    return got == (ssize_t)size ? contents_of(scan->buffer, size) : (bo_contents){0};
}

/* ---- One entry of a folder ---- */

static bool ends_with(const char *name, const char *suffix) {
    size_t length = strlen(name), tail = strlen(suffix);
    return length > tail && strcasecmp(name + length - tail, suffix) == 0;
}

/* With a stamp of zero, the file is never opened. */
static void note_present(bo_scan *scan, const char *file, bo_stamp stamp) {
    bo_ledger *ledger = scan->ledger;
    size_t place = bo_ledger_place(ledger, scan->work, file);
    bo_record *record = &ledger->records.items[place];
    record->seen = true;
    bool same = record->present && memcmp(&stamp, &record->stamp, sizeof stamp) == 0;
    bool awaited = record->awaited;
    if (record->overlay.laid || (same && record->settled && !awaited))
        return;
    record->stamp = stamp;
    record->awaited = false;
    if ((same || awaited) && bo_scan_read(scan, record).hash == record->hash) {
        record->settled = record->hash && bo_stamp_is_settled(stamp, scan->now);
        ledger->changes += record->settled || awaited;
        return;
    }
    bo_ledger_clear(ledger, record, stamp, true);
    *BO_APPEND(scan->work, scan->changed) = place;
}

static void note_absent(bo_ledger *ledger, bo_record *record) {
    if (record->present && !record->overlay.laid)
        bo_ledger_clear(ledger, record, (bo_stamp){0}, false);
}

static bool list_folder(bo_scan *scan, const char *folder, size_t depth);

/* Whether the entry has a record. A folder is entered only at a `depth` above 0, and one that is
 * not entered has a record, so that it can be reported. */
static bool check_entry(bo_scan *scan, const char *file, size_t depth) {
    int top = dirfd(scan->folders[0]);
    bool is_behaviour = ends_with(file, ".eco.xml");
    struct stat status;
    bool found = fstatat(top, file, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (!found && errno == ENOENT)
        return false;
    bool is_link = found && S_ISLNK(status.st_mode);
    if (is_behaviour)
        scan->unwatched |= !found || is_link || status.st_nlink > 1;
    if (is_link)
        found = fstatat(top, file, &status, 0) == 0;

    bool is_folder = found && S_ISDIR(status.st_mode) && !is_behaviour;
    if (is_folder && !is_link && depth && list_folder(scan, file, depth))
        return false;
    if (!is_folder && !ends_with(file, ".xml"))
        return false;
    bool readable = is_behaviour && found && S_ISREG(status.st_mode);
    note_present(scan, file, readable ? bo_stamp_of(&status) : (bo_stamp){0});
    return true;
}

/* ---- Folders ---- */

static const char *within(bo_scan *scan, const char *folder, const char *name) {
    return *folder ? bo_format(scan->work, "%s/%s", folder, name) : name;
}

/* The watch starts first, so that no change falls between it and the listing. */
static bool list_folder(bo_scan *scan, const char *folder, size_t depth) {
    if (depth > BO_MAX_FOLDER_DEPTH)
        return false;
    const char *path = bo_format(scan->work, "%s/%s", scan->path, folder);
    bo_watch_add(&scan->ledger->watch, path, folder);
    DIR *listing = scan->folders[depth] = opendir(depth ? path : scan->path);
    if (!listing && errno == ENOMEM)
        bo_raise_memory(scan->work);
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            check_entry(scan, within(scan, folder, entry->d_name), depth + 1);
    if (depth) {
        closedir(listing);
        scan->folders[depth] = NULL;
    }
    return true;
}

static void check_all(bo_scan *scan) {
    bo_ledger *ledger = scan->ledger;
    for (size_t i = 0; i < ledger->records.count; i++)
        ledger->records.items[i].seen = false;
    list_folder(scan, "", 0);
    for (size_t i = 0; i < ledger->records.count; i++)
        if (!ledger->records.items[i].seen)
            note_absent(ledger, &ledger->records.items[i]);
}

static void touch(bo_scan *scan, const char *file) {
    if (bo_names_get(&scan->heard, file) >= 0)
        return;
    file = bo_copy(scan->work, file, strlen(file));
    *bo_names_at(scan->work, &scan->heard, file) = 0;
    *BO_APPEND(scan->work, scan->touched) = file;
}

static void hear(void *context, const char *folder, const char *name) {
    if (name[0] != '.')
        touch(context, within(context, folder, name));
}

static void check_touched(bo_scan *scan) {
    bo_ledger *ledger = scan->ledger;
    for (size_t i = 0; i < scan->touched.count; i++) {
        const char *file = scan->touched.items[i];
        ptrdiff_t place = bo_names_get(&ledger->files, file);
        if (!check_entry(scan, file, 0) && place >= 0)
            note_absent(ledger, &ledger->records.items[place]);
    }
}

/* What is laid over a file is read until it has a hash, and the disk again once it is lifted. */
static void check_overlays(bo_scan *scan) {
    bo_ledger *ledger = scan->ledger;
    for (size_t i = 0; i < ledger->records.count; i++) {
        bo_record *record = &ledger->records.items[i];
        if (record->overlay.bytes && !record->hash)
            *BO_APPEND(scan->work, scan->changed) = i;
        else if (record->overlay.lifted)
            touch(scan, record->file);
        record->overlay.lifted = false;
    }
}

void bo_scan_run(bo_scan *scan) {
    bo_ledger *ledger = scan->ledger;
    scan->now = bo_stamp_now();
    if (!ledger->model || ledger->linked != ledger->changes)
        check_overlays(scan);
    /* Ending a watch takes milliseconds, so a ledger that is used once never starts one. */
    bool told = (ledger->model || ledger->revisited) &&
                bo_watch_poll(&ledger->watch, scan->path, hear, scan);
    if (told && ledger->watched)
        scan->folders[0] = opendir(scan->path);
    if (scan->folders[0])
        check_touched(scan);
    else
        check_all(scan);
}

void bo_scan_end(bo_scan *scan) {
    for (size_t depth = 0; depth <= BO_MAX_FOLDER_DEPTH; depth++)
        if (scan->folders[depth])
            closedir(scan->folders[depth]);
    free(scan->buffer);
}
