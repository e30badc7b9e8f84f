#include "ejpack/modules.h"

static const char CONTEXT_KEY[] = "ejpack.context";

static int run_source(lua_State *L)
{
    const struct module *module = lua_touserdata(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, "=%s", module->name);
    if (luaL_loadbufferx(L, (const char *)module->source, module->size, chunk_name, "t") != LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

void ejpack_preload(lua_State *L, ej_context *context)
{
    lua_pushlightuserdata(L, context);
    lua_setfield(L, LUA_REGISTRYINDEX, CONTEXT_KEY);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    for (const struct module *module = ejpack_modules; module->name; module++) {
        lua_pushlightuserdata(L, (void *)module);
        lua_pushcclosure(L, module->open ? module->open : run_source, 1);
        lua_setfield(L, -2, module->name);
    }
    lua_pop(L, 1);
}

ej_context *ejpack_context(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, CONTEXT_KEY);
    ej_context *context = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return context;
}
