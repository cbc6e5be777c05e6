/* The only file of a game's side that needs more than the C library. */
#include "boceto/socket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- What the two systems spell differently ---- */

#ifdef _WIN32
#include <winsock2.h>

typedef SOCKET bo_descriptor;
typedef int bo_option_size, bo_chunk_size;
#define BO_NO_DESCRIPTOR INVALID_SOCKET

static bool start_sockets(void) {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

static void end_sockets(void) {
    WSACleanup();
}

static void close_descriptor(bo_descriptor descriptor) {
    closesocket(descriptor);
}

static bool prepare_descriptor(bo_descriptor descriptor) {
    SetHandleInformation((HANDLE)descriptor, HANDLE_FLAG_INHERIT, 0);
    return ioctlsocket(descriptor, (long)FIONBIO, &(u_long){1}) == 0;
}

static bool would_wait(void) {
    return WSAGetLastError() == WSAEWOULDBLOCK;
}

static bool is_own_file(const char *path) {
    (void)path;
    return true;
}
#else
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

typedef int bo_descriptor;
typedef socklen_t bo_option_size;
typedef size_t bo_chunk_size;
#define BO_NO_DESCRIPTOR (-1)

static bool start_sockets(void) {
    return true;
}

static void end_sockets(void) {}

static void close_descriptor(bo_descriptor descriptor) {
    close(descriptor);
}

static bool prepare_descriptor(bo_descriptor descriptor) {
#ifdef SO_NOSIGPIPE
    setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    return fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

static bool would_wait(void) {
    return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR;
}

/* Another user could put one in a folder above the game's, such as /tmp. */
static bool is_own_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_uid == geteuid();
}
#endif

#ifdef MSG_NOSIGNAL
#define BO_SEND_FLAGS MSG_NOSIGNAL
#else
#define BO_SEND_FLAGS 0
#endif

enum { POLLS_A_LOOK = 30, FOLDERS_ABOVE = 32, SOCKET_CHUNK = 16 << 10, CHUNKS_A_POLL = 256 };

typedef struct bo_address {
    uint16_t port; /* 0 for none */
    char token[BO_TOKEN_LENGTH + 1];
} bo_address;

struct bo_socket {
    bo_live *live;
    bo_address given, dialled;
    bo_descriptor descriptor;
    bool connected;
    unsigned polls;    /* since the link was last open */
    size_t sent, size; /* of `outgoing` */
    char incoming[SOCKET_CHUNK], outgoing[SOCKET_CHUNK];
    char path[]; /* of the repository's file, or empty */
};

/* ---- Finding Boceto ---- */

#define LINK_FILE ".boceto/link"

static bo_address parse_address(const char *text) {
    bo_address address = {0};
    size_t digits = strspn(text, "0123456789");
    unsigned long port = strtoul(text, NULL, 10);
    if (text[digits] != ' ' || port > UINT16_MAX)
        return address;
    const char *token = text + digits + 1;
    if (strspn(token, "0123456789abcdefABCDEF") == BO_TOKEN_LENGTH &&
        !token[BO_TOKEN_LENGTH + strspn(token + BO_TOKEN_LENGTH, " \r\n")]) {
        address.port = (uint16_t)port;
        memcpy(address.token, token, BO_TOKEN_LENGTH);
    }
    return address;
}

static bo_address read_address(const char *path) {
    char line[2 * BO_TOKEN_LENGTH];
    FILE *file = is_own_file(path) ? fopen(path, "rb") : NULL;
    bool has_line = file && fgets(line, sizeof line, file);
    if (file)
        (void)fclose(file);
    return parse_address(has_line ? line : "");
}

static bo_address find_address(const bo_socket *self) {
    if (self->given.port)
        return self->given;
    const char *variable = getenv("BOCETO_LINK");
    if (variable && *variable)
        return parse_address(variable);
    if (*self->path)
        return read_address(self->path);
    char path[FOLDERS_ABOVE * sizeof "../" + sizeof LINK_FILE] = LINK_FILE;
    bo_address address = read_address(path);
    for (size_t i = 0; i < FOLDERS_ABOVE && !address.port; i++) {
        memcpy(path + i * strlen("../"), "../" LINK_FILE, sizeof "../" LINK_FILE);
        address = read_address(path);
    }
    return address;
}

/* ---- Connecting ---- */

static void hang_up(bo_socket *self) {
    if (self->descriptor != BO_NO_DESCRIPTOR)
        close_descriptor(self->descriptor);
    self->descriptor = BO_NO_DESCRIPTOR;
    self->connected = false;
    self->sent = self->size = 0;
    bo_live_restart(self->live, NULL);
}

/* A stale address may lead to a program that never answers, so a new one replaces it. */
static void dial(bo_socket *self) {
    bo_address address = find_address(self);
    if (self->descriptor != BO_NO_DESCRIPTOR) {
        if (address.port == self->dialled.port && strcmp(address.token, self->dialled.token) == 0)
            return;
        hang_up(self);
    }
    if (!address.port)
        return;
    self->dialled = address;
    self->descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (self->descriptor == BO_NO_DESCRIPTOR)
        return;
    setsockopt(self->descriptor, IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1}, sizeof(int));
    struct sockaddr_in peer = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    peer.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (!prepare_descriptor(self->descriptor) ||
        (connect(self->descriptor, (struct sockaddr *)&peer, sizeof peer) != 0 && !would_wait()))
        hang_up(self);
}

