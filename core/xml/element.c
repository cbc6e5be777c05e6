#include "element.h"

#include "boceto/xml.h"
#include "model/text.h"
#include "runtime/hash.h"

#include <libxml/chvalid.h>
#include <string.h>
#include <utf8proc.h>

#define ECO(name) "http://www.local.com/eCo/xml/" name ".xsd"

const bo_namespace bo_namespaces[BO_NS_FOREIGN] = {
    [BO_NS_NONE] = {"", ""},
    [BO_NS_BEHAVIOUR] = {ECO("Comportamiento"), "eco"},
    [BO_NS_GAME] = {ECO("ModeloJuego"), "gm"},
    [BO_NS_INTERFACE] = {ECO("InterfazJuego"), "ij"},
    [BO_NS_PROPERTIES] = {ECO("Propiedades"), "prop"},
    [BO_NS_ACTIONS] = {ECO("BasicBehaviours"), "bb"},
    [BO_NS_EXTENSION] = {BO_EXTENSION_FIRST, "bo"},
};

bo_element *bo_element_add(bo_work *work, bo_element *parent, bo_space space, const char *tag) {
    bo_element *element = BO_NEW(work, bo_element);
    element->space = space;
    element->tag = tag;
    element->line = work->place.line;
    element->depth = parent ? parent->depth + 1 : 1;
    if (element->depth > BO_XML_MAX_DEPTH)
        bo_raise(work, BO_ERROR_LIMIT,
                 "nested more than %d levels deep (move a part to a behaviour of its own)",
                 BO_MAX_DEPTH);
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
        parent->count++;
    }
    return element;
}

void bo_element_set(bo_work *work, bo_element *element, bo_space space, const char *name,
                    const char *value) {
    if (!value)
        return;
    bo_attribute **end = &element->attributes;
    while (*end)
        end = &(*end)->next;
    *end = BO_NEW(work, bo_attribute);
    **end = (bo_attribute){.space = space, .name = name, .value = value};
}

bool bo_element_is_content(const bo_element *element) {
    return bo_element_is(element, BO_NS_BEHAVIOUR, "compAtomico") ||
           bo_element_is(element, BO_NS_BEHAVIOUR, "compCompuesto");
}

bo_attribute *bo_element_attribute(const bo_element *element, bo_space space, const char *name) {
    bo_attribute *found = element->attributes;
    while (found && !(found->space == space && bo_same_name(found->name, name)))
        found = found->next;
    return found;
}

const char *bo_element_text(bo_work *work, const bo_element *element) {
    return element->text ? bo_copy(work, element->text, strlen(element->text)) : "";
}

bool bo_element_void(const bo_element *element) {
    for (const bo_attribute *attribute = element->attributes; attribute;
         attribute = attribute->next)
        if (*attribute->value)
            return false;
    for (const bo_element *child = element->first; child; child = child->next)
        if (!child->optional || !bo_element_void(child))
            return false;
    return !element->text;
}

static void check_characters(bo_work *work, const char *text, const char *what) {
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)text;
    while (*at >= ' ' && *at < 0x80)
        at++;
    while (*at) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t length = utf8proc_iterate(at, -1, &point);
        if (length < 0)
            bo_raise(work, BO_ERROR_INVALID, "the text of '%s' is not valid UTF-8 (convert it)",
                     what);
        ptrdiff_t before = (const char *)at - text;
        if (!xmlIsCharQ(point))
            bo_raise(work, BO_ERROR_INVALID,
                     "XML cannot hold the character U+%04X in '%s', after \"%.*s\" (remove it)",
                     (unsigned)point, what, BO_AT_MOST(before < 40 ? (int)before : 40, text));
        at += length;
    }
}

/* These hashes are never stored, so they can take eight bytes at a time, as bo_hash cannot. */
static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    for (;; text += sizeof hash) {
        uint64_t word = 0;
        for (size_t i = 0; i < sizeof word; i++) {
            if (!text[i])
                return mix(hash, word);
            word = word << 8 | (unsigned char)text[i];
        }
        hash = mix(hash, word);
    }
}

void bo_element_seal(bo_work *work, bo_element *element) {
    work->place.line = element->line;
    uint64_t hash = mix_text(BO_HASH_START + element->space, element->tag);
    for (bo_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
        check_characters(work, attribute->value, attribute->name);
        hash = mix_text(mix_text(mix(hash, attribute->space), attribute->name), attribute->value);
    }
    if (element->text) {
        check_characters(work, element->text, element->tag);
        hash = mix_text(mix(hash, BO_NS_FOREIGN), element->text);
    }
    for (bo_element *child = element->first; child; child = child->next) {
        bo_element_seal(work, child);
        hash = mix(hash, child->hash);
    }
    element->hash = hash;
}

bool bo_is_blank(const char *text) {
    return !text[strspn(text, BO_BLANKS)];
}

size_t bo_trimmed_length(const char *text) {
    size_t length = strlen(text);
    while (length && xmlIsBlank_ch(text[length - 1]))
        length--;
    return length;
}

const char *bo_clean(bo_work *work, const char *text) {
    if (!text)
        return NULL;
    while (xmlIsBlank_ch(*text))
        text++;
    return *text ? bo_normalise(work, text, bo_trimmed_length(text)) : NULL;
}
