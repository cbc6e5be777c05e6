/* Carries a link over TCP, with POSIX sockets or Winsock. It connects only to 127.0.0.1, and never
 * waits. Boceto may start before or after the game, stop, and start again. */
#ifndef BOCETO_SOCKET_H
#define BOCETO_SOCKET_H

#include "live.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bo_socket bo_socket;

/* Boceto is looked for at the first of these that is given: `address`, which is "PORT TOKEN"; the
 * same in the environment's BOCETO_LINK; or the same in the file .boceto/link of `repository`. With
 * none of them, that file is looked for in the working folder and those above it.
 *
 * Returns NULL if memory runs out, the system has no sockets, or `address` is not of that form. */
BO_API bo_socket *bo_socket_new(bo_live *live, const char *repository, const char *address);
/* Before its link. */
BO_API void bo_socket_free(bo_socket *self);
/* Stands in for bo_live_poll, and connects, gives and takes. While it is apart from Boceto, it
 * looks again once in 30 calls. */
BO_API bool bo_socket_poll(bo_socket *self);

#ifdef __cplusplus
}
#endif
#endif
