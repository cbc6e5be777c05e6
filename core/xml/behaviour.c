/* Behaviour files, and their states. */
#include "form.h"

#include "model/expr.h"
#include "model/part.h"
#include "model/text.h"

#define NAMED                                                                                      \
    {"name", "nombre", true}, {                                                                    \
        "description", "descripcion", true                                                         \
    }

static const bo_form behaviour_form = {
    &bo_behaviour_shape,
    (const bo_alias[]){NAMED, {.field = "properties"}, {.field = "transitions"}, {0}}};

/* Of the compAtomico or compCompuesto in a nodo. */
static const bo_form state_form = {&bo_state_shape, (const bo_alias[]){NAMED,
                                                                       {.field = "id"},
                                                                       {.field = "initial"},
                                                                       {.field = "x"},
                                                                       {.field = "y"},
                                                                       {.field = "properties"},
                                                                       {.field = "actions"},
                                                                       {.field = "transitions"},
                                                                       {0}}};

/* ---- Reading ---- */

static _Noreturn void refuse_size(bo_work *work, const bo_element *root, int most,
                                  const char *what) {
    const bo_attribute *given = bo_element_attribute(root, BO_NS_NONE, "nombre");
    const char *name = bo_clean(work, given ? given->value : NULL);
    bo_raise(work, BO_ERROR_LIMIT, BO_TOO_LARGE, name ? name : "", most, what, "split it up");
}

void bo_parts_tally(bo_work *work, const bo_element *root, const bo_element *element,
                    size_t *parts) {
    if (root->space != BO_NS_BEHAVIOUR)
        return;
    if (element->space == BO_NS_EXTENSION)
        *parts += bo_word_index(bo_kind_words, element->tag) >= 0;
    else if (bo_element_is(element, BO_NS_BEHAVIOUR, "nodo")) /* the first brings its machine */
        *parts += *parts == 0 ? 2 : 1;
    else
        *parts += bo_element_is(element, BO_NS_BEHAVIOUR, "basicBehaviour");
    if (*parts > BO_MAX_PARTS)
        refuse_size(work, root, BO_MAX_PARTS, BO_PARTS_IN_WORDS);
}

typedef struct tally {
    const bo_element *root;
    const char *text;
    size_t terms;
} tally;

static void count_terms(bo_work *work, void *context) {
    tally *t = context;
    t->terms += (size_t)bo_expr_parse(work, t->text)->size;
}

/* What does not parse counts for nothing, and is for the linker to report. */
static void tally_text(bo_work *work, tally *t, const char *text) {
    bo_error fault;
    t->text = text;
    if (text && bo_work_alone(count_terms, t, NULL, &fault) == BO_ERROR_MEMORY)
        bo_raise_memory(work);
}

static void tally_element(bo_work *work, tally *t, const bo_element *element) {
    t->terms += bo_element_is(element, BO_NS_BEHAVIOUR, "arista");
    if (bo_element_is(element, BO_NS_EXTENSION, "when"))
        tally_text(work, t, element->text);
    const bo_attribute *given = element->space == BO_NS_EXTENSION ? element->attributes : NULL;
    for (; given; given = given->next)
        for (const bo_field *field = bo_node_shape.fields; field->name; field++)
            if (field->expression && given->space == BO_NS_NONE &&
                bo_same_name(field->name, given->name))
                tally_text(work, t, given->value);
    work->place.line = element->line;
    if (t->terms > BO_MAX_SPENT)
        refuse_size(work, t->root, BO_MAX_SPENT, BO_TERMS_IN_WORDS);
    for (const bo_element *child = element->first; child; child = child->next)
        tally_element(work, t, child);
}

void bo_terms_tally(bo_work *work, const bo_element *root, size_t bytes) {
    if (root->space == BO_NS_BEHAVIOUR && bytes > BO_MAX_SPENT) /* a term takes a byte or more */
        tally_element(work, &(tally){.root = root}, root);
}

