/* Writes a plan in the format of runtime/format.h. */
#include "features.h"
#include "part.h"
#include "runtime/bytes.h"
#include "runtime/kinds.h"

#include <stdlib.h>
#include <string.h>

/* Numbers are known only once a part has been written, so the first pass, which measures, also
 * numbers, and the second measures again with the numbers right. */
typedef struct compiler {
    bo_writer out;
    size_t *unit_number, *state_number; /* by the part's index */
    size_t units, states;               /* so far: in all, and in this machine */
    size_t version;                     /* of the format: the oldest that has every kind so far */
} compiler;

static void put(compiler *c, size_t number) {
    bo_put_number(&c->out, number);
}

static void put_term(compiler *c, const bo_expr *expr) {
    put(c, expr->op);
    if (expr->op == BO_OP_CONSTANT)
        bo_put_double(&c->out, expr->value);
    else if (bo_operators[expr->op].referent == BO_REFERS_BY_NAME)
        put(c, expr->index);
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        put_term(c, expr->operands[i]);
}

static void put_optional_term(compiler *c, const bo_expr *expr) {
    put(c, expr != NULL);
    if (expr)
        put_term(c, expr);
}

static void put_unit(compiler *c, const bo_part *part);

static void put_optional_unit(compiler *c, const bo_part *part) {
    put(c, part != NULL);
    if (part)
        put_unit(c, part);
}

static void put_units(compiler *c, bo_parts parts) {
    put(c, parts.count);
    for (size_t i = 0; i < parts.count; i++)
        put_unit(c, parts.items[i]);
}

static void put_level(compiler *c, const bo_part *holder) {
    size_t initial = 0;
    while (initial < holder->children.count && holder->children.items[initial] != holder->initial)
        initial++;
    put(c, holder->history);
    put(c, initial);
    put_units(c, holder->children);
}

static void put_state(compiler *c, const bo_part *state) {
    c->state_number[state->index] = c->states++;
    put(c, state->state->final);
    put_units(c, state->entry);
    put_units(c, state->actions);
    put_units(c, state->exit);
    put_optional_unit(c, state->tree);
    put_level(c, state);
    put(c, state->edges.count);
    for (size_t i = 0; i < state->edges.count; i++) {
        const bo_edge *edge = &state->edges.items[i];
        put_optional_term(c, edge->when);
        put(c, edge->to ? 1 + c->state_number[edge->to->index] : 0);
        put_units(c, edge->actions);
    }
}

static void put_node(compiler *c, const bo_part *part) {
    const bo_node *node = part->node;
    const size_t options[] = {node->mode,
                              node->yield,
                              node->status,
                              node->success,
                              node->failure,
                              node->stop,
                              node->otherwise,
                              (size_t)node->successes,
                              (size_t)node->failures,
                              part->subject,
                              part->event};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        put(c, options[i]);
    put_optional_term(c, part->value);
    put_optional_term(c, part->weight);
    put(c, part->args.count);
    for (size_t i = 0; i < part->args.count; i++)
        put_term(c, part->args.items[i]);
    put_optional_unit(c, part->guard);
    put_units(c, part->entry);
    put_units(c, part->on_success);
    put_units(c, part->on_failure);
    put_units(c, part->on_halt);
    if (part->kind != BO_MACHINE) {
        put_units(c, part->children);
        return;
    }
    size_t outer_states = c->states;
    c->states = 0;
    put_level(c, part);
    c->states = outer_states;
}

static void put_unit(compiler *c, const bo_part *part) {
    c->unit_number[part->index] = c->units++;
    if (bo_kinds[part->kind].format > c->version)
        c->version = bo_kinds[part->kind].format;
    put(c, part->kind);
    bo_put_text(&c->out, part->name);
    if (part->kind == BO_STATE)
        put_state(c, part);
    else
        put_node(c, part);
}

void bo_plan_number(const bo_plan *plan, size_t *numbers) {
    compiler c = {.unit_number = numbers, .state_number = numbers + plan->parts.count, .units = 1};
    put_unit(&c, plan->root);
}

static void put_parameters(compiler *c, bo_variables parameters) {
    put(c, parameters.count);
    for (size_t i = 0; i < parameters.count; i++) {
        bo_put_text(&c->out, parameters.items[i].name);
        put(c, parameters.items[i].type);
        put(c, parameters.items[i].direction);
    }
}

static void put_declarations(compiler *c, const bo_plan *plan) {
    put(c, plan->sensors.count);
    for (size_t i = 0; i < plan->sensors.count; i++) {
        const bo_sensor *sensor = plan->sensors.items[i];
        bo_put_text(&c->out, sensor->name);
        put(c,
            sensor->type && strcmp(sensor->type, "number") == 0 ? BO_TYPE_NUMBER : BO_TYPE_BOOLEAN);
    }
    put(c, plan->events.count);
    for (size_t i = 0; i < plan->events.count; i++)
        bo_put_text(&c->out, plan->events.items[i]->name);
    put(c, plan->actions.count);
    for (size_t i = 0; i < plan->actions.count; i++) {
        bo_put_text(&c->out, plan->actions.items[i]->name);
        put(c, plan->actions.items[i]->condition);
        put_parameters(c, plan->actions.items[i]->parameters);
    }
    put(c, plan->messages.count);
    for (size_t i = 0; i < plan->messages.count; i++) {
        bo_put_text(&c->out, plan->messages.items[i]->name);
        put_parameters(c, plan->messages.items[i]->fields);
    }
    put(c, plan->symbols.count);
    for (size_t i = 0; i < plan->symbols.count; i++)
        bo_put_text(&c->out, plan->symbols.items[i]);
    put(c, plan->variables.count);
    for (size_t i = 0; i < plan->variables.count; i++) {
        const bo_plan_variable *variable = &plan->variables.items[i];
        bo_put_text(&c->out, variable->declared->name);
        put(c, variable->declared->type);
        put(c, variable->team);
        bo_put_double(&c->out, variable->initial->value);
        put(c, variable->owner ? 1 + c->unit_number[variable->owner->index] : 0);
    }
}

static void put_program(compiler *c, const bo_plan *plan) {
    c->out.size = c->units = 0;
    bo_put_opening(&c->out, BO_PROGRAM_MAGIC, c->version);
    bo_put_text(&c->out, plan->behaviour->name ? plan->behaviour->name : "");
    put(c, plan->behaviour->root != NULL);
    put(c, (size_t)plan->mailbox);
    put_declarations(c, plan);
    put_unit(c, plan->root);
    bo_put_closing(&c->out);
}

bo_status bo_plan_compile(const bo_plan *plan, void **bytes, size_t *size, bo_error *err) {
    *bytes = NULL;
    *size = 0;
    if (!plan->model || plan->purpose != BO_FOR_RUNNING)
        return bo_fail(err, BO_ERROR_INVALID, BO_NOWHERE,
                       "only a plan made for running, with a game model, can be compiled");
    bo_status refusal = bo_features_run(plan, err);
    if (refusal != BO_OK)
        return refusal;
    size_t *numbers = calloc(2 * plan->parts.count, sizeof *numbers);
    if (!numbers)
        return bo_fail_memory(err);
    compiler c = {.unit_number = numbers, .state_number = numbers + plan->parts.count};
    put_program(&c, plan);
    put_program(&c, plan);
    c.out.capacity = c.out.size;
    *bytes = c.out.bytes = malloc(c.out.capacity);
    if (*bytes) {
        put_program(&c, plan);
        *size = c.out.size;
    }
    free(numbers);
    return *bytes ? BO_OK : bo_fail_memory(err);
}
