#include "take.h"

#include "model/shape.h"
#include "model/text.h"

#include <string.h>
#include <strings.h>

static bo_element *take_from(bo_work *work, bo_element *found, bo_space space, const char *tag) {
    while (found && !bo_element_is(found, space, tag))
        found = found->next;
    if (found) {
        found->read = true;
        work->place.line = found->line;
    }
    return found;
}

bo_element *bo_take_child(bo_work *work, const bo_element *parent, bo_space space,
                          const char *tag) {
    return parent ? take_from(work, parent->first, space, tag) : NULL;
}

bo_element *bo_take_next(bo_work *work, const bo_element *element) {
    return take_from(work, element->next, element->space, element->tag);
}

/* Only an attribute that is still unread can be a slip for this one. */
static void note_missed(bo_work *work, bo_element *element, const char *name) {
    const bo_attribute *unread = element->attributes;
    while (unread && unread->read)
        unread = unread->next;
    if (!unread || !element->parsed)
        return;
    if (!element->missed)
        element->missed = (const char **)bo_alloc(work, BO_MAX_MISSED, sizeof name);
    size_t i = 0;
    while (i < BO_MAX_MISSED && element->missed[i])
        i++;
    if (i < BO_MAX_MISSED)
        element->missed[i] = name;
}

const char *bo_take_raw(bo_work *work, bo_element *element, bo_space space, const char *name) {
    work->place.line = element->line;
    bo_attribute *attribute = bo_element_attribute(element, space, name);
    if (!attribute) {
        note_missed(work, element, name);
        return NULL;
    }
    attribute->read = true;
    return attribute->value;
}

const char *bo_take_text(bo_work *work, bo_element *element, bo_space space, const char *name) {
    return bo_clean(work, bo_take_raw(work, element, space, name));
}

void bo_raise_missing(bo_work *work, const bo_element *element, const char *name) {
    bo_guess guess = {.wrong = name};
    for (const bo_attribute *other = element->attributes; other; other = other->next)
        if (!other->read)
            bo_guess_offer(&guess, other->name);
    work->place.line = element->line;
    bo_raise(work, BO_ERROR_INVALID, "<%s> has no '%s' (%s)", element->tag, name,
             guess.best ? bo_format(work, "is '%s' misspelt?", guess.best) : "give it one");
}

const char *bo_take_required(bo_work *work, bo_element *element, const char *name) {
    const char *text = bo_take_text(work, element, BO_NS_NONE, name);
    if (!text)
        bo_raise_missing(work, element, name);
    return text;
}

bool bo_take_flag(bo_work *work, bo_element *element, bo_space space, const char *name) {
    const char *text = bo_take_text(work, element, space, name);
    if (!text || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return false;
    if (strcasecmp(text, "true") != 0 && strcmp(text, "1") != 0)
        bo_raise(work, BO_ERROR_INVALID, "'%s' cannot be '%s' (write true or false)", name, text);
    return true;
}

bo_optional bo_take_number(bo_work *work, bo_element *element, bo_space space, const char *name) {
    const char *text = bo_take_text(work, element, space, name);
    bo_optional number = {.given = text != NULL};
    if (text && !bo_number_read_typed(work, text, &number.value))
        bo_raise(work, BO_ERROR_INVALID, "'%s' cannot be '%s' (write a number, such as 2.5)", name,
                 text);
    return number;
}

const char *bo_take_value(bo_work *work, bo_element *element, const char *name) {
    const char *text = bo_take_text(work, element, BO_NS_NONE, name);
    double number = 0;
    if (!text)
        return NULL;
    if (bo_number_read_typed(work, text, &number))
        return bo_number_write(number, bo_alloc(work, BO_NUMBER_SIZE, 1));
    if (strcasecmp(text, "true") == 0)
        return "true";
    return strcasecmp(text, "false") == 0 ? "false" : text;
}

/* ---- What was not taken ---- */

static const char *const eco_tags[] = {"compCompuesto",
                                       "compAtomico",
                                       "listaPropiedades",
                                       "propiedad",
                                       "nodos",
                                       "nodo",
                                       "vista",
                                       "basicBehaviour",
                                       "aristas",
                                       "arista",
                                       "disyuncion",
                                       "conjuncion",
                                       "llamadaSensor",
                                       "modeloJuego",
                                       "interfazJuego",
                                       "sensores",
                                       "sensor",
                                       "actuadores",
                                       "actuador",
                                       "descripcion",
                                       "propiedades",
                                       "basicBehaviours",
                                       "basicBehaviourDefinition",
                                       NULL};

static void offer_all(bo_guess *guess, const char *const *words) {
    for (; *words; words++)
        bo_guess_offer(guess, *words);
}

static void offer_our_tags(bo_guess *guess) {
    for (const bo_shape *const *shape = bo_shapes; *shape; shape++)
        for (const bo_field *field = (*shape)->fields; field->name; field++)
            bo_guess_offer(guess, field->tag);
    bo_guess_offer(guess, "when");
    offer_all(guess, bo_kind_words);
}

static void check_attribute(bo_work *work, const bo_element *element,
                            const bo_attribute *attribute) {
    bool ours = attribute->space == BO_NS_EXTENSION ||
                (attribute->space == BO_NS_NONE && element->space == BO_NS_EXTENSION);
    bo_guess guess = {.wrong = attribute->name};
    for (size_t i = 0; element->missed && i < BO_MAX_MISSED; i++)
        bo_guess_offer(&guess, element->missed[i]);
    if (!ours && !guess.best)
        return;
    work->place.line = element->line;
    bo_raise(work, BO_ERROR_INVALID, "<%s> takes no attribute '%s' (%s)", element->tag,
             attribute->name,
             bo_guess_is_exact(&guess) ? "check its namespace prefix"
                                       : bo_guess_advice(work, &guess, "remove it"));
}

static void check_child(bo_work *work, const bo_element *parent, const bo_element *child) {
    bool ours = child->space == BO_NS_EXTENSION;
    bo_guess among_eco = {.wrong = child->tag}, among_ours = among_eco;
    offer_all(&among_eco, eco_tags);
    offer_our_tags(&among_ours);
    bo_guess guess = ours ? among_ours : among_eco;
    work->place.line = child->line;
    if (bo_guess_is_exact(&among_eco) || bo_guess_is_exact(&among_ours))
        bo_raise(work, BO_ERROR_INVALID,
                 "this <%s> does not belong in <%s> (check its place and its namespace prefix, "
                 "and that it is not one too many)",
                 child->tag, parent->tag);
    for (const bo_field *field = bo_node_shape.fields; ours && field->name; field++)
        if (field->role && strcmp(field->name, child->tag) == 0)
            bo_raise(work, BO_ERROR_INVALID,
                     "unknown element <%s> (write it as an attribute of its node)", child->tag);
    if (ours || guess.best)
        bo_raise(work, BO_ERROR_INVALID, "unknown element <%s> (%s)", child->tag,
                 bo_guess_advice(work, &guess, "remove it"));
}

void bo_check_rest(bo_work *work, const bo_element *element) {
    for (const bo_attribute *attribute = element->attributes; attribute;
         attribute = attribute->next)
        if (!attribute->read && attribute->space != BO_NS_FOREIGN)
            check_attribute(work, element, attribute);
    for (const bo_element *child = element->first; child; child = child->next) {
        if (child->read)
            bo_check_rest(work, child);
        else if (child->space != BO_NS_FOREIGN)
            check_child(work, element, child);
    }
}
