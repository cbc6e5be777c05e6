#include "names.h"

#include "runtime/hash.h"

#include <string.h>

typedef struct bo_name_entry {
    const char *name;
    ptrdiff_t number;
} entry;

static entry *probe(const bo_names *names, const char *name) {
    size_t mask = names->capacity - 1;
    size_t at = (size_t)(bo_hash_text(BO_HASH_START, name) >> 20) & mask;
    while (names->entries[at].name && strcmp(names->entries[at].name, name) != 0)
        at = (at + 1) & mask;
    return &names->entries[at];
}

ptrdiff_t bo_names_get(const bo_names *names, const char *name) {
    const entry *found = names->count ? probe(names, name) : NULL;
    return found && found->name ? found->number : -1;
}

static void enlarge(bo_work *work, bo_names *names) {
    bo_names old = *names;
    size_t capacity = old.capacity ? 4 * old.capacity : 16;
    names->entries = bo_alloc(work, capacity, sizeof(entry));
    names->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].name)
            *probe(names, old.entries[i].name) = old.entries[i];
}

ptrdiff_t *bo_names_at(bo_work *work, bo_names *names, const char *name) {
    if (4 * names->count >= 3 * names->capacity)
        enlarge(work, names);
    entry *found = probe(names, name);
    if (!found->name) {
        *found = (entry){name, -1};
        names->count++;
    }
    return &found->number;
}
