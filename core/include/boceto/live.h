/* The game's side of the link, by which Boceto watches, tunes and changes running agents. It only
 * makes and takes bytes: socket.h carries them, or the game does.
 *
 * One thread uses a link, and only while none of its crowds is at work. Those may tick on any
 * thread, and their ticks still allocate nothing, but swap and free them on the link's. */
#ifndef BOCETO_LIVE_H
#define BOCETO_LIVE_H

#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bo_live bo_live;

/* A token is this many hex digits. */
enum { BO_TOKEN_LENGTH = 32 };

/* A name is at most 256 bytes, and a label 240. Neither has control characters. */
typedef struct bo_live_options {
    const char *name;  /* the game's; by default "game" */
    const char *token; /* NULL: a file is being written, so there is no welcome to wait for */
    /* By default bo_crowd_swap. A game that holds events' numbers or variables' addresses wraps
     * that, and looks them up again. */
    bo_status (*swap)(void *context, bo_crowd *crowd, const bo_program *program, bo_error *err);
    void *context;
    const char *engine; /* by default "C" */
} bo_live_options;

/* On failure `*out` is NULL. */
BO_API bo_status bo_live_new(const bo_live_options *options, bo_live **out, bo_error *err);
/* Before or after its crowds, which play on with whatever programs it gave them. */
BO_API void bo_live_free(bo_live *live);

/* Lists a crowd's agents as "label 1", "label 2" and so on, until it is freed. The numbers go on
 * from the last crowd with that label. NULL stands for the behaviour's name. Fails if the crowd is
 * in a link already, or this one would have more than 65,536 agents. */
BO_API bo_status bo_live_add(bo_live *live, bo_crowd *crowd, const char *label, bo_error *err);
/* Follows an agent without being asked to, as for a file. Fails if its crowd was not added, the
 * link is not open, or 256 are followed. If memory runs out, the link may be open no longer. */
BO_API bo_status bo_live_watch(bo_live *live, bo_agent agent, bo_error *err);

/* A connection began, to a listener with that token; or with NULL, it ended. Either forgets the
 * bytes on their way, ends all watches and breakpoints, and unpauses. */
BO_API void bo_live_restart(bo_live *live, const char *token);
/* Whether it writes a file, or Boceto has welcomed it. */
BO_API bool bo_live_is_open(const bo_live *live);
/* Takes bytes from Boceto, at most 4 MiB between polls, in pieces of any size. False means that the
 * game should hang up and restart the link. With a size of 0, `bytes` may be NULL. */
BO_API bool bo_live_give(bo_live *live, const void *bytes, size_t size);
/* Writes bytes for Boceto or the file, and returns how many. */
BO_API size_t bo_live_take(bo_live *live, void *bytes, size_t capacity);
/* Gathers what followed agents did, and obeys the commands given. Call it once in each step of the
 * game, and skip that step if it returns false, which it does while Boceto has paused the game. */
BO_API bool bo_live_poll(bo_live *live);

#ifdef __cplusplus
}
#endif
#endif
