/* From bytes to a tree, and to a document for those who will change it. */
#include "boceto/xml.h"
#include "document.h"
#include "form.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ATTRIBUTES = 256, MAX_NAMESPACES = 1024, MAX_ITEMS = 1000000 };

#define CROWDED "an element has more than %d attributes or %d namespaces (remove some)"

#if LIBXML_VERSION >= 21200
typedef const xmlError heard_error;
#else
typedef xmlError heard_error;
#endif

static void hear(void *context, heard_error *error) {
    bo_listener *listener = context;
    /* Under a DTD that we do not load, an unknown entity is only a warning, and reads as empty. */
    bool matters = error->level >= XML_ERR_ERROR || error->code == XML_WAR_UNDECLARED_ENTITY;
    /* When its dictionary cannot grow, libxml2 blames the name that it was reading. */
    if (error->code == XML_ERR_NO_MEMORY || (matters && errno == ENOMEM))
        listener->code = XML_ERR_NO_MEMORY;
    if (listener->code || !matters || error->code == XML_WAR_NS_URI)
        return;
    const char *message = error->message ? error->message : "no cause given";
    listener->code = error->code;
    listener->line = error->line;
    char *kept = listener->message;
    (void)snprintf(kept, sizeof listener->message, "%.*s",
                   BO_AT_MOST((int)sizeof listener->message - 1, message));
    kept[strcspn(kept, "\n")] = '\0';
}

void bo_listen(bo_listener *listener) {
    xmlInitParser();
    *listener = (bo_listener){.previous = xmlStructuredError,
                              .previous_context = xmlStructuredErrorContext};
    xmlSetStructuredErrorFunc(listener, hear);
    errno = 0;
}

void bo_listen_end(const bo_listener *listener) {
    xmlSetStructuredErrorFunc(listener->previous_context, listener->previous);
}

/* An element that the parser is inside. */
typedef struct opened {
    bo_element *element; /* NULL within a foreign one */
    size_t text;         /* where its own starts */
    int namespaces;      /* how many are in scope */
    bool mixed;          /* it has had something other than plain text */
} opened;

/* The parser's callbacks cannot raise: they leave the fault in the work, and stop it. */
typedef struct parsing {
    bo_work *work;
    bo_status refusal;
    const xmlParserCtxt *parser;
    bo_parse_mode mode;
    bo_bytes unread;
    size_t items, elements, parts;
    bo_element *root;
    const xmlChar *uri; /* the last one looked up, and its space */
    bo_space space;
    char *text; /* of the open elements, one after another */
    size_t length, room;
    int depth;
    opened open[BO_XML_MAX_DEPTH + 1];
} parsing;

static BO_PRINTF(3, 4) void refuse(xmlParserCtxt *parser, bo_status status, const char *format,
                                   ...) {
    parsing *state = parser->_private;
    bo_place place = {state->work->place.file, xmlSAX2GetLineNumber(parser)};
    va_list args;
    va_start(args, format);
    state->refusal = bo_vfail(state->work->err, status, place, format, args);
    va_end(args);
    xmlStopParser(parser);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libxml2's */
static void on_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    (void)type, (void)public_id, (void)system_id, (void)content;
    refuse(parser, BO_ERROR_INVALID,
           "the entity '%s' is declared, but entities are never loaded or expanded (write its text "
           "in its place)",
           name);
}

/* Each takes hundreds of bytes in the document, however few it takes in the file. */
static bool admit(xmlParserCtxt *parser, int items) {
    parsing *state = parser->_private;
    state->items += (size_t)items;
    if (state->items > MAX_ITEMS)
        refuse(parser, BO_ERROR_LIMIT,
               "the file has more than %d elements, attributes and comments (split it)", MAX_ITEMS);
    return state->items <= MAX_ITEMS;
}

/* Runs a step that may raise, from a callback. */
static bool attempt(xmlParserCtxt *parser, void (*step)(bo_work *, void *), void *context) {
    parsing *state = parser->_private;
    bo_status status = bo_work_run(state->work, step, context, state->work->err);
    if (status != BO_OK) {
        state->refusal = status;
        xmlStopParser(parser);
    }
    return status == BO_OK;
}

/* ---- Text ---- */

static void make_room(bo_work *work, void *context) {
    parsing *state = context;
    char *larger = bo_alloc(work, state->room, 1);
    state->text = state->length ? memcpy(larger, state->text, state->length) : larger;
}

