/* Brings a ledger up to date with its folder. */
#include "refresh.h"

#include "boceto/xml.h"

/* What a reference finds, in place of a file's hash. */
enum { NO_HOLDER, MANY_HOLDERS };
enum { FILES_A_REPORT = 32 };

/* A file as it was read. */
typedef struct reading {
    bool done;
    uint64_t hash;           /* 0 if it could not be read */
    bo_behaviour *behaviour; /* NULL unless it is one, with a name */
} reading;

typedef struct refresh {
    bo_ledger *ledger;
    const bo_model *model;
    uint64_t model_hash;
    bo_ledger_progress *progress;
    void *context;
    size_t done, total;

    bo_work scratch;
    bo_scan scan;
    reading *referred; /* by place; NULL until every name is known */
    size_t referred_count;
} refresh;

static void step(refresh *job) {
    if (job->done++ % FILES_A_REPORT == 0 && job->progress &&
        !job->progress(job->context, job->done - 1, job->total))
        bo_raise(&job->scratch, BO_ERROR_STOPPED, "stopped");
}

static reading read_behaviour(refresh *job, const bo_record *record) {
    bo_contents contents = bo_scan_read(&job->scan, record);
    reading file = {.done = true, .hash = contents.hash};
    bo_error err;
    if (file.hash && bo_behaviour_read(contents.bytes, contents.size, record->file, &file.behaviour,
                                       &err) == BO_ERROR_MEMORY)
        job->scan.starved = true;
    if (file.behaviour && !(file.behaviour->name && *file.behaviour->name)) {
        bo_behaviour_free(file.behaviour);
        file.behaviour = NULL;
    }
    return file;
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
    bo_ledger_clear(ledger, record, record->stamp, true);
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
        bo_check(&job->scratch, status);
        record->digest = digesting.bytes;
        record->digest_size = digesting.size;
        record->head = bo_digest_read_head(&job->scratch, record->digest, record->digest_size);
        record->model = digesting.deferred ? 0 : job->model_hash;
    }
    if (job->scan.starved)
        bo_raise_memory(&job->scratch);
    record->hash = file.hash;
    record->settled = file.hash && bo_stamp_is_settled(record->stamp, job->scan.now);
}

static void digest_changed(refresh *job) {
    job->total += job->scan.changed.count;
    for (size_t i = 0; i < job->scan.changed.count; i++)
        digest_file(job, &job->ledger->records.items[job->scan.changed.items[i]]);
    job->scan.changed = (bo_places){0};
    bo_check(&job->scratch, bo_ledger_name(job->ledger, job->scratch.err));
}

/* A behaviour that refers to others waits for the second round, when every name is known. */
static void run(bo_work *work, void *context) {
    refresh *job = context;
    bo_ledger *ledger = job->ledger;
    bo_scan_run(&job->scan);
    digest_changed(job);
    if (ledger->model == job->model_hash && ledger->linked == ledger->changes)
        return;
    for (size_t i = 0; i < ledger->records.count; i++)
        if (ledger->records.items[i].digest && !is_fresh(job, &ledger->records.items[i]))
            *BO_APPEND(work, job->scan.changed) = i;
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
                   .scan = {.ledger = ledger, .path = folder, .work = &job.scratch}};
    bo_status status = bo_work_run(&job.scratch, run, &job, err);
    ledger->watched = status == BO_OK && job.scan.folders[0] && !job.scan.unwatched;
    ledger->model = status == BO_OK ? job.model_hash : 0;
    ledger->linked = ledger->changes;

    for (size_t i = 0; i < job.referred_count; i++)
        bo_behaviour_free(job.referred[i].behaviour);
    bo_scan_end(&job.scan);
    bo_arena_free(job.scratch.arena);
    return status;
}

static void digest_laid(bo_work *work, void *context) {
    (void)work;
    refresh *job = context;
    for (size_t i = 0; i < job->ledger->records.count; i++) {
        bo_record *record = &job->ledger->records.items[i];
        if (record->overlay.bytes && !record->hash)
            digest_file(job, record);
    }
}

bo_status bo_ledger_digest_laid(bo_ledger *ledger, const bo_model *model, bo_error *err) {
    refresh job = {.ledger = ledger, .model = model, .model_hash = bo_model_hash(model) | 1};
    bo_status status = bo_work_run(&job.scratch, digest_laid, &job, err);
    bo_arena_free(job.scratch.arena);
    return status;
}
