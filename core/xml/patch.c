/* A three-way merge. `parsed` is the file, `before` is how we would write what it holds, and
 * `after` how we would write the new model. Where the last two agree the file is left alone, so its
 * own spelling survives; elements that were not read are never touched. */
#include "edit.h"
#include "match.h"

#include <string.h>

typedef struct versions {
    const bo_element *parsed, *before, *after;
} versions;

static void merge(const bo_editor *editor, versions element);

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static const char *value_in(const bo_element *element, const bo_attribute *like) {
    const bo_attribute *found = bo_element_attribute(element, like->space, like->name);
    return found ? found->value : NULL;
}

/* `respelt` says that the file lost something that it spelt in a way of its own, so whatever we
 * would write in its place is due even if it did not change. */
static void merge_content(const bo_editor *editor, versions element, bool respelt) {
    xmlNode *node = element.parsed->node;
    for (const bo_attribute *old = element.parsed->attributes; old; old = old->next) {
        if (!old->read || value_in(element.after, old))
            continue;
        bool expected = value_in(element.before, old);
        if (expected || !bo_is_blank(old->value)) {
            bo_edit_unset(node, old);
            respelt |= !expected;
        }
    }
    for (const bo_attribute *due = element.after->attributes; due; due = due->next) {
        const char *written = value_in(element.parsed, due);
        bool lacking = *due->value && (!written || bo_is_blank(written));
        if (element.after->whole || (respelt && lacking) ||
            !same_text(value_in(element.before, due), due->value))
            bo_edit_set(editor, node, due);
    }
    if (!same_text(element.before->text, element.after->text) || (respelt && element.after->text))
        bo_edit_text(editor, node, element.after);
}

/* The children of `after`, and what is known of each. */
typedef struct family {
    xmlNode *parent;
    bo_elements after;
    const bo_element **parsed, **before; /* either may be NULL */
    bool *stays;
} family;

static bool same_list(const bo_element *a, const bo_element *b) {
    return a->step ? b->step : bo_element_is(a, b->space, b->tag);
}

/* Only the order within a list has a meaning, and a file may order its lists as it likes. So a
 * neighbour in the same list comes before any other. */
static bo_gap gap_for(const bo_editor *editor, const family *f, size_t i, xmlNode *previous,
                      bool previous_is_kin) {
    if (previous_is_kin)
        return bo_gap_after(editor, previous);
    size_t next = i + 1;
    while (next < f->after.count && !f->stays[next])
        next++;
    if (next < f->after.count && (!previous || same_list(f->after.items[i], f->after.items[next])))
        return bo_gap_before(editor, f->parsed[next]->node);
    return previous ? bo_gap_after(editor, previous) : bo_gap_at_end(editor, f->parent);
}

static bool is_changed(const family *f, size_t i) {
    return !f->before[i] || f->before[i]->hash != f->after.items[i]->hash;
}

static void arrange(const bo_editor *editor, const family *f) {
    xmlNode *previous = NULL;
    const bo_element *placed = NULL;
    for (size_t i = 0; i < f->after.count; i++) {
        bo_element *child = f->after.items[i];
        xmlNode *node = f->parsed[i] ? f->parsed[i]->node : NULL;
        if (!node && (child->optional || !is_changed(f, i)) && !child->step &&
            bo_element_void(child))
            continue;
        if (!f->stays[i]) {
            bo_gap gap = gap_for(editor, f, i, previous, placed && same_list(placed, child));
            child->fresh = !node;
            if (node)
                bo_edit_move(gap, node);
            else
                node = bo_edit_insert(editor, gap, child);
        }
        previous = node;
        placed = child;
    }
}

static void merge_changed(const bo_editor *editor, const family *f) {
    for (size_t i = 0; i < f->after.count; i++) {
        const bo_element *child = f->after.items[i];
        if (!f->parsed[i] || !is_changed(f, i))
            continue;
        merge(editor, (versions){f->parsed[i], f->before[i], child});
        xmlNode *node = f->parsed[i]->node;
        if (child->optional && bo_element_void(child) && !node->children && !node->properties)
            bo_edit_remove(node);
    }
}

static bool holds_values(const bo_element *parsed) {
    for (const bo_attribute *attribute = parsed->attributes; attribute; attribute = attribute->next)
        if (attribute->read && !bo_is_blank(attribute->value))
            return true;
    for (const bo_element *child = parsed->first; child; child = child->next)
        if (holds_values(child))
            return true;
    return false;
}

/* For each of `before`, its position in `parsed` or -1. An element that we would leave out, and
 * that the file fills, is the file's own spelling of something that we put elsewhere. */
