/* require "boceto_http": libmicrohttpd on the loopback address, driven from Lua on one thread.
 * A request waits, suspended, until Lua answers it, so no Lua runs inside the library's frames.
 * It is a module of its own so that no other command loads the library. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <lua.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define SERVER "boceto.http.Server"

enum { MAX_CONNECTIONS = 128, IDLE_SECONDS = 120 };

/* From RECEIVED until ANSWERED its connection is suspended, so the library cannot free it. */
typedef enum { ARRIVING, RECEIVED, TAKEN, ANSWERED } request_stage;

typedef struct request {
    struct request *next;
    struct MHD_Connection *connection;
    const char *method, *path;
    char *body;
    size_t size, room;
    bool too_large;
    request_stage stage;
    lua_Integer id;
    unsigned status;
    struct MHD_Response *response;
} request;

typedef struct {
    struct MHD_Daemon *daemon;
    request *requests;
    size_t limit;
    lua_Integer last_id;
    in_port_t port; /* in network order */
} server_box;

static enum MHD_Result hold(server_box *server, request *r) {
    r->stage = RECEIVED;
    r->id = ++server->last_id;
    MHD_suspend_connection(r->connection);
    return MHD_YES;
}

static void release(request *r) {
    r->stage = ANSWERED;
    MHD_resume_connection(r->connection);
}

/* What is past the limit is still received: a browser reads no answer until it has sent all. */
static enum MHD_Result append(request *r, const char *data, size_t size, size_t limit) {
    r->too_large = r->too_large || size > limit - r->size;
    if (r->too_large)
        return MHD_YES;
    if (size > r->room - r->size) {
        size_t room = 2 * r->size + size;
        char *body = realloc(r->body, room);
        if (!body)
            return MHD_NO;
        r->body = body;
        r->room = room;
    }
    memcpy(r->body + r->size, data, size);
    r->size += size;
    return MHD_YES;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *data, size_t *size, void **slot) {
    (void)version;
    server_box *server = context;
    request *r = *slot;
    if (!r) {
        r = malloc(sizeof *r);
        if (!r)
            return MHD_NO;
        *r = (request){
            .next = server->requests, .connection = connection, .method = method, .path = path};
        *slot = server->requests = r;
        return MHD_YES;
    }
    if (r->stage == ANSWERED)
        return r->response ? MHD_queue_response(connection, r->status, r->response) : MHD_NO;
    size_t count = *size;
    *size = 0;
    return count ? append(r, data, count, server->limit) : hold(server, r);
}

static void on_end(void *context, struct MHD_Connection *connection, void **slot,
                   enum MHD_RequestTerminationCode why) {
    (void)connection;
    (void)why;
    request *r = *slot, **link = &((server_box *)context)->requests;
    if (!r)
        return;
    while (*link != r)
        link = &(*link)->next;
    *link = r->next;
    if (r->response)
        MHD_destroy_response(r->response);
    free(r->body);
    free(r);
    *slot = NULL;
}

static server_box *check_server(lua_State *L) {
    server_box *server = luaL_checkudata(L, 1, SERVER);
    luaL_argcheck(L, server->daemon, 1, "closed server");
    return server;
}

static request *oldest_received(const server_box *server) {
    request *oldest = NULL;
    for (request *r = server->requests; r; r = r->next)
        if (r->stage == RECEIVED && (!oldest || r->id < oldest->id))
            oldest = r;
    return oldest;
}

static int descriptor_at(lua_State *L, lua_Integer position) {
    lua_geti(L, 2, position);
    luaL_Stream *stream = luaL_testudata(L, -1, LUA_FILEHANDLE);
    int descriptor = stream && stream->closef ? fileno(stream->f) : -1;
    luaL_argcheck(L, descriptor >= 0 && descriptor < FD_SETSIZE, 2, "not a list of open files");
    lua_pop(L, 1);
    return descriptor;
}

