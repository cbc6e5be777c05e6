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
    [BO_NS_EXTENSION] = {BO_EXTENSION_STEM BO_EXTENSION_VERSION, "bo"},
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

bool bo_element_is(const bo_element *element, bo_space space, const char *tag) {
    return element->space == space && strcmp(element->tag, tag) == 0;
}

bool bo_element_is_content(const bo_element *element) {
    return bo_element_is(element, BO_NS_BEHAVIOUR, "compAtomico") ||
           bo_element_is(element, BO_NS_BEHAVIOUR, "compCompuesto");
}

bo_attribute *bo_element_attribute(const bo_element *element, bo_space space, const char *name) {
    bo_attribute *found = element->attributes;
    while (found && !(found->space == space && strcmp(found->name, name) == 0))
        found = found->next;
    return found;
}

/* The text of a node, or "" if it is not text or only indents a CDATA section. */
static const char *piece(const xmlNode *node) {
    if ((node->type != XML_TEXT_NODE && node->type != XML_CDATA_SECTION_NODE) || !node->content)
        return "";
    const char *text = (const char *)node->content;
    bool indents = !node->prev && node->next && node->next->type == XML_CDATA_SECTION_NODE;
    return indents && bo_is_blank(text) ? "" : text;
}

const char *bo_element_text(bo_work *work, const bo_element *element) {
    if (!element->node)
        return element->text ? element->text : "";
    size_t length = 0;
    for (const xmlNode *node = element->node->children; node; node = node->next)
        length += strlen(piece(node));
    char *text = bo_alloc(work, length + 1, 1), *end = text;
    for (const xmlNode *node = element->node->children; node; node = node->next)
        end = stpcpy(end, piece(node));
    return text;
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

static void mix(bo_element *element, const char *text) {
    element->hash = bo_hash(element->hash, text, strlen(text) + 1);
}

void bo_element_seal(bo_work *work, bo_element *element) {
    work->place.line = element->line;
    element->hash = BO_HASH_START + element->space;
    mix(element, element->tag);
    for (bo_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
        check_characters(work, attribute->value, attribute->name);
        mix(element, bo_namespaces[attribute->space].prefix);
        mix(element, attribute->name);
        mix(element, attribute->value);
    }
    if (element->text) {
        check_characters(work, element->text, element->tag);
        mix(element, element->text);
    }
    for (bo_element *child = element->first; child; child = child->next) {
        bo_element_seal(work, child);
        element->hash = bo_hash(element->hash, &child->hash, sizeof child->hash);
    }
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
