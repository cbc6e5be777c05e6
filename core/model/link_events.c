/* Finds the events that a transition is on, and whether a plan needs a queue for its events. */
#include "link.h"
#include "text.h"

#include <string.h>

enum { DEFAULT_QUEUE = 32 };

static bo_expr *join(bo_linker *l, bo_op op, bo_expr *left, bo_expr *right) {
    if (!left || !right)
        return left ? left : right;
    bo_expr *expr = BO_NEW(l->work, bo_expr);
    *expr = (bo_expr){.op = op, .type = BO_TYPE_BOOLEAN, .size = 1 + left->size + right->size};
    expr->left = left;
    expr->right = right;
    return expr;
}

/* What follows `head` and a dot in `name`, or NULL. */
static const char *after(const char *head, const char *name) {
    size_t length = strlen(head);
    return strncmp(name, head, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
}

/* ---- `on`, as it was written ---- */

typedef struct search {
    bo_edge *edge;
    bo_names taken;
    bo_guess guess; /* its `wrong` is the name being looked for */
    bool found;
} search;

static void take(bo_linker *l, search *s, const char *name) {
    ptrdiff_t *taken = bo_names_at(l->work, &s->taken, name);
    size_t event = 0;
    s->found = true;
    if (*taken < 0 && bo_link_event(l, name, &event)) {
        bo_link_spend(l, 2);
        *BO_APPEND(l->work, s->edge->on) = event;
    }
    *taken = 0;
}

static void offer(bo_linker *l, search *s, const char *declared) {
    const char *wanted = s->guess.wrong;
    if (strcmp(wanted, "*") == 0 || strcmp(wanted, declared) == 0 || after(wanted, declared))
        take(l, s, declared);
}

static _Noreturn void refuse_event(bo_linker *l, search *s) {
    const bo_model *model = l->plan->model;
    const char *wanted = s->guess.wrong;
    if (strcmp(wanted, "*") == 0)
        bo_raise(l->work, BO_ERROR_UNKNOWN,
                 "a transition is on any event, but there is none (declare one in the game model)");
    for (size_t i = 0; i < model->sensors.count; i++) {
        const bo_sensor *sensor = &model->sensors.items[i];
        if (sensor->event)
            bo_guess_offer(&s->guess, sensor->name);
        else if (strcmp(sensor->name, wanted) == 0)
            bo_raise(l->work, BO_ERROR_TYPE,
                     "a transition is on '%s', which is a sensor and no event (test it in 'when')",
                     wanted);
    }
    for (size_t i = 0; i < model->messages.count; i++)
        bo_guess_offer(&s->guess, model->messages.items[i].name);
    bo_raise(l->work, BO_ERROR_UNKNOWN, "no event '%s' (%s)", wanted,
             bo_guess_advice(l->work, &s->guess, "declare it in the game model"));
}

static void find_events(bo_linker *l, bo_edge *edge) {
    const bo_model *model = l->plan->model;
    search s = {.edge = edge};
    for (size_t k = 0; k < edge->source->on.count; k++) {
        s.guess = (bo_guess){.wrong = edge->source->on.items[k]};
        s.found = false;
        bo_link_spend(l, (model->sensors.count + model->messages.count) / 256);
        for (size_t i = 0; i < model->sensors.count; i++)
            if (model->sensors.items[i].event)
                offer(l, &s, model->sensors.items[i].name);
        for (size_t i = 0; i < model->messages.count; i++)
            offer(l, &s, model->messages.items[i].name);
        if (!s.found)
            refuse_event(l, &s);
    }
}

/* "a or b or c", for the names of `on` from `first`. It is halved, so that it is never deep. */
static bo_expr *any_of(bo_linker *l, const bo_edge *edge, size_t first, size_t count) {
    if (count > 1) {
        size_t half = count - count / 2;
        bo_expr *left = any_of(l, edge, first, half);
        return join(l, BO_OP_OR, left, any_of(l, edge, first + half, count - half));
    }
    if (!l->plan->model)
        return bo_link_expr(l, bo_expr_quote(l->work, edge->source->on.items[first]),
                            BO_TYPE_BOOLEAN, "an event");
    size_t event = edge->on.items[first];
    bo_expr *expr = BO_NEW(l->work, bo_expr);
    *expr = (bo_expr){.op = BO_OP_EVENT,
                      .type = BO_TYPE_BOOLEAN,
                      .name = l->plan->events.items[event]->name,
                      .index = event,
                      .size = 1};
    return expr;
}

/* ---- `on`, as a condition implies it ---- */

/* The event of `e`, or of `e == true`. */
static const bo_expr *event_alone(const bo_expr *expr) {
    if (expr->op == BO_OP_EQ && expr->right->op == BO_OP_CONSTANT && expr->right->value != 0)
        expr = expr->left;
    return expr->op == BO_OP_EVENT ? expr : NULL;
}

/* A chain of `and` without the first link that is an event alone, which goes to `*event`. */
static bo_expr *without_event(bo_linker *l, bo_expr *chain, const bo_expr **event) {
    if (*event)
        return chain;
    if (chain->op != BO_OP_AND) {
        *event = event_alone(chain);
        return *event ? NULL : chain;
    }
    bo_expr *left = without_event(l, chain->left, event);
    bo_expr *right = without_event(l, chain->right, event);
    return *event ? join(l, BO_OP_AND, left, right) : chain;
}

static bool is_field_of(const bo_sensor *event, const char *name) {
    const char *field = after(event->name, name);
    for (size_t i = 0; field && i < event->fields.count; i++)
        if (strcmp(event->fields.items[i].name, field) == 0)
            return true;
    return false;
}

/* Whether it names any event, or a field of one other than `event`. */
static bool names_another(const bo_plan *plan, const bo_expr *expr, const bo_sensor *event) {
    if (expr->op == BO_OP_VARIABLE) {
        const bo_plan_variable *variable = &plan->variables.items[expr->index];
        return variable->role == BO_ROLE_FIELD && !is_field_of(event, variable->declared->name);
    }
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        if (names_another(plan, expr->operands[i], event))
            return true;
    return expr->op == BO_OP_EVENT;
}

static void imply_event(bo_linker *l, bo_edge *edge) {
    const bo_expr *event = NULL;
    bo_expr *rest = without_event(l, edge->when, &event);
    if (!event || (rest && names_another(l->plan, rest, l->plan->events.items[event->index])))
        return;
    *BO_APPEND(l->work, edge->on) = event->index;
    edge->rest = rest;
}

void bo_link_trigger(bo_linker *l, void *context) {
    bo_edge *edge = context;
    const bo_transition *transition = edge->source;
    if (transition->on.count && l->plan->model)
        find_events(l, edge);
    l->fault.field = "when";
    if (transition->when)
        edge->when = bo_link_expr(l, transition->when, BO_TYPE_BOOLEAN, "a condition");
    l->fault.field = NULL;
    edge->rest = edge->when;

    /* With no game model, nothing tells an event from a sensor. */
    size_t count = l->plan->model ? edge->on.count : transition->on.count;
    if (count)
        edge->when = join(l, BO_OP_AND, any_of(l, edge, 0, count), edge->rest);
    else if (edge->when)
        imply_event(l, edge);
    if (!edge->on.count)
        edge->rest = edge->when;
}

/* ---- The queue ---- */

static bool needs_queue(const bo_plan *plan) {
    for (size_t i = 0; i < plan->event_uses.count; i++)
        if (plan->event_uses.items[i].kept.count || plan->event_uses.items[i].message >= 0)
            return true;
    for (size_t i = 0; i < plan->parts.count; i++) {
        const bo_part *part = plan->parts.items[i];
        if (part->delay || part->raises || part->kind == BO_CANCEL)
            return true;
        for (size_t k = 0; k < part->edges.count; k++)
            if (part->edges.items[k].on.count)
                return true;
    }
    return false;
}

void bo_link_queue(bo_linker *l) {
    bo_plan *plan = l->plan;
    if (plan->events.count && needs_queue(plan))
        plan->queue = plan->model && plan->model->queue ? plan->model->queue : DEFAULT_QUEUE;
}
