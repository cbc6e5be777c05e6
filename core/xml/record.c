/* Whole structs, with the fields that are elements of the extension. */
#include "form.h"

#include "model/text.h"

#include <string.h>

static const bo_form node_form = {
    &bo_node_shape, (const bo_alias[]){{.field = "kind"}, {.field = "transitions"}, {0}}};
static const bo_form action_form = {
    &bo_node_shape,
    (const bo_alias[]){{.field = "kind"}, {.field = "action", .attribute = "name"}, {0}}};

static const char *key_attribute(const bo_field *field) {
    if (field->key)
        return field->key;
    return field->type == BO_FIELD_CODE ? "target" : "name";
}

/* ---- Reading ---- */

bo_nodes bo_nodes_read(bo_codec *codec, const bo_element *parent) {
    bo_nodes nodes = {0};
    for (bo_element *child = parent ? parent->first : NULL; child; child = child->next) {
        bool in_eco = parent->space != BO_NS_EXTENSION;
        bool basic = in_eco && bo_element_is(child, BO_NS_BEHAVIOUR, "basicBehaviour");
        int kind = child->space == BO_NS_EXTENSION ? bo_word_index(bo_kind_words, child->tag) : -1;
        if (kind < 0 && !basic)
            continue;
        codec->work->place.line = child->line;
        if (in_eco && kind == BO_ACTION)
            bo_raise(codec->work, BO_ERROR_INVALID,
                     "<action> does not belong in <%s> (write <basicBehaviour name=\"...\"/>)",
                     parent->tag);
        child->read = true;
        bo_node *node = BO_APPEND(codec->work, nodes);
        node->kind = basic ? BO_ACTION : (bo_kind)kind;
        bo_record_read(codec, child, basic ? &action_form : &node_form, node);
    }
    return nodes;
}

static bo_node *read_one(bo_codec *codec, const bo_element *holder) {
    bo_nodes nodes = bo_nodes_read(codec, holder);
    if (nodes.count > 1) {
        codec->work->place.line = nodes.items[1].line;
        bo_raise(codec->work, BO_ERROR_INVALID,
                 "<%s> holds more than one node (put them in a sequence)", holder->tag);
    }
    return nodes.items;
}

static void read_pairs(bo_work *work, bo_element *parent, const bo_field *field, bo_pairs *pairs) {
    BO_TAKE_EACH(item, work, parent, BO_NS_EXTENSION, field->tag) {
        bo_pair pair = {bo_take_required(work, item, key_attribute(field)), NULL, item->line};
        if (field->type == BO_FIELD_CODE) {
            pair.value = bo_element_text(work, item);
        } else if (field->type == BO_FIELD_REASONS) { /* `check` asks for one that is missing */
            const char *reason = bo_take_text(work, item, BO_NS_NONE, field->text);
            pair.value = reason ? reason : "";
        } else {
            const char *value = bo_take_raw(work, item, BO_NS_NONE, "value");
            if (!value)
                bo_raise_missing(work, item, "value");
            pair.value = bo_normalise(work, value, strlen(value));
        }
        *BO_APPEND(work, *pairs) = pair;
    }
    bo_pairs_sort(work, pairs);
}

static void read_list(bo_codec *codec, bo_element *parent, const bo_field *field, void *member) {
    const bo_form form = {.shape = field->shape};
    size_t size = field->shape->size;
    bo_any_list list = {0};
    BO_TAKE_EACH(item, codec->work, parent, BO_NS_EXTENSION, field->tag) {
        list.items = bo_grow(codec->work, list.items, list.count, size);
        bo_record_read(codec, item, &form, (char *)list.items + size * list.count++);
    }
    memcpy(member, &list, sizeof list);
}

static void read_elements(bo_codec *codec, bo_element *element, const bo_field *field,
                          void *member) {
    bo_work *work = codec->work;
    if (field->shape == &bo_state_shape) {
        bo_level_read(codec, element, member); /* the states are a level's first member */
    } else if (field->type == BO_FIELD_ONE) {
        *(bo_node **)member =
            read_one(codec, bo_take_child(work, element, BO_NS_EXTENSION, field->tag));
    } else if (field->shape == &bo_node_shape) {
        if (field->tag)
            element = bo_take_child(work, element, BO_NS_EXTENSION, field->tag);
        *(bo_nodes *)member = bo_nodes_read(codec, element);
    } else if (field->type == BO_FIELD_LIST) {
        read_list(codec, element, field, member);
    } else if (field->type == BO_FIELD_TEXTS) {
        BO_TAKE_EACH(item, work, element, BO_NS_EXTENSION, field->tag) {
            *BO_APPEND(work, *(bo_texts *)member) = bo_take_required(work, item, "name");
        }
    } else {
        read_pairs(work, element, field, member);
    }
}

const bo_origin *bo_origin_read(bo_codec *codec, bo_element *element) {
    if (!element->parsed)
        return element->origin;
    element->part = true;
    bo_origin *origin = BO_NEW(codec->work, bo_origin);
    *origin = (bo_origin){
        .bytes = codec->source.data, .size = codec->source.size, .element = element->number};
    return origin;
}

/* The value of a declaration, spelt as we would. A symbol's blanks and commas are its own. */
static const char *read_typed(bo_work *work, bo_element *element, const char *name, bo_type type,
                              const char *written) {
    const char *text = type == BO_TYPE_SYMBOL ? written : bo_take_value(work, element, name);
    double lanes[3];
    int width = text && bo_type_width(type) ? bo_vector_read(text, lanes) : 0;
    for (int i = 0; i < width; i++) {
        const char *lane = bo_number_text(work, (bo_optional){true, lanes[i]});
        text = i ? bo_format(work, "%s %s", text, lane) : lane;
    }
    return text;
}

