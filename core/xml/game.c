/* Game model files. */
#include "form.h"

#include "model/text.h"

#include <string.h>
#include <strings.h>

#define DEFAULT_TARGET "sbtournament"

static const bo_form model_form = {&bo_model_shape, (const bo_alias[]){{"name", "nombre", true},
                                                                       {.field = "sensors"},
                                                                       {.field = "actuators"},
                                                                       {.field = "properties"},
                                                                       {.field = "actions"},
                                                                       {0}}};
static const bo_form sensor_form = {&bo_sensor_shape,
                                    (const bo_alias[]){{"name", "nombre", false},
                                                       {"type", "tipo", false},
                                                       {"category", "categoria", false},
                                                       {.field = "description"},
                                                       {0}}};
static const bo_form actuator_form = {&bo_actuator_shape,
                                      (const bo_alias[]){{"name", "nombre", false},
                                                         {"arity", "parametros", true},
                                                         {"category", "categoria", false},
                                                         {.field = "description"},
                                                         {0}}};
static const bo_form property_form = {&bo_property_shape,
                                      (const bo_alias[]){{"name", "nombre", false},
                                                         {"min", "min", false},
                                                         {"max", "max", false},
                                                         {"default", "valDefecto", false},
                                                         {0}}};
static const bo_form action_form = {&bo_action_shape,
                                    (const bo_alias[]){{"name", "name", false}, {0}}};

enum { OURS, ECO };

static const char *sensor_type(const char *type, int spelling) {
    static const char *const types[][2] = {{"boolean", "BOOLEAN"}, {"number", "NUMERIC"}};
    for (size_t i = 0; type && i < sizeof types / sizeof *types; i++)
        if (strcasecmp(type, types[i][!spelling]) == 0)
            return types[i][spelling];
    return type;
}

/* ---- Reading ---- */

/* Code that starts on a line of its own keeps that line's indentation. */
static void read_body(bo_codec *codec, const bo_element *element, const char *text,
                      bo_pairs *bodies) {
    if (!text || bo_is_blank(text))
        return;
    const char *code = text + strspn(text, BO_BLANKS), *line = code;
    while (line > text && line[-1] != '\n')
        line--;
    if (line > text)
        code = line;
    const char *body = bo_copy(codec->work, code, bo_trimmed_length(code));
    *BO_APPEND(codec->work, *bodies) = (bo_pair){codec->target, body, element->line};
}

/* What sensors and actuators share. Returns the description. */
static const char *read_call(bo_codec *codec, bo_element *element, bo_pairs *bodies) {
    bo_work *work = codec->work;
    read_body(codec, element, bo_take_raw(work, element, BO_NS_NONE, "comando"), bodies);
    bo_pairs_sort(work, bodies);
    const bo_element *description = bo_take_child(work, element, BO_NS_INTERFACE, "descripcion");
    return description ? bo_clean(work, bo_element_text(work, description)) : NULL;
}

static void read_interface(bo_codec *codec, const bo_element *interface, bo_model *model) {
    bo_work *work = codec->work;
    const bo_element *list = bo_take_child(work, interface, BO_NS_INTERFACE, "sensores");
    BO_TAKE_EACH(item, work, list, BO_NS_INTERFACE, "sensor") {
        bo_sensor *sensor = BO_APPEND(work, model->sensors);
        bo_record_read(codec, item, &sensor_form, sensor);
        sensor->type = sensor_type(sensor->type, OURS);
        sensor->description = read_call(codec, item, &sensor->bodies);
    }
    list = bo_take_child(work, interface, BO_NS_INTERFACE, "actuadores");
    BO_TAKE_EACH(item, work, list, BO_NS_INTERFACE, "actuador") {
        bo_actuator *actuator = BO_APPEND(work, model->actuators);
        bo_record_read(codec, item, &actuator_form, actuator);
        actuator->description = read_call(codec, item, &actuator->bodies);
    }
}

