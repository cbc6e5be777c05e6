/* A heap that fails on request, and a runner that fails each allocation of a scenario in turn. */
#ifndef HEAP_H
#define HEAP_H

#include <boceto/base.h>

extern bo_error err;

/* Makes a call. If it ran out of memory, checks how it said so, and makes it again. */
#define TRY(call)                                                                                  \
    do                                                                                             \
        begin_call(#call);                                                                         \
    while (end_call(call))
/* The same for a call that returns NULL in place of a status. */
#define TRY_NEW(made, call) TRY(((made) = (call)) ? BO_OK : BO_ERROR_MEMORY)
/* For a call whose failure spoils its object: it is for the caller to start again. */
#define TRY_ONCE(failed, call) (begin_call(#call), (failed) = end_call(call))

void begin_call(const char *call);
bool end_call(bo_status status);

/* Adds to the outcome of the scenario, which must be the same whichever allocation fails. */
void note(const void *bytes, size_t size);
void note_text(const char *text);
#define NOTE(value) note(&(value), sizeof(value))

/* Until the next `keep`, a call that fails must not change what `look` notes of `subject`. */
void keep(void (*look)(void *subject), void *subject);

/* Prints a line for each fault, and then how many allocations there were. */
void fail_each(void (*scenario)(void));

#endif
