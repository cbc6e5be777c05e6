/* Writes a plan in the format of runtime/format.h. */
#include "part.h"
#include "runtime/bytes.h"
#include "runtime/kinds.h"
#include "shape.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* Numbers are known only once a part has been written, so the first pass, which measures, also
 * numbers, and the second measures again with the numbers right. */
typedef struct compiler {
    bo_writer out;
    size_t *unit_number, *state_number; /* by the part's index */
    size_t units, states;               /* so far: in all, and in this machine */
    size_t version;                     /* of the format: the oldest that has every kind so far */
    bool featured;                      /* it has the layout of BO_FORMAT_FEATURED */
} compiler;

static void put(compiler *c, size_t number) {
    bo_put_number(&c->out, number);
}

/* Writes what the older formats have no place for. */
static void put_new(compiler *c, size_t number) {
    if (c->featured)
        put(c, number);
}

static void put_term(compiler *c, const bo_expr *expr) {
    put(c, expr->op);
    if (expr->op == BO_OP_CONSTANT)
        bo_put_double(&c->out, expr->value);
    else if (expr->op == BO_OP_ACTIVE)
        put(c, c->unit_number[expr->index]);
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
    while (holder->initial && holder->children.items[initial] != holder->initial)
        initial++;
    put_new(c, holder->regions);
    put_new(c, holder->precedence);
    put_new(c, holder->settle);
    put(c, holder->history);
    put(c, initial);
    put_units(c, holder->children);
}

static void put_target(compiler *c, const bo_part *target) {
    put(c, target ? 1 + c->state_number[target->index] : 0);
}

static void put_edge(compiler *c, const bo_edge *edge) {
    put_optional_term(c, edge->rest);
    put_target(c, edge->to);
    put_units(c, edge->actions);
    put_new(c, edge->on.count);
    for (size_t i = 0; i < edge->on.count; i++)
        put(c, edge->on.items[i]);
    put_new(c, edge->also.count);
    for (size_t i = 0; i < edge->also.count; i++)
        put_target(c, edge->also.items[i]);
    put_new(c, edge->inside);
}

static void put_state(compiler *c, const bo_part *state) {
    c->state_number[state->index] = c->states++;
    put_new(c, state->marker);
    put(c, state->state->final);
    put_units(c, state->entry);
    put_units(c, state->actions);
    put_units(c, state->exit);
    put_optional_unit(c, state->tree);
    put_level(c, state);
    put(c, state->edges.count);
    for (size_t i = 0; i < state->edges.count; i++)
        put_edge(c, &state->edges.items[i]);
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
    if (part->kind == BO_MACHINE) {
        size_t outer_states = c->states;
        c->states = 0;
        put_level(c, part);
        c->states = outer_states;
    } else {
        put_units(c, part->children);
    }
    put_new(c, part->raises);
    if (c->featured)
        put_optional_term(c, part->delay);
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

static void put_typed(compiler *c, const char *name, bo_type type, int width) {
    bo_put_text(&c->out, name);
    put(c, type);
    put_new(c, (size_t)width);
}

static void put_parameters(compiler *c, bo_variables parameters) {
    put(c, parameters.count);
    for (size_t i = 0; i < parameters.count; i++) {
        const bo_variable *parameter = &parameters.items[i];
        put_typed(c, parameter->name, parameter->type, parameter->width);
        put(c, parameter->direction);
    }
}

static void put_sensor(compiler *c, const bo_sensor *sensor) {
    int type = sensor->type ? bo_word_index(bo_type_words, sensor->type) : -1;
    put_typed(c, sensor->name, type < 0 ? BO_TYPE_BOOLEAN : (bo_type)type, sensor->width);
    if (c->featured)
        put_parameters(c, sensor->parameters);
}

static void put_event(compiler *c, const bo_plan *plan, size_t index) {
    const bo_sensor *event = plan->events.items[index];
    const bo_plan_event *use = &plan->event_uses.items[index];
    bo_put_text(&c->out, event->name);
    if (!c->featured)
        return;
    put(c, (size_t)(1 + use->message));
    put(c, use->flagged);
    put(c, event->fields.count);
    for (size_t i = 0; i < event->fields.count; i++) {
        const bo_variable *field = &event->fields.items[i];
        const bo_kept *kept = NULL;
        for (size_t k = 0; k < use->kept.count; k++)
            kept = use->kept.items[k].field == i ? &use->kept.items[k] : kept;
        put_typed(c, field->name, field->type, field->width);
        bo_put_double(&c->out, kept ? plan->variables.items[kept->variable].initial->value : 0);
        put(c, kept ? 1 + kept->variable : 0);
    }
}

static void put_variable(compiler *c, const bo_plan_variable *variable) {
    const bo_variable *declared = variable->declared;
    put_typed(c, declared->name, declared->type, declared->width);
    put(c, variable->team);
    bo_put_double(&c->out, variable->initial->value);
    put(c, variable->owner ? 1 + c->unit_number[variable->owner->index] : 0);
    put_new(c, variable->role);
}

static void put_constant(compiler *c, const bo_plan_constant *constant) {
    put_typed(c, constant->name, constant->type, constant->width);
    bo_put_double(&c->out, constant->value->value);
    bo_put_double(&c->out, constant->min.given ? constant->min.value : -HUGE_VAL);
    bo_put_double(&c->out, constant->max.given ? constant->max.value : HUGE_VAL);
}

static void put_declarations(compiler *c, const bo_plan *plan) {
    put(c, plan->sensors.count);
    for (size_t i = 0; i < plan->sensors.count; i++)
        put_sensor(c, plan->sensors.items[i]);
    put(c, plan->events.count);
    for (size_t i = 0; i < plan->events.count; i++)
        put_event(c, plan, i);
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
    for (size_t i = 0; i < plan->variables.count; i++)
        put_variable(c, &plan->variables.items[i]);
    put_new(c, plan->constants.count);
    for (size_t i = 0; i < plan->constants.count; i++)
        put_constant(c, &plan->constants.items[i]);
}

static void put_program(compiler *c, const bo_plan *plan) {
    c->out.size = c->units = 0;
    bo_put_opening(&c->out, BO_PROGRAM_MAGIC, c->version);
    bo_put_text(&c->out, plan->behaviour->name ? plan->behaviour->name : "");
    put(c, plan->base->root != NULL);
    put(c, (size_t)plan->mailbox);
    put_new(c, (size_t)plan->queue);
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
    size_t *numbers = calloc(2 * plan->parts.count, sizeof *numbers);
    if (!numbers)
        return bo_fail_memory(err);
    compiler c = {.unit_number = numbers,
                  .state_number = numbers + plan->parts.count,
                  .featured = plan->features || plan->queue};
    c.version = c.featured ? BO_FORMAT_FEATURED : 0;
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
