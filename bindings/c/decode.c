/* Bytes as UTF-8, by libxml2's decoders. */
#include "binding.h"
#include "xml/document.h"

#include <limits.h>
#include <string.h>

/* Leaves in `in` what it could not convert. `out` has room for `room` bytes. */
static size_t convert(xmlCharEncoding encoding, bo_bytes *in, char *out, size_t room) {
    bo_listener heard;
    bo_listen(&heard);
    xmlCharEncodingHandler *decoder = xmlGetCharEncodingHandler(encoding);
    xmlBuffer *from = xmlBufferCreate(), *to = xmlBufferCreate();
    size_t size = 0;
    if (decoder && from && to && xmlBufferAdd(from, BO_XML(in->data), (int)in->size) == 0)
        xmlCharEncInFunc(decoder, to, from);
    if (xmlBufferLength(to) > 0 && (size_t)xmlBufferLength(to) <= room) {
        size_t left = (size_t)xmlBufferLength(from);
        size = (size_t)xmlBufferLength(to);
        memcpy(out, xmlBufferContent(to), size);
        *in = (bo_bytes){in->data + in->size - left, left};
    }
    xmlBufferFree(from);
    xmlBufferFree(to);
    xmlCharEncCloseFunc(decoder);
    bo_listen_end(&heard);
    return size;
}

static int l_decode(lua_State *L) {
    bo_bytes bytes;
    size_t known;
    bytes.data = luaL_checklstring(L, 1, &bytes.size);
    const char *opening = luaL_checklstring(L, lua_isnoneornil(L, 2) ? 1 : 2, &known);
    xmlCharEncoding encoding = xmlDetectCharEncoding(BO_XML(opening), known < 4 ? (int)known : 4);
    if (encoding == XML_CHAR_ENCODING_NONE || encoding == XML_CHAR_ENCODING_UTF8) {
        lua_settop(L, 1);
        lua_pushliteral(L, "");
        return 2;
    }
    luaL_argcheck(L, bytes.size < INT_MAX / 4, 1, "too long");
    luaL_Buffer text;
    size_t room = 2 * bytes.size;
    luaL_pushresultsize(&text, convert(encoding, &bytes, luaL_buffinitsize(L, &text, room), room));
    lua_pushlstring(L, bytes.data, bytes.size);
    return 2;
}

void bo_lua_open_decode(lua_State *L) {
    lua_pushcfunction(L, l_decode);
    lua_setfield(L, -2, "decode");
}
