/* Reads the format of format.h: its terms and its units. */
#include "load.h"

static bo_term *new_term(bo_loader *l, bo_op op, const bo_term *left, const bo_term *right) {
    bo_term *term = BO_NEW(l->work, bo_term);
    *term = (bo_term){.op = op, .left = left, .right = right};
    return term;
}

static uint32_t read_incoming(bo_loader *l, uint32_t message) {
    bo_layout_mailbox(l->work, l->program, &l->program->inbox);
    l->program->messages.items[message].received = true;
    return message;
}

/* A state keeps its time and its result only if something asks for them. */
static uint32_t about_state(bo_loader *l, bo_op op) {
    bo_load_require(l, l->state);
    bo_unit *state = l->state;
    if (op == BO_OP_ELAPSED && !state->slot)
        state->slot = bo_layout_slots(l->program, 1);
    if (op != BO_OP_ELAPSED && !state->mark)
        state->mark = bo_layout_cell(l->work, l->program, BO_SKIPPED);
    return op == BO_OP_ELAPSED ? state->slot : state->mark;
}

static bo_term *read_operator(bo_loader *l) {
    bo_op op = (bo_op)bo_get_below(&l->in, l->rich ? BO_OP_COMPILED : BO_OP_SQRT);
    bo_load_require(l, ++l->terms <= BO_MAX_TERMS && op != BO_OP_NAME);
    return new_term(l, op, NULL, NULL);
}

static const bo_term *read_subterm(bo_loader *l);

/* Commas are met nowhere else. */
static const bo_term *read_arguments(bo_loader *l, size_t count) {
    if (count == 1)
        return read_subterm(l);
    bo_term *comma = read_operator(l);
    bo_load_require(l, comma->op == BO_OP_COMMA);
    comma->left = read_arguments(l, count - 1);
    comma->right = read_subterm(l);
    return comma;
}

static const bo_term *read_sensor(bo_loader *l, bo_term *term) {
    term->index = bo_load_index(l, l->program->sensors.count);
    const bo_sensed *sensor = &l->program->sensors.items[term->index];
    bo_load_require(l, (term->op == BO_OP_QUERY) == (sensor->parameters.count > 0));
    if (term->op == BO_OP_QUERY) {
        bo_load_require(l, ++l->queries <= BO_MAX_DEPTH); /* each has its arguments on the stack */
        term->left = read_arguments(l, sensor->parameters.count);
        l->queries--;
    }
    if (sensor->typed.type == BO_TYPE_BOOLEAN) /* any but 0 is true */
        return new_term(l, BO_OP_NE, term, new_term(l, BO_OP_CONSTANT, NULL, NULL));
    return term;
}

static const bo_term *read_subterm(bo_loader *l) {
    bo_program *program = l->program;
    bo_term *term = read_operator(l);
    bo_load_require(l, term->op != BO_OP_COMMA);
    switch (term->op) {
    case BO_OP_CONSTANT:
        term->value = bo_get_double(&l->in);
        break;
    case BO_OP_SENSOR:
    case BO_OP_QUERY:
        return read_sensor(l, term);
    case BO_OP_SETTING:
        term->index = bo_load_index(l, program->constants.count);
        break;
    case BO_OP_ACTIVE:
        *BO_APPEND(l->work, l->asked) = term->index = bo_load_index(l, BO_MAX_PARTS);
        break;
    case BO_OP_EVENT:
        term->index = program->events.items[bo_load_index(l, program->events.count)].flag;
        bo_load_require(l, term->index);
        break;
    case BO_OP_VARIABLE:
        term->index = program->variables.items[bo_load_index(l, program->variables.count)].slot;
        break;
    case BO_OP_WAITING:
        term->index = read_incoming(l, bo_load_index(l, program->messages.count));
        break;
    case BO_OP_ELAPSED:
    case BO_OP_SUCCEEDED:
    case BO_OP_FAILED:
        term->index = about_state(l, term->op);
        break;
    default:
        for (int i = 0; i < bo_operators[term->op].arity; i++)
            term->operands[i] = read_subterm(l);
    }
    return term;
}

static const bo_term *read_term(bo_loader *l) {
    l->terms = 0;
    return read_subterm(l);
}

static const bo_term *read_optional_term(bo_loader *l) {
    return bo_get_flag(&l->in) ? read_term(l) : NULL;
}

/* Roles: 's' a state, 'c' a child, 'g' a guard, 't' a state's tree or the root, and steps: 'a' a
 * state's actions, 'x' any others. */
static bo_unit *read_unit(bo_loader *l, bo_unit *parent, char role);

static bo_units read_units(bo_loader *l, bo_unit *parent, char role) {
    bo_units units = {0};
    for (size_t i = 0, count = bo_get_count(&l->in); i < count; i++) {
        bo_unit *unit = read_unit(l, parent, role);
        unit->position = i;
        *BO_APPEND(l->work, units) = unit;
    }
    return units;
}

static bo_result read_result(bo_loader *l) {
    return (bo_result)bo_get_below(&l->in, BO_SKIPPED + 1);
}

