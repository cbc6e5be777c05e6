/* Reads the format of format.h. It trusts nothing: whatever it accepts is safe to run. */
#include "bytes.h"
#include "program.h"

typedef struct loader {
    bo_reader in;
    bo_work *work;
    bo_program *program;
    bo_unit *machine, *state; /* the innermost of each around what is being read */
    int depth, terms;
} loader;

static void require(loader *l, bool sound) {
    bo_reader_require(&l->in, sound);
}

/* Reads a count into a BO_LIST, and makes room for that many items. */
#define READ_LIST(l, list)                                                                         \
    ((list).count = bo_get_count(&(l)->in),                                                        \
     (list).items = bo_alloc((l)->work, (list).count, BO_ITEM_SIZE(list)))

static bo_term *new_term(loader *l, bo_op op, const bo_term *left, const bo_term *right) {
    bo_term *term = BO_NEW(l->work, bo_term);
    *term = (bo_term){.op = op, .left = left, .right = right};
    return term;
}

static uint32_t read_index(loader *l, size_t count) {
    return (uint32_t)bo_get_below(&l->in, count);
}

static uint32_t read_incoming(loader *l, uint32_t message) {
    bo_layout_mailbox(l->work, l->program, &l->program->inbox);
    l->program->messages.items[message].received = true;
    return message;
}

/* A state keeps its time and its result only if something asks for them. */
static uint32_t about_state(loader *l, bo_op op) {
    require(l, l->state);
    bo_unit *state = l->state;
    if (op == BO_OP_ELAPSED && !state->slot)
        state->slot = bo_layout_slots(l->program, 1);
    if (op != BO_OP_ELAPSED && !state->mark)
        state->mark = bo_layout_cell(l->work, l->program, BO_SKIPPED);
    return op == BO_OP_ELAPSED ? state->slot : state->mark;
}

