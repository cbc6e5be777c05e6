/* Link this with --wrap for malloc, calloc, realloc and free. */
#include "heap.h"

#include "runtime/hash.h"

#include <errno.h>
#include <libxml/parser.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bo_error err;

static struct trial {
    long doomed;               /* the number of the allocation that fails; 0 for none */
    bool lasting;              /* so do all that follow, until the call returns */
    long count, ours, libxml2; /* allocations asked for in calls, and blocks still held */
    bool in_call, struck;
    const char *call, *victim; /* the current call, and that which was struck */
    uint64_t outcome, kept;
    void (*look)(void *subject);
    void *subject;
} trial;

static void report(const char *fault) {
    printf("%s: %s (allocation %ld%s)\n", trial.victim ? trial.victim : trial.call, fault,
           trial.doomed, trial.lasting ? " and on" : "");
    (void)fflush(stdout);
}

static bool fails(void) {
    if (!trial.in_call || (++trial.count != trial.doomed && !(trial.struck && trial.lasting)))
        return false;
    errno = ENOMEM;
    trial.victim = trial.call;
    return trial.struck = true;
}

// NOLINTBEGIN: the linker chooses these names
void *__real_realloc(void *old, size_t size);
void __real_free(void *block);

static void *resize(long *held, void *old, size_t size) {
    void *block = fails() ? NULL : __real_realloc(old, size ? size : 1);
    *held += block && !old;
    return block;
}

static void release(long *held, void *block) {
    *held -= block != NULL;
    __real_free(block);
}

void *__wrap_malloc(size_t size) {
    return resize(&trial.ours, NULL, size);
}

void *__wrap_calloc(size_t count, size_t size) {
    void *block = resize(&trial.ours, NULL, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *__wrap_realloc(void *old, size_t size) {
    return resize(&trial.ours, old, size);
}

void __wrap_free(void *block) {
    release(&trial.ours, block);
}
// NOLINTEND

static void *xml_realloc(void *old, size_t size) {
    return resize(&trial.libxml2, old, size);
}

static void *xml_malloc(size_t size) {
    return xml_realloc(NULL, size);
}

static char *xml_strdup(const char *text) {
    char *copy = xml_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static void xml_free(void *block) {
    release(&trial.libxml2, block);
}

void note(const void *bytes, size_t size) {
    trial.outcome = bo_hash(trial.outcome, bytes, size);
}

void note_text(const char *text) {
    note(text ? text : "", text ? strlen(text) + 1 : 0);
}

void keep(void (*look)(void *subject), void *subject) {
    trial.look = look;
    trial.subject = subject;
}

static uint64_t look_at_subject(void) {
    uint64_t outcome = trial.outcome;
    trial.outcome = BO_HASH_START;
    if (trial.look)
        trial.look(trial.subject);
    uint64_t seen = trial.outcome;
    trial.outcome = outcome;
    return seen;
}

void begin_call(const char *call) {
    trial.kept = look_at_subject();
    trial.call = call;
    trial.in_call = true;
}

bool end_call(bo_status status) {
    bool struck = trial.struck;
    trial.in_call = trial.struck = false;
    if (status == BO_OK)
        return false;
    if (status != BO_ERROR_MEMORY || !struck)
        report(err.message);
    if (!struck)
        exit(EXIT_FAILURE);
    if (look_at_subject() != trial.kept)
        report("changed its arguments, though it failed");
    return true;
}

static uint64_t play(void (*scenario)(void), long doomed, bool lasting) {
    trial = (struct trial){.doomed = doomed, .lasting = lasting, .outcome = BO_HASH_START};
    scenario();
    xmlResetLastError(); /* it holds a copy of the message */
    if (trial.ours)
        report("leaked");
    if (trial.libxml2)
        report("leaked a block of libxml2's");
    return trial.outcome;
}

void fail_each(void (*scenario)(void)) {
    xmlMemSetup(xml_free, xml_malloc, xml_realloc, xml_strdup);
    xmlInitParser();
    uint64_t expected = play(scenario, 0, false);
    long count = trial.count;
    for (long doomed = 1; doomed <= count; doomed++)
        for (int lasting = 0; lasting < 2; lasting++)
            if (play(scenario, doomed, lasting) != expected)
                report("gave a wrong result");
    printf("%ld allocations\n", count);
}
