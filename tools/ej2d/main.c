/* ej2d: runs an ejoy2d program. */
#include "ej2d/loop.h"
#include "ej2d/script.h"

#include <lua.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#endif

#ifdef HAS_ASAN
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

/* GCC 12's leak checker guesses the size of the GL driver's thread-local storage, and crashes on
 * the rare wrong guess. */
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
#endif

/* glibc puts off merging small freed blocks until some larger request, which then stalls for all of
 * them: a tenth of a second after a large description is collected. This merges them as they go. */
static void tune_allocator(void)
{
#ifdef __GLIBC__
    mallopt(M_MXFAST, 0);
#endif
}

/* Mesa's software driver has a shortcut for simple shaders, which in 22.3 gives one float uniform
 * the value of its neighbour. No other driver reads this variable. */
static void avoid_driver_faults(void)
{
    setenv("LP_PERF", "no_rast_linear", 0);
}

/* Closing the surface unloads the GL driver, after which what it kept looks leaked and no
 * suppression can name it. This check replaces the one at exit. */
static void check_for_leaks(void)
{
#ifdef HAS_ASAN
    fflush(NULL);
    __lsan_do_leak_check();
#endif
}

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
    tune_allocator();
    avoid_driver_faults();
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
    check_for_leaks();
    if (surface)
        surface->close(surface);
    return status;
}
