/* One level of a machine. A file joins states by id, and the model by a key or a path of keys. */
#include "form.h"

#include "condition.h"
#include "model/text.h"

#include <string.h>

static const bo_form transition_form = {&bo_transition_shape,
                                        (const bo_alias[]){{.field = "id"},
                                                           {.field = "from"},
                                                           {.field = "to"},
                                                           {.field = "when"},
                                                           {"description", "descripcion", true},
                                                           {0}}};

/* One end of a transition: eCo's attribute holds an id, and ours any other text. */
typedef struct end {
    const char *eco, *ours;
} end;

static const end source = {"origen", "from"}, target = {"destino", "to"};

static bool is_top(const bo_element *holder) {
    return holder->depth == 1 || !bo_element_is_content(holder);
}

/* ---- Reading ---- */

static const char *read_end(bo_work *work, bo_element *arista, end which, bo_tier *tier) {
    const char *id = bo_take_text(work, arista, BO_NS_NONE, which.eco);
    const char *text = bo_take_text(work, arista, BO_NS_EXTENSION, which.ours);
    if (id && text)
        bo_raise(work, BO_ERROR_INVALID, "<arista> has both '%s' and '%s' (keep one)", which.eco,
                 which.ours);
    if (id)
        text = bo_join(work, "#", id);
    ptrdiff_t position = id ? bo_tier_find(tier, text).position : BO_NO_STATE;
    return position < 0 ? text : bo_tier_key(work, tier, (size_t)position);
}

static void read_transition(bo_codec *codec, bo_element *arista, bo_tier *tier,
                            bo_transition *transition) {
    bo_work *work = codec->work;
    transition->id = bo_take_text(work, arista, BO_NS_NONE, "id");
    transition->from = read_end(work, arista, source, tier);
    transition->to = read_end(work, arista, target, tier);
    bool internal = bo_take_flag(work, arista, BO_NS_EXTENSION, "internal");
    if (!transition->from)
        bo_raise_missing(work, arista, source.eco);
    if (!transition->to && !internal)
        bo_raise_missing(work, arista, target.eco);
    if (transition->to && internal)
        bo_raise(work, BO_ERROR_INVALID, "an internal transition has no target (remove either)");
    transition->when = bo_condition_read(work, arista);
    bo_record_read(codec, arista, &transition_form, transition);
}

/* A path of ids can be followed only once the whole machine is read. */
static void name_targets(bo_work *work, bo_tier *tier) {
    const bo_level *level = tier->level;
    for (size_t i = 0; i < level->transitions.count; i++) {
        const char **to = &level->transitions.items[i].to;
        if (*to && strncmp(*to, "/#", 2) == 0)
            *to = bo_tier_respell(work, tier, *to, false);
        bo_texts also = level->transitions.items[i].also;
        for (size_t j = 0; j < also.count; j++)
            if (also.items[j][also.items[j][0] == '/'] == '#')
                also.items[j] = bo_tier_respell(work, tier, also.items[j], false);
    }
    for (size_t i = 0; i < level->states.count; i++)
        if (bo_tier_inner(work, tier, i))
            name_targets(work, tier->inner[i]);
}

void bo_level_read(bo_codec *codec, const bo_element *parent, bo_level *level) {
    bo_work *work = codec->work;
    const bo_element *nodos = bo_take_child(work, parent, BO_NS_BEHAVIOUR, "nodos");
    BO_TAKE_EACH(nodo, work, nodos, BO_NS_BEHAVIOUR, "nodo") {
        bo_state *state = BO_APPEND(work, level->states);
        state->id = bo_take_required(work, nodo, "id");
        bo_state_read(codec, nodo, state);
    }
    bo_tier *tier = bo_tier_top(work, level);
    const bo_element *aristas = bo_take_child(work, parent, BO_NS_BEHAVIOUR, "aristas");
    BO_TAKE_EACH(arista, work, aristas, BO_NS_BEHAVIOUR, "arista") {
        read_transition(codec, arista, tier, BO_APPEND(work, level->transitions));
    }
    if (is_top(parent))
        name_targets(work, tier);
}

/* ---- Building ---- */

/* As in eCo, the states and the transitions of a level draw on one series of ids. */
typedef struct numbering {
    bo_names taken;
    size_t last;
} numbering;

static bool claim(bo_work *work, numbering *ids, const char *id) {
    if (!id)
        return false;
    ptrdiff_t *taken = bo_names_at(work, &ids->taken, id);
    bool was_free = *taken < 0;
    *taken = 0;
    return was_free;
}

static const char *fresh_id(bo_work *work, numbering *ids) {
    const char *id = NULL;
    while (!claim(work, ids, id))
        id = bo_format(work, "%zu", ++ids->last);
    return id;
}