static void *read_model(bo_codec *codec, bo_element *root) {
    bo_work *work = codec->work;
    bo_model *model = BO_NEW(work, bo_model);
    bo_record_read(codec, root, &model_form, model);
    codec->target = model->target ? model->target : DEFAULT_TARGET;
    read_interface(codec, bo_take_child(work, root, BO_NS_INTERFACE, "interfazJuego"), model);

    const bo_element *list = bo_take_child(work, root, BO_NS_PROPERTIES, "propiedades");
    BO_TAKE_EACH(item, work, list, BO_NS_PROPERTIES, "propiedad") {
        bo_record_read(codec, item, &property_form, BO_APPEND(work, model->properties));
    }
    list = bo_take_child(work, root, BO_NS_ACTIONS, "basicBehaviours");
    BO_TAKE_EACH(item, work, list, BO_NS_ACTIONS, "basicBehaviourDefinition") {
        bo_action *action = BO_APPEND(work, model->actions);
        bo_record_read(codec, item, &action_form, action);
        read_body(codec, item, bo_element_text(work, item), &action->bodies);
        bo_pairs_sort(work, &action->bodies);
    }
    return model;
}

/* ---- Building ---- */

/* A blank body goes in the extension, since in eCo it would be no body at all. */
static const char *eco_body(const bo_codec *codec, bo_pairs bodies) {
    const bo_pair *body = bo_pairs_find(bodies, codec->target);
    return body && !bo_is_blank(body->value) ? body->value : NULL;
}

static void build_call(bo_codec *codec, bo_element *element, const bo_form *form,
                       const void *record, const char *description, bo_pairs bodies) {
    bo_element *text = bo_element_add(codec->work, element, BO_NS_INTERFACE, "descripcion");
    text->optional = true;
    text->text = description;
    bo_record_build(codec, element, form, record);
    bo_element_set(codec->work, element, BO_NS_NONE, "comando", eco_body(codec, bodies));
}

static void build_interface(bo_codec *codec, bo_element *interface, const bo_model *model) {
    bo_work *work = codec->work;
    bo_element *list = bo_element_add(work, interface, BO_NS_INTERFACE, "sensores");
    for (size_t i = 0; i < model->sensors.count; i++) {
        bo_sensor sensor = model->sensors.items[i];
        sensor.type = sensor_type(sensor.type, ECO);
        build_call(codec, bo_element_add(work, list, BO_NS_INTERFACE, "sensor"), &sensor_form,
                   &sensor, sensor.description, sensor.bodies);
    }
    list = bo_element_add(work, interface, BO_NS_INTERFACE, "actuadores");
    for (size_t i = 0; i < model->actuators.count; i++) {
        const bo_actuator *actuator = &model->actuators.items[i];
        build_call(codec, bo_element_add(work, list, BO_NS_INTERFACE, "actuador"), &actuator_form,
                   actuator, actuator->description, actuator->bodies);
    }
}

static void build_model(bo_codec *codec, bo_element *root, const void *source) {
    bo_work *work = codec->work;
    const bo_model *model = source;
    codec->target = model->target ? model->target : DEFAULT_TARGET;
    build_interface(codec, bo_element_add(work, root, BO_NS_INTERFACE, "interfazJuego"), model);

    bo_element *list = bo_element_add(work, root, BO_NS_PROPERTIES, "propiedades");
    for (size_t i = 0; i < model->properties.count; i++)
        bo_record_build(codec, bo_element_add(work, list, BO_NS_PROPERTIES, "propiedad"),
                        &property_form, &model->properties.items[i]);
    list = bo_element_add(work, root, BO_NS_ACTIONS, "basicBehaviours");
    for (size_t i = 0; i < model->actions.count; i++) {
        const bo_action *action = &model->actions.items[i];
        bo_element *item = bo_element_add(work, list, BO_NS_ACTIONS, "basicBehaviourDefinition");
        const char *body = eco_body(codec, action->bodies);
        item->text = body ? bo_format(work, "\n%s", body) : NULL;
        bo_record_build(codec, item, &action_form, action);
    }
    bo_record_build(codec, root, &model_form, model);
}

const bo_file_kind bo_model_file = {&bo_model_shape, BO_NS_GAME, "modeloJuego", read_model,
                                    build_model};
