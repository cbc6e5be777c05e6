/* core.sandbox: a guest state, and how values and calls cross between it and the host. */
#include "sandbox.h"

#include <lualib.h>
#include <string.h>

#define SANDBOX "boceto.sandbox"
#define MOST_BYTES ((lua_Number)(PTRDIFF_MAX >> 1))

enum { LONGEST_INTERNED = 40 };
enum { LENT = 1, MEASURE, USER_VALUES = MEASURE };

static int call_guest(lua_State *L);
static int call_host(lua_State *guest);

/* One copy in progress. The sandbox's userdata is at `owner` on the host's stack. */
typedef struct crossing {
    lua_State *from, *to, *host;
    int owner;
    int copies;   /* on `to`: what has been copied, by the address of its original */
    bool repeats; /* something was met more than once */
} crossing;

/* Each side keeps the functions that it has lent, by their address. */
static void push_lent(const crossing *c) {
    if (c->from == c->host)
        lua_getiuservalue(c->host, c->owner, LENT);
    else
        lua_pushvalue(c->from, LUA_REGISTRYINDEX);
}

/* A guest's function that goes back to its guest is itself again. As a proxy of a proxy it would be
 * given copies of copies. */
static bool push_returning(const crossing *c, int index) {
    if (c->from != c->host || lua_tocfunction(c->from, index) != call_guest)
        return false;
    index = lua_absindex(c->from, index);
    lua_getupvalue(c->from, index, 1);
    lua_getupvalue(c->from, index, 2);
    const void *address = lua_touserdata(c->from, -2);
    bool ours = lua_touserdata(c->from, -1) == bo_sandbox_of(c->to);
    lua_pop(c->from, 2);
    if (ours)
        lua_rawgetp(c->to, LUA_REGISTRYINDEX, address);
    return ours;
}

static void push_proxy(const crossing *c, int index) {
    if (push_returning(c, index))
        return;
    void *address = (void *)lua_topointer(c->from, index);
    push_lent(c);
    lua_pushvalue(c->from, index);
    lua_rawsetp(c->from, -2, address);
    lua_pop(c->from, 1);

    lua_pushlightuserdata(c->to, address);
    if (c->to == c->host) {
        lua_pushvalue(c->host, c->owner);
        lua_pushcclosure(c->to, call_guest, 2);
    } else {
        lua_pushcclosure(c->to, call_host, 1);
    }
}

static void push_string(const crossing *c, int index) {
    size_t length = 0;
    const char *text = lua_tolstring(c->from, index, &length);
    lua_pushlstring(c->to, text, length);
}

static void make_room(const crossing *c) {
    if (!lua_checkstack(c->from, LUA_MINSTACK) || !lua_checkstack(c->to, LUA_MINSTACK))
        luaL_error(c->host, "too many values to pass to or from a script");
}

/* Pushes an empty table with room for what the original holds. Unless that is nothing, the original
 * is left on top of `from`, to be filled in later: graphs can be too deep for recursion. */
static void push_table(const crossing *c, int index) {
    int items = 0, fields = 0;
    for (lua_pushnil(c->from); lua_next(c->from, index); lua_pop(c->from, 1))
        ++*(fields == 0 && lua_isinteger(c->from, -2) && lua_tointeger(c->from, -2) == items + 1
                ? &items
                : &fields);
    lua_createtable(c->to, items, fields);
    if (items + fields > 0) {
        lua_pushvalue(c->from, index);
        make_room(c);
    }
}

/* Copies once what may be referred to often. */
static void push_shared(crossing *c, int index) {
    const void *address = lua_topointer(c->from, index);
    if (lua_rawgetp(c->to, c->copies, address) != LUA_TNIL) {
        c->repeats = true;
        return;
    }
    lua_pop(c->to, 1);
    if (lua_istable(c->from, index))
        push_table(c, index);
    else if (lua_isfunction(c->from, index))
        push_proxy(c, index);
    else if (lua_isstring(c->from, index))
        push_string(c, index);
    else if (c->from != c->host || !bo_lua_send_plan(c->from, index, c->to))
        lua_pushnil(c->to);
    lua_pushvalue(c->to, -1);
    lua_rawsetp(c->to, c->copies, address);
}

static void push_copy(crossing *c, int index) {
    int type = lua_type(c->from, index);
    if (type == LUA_TSTRING && lua_rawlen(c->from, index) <= LONGEST_INTERNED)
        push_string(c, index);
    else if (type == LUA_TSTRING || type == LUA_TTABLE || type == LUA_TFUNCTION ||
             type == LUA_TUSERDATA)
        push_shared(c, index);
    else if (type == LUA_TBOOLEAN)
        lua_pushboolean(c->to, lua_toboolean(c->from, index));
    else if (lua_isinteger(c->from, index))
        lua_pushinteger(c->to, lua_tointeger(c->from, index));
    else if (type == LUA_TNUMBER)
        lua_pushnumber(c->to, lua_tonumber(c->from, index));
    else
        lua_pushnil(c->to);
}

