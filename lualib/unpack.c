#include "modules.h"

int ejl_open_unpack(lua_State *L)
{
    return ejl_new_module(L, (const luaL_Reg[]){{NULL, NULL}});
}
