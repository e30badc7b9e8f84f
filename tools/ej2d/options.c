#include "ej2d/options.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: ej2d [options] script.lua [args]\n";

static const char help[] =
    "Runs an ejoy2d program.\n"
    "\n"
    "  --size WxH             the size of the picture (default 1024x768)\n"
    "  --headless             draw off screen, without a display\n"
    "  --frames N             run N times one update and one drawframe, without waiting, then "
    "exit\n"
    "  --screenshot FILE.png  save the last frame\n"
    "  --stats                print the last frame's draw calls and quads on standard error\n"
    "  --help, --version\n"
    "\n"
    "With --headless, --screenshot and --stats run one frame unless --frames is given.\n"
    "EJ2D_GL=es2, gl2 or core in the environment chooses the kind of GL context.\n"
    "\n"
    "Example: ej2d --headless --frames 30 --screenshot shot.png main.lua\n";

static int refuse(const char *format, const char *detail)
{
    fputs("ej2d: ", stderr);
    fprintf(stderr, format, detail);
    fprintf(stderr, "\n%sTry ej2d --help.\n", usage);
    return EXIT_USAGE;
}

/* A number from 1 to `most` that `follower` comes after; otherwise 0. Moves past both. */
static long take_number(const char **text, long most, char follower)
{
    if (**text < '0' || **text > '9')
        return 0;
    char *end;
    errno = 0;
    const long number = strtol(*text, &end, 10);
    if (errno != 0 || number > most || (*end | (follower ? 32 : 0)) != follower)
        return 0;
    *text = follower ? end + 1 : end;
    return number;
}

static int take_value(const char *name, const char *value, struct options *options)
{
    const char *rest = value;
    if (!value)
        return refuse("%s needs a value", name);
    if (strcmp(name, "--screenshot") == 0) {
        options->screenshot = value;
    } else if (strcmp(name, "--frames") == 0) {
        options->frames = take_number(&rest, LONG_MAX, '\0');
        if (options->frames == 0)
            return refuse("--frames takes a whole number from 1 up, not \"%s\"", value);
    } else {
        options->surface.width = (int)take_number(&rest, EJ_IMAGE_MAX_SIDE, 'x');
        options->surface.height = (int)take_number(&rest, EJ_IMAGE_MAX_SIDE, '\0');
        if (options->surface.width == 0 || options->surface.height == 0)
            return refuse("--size takes WIDTHxHEIGHT, each 1 to 16384, not \"%s\"", value);
    }
    return KEEP_GOING;
}

/* Takes the option at `*at`, and moves to its last word. */
static int take_option(char **argv, int *at, struct options *options)
{
    const char *name = argv[*at];
    if (strcmp(name, "--size") == 0 || strcmp(name, "--frames") == 0 ||
        strcmp(name, "--screenshot") == 0)
        return take_value(name, argv[++*at], options);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        printf("%s%s", usage, help);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        puts("ej2d " EJ_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--headless") == 0)
        options->headless = true;
    else if (strcmp(name, "--stats") == 0)
        options->stats = true;
    else
        return refuse("unknown option %s", name);
    return KEEP_GOING;
}

static int take_gl_kind(struct options *options)
{
    static const char *const names[] = {[GL_KIND_ES2] = "es2",
                                        [GL_KIND_DESKTOP_21] = "gl2",
                                        [GL_KIND_CORE] = "core",
                                        [GL_KIND_ANY] = ""};
    const char *name = getenv("EJ2D_GL");
    for (options->surface.kind = 0; options->surface.kind <= GL_KIND_ANY; options->surface.kind++)
        if (strcmp(name ? name : "", names[options->surface.kind]) == 0)
            return KEEP_GOING;
    return refuse("EJ2D_GL is es2, gl2 or core, not \"%s\"", name);
}

int parse_options(int argc, char **argv, struct options *options)
{
    *options =
        (struct options){.surface = {.width = 1024, .height = 768}, .argc = argc, .argv = argv};
    int at = 1;
    for (; at < argc && argv[at][0] == '-' && strcmp(argv[at], "--") != 0; at++) {
        const int outcome = take_option(argv, &at, options);
        if (outcome != KEEP_GOING)
            return outcome;
    }
    at += at < argc && strcmp(argv[at], "--") == 0;
    if (at >= argc)
        return refuse("%s", "no script was given");
    options->script = at;
    options->surface.title = argv[at];
    if (options->headless && options->frames == 0 && (options->screenshot || options->stats))
        options->frames = 1;
    return take_gl_kind(options);
}
