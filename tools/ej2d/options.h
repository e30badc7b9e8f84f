#ifndef EJ2D_OPTIONS_H
#define EJ2D_OPTIONS_H

#include "host/surface.h"

enum { EXIT_USAGE = 2, KEEP_GOING = -1 };

struct options {
    struct surface_request surface;
    bool headless, stats;
    long frames; /* 0: run in real time until closed */
    const char *screenshot;
    int argc, script; /* `script` is its place in argv */
    char **argv;
};

/* Returns KEEP_GOING, or else an exit status, having printed what was due. */
int parse_options(int argc, char **argv, struct options *options);

#endif
