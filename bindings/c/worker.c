/* Worker processes: copies of this one, each of which runs a function and writes to a pipe. */
#define _GNU_SOURCE /* NOLINT: F_SETPIPE_SZ */
#include "binding.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* One end of a worker's pipe, as a Lua file. */
typedef struct {
    luaL_Stream stream;
    pid_t worker; /* 0 at the worker's own end */
} pipe_box;

static int close_pipe(lua_State *L) {
    pipe_box *box = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    if (box->worker) {
        kill(box->worker, SIGKILL);
        while (waitpid(box->worker, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    return luaL_fileresult(L, fclose(box->stream.f) == 0, NULL);
}

/* Never returns, so none of the parent's finalisers and exit handlers runs twice. */
static void work(lua_State *L, pipe_box *box, int output, pid_t parent) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* elsewhere its next write ends it */
#endif
    (void)signal(SIGINT, SIG_DFL);
    box->stream.f = fdopen(output, "w");
    if (!box->stream.f || getppid() != parent)
        _exit(1);
    box->stream.closef = close_pipe;
    int status = lua_pcall(L, 1, 0, 0);
    (void)fflush(NULL);
    _exit(status != LUA_OK);
}

static int l_worker(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    pipe_box *box = bo_lua_new(L, LUA_FILEHANDLE, sizeof *box, 0);

    int ends[2];
    if (pipe(ends) != 0)
        return luaL_fileresult(L, 0, NULL);
#ifdef __linux__
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20); /* so that it works on while its parent is busy */
#endif
    (void)fflush(NULL); /* or the worker would write it again */
    FILE *input = fdopen(ends[0], "r");
    pid_t parent = getpid(), worker = input ? fork() : -1;
    if (worker == 0) {
        (void)fclose(input);
        work(L, box, ends[1], parent);
    }
    int cause = errno;
    close(ends[1]);
    if (worker < 0) {
        (void)(input ? fclose(input) : close(ends[0]));
        errno = cause;
        return luaL_fileresult(L, 0, NULL);
    }
    *box = (pipe_box){.stream = {.f = input, .closef = close_pipe}, .worker = worker};
    return 1;
}

void bo_lua_open_worker(lua_State *L) {
    static const luaL_Reg functions[] = {{"worker", l_worker}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
