#ifndef EJ2D_SCRIPT_H
#define EJ2D_SCRIPT_H

#include "ej2d/options.h"

/* Makes a Lua state and runs the script in it. On an error, prints it and returns false; the state
 * is the caller's to close either way. */
bool run_script(const struct options *options, ej_context *context, struct lua_State **state);

#endif
