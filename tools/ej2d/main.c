/* ej2d: runs an ejoy2d program. */
#include "ej2d/loop.h"
#include "ej2d/script.h"

#include <lua.h>
#include <stdio.h>
#include <stdlib.h>

/* A script that never starts a game needs no window, and perhaps no GL. So a failure here is only
 * noted in `problem`, and the script runs with whatever could be had. */
static struct surface *open_surface(const struct options *options, ej_context *context,
                                    struct problem *problem)
{
    struct problem second;
    struct surface *surface = options->headless ? NULL : window_open(&options->surface, problem);
    if (!surface)
        surface = headless_open(&options->surface, options->headless ? problem : &second);
    if (surface && attach_gl(context, problem)) {
        const ej_viewport size = surface->measure(surface);
        ej_viewport_set(context, &size);
    }
    return surface;
}

int main(int argc, char **argv)
{
    struct options options;
    int status = parse_options(argc, argv, &options);
    if (status != KEEP_GOING)
        return status;
    prepare_process();
    ej_context *context = ej_context_new(NULL);
    if (!context) {
        fputs("ej2d: out of memory\n", stderr);
        return EXIT_FAILURE;
    }

    /* What a game prints should show at once, also through a pipe. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    struct problem problem = {""};
    struct surface *surface = open_surface(&options, context, &problem);
    lua_State *L;
    const bool loaded = run_script(&options, context, &L);
    if (loaded && !ej_lua_has_started(L)) {
        status = EXIT_SUCCESS;
    } else if (loaded && !*problem.text) {
        status = run_loop(&options, surface, context, L);
    } else {
        if (*problem.text && (loaded || !surface))
            fprintf(stderr, "ej2d: %s\n", problem.text);
        status = EXIT_FAILURE;
    }

    if (L)
        lua_close(L);
    ej_context_free(context);
    close_surface(surface);
    return status;
}