static void read_level(bo_loader *l, bo_unit *holder) {
    if (l->rich) {
        holder->regions = bo_get_flag(&l->in);
        holder->precedence = (bo_precedence)bo_get_below(&l->in, BO_PRECEDENCE_INNER + 1);
        holder->settle = bo_get_flag(&l->in);
    }
    holder->history = (bo_history)bo_get_below(&l->in, BO_HISTORY_DEEP + 1);
    holder->initial = bo_get_below(&l->in, BO_MAX_PARTS);
    holder->children = read_units(l, holder, 's');
    holder->last = l->machine->states.count;
    holder->regions &= holder->children.count > 0;
    if (holder->regions)
        holder->initial = 0;
    bo_load_require(l, holder->initial < holder->children.count ||
                           (holder->kind == BO_STATE && !holder->children.count));
}

static void read_jump(bo_loader *l, bo_unit *state, bo_jump *jump) {
    jump->when = read_optional_term(l);
    uint32_t target = bo_load_index(l, BO_MAX_PARTS);
    if (target)
        *BO_APPEND(l->work, jump->aims) = (uint16_t)(uint16_t)target;
    jump->actions = read_units(l, state, 'x');
    if (!l->rich)
        return;
    BO_LOAD_LIST(l, jump->on);
    bo_load_require(l, l->program->capacity || !jump->on.count);
    for (size_t i = 0; i < jump->on.count; i++)
        jump->on.items[i] = bo_load_index(l, l->program->events.count);
    for (size_t count = bo_get_count(&l->in); count > 0; count--)
        *BO_APPEND(l->work, jump->aims) = (uint16_t)(uint16_t)bo_load_index(l, BO_MAX_PARTS);
    jump->inside = bo_get_flag(&l->in);
}

static void read_state(bo_loader *l, bo_unit *state) {
    bo_unit *outer = l->state;
    l->state = state;
    *BO_APPEND(l->work, l->machine->states) = state;
    state->number = l->machine->states.count;
    state->height = state->parent->height + 1;
    state->stack = bo_alloc(l->work, state->height, sizeof(bo_unit *));
    for (const bo_unit *level = state; level->kind == BO_STATE; level = level->parent)
        state->stack[level->height - 1] = level;

    if (l->rich)
        state->marker = (bo_marker)bo_get_below(&l->in, BO_MARKER_DEEP + 1);
    state->final = read_result(l);
    state->entry = read_units(l, state, 'x');
    state->actions = read_units(l, state, 'a');
    state->exit = read_units(l, state, 'x');
    state->tree = bo_get_flag(&l->in) ? read_unit(l, state, 't') : NULL;
    read_level(l, state);
    for (size_t count = bo_get_count(&l->in); count > 0; count--)
        read_jump(l, state, BO_APPEND(l->work, state->jumps));
    l->state = outer;
}

static void read_machine(bo_loader *l, bo_unit *machine) {
    bo_unit *outer = l->machine;
    l->machine = machine;
    read_level(l, machine);
    bo_load_chart(l, machine);
    l->machine = outer;
}

static void bind_event(bo_loader *l, const bo_unit *send) {
    bo_program *program = l->program;
    bo_load_require(l, send->subject < program->events.count &&
                           send->args.count == program->events.items[send->subject].held.count);
    if (send->delay)
        bo_load_queue(l, &program->timers);
    else if (send->raises)
        bo_load_queue(l, &program->raised);
}

/* Checks what a step is about, and turns a variable into its slot. */
static void bind_subject(bo_loader *l, bo_unit *step) {
    bo_program *program = l->program;
    uint32_t subject = step->subject;
    if (step->kind == BO_SET) {
        bo_load_require(l, subject < program->variables.count);
        step->subject = program->variables.items[subject].slot;
    } else if (step->kind == BO_SEND && step->event) {
        bind_event(l, step);
    } else if (step->kind == BO_CANCEL) {
        bo_load_require(l, subject < program->events.count);
    } else if (step->kind == BO_ACTION) {
        bo_load_require(l,
                        subject < program->actions.count &&
                            step->args.count == program->actions.items[subject].parameters.count);
    } else {
        bo_load_require(l,
                        subject < program->messages.count &&
                            step->args.count == program->messages.items[subject].parameters.count);
        if (step->kind == BO_SEND)
            bo_layout_mailbox(l->work, program, &program->outbox);
        else
            read_incoming(l, subject);
    }
}

static void check_node(bo_loader *l, const bo_unit *node) {
    bo_kind kind = node->kind;
    size_t count = kind == BO_MACHINE ? 0 : node->children.count;
    bo_load_require(l, !bo_kind_has(kind, BO_UNCOMPILED));
    bo_load_require(l, node->value || !bo_kind_has(kind, BO_NEEDS_VALUE));
    bo_load_require(l, node->role != 'x' || !node->guard || node->guard->kind == BO_CONDITION);
    bo_load_require(l, kind != BO_RESULT || node->status);
    bo_load_require(l, count >= bo_kinds[kind].least && count <= bo_kinds[kind].most);
}

