#ifndef EJ2D_OPTIONS_H
#define EJ2D_OPTIONS_H

#include "host/host.h"

enum { EXIT_USAGE = 2, KEEP_GOING = -1 };

struct options {
    struct host_options host;
    int argc, script; /* `script` is its place in argv */
    char **argv;
};

/* Returns KEEP_GOING, or else an exit status, having printed what was due. */
int parse_options(int argc, char **argv, struct options *options);

#endif
