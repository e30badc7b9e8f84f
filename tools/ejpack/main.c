/* ejpack: turns artists' files into packages. The work starts in main.lua. */
#include "ejpack/modules.h"
#include "host/host.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

enum { ARGUMENTS = 1, CONTEXT };

static void push_arguments(lua_State *L, char **argv)
{
    lua_newtable(L);
    for (int i = 1; argv[0] && argv[i]; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
}

static int run_main(lua_State *L)
{
    ej_context *context = lua_touserdata(L, CONTEXT);
    luaL_openlibs(L);
    if (!ej_lua_open(L, context))
        return luaL_error(L, "%s", ej_lua_error(L));
    ejpack_preload(L, context);

    lua_getglobal(L, "require");
    lua_pushliteral(L, "ejpack.main");
    lua_call(L, 1, 1);
    push_arguments(L, lua_touserdata(L, ARGUMENTS));
    lua_call(L, 1, 1);
    return 1;
}

static int run(lua_State *L, char **argv, ej_context *context)
{
    lua_pushcfunction(L, run_main);
    lua_pushlightuserdata(L, argv);
    lua_pushlightuserdata(L, context);
    if (lua_pcall(L, CONTEXT, 1, 0) == LUA_OK)
        return (int)lua_tointeger(L, -1);
    fprintf(stderr, "ejpack: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "unknown error");
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    (void)argc;
    int status = EXIT_FAILURE;
    ej_context *context = ej_context_new(NULL);
    lua_State *L = context ? luaL_newstate() : NULL;
    struct host *host = NULL;
    if (L) {
        status = run(L, argv, context);
        host = ejpack_host(L);
        lua_close(L);
    } else {
        fputs("ejpack: out of memory\n", stderr);
    }
    ej_context_free(context);
    host_free(host);
    return status;
}
