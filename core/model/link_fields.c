/* Gives the fields of events their variables, and tells what a queue must keep of each event. */
#include "lanes.h"
#include "link.h"
#include "text.h"

#include <string.h>

static _Noreturn void refuse_field(bo_linker *l, const bo_sensor *event, const char *field) {
    bo_guess guess = {.wrong = field};
    const char *names = NULL;
    for (size_t i = 0; i < event->fields.count; i += bo_lanes_from(&event->fields.items[i])) {
        const char *name = bo_whole(l->work, &event->fields.items[i]).name;
        bo_guess_offer(&guess, name);
        names = names ? bo_format(l->work, "%s, %s", names, name) : name;
    }
    const char *advice = names ? bo_format(l->work, "its fields are: %s", names)
                               : "declare its fields in the game model";
    bo_raise(l->work, BO_ERROR_UNKNOWN, "the event '%s' has no field '%s' (%s)", event->name, field,
             bo_guess_advice(l->work, &guess, advice));
}

/* The variable of a field's first lane. What is kept stays in the order declared. */
static size_t keep(bo_linker *l, size_t index, size_t field) {
    const bo_sensor *event = l->plan->events.items[index];
    bo_plan_event *use = &l->plan->event_uses.items[index];
    for (size_t i = 0; i < use->kept.count; i++)
        if (use->kept.items[i].field == field)
            return use->kept.items[i].variable;
    size_t first = l->plan->variables.count;
    for (size_t k = field; k < field + bo_lanes_from(&event->fields.items[field]); k++) {
        bo_variable lane = event->fields.items[k];
        lane.name = bo_format(l->work, "%s.%s", event->name, lane.name);
        bo_kept kept = {k, bo_link_hidden(l, lane, BO_ROLE_FIELD)};
        bo_kept *place = BO_APPEND(l->work, use->kept);
        for (; place > use->kept.items && place[-1].field > k; place--)
            *place = place[-1];
        *place = kept;
    }
    return first;
}

bo_expr *bo_link_field(bo_linker *l, size_t index, const char *name) {
    const bo_sensor *event = l->plan->events.items[index];
    for (size_t i = 0; i < event->fields.count; i += bo_lanes_from(&event->fields.items[i])) {
        bo_variable field = bo_whole(l->work, &event->fields.items[i]);
        if (strcmp(field.name, name) == 0)
            return bo_link_variable(l, keep(l, index, i));
    }
    refuse_field(l, event, name);
}

static void flag(bo_plan *plan, const bo_expr *expr) {
    if (!expr)
        return;
    if (expr->op == BO_OP_EVENT)
        plan->event_uses.items[expr->index].flagged = true;
    for (int i = 0; i < bo_operators[expr->op].arity; i++)
        flag(plan, expr->operands[i]);
}

/* Leaves a send only the arguments that something reads. */
static void trim_args(const bo_plan_event *use, bo_part *send) {
    for (size_t i = 0; i < use->kept.count; i++)
        send->args.items[i] = send->args.items[use->kept.items[i].field];
    send->args.count = use->kept.count;
}

void bo_link_finish(bo_linker *l) {
    bo_plan *plan = l->plan;
    for (size_t i = 0; plan->events.count && !plan->faults.count && i < plan->parts.count; i++) {
        bo_part *part = plan->parts.items[i];
        if (part->kind == BO_SEND && part->event)
            trim_args(&plan->event_uses.items[part->subject], part);
        flag(plan, part->value);
        flag(plan, part->weight);
        flag(plan, part->delay);
        for (size_t k = 0; k < part->args.count; k++)
            flag(plan, part->args.items[k]);
        for (size_t k = 0; k < part->edges.count; k++)
            flag(plan, part->edges.items[k].rest);
    }
}
