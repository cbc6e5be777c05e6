#include "markers.h"

#include "element.h"
#include "model/names.h"
#include "model/text.h"

#include <string.h>

/* The fields of a part that markers bear on. */
typedef struct notes {
    const char *description;
    bo_pairs bodies, allow;
} notes;

static notes notes_of(const bo_shape *shape, const void *part) {
    notes found = {.description = BO_DESCRIPTION(shape, part), .allow = BO_ALLOW(shape, part)};
    if (shape == &bo_action_shape)
        found.bodies = ((const bo_action *)part)->bodies;
    return found;
}

static void put_notes(const bo_shape *shape, void *part, notes given) {
    BO_DESCRIPTION(shape, part) = given.description;
    BO_ALLOW(shape, part) = given.allow;
    if (shape == &bo_action_shape)
        ((bo_action *)part)->bodies = given.bodies;
}

typedef void visitor(void *context, const bo_shape *shape, void *part);

static void each_part(const bo_shape *shape, void *part, visitor *visit, void *context) {
    visit(context, shape, part);
    for (const bo_field *field = shape->fields; field->name; field++) {
        if (!field->shape)
            continue;
        bo_any_list held = bo_field_records(field, part);
        for (size_t i = 0; i < held.count; i++)
            each_part(field->shape, (char *)held.items + i * field->shape->size, visit, context);
    }
}

/* ---- Lifting ---- */

#define WORD "llow" /* after an 'a' of either case */
#define SEPARATORS BO_BLANKS ","

enum { MAX_LINE = 400 }; /* of code, on each side of a marker */

typedef struct span {
    const char *start, *end;
} span;

static bool starts(const char *text, const char *with) {
    return strncmp(text, with, strlen(with)) == 0;
}

static bool opens_marker(const char *at) {
    return (at[1] == 'a' || at[1] == 'A') && starts(at + 2, WORD) &&
           strspn(at + 2 + strlen(WORD), BO_BLANKS);
}

/* The next marker that has a code and a reason. Any other silences nothing, and stays as prose. */
static span next_marker(const char *text) {
    for (const char *at = text; (at = strchr(at, '[')); at++) {
        if (!opens_marker(at))
            continue;
        const char *codes = at + 2 + strlen(WORD), *colon = codes + strcspn(codes, ":]");
        const char *end = strchr(colon, ']');
        if (!end)
            break;
        if (codes + strspn(codes, SEPARATORS) < colon && colon < end &&
            colon + 1 + strspn(colon + 1, BO_BLANKS) < end)
            return (span){at, end + 1};
        at = end;
    }
    return (span){0};
}

static const char *cleaned(bo_work *work, const char *start, const char *end) {
    return bo_clean(work, bo_copy(work, start, (size_t)(end - start)));
}

/* One part's markers, while they are gathered. A code keeps its first reason. */
typedef struct lifting {
    bo_work *work;
    bo_pairs allow;
    bo_names codes;
} lifting;

static void add(lifting *l, bo_pair pair) {
    ptrdiff_t *seen = bo_names_at(l->work, &l->codes, pair.key);
    if (*seen < 0)
        *BO_APPEND(l->work, l->allow) = pair;
    *seen = 0;
}

static void take(lifting *l, span marker) {
    const char *colon = strchr(marker.start, ':');
    const char *reason = cleaned(l->work, colon + 1, marker.end - 1);
    const char *at = marker.start + 2 + strlen(WORD);
    while ((at += strspn(at, SEPARATORS)) < colon) {
        size_t length = strcspn(at, SEPARATORS ":");
        char *code = bo_normalise(l->work, at, length);
        for (char *c = code; *c; c++)
            *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        add(l, (bo_pair){code, reason, 0});
        at += length;
    }
}

static const char *before_blanks(const char *text, const char *at) {
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

static const char *after_blanks(const char *at) {
    return at + strspn(at, " \t");
}

/* What goes with a marker in prose: the blanks on one side of it. */
static span cut_in_prose(const char *text, span marker) {
    const char *start = before_blanks(text, marker.start);
    bool first = start == text || start[-1] == '\n';
    return (span){start, first ? after_blanks(marker.end) : marker.end};
}

typedef struct comment {
    const char *opening, *closing;
} comment;

/* Where a comment opens in a line, before `end`. */
static const char *find_comment(const char *line, const char *end, comment *found) {
    static const comment kinds[] = {{"//", ""}, {"--", ""}, {"#", ""}, {"/*", "*/"}};
    for (const char *at = line; at < end; at++)
        for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
            *found = kinds[i];
            if ((at == line || strchr(" \t;", at[-1])) && starts(at, found->opening))
                return at;
        }
    return NULL;
}

/* The same in code, where a comment that holds nothing else goes too. Code must keep its meaning,
 * so nothing goes unless it is plainly in a comment, on one line, and in no string. */