static void add_text(xmlParserCtxt *parser, const xmlChar *text, size_t length) {
    parsing *state = parser->_private;
    if (state->length + length >= state->room) {
        state->room = 2 * (state->length + length) + 256;
        if (!attempt(parser, make_room, state))
            return;
    }
    memcpy(state->text + state->length, text, length);
    state->length += length;
}

static void keep_text(bo_work *work, void *context) {
    parsing *state = context;
    const opened *inner = &state->open[state->depth];
    inner->element->text = bo_copy(work, state->text + inner->text, state->length - inner->text);
}

static void on_text(void *context, const xmlChar *text, int length) {
    const parsing *state = ((xmlParserCtxt *)context)->_private;
    add_text(context, text, (size_t)length);
    if (state->mode == BO_WITH_NODES && !state->refusal)
        xmlSAX2Characters(context, text, length);
}

/* Takes note of a comment or the like, and returns whether the document needs a node for it. */
static bool add_other(xmlParserCtxt *parser) {
    parsing *state = parser->_private;
    state->open[state->depth].mixed = true;
    return !state->refusal && admit(parser, 1) && state->mode == BO_WITH_NODES;
}

static void on_comment(void *parser, const xmlChar *text) {
    if (add_other(parser))
        xmlSAX2Comment(parser, text);
}

static void on_instruction(void *parser, const xmlChar *target, const xmlChar *data) {
    if (add_other(parser))
        xmlSAX2ProcessingInstruction(parser, target, data);
}

/* Blank space that only indents a CDATA section is no part of the text. */
static void on_cdata(void *parser, const xmlChar *text, int length) {
    parsing *state = ((xmlParserCtxt *)parser)->_private;
    const opened *inner = &state->open[state->depth];
    size_t at = inner->text;
    while (!inner->mixed && at < state->length && xmlIsBlank_ch(state->text[at]))
        at++;
    if (at == state->length)
        state->length = inner->text;
    add_text(parser, text, (size_t)length);
    if (add_other(parser))
        xmlSAX2CDataBlock(parser, text, length);
}

/* ---- Elements ---- */

static bo_space space_named(const xmlChar *uri) {
    if (xmlStrEqual(uri, BO_XML(BO_EXTENSION_LATEST)))
        return BO_NS_EXTENSION;
    bo_space space = BO_NS_NONE;
    while (uri && space < BO_NS_FOREIGN && strcmp((const char *)uri, bo_namespaces[space].uri) != 0)
        space++;
    return space;
}

bo_space bo_space_of(const xmlNs *ns) {
    return space_named(ns ? ns->href : NULL);
}

/* The parser keeps one copy of each URI. */
static bo_space space_in(parsing *state, const xmlChar *uri) {
    if (uri && uri != state->uri) {
        state->uri = uri;
        state->space = space_named(uri);
    }
    return uri ? state->space : BO_NS_NONE;
}

/* The parser has replaced every reference in a value, but spells an ampersand as one. */
static const char *value_between(bo_work *work, const xmlChar *start, const xmlChar *end) {
    static const char ampersand[] = "&#38;";
    char *value = bo_copy(work, (const char *)start, (size_t)(end - start));
    char *to = strchr(value, '&');
    for (const char *from = to; to && (*to++ = *from);)
        from += strncmp(from, ampersand, strlen(ampersand)) == 0 ? strlen(ampersand) : 1;
    return value;
}

typedef struct start_tag {
    parsing *state;
    const xmlChar *name, *uri;
    const xmlChar **attributes; /* five each: name, prefix, URI, and the two ends of the value */
    int count;
} start_tag;

static void add_element(bo_work *work, void *context) {
    const start_tag *tag = context;
    parsing *state = tag->state;
    bo_element *parent = state->open[state->depth - 1].element;
    if (state->root && (!parent || parent->space == BO_NS_FOREIGN))
        return;
    bo_element *element =
        bo_element_add(work, parent, space_in(state, tag->uri), (const char *)tag->name);
    state->open[state->depth].element = element;
    state->root = state->root ? state->root : element;
    element->parsed = true;
    element->number = ++state->elements;
    const xmlChar **at = tag->attributes;
    for (int i = 0; i < tag->count && element->space != BO_NS_FOREIGN; i++, at += 5)
        bo_element_set(work, element, space_in(state, at[2]), (const char *)at[0],
                       value_between(work, at[3], at[4]));
    bo_parts_tally(work, state->root, element, &state->parts);
}

static bool is_other_version(const char *uri) {
    return uri && strncmp(uri, BO_EXTENSION_STEM, strlen(BO_EXTENSION_STEM)) == 0 &&
           space_named(BO_XML(uri)) != BO_NS_EXTENSION;
}