static const char *id_in(const char *key) {
    return key && key[0] == '#' && key[1] ? key + 1 : NULL;
}

/* The id of each state. One that has none gets its position if that is free, since "#2" is what
 * the model calls it. Ids that lead nowhere are never handed out otherwise. */
static const char **number_states(bo_work *work, const bo_level *level, numbering *ids) {
    size_t count = ids->last = level->states.count;
    const char **numbers = (const char **)bo_alloc(work, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = bo_clean(work, level->states.items[i].id);
        claim(work, ids, numbers[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const char *position = numbers[i] ? NULL : bo_format(work, "%zu", i + 1);
        if (claim(work, ids, position))
            numbers[i] = position;
    }
    for (size_t i = 0; i < level->transitions.count; i++) {
        const bo_transition *transition = &level->transitions.items[i];
        claim(work, ids, transition->id);
        claim(work, ids, id_in(transition->from));
        claim(work, ids, id_in(transition->to));
        for (size_t j = 0; j < transition->also.count; j++)
            claim(work, ids, id_in(transition->also.items[j]));
    }
    for (size_t i = 0; i < count; i++)
        if (!numbers[i])
            numbers[i] = fresh_id(work, ids);
    return numbers;
}

static void build_end(bo_work *work, bo_element *arista, end which, const char *key, bo_tier *tier,
                      const char **numbers) {
    bool any = key && key[0] == '*' && !key[1];
    ptrdiff_t position = key && !any ? bo_tier_find(tier, key).position : BO_NO_STATE;
    const char *id = position >= 0 ? numbers[position] : NULL;
    if (position == BO_NO_STATE && id_in(key) && !strchr(key, '/'))
        id = id_in(key);
    if (id)
        bo_element_set(work, arista, BO_NS_NONE, which.eco, id);
    else
        bo_element_set(work, arista, BO_NS_EXTENSION, which.ours, key);
}

/* Further targets, by ids. */
static bo_texts number_targets(bo_work *work, bo_texts keys, bo_tier *tier, const char **numbers) {
    bo_texts spelt = {0};
    for (size_t i = 0; i < keys.count; i++) {
        const char *key = bo_tier_respell(work, tier, keys.items[i], true);
        ptrdiff_t sibling = bo_tier_find(tier, key).position;
        *BO_APPEND(work, spelt) = sibling >= 0 ? bo_join(work, "#", numbers[sibling]) : key;
    }
    return spelt;
}

void bo_level_build(bo_codec *codec, bo_element *parent, const bo_level *level) {
    bo_work *work = codec->work;
    bo_spot state = codec->state;
    bo_tier *tier = is_top(parent) ? bo_tier_top(work, level)
                                   : bo_tier_inner(work, state.tier, (size_t)state.position);
    numbering ids = {0};
    const char **numbers = number_states(work, level, &ids);
    bo_element *nodos = bo_element_add(work, parent, BO_NS_BEHAVIOUR, "nodos");
    bo_element *aristas = bo_element_add(work, parent, BO_NS_BEHAVIOUR, "aristas");
    nodos->optional = aristas->optional = !level->states.count && !level->transitions.count;

    for (size_t i = 0; i < level->states.count; i++) {
        work->place.line = level->states.items[i].line;
        bo_element *nodo = bo_element_add(work, nodos, BO_NS_BEHAVIOUR, "nodo");
        bo_element_set(work, nodo, BO_NS_NONE, "id", numbers[i]);
        codec->state = (bo_spot){tier, (ptrdiff_t)i, NULL};
        bo_state_build(codec, nodo, &level->states.items[i]);
    }
    codec->state = state;
    for (size_t i = 0; i < level->transitions.count; i++) {
        const bo_transition *transition = &level->transitions.items[i];
        work->place.line = transition->line;
        bo_element *arista = bo_element_add(work, aristas, BO_NS_BEHAVIOUR, "arista");
        const char *id = bo_clean(work, transition->id);
        if (!id && !codec->unnumbered)
            id = fresh_id(work, &ids);
        bo_element_set(work, arista, BO_NS_NONE, "id", id);
        build_end(work, arista, source, transition->from, tier, numbers);
        const char *to = transition->to;
        if (to && !codec->literal && bo_tier_find(tier, to).position == BO_NO_STATE)
            to = bo_tier_respell(work, tier, to, true);
        build_end(work, arista, target, to, tier, numbers);
        bo_element_set(work, arista, BO_NS_EXTENSION, "internal", transition->to ? NULL : "true");
        bo_condition_build(codec, arista, transition->when);
        bo_transition rest = *transition;
        if (!codec->literal)
            rest.also = number_targets(work, transition->also, tier, numbers);
        bo_record_build(codec, arista, &transition_form, &rest);
    }
}
