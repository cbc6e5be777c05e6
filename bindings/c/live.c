/* The game's side of the link, for crowds that run in Lua. */
#include "boceto/socket.h"
#include "handles.h"

#define LIVE "boceto.live"

/* Its user value has its crowds, by their addresses. Each of those holds the link in turn, so that
 * the collector cannot end it during a tick. */
typedef struct lua_live {
    bo_live *live;
    bo_socket *socket;
    lua_State *L; /* the caller's during a poll, otherwise NULL */
} lua_live;

enum { AT_CROWDS = 2, AT_SWAP, AT_RAISED }; /* the stack during a poll */

/* Raises if the link or one of its crowds is at work. It lets go of the crowds that are closed. */
static lua_live *check_resting(lua_State *L) {
    lua_live *self = luaL_checkudata(L, 1, LIVE);
    bool busy = self->L;
    lua_getiuservalue(L, 1, 1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const bo_lua_crowd *crowd = lua_touserdata(L, -1);
        busy |= crowd->L != NULL;
        if (!crowd->crowd) {
            lua_pushnil(L);
            lua_rawsetp(L, -4, crowd);
        }
    }
    lua_pop(L, 1);
    if (busy)
        bo_lua_misuse(L, "the link is busy (a sensor, an action or an observer cannot do this)");
    return self;
}

/* Raises if the link is closed. It may be at work. */
static lua_live *check_unclosed(lua_State *L) {
    lua_live *self = luaL_checkudata(L, 1, LIVE);
    if (!self->live)
        bo_lua_misuse(L, "the link is closed");
    return self;
}

static lua_live *check_live(lua_State *L) {
    check_resting(L);
    return check_unclosed(L);
}

static int l_close(lua_State *L) {
    lua_live *self = check_resting(L);
    bo_socket_free(self->socket);
    bo_live_free(self->live);
    *self = (lua_live){0};
    lua_newtable(L);
    lua_setiuservalue(L, 1, 1);
    return 0;
}

/* Takes a crowd, the program, and a place for the error. */
static int l_swap(lua_State *L) {
    bo_error *err = lua_touserdata(L, 3);
    const bo_program *program = lua_touserdata(L, 2);
    bo_lua_note_symbols(L, program);
    bo_lua_crowd *crowd = bo_lua_begin_crowd(L);
    err->status = bo_lua_swap(crowd, program, err);
    bo_lua_end(L, crowd);
    return 0;
}

/* What a halt or an entry raises is kept for the poll to raise, as a tick would. */
static bo_status swap_crowd(void *context, bo_crowd *crowd, const bo_program *program,
                            bo_error *err) {
    lua_State *L = ((lua_live *)context)->L;
    err->status = BO_ERROR_STOPPED;
    lua_pushvalue(L, AT_SWAP);
    lua_rawgetp(L, AT_CROWDS, crowd->host.context);
    lua_pushlightuserdata(L, (void *)program);
    lua_pushlightuserdata(L, err);
    if (lua_pcall(L, 3, 0, 0) != LUA_OK)
        lua_settop(L, AT_RAISED);
    return err->status;
}

static int l_new(lua_State *L) {
    bo_live_options options = {.name = luaL_optstring(L, 1, NULL),
                               .token = luaL_optstring(L, 2, NULL),
                               .swap = swap_crowd,
                               .engine = "Lua"};
    lua_newtable(L);
    lua_live *self = options.context = bo_lua_new(L, LIVE, sizeof *self, 1);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    bo_error err;
    return bo_live_new(&options, &self->live, &err) == BO_OK ? 1 : bo_lua_failure(L, &err);
}

static int l_dial(lua_State *L) {
    const char *repository = luaL_optstring(L, 2, NULL), *address = luaL_optstring(L, 3, NULL);
    lua_live *self = check_live(L);
    bo_socket_free(self->socket);
    self->socket = bo_socket_new(self->live, repository, address);
    lua_pushboolean(L, self->socket != NULL);
    return 1;
}

static int l_add(lua_State *L) {
    const char *label = luaL_optstring(L, 3, NULL);
    lua_settop(L, 3);
    bo_lua_unwrap(L, 2);
    const lua_live *self = check_unclosed(L);
    luaL_checkudata(L, 2, BO_CROWD);
    const bo_lua_crowd *crowd = bo_lua_check_crowd(L, 2);
    bo_lua_check_idle(L, crowd);
    if (!crowd->crowd->tap) { /* before it is added, since this can raise */
        lua_getiuservalue(L, 1, 1);
        lua_pushvalue(L, 2);
        lua_rawsetp(L, -2, crowd);
        lua_pushvalue(L, 1);
        lua_setiuservalue(L, 2, BO_KEPT_LINK);
    }
    bo_error err;
    return bo_lua_outcome(L, bo_live_add(self->live, crowd->crowd, label, &err), &err);
}

static int l_watch(lua_State *L) {
    bo_live *live = check_live(L)->live;
    luaL_checktype(L, 2, LUA_TTABLE);
    bo_error err;
    return bo_lua_outcome(L, bo_live_watch(live, bo_lua_agent_at(L, 2), &err), &err);
}

static int l_poll(lua_State *L) {
    luaL_checkudata(L, 1, LIVE);
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, l_swap, 1);
    lua_live *self = check_live(L);
    self->L = L;
    bool goes_on = self->socket ? bo_socket_poll(self->socket) : bo_live_poll(self->live);
    self->L = NULL;
    if (lua_gettop(L) == AT_RAISED)
        return lua_error(L);
    lua_pushboolean(L, goes_on);
    return 1;
}

static int l_is_open(lua_State *L) {
    lua_pushboolean(L, bo_live_is_open(check_unclosed(L)->live));
    return 1;
}

static int l_give(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    lua_pushboolean(L, bo_live_give(check_live(L)->live, bytes, size));
    return 1;
}

static int l_take(lua_State *L) {
    const lua_live *self = check_live(L);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (size_t size = 1; size; luaL_addsize(&bytes, size)) {
        char *room = luaL_prepbuffer(&bytes);
        size = self->live ? bo_live_take(self->live, room, LUAL_BUFFERSIZE) : 0;
    }
    luaL_pushresult(&bytes);
    return 1;
}

void bo_lua_open_live(lua_State *L) {
    static const luaL_Reg live[] = {
        {"new", l_new},     {"dial", l_dial}, {"add", l_add},         {"watch", l_watch},
        {"poll", l_poll},   {"give", l_give}, {"is_open", l_is_open}, {"take", l_take},
        {"close", l_close}, {NULL, NULL}};
    bo_lua_class(L, LIVE, l_close, NULL);
    bo_lua_add_crowd_functions(L, "live", live);
}