static span cut_in_code(const char *text, span marker) {
    const char *line = marker.start, *stop = marker.end;
    while (line > text && line[-1] != '\n' && marker.start - line < MAX_LINE)
        line--;
    while (!strchr("\n\"'`", *stop) && stop - marker.end < MAX_LINE)
        stop++;
    comment kind;
    const char *sign = find_comment(line, marker.start, &kind);
    if (!sign || !strchr("\n", *stop) || marker.start[-1] == '[' ||
        memchr(marker.start, '\n', (size_t)(marker.end - marker.start)))
        return (span){0};
    span cut = {before_blanks(line, marker.start), marker.end};
    const char *rest = after_blanks(marker.end);
    if (cut.start != sign + strlen(kind.opening) || !starts(rest, kind.closing) ||
        after_blanks(rest + strlen(kind.closing)) != stop)
        return cut;
    cut.start = before_blanks(line, sign);
    cut.end = stop + (cut.start == line && *stop);
    return cut;
}

/* `text` without its markers, or itself if it has none. */
static const char *lift_text(lifting *l, const char *text, span (*cut_at)(const char *, span)) {
    span marker = text ? next_marker(text) : (span){0};
    if (!marker.start)
        return text;
    char *kept = bo_alloc(l->work, strlen(text) + 1, 1), *end = kept;
    const char *rest = text;
    for (; marker.start; marker = next_marker(marker.end)) {
        span cut = cut_at(text, marker);
        if (!cut.start)
            continue;
        take(l, marker);
        size_t length = cut.start > rest ? (size_t)(cut.start - rest) : 0;
        memcpy(end, rest, length);
        end += length;
        rest = marker.end = cut.end;
    }
    memcpy(end, rest, strlen(rest) + 1);
    return kept;
}

static bool has_marker(notes written) {
    bool found = written.description && next_marker(written.description).start;
    for (size_t i = 0; i < written.bodies.count && !found; i++)
        found = next_marker(written.bodies.items[i].value).start;
    return found;
}

static notes lifted(bo_work *work, notes written) {
    if (!has_marker(written))
        return written;
    lifting l = {.work = work};
    for (size_t i = 0; i < written.allow.count; i++)
        add(&l, written.allow.items[i]);
    notes meant = {.description = bo_clean(work, lift_text(&l, written.description, cut_in_prose))};
    for (size_t i = 0; i < written.bodies.count; i++) {
        bo_pair body = written.bodies.items[i];
        const char *code = lift_text(&l, body.value, cut_in_code);
        if (strcmp(code, body.value) != 0) {
            code += strspn(code, "\n");
            body.value = bo_copy(work, code, bo_trimmed_length(code));
        }
        *BO_APPEND(work, meant.bodies) = body;
    }
    bo_pairs_sort(work, &l.allow);
    meant.allow = l.allow;
    return meant;
}

static void lift(void *work, const bo_shape *shape, void *part) {
    put_notes(shape, part, lifted(work, notes_of(shape, part)));
}

void bo_markers_lift(bo_work *work, const bo_shape *shape, void *model) {
    each_part(shape, model, lift, work);
}

/* ---- Restoring ---- */

static void find_allow(void *found, const bo_shape *shape, void *part) {
    *(bool *)found |= BO_ALLOW(shape, part).count > 0;
}

bool bo_markers_possible(const bo_shape *shape, void *model) {
    bool found = false;
    each_part(shape, model, find_allow, &found);
    return found;
}

typedef struct restoring {
    bo_work *work;
    BO_LIST(notes) marked;
    bo_names positions; /* in `marked`, by the element of the part */
} restoring;

static const char *element_of(bo_work *work, const bo_shape *shape, const void *part) {
    const bo_origin *origin = BO_ORIGIN(shape, part);
    return bo_format(work, "%s %zu", shape->name, origin ? origin->element : 0);
}

static void remember(void *context, const bo_shape *shape, void *part) {
    restoring *r = context;
    if (!has_marker(notes_of(shape, part)))
        return;
    *bo_names_at(r->work, &r->positions, element_of(r->work, shape, part)) =
        (ptrdiff_t)r->marked.count;
    *BO_APPEND(r->work, r->marked) = notes_of(shape, part);
}

static bool same_pairs(bo_pairs a, bo_pairs b) {
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++)
        same = strcmp(a.items[i].key, b.items[i].key) == 0 &&
               strcmp(a.items[i].value, b.items[i].value) == 0;
    return same;
}

static void restore(void *context, const bo_shape *shape, void *part) {
    restoring *r = context;
    notes wanted = notes_of(shape, part);
    if (!wanted.allow.count || !r->marked.items)
        return;
    ptrdiff_t position = bo_names_get(&r->positions, element_of(r->work, shape, part));
    if (position < 0)
        return;
    notes meant = lifted(r->work, r->marked.items[position]);
    if (strcmp(meant.description ? meant.description : "",
               wanted.description ? wanted.description : "") == 0 &&
        same_pairs(meant.allow, wanted.allow) && same_pairs(meant.bodies, wanted.bodies))
        put_notes(shape, part, r->marked.items[position]);
}

void bo_markers_restore(bo_work *work, const bo_shape *shape, void *model, void *stored) {
    restoring r = {.work = work};
    each_part(shape, stored, remember, &r);
    each_part(shape, model, restore, &r);
}