/* Fills in the copy of the table on top of `from`, and replaces it with the tables found in it. */
static void fill(crossing *c) {
    int table = lua_gettop(c->from);
    int key = table + 1;
    int value = table + 2;
    lua_rawgetp(c->to, c->copies, lua_topointer(c->from, table));
    lua_settop(c->from, value);
    for (lua_pushnil(c->from); lua_next(c->from, table); lua_pushvalue(c->from, key)) {
        lua_replace(c->from, value);
        lua_replace(c->from, key);
        push_copy(c, key);
        push_copy(c, value);
        if (lua_isnil(c->to, -2))
            lua_pop(c->to, 2);
        else
            lua_rawset(c->to, -3);
    }
    lua_rotate(c->from, table, -3);
    lua_pop(c->from, 3);
    lua_pop(c->to, 1);
}

/* The host reads what it is given with no budget, so a value counts as if nothing in it were
 * shared. */
static void check_unfolded(lua_State *L, int owner, int count) {
    bo_sandbox *box = lua_touserdata(L, owner);
    int first = lua_gettop(L) - count + 1;
    lua_getiuservalue(L, owner, MEASURE);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, first + i);
        lua_rawseti(L, -2, i + 1);
    }
    if (lua_pcall(L, 1, 1, 0) != LUA_OK || lua_tonumber(L, -1) > (lua_Number)box->max_bytes)
        box->stopped = "unfolded";
    lua_pop(L, 1);
}

/* Pushes on `to` copies of the values of `from`, from `first` up. Returns how many. Access is raw,
 * so none of the guest's code runs. */
static int cross(lua_State *from, int first, lua_State *to, lua_State *host, int owner) {
    crossing c = {from, to, host, owner, lua_gettop(to) + 1, false};
    int last = lua_gettop(from);
    make_room(&c);
    lua_newtable(to);
    for (int index = first; index <= last; index++) {
        push_copy(&c, index);
        make_room(&c);
    }
    while (lua_gettop(from) > last)
        fill(&c);
    lua_remove(to, c.copies);
    if (to == host && c.repeats)
        check_unfolded(host, owner, last - first + 1);
    return last - first + 1;
}

static int note_error(lua_State *guest) {
    bo_sandbox_locate(guest);
    return 1;
}

static bo_sandbox *check_running(lua_State *L, int index) {
    bo_sandbox *box = luaL_checkudata(L, index, SANDBOX);
    if (box->stopped)
        luaL_error(L, "the sandbox has stopped (%s)", box->stopped);
    return box;
}

/* The host's proxy of a guest's function. */
static int call_guest(lua_State *L) {
    const int owner = lua_upvalueindex(2);
    bo_sandbox *box = check_running(L, owner);
    lua_State *guest = box->guest;
    box->host = L;
    int base = lua_gettop(guest);
    make_room(&(crossing){.from = L, .to = guest, .host = L});
    lua_pushcfunction(guest, note_error);
    lua_rawgetp(guest, LUA_REGISTRYINDEX, lua_touserdata(L, lua_upvalueindex(1)));
    int arguments = cross(L, 1, guest, L, owner);

    int status = bo_sandbox_call(box, arguments);
    check_running(L, owner);
    int results = cross(guest, base + 2, L, L, owner);
    lua_settop(guest, base);
    check_running(L, owner);
    return status == LUA_OK ? results : lua_error(L);
}

/* Runs protected in the host, given the sandbox and the address of a lent function. Leaves on the
 * guest's stack whether the call went well, then its results or its error. */
static int serve(lua_State *L) {
    bo_sandbox *box = check_running(L, 1);
    lua_State *guest = box->guest;
    lua_getiuservalue(L, 1, LENT);
    lua_rawgetp(L, 3, lua_touserdata(L, 2));
    int arguments = cross(guest, 1, L, L, 1);
    check_running(L, 1);
    int status = lua_pcall(L, arguments, LUA_MULTRET, 0);
    box->host = L; /* it may have called into the guest from another thread */
    check_running(L, 1);
    lua_settop(guest, 0);
    lua_pushboolean(guest, status == LUA_OK);
    cross(L, 4, guest, L, 1);
    return 0;
}

/* The guest's proxy of a host's function. The host is inside call_guest, whose upvalue we read. */
static int call_host(lua_State *guest) {
    bo_sandbox *box = bo_sandbox_of(guest);
    sigjmp_buf *exit = box->exit;
    box->exit = NULL;
    lua_State *L = box->host;
    lua_State *outer = box->guest;
    box->guest = guest;
    lua_pushcfunction(L, serve);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushlightuserdata(L, lua_touserdata(guest, lua_upvalueindex(1)));
    int status = lua_pcall(L, 2, 0, 0);
    if (status != LUA_OK)
        lua_pop(L, 1);
    box->guest = outer;
    box->exit = exit;

    /* The guest could not be stopped while it was being served. */
    const char *overrun = status == LUA_OK ? bo_sandbox_overrun(box, 0) : "memory";
    if (!overrun && box->beats > box->max_beats)
        overrun = "seconds";
    if (box->stopped || overrun)
        bo_sandbox_stop(box, box->stopped ? box->stopped : overrun);
    return lua_toboolean(guest, 1) ? lua_gettop(guest) - 1 : lua_error(guest);
}

