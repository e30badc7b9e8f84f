#ifndef EJ2D_LOOP_H
#define EJ2D_LOOP_H

#include "ej2d/options.h"

/* Runs a script that has started, to its last frame. Returns the exit status. */
int run_loop(const struct options *options, struct surface *surface, ej_context *context,
             struct lua_State *L);

#endif
