/* What the io library lacks for reading files. */
#include "binding.h"
#include "runtime/hash.h"

#include <inttypes.h>
#include <stdio.h>

static int l_checksum(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    char text[sizeof "0123456789abcdef"];
    (void)snprintf(text, sizeof text, "%016" PRIx64, bo_hash(BO_HASH_START, bytes, size));
    lua_pushstring(L, text);
    return 1;
}

/* As file:read "L", but it stops after so many bytes. */
static int l_read_line(lua_State *L) {
    FILE *file = bo_lua_check_file(L, 1);
    lua_Integer left = luaL_checkinteger(L, 2);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    clearerr(file);
    for (int byte = 0; byte != '\n' && left > 0 && (byte = getc(file)) != EOF; left--)
        luaL_addchar(&line, (char)byte);
    if (ferror(file))
        return luaL_fileresult(L, 0, NULL);
    luaL_pushresult(&line);
    return lua_rawlen(L, -1) > 0;
}

void bo_lua_open_fs(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"read_line", l_read_line}, {"checksum", l_checksum}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
