/* Brings a ledger up to date with its folder. */
#include "ledger.h"

#include "boceto/xml.h"
#include "runtime/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SECOND UINT64_C(1000000000)

/* What a reference finds, in place of a file's hash. */
enum { NO_HOLDER, MANY_HOLDERS };
enum { FILES_A_REPORT = 32 };

typedef BO_LIST(size_t) places;

/* A file as it was read. */
typedef struct reading {
    bool done;
    uint64_t hash;           /* 0 if it could not be read */
    bo_behaviour *behaviour; /* NULL unless it is one, with a name */
} reading;

typedef struct refresh {
    bo_ledger *ledger;
    const bo_model *model;
    uint64_t model_hash, now;
    bo_ledger_progress *progress;
    void *context;
    size_t done, total;

    const char *path;
    DIR *folder;
    bo_names heard;
    bo_texts touched; /* the files that the watch named, each once */
    bool unwatched;   /* a file may change with no event in this folder */
    bo_work scratch;  /* holds the lists, and is where faults are raised */
    places changed;   /* the records whose files are to be read */
    char *bytes;      /* of the last file read */
    size_t size, room;
    bool starved;      /* a file went unread for want of memory, where nothing could be raised */
    reading *referred; /* by place; NULL until every name is known */

    size_t referred_count;
} refresh;

static void step(refresh *job) {
    if (job->done++ % FILES_A_REPORT == 0 &&
        !job->progress(job->context, job->done - 1, job->total))
        bo_raise(&job->scratch, BO_ERROR_STOPPED, "stopped");
}

/* ---- Files ---- */

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static bo_stamp stamp_of(const struct stat *file) {
    return (bo_stamp){file->st_ino, (uint64_t)file->st_size, nanoseconds(file->st_mtim),
                      nanoseconds(file->st_ctim)};
}

/* Two edits within one tick of the file system's clock may leave the same stamp. A tick is at most
 * 10 ms, or 2 s where times are whole seconds. */
static bool is_settled(const refresh *job, bo_stamp stamp) {
    return stamp.changed + (stamp.changed % SECOND ? SECOND / 20 : 3 * SECOND) < job->now;
}

