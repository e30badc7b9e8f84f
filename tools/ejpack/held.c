#include "ejpack/held.h"

/* Zeroed. */
static void *push_finalised(lua_State *L, size_t size, const char *type, lua_CFunction finalise)
{
    void *memory = memset(lua_newuserdata(L, size), 0, size);
    luaL_newmetatable(L, type);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return memory;
}

void release_held(struct held *held)
{
    if (held->object)
        held->release(held->object);
    held->object = NULL;
}

static int collect_held(lua_State *L)
{
    release_held(lua_touserdata(L, 1));
    return 0;
}

struct held *push_held(lua_State *L, void (*release)(void *object))
{
    struct held *held = push_finalised(L, sizeof *held, "ejpack.held", collect_held);
    held->release = release;
    return held;
}

void release_held_memory(lua_State *L, struct held_memory *held)
{
    ej_bytes_free(ejpack_context(L), &held->bytes);
    ej_image_free(ejpack_context(L), &held->image);
}

static int collect_held_memory(lua_State *L)
{
    release_held_memory(L, lua_touserdata(L, 1));
    return 0;
}

struct held_memory *push_held_memory(lua_State *L)
{
    return push_finalised(L, sizeof(struct held_memory), "ejpack.held_memory", collect_held_memory);
}
