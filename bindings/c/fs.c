/* What the io library and libuv lack for files. */
#define _GNU_SOURCE /* NOLINT: syncfs */
#include "binding.h"
#include "runtime/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALL_FILE = 32 << 10 };

static int l_checksum(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    const char *earlier = luaL_optstring(L, 2, NULL);
    uint64_t start = earlier ? strtoull(earlier, NULL, 16) : BO_HASH_START;
    char text[sizeof "0123456789abcdef"];
    (void)snprintf(text, sizeof text, "%016" PRIx64, bo_hash(start, bytes, size));
    lua_pushstring(L, text);
    return 1;
}

static int l_holds(lua_State *L) {
    size_t size, at = 0;
    const char *path = luaL_checkstring(L, 1), *bytes = luaL_checklstring(L, 2, &size);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != size)
        return 0;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return 0;
    char piece[1 << 15];
    ssize_t got;
    while (at < size && (got = read(file, piece, sizeof piece)) > 0 && (size_t)got <= size - at &&
           memcmp(piece, bytes + at, (size_t)got) == 0)
        at += (size_t)got;
    close(file);
    lua_pushinteger(L, status.st_mode & 0777);
    return at == size;
}

#ifdef __linux__
static int l_sync_disk(lua_State *L) {
    int folder = open(luaL_checkstring(L, 1), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = folder >= 0 && syncfs(folder) == 0;
    int cause = errno;
    if (folder >= 0)
        close(folder);
    errno = cause;
    return luaL_fileresult(L, ok, NULL);
}
#endif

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

static int l_await_input(lua_State *L) {
    struct pollfd input = {.fd = fileno(bo_lua_check_file(L, 1)), .events = POLLIN};
    lua_Integer milliseconds = luaL_checkinteger(L, 2);
    luaL_argcheck(L, milliseconds >= 0 && milliseconds <= INT32_MAX, 2, "out of range");
    lua_pushboolean(L, poll(&input, 1, (int)milliseconds) > 0);
    return 1;
}

/* Most files are small and plain, and the io library costs more than reading them does. */
static int l_read_small(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > SMALL_FILE)
        return 0;
    char bytes[SMALL_FILE + 1];
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t size = read(file, bytes, sizeof bytes);
    close(file);
    if (size != status.st_size)
        return 0;
    lua_pushlstring(L, bytes, (size_t)size);
    return 1;
}

/* A file's bytes as UTF-8: UTF-16 with its byte order mark is converted, and the rest is kept. */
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

void bo_lua_open_fs(lua_State *L) {
    static const luaL_Reg functions[] = {{"read_line", l_read_line},
                                         {"decode", l_decode},
                                         {"checksum", l_checksum},
                                         {"holds", l_holds},
                                         {"read_small", l_read_small},
                                         {"await_input", l_await_input},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
#ifdef __linux__
    bo_lua_set_function(L, "sync_disk", l_sync_disk);
#endif
}
