#include "origins.h"

#include "form.h"
#include "markup.h"

typedef struct bo_source bo_source;
struct bo_source {
    bo_bytes bytes;
    bo_source *same;      /* itself, or an earlier one with equal bytes */
    bo_elements elements; /* by number; none until they are needed */
};

typedef struct bo_sources {
    BO_LIST(bo_source *) files;
    const bo_source *original; /* the one that is patched, if any is */
} bo_sources;

static bo_source *source_of(bo_work *work, bo_sources *sources, bo_bytes bytes) {
    for (size_t i = 0; i < sources->files.count; i++) {
        const bo_source *known = sources->files.items[i];
        if (known->bytes.data == bytes.data && known->bytes.size == bytes.size)
            return known->same;
    }
    bo_source *source = BO_NEW(work, bo_source);
    *source = (bo_source){.bytes = bytes, .same = source};
    for (size_t i = 0; i < sources->files.count; i++) {
        const bo_source *known = sources->files.items[i];
        if (known->bytes.size == bytes.size && !memcmp(known->bytes.data, bytes.data, bytes.size))
            source->same = known->same;
    }
    *BO_APPEND(work, sources->files) = source;
    return source->same;
}

static bo_sources *sources_for(bo_work *work, bo_bytes original) {
    bo_sources *sources = BO_NEW(work, bo_sources);
    sources->original = original.data ? source_of(work, sources, original) : NULL;
    return sources;
}

static bo_source *file_of(bo_work *work, bo_sources *sources, const bo_origin *origin) {
    return source_of(work, sources, (bo_bytes){origin->bytes, origin->size});
}

/* In the order of their numbers. */
static void list_elements(bo_work *work, bo_element *element, bo_elements *list) {
    *BO_APPEND(work, *list) = element;
    for (bo_element *child = element->first; child; child = child->next)
        list_elements(work, child, list);
}

/* The argument of a node or a state that has a name, or NULL. */
static bo_element *argument(bo_work *work, const bo_element *part, const char *name) {
    for (bo_element *child = part->first; child; child = child->next) {
        if (bo_element_is_content(child))
            return argument(work, child, name);
        const bo_attribute *key = bo_element_attribute(child, BO_NS_NONE, "name");
        const char *text = key ? bo_clean(work, key->value) : NULL;
        if (text && bo_element_is(child, BO_NS_EXTENSION, "arg") && strcmp(text, name) == 0)
            return child;
    }
    return NULL;
}

/* ---- Before a patch ---- */

void bo_origins_locate(bo_work *work, bo_bytes original, bo_element *before, bo_element *after) {
    bo_sources *sources = sources_for(work, original);
    bo_elements older = {0}, newer = {0};
    list_elements(work, before, &older);
    list_elements(work, after, &newer);
    size_t last = 0;
    for (size_t i = 0; i < older.count; i++) {
        bo_element *element = older.items[i];
        element->number = element->origin ? element->origin->element : 0;
        last = element->number > last ? element->number : last;
    }
    bo_element **numbered = (bo_element **)bo_alloc(work, last + 1, sizeof(void *));
    for (size_t i = 0; i < older.count; i++)
        if (older.items[i]->number)
            numbered[older.items[i]->number] = older.items[i];
    for (size_t i = 0; i < newer.count; i++) {
        bo_element *element = newer.items[i];
        element->fresh = false;
        for (const bo_origin *origin = element->origin; origin; origin = origin->next) {
            if (origin->element > last || file_of(work, sources, origin) != sources->original)
                continue;
            bo_element *old = numbered[origin->element];
            old = old && origin->arg ? argument(work, old, origin->arg) : old;
            if (old)
                old->moved = true;
            if (!element->number && !origin->arg)
                element->number = origin->element;
        }
    }
}

/* ---- After it ---- */

typedef struct carrying {
    bo_editor editor;
    bo_sources *sources;
    bo_elements written;
    bool changed;
} carrying;

/* Reading a file is what tells its markup from its meaning. */
static const bo_element *element_at(bo_work *work, bo_source *source, size_t number) {
    if (!source->elements.count) {
        bo_element *root = bo_document_parse(work, source->bytes, BO_WITH_NODES);
        const bo_file_kind *kind =
            root->space == bo_model_file.space ? &bo_model_file : &bo_behaviour_file;
        kind->read(&(bo_codec){.work = work}, root);
        list_elements(work, root, &source->elements);
    }
    bool known = number >= 1 && number <= source->elements.count;
    return known && source->elements.items[number - 1]->part ? source->elements.items[number - 1]
                                                             : NULL;
}

/* A state that gains or loses its inner states has its content under another tag. */
static bool has_fresh_content(const bo_element *element) {
    return element->first && element->first->fresh && bo_element_is_content(element->first);
}

static bool is_kept(bo_work *work, bo_sources *sources, const bo_element *after,
                    const bo_origin *origin, bool fresh) {
    return file_of(work, sources, origin) == sources->original &&
           origin->element == after->number && !origin->arg && !fresh && !has_fresh_content(after);
}

static bool is_due(bo_work *work, bo_sources *sources, const bo_element *after, bool fresh) {
    fresh |= after->fresh;
    for (const bo_origin *origin = after->origin; origin; origin = origin->next)
        if (!is_kept(work, sources, after, origin, fresh))
            return true;
    for (const bo_element *child = after->first; child; child = child->next)
        if (is_due(work, sources, child, fresh))
            return true;
    return false;
}

bool bo_origins_due(bo_work *work, bo_bytes original, const bo_element *after) {
    return is_due(work, sources_for(work, original), after, false);
}

static void carry(carrying *c, const bo_element *after, const bo_element *back, bool fresh) {
    bo_work *work = c->editor.work;
    fresh |= after->fresh;
    for (const bo_origin *origin = after->origin; origin; origin = origin->next) {
        if (is_kept(work, c->sources, after, origin, fresh))
            continue;
        bo_source *source = file_of(work, c->sources, origin);
        const bo_element *from = element_at(work, source, origin->element);
        const bo_element *to = c->written.items[back->origin->element - 1];
        from = from && origin->arg ? argument(work, from, origin->arg) : from;
        bo_clash clash = origin == after->origin ? BO_KEEP_NEW : BO_KEEP_OLD;
        if (from)
            c->changed |=
                bo_markup_copy(&c->editor, from, to, origin->absorbed ? BO_KEEP_BOTH : clash);
    }
    for (after = after->first, back = back->first; after && back;
         after = after->next, back = back->next)
        carry(c, after, back, fresh);
}

bool bo_origins_carry(bo_work *work, bo_bytes original, const bo_element *after,
                      const bo_element *back, bo_element *written) {
    carrying c = {.editor = bo_editor_for(work, written->node),
                  .sources = sources_for(work, original)};
    list_elements(work, written, &c.written);
    carry(&c, after, back, false);
    return c.changed;
}
