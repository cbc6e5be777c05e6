/* The public calls: each runs the steps of reading or writing, and frees what libxml2 made. */
#include "boceto/xml.h"

#include "document.h"
#include "form.h"
#include "origins.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *read_tree(bo_work *work, const bo_file_kind *kind, bo_element *root, bo_bytes source) {
    work->place.line = root->line;
    if (strcmp(root->tag, kind->tag) != 0)
        bo_raise(work, BO_ERROR_INVALID,
                 "this is not a %s: it starts with <%s> (a %s starts with <%s>)", kind->name,
                 root->tag, kind->name, kind->tag);
    if (root->space != kind->space)
        bo_raise(work, BO_ERROR_INVALID, "<%s> is not in eCo's namespace (give it xmlns=\"%s\")",
                 root->tag, bo_namespaces[kind->space].uri);
    void *model = kind->read(&(bo_codec){.work = work, .source = source}, root);
    bo_check_rest(work, root);
    return model;
}

static bo_element *build_tree(bo_codec codec, const bo_file_kind *kind, const void *model) {
    bo_element *root = bo_element_add(codec.work, NULL, kind->space, kind->tag);
    kind->build(&codec, root, model);
    bo_element_seal(codec.work, root);
    return root;
}

/* The tree of what `root` means, whichever way it is spelt. */
static bo_element *meaning(bo_work *work, const bo_file_kind *kind, bo_element *root) {
    return build_tree((bo_codec){.work = work}, kind, read_tree(work, kind, root, (bo_bytes){0}));
}

/* ---- Reading ---- */

typedef struct reading {
    const bo_file_kind *kind;
    bo_bytes bytes;
    const char *file; /* becomes the model's own copy */
    xmlDoc *doc;
    bo_element *root;
    void *model;
    bo_arena *arena;
} reading;

static void parse_step(bo_work *work, void *context) {
    reading *job = context;
    job->root = bo_document_parse(work, job->bytes, &job->doc);
}

static void model_step(bo_work *work, void *context) {
    reading *job = context;
    job->file = job->file ? bo_copy(work, job->file, strlen(job->file)) : NULL;
    bo_bytes source = {bo_copy(work, job->bytes.data, job->bytes.size), job->bytes.size};
    job->model = read_tree(work, job->kind, job->root, source);
}

/* The tree has an arena of its own, so that the model does not keep it. */
static bo_status read_file(reading *job, bo_error *err) {
    bo_work tree = {.place.file = job->file}, model = {.place.file = job->file};
    bo_status status = bo_work_run(&tree, parse_step, job, err);
    if (status == BO_OK)
        status = bo_work_run(&model, model_step, job, err);
    xmlFreeDoc(job->doc);
    bo_arena_free(tree.arena);
    if (status == BO_OK)
        job->arena = model.arena;
    else
        bo_arena_free(model.arena);
    return status;
}

bo_status bo_behaviour_read(const void *bytes, size_t size, const char *file, bo_behaviour **out,
                            bo_error *err) {
    reading job = {.kind = &bo_behaviour_file, .bytes = {bytes, size}, .file = file};
    bo_status status = read_file(&job, err);
    *out = job.model;
    if (*out) {
        (*out)->file = job.file;
        (*out)->arena = job.arena;
    }
    return status;
}

bo_status bo_model_read(const void *bytes, size_t size, const char *file, bo_model **out,
                        bo_error *err) {
    reading job = {.kind = &bo_model_file, .bytes = {bytes, size}, .file = file};
    bo_status status = read_file(&job, err);
    *out = job.model;
    if (*out) {
        (*out)->file = job.file;
        (*out)->arena = job.arena;
    }
    return status;
}

/* Stops once it is past the limit, which reading then reports. The caller frees `*bytes`. */
static bo_status load(const char *path, char **bytes, size_t *size, bo_error *err) {
    FILE *stream = fopen(path, "rb");
    bool failed = !stream;
    for (size_t room = 1 << 16; !failed && !feof(stream) && *size <= BO_XML_MAX_SIZE; room *= 2) {
        char *larger = realloc(*bytes, room + 1);
        if (larger) {
            *bytes = larger;
            *size += fread(larger + *size, 1, room + 1 - *size, stream);
        }
        failed = !larger || ferror(stream);
    }
    int cause = errno;
    if (stream)
        (void)fclose(stream);
    if (!failed)
        return BO_OK;
    return cause == ENOMEM ? bo_fail_memory(err)
                           : bo_fail(err, BO_ERROR_UNKNOWN, (bo_place){path, 0},
                                     "cannot be read: %s (check the path)", strerror(cause));
}

bo_status bo_behaviour_load(const char *path, bo_behaviour **out, bo_error *err) {
    char *bytes = NULL;
    size_t size = 0;
    *out = NULL;
    bo_status status = load(path, &bytes, &size, err);
    if (status == BO_OK)
        status = bo_behaviour_read(bytes, size, path, out, err);
    free(bytes);
    return status;
}

