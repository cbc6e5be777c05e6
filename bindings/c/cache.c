/* The files in a repository's .boceto folder. That may have come from anyone, so no link in it is
 * followed, and nothing but a plain file is read. The files are private, since they tell of
 * behaviours that may be. */
#include "binding.h"
#include "runtime/hash.h"
#include "search/stamp.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SIZE = 1 << 30, SAFELY = O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC };

static const char *check_name(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    luaL_argcheck(L, !strchr(name, '/'), 2, "not a plain name");
    return name;
}

static const char *push_folder(lua_State *L) {
    return lua_pushfstring(L, "%s/.boceto", luaL_checkstring(L, 1));
}

static int open_cached(const char *path, const char *name) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | SAFELY);
    if (folder < 0)
        return -1;
    int file = openat(folder, name, O_RDONLY | SAFELY);
    close(folder);
    return file;
}

static int l_read_cache(lua_State *L) {
    const char *name = check_name(L), *path = push_folder(L);
    struct stat status;
    if (lstat(lua_pushfstring(L, "%s/%s", path, name), &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > MAX_SIZE)
        return 0;
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(L, &buffer, (size_t)status.st_size);
    int file = open_cached(path, name);
    if (file < 0)
        return 0;
    ssize_t size = read(file, bytes, (size_t)status.st_size);
    close(file);
    if (size != status.st_size)
        return 0;
    luaL_pushresultsize(&buffer, (size_t)size);
    return 1;
}

static bool create(int folder, const char *name, mode_t mode, const char *bytes, size_t size) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | SAFELY, mode);
    if (file < 0)
        return false;
    bool written = write(file, bytes, size) == (ssize_t)size;
    return close(file) == 0 && written;
}

/* Nothing is flushed to the disk, and two writers may cross: readers check what they get. */
static int l_write_cache(lua_State *L) {
    size_t size;
    const char *name = check_name(L), *bytes = luaL_checklstring(L, 3, &size);
    const char *path = push_folder(L), *draft = lua_pushfstring(L, "%s.tmp", name);
    bool is_new = mkdir(path, 0777) == 0, ok = false;
    int folder = open(path, O_RDONLY | O_DIRECTORY | SAFELY);
    if (folder >= 0) {
        if (is_new)
            create(folder, ".gitignore", 0666, "*\n", 2);
        unlinkat(folder, draft, 0);
        ok = create(folder, draft, 0600, bytes, size) && renameat(folder, draft, folder, name) == 0;
        if (!ok)
            unlinkat(folder, draft, 0);
        close(folder);
    }
    lua_pushboolean(L, ok);
    return 1;
}

/* ---- Telling whether what is cached still holds ---- */

static int l_digest(lua_State *L) {
    uint64_t sum = BO_HASH_START;
    for (int i = 1; i == 1 || i <= lua_gettop(L); i++) {
        size_t size;
        const char *bytes = luaL_checklstring(L, i, &size);
        sum = bo_hash_quickly(sum, bytes, size);
    }
    lua_pushinteger(L, (lua_Integer)sum);
    return 1;
}

static int l_stamp(lua_State *L) {
    uint64_t now = bo_stamp_now();
    struct stat status;
    if (stat(luaL_checkstring(L, 1), &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    bo_stamp stamp = bo_stamp_of(&status);
    if (bo_stamp_is_settled(stamp, now))
        lua_pushinteger(L, (lua_Integer)bo_hash(BO_HASH_START, &stamp, sizeof stamp));
    else
        lua_pushboolean(L, false);
    return 1;
}

void bo_lua_open_cache(lua_State *L) {
    static const luaL_Reg functions[] = {{"read_cache", l_read_cache},
                                         {"write_cache", l_write_cache},
                                         {"digest", l_digest},
                                         {"stamp", l_stamp},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
