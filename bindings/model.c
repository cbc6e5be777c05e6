#include "binding.h"

void bo_lua_open_model(lua_State *L) {
    (void)L;
}
