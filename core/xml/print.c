/* From a document to bytes, in the manner of the file that it came from. */
#include "document.h"

#include <libxml/xmlsave.h>
#include <string.h>

static bool has_bom(bo_bytes bytes) {
    return bo_starts_with(bytes, BO_BOM) || bo_starts_with(bytes, "\xFF\xFE") ||
           bo_starts_with(bytes, "\xFE\xFF");
}

/* Judged by the first line. In UTF-16 a zero lies between the two. */
static bool has_crlf(bo_bytes bytes) {
    const char *end = bytes.size ? memchr(bytes.data, '\n', bytes.size) : NULL;
    ptrdiff_t length = end ? end - bytes.data : 0;
    return (length >= 1 && end[-1] == '\r') || (length >= 2 && !end[-1] && end[-2] == '\r');
}

static xmlCharEncoding opening_of(bo_bytes bytes) {
    return xmlDetectCharEncoding(BO_XML(bytes.data), bytes.size < 4 ? 0 : 4);
}

/* "UTF-16" in a declaration does not tell the byte order, and the first bytes do. */
static const char *encoding_of(const xmlDoc *doc, bo_bytes original) {
    xmlCharEncoding found = opening_of(original);
    if (found == XML_CHAR_ENCODING_UTF16LE)
        return "UTF-16LE";
    if (found == XML_CHAR_ENCODING_UTF16BE)
        return "UTF-16BE";
    return doc->encoding ? (const char *)doc->encoding : "UTF-8";
}

/* The original's own, since what libxml2 keeps of it differs between versions. It is ASCII, so in
 * UTF-16 it is every other byte. */
static const char *declaration(bo_work *work, const xmlDoc *doc, bo_bytes original) {
    if (doc->standalone == -1) /* libxml2's mark for a file that had none */
        return "";
    const char *first = original.size ? memchr(original.data, '<', original.size) : NULL;
    const char *last =
        first ? memchr(first, '>', original.size - (size_t)(first - original.data)) : NULL;
    if (!last)
        return bo_format(work, "<?xml version=\"1.0\" encoding=\"%s\"?>",
                         encoding_of(doc, original));
    char *text = bo_alloc(work, (size_t)(last - first) + 2, 1), *end = text;
    for (const char *at = first; at <= last; at++)
        if (*at && *at != '\r')
            *end++ = *at;
    return text;
}

typedef struct printer {
    xmlOutputBuffer *out; /* encodes, with references for what the encoding lacks */
    const char *line_end;
} printer;

static int put(void *context, const char *text, int length) {
    const printer *p = context;
    if (!p->line_end[1])
        return xmlOutputBufferWrite(p->out, length, text) < 0 ? -1 : length;
    for (const char *end = text + length; text < end;) {
        const char *stop = memchr(text, '\n', (size_t)(end - text));
        if (xmlOutputBufferWrite(p->out, (int)((stop ? stop : end) - text), text) < 0 ||
            (stop && xmlOutputBufferWriteString(p->out, p->line_end) < 0))
            return -1;
        text = stop ? stop + 1 : end;
    }
    return length;
}

static int collect(void *buffer, const char *bytes, int length) {
    return xmlBufferAdd(buffer, BO_XML(bytes), length) == 0 ? length : -1;
}

static bool serialise(xmlDoc *doc, const char *head, bo_bytes original, xmlBuffer *buffer) {
    xmlCharEncodingHandler *encoder = xmlFindCharEncodingHandler(encoding_of(doc, original));
    printer p = {.out = encoder ? xmlOutputBufferCreateIO(collect, NULL, buffer, encoder) : NULL,
                 .line_end = has_crlf(original) ? "\r\n" : "\n"};
    if (!p.out) {
        if (encoder && LIBXML_VERSION < 21300) /* later ones take it even when they fail */
            xmlCharEncCloseFunc(encoder);
        return false;
    }
    xmlSaveCtxt *save = xmlSaveToIO(put, NULL, &p, "UTF-8", XML_SAVE_NO_DECL | XML_SAVE_AS_XML);
    /* A head that was read before its encoding was known is not in that encoding. */
    xmlCharEncoding opening = opening_of(original);
    bool raw = opening == XML_CHAR_ENCODING_UTF8 || opening == XML_CHAR_ENCODING_NONE;
    int length = (int)strlen(head);
    bool done = save && (raw ? collect(buffer, head, length) : put(&p, head, length)) >= 0 &&
                (doc->standalone == -1 || put(&p, "\n", 1) >= 0) && xmlSaveDoc(save, doc) >= 0;
    done = xmlSaveClose(save) >= 0 && done;
    return xmlOutputBufferClose(p.out) >= 0 && done;
}

static void free_buffer(void *buffer) {
    xmlBufferFree(buffer);
}

bo_bytes bo_document_print(bo_work *work, xmlDoc *doc, bo_bytes original) {
    const char *head =
        bo_format(work, "%s%s", has_bom(original) ? BO_BOM : "", declaration(work, doc, original));
    void **held = bo_hold(work, free_buffer);
    xmlBuffer *buffer = *held = bo_need(work, xmlBufferCreate());
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    if (!serialise(doc, head, original, buffer))
        bo_raise_memory(work);
    return (bo_bytes){(const char *)xmlBufferContent(buffer), (size_t)xmlBufferLength(buffer)};
}