static bo_pairs read_properties(bo_work *work, const bo_element *parent) {
    bo_pairs pairs = {0};
    const bo_element *list = bo_take_child(work, parent, BO_NS_BEHAVIOUR, "listaPropiedades");
    BO_TAKE_EACH(item, work, list, BO_NS_BEHAVIOUR, "propiedad") {
        const char *name = bo_take_required(work, item, "nombre");
        const char *value = bo_take_value(work, item, "valor");
        if (!value && !bo_element_attribute(item, BO_NS_NONE, "valor"))
            bo_raise_missing(work, item, "valor");
        *BO_APPEND(work, pairs) = (bo_pair){name, value ? value : "", item->line};
    }
    bo_pairs_sort(work, &pairs);
    return pairs;
}

void bo_state_read(bo_codec *codec, bo_element *nodo, bo_state *state) {
    bo_work *work = codec->work;
    state->initial = bo_take_flag(work, nodo, BO_NS_NONE, "inicial");
    bo_element *view = bo_take_child(work, nodo, BO_NS_BEHAVIOUR, "vista");
    if (view) {
        state->x = bo_take_number(work, view, BO_NS_NONE, "x");
        state->y = bo_take_number(work, view, BO_NS_NONE, "y");
    }
    bo_element *content = bo_take_child(work, nodo, BO_NS_BEHAVIOUR, "compAtomico");
    if (!content)
        content = bo_take_child(work, nodo, BO_NS_BEHAVIOUR, "compCompuesto");
    if (content) {
        state->properties = read_properties(work, content);
        state->actions = bo_nodes_read(codec, content);
        bo_record_read(codec, content, &state_form, state);
    }
    state->line = nodo->line;
    state->origin = bo_origin_read(codec, nodo);
}

static void *read_behaviour(bo_codec *codec, bo_element *root) {
    bo_behaviour *behaviour = BO_NEW(codec->work, bo_behaviour);
    behaviour->properties = read_properties(codec->work, root);
    bo_record_read(codec, root, &behaviour_form, behaviour);
    return behaviour;
}

/* ---- Building ---- */

static void build_properties(bo_work *work, bo_element *parent, bo_pairs pairs) {
    bo_element *list = bo_element_add(work, parent, BO_NS_BEHAVIOUR, "listaPropiedades");
    list->optional = true;
    for (size_t i = 0; i < pairs.count; i++) {
        bo_element *item = bo_element_add(work, list, BO_NS_BEHAVIOUR, "propiedad");
        bo_element_set(work, item, BO_NS_NONE, "nombre", pairs.items[i].key);
        bo_element_set(work, item, BO_NS_NONE, "valor", pairs.items[i].value);
    }
}

void bo_state_build(bo_codec *codec, bo_element *nodo, const bo_state *state) {
    bo_work *work = codec->work;
    nodo->origin = state->origin;
    bo_element_set(work, nodo, BO_NS_NONE, "inicial", state->initial ? "true" : "false");
    bool composite = state->level.states.count || state->level.transitions.count;
    bo_element *content =
        bo_element_add(work, nodo, BO_NS_BEHAVIOUR, composite ? "compCompuesto" : "compAtomico");
    build_properties(work, content, state->properties);
    bo_nodes_build(codec, content, state->actions);
    bo_record_build(codec, content, &state_form, state);

    bo_element *view = bo_element_add(work, nodo, BO_NS_BEHAVIOUR, "vista");
    view->optional = true;
    bo_element_set(work, view, BO_NS_NONE, "x", bo_number_text(work, state->x));
    bo_element_set(work, view, BO_NS_NONE, "y", bo_number_text(work, state->y));
}

static void build_behaviour(bo_codec *codec, bo_element *root, const void *model) {
    const bo_behaviour *behaviour = model;
    for (size_t i = 0; i < behaviour->variables.count; i++)
        if (behaviour->variables.items[i].name)
            *bo_names_at(codec->work, &codec->variables, behaviour->variables.items[i].name) = 0;
    for (size_t i = 0; i < behaviour->constants.count; i++)
        if (behaviour->constants.items[i].name)
            *bo_names_at(codec->work, &codec->variables, behaviour->constants.items[i].name) = 0;
    build_properties(codec->work, root, behaviour->properties);
    bo_record_build(codec, root, &behaviour_form, behaviour);
}

const bo_file_kind bo_behaviour_file = {&bo_behaviour_shape, BO_NS_BEHAVIOUR, "compCompuesto",
                                        read_behaviour, build_behaviour};
