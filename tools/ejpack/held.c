#include "ejpack/held.h"

#include <lauxlib.h>

void release_held(struct held *held)
{
    if (held->object)
        held->release(held->object);
    held->object = NULL;
}

static int collect(lua_State *L)
{
    release_held(lua_touserdata(L, 1));
    return 0;
}

struct held *push_held(lua_State *L, void (*release)(void *object))
{
    struct held *held = lua_newuserdata(L, sizeof *held);
    *held = (struct held){NULL, release};
    luaL_newmetatable(L, "ejpack.held");
    lua_pushcfunction(L, collect);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return held;
}
