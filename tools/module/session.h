/* ejoy2d under the stock interpreter. ejoy2d.so needs no GL; it requires ejoy2d/host.so for that.
 */
#ifndef EJ_MODULE_SESSION_H
#define EJ_MODULE_SESSION_H

#include "host/host.h"

#include <lua.h>

/* One for each Lua state. */
struct session {
    lua_State *L; /* the main thread */
    ej_context *context;
    const struct host_module *module; /* NULL until GL is first needed */
    struct host *host;                /* NULL also where the program has GL of its own */
    bool is_running;
    char title[200];
    struct problem problem;
};

/* What `require "ejoy2d.host"` gives, as a light userdata. */
struct host_module {
    const char *version;

    /* Attaches whatever GL can be had. Returns NULL, or why `run` cannot be called. */
    const char *(*open)(struct session *session);
    int (*run)(struct host *host);
    void (*free)(struct host *host);
};

/* The body of each luaopen function of ejoy2d.so. */
int open_module(lua_State *L, const char *name);

#endif