bo_status bo_model_load(const char *path, bo_model **out, bo_error *err) {
    char *bytes = NULL;
    size_t size = 0;
    *out = NULL;
    bo_status status = load(path, &bytes, &size, err);
    if (status == BO_OK)
        status = bo_model_read(bytes, size, path, out, err);
    free(bytes);
    return status;
}

/* ---- Writing ---- */

typedef struct writing {
    const bo_file_kind *kind;
    const void *model;
    bo_bytes original;
    xmlDoc *doc, *proof;
    bo_sources sources;
    char *bytes;
    size_t size;
} writing;

/* Parses a file that was written into `job->proof`, and gives the tree of what it means. */
static const bo_element *read_back(bo_work *work, writing *job, bo_bytes bytes,
                                   bo_element **parsed) {
    xmlFreeDoc(job->proof);
    job->proof = NULL;
    *parsed = bo_document_parse(work, bytes, &job->proof);
    return meaning(work, job->kind, *parsed);
}

/* The file for `after`, with no data if it would not read back as that. The files are the only copy
 * of their authors' work, so none leaves unread. */
static bo_bytes draft(bo_codec codec, writing *job, bo_element *after) {
    bo_work *work = codec.work;
    const bo_file_kind *kind = job->kind;
    bo_element *parsed = NULL;
    if (job->original.data) {
        parsed = bo_document_parse(work, job->original, &job->doc);
        bo_element *before = build_tree(codec, kind, read_tree(work, kind, parsed, job->original));
        if (before->hash == after->hash)
            return job->original;
        bo_origins_locate(work, &job->sources, job->original, before, after);
        bo_document_patch(work, parsed, before, after);
    } else {
        bo_document_create(work, after, &job->doc);
    }
    bo_bytes bytes = bo_document_print(work, job->doc, job->original);
    xmlFreeDoc(job->doc);
    job->doc = NULL;
    const bo_element *back = read_back(work, job, bytes, &parsed);
    if (back->hash == after->hash && bo_origins_carry(work, &job->sources, after, back, parsed)) {
        bytes = bo_document_print(work, job->proof, job->original);
        back = read_back(work, job, bytes, &parsed);
    }
    return back->hash == after->hash ? bytes : (bo_bytes){0};
}

static bo_bytes render(bo_work *work, writing *job) {
    bo_codec codec = {.work = work, .literal = true};
    bo_element *after = meaning(work, job->kind, build_tree(codec, job->kind, job->model));
    bo_bytes bytes = draft((bo_codec){.work = work}, job, after);
    /* A path of names in the file stays until an edit makes one mean something else. */
    if (!bytes.data)
        bytes = draft(codec, job, after);
    /* An id that a file leaves out follows from those around it, so an edit may shift it. Only then
     * are such ids written. */
    codec.unnumbered = true;
    if (!bytes.data)
        bytes = draft(codec, job, after);
    work->place.line = 0;
    if (!bytes.data)
        bo_raise(work, BO_ERROR_DAMAGED,
                 "the changed file would not read back the same (save it under another name)");
    return bytes;
}

static void write_step(bo_work *work, void *context) {
    writing *job = context;
    bo_bytes bytes = render(work, job);
    job->bytes = bo_need(work, malloc(bytes.size + 1));
    job->size = bytes.size;
    memcpy(job->bytes, bytes.data, bytes.size);
    job->bytes[bytes.size] = '\0';
}

static bo_status write_file(writing job, const char *file, char **bytes, size_t *size,
                            bo_error *err) {
    bo_work work = {.place.file = file};
    bo_listener quiet;
    bo_listen(&quiet);
    bo_status status = bo_work_run(&work, write_step, &job, err);
    bo_listen_end(&quiet);
    /* Short of memory, libxml2 may leave out a name or a text, and tell only the listener. */
    if (quiet.code == XML_ERR_NO_MEMORY) {
        status = bo_fail_memory(err);
        free(job.bytes);
        job.bytes = NULL;
        job.size = 0;
    }
    xmlFreeDoc(job.doc);
    xmlFreeDoc(job.proof);
    bo_sources_free(&job.sources);
    bo_arena_free(work.arena);
    *bytes = job.bytes;
    *size = job.size;
    return status;
}

bo_status bo_behaviour_write(const bo_behaviour *behaviour, const void *original,
                             size_t original_size, char **bytes, size_t *size, bo_error *err) {
    writing job = {
        .kind = &bo_behaviour_file, .model = behaviour, .original = {original, original_size}};
    return write_file(job, behaviour->file, bytes, size, err);
}

bo_status bo_model_write(const bo_model *model, const void *original, size_t original_size,
                         char **bytes, size_t *size, bo_error *err) {
    writing job = {.kind = &bo_model_file, .model = model, .original = {original, original_size}};
    return write_file(job, model->file, bytes, size, err);
}
