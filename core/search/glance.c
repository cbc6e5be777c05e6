/* Sets two folders side by side, and parses no file whose name either ledger can tell. */
#include "refresh.h"

#include "boceto/xml.h"

#include <string.h>

typedef struct glance {
    bo_scan old, new;
} glance;

/* Whether the ledger has read the file as it is now. */
static bool is_known(const bo_record *record) {
    return record->hash || record->head.name;
}

typedef struct naming {
    bo_record *record;
    const char *name;
} naming;

static void keep_name(bo_work *work, void *context) {
    const naming *job = context;
    job->record->head.name = bo_copy(work, job->name, strlen(job->name));
}

/* The record still has no hash, so a refresh would digest it. NULL and "" are no names. */
static void give_name(bo_scan *scan, bo_record *record, const char *name) {
    if (name && *name)
        scan->starved |=
            bo_work_run(&scan->ledger->work, keep_name, &(naming){record, name}, NULL) != BO_OK;
    scan->ledger->changes++;
}

static void read_name(bo_scan *scan, bo_record *record, bo_contents contents) {
    bo_behaviour *behaviour = NULL;
    bo_error err;
    if (contents.hash && bo_behaviour_read(contents.bytes, contents.size, record->file, &behaviour,
                                           &err) == BO_ERROR_MEMORY)
        scan->starved = true;
    give_name(scan, record, behaviour ? behaviour->name : NULL);
    bo_behaviour_free(behaviour);
}

/* Whether the other folder has the same bytes at the same path. Then one name serves for both. */
static bool match(glance *job, bo_record *old) {
    ptrdiff_t place = bo_names_get(&job->new.ledger->files, old->file);
    bo_record *new = place < 0 ? NULL : &job->new.ledger->records.items[place];
    if (!old->present || !new || !new->present)
        return false;
    bo_contents before = bo_scan_read(&job->old, old), after = bo_scan_read(&job->new, new);
    if (!before.hash || !after.hash || before.size != after.size ||
        memcmp(before.bytes, after.bytes, before.size) != 0)
        return false;
    if (!is_known(old) && !is_known(new))
        read_name(&job->old, old, before);
    if (!is_known(old))
        give_name(&job->old, old, new->head.name);
    if (!is_known(new))
        give_name(&job->new, new, old->head.name);
    return true;
}

static void name_the_rest(bo_scan *scan) {
    for (size_t i = 0; i < scan->changed.count; i++) {
        bo_record *record = &scan->ledger->records.items[scan->changed.items[i]];
        if (!is_known(record))
            read_name(scan, record, bo_scan_read(scan, record));
    }
    if (scan->starved)
        bo_raise_memory(scan->work);
    bo_check(scan->work, bo_ledger_name(scan->ledger, scan->work->err));
}

static void run(bo_work *work, void *context) {
    glance *job = context;
    job->old.work = job->new.work = work;
    bo_scan_run(&job->old);
    bo_scan_run(&job->new);
    for (size_t i = 0; i < job->old.ledger->records.count; i++) {
        bo_record *record = &job->old.ledger->records.items[i];
        record->matched = match(job, record);
    }
    name_the_rest(&job->old);
    name_the_rest(&job->new);
}

bo_status bo_ledger_glance(bo_ledger *old, const char *old_folder, bo_ledger *new,
                           const char *new_folder, bo_error *err) {
    glance job = {{.ledger = old, .path = old_folder}, {.ledger = new, .path = new_folder}};
    old->model = new->model = 0; /* so that this looks at every file, and the next refresh too */
    old->watched = new->watched = false;
    bo_status status = bo_work_alone(run, &job, NULL, err);
    bo_scan_end(&job.old);
    bo_scan_end(&job.new);
    return status;
}
