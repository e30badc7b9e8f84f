/* GL and the window, for the commands that draw. The others never come here. */
#include "host/host.h"
#include "ejpack/modules.h"
#include "host/system.h"

enum { OPTIONS = 1 };

static const char HOST_KEY[] = "ejpack.host", OPTIONS_KEY[] = "ejpack.host options";

struct host *ejpack_host(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, HOST_KEY);
    struct host *host = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return host;
}

/* Each leaves the value on the stack. */
static const char *string_option(lua_State *L, const char *key)
{
    return lua_getfield(L, OPTIONS, key) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

static int integer_option(lua_State *L, const char *key)
{
    lua_getfield(L, OPTIONS, key);
    return (int)lua_tointeger(L, -1);
}

static int open_host(lua_State *L)
{
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    if (ejpack_host(L))
        return luaL_error(L, "the host is open already");
    const struct host_options options = {
        .program = "ejpack",
        .width = integer_option(L, "width"),
        .height = integer_option(L, "height"),
        .frames = integer_option(L, "frames"),
        .headless = lua_getfield(L, OPTIONS, "headless") != LUA_TNIL,
        .screenshot = string_option(L, "screenshot"),
        .input = string_option(L, "input"),
    };
    lua_pushvalue(L, OPTIONS); /* the host borrows its strings */
    lua_rawsetp(L, LUA_REGISTRYINDEX, OPTIONS_KEY);

    prepare_process();
    struct host *host = host_new(L, ejpack_context(L), &options);
    lua_pushlightuserdata(L, host);
    lua_rawsetp(L, LUA_REGISTRYINDEX, HOST_KEY);
    const char *problem = host ? host_open(host) : NULL;
    if (problem) {
        lua_pushstring(L, problem);
        return lua_error(L);
    }
    lua_pushboolean(L, host != NULL);
    return 1;
}

static int run_host(lua_State *L)
{
    struct host *host = ejpack_host(L);
    if (!host)
        return luaL_error(L, "the host is not open");
    lua_pushinteger(L, host_run(host));
    return 1;
}

NATIVE_MODULE(host)
{
    static const luaL_Reg functions[] = {{"open", open_host}, {"run", run_host}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
