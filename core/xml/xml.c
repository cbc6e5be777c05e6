/* The public calls: each runs the steps of reading or writing. */
#include "boceto/xml.h"

#include "document.h"
#include "form.h"
#include "markers.h"
#include "origins.h"
#include "spelling.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *read_tree(bo_work *work, const bo_file_kind *kind, bo_element *root, bo_bytes source) {
    work->place.line = root->line;
    if (strcmp(root->tag, kind->tag) != 0)
        bo_raise(work, BO_ERROR_INVALID,
                 "this is not a %s: it starts with <%s> (a %s starts with <%s>)", kind->shape->name,
                 root->tag, kind->shape->name, kind->tag);
    if (root->space != kind->space)
        bo_raise(work, BO_ERROR_INVALID, "<%s> is not in eCo's namespace (give it xmlns=\"%s\")",
                 root->tag, bo_namespaces[kind->space].uri);
    void *model = kind->read(&(bo_codec){.work = work, .source = source}, root);
    bo_check_rest(work, root);
    return model;
}

/* ---- Reading ---- */

typedef struct reading {
    const bo_file_kind *kind;
    const char *file;
    bo_bytes bytes;
    bool on_disk; /* the bytes are still to be loaded */
    bo_element *root;
    void *model;
} reading;

static void close_stream(void *stream) {
    (void)fclose(stream);
}

/* Stops once it is past the limit, which parsing then reports. */
static bo_bytes load(bo_work *work, const char *path) {
    typedef char page[4096];
    BO_LIST(page) pages = {0};
    size_t size = 0;
    void **held = bo_hold(work, close_stream);
    FILE *stream = *held = fopen(path, "rb");
    while (stream && !feof(stream) && !ferror(stream) && size <= BO_XML_MAX_SIZE)
        size += fread(BO_APPEND(work, pages), 1, sizeof(page), stream);
    if (stream && !ferror(stream))
        return (bo_bytes){(const char *)pages.items, size};
    if (errno == ENOMEM)
        bo_raise_memory(work);
    bo_raise(work, BO_ERROR_UNKNOWN, "cannot be read: %s (check the path)", strerror(errno));
}

static void model_step(bo_work *work, void *context) {
    reading *job = context;
    const char *file = job->file ? bo_copy(work, job->file, strlen(job->file)) : NULL;
    bo_bytes source = {bo_copy(work, job->bytes.data, job->bytes.size), job->bytes.size};
    work->place.file = file;
    void *model = read_tree(work, job->kind, job->root, source);
    bo_markers_lift(work, job->kind->shape, model);
    BO_FILE(job->kind->shape, model) = file;
    job->model = model; /* only now, since a failure frees it */
}

/* The model has an arena of its own, so that it does not keep the tree. */
static void read_step(bo_work *work, void *context) {
    reading *job = context;
    work->place.file = job->file;
    if (job->on_disk)
        job->bytes = load(work, job->file);
    job->root = bo_document_parse(work, job->bytes, BO_TREE_ONLY);
    bo_terms_tally(work, job->root, job->bytes.size);
    bo_arena *arena = NULL;
    bo_check(work, bo_work_alone(model_step, job, &arena, work->err));
    BO_ARENA(job->kind->shape, job->model) = arena;
}

bo_status bo_behaviour_read(const void *bytes, size_t size, const char *file, bo_behaviour **out,
                            bo_error *err) {
    reading job = {.kind = &bo_behaviour_file, .file = file, .bytes = {bytes, size}};
    bo_status status = bo_work_alone(read_step, &job, NULL, err);
    *out = job.model;
    return status;
}

bo_status bo_model_read(const void *bytes, size_t size, const char *file, bo_model **out,
                        bo_error *err) {
    reading job = {.kind = &bo_model_file, .file = file, .bytes = {bytes, size}};
    bo_status status = bo_work_alone(read_step, &job, NULL, err);
    *out = job.model;
    return status;
}

bo_status bo_behaviour_load(const char *path, bo_behaviour **out, bo_error *err) {
    reading job = {.kind = &bo_behaviour_file, .file = path, .on_disk = true};
    bo_status status = bo_work_alone(read_step, &job, NULL, err);
    *out = job.model;
    return status;
}

bo_status bo_model_load(const char *path, bo_model **out, bo_error *err) {
    reading job = {.kind = &bo_model_file, .file = path, .on_disk = true};
    bo_status status = bo_work_alone(read_step, &job, NULL, err);
    *out = job.model;
    return status;
}

/* ---- Writing ---- */

/* Each step that parses has an arena of its own, so that no two documents are in memory at once. */
typedef struct writing {
    const bo_file_kind *kind;
    const void *model;
    bo_bytes original;
    bo_codec codec; /* how the original is built again */
    bo_splittings splittings;
    bo_element *after;     /* what the file must mean */
    const char *extension; /* the version of the namespace that this takes */
    char *draft;           /* from malloc */
    size_t size;
    bool sound; /* the draft means that */
} writing;

static bo_element *build_tree(bo_work *work, writing *job, bo_codec codec, const void *model) {
    codec.work = work;
    codec.splittings = &job->splittings;
    bo_element *root = bo_element_add(work, NULL, job->kind->space, job->kind->tag);
    job->kind->build(&codec, root, model);
    bo_element_seal(work, root);
    return root;
}

/* The tree of what `root` means, whichever way it is spelt. */
static bo_element *meaning(bo_work *work, writing *job, bo_element *root) {
    return build_tree(work, job, (bo_codec){0}, read_tree(work, job->kind, root, (bo_bytes){0}));
}

