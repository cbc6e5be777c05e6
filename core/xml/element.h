/* The part of an XML document that has a meaning: elements and attributes of the namespaces that we
 * know, in an arena. Models are read from such a tree and built into one, so only parsing, patching
 * and printing touch libxml2. */
#ifndef BO_ELEMENT_H
#define BO_ELEMENT_H

#include "boceto/model.h"
#include "runtime/work.h"

#include <libxml/tree.h>
#include <string.h>

typedef struct bo_bytes {
    const char *data;
    size_t size;
} bo_bytes;

typedef enum bo_space {
    BO_NS_NONE, /* as attributes without a prefix are */
    BO_NS_BEHAVIOUR,
    BO_NS_GAME,
    BO_NS_INTERFACE,
    BO_NS_PROPERTIES,
    BO_NS_ACTIONS,
    BO_NS_EXTENSION,
    BO_NS_FOREIGN
} bo_space;

#define BO_EXTENSION_STEM "urn:boceto:"
/* Both versions are read as one namespace. A file has the second only if it has a bo_feature. */
#define BO_EXTENSION_FIRST BO_EXTENSION_STEM "1"
#define BO_EXTENSION_LATEST BO_EXTENSION_STEM "2"

typedef struct bo_namespace {
    const char *uri, *prefix;
} bo_namespace;

extern const bo_namespace bo_namespaces[BO_NS_FOREIGN];

typedef struct bo_attribute bo_attribute;
struct bo_attribute {
    const char *name, *value;
    bo_attribute *next;
    bo_space space;
    bool read;
};

enum { BO_MAX_MISSED = 10 };

typedef struct bo_element bo_element;
struct bo_element {
    const char *tag;
    const char *text; /* its own, without that of its children; may be NULL */
    bo_attribute *attributes;
    bo_element *first, *last, *next;
    size_t number;  /* as a bo_origin counts; in a built tree, of its origin in the file, or 0 */
    uint32_t count; /* of children */
    bo_space space;
    int line, depth;

    /* In a tree that was parsed. */
    xmlNode *node;       /* if it has nodes */
    const char **missed; /* BO_MAX_MISSED attributes that it was asked for and lacks, or NULL */
    bool parsed, read;
    bool part; /* it was read as a struct of its own */

    /* In a tree that was built. */
    bool verbatim; /* blank space around the text counts */
    bool optional; /* left out of a file while it is void */
    bool whole;    /* its attributes mean something only together */
    bool step;     /* in one list with the steps and nodes beside it, whatever their tags */
    bool moved;    /* it is in the file, and what it stands for is wanted in the next version */
    bool fresh;    /* a patch wrote it anew */
    const bo_origin *origin;
    uint64_t hash;
};

/* Adds a last child to `parent`, or makes a root if that is NULL. Strings are borrowed. */
bo_element *bo_element_add(bo_work *work, bo_element *parent, bo_space space, const char *tag);
/* Adds an attribute, unless `value` is NULL. */
void bo_element_set(bo_work *work, bo_element *element, bo_space space, const char *name,
                    const char *value);

/* Most names differ in their first two letters. */
static inline bool bo_same_name(const char *a, const char *b) {
    return a == b || (a[0] == b[0] && (!a[0] || (a[1] == b[1] && strcmp(a, b) == 0)));
}

static inline bool bo_element_is(const bo_element *element, bo_space space, const char *tag) {
    return element->space == space && bo_same_name(element->tag, tag);
}

/* Whether it is the compAtomico or compCompuesto of a state, or of a behaviour. */
bool bo_element_is_content(const bo_element *element);
bo_attribute *bo_element_attribute(const bo_element *element, bo_space space, const char *name);
/* A copy of its text. Never NULL. */
const char *bo_element_text(bo_work *work, const bo_element *element);
/* Whether it holds nothing but blank attributes and void, optional children. */
bool bo_element_void(const bo_element *element);

/* Fills in every `hash` of a built tree. Raises at text that XML cannot hold. */
void bo_element_seal(bo_work *work, bo_element *element);

#define BO_BLANKS " \t\r\n"

bool bo_is_blank(const char *text);
/* The length of `text` without the blank space that ends it. */
size_t bo_trimmed_length(const char *text);
/* A trimmed and normalised copy, or NULL if `text` is NULL or blank. */
const char *bo_clean(bo_work *work, const char *text);

#endif
