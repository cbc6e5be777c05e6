/* Replacing a file frees the old one, which on many disks means waiting for the device. A file that
 * is open is freed only once it is closed, so many can be left to wait together. */
#define _GNU_SOURCE /* NOLINT: O_PATH */
#include "binding.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_PINS = 128, THREADS = 8, PINS_A_THREAD = 8, STACK_SIZE = 1 << 18 };

typedef struct pins {
    int files[MOST_PINS];
    int count;
    atomic_int closed;
} pins;

static void *close_some(void *context) {
    pins *held = context;
    for (int i; (i = held->closed++) < held->count;)
        close(held->files[i]);
    return NULL;
}

/* Where no thread can be started, this one closes them all. */
static void close_all(pins *held) {
    pthread_t threads[THREADS];
    pthread_attr_t small;
    int started = 0;
    if (pthread_attr_init(&small) == 0) {
        pthread_attr_setstacksize(&small, STACK_SIZE);
        while (started < THREADS && (started + 1) * PINS_A_THREAD < held->count &&
               pthread_create(&threads[started], &small, close_some, held) == 0)
            started++;
        pthread_attr_destroy(&small);
    }
    close_some(held);
    while (started)
        pthread_join(threads[--started], NULL);
    held->count = 0;
    held->closed = 0;
}

/* Only O_PATH holds a file in a way that no file system takes for a use of it. */
static void pin(pins *held, const char *path) {
#ifdef O_PATH
    int file = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (file >= 0)
        held->files[held->count++] = file;
    else if (errno == EMFILE || errno == ENFILE)
        close_all(held);
#else
    (void)held, (void)path;
#endif
}

static int l_pinning(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    pins held = {0};
    bool has_room = sysconf(_SC_OPEN_MAX) >= 4L * MOST_PINS; /* for what the body opens too */
    for (int i = 1; has_room && i <= MOST_PINS && lua_rawgeti(L, 1, i) == LUA_TSTRING; i++) {
        pin(&held, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_settop(L, 2);
    int status = lua_pcall(L, 0, 0, 0);
    close_all(&held);
    return status == LUA_OK ? 0 : lua_error(L);
}

void bo_lua_open_pins(lua_State *L) {
    bo_lua_set_function(L, "pinning", l_pinning);
}
