#include "edit.h"

#include <string.h>

static const char *content(const xmlNode *node) {
    return node->content ? (const char *)node->content : "";
}

static bool is_text(const xmlNode *node) {
    return node && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
}

static bool is_blank(const xmlNode *node) {
    return node && node->type == XML_TEXT_NODE && bo_is_blank(content(node));
}

#define SIGNPOST " bo:moved "

bool bo_is_signpost(const xmlNode *node) {
    return node && node->type == XML_COMMENT_NODE &&
           strncmp(content(node), SIGNPOST, strlen(SIGNPOST)) == 0;
}

bool bo_is_remark(const xmlNode *node) {
    return node && (node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE) &&
           !bo_is_signpost(node);
}

/* libxml2's own functions would merge neighbouring text, and free nodes that we hold. */
static xmlNode *link_after(xmlNode *parent, xmlNode *previous, xmlNode *node) {
    node->parent = parent;
    node->prev = previous;
    node->next = previous ? previous->next : parent->children;
    *(previous ? &previous->next : &parent->children) = node;
    *(node->next ? &node->next->prev : &parent->last) = node;
    return node;
}

static void discard(xmlNode *node) {
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

static xmlNode *add_text(const bo_editor *editor, xmlNode *parent, xmlNode *previous,
                         const char *text) {
    xmlNode *node = bo_need(editor->work, xmlNewDocText(parent->doc, BO_XML(text)));
    return link_after(parent, previous, node);
}

/* ---- Layout ---- */

static const char *margin_of(const bo_editor *editor, const xmlNode *node) {
    if (node == editor->root)
        return editor->step ? "\n" : "";
    const char *line = is_text(node->prev) ? strrchr(content(node->prev), '\n') : NULL;
    return line && bo_is_blank(line) ? bo_copy(editor->work, line, strlen(line)) : "";
}

static const char *deeper(const bo_editor *editor, const char *margin) {
    return *margin && editor->step ? bo_format(editor->work, "%s%s", margin, editor->step) : "";
}

bo_editor bo_editor_for(bo_work *work, xmlNode *root) {
    bo_editor editor = {work, root, "  ", 0};
    const xmlNode *first = xmlFirstElementChild(root);
    if (first) {
        const char *margin = margin_of(&editor, first);
        editor.step = *margin ? margin + 1 : NULL;
    }
    return editor;
}

/* The node itself, or the last comment that follows it on its line. */
xmlNode *bo_trail_of(xmlNode *node) {
    for (xmlNode *next = node->next; next; next = next->next) {
        if (bo_is_remark(next))
            node = next;
        else if (!is_blank(next) || strchr(content(next), '\n'))
            break;
    }
    return node;
}

/* What comes before the blank space and the comments that lead up to `node`. */
static xmlNode *before_lead(xmlNode *node) {
    xmlNode *found = node->prev;
    for (xmlNode *at = found; is_blank(at) || bo_is_remark(at); at = at->prev)
        if (is_blank(at) && strchr(content(at), '\n'))
            found = at->prev;
    return found;
}

xmlNode *bo_lead_of(xmlNode *node) {
    xmlNode *before = node->parent->type == XML_ELEMENT_NODE ? before_lead(node) : NULL;
    return before ? before->next : node->parent->children;
}

bo_gap bo_gap_before(const bo_editor *editor, xmlNode *node) {
    return (bo_gap){node->parent, before_lead(node), margin_of(editor, node)};
}

bo_gap bo_gap_after(const bo_editor *editor, xmlNode *node) {
    return (bo_gap){node->parent, bo_trail_of(node), margin_of(editor, node)};
}

bo_gap bo_gap_at_end(const bo_editor *editor, xmlNode *parent) {
    const char *margin = margin_of(editor, parent);
    xmlNode *last = parent->last;
    if (last && last->type == XML_TEXT_NODE) {
        const char *kept = bo_copy(editor->work, content(last), bo_trimmed_length(content(last)));
        xmlNodeSetContent(last, BO_XML(kept));
    }
    add_text(editor, parent, last, margin);
    return (bo_gap){parent, last, deeper(editor, margin)};
}

/* ---- Namespaces and attributes ---- */

xmlNs *bo_edit_namespace(const bo_editor *editor, xmlNode *node, bo_namespace wanted,
                         bool prefixed) {
    xmlNs *ns = xmlSearchNsByHref(node->doc, node, BO_XML(wanted.uri));
    if (ns && (ns->prefix || !prefixed))
        return ns;
    const char *prefix = wanted.prefix;
    for (int n = 2; (ns = xmlSearchNs(node->doc, node, BO_XML(prefix))); n++) {
        if (xmlStrEqual(ns->href, BO_XML(wanted.uri)))
            return ns;
        prefix = bo_format(editor->work, "%s%d", wanted.prefix, n);
    }
    return bo_need(editor->work, xmlNewNs(editor->root, BO_XML(wanted.uri), BO_XML(prefix)));
}

static bool uses(const xmlNode *node, const xmlNs *ns) {
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        if (attribute->ns == ns)
            return true;
    for (const xmlNode *child = node->children; child; child = child->next)
        if (child->type == XML_ELEMENT_NODE && uses(child, ns))
            return true;
    return node->ns == ns;
}

void bo_edit_undeclare(const bo_editor *editor) {
    for (xmlNs **link = &editor->root->nsDef; *link; link = &(*link)->next) {
        xmlNs *ns = *link;
        if (bo_space_of(ns) == BO_NS_EXTENSION && !uses(editor->root, ns)) {
            *link = ns->next;
            xmlFreeNs(ns);
            return;
        }
    }
}

/* The parser has bounded the depth. */
void bo_document_label(bo_work *work, xmlNode *element, const char *uri) {
    for (xmlNs *ns = element->nsDef; ns; ns = ns->next) {
        if (bo_space_of(ns) != BO_NS_EXTENSION || xmlStrEqual(ns->href, BO_XML(uri)))
            continue;
        const xmlChar *href = bo_need(work, xmlStrdup(BO_XML(uri)));
        xmlFree((void *)ns->href);
        ns->href = href;
    }
    for (xmlNode *child = element->children; child; child = child->next)
        if (child->type == XML_ELEMENT_NODE)
            bo_document_label(work, child, uri);
}

void bo_edit_set(const bo_editor *editor, xmlNode *node, const bo_attribute *attribute) {
    xmlNs *ns = attribute->space
                    ? bo_edit_namespace(editor, node, bo_namespaces[attribute->space], true)
                    : NULL;
    const xmlAttr *set = xmlSetNsProp(node, ns, BO_XML(attribute->name), BO_XML(attribute->value));
    if (!set || !set->name)
        bo_raise_memory(editor->work);
}

void bo_edit_unset(xmlNode *node, const bo_attribute *attribute) {
    const char *uri = attribute->space ? bo_namespaces[attribute->space].uri : NULL;
    xmlRemoveProp(xmlHasNsProp(node, BO_XML(attribute->name), BO_XML(uri)));
}

/* ---- Text ---- */

/* A CDATA section has no escapes, so it can hold only what every encoding and line end keeps. */
static bool suits_cdata(const char *text) {
    for (const char *at = text; *at; at++)
        if (*at & 0x80 || *at == '\r')
            return false;
    return !bo_is_blank(text) && !strstr(text, "]]>") && !strstr(text, "<<<<<<<");
}

void bo_edit_text(const bo_editor *editor, xmlNode *node, const bo_element *element) {
    bo_work *work = editor->work;
    const char *text = element->text ? element->text : "";
    xmlNode *old = node->last;
    while (old && !(is_text(old) && (element->verbatim || !bo_is_blank(content(old)))))
        old = old->prev;

    if (!element->verbatim && *text) {
        const char *tail = old ? content(old) + bo_trimmed_length(content(old)) : "";
        if (!node->children && !element->count && *text == '\n')
            tail = margin_of(editor, node);
        text = bo_format(work, "%s%s", text, tail);
    }
    xmlNode *fresh = NULL;
    if (old && old->type == XML_CDATA_SECTION_NODE && suits_cdata(text))
        fresh = link_after(
            node, old,
            bo_need(work, xmlNewCDataBlock(node->doc, BO_XML(text), xmlStrlen(BO_XML(text)))));
    else
        fresh = add_text(editor, node, old, text);
    for (xmlNode *at = fresh->prev, *previous = NULL; at; at = previous) {
        previous = at->prev;
        if (is_text(at) && (element->verbatim || !is_blank(at)))
            discard(at);
    }
    if (!*text)
        discard(fresh);
}

/* ---- Elements ---- */

static void fill(const bo_editor *editor, xmlNode *node, const bo_element *element,
                 const char *margin) {
    for (const bo_attribute *attribute = element->attributes; attribute;
         attribute = attribute->next)
        bo_edit_set(editor, node, attribute);
    if (element->text)
        bo_edit_text(editor, node, element);

    const char *inner = element->count ? deeper(editor, margin) : "";
    const xmlNode *last = node->last;
    for (const bo_element *child = element->first; child; child = child->next)
        if (!child->optional || !bo_element_void(child))
            bo_edit_insert(editor, (bo_gap){node, node->last, inner}, child);
    bool block = element->count && element->text && *element->text == '\n';
    if (node->last != last || block)
        add_text(editor, node, node->last, margin);
}

bo_gap bo_edit_link(const bo_editor *editor, bo_gap gap, xmlNode *node) {
    link_after(gap.parent, gap.previous, bo_need(editor->work, node));
    if (*gap.margin)
        add_text(editor, gap.parent, gap.previous, gap.margin);
    return (bo_gap){gap.parent, node, gap.margin};
}

xmlNode *bo_edit_insert(const bo_editor *editor, bo_gap gap, const bo_element *element) {
    xmlNs *ns = bo_edit_namespace(editor, gap.parent, bo_namespaces[element->space], false);
    xmlNode *node = xmlNewDocNode(gap.parent->doc, ns, BO_XML(element->tag), NULL);
    bo_edit_link(editor, gap, node);
    bo_need(editor->work, (void *)node->name); /* libxml2 does not say when it cannot store one */
    fill(editor, node, element, gap.margin);
    return node;
}

void bo_edit_signpost(const bo_editor *editor, xmlNode *node) {
    bo_gap gap = bo_gap_before(editor, node);
    const char *text = bo_format(editor->work, SIGNPOST "%08lx ", (unsigned long)editor->mark);
    bo_edit_link(editor, gap, xmlNewDocComment(node->doc, BO_XML(text)));
    if (bo_is_signpost(gap.previous)) /* one is enough */
        bo_edit_remove(gap.previous);
}

void bo_edit_move(bo_gap gap, xmlNode *node) {
    xmlNode *lead = before_lead(node), *last = bo_trail_of(node);
    if (gap.previous == lead || gap.previous == last)
        return;
    xmlNode *next = lead ? lead->next : node->parent->children;
    while (gap.previous != last) {
        xmlNode *moved = next;
        next = moved->next;
        xmlUnlinkNode(moved);
        gap.previous = link_after(gap.parent, gap.previous, moved);
    }
}

void bo_edit_remove(xmlNode *node) {
    if (is_blank(node->prev) && bo_trail_of(node) == node)
        discard(node->prev);
    discard(node);
}

void bo_edit_remove_remarks(xmlNode *node) {
    for (xmlNode *at = bo_lead_of(node), *next = NULL; at != node; at = next) {
        next = at->next;
        if (next != node || !is_blank(at))
            discard(at);
    }
    for (const xmlNode *end = bo_trail_of(node)->next; node->next != end;)
        discard(node->next);
}

void bo_edit_collapse(xmlNode *node) {
    for (const xmlNode *child = node->children; child; child = child->next)
        if (!is_blank(child))
            return;
    xmlNodeSetContent(node, NULL);
}

xmlDoc *bo_document_create(bo_work *work, const bo_element *root) {
    void **held = bo_document_hold(work);
    xmlDoc *doc = *held = bo_need(work, xmlNewDoc(BO_XML("1.0")));
    doc->encoding = bo_need(work, xmlStrdup(BO_XML("UTF-8")));
    doc->standalone = -2; /* a declaration that does not mention it */
    xmlNode *node = bo_need(work, xmlNewDocNode(doc, NULL, BO_XML(root->tag), NULL));
    xmlDocSetRootElement(doc, node);
    node->ns = bo_need(work, xmlNewNs(node, BO_XML(bo_namespaces[root->space].uri), NULL));
    bo_editor editor = bo_editor_for(work, node);
    fill(&editor, node, root, "\n");
    return doc;
}