static void await_connection(bo_socket *self) {
    struct sockaddr_in peer;
    int fault = 0;
    bo_option_size peer_size = sizeof peer, fault_size = sizeof fault;
    if (getsockopt(self->descriptor, SOL_SOCKET, SO_ERROR, (char *)&fault, &fault_size) != 0 ||
        fault) {
        hang_up(self);
    } else if (getpeername(self->descriptor, (struct sockaddr *)&peer, &peer_size) == 0) {
        self->connected = true;
        bo_live_restart(self->live, self->dialled.token);
    }
}

/* ---- Carrying bytes. Each of these two returns false if the connection is over. ---- */

static bool carry_in(bo_socket *self) {
    ptrdiff_t size = SOCKET_CHUNK;
    for (int i = 0; i < CHUNKS_A_POLL && size == SOCKET_CHUNK; i++) {
        size = recv(self->descriptor, self->incoming, SOCKET_CHUNK, 0);
        if (size == 0 || (size < 0 && !would_wait()) ||
            !bo_live_give(self->live, self->incoming, size < 0 ? 0 : (size_t)size))
            return false;
    }
    return true;
}

static bool carry_out(bo_socket *self) {
    for (;;) {
        if (self->sent == self->size) {
            self->sent = 0;
            self->size = bo_live_take(self->live, self->outgoing, SOCKET_CHUNK);
        }
        if (!self->size)
            return true;
        ptrdiff_t size = send(self->descriptor, self->outgoing + self->sent,
                              (bo_chunk_size)(self->size - self->sent), BO_SEND_FLAGS);
        if (size < 0)
            return would_wait();
        self->sent += (size_t)size;
    }
}

bool bo_socket_poll(bo_socket *self) {
    if (bo_live_is_open(self->live))
        self->polls = 0;
    else if (self->polls++ % POLLS_A_LOOK == 0)
        dial(self);
    if (self->descriptor != BO_NO_DESCRIPTOR && !self->connected)
        await_connection(self);
    if (self->connected && !carry_in(self))
        hang_up(self);
    bool goes_on = bo_live_poll(self->live);
    if (!self->connected || carry_out(self))
        return goes_on;
    hang_up(self);
    return true;
}

bo_socket *bo_socket_new(bo_live *live, const char *repository, const char *address) {
    bo_address given = parse_address(address ? address : "");
    size_t path_size = repository ? strlen(repository) + sizeof "/" LINK_FILE : 1;
    bo_socket *self = address && !given.port ? NULL : calloc(1, sizeof *self + path_size);
    if (!self || !start_sockets()) {
        free(self);
        return NULL;
    }
    if (repository)
        (void)snprintf(self->path, path_size, "%s/" LINK_FILE, repository);
    self->live = live;
    self->given = given;
    self->descriptor = BO_NO_DESCRIPTOR;
    hang_up(self);
    return self;
}

void bo_socket_free(bo_socket *self) {
    if (!self)
        return;
    hang_up(self);
    end_sockets();
    free(self);
}
