/* Plans: core.plan, and its methods. */
#include "binding.h"
#include "boceto/xml.h"
#include "model/part.h"
#include "runtime/format.h"

#include <string.h>

#define PLAN "boceto.plan"
#define PARCEL "boceto.parcel"

/* The plan borrows from the game and from copies of behaviours. Its user value holds their owners,
 * and under the address of each record of a copy, the table that it was copied from. */
typedef struct plan_box {
    bo_plan *plan;
    bo_behaviour *read; /* its own, if it was made from the bytes of a file */
} plan_box;

enum { BEHAVIOUR = 1, GAME, RESOLVE, PURPOSE, MOST, PATH, BOX, KEPT, RAISED };

const bo_plan *bo_lua_check_plan(lua_State *L, int index) {
    const plan_box *box = luaL_checkudata(L, index, PLAN);
    luaL_argcheck(L, box->plan, index, "the plan is closed");
    return box->plan;
}

void bo_lua_push_written(lua_State *L, int index, const void *record) {
    lua_getiuservalue(L, index, 1);
    lua_rawgetp(L, -1, record);
    lua_remove(L, -2);
}

static int l_close(lua_State *L) {
    plan_box *box = luaL_checkudata(L, 1, PLAN);
    bo_plan_free(box->plan);
    bo_behaviour_free(box->read);
    *box = (plan_box){0};
    lua_pushnil(L);
    lua_setiuservalue(L, 1, 1);
    return 0;
}

typedef struct lookup {
    const char *name;
    const bo_behaviour *found;
    bo_error *err;
    bo_status status;
} lookup;

static bo_status status_named(const char *code) {
    for (int status = BO_ERROR_MEMORY; code && status <= BO_ERROR_STOPPED; status++)
        if (strcmp(bo_status_name((bo_status)status), code) == 0)
            return (bo_status)status;
    return BO_ERROR_INVALID;
}

/* Takes a lookup, the resolving function, and the table that keeps each name's copy. */
static int protected_lookup(lua_State *L) {
    lookup *look = lua_touserdata(L, 1);
    if (lua_getfield(L, 3, look->name) == LUA_TLIGHTUSERDATA) {
        look->found = lua_touserdata(L, -1);
        return 0;
    }
    lua_pushvalue(L, 2);
    lua_pushstring(L, look->name);
    lua_call(L, 1, 3);
    if (lua_istable(L, -3)) {
        look->found = bo_lua_to_behaviour(L, -3, 3, look->err);
        look->status = look->found ? BO_OK : look->err->status;
        lua_rawseti(L, 3, (lua_Integer)lua_rawlen(L, 3) + 1);
        lua_pushlightuserdata(L, (void *)look->found);
        lua_setfield(L, 3, look->name);
    } else if (lua_isstring(L, -2)) {
        look->status = bo_fail(look->err, status_named(lua_tostring(L, -1)), BO_NOWHERE, "%s",
                               lua_tostring(L, -2));
    }
    return 0;
}

/* An error in the resolving function is left on the stack, to be raised once the core is out. */
static bo_status resolve(void *context, const char *name, const bo_behaviour **out, bo_error *err) {
    lua_State *L = context;
    lookup look = {.name = name, .err = err};
    lua_pushcfunction(L, protected_lookup);
    lua_pushlightuserdata(L, &look);
    lua_pushvalue(L, RESOLVE);
    lua_pushvalue(L, KEPT);
    if (lua_pcall(L, 3, 0, 0) != LUA_OK)
        return bo_fail(err, BO_ERROR_STOPPED, BO_NOWHERE, "stopped");
    *out = look.found;
    return look.status;
}

static void push_fault(lua_State *L, const bo_fault *fault) {
    bo_lua_push_fault(L, fault->status, fault->place, fault->message);
    bo_lua_set_text(L, "field", fault->field);
    bo_lua_set_text(L, "missing", fault->missing);
    bo_lua_set_text(L, "cycle", fault->cycle);
    bo_lua_set_flag(L, "last", fault->last);
    bo_lua_push_written(L, BOX, fault->written);
    lua_setfield(L, -2, "part");
}

