#include "markup.h"

#include "match.h"

#include <string.h>

typedef struct copying {
    const bo_editor *editor;
    xmlNode *mark; /* on the nodes that this call adds, which are not among what `to` had */
    bool wins, both, changed;
} copying;

/* ---- Nodes ---- */

static const xmlChar *uri_of(const xmlNs *ns) {
    return ns && ns->href ? ns->href : BO_XML("");
}

static const xmlChar *value_of(const xmlAttr *attribute) {
    return attribute->children && attribute->children->content ? attribute->children->content
                                                               : BO_XML("");
}

/* A value may hold a prefix too, so every one that was in force is kept, where it is free. */
static void declare_prefixes(const copying *c, const xmlNode *from, xmlNode *to) {
    for (; from->type == XML_ELEMENT_NODE; from = from->parent)
        for (const xmlNs *ns = from->nsDef; ns; ns = ns->next)
            if (ns->prefix && bo_space_of(ns) == BO_NS_FOREIGN &&
                !xmlSearchNs(to->doc, to, ns->prefix))
                bo_need(c->editor->work, xmlNewNs(c->editor->root, ns->href, ns->prefix));
}

static xmlNs *namespace_like(const copying *c, xmlNode *node, const xmlNs *ns, bool prefixed) {
    bo_namespace wanted = {(const char *)uri_of(ns), ns->prefix ? (const char *)ns->prefix : "ns"};
    return bo_edit_namespace(c->editor, node, wanted, prefixed);
}

static void set_attribute(copying *c, xmlNode *node, xmlNs *ns, const xmlAttr *like) {
    const xmlAttr *set = xmlSetNsProp(node, ns, like->name, value_of(like));
    if (!set || !set->name)
        bo_raise_memory(c->editor->work);
    c->changed = true;
}

static xmlNode *new_like(xmlDoc *doc, const xmlNode *node) {
    switch (node->type) {
    case XML_ELEMENT_NODE:
        return xmlNewDocNode(doc, NULL, node->name, NULL);
    case XML_COMMENT_NODE:
        return xmlNewDocComment(doc, node->content);
    case XML_PI_NODE:
        return xmlNewDocPI(doc, node->name, node->content);
    case XML_CDATA_SECTION_NODE:
        return xmlNewCDataBlock(doc, node->content, xmlStrlen(node->content));
    default:
        return xmlNewDocText(doc, node->content);
    }
}

/* The parser has bounded the depth. */
static bo_gap copy_node(copying *c, bo_gap gap, const xmlNode *node) {
    bo_work *work = c->editor->work;
    gap = bo_edit_link(c->editor, gap, new_like(gap.parent->doc, node));
    xmlNode *copy = gap.previous;
    copy->_private = c->mark;
    c->changed = true;
    if (node->name && !copy->name)
        bo_raise_memory(work);
    if (node->type != XML_ELEMENT_NODE)
        return gap;
    for (const xmlNs *ns = node->nsDef; ns; ns = ns->next)
        bo_need(work, xmlNewNs(copy, ns->href, ns->prefix));
    declare_prefixes(c, node, copy);
    if (node->ns)
        copy->ns = namespace_like(c, copy, node->ns, false);
    else if (*uri_of(xmlSearchNs(copy->doc, copy, NULL)))
        bo_need(work, xmlNewNs(copy, BO_XML(""), NULL));
    for (const xmlAttr *at = node->properties; at; at = at->next)
        set_attribute(c, copy, at->ns ? namespace_like(c, copy, at->ns, true) : NULL, at);
    for (const xmlNode *child = node->children; child; child = child->next)
        copy_node(c, (bo_gap){copy, copy->last, ""}, child);
    return gap;
}

/* Whether two nodes hold the same, whatever their prefixes. The parser has bounded the depth. */
static bool same_node(const xmlNode *a, const xmlNode *b) {
    if (a->type != b->type || !xmlStrEqual(a->name, b->name))
        return false;
    if (a->type != XML_ELEMENT_NODE)
        return xmlStrEqual(a->content, b->content);
    const xmlAttr *x = a->properties, *y = b->properties;
    while (x && y && xmlStrEqual(x->name, y->name) && xmlStrEqual(uri_of(x->ns), uri_of(y->ns)) &&
           xmlStrEqual(value_of(x), value_of(y)))
        x = x->next, y = y->next;
    const xmlNode *left = a->children, *right = b->children;
    while (left && right && same_node(left, right))
        left = left->next, right = right->next;
    return !x && !y && !left && !right && xmlStrEqual(uri_of(a->ns), uri_of(b->ns));
}