static void on_element(void *context, const xmlChar *name, const xmlChar *prefix,
                       const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                       int attribute_count, int defaulted, const xmlChar **attributes) {
    xmlParserCtxt *parser = context;
    for (int i = 0; i < namespace_count; i++) {
        const char *declared = (const char *)namespaces[2 * i + 1];
        if (is_other_version(declared)) {
            refuse(parser, BO_ERROR_VERSION,
                   "the file is in format version %s, and this Boceto reads up to version %s "
                   "(update Boceto)",
                   declared + strlen(BO_EXTENSION_STEM),
                   &BO_EXTENSION_LATEST[strlen(BO_EXTENSION_STEM)]);
            return;
        }
    }
    parsing *state = parser->_private;
    int in_scope = state->open[state->depth].namespaces + namespace_count;
    if (state->depth >= BO_XML_MAX_DEPTH) {
        refuse(parser, BO_ERROR_LIMIT,
               "elements are nested more than %d deep (move a part to a behaviour of its own)",
               BO_XML_MAX_DEPTH);
    } else if (attribute_count > MAX_ATTRIBUTES || in_scope > MAX_NAMESPACES) {
        refuse(parser, BO_ERROR_LIMIT, CROWDED, MAX_ATTRIBUTES, MAX_NAMESPACES);
    } else if (admit(parser, 1 + attribute_count + namespace_count)) {
        state->open[state->depth].mixed = true;
        opened *inner = &state->open[++state->depth];
        *inner = (opened){.text = state->length, .namespaces = in_scope};
        int line = state->work->place.line = xmlSAX2GetLineNumber(parser);
        start_tag tag = {state, name, uri, attributes, attribute_count - defaulted};
        if (!attempt(parser, add_element, &tag) || state->mode != BO_WITH_NODES)
            return;
        parser->loadsubset |= XML_SKIP_IDS; /* or a document would refuse what a tree takes */
        xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces,
                              attribute_count, defaulted, attributes);
        if (inner->element)
            inner->element->node = parser->node;
        /* A node's own `line` stops at 65535. */
        if (parser->node) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            parser->node->_private = (void *)(intptr_t)line;
    }
}

static void on_element_end(void *context, const xmlChar *name, const xmlChar *prefix,
                           const xmlChar *uri) {
    parsing *state = ((xmlParserCtxt *)context)->_private;
    const opened *inner = &state->open[state->depth];
    if (inner->element && state->length > inner->text)
        attempt(context, keep_text, state);
    state->length = inner->text;
    state->depth -= state->depth > 0;
    if (state->mode == BO_WITH_NODES)
        xmlSAX2EndElementNs(context, name, prefix, uri);
}

/* ---- A file ---- */

static int feed(void *context, char *buffer, int room) {
    parsing *state = context;
#if LIBXML_VERSION < 21200
    /* These versions compare all the attributes of a tag with one another before on_element hears
     * of them, so a tag far past the limit is cut short here. `maxatts` is room: five slots each,
     * grown by doubling. xmlStopParser would free the buffer that is being filled. */
    const xmlParserCtxt *parser = state->parser;
    if (parser->maxatts > 5 * 4 * MAX_ATTRIBUTES || parser->nsNr > 2 * MAX_NAMESPACES) {
        bo_place place = {state->work->place.file, parser->input->line};
        state->refusal = bo_fail(state->work->err, BO_ERROR_LIMIT, place, CROWDED, MAX_ATTRIBUTES,
                                 MAX_NAMESPACES);
        return 0;
    }
#endif
    size_t size = state->unread.size < (size_t)room ? state->unread.size : (size_t)room;
    memcpy(buffer, state->unread.data, size);
    state->unread = (bo_bytes){state->unread.data + size, state->unread.size - size};
    return (int)size;
}

static void check_conflicts(bo_work *work, bo_bytes bytes) {
    static const char marker[] = "<<<<<<< ";
    const char *at = bytes.data, *end = at + bytes.size;
    for (int line = 1; at && (size_t)(end - at) >= sizeof marker; line++) {
        if (memcmp(at, marker, sizeof marker - 1) == 0) {
            work->place.line = line;
            bo_raise(work, BO_ERROR_SYNTAX,
                     "the file has git conflict markers (resolve the merge conflict)");
        }
        at = memchr(at, '\n', (size_t)(end - at));
        if (at)
            at++;
    }
}

/* XML allows nothing before its declaration, but pasted text often has a blank line there. Moved
 * behind the declaration, the blanks leave every element on its line. The mark of UTF-8 is left
 * out, since libxml2's versions disagree on whether it overrules the declaration. */