static const bo_term *read_subterm(loader *l) {
    bo_program *program = l->program;
    bo_term *term = new_term(l, (bo_op)bo_get_below(&l->in, BO_OP_SQRT), NULL, NULL);
    require(l, ++l->terms <= BO_MAX_TERMS && term->op != BO_OP_NAME);
    switch (term->op) {
    case BO_OP_CONSTANT:
        term->value = bo_get_double(&l->in);
        break;
    case BO_OP_SENSOR:
        term->index = read_index(l, program->sensors.count);
        if (program->sensors.items[term->index].typed.type ==
            BO_TYPE_BOOLEAN) /* any but 0 is true */
            return new_term(l, BO_OP_NE, term, new_term(l, BO_OP_CONSTANT, NULL, NULL));
        break;
    case BO_OP_EVENT:
        term->index = program->events.items[read_index(l, program->events.count)].flag;
        break;
    case BO_OP_VARIABLE:
        term->index = program->variables.items[read_index(l, program->variables.count)].slot;
        break;
    case BO_OP_WAITING:
        term->index = read_incoming(l, read_index(l, program->messages.count));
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

static const bo_term *read_term(loader *l) {
    l->terms = 0;
    return read_subterm(l);
}

static const bo_term *read_optional_term(loader *l) {
    return bo_get_flag(&l->in) ? read_term(l) : NULL;
}

/* Roles: 's' a state, 'c' a child, 'g' a guard, 't' a state's tree or the root, and steps: 'a' a
 * state's actions, 'x' any others. */
static bo_unit *read_unit(loader *l, bo_unit *parent, char role);

static bo_units read_units(loader *l, bo_unit *parent, char role) {
    bo_units units = {0};
    for (size_t i = 0, count = bo_get_count(&l->in); i < count; i++) {
        bo_unit *unit = read_unit(l, parent, role);
        unit->position = i;
        *BO_APPEND(l->work, units) = unit;
    }
    return units;
}

static bo_result read_result(loader *l) {
    return (bo_result)bo_get_below(&l->in, BO_SKIPPED + 1);
}

static void read_level(loader *l, bo_unit *holder) {
    holder->history = (bo_history)bo_get_below(&l->in, BO_HISTORY_DEEP + 1);
    holder->initial = bo_get_below(&l->in, BO_MAX_PARTS);
    holder->children = read_units(l, holder, 's');
    holder->last = l->machine->states.count;
    require(l, holder->initial < holder->children.count ||
                   (holder->kind == BO_STATE && !holder->children.count));
}

static void read_state(loader *l, bo_unit *state) {
    bo_unit *outer = l->state;
    l->state = state;
    *BO_APPEND(l->work, l->machine->states) = state;
    state->number = l->machine->states.count;
    state->height = state->parent->height + 1;
    state->stack = bo_alloc(l->work, state->height, sizeof(bo_unit *));
    for (const bo_unit *level = state; level->kind == BO_STATE; level = level->parent)
        state->stack[level->height - 1] = level;

    state->final = read_result(l);
    state->entry = read_units(l, state, 'x');
    state->actions = read_units(l, state, 'a');
    state->exit = read_units(l, state, 'x');
    state->tree = bo_get_flag(&l->in) ? read_unit(l, state, 't') : NULL;
    read_level(l, state);
    for (size_t count = bo_get_count(&l->in); count > 0; count--) {
        bo_jump *jump = BO_APPEND(l->work, state->jumps);
        jump->when = read_optional_term(l);
        uint32_t target = read_index(l, BO_MAX_PARTS);
        if (target)
            *BO_APPEND(l->work, jump->aims) = target;
        jump->actions = read_units(l, state, 'x');
    }
    l->state = outer;
}

/* Unless it stays inside its source, a transition leaves and enters all its ends, even if one holds
 * another. */
static void aim(loader *l, const bo_unit *from, bo_jump *jump) {
    jump->from = from;
    if (!jump->aims.count)
        return;
    const bo_unit *domain = jump->inside ? from : from->parent;
    for (size_t i = 0; i < jump->aims.count; i++) {
        require(l, jump->aims.items[i] <= l->machine->states.count);
        bo_unit *target = l->machine->states.items[jump->aims.items[i] - 1];
        *BO_APPEND(l->work, jump->targets) = target;
        while (!bo_unit_holds(domain, target))
            domain = domain->parent;
    }
    jump->to = jump->targets.items[0];
    jump->domain = domain;
    jump->kept = domain->height;
}

static void read_machine(loader *l, bo_unit *machine) {
    bo_unit *outer = l->machine;
    l->machine = machine;
    read_level(l, machine);
    for (size_t i = 0; i < machine->states.count; i++) {
        const bo_unit *state = machine->states.items[i];
        for (size_t k = 0; k < state->jumps.count; k++)
            aim(l, state, &state->jumps.items[k]);
    }
    l->machine = outer;
}

/* Checks what a step is about, and turns a variable or an event into its slot. */
static void bind_subject(loader *l, bo_unit *step) {
    bo_program *program = l->program;
    uint32_t subject = step->subject;
    if (step->kind == BO_SET) {
        require(l, subject < program->variables.count);
        step->subject = program->variables.items[subject].slot;
    } else if (step->kind == BO_SEND && step->event) {
        require(l, subject < program->events.count);
    } else if (step->kind == BO_ACTION) {
        require(l, subject < program->actions.count &&
                       step->args.count == program->actions.items[subject].parameters.count);
    } else {
        require(l, subject < program->messages.count &&
                       step->args.count == program->messages.items[subject].parameters.count);
        if (step->kind == BO_SEND)
            bo_layout_mailbox(l->work, program, &program->outbox);
        else
            read_incoming(l, subject);
    }
}

static void check_node(loader *l, const bo_unit *node) {
    bo_kind kind = node->kind;
    size_t count = kind == BO_MACHINE ? 0 : node->children.count;
    require(l, !bo_kind_has(kind, BO_UNCOMPILED));
    require(l, node->value || !bo_kind_has(kind, BO_NEEDS_VALUE));
    require(l, kind != BO_RESULT || node->status);
    require(l, count >= bo_kinds[kind].least && count <= bo_kinds[kind].most);
}

static void read_node(loader *l, bo_unit *node) {
    node->mode = (bo_mode)bo_get_below(&l->in, BO_MODE_PATIENT + 1);
    node->yield = bo_get_flag(&l->in);
    bo_result *results[] = {&node->status, &node->success, &node->failure, &node->stop,
                            &node->otherwise};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        *results[i] = read_result(l);
    node->successes = bo_get_below(&l->in, BO_MAX_PARTS);
    node->failures = bo_get_below(&l->in, BO_MAX_PARTS);
    node->subject = read_index(l, UINT32_MAX);
    node->event = bo_get_flag(&l->in);
    node->value = read_optional_term(l);
    node->weight = read_optional_term(l);
    READ_LIST(l, node->args);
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
    check_node(l, node);
    if (bo_kind_is(node->kind, BO_CLASS_STEP))
        bind_subject(l, node);
}

static bo_unit *read_unit(loader *l, bo_unit *parent, char role) {
    bo_program *program = l->program;
    require(l, ++l->depth <= BO_MAX_PATH && program->units.count < BO_MAX_PARTS);
    bo_unit *unit = BO_NEW(l->work, bo_unit);
    unit->kind = (bo_kind)bo_get_below(&l->in, BO_KIND_COUNT);
    unit->name = bo_get_text(&l->in);
    unit->parent = parent;
    unit->role = role;
    unit->index = program->units.count;
    *BO_APPEND(l->work, program->units) = unit;
    require(l, (role == 's') == (unit->kind == BO_STATE));
    require(l, bo_kind_is(unit->kind, BO_CLASS_STEP) || (role != 'a' && role != 'x'));
    if (unit->kind == BO_STATE)
        read_state(l, unit);
    else
        read_node(l, unit);
    bo_layout_unit(l->work, program, unit);
    l->depth--;
    return unit;
}

static bo_parameter read_typed(loader *l) {
    bo_parameter typed = {.name = bo_get_text(&l->in)};
    typed.type = (bo_type)bo_get_below(&l->in, BO_TYPE_HANDLE + 1);
    return typed;
}

static void read_signature(loader *l, bo_signature *signature, bool is_action) {
    signature->name = bo_get_text(&l->in);
    signature->symbol = bo_symbol(signature->name);
    signature->condition = is_action && bo_get_flag(&l->in);
    READ_LIST(l, signature->parameters);
    require(l, signature->parameters.count <= BO_MAX_PARAMETERS);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        signature->parameters.items[i] = read_typed(l);
        signature->parameters.items[i].direction = (bo_direction)bo_get_below(&l->in, BO_INOUT + 1);
    }
}

static void read_texts(loader *l, bo_texts *texts) {
    READ_LIST(l, *texts);
    for (size_t i = 0; i < texts->count; i++)
        texts->items[i] = bo_get_text(&l->in);
}

static void read_declarations(loader *l, bo_program *program) {
    READ_LIST(l, program->sensors);
    for (size_t i = 0; i < program->sensors.count; i++)
        program->sensors.items[i].typed = read_typed(l);
    READ_LIST(l, program->events);
    for (size_t i = 0; i < program->events.count; i++) {
        program->events.items[i].name = bo_get_text(&l->in);
        program->events.items[i].flag = bo_layout_slots(program, BO_EVENT_SLOTS);
        *BO_APPEND(l->work, program->flags) = program->events.items[i].flag;
    }
    program->prepares = program->events.count;
    READ_LIST(l, program->actions);
    for (size_t i = 0; i < program->actions.count; i++)
        read_signature(l, &program->actions.items[i], true);
    READ_LIST(l, program->messages);
    for (size_t i = 0; i < program->messages.count; i++) {
        read_signature(l, &program->messages.items[i], false);
        size_t size = BO_LETTER_FIELDS + program->messages.items[i].parameters.count;
        if (size > program->letter_size)
            program->letter_size = size;
    }
    read_texts(l, &program->symbols);
    READ_LIST(l, program->variables);
    for (size_t i = 0; i < program->variables.count; i++) {
        bo_parameter typed = read_typed(l);
        bo_stored *variable = &program->variables.items[i];
        *variable =
            (bo_stored){.name = typed.name, .type = typed.type, .team = bo_get_flag(&l->in)};
        variable->initial = bo_get_double(&l->in);
        variable->owner = bo_get_below(&l->in, BO_MAX_PARTS + 1);
        variable->slot = bo_layout_slots(program, variable->team ? BO_TEAM_SLOTS : 1);
    }
}

bo_program *bo_program_read(bo_work *work, const void *bytes, size_t size) {
    loader l = {.work = work, .program = BO_NEW(work, bo_program)};
    size_t newest = 0;
    for (size_t kind = 0; kind < BO_KIND_COUNT; kind++)
        newest = bo_kinds[kind].format > newest ? bo_kinds[kind].format : newest;
    l.in = bo_reader_open(work, "compiled behaviour", BO_PROGRAM_MAGIC, newest, bytes, size);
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
    read_declarations(&l, program);
    program->root = read_unit(&l, NULL, 't');
    require(&l, l.in.at == l.in.end && program->mailbox > 0);
    require(&l, program->is_tree || program->root->kind == BO_MACHINE);
    for (size_t i = 0; i < program->variables.count; i++)
        require(&l, program->variables.items[i].owner <= program->units.count);

    size_t cells_a_slot = sizeof(double) / sizeof(uint16_t);
    program->agent_size =
        sizeof(double) *
        (program->slot_count + (program->cell_limits.count + cells_a_slot - 1) / cells_a_slot);
    return program;
}
