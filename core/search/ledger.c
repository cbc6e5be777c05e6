/* A ledger's life, and its bytes. */
#include "ledger.h"

#include <stdlib.h>
#include <string.h>

/* Raise it whenever a file would be digested differently. */
enum { FORMAT = 10 };
static const char magic[4] = {'B', 'O', 'I', 'X'};

bo_ledger *bo_ledger_new(void) {
    bo_ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger)
        return NULL;
    ledger->labels = bo_labels_new();
    if (ledger->labels)
        return ledger;
    free(ledger);
    return NULL;
}

void bo_ledger_free(bo_ledger *ledger) {
    if (!ledger)
        return;
    for (size_t i = 0; i < ledger->records.count; i++)
        free(ledger->records.items[i].digest);
    bo_watch_end(&ledger->watch);
    bo_labels_free(ledger->labels);
    bo_arena_free(ledger->naming.arena);
    bo_arena_free(ledger->work.arena);
    free(ledger);
}

typedef struct adding {
    bo_ledger *ledger;
    const char *file;
} adding;

static void add_record(bo_work *work, void *context) {
    const adding *job = context;
    bo_ledger *ledger = job->ledger;
    const char *file = bo_copy(work, job->file, strlen(job->file));
    ptrdiff_t *place = bo_names_at(work, &ledger->files, file);
    BO_APPEND(work, ledger->records)->file = file;
    *place = (ptrdiff_t)ledger->records.count - 1;
}

size_t bo_ledger_place(bo_ledger *ledger, bo_work *work, const char *file) {
    ptrdiff_t place = bo_names_get(&ledger->files, file);
    if (place >= 0)
        return (size_t)place;
    bo_check(work, bo_work_run(&ledger->work, add_record, &(adding){ledger, file}, work->err));
    return ledger->records.count - 1;
}

void bo_ledger_clear(bo_ledger *ledger, bo_record *record, bo_stamp stamp, bool present) {
    free(record->digest);
    *record = (bo_record){.file = record->file,
                          .stamp = stamp,
                          .overlay = record->overlay,
                          .present = present,
                          .seen = present,
                          .namesake = record->namesake};
    ledger->changes++;
}

bo_status bo_ledger_lay(bo_ledger *ledger, const char *file, const void *bytes, size_t size,
                        bo_error *err) {
    if (bo_names_get(&ledger->files, file) < 0 &&
        bo_work_run(&ledger->work, add_record, &(adding){ledger, file}, err) != BO_OK)
        return err->status;
    bo_record *record = &ledger->records.items[bo_names_get(&ledger->files, file)];
    record->overlay = (bo_overlay){.laid = true, .bytes = bytes, .size = size};
    bo_ledger_clear(ledger, record, (bo_stamp){0}, bytes != NULL);
    return BO_OK;
}

void bo_ledger_lift(bo_ledger *ledger, const char *file) {
    ptrdiff_t place = bo_names_get(&ledger->files, file);
    bo_record *record = place < 0 ? NULL : &ledger->records.items[place];
    if (!record || !record->overlay.laid)
        return;
    record->overlay = (bo_overlay){.lifted = true};
    record->awaited = record->hash != 0;
    if (record->awaited)
        ledger->changes++;
    else
        bo_ledger_clear(ledger, record, (bo_stamp){0}, false);
}

static void find_holders(bo_work *work, void *context) {
    bo_ledger *ledger = context;
    bo_names holders = {0};
    for (size_t i = 0; i < ledger->records.count; i++) {
        bo_record *record = &ledger->records.items[i];
        const char *name = record->head.name;
        if (!name)
            continue;
        ptrdiff_t *first = bo_names_at(work, &holders, bo_copy(work, name, strlen(name)));
        record->namesake = *first;
        *first = (ptrdiff_t)i;
    }
    ledger->holders = holders;
    ledger->named = ledger->changes;
}