static bo_bytes declaration_first(bo_work *work, bo_bytes bytes) {
    size_t mark = bo_starts_with(bytes, BO_BOM) ? strlen(BO_BOM) : 0, at = 0;
    bytes = (bo_bytes){bytes.data + mark, bytes.size - mark};
    while (at < bytes.size && xmlIsBlank_ch(bytes.data[at]))
        at++;
    bo_bytes rest = {bytes.data + at, bytes.size - at};
    const char *end = memchr(rest.data, '>', rest.size);
    if (at == 0 || !end || !bo_starts_with(rest, "<?xml "))
        return bytes;
    size_t length = (size_t)(end + 1 - rest.data);
    char *moved = bo_copy(work, bytes.data, bytes.size);
    memcpy(moved, rest.data, length);
    memcpy(moved + length, bytes.data, at);
    return (bo_bytes){moved, bytes.size};
}

static const char *advice(const bo_listener *heard) {
    switch (heard->code) {
    case XML_ERR_INVALID_ENCODING:
    case XML_ERR_UNSUPPORTED_ENCODING:
    case XML_I18N_CONV_FAILED:
    case XML_IO_ENCODER:
        return "save the file as UTF-8, or name its encoding in the first line";
    case XML_ERR_INVALID_CHAR:
        return "save the file as UTF-8, or name its encoding in the first line; it can hold no "
               "control characters";
    case XML_ERR_LT_IN_ATTRIBUTE:
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
        return "in text, write < as &lt; and & as &amp;";
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_WAR_UNDECLARED_ENTITY:
        return "write the character itself";
    case XML_ERR_RESERVED_XML_NAME:
        return "remove whatever comes before <?xml";
    case XML_NS_ERR_UNDEFINED_NAMESPACE:
        return "declare it on the first element, as in xmlns:bo=\"" BO_EXTENSION_FIRST "\"";
    default:
        return "correct the file there, or restore an earlier version";
    }
}

static void free_document(void *doc) {
    xmlFreeDoc(doc);
}

void **bo_document_hold(bo_work *work) {
    return bo_hold(work, free_document);
}

static bo_element *parse(bo_work *work, bo_bytes bytes, bo_parse_mode mode) {
    void **doc = bo_document_hold(work); /* even with no nodes, it holds the names */
    bo_listener heard;
    bo_listen(&heard);
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parsing state = {.work = work, .parser = parser, .mode = mode, .unread = bytes};
    if (parser) {
        parser->_private = &state;
        parser->sax->entityDecl = on_entity;
        parser->sax->startElementNs = on_element;
        parser->sax->endElementNs = on_element_end;
        parser->sax->characters = parser->sax->ignorableWhitespace = on_text;
        parser->sax->reference = NULL; /* to an entity, which is an error */
        parser->sax->comment = on_comment;
        parser->sax->processingInstruction = on_instruction;
        parser->sax->cdataBlock = on_cdata;
        parser->sax->externalSubset = NULL;
        /* HUGE lifts libxml2's limit on depth, which is below ours. Its other limits guard against
         * entities, and on_entity lets none be declared. */
        *doc =
            xmlCtxtReadIO(parser, feed, NULL, &state, NULL, NULL, XML_PARSE_NONET | XML_PARSE_HUGE);
        if (heard.code && !heard.line)
            heard.line = xmlSAX2GetLineNumber(parser);
        xmlFreeParserCtxt(parser);
    }
    bo_listen_end(&heard);

    if (state.refusal)
        bo_reraise(work);
    work->place.line = heard.line;
    if (heard.code && heard.code != XML_ERR_NO_MEMORY)
        bo_raise(work, BO_ERROR_SYNTAX, "malformed XML: %s (%s)", heard.message, advice(&heard));
    return bo_need(work, heard.code || !*doc ? NULL : state.root);
}

bo_element *bo_document_parse(bo_work *work, bo_bytes bytes, bo_parse_mode mode) {
    work->place.line = 0;
    if (bytes.size > BO_XML_MAX_SIZE)
        bo_raise(work, BO_ERROR_LIMIT, "the file is larger than %d MiB (split it)",
                 BO_XML_MAX_SIZE >> 20);
    work->place.line = 1;
    if (!bytes.size)
        bo_raise(work, BO_ERROR_SYNTAX, "the file is empty (restore it, or delete it)");
    check_conflicts(work, bytes);
    return parse(work, declaration_first(work, bytes), mode);
}
