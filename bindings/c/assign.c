/* The assignment problem. */
#include "binding.h"

enum { MAX_CELLS = 1 << 26, BATCH = 64 /* cells left on the stack, to be popped at once */ };

static void read_row(lua_State *L, int row, int cols, double *costs) {
    if (lua_rawgeti(L, 1, row) != LUA_TTABLE || lua_rawlen(L, -1) != (lua_Unsigned)cols)
        luaL_argerror(L, 1, lua_pushfstring(L, "row %d is not a list of %d numbers", row, cols));
    int list = lua_gettop(L);
    for (int col = 1; col <= cols; col++) {
        if (lua_rawgeti(L, list, col) != LUA_TNUMBER)
            luaL_argerror(L, 1, lua_pushfstring(L, "row %d, column %d is not a number", row, col));
        costs[col - 1] = lua_tonumber(L, -1);
        if (col % BATCH == 0)
            lua_settop(L, list);
    }
    lua_settop(L, list - 1);
}

static int l_assign(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t rows = lua_rawlen(L, 1);
    size_t cols = lua_rawgeti(L, 1, 1) == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
    bo_error err;
    if (rows > MAX_CELLS || cols > MAX_CELLS || rows * cols > MAX_CELLS) {
        bo_fail(&err, BO_ERROR_LIMIT, BO_NOWHERE, "the matrix has more than %d cells", MAX_CELLS);
        return bo_lua_failure(L, &err);
    }
    luaL_checkstack(L, BATCH + LUA_MINSTACK, NULL);
    double *costs = lua_newuserdatauv(L, rows * (cols * sizeof *costs + sizeof(int)), 0), total;
    int *columns = (int *)(costs + rows * cols);
    for (size_t row = 0; row < rows; row++)
        read_row(L, (int)row + 1, (int)cols, costs + row * cols);
    if (bo_assign(costs, (int)rows, (int)cols, columns, &total, &err) != BO_OK)
        return bo_lua_failure(L, &err);

    lua_createtable(L, (int)rows, 0);
    for (int row = 0; row < (int)rows; row++) {
        if (columns[row] >= 0)
            lua_pushinteger(L, columns[row] + 1);
        else
            lua_pushboolean(L, false);
        lua_rawseti(L, -2, row + 1);
    }
    bo_lua_push_number(L, total);
    return 2;
}

void bo_lua_open_assign(lua_State *L) {
    bo_lua_set_function(L, "assign", l_assign);
}