static void keep_draft(bo_work *work, writing *job, bo_bytes bytes) {
    char *copy = bo_need(work, malloc(bytes.size + 1));
    memcpy(copy, bytes.data, bytes.size);
    copy[bytes.size] = '\0';
    free(job->draft);
    job->draft = copy;
    job->size = bytes.size;
}

static void print_draft(bo_work *work, writing *job, xmlDoc *doc) {
    bo_document_label(work, xmlDocGetRootElement(doc), job->extension);
    bo_bytes printed = bo_document_print(work, doc, job->original);
    keep_draft(work, job, bo_spelling_restore(work, doc, printed));
}

static void draft_step(bo_work *work, void *context) {
    writing *job = context;
    work->place.file = BO_FILE(job->kind->shape, job->model);
    xmlDoc *doc = NULL;
    if (job->original.data) {
        bo_element *parsed = bo_document_parse(work, job->original, BO_WITH_NODES);
        bo_element *before =
            build_tree(work, job, job->codec, read_tree(work, job->kind, parsed, job->original));
        job->sound = before->hash == job->after->hash;
        if (job->sound) {
            keep_draft(work, job, job->original);
            return;
        }
        bo_spelling_note(work, parsed->node->doc, job->original);
        bo_origins_locate(work, job->original, before, job->after);
        bo_document_patch(work, parsed, before, job->after);
        doc = parsed->node->doc;
    } else {
        doc = bo_document_create(work, job->after);
    }
    print_draft(work, job, doc);
}

/* The files are the only copy of their authors' work, so none leaves unread. */
static const bo_element *prove(bo_work *work, writing *job, bo_parse_mode mode,
                               bo_element **proof) {
    *proof = bo_document_parse(work, (bo_bytes){job->draft, job->size}, mode);
    const bo_element *back = meaning(work, job, *proof);
    job->sound = back->hash == job->after->hash;
    return back;
}

static void proof_step(bo_work *work, void *context) {
    writing *job = context;
    work->place.file = BO_FILE(job->kind->shape, job->model);
    bool due = bo_origins_due(work, job->original, job->after);
    bo_element *proof = NULL;
    const bo_element *back = prove(work, job, due ? BO_WITH_NODES : BO_TREE_ONLY, &proof);
    if (job->sound && due)
        bo_spelling_note(work, proof->node->doc, (bo_bytes){job->draft, job->size});
    if (job->sound && due && bo_origins_carry(work, job->original, job->after, back, proof)) {
        print_draft(work, job, proof->node->doc);
        prove(work, job, BO_TREE_ONLY, &proof);
    }
}

static bool try_draft(bo_work *work, writing *job, bo_codec codec) {
    job->codec = codec;
    bo_check(work, bo_work_alone(draft_step, job, NULL, work->err));
    if (!job->sound)
        bo_check(work, bo_work_alone(proof_step, job, NULL, work->err));
    return job->sound;
}

static void write_step(bo_work *work, void *context) {
    writing *job = context;
    work->place.file = BO_FILE(job->kind->shape, job->model);
    job->splittings.work = work;
    bo_element *spelt = build_tree(work, job, (bo_codec){.literal = true}, job->model);
    void *model = read_tree(work, job->kind, spelt, (bo_bytes){0});
    if (job->original.data && bo_markers_possible(job->kind->shape, model)) {
        bo_element *stored = bo_document_parse(work, job->original, BO_TREE_ONLY);
        bo_markers_restore(work, job->kind->shape, model,
                           read_tree(work, job->kind, stored, job->original));
    }
    job->after = build_tree(work, job, (bo_codec){0}, model);
    job->extension =
        bo_features_written(job->kind->shape, model) ? BO_EXTENSION_LATEST : BO_EXTENSION_FIRST;
    /* A path of names in the file stays until an edit makes one mean something else. An id that a
     * file leaves out follows from those around it, so an edit may shift it. Only then are such ids
     * written. */
    if (try_draft(work, job, (bo_codec){0}) || try_draft(work, job, (bo_codec){.literal = true}) ||
        try_draft(work, job, (bo_codec){.literal = true, .unnumbered = true}))
        return;
    work->place.line = 0;
    bo_raise(work, BO_ERROR_DAMAGED,
             "the changed file would not read back the same (save it under another name)");
}

static bo_status write_file(const bo_file_kind *kind, const void *model, bo_bytes original,
                            char **bytes, size_t *size, bo_error *err) {
    writing job = {.kind = kind, .model = model, .original = original};
    bo_listener heard;
    bo_listen(&heard);
    bo_status status = bo_work_alone(write_step, &job, NULL, err);
    bo_listen_end(&heard);
    /* Short of memory, libxml2 may leave out a name or a text, and tell only the listener. */
    if (heard.code == XML_ERR_NO_MEMORY)
        status = bo_fail_memory(err);
    *bytes = status == BO_OK ? job.draft : NULL;
    *size = status == BO_OK ? job.size : 0;
    if (status != BO_OK)
        free(job.draft);
    return status;
}

bo_status bo_behaviour_write(const bo_behaviour *behaviour, const void *original,
                             size_t original_size, char **bytes, size_t *size, bo_error *err) {
    return write_file(&bo_behaviour_file, behaviour, (bo_bytes){original, original_size}, bytes,
                      size, err);
}

bo_status bo_model_write(const bo_model *model, const void *original, size_t original_size,
                         char **bytes, size_t *size, bo_error *err) {
    return write_file(&bo_model_file, model, (bo_bytes){original, original_size}, bytes, size, err);
}
