/* The tags of a well-formed file come in the order of its document's elements. So each printed tag
 * can be set beside the one that its element was read from, and so can the text around it. */
#include "spelling.h"

#include <libxml/chvalid.h>
#include <stdlib.h>

/* A tag, and all that lies between it and the tags on either side. */
typedef struct tag {
    bo_bytes before, text, after;
} tag;

/* For an element written as <a/>, the two are one. */
typedef struct tags {
    tag start, end;
} tags;

static bo_bytes between(const char *start, const char *end) {
    return (bo_bytes){start, (size_t)(end - start)};
}

static const char *end_of(bo_bytes bytes) {
    return bytes.data + bytes.size;
}

static bool same(bo_bytes a, bo_bytes b) {
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

/* ---- Finding tags ---- */

static const char *past(bo_bytes rest, const char *closer) {
    while (rest.size && !bo_starts_with(rest, closer))
        rest = between(rest.data + 1, end_of(rest));
    return rest.size ? rest.data + strlen(closer) : rest.data;
}

/* Where the markup ends that `rest` starts with. That of a DOCTYPE ends at its inner subset. */
static const char *past_markup(bo_bytes rest) {
    if (bo_starts_with(rest, "<!--"))
        return past(between(rest.data + 4, end_of(rest)), "-->");
    if (bo_starts_with(rest, "<![CDATA["))
        return past(rest, "]]>");
    if (bo_starts_with(rest, "<?"))
        return past(rest, "?>");
    char quote = 0;
    for (const char *at = rest.data; at < end_of(rest); at++) {
        if (!quote && (*at == '>' || (*at == '[' && rest.data[1] == '!')))
            return at + 1;
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    }
    return end_of(rest);
}

/* Takes all up to the next tag. */
static bo_bytes take_text(bo_bytes *rest) {
    const char *start = rest->data, *end = end_of(*rest), *at = memchr(start, '<', rest->size);
    while (at && at + 1 < end && (at[1] == '!' || at[1] == '?')) {
        at = past_markup(between(at, end));
        at = memchr(at, '<', (size_t)(end - at));
    }
    *rest = between(at ? at : end, end);
    return between(start, rest->data);
}

typedef struct scanner {
    bo_bytes rest;
    tag last;
} scanner;

static scanner scan(bo_bytes bytes) {
    scanner s = {.rest = bytes};
    s.last.after = take_text(&s.rest);
    return s;
}

static tag next_tag(scanner *s) {
    s->last.before = s->last.after;
    s->last.text = between(s->rest.data, past_markup(s->rest));
    s->rest = between(end_of(s->last.text), end_of(s->rest));
    s->last.after = take_text(&s->rest);
    return s->last;
}

static bool is_alone(tag t) {
    return t.text.size > 2 && end_of(t.text)[-2] == '/';
}

/* The parser has bounded the depth. */
static void note(bo_work *work, scanner *s, xmlNode *element) {
    tags *old = element->psvi = bo_alloc(work, 1, sizeof *old);
    old->start = next_tag(s);
    for (xmlNode *at = xmlFirstElementChild(element); at; at = xmlNextElementSibling(at))
        note(work, s, at);
    old->end = is_alone(old->start) ? old->start : next_tag(s);
}

void bo_spelling_note(bo_work *work, xmlDoc *doc, bo_bytes source) {
    source.data = bo_copy(work, source.data, source.size); /* with a zero at its end */
    bool is_ascii = memchr(source.data, '<', source.size) && !memchr(source.data, 0, source.size) &&
                    !memchr(source.data, '\x1B', source.size) &&
                    xmlDetectCharEncoding(BO_XML(source.data), source.size < 4 ? 0 : 4) !=
                        XML_CHAR_ENCODING_EBCDIC &&
                    xmlStrcasecmp(doc->encoding, BO_XML("UTF-7")) != 0;
    scanner s = scan(source);
    if (is_ascii)
        note(work, &s, xmlDocGetRootElement(doc));
}

/* ---- Text ---- */

typedef struct restorer {
    bo_work *work;
    scanner printed;
    bool is_utf8;
    char *data;
    size_t size, room;
} restorer;

static void put(restorer *r, bo_bytes bytes) {
    if (r->size + bytes.size > r->room) {
        r->room = 2 * (r->size + bytes.size);
        r->data = memcpy(bo_alloc(r->work, r->room, 1), r->data, r->size);
    }
    if (bytes.size)
        memcpy(r->data + r->size, bytes.data, bytes.size);
    r->size += bytes.size;
}

static void put_text(restorer *r, const char *text) {
    put(r, (bo_bytes){text, strlen(text)});
}

/* A byte that is no character by itself, or that is in a comment or the like, equals only such. */
enum { RAW = 1 << 24 };

typedef struct reader {
    bo_bytes rest;
    const char *markup_end;
    bool in_value, is_utf8;
} reader;

static long referred(const char *reference) {
    static const char *const names[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    static const char characters[] = "<>&\"'";
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strncmp(reference, names[i], strlen(names[i])) == 0)
            return characters[i];
    return reference[2] == 'x' ? strtol(reference + 3, NULL, 16) : strtol(reference + 2, NULL, 10);
}

/* Takes one character, however it is spelt. */
static long take_character(reader *from) {
    const char *at = from->rest.data, *end = end_of(from->rest);
    if (*at == '<' && at >= from->markup_end)
        from->markup_end = past_markup(from->rest);
    long code = (unsigned char)*at;
    int length = bo_starts_with(from->rest, "\r\n") ? 2 : 1;
    code = code == '\r' ? '\n' : code;
    if (at < from->markup_end || (code > 127 && !from->is_utf8)) {
        code |= RAW;
    } else if (code == '&' && memchr(at, ';', from->rest.size)) {
        code = referred(at);
        length = (int)(past(from->rest, ";") - at);
    } else if (code > 127) {
        length = end - at < 4 ? (int)(end - at) : 4;
        code = xmlGetUTF8Char(BO_XML(at), &length);
        length = length ? length : 1;
    } else if (from->in_value && xmlIsBlank_ch(code)) {
        code = ' ';
    }
    from->rest = between(at + length, end);
    return code;
}

static size_t count_characters(reader from) {
    size_t count = 0;
    for (; from.rest.size; count++)
        take_character(&from);
    return count;
}

/* Writes `fresh`. It takes its start from `head` and its end from `tail`, as far as they have the
 * same characters. `quote` is what a value is to stand in, or 0 for text. */
static void blend(restorer *r, bo_bytes fresh, bo_bytes head, bo_bytes tail, char quote) {
    if (!fresh.size || same(fresh, head)) {
        put(r, fresh);
        return;
    }
    reader now = {fresh, fresh.data, quote != 0, r->is_utf8};
    reader old = {head, head.data, now.in_value, r->is_utf8};
    for (reader next = now; now.rest.size && old.rest.size; now = next) {
        const char *at = old.rest.data;
        if (take_character(&next) != take_character(&old))
            break;
        put(r, between(at, old.rest.data));
    }
    old = (reader){tail, tail.data, now.in_value, r->is_utf8};
    size_t left = count_characters(now), known = count_characters(old);
    for (; known > left; known--)
        take_character(&old);
    const char *stop = now.rest.data, *kept = old.rest.data;
    for (reader next = now; left; left--) {
        long code = take_character(&next);
        /* After a new "]]", the old spelling of '>' might not be allowed. */
        bool closes =
            code == '>' && !quote && next.rest.data - fresh.data > 4 && next.rest.data[-5] == ']';
        bool differs = left > known || take_character(&old) != code;
        if (differs || closes) {
            stop = next.rest.data;
            kept = old.rest.data;
        }
    }
    for (const char *at = now.rest.data; at < stop; at++)
        if (quote == '\'' && *at == quote)
            put_text(r, "&apos;");
        else
            put(r, (bo_bytes){at, 1});
    if (tail.size)
        put(r, between(kept, end_of(tail)));
}

/* Around the root, blank space has no meaning. */
static void put_margin(restorer *r, bo_bytes fresh, bo_bytes old) {
    const char *a = fresh.data, *b = old.data;
    for (;; a++, b++) {
        while (a < end_of(fresh) && xmlIsBlank_ch(*a))
            a++;
        while (b < end_of(old) && xmlIsBlank_ch(*b))
            b++;
        if (a == end_of(fresh) || b == end_of(old) || *a != *b)
            break;
    }
    put(r, a == end_of(fresh) && b == end_of(old) ? old : fresh);
}

/* ---- Tags ---- */

typedef struct attribute {
    bo_bytes whole, name, value; /* the whole starts with the blank space before it */
} attribute;

/* All that follows the name in a start tag. */
static bo_bytes inside(tag t) {
    return between(t.text.data + strcspn(t.text.data, " \t\r\n/>"), end_of(t.text));
}

static bool take_attribute(bo_bytes *rest, attribute *found) {
    const char *name = rest->data + strspn(rest->data, " \t\r\n");
    if (*name == '/' || *name == '>')
        return false;
    const char *open = name + strcspn(name, "\"'");
    const char *close = memchr(open + 1, *open, (size_t)(end_of(*rest) - open - 1));
    *found = (attribute){between(rest->data, close + 1),
                         {name, strcspn(name, " \t\r\n=")},
                         between(open + 1, close)};
    *rest = between(close + 1, end_of(*rest));
    return true;
}

/* Leaves `rest` just after it. */
static bool find_attribute(bo_bytes *rest, bo_bytes name, attribute *found) {
    while (take_attribute(rest, found))
        if (same(found->name, name))
            return true;
    return false;
}

/* Writes the attributes that `rest` starts with, up to one that the old tag has. */
static void put_additions(restorer *r, bo_bytes rest, tag old) {
    for (attribute fresh, twin; take_attribute(&rest, &fresh); put(r, fresh.whole)) {
        bo_bytes known = inside(old);
        if (find_attribute(&known, fresh.name, &twin))
            return;
    }
}

/* Writes all of a start tag but its end, and gives the end of the old one. */
static bo_bytes put_attributes(restorer *r, tag fresh, tag old) {
    bo_bytes rest = inside(old);
    put(r, between(fresh.text.data, inside(fresh).data));
    put_additions(r, inside(fresh), old);
    for (attribute was, now; take_attribute(&rest, &was);) {
        bo_bytes following = inside(fresh);
        if (!find_attribute(&following, was.name, &now))
            continue;
        put(r, between(was.whole.data, was.value.data));
        blend(r, now.value, was.value, was.value, was.value.data[-1]);
        put(r, (bo_bytes){end_of(was.value), 1});
        put_additions(r, following, old);
    }
    return rest;
}

static void put_start(restorer *r, tag fresh, const tags *old) {
    if (!old->start.text.size || same(fresh.text, old->start.text)) {
        put(r, fresh.text);
        return;
    }
    bo_bytes ending = put_attributes(r, fresh, old->start);
    if (is_alone(fresh) == is_alone(old->start))
        put(r, ending);
    else if (is_alone(fresh) && end_of(old->start.text) == old->end.text.data)
        put(r, between(ending.data, end_of(old->end.text))); /* <a></a> */
    else
        put_text(r, is_alone(fresh) ? "/>" : ">");
}

static const tags *old_tags(const xmlNode *element) {
    static const tags none;
    return element->psvi ? element->psvi : &none;
}

static void restore(restorer *r, xmlNode *element) {
    const tags *old = old_tags(element);
    tag start = next_tag(&r->printed);
    put_start(r, start, old);
    if (is_alone(start))
        return;
    bo_bytes head = old->start.after;
    for (xmlNode *at = xmlFirstElementChild(element); at; at = xmlNextElementSibling(at)) {
        blend(r, r->printed.last.after, head, old_tags(at)->start.before, 0);
        restore(r, at);
        head = old_tags(at)->end.after;
    }
    blend(r, r->printed.last.after, head, old->end.before, 0);
    tag end = next_tag(&r->printed);
    put(r, old->end.text.size && !is_alone(old->start) ? old->end.text : end.text);
}

bo_bytes bo_spelling_restore(bo_work *work, xmlDoc *doc, bo_bytes printed) {
    xmlNode *root = xmlDocGetRootElement(doc);
    if (!root->psvi)
        return printed;
    restorer r = {.work = work, .printed = scan(printed), .room = printed.size + printed.size / 8};
    r.is_utf8 = !doc->encoding || xmlStrcasecmp(doc->encoding, BO_XML("UTF-8")) == 0;
    r.data = bo_alloc(work, r.room, 1);
    bo_bytes head = r.printed.last.after, old = old_tags(root)->start.before;
    /* Blank space before a declaration is not kept, since other tools refuse it. */
    bool is_late = doc->standalone != -1 && memcmp(head.data, old.data, 4) != 0;
    put_margin(&r, head, is_late ? head : old);
    restore(&r, root);
    put_margin(&r, r.printed.last.after, old_tags(root)->end.after);
    return (bo_bytes){r.data, r.size};
}
