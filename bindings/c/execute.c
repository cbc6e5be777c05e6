/* Runs other programs, with no shell between. */
#include "binding.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { MAX_OUTPUT = 256 << 20, NOT_STARTED = 127 };

/* The child leads a group, so that whatever it starts can be ended with it. */
static void become(char **argv, const char *folder, const int streams[3]) {
    setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* Ctrl-C does not reach another group */
#endif
    bool ready = chdir(folder) == 0;
    for (int i = 0; i < 3; i++)
        ready = ready && dup2(streams[i], i) == i;
    if (ready && argv[0])
        execvp(argv[0], argv);
    _exit(NOT_STARTED);
}

static bool overflows(int file) {
    struct stat about;
    return fstat(file, &about) == 0 && about.st_size > MAX_OUTPUT;
}

/* Returns the limit that the child passed, or NULL once it has ended. It is left to be reaped. */
static const char *watch(pid_t child, double seconds, const int streams[3]) {
    for (double deadline = bo_lua_now() + seconds; bo_lua_now() < deadline;) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid)
            return NULL;
        if (overflows(streams[1]) || overflows(streams[2]))
            return "output";
        if (bo_lua_interrupted())
            return "interrupted";
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    return "time";
}

static int l_execute(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *folder = luaL_checkstring(L, 2);
    double seconds = luaL_checknumber(L, 3);
    int streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = fileno(bo_lua_check_file(L, 4 + i));
    size_t count = lua_rawlen(L, 1);
    if (count == 0)
        return luaL_argerror(L, 1, "no program");
    char **argv = lua_newuserdatauv(L, (count + 1) * sizeof *argv, 0);
    for (size_t i = 0; i < count; i++) {
        luaL_argcheck(L, lua_rawgeti(L, 1, (lua_Integer)i + 1) == LUA_TSTRING, 1, "not all text");
        argv[i] = (char *)lua_tostring(L, -1); /* the table anchors it */
        lua_pop(L, 1);
    }
    argv[count] = NULL;

    pid_t child = fork();
    if (child < 0)
        return luaL_fileresult(L, false, NULL);
    if (child == 0)
        become(argv, folder, streams);
    setpgid(child, child);
    const char *limit = watch(child, seconds, streams);
    kill(-child, SIGKILL);
    int status;
    if (waitpid(child, &status, 0) < 0)
        return luaL_fileresult(L, false, NULL);
    lua_pushstring(L, limit ? limit : WIFEXITED(status) ? "exit" : "signal");
    lua_pushinteger(L, WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return 2;
}

static int l_can_execute(lua_State *L) {
    lua_pushboolean(L, access(luaL_checkstring(L, 1), X_OK) == 0);
    return 1;
}

static int l_make_private_folder(lua_State *L) {
    luaL_Buffer path;
    luaL_buffinit(L, &path);
    luaL_addstring(&path, luaL_checkstring(L, 1));
    luaL_addlstring(&path, "XXXXXX", sizeof "XXXXXX");
    if (!mkdtemp(luaL_buffaddr(&path)))
        return luaL_fileresult(L, false, NULL);
    luaL_buffsub(&path, 1);
    luaL_pushresult(&path);
    return 1;
}

void bo_lua_open_execute(lua_State *L) {
    static const luaL_Reg functions[] = {{"execute", l_execute},
                                         {"can_execute", l_can_execute},
                                         {"make_private_folder", l_make_private_folder},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
