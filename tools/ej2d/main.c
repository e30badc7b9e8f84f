/* ej2d: runs an ejoy2d program. */
#include "ej2d/options.h"
#include "host/system.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

/* `arg` is as in `lua`: the script at 0, its arguments after it, and our own before it. */
static int prepare_state(lua_State *L)
{
    const struct options *options = lua_touserdata(L, 1);
    luaL_openlibs(L);
    lua_newtable(L);
    for (int i = 0; i < options->argc; i++) {
        lua_pushstring(L, options->argv[i]);
        lua_rawseti(L, -2, i - options->script);
    }
    lua_setglobal(L, "arg");
    return 0;
}

static struct host *new_host(lua_State *L, ej_context *context, struct options *options)
{
    if (L && context) {
        lua_pushcfunction(L, prepare_state);
        lua_pushlightuserdata(L, options);
        if (lua_pcall(L, 1, 0, 0) == LUA_OK && ej_lua_open(L, context))
            return host_new(L, context, &options->host);
    }
    fputs("ej2d: out of memory\n", stderr);
    return NULL;
}

int main(int argc, char **argv)
{
    struct options options;
    int status = parse_options(argc, argv, &options);
    if (status != KEEP_GOING)
        return status;
    prepare_process();
    /* What a game prints should show at once, also through a pipe. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    ej_context *context = ej_context_new(NULL);
    lua_State *L = luaL_newstate();
    struct host *host = new_host(L, context, &options);
    status = EXIT_FAILURE;
    if (host) {
        /* From its first line, a script can read the true size of its window. */
        host_open(host);
        status = host_run_file(host, argv[options.script]);
    }
    if (L)
        lua_close(L);
    ej_context_free(context);
    host_free(host);
    return status;
}
