/* Reads what a program declares: sensors, events, actions, messages, variables and constants. */
#include "load.h"

#include <string.h>

/* `*lanes` counts those of a vector that the list still owes. */
static bo_parameter read_typed(bo_loader *l, int *lanes) {
    bo_parameter typed = {.name = bo_get_text(&l->in)};
    typed.type = (bo_type)bo_get_below(&l->in, BO_TYPE_HANDLE + 1);
    typed.width = l->rich ? (int)bo_get_below(&l->in, BO_MAX_LANES + 1) : 0;
    if (typed.width) {
        bo_load_require(l, !*lanes && typed.width > 1);
        *lanes = typed.width;
    }
    if (*lanes) {
        bo_load_require(l, typed.type == BO_TYPE_NUMBER && strlen(typed.name) > BO_LANE_SUFFIX);
        --*lanes;
    }
    return typed;
}

static bo_parameters read_parameters(bo_loader *l) {
    bo_parameters parameters = {0};
    int lanes = 0;
    BO_LOAD_LIST(l, parameters);
    for (size_t i = 0; i < parameters.count; i++) {
        parameters.items[i] = read_typed(l, &lanes);
        parameters.items[i].direction = (bo_direction)bo_get_below(&l->in, BO_INOUT + 1);
    }
    bo_load_require(l, !lanes && parameters.count <= BO_MAX_PARAMETERS);
    return parameters;
}

static void read_sensors(bo_loader *l, bo_program *program) {
    int lanes = 0;
    BO_LOAD_LIST(l, program->sensors);
    for (size_t i = 0; i < program->sensors.count; i++) {
        program->sensors.items[i].typed = read_typed(l, &lanes);
        if (l->rich)
            program->sensors.items[i].parameters = read_parameters(l);
    }
    bo_load_require(l, !lanes);
}

/* Until the variables have been read, a held field has the number of one for its slot. */
static void read_fields(bo_loader *l, bo_event *event) {
    int lanes = 0;
    BO_LOAD_LIST(l, event->fields);
    event->defaults = bo_alloc(l->work, event->fields.count, sizeof *event->defaults);
    for (size_t i = 0; i < event->fields.count; i++) {
        event->fields.items[i] = read_typed(l, &lanes);
        event->defaults[i] = bo_get_double(&l->in);
        uint32_t variable = bo_load_index(l, UINT32_MAX);
        if (variable)
            *BO_APPEND(l->work, event->held) = (bo_held){
                (uint32_t)i, variable - 1, event->fields.items[i].type == BO_TYPE_BOOLEAN};
    }
    bo_load_require(l, !lanes && event->fields.count <= BO_MAX_FIELDS);
}

static void read_events(bo_loader *l, bo_program *program) {
    BO_LOAD_LIST(l, program->events);
    bo_load_require(l, !program->capacity || program->events.count <= UINT16_MAX);
    for (size_t i = 0; i < program->events.count; i++) {
        bo_event *event = &program->events.items[i];
        bool flagged = true;
        event->name = bo_get_text(&l->in);
        if (l->rich) {
            event->message = bo_load_index(l, UINT32_MAX);
            flagged = bo_get_flag(&l->in);
            read_fields(l, event);
        }
        if (flagged || !program->capacity) {
            event->flag = bo_layout_slots(program, program->capacity ? 1 : BO_EVENT_SLOTS);
            *BO_APPEND(l->work, program->flags) = event->flag;
        }
    }
}

static void read_signature(bo_loader *l, bo_signature *signature, bool is_action) {
    signature->name = bo_get_text(&l->in);
    signature->symbol = bo_symbol(signature->name);
    signature->condition = is_action && bo_get_flag(&l->in);
    signature->parameters = read_parameters(l);
}

static void read_signatures(bo_loader *l, bo_program *program) {
    BO_LOAD_LIST(l, program->actions);
    for (size_t i = 0; i < program->actions.count; i++)
        read_signature(l, &program->actions.items[i], true);
    BO_LOAD_LIST(l, program->messages);
    for (size_t i = 0; i < program->messages.count; i++) {
        read_signature(l, &program->messages.items[i], false);
        size_t size = BO_LETTER_FIELDS + program->messages.items[i].parameters.count;
        if (size > program->letter_size)
            program->letter_size = size;
    }
}

