/* The guard on the runtime, with a link that is connected over TCP and follows nobody. Boceto's end
 * is a socket in this process, which says its welcome and no more. */
#define guards_new plain_new
#define guards_tick plain_tick
#include "../guard/runtime.c"
#undef guards_new
#undef guards_tick

#include <arpa/inet.h>
#include <boceto/socket.h>
#include <unistd.h>

#define HALF "0123456789abcdef"

static bo_socket *line;

static void require(bool holds) {
    if (!holds)
        abort();
}

void guards_new(size_t count, const double *readings, const char *file) {
    plain_new(count, readings, file);
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof place;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    require(!bind(listener, (struct sockaddr *)&place, size) && !listen(listener, 1) &&
            !getsockname(listener, (struct sockaddr *)&place, &size));
    char address[64];
    snprintf(address, sizeof address, "%d " HALF HALF, ntohs(place.sin_port));

    bo_live *live = NULL;
    require(bo_live_new(&(bo_live_options){0}, &live, NULL) == BO_OK &&
            bo_live_add(live, crowd, NULL, NULL) == BO_OK);
    line = bo_socket_new(live, NULL, address);
    bo_socket_poll(line);
    static const char welcome[] = "BOCL\20\23\0\0\1\20" HALF; /* its last 0 is the empty refusal */
    require(write(accept(listener, NULL, NULL), welcome, sizeof welcome) == sizeof welcome);
    for (int polls = 0; !bo_live_is_open(live); polls++)
        require(bo_socket_poll(line) && polls < 1000000);
}

void guards_tick(size_t count, const double *readings) {
    if (bo_socket_poll(line))
        plain_tick(count, readings);
}
