/* Values that may be vectors, which are lists in Lua and numbers in a row to a program. */
#include "crowd.h"

#include <string.h>

const char *bo_lua_push_name(lua_State *L, const bo_parameter *first) {
    if (!first->width)
        return lua_pushstring(L, first->name);
    return lua_pushlstring(L, first->name, strlen(first->name) - BO_LANE_SUFFIX);
}

void bo_lua_push_lanes(lua_State *L, const bo_parameter *first, const double *values) {
    if (!first->width) {
        bo_lua_push_value(L, first->type, *values);
        return;
    }
    lua_createtable(L, first->width, 0);
    for (int i = 0; i < first->width; i++) {
        bo_lua_push_number(L, values[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void bo_lua_check_lanes(lua_State *L, int index, const bo_parameter *first, double *values) {
    if (!first->width) {
        *values = bo_lua_check_value(L, index, first->type, first->name);
        return;
    }
    bool sound = lua_istable(L, index) && lua_rawlen(L, index) == (size_t)first->width;
    for (int i = 0; sound && i < first->width; i++) {
        sound = lua_rawgeti(L, index, i + 1) == LUA_TNUMBER;
        values[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    if (!sound)
        luaL_error(L, "'%s' is a vec%d, so it must be a list of %d numbers",
                   bo_lua_push_name(L, first), first->width, first->width);
}

void bo_lua_push_args(lua_State *L, const bo_parameter *parameters, const double *values,
                      size_t count) {
    lua_createtable(L, 0, (int)count);
    for (size_t i = 0; i < count; i += bo_lanes(parameters[i].width)) {
        bo_lua_push_name(L, &parameters[i]);
        bo_lua_push_lanes(L, &parameters[i], &values[i]);
        lua_rawset(L, -3);
    }
}

/* A lane answers to its own name, and the first also to its vector's. */
static bool is_called(const bo_parameter *lane, const char *name, size_t length) {
    size_t own = strlen(lane->name);
    return (own == length || (lane->width && own == length + BO_LANE_SUFFIX)) &&
           memcmp(lane->name, name, length) == 0;
}

static int refuse_field(lua_State *L, const char *event, const char *name, bo_parameters fields) {
    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (size_t i = 0; i < fields.count; i += bo_lanes(fields.items[i].width)) {
        luaL_addstring(&known, i ? ", " : "");
        bo_lua_push_name(L, &fields.items[i]);
        luaL_addvalue(&known);
    }
    luaL_pushresult(&known);
    return luaL_error(L, "'%s' has no field '%s' (it has %s)", event, name,
                      fields.count ? lua_tostring(L, -1) : "none");
}

void bo_lua_check_fields(lua_State *L, int index, const char *event, bo_parameters fields,
                         double *values) {
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 2)) {
        const char *name = luaL_tolstring(L, -2, NULL);
        size_t length = lua_rawlen(L, -1), i = 0;
        while (i < fields.count && !is_called(&fields.items[i], name, length))
            i++;
        if (i == fields.count)
            refuse_field(L, event, name, fields);
        bo_parameter field = fields.items[i];
        field.width = field.name[length] ? field.width : 0;
        bo_lua_check_lanes(L, lua_gettop(L) - 1, &field, &values[i]);
    }
}
