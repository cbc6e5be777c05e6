/* The rules that declarations keep. */
#include "game.h"

#include "boceto/plan.h"
#include "shape.h"
#include "text.h"

#include <string.h>
#include <strings.h>

bo_expr *bo_variable_initial(bo_work *work, const bo_variable *variable) {
    bo_expr *constant = BO_NEW(work, bo_expr);
    *constant = (bo_expr){.op = BO_OP_CONSTANT, .type = variable->type, .size = 1};
    const char *text = variable->initial;
    bool fits = true;
    if (variable->type == BO_TYPE_SYMBOL) {
        constant->name = text ? text : "";
        constant->value = bo_symbol(constant->name);
    } else if (text && variable->type == BO_TYPE_BOOLEAN) {
        constant->value = strcasecmp(text, "true") == 0;
        fits = constant->value != 0 || strcasecmp(text, "false") == 0;
    } else if (text) {
        fits = bo_number_read(text, &constant->value);
    }
    if (!fits)
        bo_raise(work, BO_ERROR_TYPE, "'%s' is a %s, but its default is '%s' (change either)",
                 variable->name, bo_type_words[variable->type], text);
    return constant;
}

static void declare(bo_work *work, bo_names *seen, const char *noun, const char *name, int line) {
    work->place.line = line;
    if (!name || !*name)
        bo_raise(work, BO_ERROR_INVALID, "a %s has no name (give it one)", noun);
    ptrdiff_t *first = bo_names_at(work, seen, name);
    if (*first >= 0)
        bo_raise(work, BO_ERROR_INVALID, "the %s '%s' is declared twice (rename or remove one)",
                 noun, name);
    *first = line;
}

void bo_variable_check(bo_work *work, bo_names *seen, const bo_variable *variable,
                       const char *noun) {
    declare(work, seen, noun, variable->name, variable->line);
    bo_variable_initial(work, variable);
}

static void check_parameters(bo_work *work, const char *owner, bo_variables list,
                             const char *noun) {
    if (list.count > BO_MAX_PARAMETERS)
        bo_raise(work, BO_ERROR_LIMIT, "'%s' has %zu %ss (the limit is %d)", owner, list.count,
                 noun, BO_MAX_PARAMETERS);
    bo_names seen = {0};
    for (size_t i = 0; i < list.count; i++)
        bo_variable_check(work, &seen, &list.items[i], noun);
}

static void check_property(bo_work *work, const bo_property *property) {
    if (property->min.given && property->max.given && property->min.value > property->max.value)
        bo_raise(work, BO_ERROR_INVALID, "the property '%s' has its min above its max (swap them)",
                 property->name);
}

static void check_model(bo_work *work, void *context) {
    const bo_model *model = *(const bo_model **)context;
    work->place = (bo_place){model->file, model->line};
    if (model->mailbox > BO_MAX_MAILBOX)
        bo_raise(work, BO_ERROR_LIMIT, "a mailbox of %d messages is too large (the limit is %d)",
                 model->mailbox, BO_MAX_MAILBOX);

    /* Conditions name sensors and team variables alike, and `send` names events and messages. */
    bo_names readable = {0}, sendable = {0}, actions = {0}, properties = {0};
    for (size_t i = 0; i < model->sensors.count; i++) {
        const bo_sensor *sensor = &model->sensors.items[i];
        declare(work, &readable, "sensor", sensor->name, sensor->line);
        if (!sensor->event)
            continue;
        declare(work, &sendable, "event", sensor->name, sensor->line);
        if (!sensor->type || strcmp(sensor->type, "boolean") != 0)
            bo_raise(work, BO_ERROR_TYPE, "the event '%s' is not a boolean (change its type)",
                     sensor->name);
    }
    for (size_t i = 0; i < model->team.count; i++)
        bo_variable_check(work, &readable, &model->team.items[i], "sensor or team variable");
    for (size_t i = 0; i < model->messages.count; i++) {
        const bo_message *message = &model->messages.items[i];
        declare(work, &sendable, "message or event", message->name, message->line);
        check_parameters(work, message->name, message->fields, "field");
    }
    for (size_t i = 0; i < model->actions.count; i++) {
        const bo_action *action = &model->actions.items[i];
        declare(work, &actions, "basic behaviour", action->name, action->line);
        check_parameters(work, action->name, action->parameters, "parameter");
    }
    for (size_t i = 0; i < model->properties.count; i++) {
        const bo_property *property = &model->properties.items[i];
        declare(work, &properties, "property", property->name, property->line);
        check_property(work, property);
    }
}

bo_status bo_model_check(const bo_model *model, bo_error *err) {
    return bo_work_alone(check_model, (void *)&model, NULL, err);
}

void bo_model_free(bo_model *model) {
    if (model)
        bo_arena_free(model->arena);
}

void bo_behaviour_free(bo_behaviour *behaviour) {
    if (behaviour)
        bo_arena_free(behaviour->arena);
}
