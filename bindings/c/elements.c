/* Any XML file as tables, for importers. */
#include "binding.h"
#include "xml/document.h"

#include <string.h>

#define DOCUMENT "boceto.document"

typedef struct document {
    bo_bytes bytes;
    xmlDoc *doc;
} document;

static int close_document(lua_State *L) {
    document *box = luaL_checkudata(L, 1, DOCUMENT);
    xmlFreeDoc(box->doc);
    box->doc = NULL;
    return 0;
}

static const char *content_of(const xmlNode *node) {
    return node && node->content ? (const char *)node->content : "";
}

/* Pushes the text among `node` and its later siblings. */
static void push_text(lua_State *L, const xmlNode *node) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (; node; node = node->next)
        if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)
            luaL_addstring(&text, content_of(node));
    luaL_pushresult(&text);
}

static void push_attributes(lua_State *L, const xmlNode *node) {
    lua_newtable(L);
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        if (attribute->ns && attribute->ns->prefix)
            lua_pushfstring(L, "%s:%s", attribute->ns->prefix, attribute->name);
        else
            lua_pushstring(L, (const char *)attribute->name);
        push_text(L, attribute->children);
        lua_rawset(L, -3);
    }
}

/* The comment just before an element, unless it ends the line of something else. */
static const char *comment_on(const xmlNode *node) {
    const xmlNode *comment = xmlIsBlankNode(node->prev) ? node->prev->prev : node->prev;
    if (!comment || comment->type != XML_COMMENT_NODE)
        return NULL;
    return !comment->prev || strchr(content_of(comment->prev), '\n') ? content_of(comment) : NULL;
}

/* The parser has bounded the depth. */
static void push_element(lua_State *L, const xmlNode *node) {
    luaL_checkstack(L, 8, "elements are nested too deeply");
    lua_createtable(L, 0, 6);
    bo_lua_set_text(L, "tag", (const char *)node->name);
    bo_lua_set_number(L, "line", (int)(intptr_t)node->_private);
    bo_lua_set_text(L, "comment", comment_on(node));
    push_attributes(L, node);
    lua_setfield(L, -2, "attributes");
    push_text(L, node->children);
    lua_setfield(L, -2, "text");
    lua_newtable(L);
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child->type == XML_ELEMENT_NODE) {
            push_element(L, child);
            bo_lua_append(L);
        }
    }
    lua_setfield(L, -2, "children");
}

static void parse(bo_work *work, void *context) {
    document *box = context;
    bo_document_parse(work, box->bytes, &box->doc);
}

static int l_read_elements(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size), *file = luaL_optstring(L, 2, NULL);
    document *box = bo_lua_new(L, DOCUMENT, sizeof *box, 0);
    box->bytes = (bo_bytes){bytes, size};
    lua_toclose(L, -1);

    bo_work work = {.place.file = file};
    bo_error err;
    bo_status status = bo_work_run(&work, parse, box, &err);
    bo_arena_free(work.arena);
    if (status != BO_OK)
        return bo_lua_failure(L, &err);
    push_element(L, xmlDocGetRootElement(box->doc));
    return 1;
}

void bo_lua_open_elements(lua_State *L) {
    bo_lua_class(L, DOCUMENT, close_document, NULL);
    bo_lua_set_function(L, "read_elements", l_read_elements);
}
