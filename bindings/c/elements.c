/* Any XML file as tables, for importers. */
#include "binding.h"
#include "xml/document.h"

#include <string.h>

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

static void push_namespaces(lua_State *L, const xmlNode *node) {
    lua_newtable(L);
    for (const xmlNs *space = node->nsDef; space; space = space->next)
        bo_lua_set_text(L, space->prefix ? (const char *)space->prefix : "",
                        (const char *)space->href);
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
    if (node->nsDef) {
        push_namespaces(L, node);
        lua_setfield(L, -2, "namespaces");
    }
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

static void push_root(bo_work *work, void *context) {
    lua_State *L = context;
    bo_bytes bytes = {lua_tostring(L, 1), lua_rawlen(L, 1)};
    push_element(L, bo_document_parse(work, bytes, BO_WITH_NODES)->node);
}

static int l_read_elements(lua_State *L) {
    luaL_checkstring(L, 1);
    const char *file = luaL_optstring(L, 2, NULL);
    bo_work *work = bo_lua_scoped_work(L);
    work->place.file = file;
    bo_error err;
    return bo_work_run(work, push_root, L, &err) == BO_OK ? 1 : bo_lua_failure(L, &err);
}

void bo_lua_open_elements(lua_State *L) {
    bo_lua_set_function(L, "read_elements", l_read_elements);
}
