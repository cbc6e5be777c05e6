/* What the io library and LuaFileSystem lack for handling files safely. */
#include "binding.h"
#include "runtime/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *check_path(lua_State *L, int index) {
    size_t size;
    const char *path = luaL_checklstring(L, index, &size);
    luaL_argcheck(L, strlen(path) == size, index, "path holds a zero byte");
    return path;
}

static mode_t check_permissions(lua_State *L, int index) {
    return (mode_t)(luaL_checkinteger(L, index) & 0777);
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

/* Closes the file. After an earlier failure, errno stays that failure's. */
static bool finish(int file, bool ok) {
    int cause = errno;
    bool closed = close(file) == 0;
    if (!ok)
        errno = cause;
    return ok && closed;
}

static int l_create_file(lua_State *L) {
    const char *path = check_path(L, 1);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    bool exact = !lua_isnoneornil(L, 3), hasty = lua_toboolean(L, 4);
    mode_t mode = exact ? check_permissions(L, 3) : 0666;

    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0)
        return luaL_fileresult(L, false, NULL);
    if (exact) /* past the umask; a file system that has no permissions may refuse */
        (void)fchmod(file, mode);
    bool ok = finish(file, write_all(file, bytes, size) && (hasty || fsync(file) == 0));
    if (!ok) {
        int cause = errno;
        unlink(path);
        errno = cause;
    }
    return luaL_fileresult(L, ok, NULL);
}

static int l_create_folder(lua_State *L) {
    return luaL_fileresult(L, mkdir(check_path(L, 1), check_permissions(L, 2)) == 0, NULL);
}

static int l_permissions(lua_State *L) {
    struct stat file;
    if (stat(check_path(L, 1), &file) != 0)
        return luaL_fileresult(L, false, NULL);
    lua_pushinteger(L, file.st_mode & 0777);
    return 1;
}

static int l_sync_folder(lua_State *L) {
    int folder = open(check_path(L, 1), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* EINVAL: this file system has nothing to flush for a folder. */
    bool ok = folder >= 0 && finish(folder, fsync(folder) == 0 || errno == EINVAL);
    return luaL_fileresult(L, ok, NULL);
}

static int l_real_path(lua_State *L) {
    char path[PATH_MAX];
    if (!realpath(check_path(L, 1), path))
        return luaL_fileresult(L, false, NULL);
    lua_pushstring(L, path);
    return 1;
}

static int l_stamp(lua_State *L) {
    struct stat file;
    if (stat(check_path(L, 1), &file) != 0)
        return luaL_fileresult(L, false, NULL);
    lua_pushfstring(L, "%I %I %I.%I", (lua_Integer)file.st_ino, (lua_Integer)file.st_size,
                    (lua_Integer)file.st_ctim.tv_sec, (lua_Integer)file.st_ctim.tv_nsec);
    return 1;
}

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

static int l_has_terminal(lua_State *L) {
    lua_pushboolean(L, isatty(STDERR_FILENO));
    return 1;
}

void bo_lua_open_fs(lua_State *L) {
    static const luaL_Reg functions[] = {{"create_file", l_create_file},
                                         {"create_folder", l_create_folder},
                                         {"permissions", l_permissions},
                                         {"sync_folder", l_sync_folder},
                                         {"real_path", l_real_path},
                                         {"read_line", l_read_line},
                                         {"stamp", l_stamp},
                                         {"checksum", l_checksum},
                                         {"has_terminal", l_has_terminal},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
