/* The budgets of a sandbox: memory, instructions, and processor time for the work that one
 * instruction can hide, such as a pattern that backtracks. */
#include "sandbox.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { STEP = 1000, BEAT_MICROSECONDS = 1000000 / BO_BEATS_A_SECOND, LEVELS_SEARCHED = 50 };
enum { ALWAYS_GRANTED = 1 << 20 }; /* bytes: enough to start, whatever the others hold */
enum { GRAIN = 8, FIRST_SLAB = 64 << 10, LARGEST_SLAB = 1 << 20 };

/* A signal handler has no other way to find the sandbox that is running. */
static _Thread_local bo_sandbox *volatile running __attribute__((tls_model("initial-exec")));

/* A repository may hold any number of scripts, each in a sandbox of its own. */
static _Thread_local ptrdiff_t bytes_in_all __attribute__((tls_model("initial-exec")));

bo_sandbox *bo_sandbox_of(lua_State *guest) {
    void *box = NULL;
    lua_getallocf(guest, &box);
    return box;
}

void bo_sandbox_stop(bo_sandbox *box, const char *reason) {
    sigjmp_buf *exit = box->exit;
    if (!exit)
        return;
    box->exit = NULL;
    box->stopped = reason;
    siglongjmp(*exit, 1);
}

void bo_sandbox_locate(lua_State *guest) {
    bo_sandbox *box = bo_sandbox_of(guest);
    lua_Debug frame;
    for (int level = 0; level < LEVELS_SEARCHED && lua_getstack(guest, level, &frame); level++) {
        lua_getinfo(guest, "Sl", &frame);
        if (frame.source[0] == '@' && frame.srclen < sizeof box->file) {
            memcpy(box->file, frame.source + 1, frame.srclen);
            box->line = frame.currentline;
            return;
        }
    }
}

static void count_in_all(bo_sandbox *box, ptrdiff_t bytes) {
    box->share += bytes;
    bytes_in_all += bytes;
}

static void link_block(bo_sandbox *box, bo_allocation *block) {
    *block = (bo_allocation){.next = box->blocks};
    if (box->blocks)
        box->blocks->previous = block;
    box->blocks = block;
}

static void unlink_block(bo_sandbox *box, const bo_allocation *block) {
    *(block->previous ? &block->previous->next : &box->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
}

static void *resize(bo_sandbox *box, void *memory, size_t size) {
    bo_allocation *block = memory ? (bo_allocation *)memory - 1 : NULL;
    if (block)
        unlink_block(box, block);
    if (size == 0) {
        free(block);
        return NULL;
    }
    bo_allocation *moved = realloc(block, sizeof *block + size);
    if (moved || block)
        link_block(box, moved ? moved : block);
    return moved ? moved + 1 : NULL;
}

/* ---- Small blocks ----
 *
 * Most blocks are small, and come and go in thousands, which makes malloc slow. They are cut from
 * slabs, and one that is freed waits, in a list for its size, to be used again. */

static size_t grains_in(size_t size) {
    return (size + GRAIN - 1) / GRAIN;
}

static bool is_small(size_t size) {
    return grains_in(size) < BO_SPARE_SIZES;
}

static void *take_small(bo_sandbox *box, size_t grains) {
    void *memory = box->spares[grains];
    if (memory) {
        box->spares[grains] = *(void **)memory;
        __builtin_prefetch(box->spares[grains], 1);
        return memory;
    }
    if (box->uncut_bytes < grains * GRAIN) {
        size_t size = box->slab_bytes < LARGEST_SLAB ? box->slab_bytes + FIRST_SLAB : LARGEST_SLAB;
        char *slab = resize(box, NULL, size);
        if (!slab)
            return NULL;
        box->uncut = slab;
        box->uncut_bytes = size;
        box->slab_bytes += size;
        count_in_all(box, (ptrdiff_t)size);
    }
    memory = box->uncut;
    box->uncut += grains * GRAIN;
    box->uncut_bytes -= grains * GRAIN;
    return memory;
}

static void *recycle(bo_sandbox *box, void *memory, size_t old_size, size_t size) {
    if (!is_small(old_size) && !is_small(size))
        return resize(box, memory, size);
    if (grains_in(size) == grains_in(old_size))
        return memory;
    void *moved = NULL;
    if (size > 0)
        moved = is_small(size) ? take_small(box, grains_in(size)) : resize(box, NULL, size);
    if (!memory || (size > 0 && !moved))
        return moved;
    if (moved)
        memcpy(moved, memory, size < old_size ? size : old_size);
    if (is_small(old_size)) {
        *(void **)memory = box->spares[grains_in(old_size)];
        box->spares[grains_in(old_size)] = memory;
    } else {
        resize(box, memory, 0);
    }
    return moved;
}

/* ---- Budgets ---- */

/* Slabs are never given back, and a script could free blocks of each size, so they count too. */
const char *bo_sandbox_overrun(const bo_sandbox *box, size_t more) {
    if (more > box->max_bytes || box->bytes > box->max_bytes - more ||
        box->slab_bytes > 2 * box->max_bytes + LARGEST_SLAB)
        return "memory";
    bool crowded = bytes_in_all > (ptrdiff_t)box->max_bytes_in_all - (ptrdiff_t)more;
    bool modest = box->bytes + more <= ALWAYS_GRANTED && box->slab_bytes / 2 <= ALWAYS_GRANTED;
    return crowded && !modest ? "memory_in_all" : NULL;
}

/* What counts towards `bytes_in_all`, where a small block is part of its slab. */
static ptrdiff_t if_large(size_t size) {
    return is_small(size) ? 0 : (ptrdiff_t)size;
}

static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    bo_sandbox *box = context;
    size_t new_type = memory ? LUA_TNIL : old_size;
    old_size = memory ? old_size : 0;
    if (new_type == LUA_TTHREAD) /* a coroutine may end before its first count */
        box->instructions += STEP;
    const char *overrun = size > old_size ? bo_sandbox_overrun(box, size - old_size) : NULL;
    if (overrun) {
        /* A string can outgrow the budget before the first count. The stack is sound then. */
        if (box->exit && box->line == 0 && new_type == LUA_TSTRING)
            bo_sandbox_locate(box->guest);
        bo_sandbox_stop(box, overrun);
    }

    sigjmp_buf *exit = box->exit;
    box->exit = NULL; /* the clock must not jump out of malloc */
    memory = recycle(box, memory, old_size, size);
    if (memory || size == 0) {
        box->bytes = box->bytes - old_size + size;
        count_in_all(box, if_large(size) - if_large(old_size));
    } else if (!exit) { /* an error in the guest would jump across the host's frames, or abort */
        box->stopped = "out of memory";
        luaL_error(box->host, "not enough memory");
    }
    box->exit = exit;
    return memory;
}

