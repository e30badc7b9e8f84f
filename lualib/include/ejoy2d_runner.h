/* Lends scripts your threads, for loading packages in the background. */
#ifndef EJOY2D_RUNNER_H
#define EJOY2D_RUNNER_H

#include <ejoy2d.h>

EJ_BEGIN_DECLS

struct lua_State;

typedef struct ej_runner {
    size_t struct_size;
    /** Has `job(data)` called on another thread, and returns a handle; or NULL if it cannot. */
    void *(*start)(void *user, void (*job)(void *data), void *data);
    /** Waits for that call to return. It is called once for each handle. */
    void (*join)(void *user, void *handle);
    void *user;
} ej_runner;

/** Copies the runner. Without one, a background load does one file's work before each update.
 *
 * Jobs call the context's allocator and file reader and the state's allocator, so those must be
 * safe to call from two threads at once. Returns false as ej_lua_open does.
 */
EJ_API bool ej_lua_set_runner(struct lua_State *L, const ej_runner *runner);

EJ_END_DECLS

#endif
