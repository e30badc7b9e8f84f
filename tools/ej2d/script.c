/* Gives a script its surroundings, and loads it. */
#include "ej2d/script.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

#if defined(_WIN32)
#define OS_NAME "WINDOWS"
#elif defined(__APPLE__)
#define OS_NAME "MACOSX"
#else
#define OS_NAME "LINUX"
#endif

enum { OPTIONS = 1, CONTEXT };

/* As in `lua`: the script at 0, its arguments after it, and the host's own before it. */
static void set_arguments(lua_State *L, const struct options *options)
{
    lua_newtable(L);
    for (int i = 0; i < options->argc; i++) {
        lua_pushstring(L, options->argv[i]);
        lua_rawseti(L, -2, i - options->script);
    }
    lua_setglobal(L, "arg");
}

/* The current folder comes first, as in ejoy2d; then the script's; then Lua's own. */
static void set_search_path(lua_State *L, const char *script)
{
    const char *slash = strrchr(script, '/');
    const char *folder = lua_pushlstring(L, script, slash ? (size_t)(slash + 1 - script) : 0);
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "path");
    lua_pushfstring(L, "./?.lua;./?/init.lua;%s?.lua;%s?/init.lua;%s", folder, folder,
                    lua_tostring(L, -1));
    lua_setfield(L, -3, "path");
    lua_pop(L, 3);
}

static int add_traceback(lua_State *L)
{
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

static int load_and_run(lua_State *L)
{
    const struct options *options = lua_touserdata(L, OPTIONS);
    const char *script = options->argv[options->script];
    luaL_openlibs(L);
    if (!ej_lua_open(L, lua_touserdata(L, CONTEXT)))
        return luaL_error(L, "%s", ej_lua_error(L));
    set_arguments(L, options);
    set_search_path(L, script);
    lua_pushliteral(L, OS_NAME);
    lua_setglobal(L, "OS");

    lua_pushcfunction(L, add_traceback);
    if (luaL_loadfile(L, script) != LUA_OK)
        return lua_error(L);
    lua_pushstring(L, script);
    return lua_pcall(L, 1, 0, -3) == LUA_OK ? 0 : lua_error(L);
}

bool run_script(const struct options *options, ej_context *context, lua_State **state)
{
    lua_State *L = *state = luaL_newstate();
    if (!L) {
        fputs("ej2d: out of memory\n", stderr);
        return false;
    }
    lua_pushcfunction(L, load_and_run);
    lua_pushlightuserdata(L, (void *)options);
    lua_pushlightuserdata(L, context);
    if (lua_pcall(L, CONTEXT, 0, 0) == LUA_OK)
        return true;
    fprintf(stderr, "ej2d: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "unknown error");
    return false;
}