/* Reads a file into `job->bytes`, and gives its hash, or 0. */
static uint64_t read_bytes(refresh *job, const bo_record *record) {
    if (record->stamp.size == 0 || record->stamp.size > BO_XML_MAX_SIZE)
        return 0;
    size_t wanted = (size_t)record->stamp.size + 1; /* one more, to see that it has not grown */
    if (wanted > job->room) {
        free(job->bytes);
        job->bytes = malloc(2 * wanted);
        job->room = job->bytes ? 2 * wanted : 0;
        job->starved |= !job->bytes;
    }
    int file = job->bytes
                   ? openat(dirfd(job->folder), record->file, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                   : -1;
    if (file < 0)
        return 0;
    ssize_t size = read(file, job->bytes, wanted);
    close(file);
    job->size = wanted - 1;
    return size == (ssize_t)job->size ? bo_hash(BO_HASH_START, job->bytes, job->size) | 2 : 0;
}

static reading read_behaviour(refresh *job, const bo_record *record) {
    reading file = {.done = true, .hash = read_bytes(job, record)};
    bo_error err;
    if (file.hash && bo_behaviour_read(job->bytes, job->size, record->file, &file.behaviour,
                                       &err) == BO_ERROR_MEMORY)
        job->starved = true;
    if (file.behaviour && !(file.behaviour->name && *file.behaviour->name)) {
        bo_behaviour_free(file.behaviour);
        file.behaviour = NULL;
    }
    return file;
}

static bool is_behaviour_file(const char *name) {
    static const char suffix[] = ".eco.xml";
    size_t length = strlen(name), tail = sizeof suffix - 1;
    return name[0] != '.' && length > tail && strcasecmp(name + length - tail, suffix) == 0;
}

/* All zero for what is not a plain file, which is then never opened. */
static bo_stamp look_at(refresh *job, const char *name) {
    struct stat file;
    bool found = fstatat(dirfd(job->folder), name, &file, AT_SYMLINK_NOFOLLOW) == 0;
    job->unwatched |= !found || S_ISLNK(file.st_mode) || file.st_nlink > 1;
    if (found && S_ISLNK(file.st_mode))
        found = fstatat(dirfd(job->folder), name, &file, 0) == 0;
    return found && S_ISREG(file.st_mode) ? stamp_of(&file) : (bo_stamp){0};
}

static void clear(bo_ledger *ledger, bo_record *record, bo_stamp stamp, bool present) {
    free(record->digest);
    *record = (bo_record){.file = record->file,
                          .stamp = stamp,
                          .present = present,
                          .seen = present,
                          .namesake = record->namesake};
    ledger->changes++;
}

static void check_file(refresh *job, const char *name) {
    bo_ledger *ledger = job->ledger;
    size_t place = bo_ledger_place(ledger, &job->scratch, name);
    bo_record *record = &ledger->records.items[place];
    bo_stamp stamp = look_at(job, name);
    record->seen = true;
    bool same = record->present && memcmp(&stamp, &record->stamp, sizeof stamp) == 0;
    if (same && record->settled)
        return;
    if (same && read_bytes(job, record) == record->hash) {
        record->settled = record->hash && is_settled(job, stamp);
        ledger->changes += record->settled;
        return;
    }
    clear(ledger, record, stamp, true);
    *BO_APPEND(&job->scratch, job->changed) = place;
}

static void check_files(refresh *job) {
    bo_ledger *ledger = job->ledger;
    for (size_t i = 0; i < ledger->records.count; i++)
        ledger->records.items[i].seen = false;
    for (const struct dirent *entry; job->folder && (entry = readdir(job->folder));)
        if (is_behaviour_file(entry->d_name))
            check_file(job, entry->d_name);
    for (size_t i = 0; i < ledger->records.count; i++)
        if (ledger->records.items[i].present && !ledger->records.items[i].seen)
            clear(ledger, &ledger->records.items[i], (bo_stamp){0}, false);
}

static void hear(void *context, const char *name) {
    refresh *job = context;
    if (!is_behaviour_file(name) || bo_names_get(&job->heard, name) >= 0)
        return;
    name = bo_copy(&job->scratch, name, strlen(name));
    *bo_names_at(&job->scratch, &job->heard, name) = 0;
    *BO_APPEND(&job->scratch, job->touched) = name;
}

static void check_touched(refresh *job) {
    bo_ledger *ledger = job->ledger;
    for (size_t i = 0; i < job->touched.count; i++) {
        const char *name = job->touched.items[i];
        ptrdiff_t place = bo_names_get(&ledger->files, name);
        struct stat file;
        if (fstatat(dirfd(job->folder), name, &file, AT_SYMLINK_NOFOLLOW) == 0)
            check_file(job, name);
        else if (place >= 0)
            clear(ledger, &ledger->records.items[place], (bo_stamp){0}, false);
    }
}

/* ---- References ---- */

/* The place of the one file that has a name, or -1 with the reason in `hash`. */
static ptrdiff_t holder_of(const bo_ledger *ledger, const char *name, uint64_t *hash) {
    ptrdiff_t place = bo_names_get(&ledger->holders, name);
    const bo_record *record = place < 0 ? NULL : &ledger->records.items[place];
    *hash = !record ? NO_HOLDER : record->namesake >= 0 ? MANY_HOLDERS : record->hash;
    return *hash > MANY_HOLDERS ? place : -1;
}

static bool find(void *context, bo_use *use, const bo_behaviour **out) {
    refresh *job = context;
    if (!job->referred)
        return false;
    ptrdiff_t place = holder_of(job->ledger, use->name, &use->hash);
    if (place < 0)
        return true;
    reading *file = &job->referred[place];
    if (!file->done)
        *file = read_behaviour(job, &job->ledger->records.items[place]);
    use->hash = file->hash;
    *out = file->behaviour;
    return true;
}

/* References are noted at any depth, so no other record's own freshness matters. */
static bool is_fresh(refresh *job, const bo_record *record) {
    if (record->model != job->model_hash)
        return false;
    bo_uses uses = {0};
    if (record->head.refers)
        uses = bo_digest_read_uses(&job->scratch, record->digest, record->digest_size);
    for (size_t i = 0; i < uses.count; i++) {
        uint64_t hash;
        holder_of(job->ledger, uses.items[i].name, &hash);
        if (hash != uses.items[i].hash)
            return false;
    }
    return true;
}

/* ---- The whole ---- */

static void digest_file(refresh *job, bo_record *record) {
    bo_ledger *ledger = job->ledger;
    step(job);
    reading file = read_behaviour(job, record);
    clear(ledger, record, record->stamp, true);
    if (file.behaviour) {
        bo_digesting digesting = {.behaviour = file.behaviour,
                                  .model = job->model,
                                  .labels = ledger->labels,
                                  .find = find,
                                  .context = job,
                                  .last_label = ledger->last_label};
        bo_status status = bo_digest_make(&digesting, job->scratch.err);
        bo_behaviour_free(file.behaviour);
        ledger->last_label = digesting.last_label;
        if (status != BO_OK)
            bo_reraise(&job->scratch);
        record->digest = digesting.bytes;
        record->digest_size = digesting.size;
        record->head = bo_digest_read_head(&job->scratch, record->digest, record->digest_size);
        record->model = digesting.deferred ? 0 : job->model_hash;
    }
    if (job->starved)
        bo_raise_memory(&job->scratch);
    record->hash = file.hash;
    record->settled = file.hash && is_settled(job, record->stamp);
}

static void digest_changed(refresh *job) {
    job->total += job->changed.count;
    for (size_t i = 0; i < job->changed.count; i++)
        digest_file(job, &job->ledger->records.items[job->changed.items[i]]);
    job->changed = (places){0};
    if (bo_ledger_name(job->ledger, job->scratch.err) != BO_OK)
        bo_reraise(&job->scratch);
}

/* A behaviour that refers to others waits for the second round, when every name is known. */
static void run(bo_work *work, void *context) {
    refresh *job = context;
    bo_ledger *ledger = job->ledger;
    /* Ending a watch takes milliseconds, so a ledger that is used once never starts one. */
    bool told = ledger->model && bo_watch_poll(&ledger->watch, job->path, hear, job);
    job->folder = opendir(job->path);
    if (!job->folder && errno == ENOMEM)
        bo_raise_memory(work);
    if (told && ledger->watched && job->folder)
        check_touched(job);
    else
        check_files(job);
    digest_changed(job);
    if (ledger->model == job->model_hash && ledger->linked == ledger->changes)
        return;
    for (size_t i = 0; i < ledger->records.count; i++)
        if (ledger->records.items[i].digest && !is_fresh(job, &ledger->records.items[i]))
            *BO_APPEND(work, job->changed) = i;
    job->referred = bo_alloc(work, ledger->records.count, sizeof *job->referred);
    job->referred_count = ledger->records.count;
    digest_changed(job);
}

bo_status bo_ledger_refresh(bo_ledger *ledger, const char *folder, const bo_model *model,
                            bo_ledger_progress *progress, void *context, bo_error *err) {
    refresh job = {.ledger = ledger,
                   .model = model,
                   .model_hash = bo_model_hash(model) | 1,
                   .progress = progress,
                   .context = context,
                   .path = folder};
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    job.now = nanoseconds(now);
    bo_status status = bo_work_run(&job.scratch, run, &job, err);
    ledger->watched = status == BO_OK && job.folder && !job.unwatched;
    ledger->model = status == BO_OK ? job.model_hash : 0;
    ledger->linked = ledger->changes;

    for (size_t i = 0; i < job.referred_count; i++)
        bo_behaviour_free(job.referred[i].behaviour);
    if (job.folder)
        closedir(job.folder);
    free(job.bytes);
    bo_arena_free(job.scratch.arena);
    return status;
}