static int l_wait(lua_State *L) {
    server_box *server = check_server(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_Integer count = (lua_Integer)lua_rawlen(L, 2);
    MHD_run(server->daemon);

    fd_set reading, writing, failing;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    FD_ZERO(&failing);
    MHD_get_fdset(server->daemon, &reading, &writing, &failing, NULL);
    for (lua_Integer i = 1; i <= count; i++) {
        int descriptor = descriptor_at(L, i);
        FD_SET(descriptor, &reading);
    }
    MHD_UNSIGNED_LONG_LONG ms = 0;
    bool timed = oldest_received(server) || MHD_get_timeout(server->daemon, &ms) == MHD_YES;
    struct timeval time = {.tv_sec = (time_t)(ms / 1000), .tv_usec = (int)(ms % 1000) * 1000};
    if (select(FD_SETSIZE, &reading, &writing, &failing, timed ? &time : NULL) < 0)
        FD_ZERO(&reading);

    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        int descriptor = descriptor_at(L, i);
        lua_pushboolean(L, FD_ISSET(descriptor, &reading));
        lua_seti(L, -2, i);
    }
    return 1;
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static int l_take(lua_State *L) {
    static const char *const headers[] = {"host", "origin", "authorization"};
    request *r = oldest_received(check_server(L));
    if (!r)
        return 0;
    lua_newtable(L);
    lua_pushinteger(L, r->id);
    lua_setfield(L, -2, "id");
    set_text(L, "method", r->method);
    set_text(L, "path", r->path);
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        set_text(L, headers[i],
                 MHD_lookup_connection_value(r->connection, MHD_HEADER_KIND, headers[i]));
    if (!r->too_large) {
        lua_pushlstring(L, r->body, r->size);
        lua_setfield(L, -2, "body");
    }
    r->stage = TAKEN;
    return 1;
}

static request *check_taken(lua_State *L) {
    request *r = check_server(L)->requests;
    lua_Integer id = luaL_checkinteger(L, 2);
    while (r && !(r->id == id && r->stage == TAKEN))
        r = r->next;
    if (!r)
        luaL_argerror(L, 2, "no such request is waiting");
    return r;
}

/* The library does not watch a suspended connection, so this looks at its socket. */
static int l_abandoned(lua_State *L) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(check_taken(L)->connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    char byte;
    ssize_t count = info ? recv(info->connect_fd, &byte, 1, MSG_PEEK | MSG_DONTWAIT) : 1;
    lua_pushboolean(L, count == 0 || (count < 0 && errno == ECONNRESET));
    return 1;
}

static int l_answer(lua_State *L) {
    request *r = check_taken(L);
    lua_Integer status = luaL_checkinteger(L, 3);
    luaL_argcheck(L, status >= 200 && status < 600, 3, "not a status");
    luaL_checktype(L, 4, LUA_TTABLE);
    size_t size;
    const char *body = luaL_checklstring(L, 5, &size);
    r->status = (unsigned)status;
    r->response = MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    release(r);
    for (lua_pushnil(L); r->response && lua_next(L, 4); lua_pop(L, 1)) {
        luaL_argcheck(L, lua_type(L, -2) == LUA_TSTRING && lua_isstring(L, -1), 4, "not headers");
        MHD_add_response_header(r->response, lua_tostring(L, -2), lua_tostring(L, -1));
    }
    return 0;
}

static int l_close(lua_State *L) {
    server_box *server = luaL_checkudata(L, 1, SERVER);
    for (request *r = server->requests; r; r = r->next)
        if (r->stage == RECEIVED || r->stage == TAKEN)
            release(r); /* the library cannot stop while one is suspended */
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    *server = (server_box){0};
    return 0;
}

static bool is_socket_of(const server_box *server, int descriptor) {
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    return getsockname(descriptor, (struct sockaddr *)&address, &size) == 0 &&
           address.sin_family == AF_INET && address.sin_port == server->port;
}

/* Closing would end the connections for the parent too, and free numbers that the library and the
 * files still hold. So each descriptor is turned to /dev/null instead. */
static int l_disown(lua_State *L) {
    server_box *server = check_server(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    fd_set given;
    FD_ZERO(&given);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, 2); i++) {
        int descriptor = descriptor_at(L, i);
        FD_SET(descriptor, &given);
    }
    int null = open("/dev/null", O_RDWR);
    if (null < 0)
        return luaL_fileresult(L, 0, NULL);
    for (int descriptor = 0; descriptor < FD_SETSIZE; descriptor++)
        if (FD_ISSET(descriptor, &given) || is_socket_of(server, descriptor))
            dup2(null, descriptor);
    return luaL_fileresult(L, close(null) == 0, NULL);
}

/* The library would bind a socket itself, but not say why that failed. */
static int open_socket(struct sockaddr_in *address) {
    int listener = socket(AF_INET, SOCK_STREAM, 0), yes = 1;
    socklen_t size = sizeof *address;
    if (listener < 0)
        return -1;
    if (fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(listener, (struct sockaddr *)address, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)address, &size) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static int l_listen(lua_State *L) {
    lua_Integer port = luaL_checkinteger(L, 1), limit = luaL_checkinteger(L, 2);
    luaL_argcheck(L, port >= 0 && port <= UINT16_MAX, 1, "not a port");
    luaL_argcheck(L, limit >= 0, 2, "negative limit");
    server_box *server = lua_newuserdatauv(L, sizeof *server, 0);
    *server = (server_box){.limit = (size_t)limit};
    luaL_setmetatable(L, SERVER);

    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = open_socket(&address);
    if (listener < 0)
        return luaL_fileresult(L, 0, NULL);
    server->port = address.sin_port;
    (void)signal(SIGPIPE, SIG_IGN); /* a browser or a worker may go at any time */
    server->daemon =
        MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
                         MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, on_end,
                         server, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!server->daemon)
        return luaL_fileresult(L, 0, NULL);
    lua_pushinteger(L, ntohs(address.sin_port));
    return 2;
}

static int close_end(lua_State *L) {
    luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    return luaL_fileresult(L, fclose(stream->f) == 0, NULL);
}

static int l_pipe(lua_State *L) {
    luaL_Stream *streams[2];
    for (int i = 0; i < 2; i++) {
        streams[i] = lua_newuserdatauv(L, sizeof *streams[i], 0);
        *streams[i] = (luaL_Stream){0};
        luaL_setmetatable(L, LUA_FILEHANDLE);
    }
    int ends[2];
    if (pipe(ends) != 0)
        return luaL_fileresult(L, 0, NULL);
    for (int i = 0; i < 2; i++) {
        streams[i]->f = fdopen(ends[i], i == 0 ? "r" : "w");
        if (streams[i]->f)
            streams[i]->closef = close_end;
        else
            close(ends[i]);
    }
    return streams[0]->f && streams[1]->f ? 2 : luaL_fileresult(L, 0, NULL);
}

__attribute__((visibility("default"))) int luaopen_boceto_http(lua_State *L);

int luaopen_boceto_http(lua_State *L) {
    static const luaL_Reg functions[] = {{"listen", l_listen}, {"pipe", l_pipe}, {NULL, NULL}};
    static const luaL_Reg closers[] = {{"__gc", l_close}, {"__close", l_close}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"wait", l_wait},     {"take", l_take},   {"answer", l_answer}, {"abandoned", l_abandoned},
        {"disown", l_disown}, {"close", l_close}, {NULL, NULL}};
    luaL_newmetatable(L, SERVER);
    luaL_setfuncs(L, closers, 0);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
