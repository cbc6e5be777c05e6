/* A file's bytes as UTF-8: UTF-16 that has its byte order mark is converted, and the rest is kept.
 */
#include "binding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static int l_decode(lua_State *L) {
    size_t size;
    char *bytes = (char *)luaL_checklstring(L, 1, &size);
    const char *opening = luaL_optstring(L, 2, bytes);
    bool little = strncmp(opening, "\xFF\xFE", 2) == 0;
    if (!little && strncmp(opening, "\xFE\xFF", 2) != 0) {
        lua_settop(L, 1);
        lua_pushliteral(L, "");
        return 2;
    }
    luaL_Buffer text;
    size_t room = 2 * size;
    char *start = luaL_buffinitsize(L, &text, room), *end = start;
    iconv_t decoder = iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE");
    if (decoder == (iconv_t)-1) /* NOLINT: its way to fail */
        return luaL_error(L, "cannot read UTF-16: %s", strerror(errno));
    iconv(decoder, &bytes, &size, &end, &room);
    iconv_close(decoder);
    luaL_pushresultsize(&text, (size_t)(end - start));
    lua_pushlstring(L, bytes, size);
    return 2;
}

void bo_lua_open_decode(lua_State *L) {
    lua_pushcfunction(L, l_decode);
    lua_setfield(L, -2, "decode");
}