/* The first fault as a failure, and then the list of them all. */
static int fail_with_faults(lua_State *L, const bo_plan *plan) {
    const bo_fault *faults = plan->faults.items;
    bo_error err;
    bo_fail(&err, faults->status, faults->place, "%s", faults->message);
    lua_toclose(L, BOX);
    bo_lua_failure(L, &err);
    lua_createtable(L, (int)plan->faults.count, 0);
    for (size_t i = 0; i < plan->faults.count; i++) {
        push_fault(L, &faults[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 4;
}

static int l_plan(lua_State *L) {
    static const char *const purposes[] = {"running", "comparing", "storing", "exporting", NULL};
    lua_settop(L, PATH);
    bool is_file = lua_type(L, BEHAVIOUR) == LUA_TSTRING;
    luaL_argexpected(L, is_file || lua_istable(L, BEHAVIOUR), BEHAVIOUR, "table or string");
    const char *path = luaL_optstring(L, PATH, NULL);
    bo_plan_options options = {
        .model = lua_isnil(L, GAME) ? NULL : bo_lua_check_model(L, GAME),
        .resolve = lua_isnil(L, RESOLVE) ? NULL : resolve,
        .context = L,
        .purpose = (bo_purpose)luaL_checkoption(L, PURPOSE, "running", purposes),
    };
    if (options.resolve)
        luaL_checktype(L, RESOLVE, LUA_TFUNCTION);
    lua_Integer most = luaL_optinteger(L, MOST, 1);
    luaL_argcheck(L, most > 0, MOST, "must be at least 1");

    plan_box *box = bo_lua_new(L, PLAN, sizeof *box, 1);
    lua_newtable(L);
    lua_pushvalue(L, KEPT);
    lua_setiuservalue(L, BOX, 1);
    lua_pushvalue(L, GAME);
    lua_rawseti(L, KEPT, 0);

    bo_error err;
    const bo_behaviour *behaviour;
    if (is_file) {
        bo_behaviour_read(lua_tostring(L, BEHAVIOUR), lua_rawlen(L, BEHAVIOUR), path, &box->read,
                          &err);
        behaviour = box->read;
    } else {
        behaviour = bo_lua_to_behaviour(L, BEHAVIOUR, KEPT, &err);
        lua_rawseti(L, KEPT, 1);
    }
    if (!behaviour || bo_plan_survey(behaviour, &options, (size_t)most, &box->plan, &err) != BO_OK)
        return lua_gettop(L) == RAISED ? lua_error(L) : bo_lua_failure(L, &err);
    lua_settop(L, BOX);
    return box->plan->faults.count ? fail_with_faults(L, box->plan) : 1;
}

static void note_source(lua_State *L, const void *record, void *context) {
    (void)context;
    lua_pushvalue(L, -1);
    bo_lua_push_written(L, 1, record);
    lua_rawset(L, 2);
}

static int l_describe(lua_State *L) {
    bool traced = !lua_isnoneornil(L, 2);
    if (traced)
        luaL_checktype(L, 2, LUA_TTABLE);
    bo_lua_push_plan(L, bo_lua_check_plan(L, 1), traced ? note_source : NULL, NULL);
    return 1;
}

/* The context is the state that has the plan on top of its stack. */
static void note_site(lua_State *to, const void *record, void *context) {
    lua_State *L = context;
    int top = lua_gettop(L);
    bo_lua_push_written(L, top, record);
    if (!lua_istable(L, -1)) {
        lua_pushboolean(to, false);
        lua_setfield(to, -2, "site");
    } else if (bo_lua_push_raw(L, "site") == LUA_TNUMBER) {
        lua_pushinteger(to, lua_tointeger(L, -1));
        lua_setfield(to, -2, "site");
    }
    lua_settop(L, top);
}

/* A parcel's user value is its plan. */
typedef enum parcel { OF_PLAN, OF_BEHAVIOUR } parcel;

static int l_parcel(lua_State *L) {
    static const char *const contents[] = {"plan", "behaviour", NULL};
    const bo_plan *plan = bo_lua_check_plan(L, 1);
    parcel content = (parcel)luaL_checkoption(L, 2, NULL, contents);
    *(parcel *)bo_lua_new(L, PARCEL, sizeof content, 1) = content;
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    lua_pushstring(L, plan->behaviour->name);
    return 2;
}

/* Tells an item of a list, in the plan on top of the stack, where it is declared. */
static void set_declared(lua_State *to, const char *list, size_t index, bo_place place) {
    lua_getfield(to, -1, list);
    lua_rawgeti(to, -1, (lua_Integer)index + 1);
    bo_lua_set_text(to, "file", place.file);
    bo_lua_set_index(to, "line", place.line - 1);
    lua_pop(to, 2);
}

static void unpack_parcel(const bo_plan *plan, parcel content, lua_State *to) {
    if (content == OF_BEHAVIOUR) {
        bo_lua_push_file(to, &bo_behaviour_shape, plan->behaviour, 0);
        return;
    }
    const char *file = plan->model ? plan->model->file : NULL;
    bo_lua_push_plan(to, plan, NULL, NULL);
    for (size_t i = 0; i < plan->sensors.count; i++)
        set_declared(to, "sensors", i, (bo_place){file, plan->sensors.items[i]->line});
    for (size_t i = 0; i < plan->actions.count; i++)
        set_declared(to, "actions", i, (bo_place){file, plan->actions.items[i]->line});
}

bool bo_lua_send_plan(lua_State *L, int index, lua_State *to) {
    /* An error in `to` would jump across the frames of `L`, so it gets room for the deepest
     * expression or behaviour first. */
    if (!lua_checkstack(to, 2 * BO_MAX_TERMS))
        luaL_error(L, "too many values to pass to or from a script");
    const parcel *content = luaL_testudata(L, index, PARCEL);
    if (content) {
        lua_getiuservalue(L, index, 1);
        const bo_plan *plan = ((const plan_box *)lua_touserdata(L, -1))->plan;
        lua_pop(L, 1);
        if (plan)
            unpack_parcel(plan, *content, to);
        return plan != NULL;
    }
    const plan_box *box = luaL_testudata(L, index, PLAN);
    if (!box || !box->plan)
        return false;
    lua_pushvalue(L, index);
    bo_lua_push_plan(to, box->plan, note_site, L);
    lua_pop(L, 1);
    return true;
}

static int l_compile(lua_State *L) {
    const bo_plan *plan = bo_lua_check_plan(L, 1);
    void **bytes = bo_lua_scoped_block(L);
    size_t size = 0;
    bo_error err;
    if (bo_plan_compile(plan, bytes, &size, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_pushlstring(L, *bytes, size);
    return 1;
}

void bo_lua_open_plan(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"describe", l_describe}, {"compile", l_compile}, {NULL, NULL}};
    bo_lua_class(L, PLAN, l_close, methods);
    luaL_newmetatable(L, PARCEL);
    lua_pop(L, 1);
    bo_lua_set_function(L, "plan", l_plan);
    bo_lua_set_function(L, "parcel", l_parcel);
}
