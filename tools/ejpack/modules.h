/* The modules `ejpack.*`, which are built into the program. */
#ifndef EJPACK_MODULES_H
#define EJPACK_MODULES_H

#include <ejoy2d_lua.h>
#include <lauxlib.h>
#include <lua.h>

/* Heads the function that opens `ejpack.native.NAME`, in native/NAME.c. */
#define NATIVE_MODULE(name)               \
    int ejpack_open_##name(lua_State *L); \
    int ejpack_open_##name(lua_State *L)

struct module {
    const char *name;
    lua_CFunction open; /* or else Lua source */
    const unsigned char *source;
    size_t size;
};

/* Made by the build. The list ends with a NULL name. */
extern const struct module ejpack_modules[];

/* Puts them in package.preload. May raise a Lua error. */
void ejpack_preload(lua_State *L, ej_context *context);

/* The context that was given to ejpack_preload. */
ej_context *ejpack_context(lua_State *L);

/* The host that `ejpack.native.host` has opened, or NULL. It must outlive the context. */
struct host *ejpack_host(lua_State *L);

#endif
