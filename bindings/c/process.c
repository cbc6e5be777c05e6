/* Keeping other processes and signals out of a write. */
#define _GNU_SOURCE /* NOLINT: flock */
#include "binding.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/socket.h>

static int l_lock(lua_State *L) {
    int file = fileno(bo_lua_check_file(L, 1));
    /* A program started meanwhile would keep the lock for as long as it ran. */
    (void)fcntl(file, F_SETFD, FD_CLOEXEC);
    return luaL_fileresult(L, flock(file, LOCK_EX | (lua_toboolean(L, 2) ? LOCK_NB : 0)) == 0,
                           NULL);
}

/* libuv's writes raise SIGPIPE, and a library may not change what its host does about that. */
static int l_send(lua_State *L) {
    size_t size;
    lua_Integer descriptor = luaL_checkinteger(L, 1);
    const char *bytes = luaL_checklstring(L, 2, &size);
    luaL_argcheck(L, descriptor >= 0 && descriptor <= INT_MAX, 1, "not a descriptor");
    ssize_t sent = send((int)descriptor, bytes, size, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR)
        return luaL_fileresult(L, false, NULL);
    lua_pushinteger(L, sent < 0 ? 0 : sent);
    return 1;
}

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, 0};

static bool is_interrupted(void) {
    sigset_t pending;
    sigpending(&pending);
    for (const int *number = held_signals; *number; number++) {
        struct sigaction action;
        if (sigismember(&pending, *number) == 1 && sigaction(*number, NULL, &action) == 0 &&
            action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

static int l_interrupted(lua_State *L) {
    lua_pushboolean(L, is_interrupted());
    return 1;
}

static int l_uninterrupted(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    sigset_t held, before;
    sigemptyset(&held);
    for (const int *number = held_signals; *number; number++)
        sigaddset(&held, *number);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

void bo_lua_open_process(lua_State *L) {
    static const luaL_Reg functions[] = {{"lock", l_lock},
                                         {"send", l_send},
                                         {"uninterrupted", l_uninterrupted},
                                         {"interrupted", l_interrupted},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
