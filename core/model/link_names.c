/* Finds what a behaviour names in the game model, and lists it in the plan on first use. */
#include "link.h"
#include "text.h"

#include <string.h>

/* Every declaration starts with its name, so one routine serves all their lists. */
typedef struct declarations {
    const void *items;
    size_t count, size;
} declarations;

#define DECLARED(l, list)                                                                          \
    ((l)->plan->model ? (declarations){(l)->plan->model->list.items, (l)->plan->model->list.count, \
                                       sizeof *(l)->plan->model->list.items}                       \
                      : (declarations){0})

static const char *const *name_at(declarations list, size_t i) {
    return (const char *const *)((const char *)list.items + i * list.size);
}

static const void *find(declarations list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (**name_at(list, i) == *name && strcmp(*name_at(list, i), name) == 0)
            return name_at(list, i);
    return NULL;
}

static void offer(bo_guess *guess, declarations list) {
    for (size_t i = 0; i < list.count; i++)
        bo_guess_offer(guess, *name_at(list, i));
}

/* With no game model, any name is declared on the spot. */
static const void *require(bo_linker *l, declarations list, size_t size, bo_guess guess,
                           const char *noun) {
    if (!l->plan->model) {
        const char **bare = bo_alloc(l->work, 1, size);
        *bare = guess.wrong;
        return bare;
    }
    const void *found = find(list, guess.wrong);
    if (found)
        return found;
    offer(&guess, list);
    bo_raise(l->work, BO_ERROR_UNKNOWN, "no %s '%s' (%s)", noun, guess.wrong,
             bo_guess_advice(l->work, &guess, "declare it in the game model"));
}

/* Appends a declaration to one of the plan's lists, and gives its index. */
#define ENLIST(l, list, item)                                                                      \
    (*BO_APPEND((l)->work, (l)->plan->list) = (item),                                              \
     *bo_names_at((l)->work, &(l)->list, (item)->name) = (ptrdiff_t)(l)->plan->list.count - 1)

size_t bo_link_action(bo_linker *l, const char *name) {
    ptrdiff_t index = bo_names_get(&l->actions, name);
    if (index >= 0)
        return (size_t)index;
    const bo_action *action = require(l, DECLARED(l, actions), sizeof *action,
                                      (bo_guess){.wrong = name}, "basic behaviour");
    return (size_t)ENLIST(l, actions, action);
}

size_t bo_link_message(bo_linker *l, const char *name) {
    ptrdiff_t index = bo_names_get(&l->messages, name);
    if (index >= 0)
        return (size_t)index;
    const bo_message *message =
        require(l, DECLARED(l, messages), sizeof *message, (bo_guess){.wrong = name}, "message");
    return (size_t)ENLIST(l, messages, message);
}

bool bo_link_event(bo_linker *l, const char *name, size_t *index) {
    ptrdiff_t known = bo_names_get(&l->events, name);
    const bo_sensor *sensor = known < 0 ? find(DECLARED(l, sensors), name) : NULL;
    if (sensor && sensor->event) {
        known = ENLIST(l, events, sensor);
        *BO_APPEND(l->work, l->plan->event_uses) = (bo_plan_event){.message = -1, .flagged = true};
    }
    *index = (size_t)known;
    return known >= 0;
}

static size_t link_sensor(bo_linker *l, const char *name) {
    bo_guess guess = {.wrong = name};
    if (l->plan->model && !find(DECLARED(l, sensors), name)) {
        bo_variables own = l->frame->behaviour->variables;
        offer(&guess, (declarations){own.items, own.count, sizeof *own.items});
        offer(&guess, DECLARED(l, team));
    }
    const bo_sensor *sensor = require(l, DECLARED(l, sensors), sizeof *sensor, guess, "sensor");
    if (sensor->type && strcmp(sensor->type, "boolean") != 0 && strcmp(sensor->type, "number") != 0)
        bo_raise(l->work, BO_ERROR_TYPE,
                 "the sensor '%s' is of type %s (a condition can only use booleans and numbers)",
                 name, sensor->type);
    return (size_t)ENLIST(l, sensors, sensor);
}

void bo_link_name(bo_linker *l, bo_expr *expr) {
    ptrdiff_t index = bo_link_find_variable(l, expr->name);
    if (index >= 0) {
        expr->op = BO_OP_VARIABLE;
        expr->index = (size_t)index;
        expr->type = l->plan->variables.items[index].declared->type;
        bo_link_mention(l, &expr->index, false);
        return;
    }
    index = bo_names_get(&l->sensors, expr->name);
    if (index < 0 && bo_link_event(l, expr->name, &expr->index)) {
        expr->op = BO_OP_EVENT;
        expr->type = BO_TYPE_BOOLEAN;
        return;
    }
    expr->op = BO_OP_SENSOR;
    expr->index = index >= 0 ? (size_t)index : link_sensor(l, expr->name);
    const char *type = l->plan->sensors.items[expr->index]->type;
    expr->type = type && strcmp(type, "number") == 0 ? BO_TYPE_NUMBER : BO_TYPE_BOOLEAN;
}

void bo_link_actives(bo_linker *l, struct bo_tier *top) {
    (void)l, (void)top;
}

const bo_behaviour *bo_link_base(bo_linker *l, const bo_behaviour *behaviour) {
    (void)l;
    return behaviour;
}

void bo_link_finish(bo_linker *l) {
    (void)l;
}