static void read_variables(bo_loader *l, bo_program *program) {
    int lanes = 0;
    BO_LOAD_LIST(l, program->variables);
    for (size_t i = 0; i < program->variables.count; i++) {
        bool follows = lanes;
        bo_parameter typed = read_typed(l, &lanes);
        bo_stored *variable = &program->variables.items[i];
        *variable = (bo_stored){.name = typed.name, .type = typed.type, .width = typed.width};
        variable->team = bo_get_flag(&l->in);
        variable->initial = bo_get_double(&l->in);
        variable->owner = bo_get_below(&l->in, BO_MAX_PARTS + 1);
        variable->role = l->rich ? (bo_role)bo_get_below(&l->in, BO_ROLE_DRAW + 1) : BO_ROLE_PLAIN;
        variable->slot = bo_layout_slots(program, variable->team ? BO_TEAM_SLOTS : 1);
        bo_load_require(l, !follows || variable->team == variable[-1].team);
        if (variable->role == BO_ROLE_DT)
            program->dt_slot = variable->slot;
        if (variable->role == BO_ROLE_DRAW)
            *BO_APPEND(l->work, program->draws) = variable->slot;
    }
    bo_load_require(l, !lanes);
    if (program->draws.count)
        program->random_slot = bo_layout_slots(program, 1);
}

static void read_constants(bo_loader *l, bo_program *program) {
    int lanes = 0;
    BO_LOAD_LIST(l, program->constants);
    for (size_t i = 0; i < program->constants.count; i++) {
        bo_setting *constant = &program->constants.items[i];
        constant->typed = read_typed(l, &lanes);
        constant->value = bo_get_double(&l->in);
        constant->min = bo_get_double(&l->in);
        constant->max = bo_get_double(&l->in);
    }
    bo_load_require(l, !lanes);
}

/* Joins an event to the message and the variables that were declared after it. */
static void join_event(bo_loader *l, bo_program *program, size_t number) {
    bo_event *event = &program->events.items[number];
    bo_load_require(l, program->capacity || (!event->message && !event->held.count));
    bo_load_require(l, event->message <= program->messages.count);
    if (event->message)
        program->messages.items[event->message - 1].event = 1 + number;
    for (size_t i = 0; i < event->held.count; i++) {
        bo_held *held = &event->held.items[i];
        bo_load_require(l, held->slot < program->variables.count);
        held->slot = program->variables.items[held->slot].slot;
    }
    if (event->held.count > program->entry_size)
        program->entry_size = event->held.count;
}

void bo_load_queue(bo_loader *l, bo_queue *queue) {
    bo_program *program = l->program;
    bo_load_require(l, program->capacity && program->events.count);
    if (queue->count)
        return;
    queue->count = bo_layout_cell(l->work, program, program->capacity);
    for (size_t i = 0; i < program->capacity; i++)
        bo_layout_cell(l->work, program, program->events.count - 1);
    queue->slot = bo_layout_slots(program, program->capacity * program->entry_size);
    if (queue == &program->timers)
        queue->due = bo_layout_slots(program, program->capacity);
}

void bo_load_declarations(bo_loader *l) {
    bo_program *program = l->program;
    read_sensors(l, program);
    read_events(l, program);
    read_signatures(l, program);
    BO_LOAD_LIST(l, program->symbols);
    for (size_t i = 0; i < program->symbols.count; i++)
        program->symbols.items[i] = bo_get_text(&l->in);
    read_variables(l, program);
    if (l->rich)
        read_constants(l, program);

    for (size_t i = 0; i < program->events.count; i++)
        join_event(l, program, i);
    if (program->capacity && program->events.count) {
        program->lost = bo_layout_cell(l->work, program, UINT16_MAX);
        bo_load_queue(l, &program->queue);
    }
}
