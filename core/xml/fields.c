/* The fields that are one attribute. */
#include "form.h"

#include "model/text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

const bo_alias *bo_form_alias(const bo_form *form, const char *field) {
    for (const bo_alias *alias = form->aliases; alias && alias->field; alias++)
        if (bo_same_name(alias->field, field))
            return alias;
    return NULL;
}

/* Our attributes need a prefix only on eCo's elements. */
static bo_space space_of(const bo_element *element, const bo_alias *alias) {
    return alias || element->space == BO_NS_EXTENSION ? BO_NS_NONE : BO_NS_EXTENSION;
}

static int read_count(bo_work *work, bo_element *element, bo_space space, const char *name) {
    double value = bo_take_number(work, element, space, name).value;
    if (value < 0 || value > INT_MAX || value != floor(value))
        bo_raise(work, BO_ERROR_INVALID, "'%s' cannot be '%s' (write a whole number, 0 or more)",
                 name, bo_take_raw(work, element, space, name));
    return (int)value;
}

static int read_word(bo_work *work, const bo_field *field, const char *text) {
    int index = text ? bo_field_word(field, text) : 0;
    if (index < 0)
        bo_raise(work, BO_ERROR_INVALID, "'%s' cannot be '%s' (write one of: %s)", field->name,
                 text, bo_word_list(work, field->words));
    return index;
}

bool bo_attribute_read(bo_work *work, bo_element *element, const bo_alias *alias,
                       const bo_field *field, void *member) {
    bo_space space = space_of(element, alias);
    const char *name = alias ? alias->attribute : field->name, *text = NULL;
    switch (field->type) {
    case BO_FIELD_TEXT:
        text = *(const char **)member = bo_take_text(work, element, space, name);
        break;
    case BO_FIELD_VALUE: /* a symbol may be blank, so ours are not trimmed */
        text = alias ? bo_take_value(work, element, name) : bo_take_raw(work, element, space, name);
        *(const char **)member = text ? bo_normalise(work, text, strlen(text)) : NULL;
        break;
    case BO_FIELD_WORD:
        text = bo_take_text(work, element, space, name);
        *(int *)member = read_word(work, field, text);
        break;
    case BO_FIELD_FLAG:
        *(bool *)member = bo_take_flag(work, element, space, name);
        return true;
    case BO_FIELD_COUNT:
        *(int *)member = read_count(work, element, space, name);
        return true;
    case BO_FIELD_OPTIONAL:
        *(bo_optional *)member = bo_take_number(work, element, space, name);
        return true;
    default:
        return false;
    }
    if (field->required && !text)
        bo_raise_missing(work, element, name);
    return true;
}

const char *bo_number_text(bo_work *work, bo_optional number) {
    return number.given ? bo_number_write(number.value, bo_alloc(work, BO_NUMBER_SIZE, 1)) : NULL;
}

bool bo_attribute_build(bo_work *work, bo_element *element, const bo_alias *alias,
                        const bo_field *field, const void *member) {
    bool always = alias && alias->always;
    const char *text = NULL;
    switch (field->type) {
    case BO_FIELD_TEXT:
    case BO_FIELD_VALUE:
        text = *(const char *const *)member;
        break;
    case BO_FIELD_WORD: /* a type is the one default that is worth spelling out */
        if (*(const int *)member || field->words == bo_type_words)
            text = field->words[*(const int *)member];
        break;
    case BO_FIELD_FLAG:
        text = *(const bool *)member ? "true" : NULL;
        break;
    case BO_FIELD_COUNT:
        if (*(const int *)member || always)
            text = bo_format(work, "%d", *(const int *)member);
        break;
    case BO_FIELD_OPTIONAL:
        text = bo_number_text(work, *(const bo_optional *)member);
        break;
    default:
        return false;
    }
    bo_element_set(work, element, space_of(element, alias), alias ? alias->attribute : field->name,
                   !text && always ? "" : text);
    return true;
}