/* Wraps a library function that may use up a budget by itself, so that its line is known. The
 * kit makes too many such calls to look for a script beneath each, and none of them runs away. */
static int call_located(lua_State *guest) {
    lua_Debug caller;
    bool by_kit = lua_getstack(guest, 1, &caller) && lua_getinfo(guest, "S", &caller) &&
                  strncmp(caller.source, "=kit/", strlen("=kit/")) == 0;
    if (!by_kit)
        bo_sandbox_locate(guest);
    return lua_tocfunction(guest, lua_upvalueindex(1))(guest);
}

static void open_library(lua_State *guest, const char *name, lua_CFunction open,
                         const char *const *costly) {
    luaL_requiref(guest, name, open, 1);
    for (; costly && *costly; costly++) {
        lua_getfield(guest, -1, *costly);
        lua_pushcclosure(guest, call_located, 1);
        lua_setfield(guest, -2, *costly);
    }
    lua_pop(guest, 1);
}

/* mark(round, turn) says how far a long call has come, where the host can read it even if the guest
 * is abandoned. A new round gets fresh budgets, so no script may be given this function. */
static int mark(lua_State *guest) {
    bo_sandbox *box = bo_sandbox_of(guest);
    lua_Integer round = lua_tointeger(guest, 1);
    if (round != box->round) {
        box->round = round;
        box->instructions = 0;
        box->beats = 0;
        box->line = 0;
    }
    box->turn = lua_tointeger(guest, 2);
    return 0;
}

static void open_libraries(lua_State *guest) {
    open_library(guest, LUA_GNAME, luaopen_base, NULL);
    open_library(guest, LUA_COLIBNAME, luaopen_coroutine, NULL);
    open_library(guest, LUA_MATHLIBNAME, luaopen_math, NULL);
    open_library(guest, LUA_UTF8LIBNAME, luaopen_utf8, NULL);
    open_library(guest, LUA_TABLIBNAME, luaopen_table,
                 (const char *const[]){"concat", "move", "sort", NULL});
    open_library(guest, LUA_STRLIBNAME, luaopen_string,
                 (const char *const[]){"find", "gmatch", "gsub", "match", "rep", NULL});
}

static int l_close(lua_State *L) {
    bo_sandbox *box = luaL_checkudata(L, 1, SANDBOX);
    if (box->depth > 0)
        return luaL_error(L, "cannot close a sandbox while it runs");
    bo_sandbox_free(box);
    return 0;
}

static int l_status(lua_State *L) {
    const bo_sandbox *box = luaL_checkudata(L, 1, SANDBOX);
    lua_pushstring(L, box->stopped);
    if (box->line <= 0)
        return 1;
    lua_pushfstring(L, "%s:%d", box->file, box->line);
    return 2;
}

static int l_marked(lua_State *L) {
    const bo_sandbox *box = luaL_checkudata(L, 1, SANDBOX);
    lua_pushinteger(L, box->round);
    lua_pushinteger(L, box->turn);
    return 2;
}

static lua_Number check_budget(lua_State *L, const char *name, lua_Number most) {
    int is_number = 0;
    lua_getfield(L, 2, name);
    lua_Number value = lua_tonumberx(L, -1, &is_number);
    if (!(is_number && value >= 0 && value <= most))
        luaL_error(L, "the budget '%s' must be a number from 0 to %f", name, most);
    lua_pop(L, 1);
    return value;
}

static int l_sandbox(lua_State *L) {
    size_t length = 0;
    const char *source = luaL_checklstring(L, 1, &length);
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    lua_settop(L, 3);

    bo_sandbox *box = lua_newuserdatauv(L, sizeof *box, USER_VALUES);
    const int owner = lua_gettop(L);
    *box = (bo_sandbox){.host = L,
                        .max_instructions = (lua_Integer)check_budget(L, "instructions", 1e18),
                        .max_bytes = (size_t)check_budget(L, "memory", MOST_BYTES),
                        .max_bytes_in_all = (size_t)check_budget(L, "memory_in_all", MOST_BYTES),
                        .grace = (size_t)check_budget(L, "grace", 1e12),
                        .max_beats = (int)(check_budget(L, "seconds", 1e6) * BO_BEATS_A_SECOND)};
    luaL_setmetatable(L, SANDBOX);
    lua_newtable(L);
    lua_setiuservalue(L, owner, LENT);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, owner, MEASURE);
    bo_sandbox_start(box);
    open_libraries(box->guest);
    int status = luaL_loadbufferx(box->guest, source, length, "=sandbox", "t");
    if (status == LUA_OK)
        lua_pushcfunction(box->guest, mark);
    cross(box->guest, 1, L, L, owner);
    lua_settop(box->guest, 0);
    return status == LUA_OK ? 3 : lua_error(L);
}

void bo_lua_open_sandbox(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"close", l_close}, {"marked", l_marked}, {"status", l_status}, {NULL, NULL}};
    bo_lua_class(L, SANDBOX, l_close, methods);
    bo_lua_set_function(L, "sandbox", l_sandbox);
}