static void read_node(bo_loader *l, bo_unit *node) {
    node->mode = (bo_mode)bo_get_below(&l->in, BO_MODE_PATIENT + 1);
    node->yield = bo_get_flag(&l->in);
    bo_result *results[] = {&node->status, &node->success, &node->failure, &node->stop,
                            &node->otherwise};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        *results[i] = read_result(l);
    node->successes = bo_get_below(&l->in, BO_MAX_PARTS);
    node->failures = bo_get_below(&l->in, BO_MAX_PARTS);
    node->subject = bo_load_index(l, UINT32_MAX);
    node->event = bo_get_flag(&l->in);
    node->value = read_optional_term(l);
    node->weight = read_optional_term(l);
    BO_LOAD_LIST(l, node->args);
    for (size_t i = 0; i < node->args.count; i++)
        node->args.items[i] = read_term(l);
    node->guard = bo_get_flag(&l->in) ? read_unit(l, node, 'g') : NULL;
    node->entry = read_units(l, node, 'x');
    node->on_success = read_units(l, node, 'x');
    node->on_failure = read_units(l, node, 'x');
    node->on_halt = read_units(l, node, 'x');
    if (node->kind == BO_MACHINE)
        read_machine(l, node);
    else
        node->children = read_units(l, node, 'c');
    if (l->rich) {
        node->raises = bo_get_flag(&l->in);
        node->delay = read_optional_term(l);
    }
    check_node(l, node);
    if (bo_kind_is(node->kind, BO_CLASS_STEP))
        bind_subject(l, node);
}

static bo_unit *read_unit(bo_loader *l, bo_unit *parent, char role) {
    bo_program *program = l->program;
    bo_load_require(l, ++l->depth <= BO_MAX_PATH && program->units.count < BO_MAX_PARTS);
    bo_unit *unit = BO_NEW(l->work, bo_unit);
    unit->kind = (bo_kind)bo_get_below(&l->in, BO_KIND_COUNT);
    unit->name = bo_get_text(&l->in);
    unit->parent = parent;
    unit->role = role;
    unit->index = program->units.count;
    *BO_APPEND(l->work, program->units) = unit;
    bo_load_require(l, bo_kinds[unit->kind].format <= l->in.version);
    bo_load_require(l, (role == 's') == (unit->kind == BO_STATE));
    bo_load_require(l, bo_kind_is(unit->kind, BO_CLASS_STEP) || (role != 'a' && role != 'x'));
    if (unit->kind == BO_STATE)
        read_state(l, unit);
    else
        read_node(l, unit);
    bo_layout_unit(l->work, program, unit);
    l->depth--;
    return unit;
}

bo_program *bo_program_read(bo_work *work, const void *bytes, size_t size) {
    bo_loader l = {.work = work, .program = BO_NEW(work, bo_program)};
    size_t newest = 0;
    for (size_t kind = 0; kind < BO_KIND_COUNT; kind++)
        newest = bo_kinds[kind].format > newest ? bo_kinds[kind].format : newest;
    l.in = bo_reader_open(work, "compiled behaviour", BO_PROGRAM_MAGIC, newest, bytes, size);
    l.rich = l.in.version >= BO_FORMAT_FEATURED;
    bo_program *program = l.program;
    program->bytes = bo_copy(work, bytes, size);
    program->size = size;
    program->hash = l.in.hash;

    bo_layout_slots(program, 1);
    const size_t fixed_cells[] = {0, [BO_CELL_STOPPED] = true, [BO_CELL_RESULT] = BO_SKIPPED};
    for (size_t i = 0; i < sizeof fixed_cells / sizeof *fixed_cells; i++)
        bo_layout_cell(work, program, fixed_cells[i]);

    program->name = bo_get_text(&l.in);
    program->is_tree = bo_get_flag(&l.in);
    program->mailbox = bo_get_below(&l.in, BO_MAX_MAILBOX + 1);
    program->capacity = l.rich ? bo_get_below(&l.in, BO_MAX_QUEUE + 1) : 0;
    bo_load_declarations(&l);
    program->root = read_unit(&l, NULL, 't');
    bo_load_require(&l, l.in.at == l.in.end && program->mailbox > 0);
    bo_load_require(&l, program->is_tree || program->root->kind == BO_MACHINE);
    for (size_t i = 0; i < program->variables.count; i++)
        bo_load_require(&l, program->variables.items[i].owner <= program->units.count);
    for (size_t i = 0; i < l.asked.count; i++)
        bo_load_require(&l, l.asked.items[i] < program->units.count &&
                                program->units.items[l.asked.items[i]]->kind == BO_STATE);

    program->has_chores = program->flags.count || program->dt_slot || program->draws.count ||
                          program->timers.count || program->trail;
    program->prepares = program->has_chores || program->queue.count;

    size_t cells_a_slot = sizeof(double) / sizeof(uint16_t);
    program->agent_size =
        sizeof(double) *
        (program->slot_count + (program->cell_limits.count + cells_a_slot - 1) / cells_a_slot);
    return program;
}
