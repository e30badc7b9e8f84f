#include "owner.h"

#define GUARD_TYPE "ejoy2d.guard"

void ejl_define_owner(lua_State *L, const char *type, lua_CFunction release,
                      const luaL_Reg *methods)
{
    luaL_newmetatable(L, type);
    ejl_set_functions(L, (const luaL_Reg[]){{"__gc", release}, {NULL, NULL}});
    if (methods) {
        ejl_new_module(L, methods);
        lua_setfield(L, -2, "__index");
    }
    lua_pop(L, 1);
}

static void *push_listed(lua_State *L, const char *type, size_t size)
{
    void *memory = memset(lua_newuserdata(L, size), 0, size);
    push_shared(L, SHARED_OWNERS);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    luaL_setmetatable(L, type);
    return memory;
}

void *ejl_push_owner(lua_State *L, const char *type, size_t size)
{
    ejl_check_not_closing(L);
    return push_listed(L, type, size);
}

void ejl_release_owners(lua_State *L)
{
    push_shared(L, SHARED_OWNERS);
    const int owner = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, -2); lua_settop(L, owner))
        luaL_callmeta(L, owner, "__gc");
    lua_pop(L, 1);
}

void ejl_charge_collector(lua_State *L, size_t bytes)
{
    const int kilobytes = ejl_truncate((double)bytes / 1024);
    if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING, 0) > 0)
        lua_gc(L, LUA_GCSTEP, kilobytes);
}

void ejl_release_guard(lua_State *L, struct guard *guard)
{
    ej_builder_free(guard->builder);
    guard->builder = NULL;
    ej_image_free(context_of(L), &guard->image);
    for (size_t i = 0; i < COUNT_OF(guard->bytes); i++)
        ej_bytes_free(context_of(L), &guard->bytes[i]);
}

static int collect_guard(lua_State *L)
{
    ejl_release_guard(L, luaL_checkudata(L, 1, GUARD_TYPE));
    return 0;
}

void ejl_prepare_guards(lua_State *L)
{
    ejl_define_owner(L, GUARD_TYPE, collect_guard, NULL);
}

/* Its maker releases it, unless there is an error, so even the last finalisers may have one. */
struct guard *ejl_push_guard(lua_State *L)
{
    return push_listed(L, GUARD_TYPE, sizeof(struct guard));
}