bo_status bo_ledger_name(bo_ledger *ledger, bo_error *err) {
    if (ledger->named == ledger->changes && ledger->holders.count)
        return BO_OK;
    bo_arena_free(ledger->naming.arena);
    ledger->naming.arena = NULL;
    ledger->holders = (bo_names){0};
    return bo_work_run(&ledger->naming, find_holders, ledger, err);
}

/* ---- Saving ---- */

static void put_ledger(bo_writer *out, const bo_ledger *ledger, const char *version) {
    bo_put_opening(out, magic, FORMAT);
    bo_put_number(out, FORMAT); /* an envelope lets older versions through */
    bo_put_string(out, version);
    bo_put_number(out, ledger->last_label);
    for (bo_label label = 1; label <= ledger->last_label; label++)
        bo_put_strings(out, bo_labels_names(ledger->labels, label));
    for (size_t i = 0; i < ledger->records.count; i++) {
        const bo_record *record = &ledger->records.items[i];
        if (!record->present || record->overlay.laid || record->awaited)
            continue;
        bo_put_string(out, record->file);
        bo_put_bytes(out, &record->stamp, sizeof record->stamp);
        bo_put_word(out, record->hash);
        bo_put_word(out, record->model);
        bo_put_number(out, record->settled);
        bo_put_number(out, record->digest_size);
        bo_put_bytes(out, record->digest, record->digest_size);
    }
    bo_put_closing(out);
}

bo_status bo_ledger_save(const bo_ledger *ledger, const char *version, void **bytes, size_t *size,
                         bo_error *err) {
    bo_writer measure = {0};
    put_ledger(&measure, ledger, version);
    *size = measure.size;
    *bytes = malloc(measure.size);
    if (!*bytes)
        return bo_fail_memory(err);
    put_ledger(&(bo_writer){*bytes, measure.size, 0}, ledger, version);
    return BO_OK;
}

/* ---- Loading ---- */

typedef struct loading {
    bo_ledger *ledger;
    const char *version;
    const void *bytes;
    size_t size;
} loading;

static void get_labels(bo_reader *in, bo_ledger *ledger) {
    size_t count = bo_get_count(in);
    while (ledger->last_label < count) {
        bo_label label;
        bo_check(in->work,
                 bo_labels_list(ledger->labels, bo_get_strings(in), &label, in->work->err));
        bo_reader_require(in, label == ++ledger->last_label);
    }
}

static void get_record(bo_reader *in, bo_ledger *ledger) {
    size_t place = bo_ledger_place(ledger, in->work, bo_get_string(in));
    bo_record *record = &ledger->records.items[place];
    bo_reader_require(in, !record->present);
    record->present = true;
    memcpy(&record->stamp, bo_get_bytes(in, sizeof record->stamp), sizeof record->stamp);
    record->hash = bo_get_word(in);
    record->model = bo_get_word(in);
    record->settled = bo_get_flag(in);
    size_t size = bo_get_below(in, UINT32_MAX);
    const unsigned char *digest = bo_get_bytes(in, size);
    if (size == 0)
        return;
    bo_reader_require(in, record->hash && record->stamp.size);
    record->digest = bo_need(in->work, malloc(size));
    memcpy(record->digest, digest, size);
    record->digest_size = size;
    record->head = bo_digest_read_head(in->work, record->digest, size);
}

static void load(bo_work *work, void *context) {
    const loading *job = context;
    bo_reader in = bo_reader_open(work, "index", magic, FORMAT, job->bytes, job->size);
    if (bo_get_below(&in, UINT32_MAX) != FORMAT || strcmp(bo_get_string(&in), job->version) != 0)
        bo_raise(work, BO_ERROR_VERSION, "the index is of another version (make it again)");
    get_labels(&in, job->ledger);
    while (in.at < in.end)
        get_record(&in, job->ledger);
}

bo_status bo_ledger_load(bo_ledger *ledger, const char *version, const void *bytes, size_t size,
                         bo_error *err) {
    return bo_work_alone(load, &(loading){ledger, version, bytes, size}, NULL, err);
}