static bo_type type_of(const char *value) {
    double lanes[3];
    if (!value || bo_number_read(value, lanes))
        return BO_TYPE_NUMBER;
    if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
        return BO_TYPE_BOOLEAN;
    int width = bo_vector_read(value, lanes);
    return width == 2 ? BO_TYPE_VEC2 : width == 3 ? BO_TYPE_VEC3 : BO_TYPE_SYMBOL;
}

void bo_record_read(bo_codec *codec, bo_element *element, const bo_form *form, void *record) {
    if (form->shape != &bo_state_shape) /* whose element is the nodo around this one */
        BO_ORIGIN(form->shape, record) = bo_origin_read(codec, element);
    BO_LINE(form->shape, record) = element->line;
    for (const bo_field *field = form->shape->fields; field->name; field++) {
        if (!bo_field_applies(field, record))
            continue;
        const bo_alias *alias = bo_form_alias(form, field->name);
        void *member = (char *)record + field->offset;
        if (alias && !alias->attribute)
            continue;
        if (!bo_attribute_read(codec->work, element, alias, field, member) && element->first)
            read_elements(codec, element, field, member);
    }
    if (form->shape == &bo_variable_shape || form->shape == &bo_parameter_shape) {
        bo_variable *variable = record;
        variable->initial =
            read_typed(codec->work, element, "default", variable->type, variable->initial);
    } else if (form->shape == &bo_constant_shape) {
        bo_constant *constant = record;
        if (!bo_take_text(codec->work, element, BO_NS_NONE, "type"))
            constant->type = type_of(bo_take_value(codec->work, element, "value"));
        constant->value =
            read_typed(codec->work, element, "value", constant->type, constant->value);
    }
}

/* ---- Building ---- */

void bo_nodes_build(bo_codec *codec, bo_element *parent, bo_nodes nodes) {
    for (size_t i = 0; i < nodes.count; i++) {
        const bo_node *node = &nodes.items[i];
        bool basic = parent->space != BO_NS_EXTENSION && node->kind == BO_ACTION;
        bo_element *element =
            basic ? bo_element_add(codec->work, parent, BO_NS_BEHAVIOUR, "basicBehaviour")
                  : bo_element_add(codec->work, parent, BO_NS_EXTENSION, bo_kind_words[node->kind]);
        element->step = true;
        bo_record_build(codec, element, basic ? &action_form : &node_form, node);
    }
}

static bo_element *add_item(bo_work *work, bo_element *parent, const bo_field *field) {
    return bo_element_add(work, parent, BO_NS_EXTENSION, field->tag);
}

static void build_pairs(bo_codec *codec, bo_element *parent, const bo_field *field,
                        bo_pairs pairs) {
    for (size_t i = 0; i < pairs.count; i++) {
        const bo_pair *pair = &pairs.items[i];
        bool eco_holds_it = strcmp(field->name, "bodies") == 0 &&
                            strcmp(pair->key, codec->target) == 0 && !bo_is_blank(pair->value);
        if (eco_holds_it)
            continue;
        bo_element *item = add_item(codec->work, parent, field);
        bo_element_set(codec->work, item, BO_NS_NONE, key_attribute(field), pair->key);
        item->verbatim = field->type == BO_FIELD_CODE;
        if (item->verbatim)
            item->text = pair->value;
        else
            bo_element_set(codec->work, item, BO_NS_NONE, field->text ? field->text : "value",
                           pair->value);
    }
}

static void build_nodes(bo_codec *codec, bo_element *parent, const bo_field *field,
                        bo_nodes nodes) {
    if (field->tag) {
        parent = bo_element_add(codec->work, parent, BO_NS_EXTENSION, field->tag);
        parent->optional = true;
    }
    bo_nodes_build(codec, parent, nodes);
}

static void build_elements(bo_codec *codec, bo_element *element, const bo_field *field,
                           const void *member) {
    bo_work *work = codec->work;
    if (field->shape == &bo_state_shape) {
        bo_level_build(codec, element, member);
    } else if (field->type == BO_FIELD_ONE) {
        bo_node *node = *(bo_node *const *)member;
        build_nodes(codec, element, field, (bo_nodes){node, node != NULL});
    } else if (field->shape == &bo_node_shape) {
        build_nodes(codec, element, field, *(const bo_nodes *)member);
    } else if (field->type == BO_FIELD_LIST) {
        const bo_form form = {.shape = field->shape};
        bo_any_list list;
        memcpy(&list, member, sizeof list);
        for (size_t i = 0; i < list.count; i++)
            bo_record_build(codec, add_item(work, element, field), &form,
                            (const char *)list.items + field->shape->size * i);
    } else if (field->type == BO_FIELD_TEXTS) {
        const bo_texts *texts = member;
        for (size_t i = 0; i < texts->count; i++)
            bo_element_set(work, add_item(work, element, field), BO_NS_NONE, "name",
                           texts->items[i]);
    } else {
        build_pairs(codec, element, field, *(const bo_pairs *)member);
    }
}

void bo_record_build(bo_codec *codec, bo_element *element, const bo_form *form,
                     const void *record) {
    element->line = BO_LINE(form->shape, record);
    element->whole = form->shape == &bo_constant_shape; /* its value may stand for its type */
    if (form->shape != &bo_state_shape)
        element->origin = BO_ORIGIN(form->shape, record);
    for (const bo_field *field = form->shape->fields; field->name; field++) {
        if (!bo_field_applies(field, record))
            continue;
        const bo_alias *alias = bo_form_alias(form, field->name);
        const void *member = (const char *)record + field->offset;
        if (alias && !alias->attribute)
            continue;
        codec->work->place.line = element->line;
        if (!bo_attribute_build(codec->work, element, alias, field, member))
            build_elements(codec, element, field, member);
    }
}
