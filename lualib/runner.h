#ifndef EJ_LUALIB_RUNNER_H
#define EJ_LUALIB_RUNNER_H

#include "ejoy2d_runner.h"
#include "modules.h"

struct job {
    ej_runner runner;
    void *handle; /* NULL unless it was started and has yet to be joined */
};

/* Starts nothing when the embedder has no thread to lend. */
struct job ejl_start_job(lua_State *L, void (*work)(void *data), void *data);
void ejl_join_job(struct job *job);

#endif
