/* Documents of libxml2: from bytes, to bytes, and changed to match a tree. */
#ifndef BO_DOCUMENT_H
#define BO_DOCUMENT_H

#include "element.h"

#include <string.h>

#define BO_XML(text) ((const xmlChar *)(text))
#define BO_BOM "\xEF\xBB\xBF"

static inline bool bo_starts_with(bo_bytes bytes, const char *start) {
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}

/* libxml2 prints what goes wrong unless the thread has a handler. This sets one that keeps the
 * first error, until bo_listen_end puts the host's back. */
typedef struct bo_listener {
    xmlStructuredErrorFunc previous;
    void *previous_context;
    int code, line;
    char message[256];
} bo_listener;

void bo_listen(bo_listener *listener);
void bo_listen_end(const bo_listener *listener);

/* A place for a document, which the arena will free. */
void **bo_document_hold(bo_work *work);

/* Nodes take most of the time and the memory, and only changing or copying markup needs them. */
typedef enum bo_parse_mode { BO_TREE_ONLY, BO_WITH_NODES } bo_parse_mode;

/* The tree of a file. Its nodes are those of a document that lasts as long as the arena. */
bo_element *bo_document_parse(bo_work *work, bo_bytes bytes, bo_parse_mode mode);
bo_space bo_space_of(const xmlNs *ns);

/* Such a document for a built tree. */
xmlDoc *bo_document_create(bo_work *work, const bo_element *root);

/* Applies the differences between two sealed trees to the document that `parsed` came from.
 * `before` must have been built from the model that `parsed` holds. */
void bo_document_patch(bo_work *work, const bo_element *parsed, const bo_element *before,
                       const bo_element *after);

/* Spells every declaration of the extension, within an element, as `uri`. */
void bo_document_label(bo_work *work, xmlNode *element, const char *uri);

/* Serialises into the arena, with the encoding, byte order mark and line ends of `original`. */
bo_bytes bo_document_print(bo_work *work, xmlDoc *doc, bo_bytes original);

#endif