/* The node among `first` to `last` that was there, and is this remark or an element of this name.
 */
static xmlNode *find(const copying *c, xmlNode *first, const xmlNode *last, const xmlNode *node) {
    for (xmlNode *at = first; at; at = at == last ? NULL : at->next)
        if (at->type == node->type && at->_private != c->mark &&
            xmlStrEqual(at->name, node->name) &&
            (bo_is_remark(node) || c->both ? same_node(at, node)
                                           : xmlStrEqual(uri_of(at->ns), uri_of(node->ns))))
            return at;
    return NULL;
}

/* ---- One element ---- */

static bo_gap gap_above(const copying *c, xmlNode *node) {
    return node == c->editor->root ? (bo_gap){node->parent, node->prev, ""}
                                   : bo_gap_before(c->editor, node);
}

/* An attribute for which an element has no room is written above it, as a comment. */
static void note_attribute(copying *c, const xmlAttr *at, xmlNode *to) {
    bo_work *work = c->editor->work;
    const char *prefix = at->ns && at->ns->prefix ? (const char *)at->ns->prefix : "";
    const char *text = bo_format(work, " %s%s%s=\"%s\" ", prefix, *prefix ? ":" : "",
                                 (const char *)at->name, (const char *)value_of(at));
    char *spaced = bo_alloc(work, 2 * strlen(text) + 1, 1), *end = spaced;
    for (; *text; text++) {
        *end++ = *text;
        if (text[0] == '-' && text[1] == '-') /* which no comment may hold */
            *end++ = ' ';
    }
    const xmlNode note = {
        .type = XML_COMMENT_NODE, .name = BO_XML("comment"), .content = (xmlChar *)spaced};
    if (!find(c, bo_lead_of(to), to, &note))
        copy_node(c, gap_above(c, to), &note);
}

static void copy_attributes(copying *c, const bo_element *from, const bo_element *to, bool wins) {
    const bo_attribute *parsed = from->attributes;
    for (const xmlAttr *at = from->node->properties; at; at = at->next, parsed = parsed->next) {
        const bo_attribute *rival = bo_element_attribute(to, parsed->space, parsed->name);
        if (parsed->read || (rival && rival->read))
            continue;
        declare_prefixes(c, from->node, to->node);
        /* On an element of ours, an attribute with no prefix would be one of ours. */
        const xmlNs *space = at->ns || to->space != BO_NS_EXTENSION ? at->ns : from->node->ns;
        const xmlAttr *held = xmlHasNsProp(to->node, at->name, space ? space->href : NULL);
        bool differs =
            held && held->type == XML_ATTRIBUTE_NODE && !xmlStrEqual(value_of(held), value_of(at));
        if (!held || (differs && wins))
            set_attribute(c, to->node, space ? namespace_like(c, to->node, space, true) : NULL, at);
        else if (differs && c->both)
            note_attribute(c, at, to->node);
    }
}

/* The remarks above an element, and those after it on its line. */
static void copy_around(copying *c, xmlNode *from, xmlNode *to) {
    bool top = to == c->editor->root;
    xmlNode *first = bo_lead_of(to), *last = bo_trail_of(to);
    bo_gap gap = gap_above(c, to);
    const xmlNode *end = bo_trail_of(from)->next;
    for (const xmlNode *at = bo_lead_of(from); at != end; at = at->next) {
        if (at == from)
            gap = (bo_gap){to->parent, last, top ? "" : " "};
        else if (bo_is_remark(at) && !find(c, first, last, at))
            gap = copy_node(c, gap, at);
    }
}

/* Blank space would become part of the text of an element that holds one. */
static bool holds_text(bo_work *work, const bo_element *element) {
    return !bo_is_blank(bo_element_text(work, element)) ||
           bo_element_attribute(element, BO_NS_NONE, "target");
}

