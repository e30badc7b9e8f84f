/* A context and a Lua state, with a ledger each, whose scripts can require "lab". */
#ifndef EJ_TESTS_SESSION_H
#define EJ_TESTS_SESSION_H

#include "device.h"
#include "ejoy2d_lua.h"
#include "ledger.h"

#include <lauxlib.h>

enum { SESSION_SIDE = 64 }; /* of the screen */

struct session {
    struct ledger core, lua;
    struct device device;
    ej_context *context;
    lua_State *L;
};

/* It ends the process when it fails. */
void session_open(struct session *session, bool on_gl);

/* Whether all memory and all of the device's objects came back. */
bool session_close(struct session *session);

/* lab.c */
int open_lab(lua_State *L);

/* trial.c */
int new_trial(lua_State *L);

/* Pushes a table of the session's accounts. */
int push_usage(lua_State *L, struct session *session);

#endif
