/* A library's object that must not leak when a Lua error passes through the code that uses it. */
#ifndef EJPACK_HELD_H
#define EJPACK_HELD_H

#include "ejpack/modules.h"

struct held {
    void *object;
    void (*release)(void *object);
};

/* Pushes an empty holder, which the collector releases at the latest. Call it before making the
 * object, since it may raise an error itself. */
struct held *push_held(lua_State *L, void (*release)(void *object));

/* Releases the object now, if there is one. The holder can then take another. */
void release_held(struct held *held);

/* The same for the memory of ejpack's context. */
struct held_memory {
    ej_bytes bytes;
    ej_image image;
};

struct held_memory *push_held_memory(lua_State *L);
void release_held_memory(lua_State *L, struct held_memory *held);

#endif