static void count(lua_State *guest, lua_Debug *frame) {
    (void)frame;
    bo_sandbox *box = bo_sandbox_of(guest);
    bo_sandbox_locate(guest);
    box->instructions += STEP;
    if (box->max_instructions == 0)
        lua_sethook(guest, NULL, 0, 0); /* the clock only asked where the script is */
    else if (box->instructions > box->max_instructions)
        bo_sandbox_stop(box, "instructions");
}

/* The guest's libraries take no locks and own nothing but blocks, so they can be left anywhere. */
static void beat(int signal) {
    (void)signal;
    bo_sandbox *box = running;
    if (!box)
        return;
    if (++box->beats > box->max_beats)
        bo_sandbox_stop(box, "seconds");
    else if (box->max_instructions == 0 && box->beats == box->max_beats && box->exit)
        /* NOLINTNEXTLINE(bugprone-signal-handler): Lua allows this one call in a handler */
        lua_sethook(box->guest, count, LUA_MASKCOUNT, 1);
}

/* What the process had before the clock started, to be put back. */
typedef struct timing {
    struct sigaction action;
    struct itimerval timer;
    sigset_t mask;
} timing;

static void start_clock(timing *before) {
    struct sigaction action = {.sa_handler = beat, .sa_flags = SA_NODEFER | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGVTALRM, &action, &before->action);
    sigaddset(&action.sa_mask, SIGVTALRM); /* whatever started this process may have blocked it */
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, &before->mask);
    const struct timeval period = {.tv_usec = BEAT_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, &before->timer);
}

static void stop_clock(const timing *before) {
    setitimer(ITIMER_VIRTUAL, &before->timer, NULL);
    sigaction(SIGVTALRM, &before->action, NULL);
    if (sigismember(&before->mask, SIGVTALRM))
        pthread_sigmask(SIG_SETMASK, &before->mask, NULL);
}

static int call_or_abandon(bo_sandbox *box, int arguments) {
    sigjmp_buf exit;
    if (sigsetjmp(exit, 0))
        return LUA_ERRRUN;
    int handler = lua_gettop(box->guest) - arguments - 1;
    box->exit = &exit;
    int status = lua_pcall(box->guest, arguments, LUA_MULTRET, handler);
    box->exit = NULL;
    return status;
}

int bo_sandbox_call(bo_sandbox *box, int arguments) {
    bo_sandbox *outer = running;
    timing before;
    if (box->depth++ == 0) {
        box->instructions = 0;
        box->beats = 0;
        box->line = 0;
        box->round = box->turn = 0;
    }
    running = box;
    if (!outer)
        start_clock(&before);
    /* A script must give the same in every host, and Lua's numbers and order follow the locale. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), previous = uselocale(plain);
    int status = call_or_abandon(box, arguments);
    uselocale(previous);
    if (plain)
        freelocale(plain);
    if (!outer)
        stop_clock(&before);
    running = outer;
    if (--box->depth == 0 && box->stopped)
        bo_sandbox_free(box);
    return status;
}

void bo_sandbox_start(bo_sandbox *box) {
    box->guest = lua_newstate(allocate, box);
    size_t grace = box->grace < box->max_bytes / 2 ? box->grace : box->max_bytes / 2;
    if (grace >> 10) /* a step backwards puts off the collector */
        lua_gc(box->guest, LUA_GCSTEP, -(int)(grace >> 10));
    if (box->max_instructions != 0)
        lua_sethook(box->guest, count, LUA_MASKCOUNT, STEP);
}

void bo_sandbox_free(bo_sandbox *box) {
    while (box->blocks) {
        bo_allocation *next = box->blocks->next;
        free(box->blocks);
        box->blocks = next;
    }
    count_in_all(box, -box->share);
    box->bytes = 0;
    box->guest = NULL;
    if (!box->stopped)
        box->stopped = "closed";
}
