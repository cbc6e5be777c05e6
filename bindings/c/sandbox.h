/* A sandbox is a Lua state of its own, the guest. It shares nothing with its host: values cross as
 * copies and functions as proxies. When a budget runs out the guest is abandoned where it stands,
 * by a jump that no pcall of its own can catch, and is never entered again. */
#ifndef BO_SANDBOX_H
#define BO_SANDBOX_H

#include "binding.h"

#include <setjmp.h>
#include <signal.h>
#include <stddef.h>

enum { BO_BEATS_A_SECOND = 20, BO_SPARE_SIZES = 128 };

/* The header of each of the guest's allocations. An abandoned state cannot be closed, so its
 * memory is freed through this list. */
typedef struct bo_allocation {
    _Alignas(max_align_t) struct bo_allocation *previous;
    struct bo_allocation *next;
} bo_allocation;

typedef struct bo_sandbox {
    lua_State *guest, *host; /* the threads of the call in progress */
    bo_allocation *blocks;
    void *spares[BO_SPARE_SIZES]; /* freed small blocks, by size; each begins with the next */
    char *uncut;                  /* the rest of the newest slab */
    size_t uncut_bytes, slab_bytes;
    ptrdiff_t share; /* of the bytes that all sandboxes hold */
    size_t grace;    /* bytes that it may take before its garbage is first collected */
    size_t bytes, max_bytes, max_bytes_in_all;
    lua_Integer instructions, max_instructions; /* a maximum of 0: they are not counted */
    volatile sig_atomic_t beats;                /* of the processor's clock */
    int max_beats;
    sigjmp_buf *volatile exit;    /* set only while it is safe to abandon the guest */
    const char *volatile stopped; /* the budget that ran out, or "closed" */
    int depth;                    /* calls into the guest that have not returned */
    char file[1024];              /* where a script was last seen */
    int line;
    lua_Integer round, turn; /* as last marked */
} bo_sandbox;

/* Makes `box->guest`, with no libraries. If memory runs out while the host is working on the
 * guest's stack, here or later, the sandbox stops and the error is raised in `box->host`. */
void bo_sandbox_start(bo_sandbox *box);
void bo_sandbox_free(bo_sandbox *box);
bo_sandbox *bo_sandbox_of(lua_State *guest);

/* lua_pcall in the guest, with the handler under the function. An outermost call gets fresh
 * budgets. Afterwards the guest must not be touched if `box->stopped` is set. */
int bo_sandbox_call(bo_sandbox *box, int arguments);

/* The budget that `more` bytes would overrun, or NULL. */
const char *bo_sandbox_overrun(const bo_sandbox *box, size_t more);

/* Abandons the guest. Does nothing while `box->exit` is NULL. */
void bo_sandbox_stop(bo_sandbox *box, const char *reason);

/* Notes the innermost line of a script: a chunk whose name begins with '@'. */
void bo_sandbox_locate(lua_State *guest);

#endif
