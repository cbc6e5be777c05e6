/* The module "cli.editline", which is linked into the program so that the Lua API needs no libedit.
 */
#ifndef BOCETO_TERMINAL_H
#define BOCETO_TERMINAL_H

#include <lua.h>

int bo_open_editline(lua_State *L);

#endif
