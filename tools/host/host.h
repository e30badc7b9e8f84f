/* Gives the script in a Lua state a window, its input and a clock. */
#ifndef EJ_HOST_HOST_H
#define EJ_HOST_HOST_H

#include "host/surface.h"

/* Zero is the default of each. The strings must outlive the host. */
struct host_options {
    const char *program; /* which begins each message */
    const char *title;
    int width, height; /* given here, they win over the script's */
    double density;    /* likewise over the display's */
    bool headless;
    long frames; /* run so many, an update and a picture each, without waiting */
    const char *screenshot;
    bool stats;
    const char *input; /* a file of events to replay */
    bool watch;
};

struct host;

/* Call this after ej_lua_open. GL is attached when first needed: in a window that is still hidden,
 * or else off screen. On failure it prints why and returns NULL. */
struct host *host_new(struct lua_State *L, ej_context *context, const struct host_options *options);

/* Attaches GL now. Returns NULL, or why the script will get no window. */
const char *host_open(struct host *host);

/* Runs a script that has started until it quits or its window closes. Returns an exit status. */
int host_run(struct host *host);

/* Loads a script, and runs it if it starts. Returns an exit status. */
int host_run_file(struct host *host, const char *path);

/* Call this last, after closing the state and freeing the context. NULL is allowed. */
void host_free(struct host *host);

#endif