static const ptrdiff_t *find_in_file(bo_work *work, bo_elements parsed, bo_elements before) {
    ptrdiff_t *positions = bo_elements_match(work, parsed, before);
    for (size_t i = 0; i < before.count; i++)
        if (positions[i] >= 0 && before.items[i]->optional && bo_element_void(before.items[i]) &&
            holds_values(parsed.items[positions[i]]))
            positions[i] = -1;
    return positions;
}

/* Whether a child that leaves its place is written again elsewhere, with the comments around it.
 * Those around the whole of a tree would be left with nothing to speak of. */
static bool lives_on(versions parent, const bo_element *child) {
    return child->moved || (bo_element_is_content(child) && parent.after->number) ||
           (bo_element_is(parent.after, BO_NS_EXTENSION, "tree") && !parent.after->count);
}

static bool holds_moved(const bo_element *before) {
    for (const bo_element *child = before->first; child; child = child->next)
        if (holds_moved(child))
            return true;
    return before->moved && before->origin;
}

static bool holds_signpost(const xmlNode *node) {
    for (const xmlNode *child = node->children; child; child = child->next)
        if (holds_signpost(child))
            return true;
    return bo_is_signpost(node);
}

/* Marks each place that parts move away from. Where something new comes to stand, as a wrapper
 * does, the lines differ from those of a removal already. `in_parsed` is by position in `before`,
 * and `in_before` by position in `after`. */
static void post_signs(const bo_editor *editor, const family *f, bo_elements parsed,
                       bo_elements before, const ptrdiff_t *in_parsed, const ptrdiff_t *in_before) {
    size_t from = 0;
    bool replaced = false;
    for (size_t i = 0; editor->step && i <= f->after.count; i++) {
        if (i < f->after.count && !f->stays[i]) {
            replaced |= !f->parsed[i] && !f->after.items[i]->optional;
            continue;
        }
        size_t to = i < f->after.count ? (size_t)in_before[i] : before.count;
        for (; !replaced && from < to; from++) {
            xmlNode *node = in_parsed[from] < 0 ? NULL : parsed.items[in_parsed[from]]->node;
            replaced = node && (holds_moved(before.items[from]) || holds_signpost(node));
            if (replaced)
                bo_edit_signpost(editor, node);
        }
        from = to + 1;
        replaced = false;
    }
}

static void merge(const bo_editor *editor, versions element) {
    bo_work *work = editor->work;
    bo_elements parsed = bo_children(work, element.parsed);
    bo_elements before = bo_children(work, element.before);
    family f = {.parent = element.parsed->node, .after = bo_children(work, element.after)};
    const ptrdiff_t *in_parsed = find_in_file(work, parsed, before);
    ptrdiff_t *in_before = bo_elements_match(work, before, f.after);

    f.parsed = (const bo_element **)bo_alloc(work, f.after.count, sizeof(void *));
    f.before = (const bo_element **)bo_alloc(work, f.after.count, sizeof(void *));
    bool *kept = bo_alloc(work, parsed.count, sizeof *kept);
    for (size_t i = 0; i < f.after.count; i++) {
        if (in_before[i] < 0)
            continue;
        f.before[i] = before.items[in_before[i]];
        ptrdiff_t position = in_parsed[in_before[i]];
        if (position < 0) {
            in_before[i] = -1;
            continue;
        }
        f.parsed[i] = parsed.items[position];
        kept[position] = true;
    }
    f.stays = bo_longest_rise(work, in_before, f.after.count);
    post_signs(editor, &f, parsed, before, in_parsed, in_before);

    size_t expected = 0;
    for (size_t i = 0; i < before.count; i++) {
        expected += in_parsed[i] >= 0;
        if (in_parsed[i] >= 0 && !kept[in_parsed[i]] && lives_on(element, before.items[i]))
            bo_edit_remove_remarks(parsed.items[in_parsed[i]]->node);
    }
    for (size_t i = 0; i < parsed.count; i++)
        if (!kept[i])
            bo_edit_remove(parsed.items[i]->node);
    merge_content(editor, element, expected < parsed.count);
    arrange(editor, &f);
    merge_changed(editor, &f);
    if (!element.after->verbatim)
        bo_edit_collapse(f.parent);
}

void bo_document_patch(bo_work *work, const bo_element *parsed, const bo_element *before,
                       const bo_element *after) {
    bo_editor editor = bo_editor_for(work, parsed->node);
    editor.mark = (uint32_t)after->hash;
    bo_document_label(work, parsed->node, bo_namespaces[BO_NS_EXTENSION].uri);
    merge(&editor, (versions){parsed, before, after});
    bo_edit_undeclare(&editor);
}