static void copy_loose_node(copying *c, const xmlNode *node, const bo_element *to, xmlNode *before,
                            bool wins) {
    xmlNode *held = find(c, to->node->children, NULL, node);
    if (held && (bo_is_remark(node) || !wins))
        return;
    if (held) {
        copy_node(c, (bo_gap){to->node, held, ""}, node);
        xmlUnlinkNode(held);
        xmlFreeNode(held);
    } else if (before) {
        copy_node(c, bo_gap_before(c->editor, before), node);
    } else if (holds_text(c->editor->work, to)) {
        copy_node(c, (bo_gap){to->node, to->node->last, ""}, node);
    } else {
        copy_node(c, bo_gap_at_end(c->editor, to->node), node);
    }
}

/* What is inside an element and goes with none of its children: first or last, as it was. */
static void copy_loose(copying *c, const bo_element *from, const bo_element *to, bool wins) {
    bo_elements theirs = bo_children(c->editor->work, from),
                ours = bo_children(c->editor->work, to);
    xmlNode *at = from->node->children;
    for (size_t i = 0; i <= theirs.count; i++) {
        xmlNode *child = i < theirs.count ? theirs.items[i]->node : NULL;
        xmlNode *before = i == 0 && child && ours.count ? ours.items[0]->node : NULL;
        for (const xmlNode *end = child ? bo_lead_of(child) : NULL; at && at != end && at != child;
             at = at->next)
            if (bo_is_remark(at) || at->type == XML_ELEMENT_NODE)
                copy_loose_node(c, at, to, before, wins);
        at = child ? bo_trail_of(child)->next : NULL;
    }
}

/* ---- A part ---- */

/* The children that belong to the part itself. */
static bo_elements members(bo_work *work, const bo_element *element) {
    bo_elements list = {0};
    for (bo_element *child = element->first; child; child = child->next)
        if (child->read && !child->part)
            *BO_APPEND(work, list) = child;
    return list;
}

static bool holds_tree(const bo_element *element) {
    return bo_element_is(element, BO_NS_EXTENSION, "root") ||
           bo_element_is(element, BO_NS_EXTENSION, "tree");
}

static const bo_element *child_that(const bo_element *element, bool (*is)(const bo_element *)) {
    const bo_element *child = element->first;
    while (child && !(child->read && is(child)))
        child = child->next;
    return child;
}

/* Whether we write what an element says in another way, or it says nothing. */
static bool is_respelt(bo_work *work, const bo_element *element) {
    if (bo_element_is(element, BO_NS_EXTENSION, "when") ||
        bo_element_is(element, BO_NS_BEHAVIOUR, "disyuncion"))
        return true;
    for (const bo_attribute *at = element->attributes; at; at = at->next)
        if (at->read)
            return false;
    return !bo_children(work, element).count && !holds_text(work, element);
}

/* `homeless` says that `to` is not the twin of `from`, but the nearest that there is to one. */
static void copy_element(copying *c, const bo_element *from, const bo_element *to, bool homeless) {
    bo_work *work = c->editor->work;
    copy_attributes(c, from, to, c->wins && !homeless);
    copy_loose(c, from, to, c->wins && !homeless);
    copy_around(c, from->node, to->node);
    bo_elements theirs = members(work, from), ours = members(work, to);
    const ptrdiff_t *positions = bo_elements_match(work, ours, theirs);
    for (size_t i = 0; i < theirs.count; i++) {
        const bo_element *child = theirs.items[i];
        const bo_element *twin = positions[i] >= 0 ? ours.items[positions[i]] : NULL;
        if (!twin && bo_element_is_content(child))
            twin = child_that(to, bo_element_is_content);
        else if (!twin && holds_tree(child))
            twin = child_that(to, holds_tree);
        if (twin)
            copy_element(c, child, twin, false);
        else if (homeless || is_respelt(work, child) || (from->depth == 1 && to->depth > 1))
            copy_element(c, child, to, true);
    }
}

bool bo_markup_copy(const bo_editor *editor, const bo_element *from, const bo_element *to,
                    bo_clash clash) {
    /* A behaviour and a state are alike in what the state's nodo holds. */
    const bo_element *inside_from = child_that(from, bo_element_is_content);
    const bo_element *inside_to = child_that(to, bo_element_is_content);
    if (to->depth == 1 && inside_from)
        from = inside_from;
    else if (from->depth == 1 && inside_to)
        to = inside_to;
    copying c = {editor, from->node, clash == BO_KEEP_NEW, clash == BO_KEEP_BOTH, false};
    copy_element(&c, from, to, false);
    return c.changed;
}
