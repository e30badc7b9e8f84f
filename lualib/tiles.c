#include "modules.h"

int ejl_open_tiles(lua_State *L)
{
    return ejl_new_module(L, (const luaL_Reg[]){{NULL, NULL}});
}
