#include "program.h"

#include <string.h>

typedef struct request {
    const void *bytes;
    size_t size;
    bo_program *program;
} request;

static void load(bo_work *work, void *context) {
    request *r = context;
    r->program = bo_program_read(work, r->bytes, r->size);
}

bo_status bo_program_load(const void *bytes, size_t size, bo_program **out, bo_error *err) {
    request r = {bytes, size, NULL};
    bo_arena *arena = NULL;
    bo_status status = bo_work_alone(load, &r, &arena, err);
    if (status == BO_OK)
        r.program->arena = arena;
    *out = r.program;
    return status;
}

void bo_program_free(bo_program *program) {
    if (program)
        bo_arena_free(program->arena);
}

bool bo_program_hold(const bo_program *program) {
    if (program->holders)
        ((bo_program *)program)->holders++;
    return program->holders;
}

void bo_program_release(const bo_program *program) {
    if (!--((bo_program *)program)->holders)
        bo_arena_free(program->arena);
}

const char *bo_program_name(const bo_program *program) {
    return program->name;
}

size_t bo_program_agent_size(const bo_program *program) {
    return program->agent_size;
}

const char *bo_program_symbol(const bo_program *program, double symbol) {
    for (size_t i = 0; i < program->symbols.count; i++)
        if (bo_symbol(program->symbols.items[i]) == symbol)
            return program->symbols.items[i];
    return symbol == 0 ? "" : NULL;
}

const bo_stored *bo_program_variable(const bo_program *program, const char *name) {
    for (size_t i = 0; i < program->variables.count; i++)
        if (!program->variables.items[i].owner && !program->variables.items[i].role &&
            strcmp(program->variables.items[i].name, name) == 0)
            return &program->variables.items[i];
    return NULL;
}

const bo_setting *bo_program_constant(const bo_program *program, const char *name) {
    for (size_t i = 0; i < program->constants.count; i++)
        if (strcmp(program->constants.items[i].typed.name, name) == 0)
            return &program->constants.items[i];
    return NULL;
}

/* The messages that only go to the inbox are numbered after the events. */
ptrdiff_t bo_program_event(const bo_program *program, const char *name) {
    for (size_t i = 0; i < program->events.count; i++)
        if (strcmp(program->events.items[i].name, name) == 0)
            return (ptrdiff_t)i;
    for (size_t i = 0; i < program->messages.count; i++)
        if (program->messages.items[i].received &&
            strcmp(program->messages.items[i].name, name) == 0)
            return (ptrdiff_t)(program->events.count + i);
    return -1;
}

bo_parameters bo_program_fields(const bo_program *program, size_t event, const double **defaults) {
    bool heard = event < program->events.count;
    *defaults = heard ? program->events.items[event].defaults : NULL;
    return heard ? program->events.items[event].fields
                 : program->messages.items[event - program->events.count].parameters;
}
