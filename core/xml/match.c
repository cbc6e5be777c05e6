#include "match.h"

#include "runtime/hash.h"

#include <stdlib.h>

bo_elements bo_children(bo_work *work, const bo_element *element) {
    bo_elements list = {(bo_element **)bo_alloc(work, element->count, sizeof(void *)), 0};
    for (bo_element *child = element->first; child; child = child->next)
        if (!child->parsed || child->read)
            list.items[list.count++] = child;
    return list;
}

typedef enum likeness { SAME_ORIGIN, SAME_PLACE, SAME_CONTENT, SAME_NAME, SAME_TAG } likeness;

typedef struct entry {
    uint64_t key;
    size_t position;
} entry;

typedef struct side {
    bo_elements elements;
    ptrdiff_t *partners;
    entry *entries;
    size_t count; /* of entries */
    bool newer, by_origin;
} side;

static const char *name_of(bo_work *work, const bo_element *element) {
    static const char *const names[] = {"id", "nombre", "name", "target", "action", "code", NULL};
    for (const char *const *name = names; *name; name++) {
        const bo_attribute *attribute = bo_element_attribute(element, BO_NS_NONE, *name);
        bool ours = attribute && (!element->parsed || attribute->read);
        const char *value = ours ? bo_clean(work, attribute->value) : NULL;
        if (value)
            return value;
    }
    return "";
}

static uint64_t key_of(bo_work *work, const bo_element *element, size_t position, likeness by) {
    if (by == SAME_PLACE)
        return bo_hash(element->hash, &position, sizeof position);
    if (by == SAME_CONTENT)
        return element->hash;
    uint64_t tag = bo_hash_text(BO_HASH_START + element->space, element->tag);
    if (by == SAME_ORIGIN)
        return bo_hash(tag, &element->number, sizeof element->number);
    return by == SAME_TAG ? tag : bo_hash_text(~tag, name_of(work, element));
}

/* A part that is known for another takes no stranger's element, with the stranger's comments. */
static bool may_pair(const side *s, const bo_element *element, likeness by) {
    if (s->by_origin && by == SAME_ORIGIN)
        return element->number;
    if (s->by_origin && (s->newer ? element->number : element->moved))
        return false;
    return !s->by_origin || by != SAME_TAG || !bo_element_attribute(element, BO_NS_NONE, "id");
}

static int by_key(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

static side side_of(bo_work *work, bo_elements elements) {
    side made = {.elements = elements,
                 .partners = bo_alloc(work, elements.count, sizeof(ptrdiff_t)),
                 .entries = bo_alloc(work, elements.count, sizeof(entry))};
    for (size_t i = 0; i < elements.count; i++)
        made.partners[i] = -1;
    return made;
}

static void sort_unpaired(bo_work *work, side *s, likeness by) {
    s->count = 0;
    for (size_t i = 0; i < s->elements.count; i++)
        if (s->partners[i] < 0 && may_pair(s, s->elements.items[i], by))
            s->entries[s->count++] = (entry){key_of(work, s->elements.items[i], i, by), i};
    qsort(s->entries, s->count, sizeof(entry), by_key);
}

static void pair_up(bo_work *work, side *a, side *b, likeness by) {
    sort_unpaired(work, a, by);
    sort_unpaired(work, b, by);
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        entry x = a->entries[i], y = b->entries[j];
        if (x.key == y.key) {
            a->partners[x.position] = (ptrdiff_t)y.position;
            b->partners[y.position] = (ptrdiff_t)x.position;
        }
        i += x.key <= y.key;
        j += y.key <= x.key;
    }
}

ptrdiff_t *bo_elements_match(bo_work *work, bo_elements older, bo_elements newer) {
    side a = side_of(work, older), b = side_of(work, newer);
    b.newer = true;
    a.by_origin = b.by_origin = older.count && !older.items[0]->parsed;
    /* Pairing by place keeps a change to one of several equal elements where it was made. */
    for (likeness by = a.by_origin ? SAME_ORIGIN : SAME_NAME; by <= SAME_TAG; by++)
        if (by != SAME_PLACE || older.count == newer.count)
            pair_up(work, &a, &b, by);
    return b.partners;
}

bool *bo_longest_rise(bo_work *work, const ptrdiff_t *positions, size_t count) {
    size_t *ends = bo_alloc(work, count, sizeof *ends); /* the best last item for each length */
    size_t *previous = bo_alloc(work, count, sizeof *previous);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (positions[i] < 0)
            continue;
        size_t low = 0, high = length;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (positions[ends[middle]] < positions[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? ends[low - 1] : 0;
        ends[low] = i;
        length += low == length;
    }
    bool *marked = bo_alloc(work, count, sizeof *marked);
    for (size_t at = length ? ends[length - 1] : 0; length; length--, at = previous[at])
        marked[at] = true;
    return marked;
}
