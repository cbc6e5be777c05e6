#include "boceto/similarity.h"

#include "model/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry {
    bo_texts names;
    uint32_t *words; /* a number for each name, rising */
    uint64_t mask;   /* a bit for each word, modulo 64: most pairs of sets share none */
} entry;

struct bo_labels {
    bo_work work;
    bo_names words, keys;
    BO_LIST(entry) entries; /* label 1 is the first */

    /* The list being looked up. Its key is its words in hexadecimal. */
    const char **names;
    char *key;
    size_t room;
};

enum { KEY_BYTES = 9 }; /* for each name */

bo_labels *bo_labels_new(void) {
    return calloc(1, sizeof(bo_labels));
}

void bo_labels_free(bo_labels *labels) {
    if (labels)
        bo_arena_free(labels->work.arena);
    free(labels);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int by_number(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static uint32_t word_of(bo_labels *labels, const char *name) {
    ptrdiff_t word = bo_names_get(&labels->words, name);
    if (word < 0) {
        word = (ptrdiff_t)labels->words.count;
        *bo_names_at(&labels->work, &labels->words, bo_copy(&labels->work, name, strlen(name))) =
            word;
    }
    return (uint32_t)word;
}

static bo_label add(bo_labels *labels, size_t count) {
    bo_work *work = &labels->work;
    entry made = {.names = {bo_alloc(work, count, sizeof(const char *)), count},
                  .words = bo_alloc(work, count, sizeof(uint32_t))};
    for (size_t i = 0; i < count; i++) {
        made.names.items[i] = bo_copy(work, labels->names[i], strlen(labels->names[i]));
        made.words[i] = word_of(labels, labels->names[i]);
        made.mask |= UINT64_C(1) << (made.words[i] % 64);
    }
    qsort(made.words, count, sizeof *made.words, by_number);
    const char *key = bo_copy(work, labels->key, strlen(labels->key));
    ptrdiff_t *label = bo_names_at(work, &labels->keys, key);
    *BO_APPEND(work, labels->entries) = made;
    *label = (ptrdiff_t)labels->entries.count;
    return (bo_label)labels->entries.count;
}

static size_t make_set(const char **names, size_t count) {
    qsort((void *)names, count, sizeof *names, by_bytes);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (strcmp(names[i], names[kept - 1]) != 0)
            names[kept++] = names[i];
    return kept;
}

typedef struct request {
    bo_labels *labels;
    bo_texts names;
    bool set;
    bo_label *out;
} request;

static void intern(bo_work *work, void *context) {
    request *job = context;
    bo_labels *labels = job->labels;
    size_t count = job->names.count;
    if (count == 0) {
        *job->out = 0;
        return;
    }
    if (count > labels->room) {
        labels->names = (const char **)bo_alloc(work, 2 * count, sizeof *labels->names);
        labels->key = bo_alloc(work, 2 * count, KEY_BYTES + 1);
        labels->room = 2 * count;
    }
    memcpy((void *)labels->names, (const void *)job->names.items, count * sizeof *labels->names);
    if (job->set)
        count = make_set(labels->names, count);
    char *end = labels->key;
    for (size_t i = 0; i < count; i++)
        end += snprintf(end, KEY_BYTES + 1, "%x,", (unsigned)word_of(labels, labels->names[i]));
    ptrdiff_t known = bo_names_get(&labels->keys, labels->key);
    *job->out = known >= 0 ? (bo_label)known : add(labels, count);
}

bo_status bo_labels_list(bo_labels *labels, bo_texts names, bo_label *out, bo_error *err) {
    return bo_work_run(&labels->work, intern, &(request){labels, names, false, out}, err);
}

bo_status bo_labels_set(bo_labels *labels, bo_texts names, bo_label *out, bo_error *err) {
    return bo_work_run(&labels->work, intern, &(request){labels, names, true, out}, err);
}

bo_texts bo_labels_names(const bo_labels *labels, bo_label label) {
    return label ? labels->entries.items[label - 1].names : (bo_texts){0};
}

double bo_labels_difference(const bo_labels *labels, bo_label a, bo_label b) {
    if (a == b || !a || !b)
        return a != b;
    const entry *x = &labels->entries.items[a - 1], *y = &labels->entries.items[b - 1];
    if (!(x->mask & y->mask))
        return 1;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < x->names.count && j < y->names.count;) {
        uint32_t left = x->words[i], right = y->words[j];
        shared += left == right;
        i += left <= right;
        j += left >= right;
    }
    size_t all = x->names.count + y->names.count - shared;
    return (double)(all - shared) / (double)all;
}
