/* Saved games. One thread does the requests in order, so that no frame waits for the disk. */
#include "engine.h"
#include "files.h"

#include <errno.h>
#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum task { LOAD, SAVE };

struct request {
    struct request *next;
    enum task task;
    int id, error;
    char *path, *data;
    size_t size;
};

static struct {
    SDL_Thread *thread;
    SDL_mutex *lock; /* Guards both queues. A request belongs to whoever took it out. */
    SDL_sem *waiting;
    struct request *to_do, *done;
    char *folder;
    int last_id;
} saves;

static void put(struct request **queue, struct request *request)
{
    SDL_LockMutex(saves.lock);
    while (*queue)
        queue = &(*queue)->next;
    request->next = NULL;
    *queue = request;
    SDL_UnlockMutex(saves.lock);
}

static struct request *take(struct request **queue)
{
    SDL_LockMutex(saves.lock);
    struct request *request = *queue;
    if (request)
        *queue = request->next;
    SDL_UnlockMutex(saves.lock);
    return request;
}

/* It stops when it is woken with nothing to do. */
static int work(void *unused)
{
    (void)unused;
    for (struct request *request;
         SDL_SemWait(saves.waiting) == 0 && (request = take(&saves.to_do));) {
        if (request->task == SAVE)
            request->error = file_replace(request->path, request->data, request->size);
        else
            request->error = file_read(request->path, &request->data, &request->size);
        put(&saves.done, request);
    }
    return 0;
}

static void free_request(struct request *request)
{
    if (request) {
        free(request->path);
        free(request->data);
    }
    free(request);
}

static const char *check_path(lua_State *L)
{
    size_t length;
    const char *name = luaL_checklstring(L, 1, &length);
    const bool is_plain =
        length > 0 && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
    luaL_argcheck(L, is_plain, 1, "a name is made of a to z, 0 to 9 and _");
    return lua_pushfstring(L, "%s%s.save", saves.folder, name);
}

static int submit(lua_State *L, enum task task, const char *data, size_t size)
{
    const char *path = check_path(L);
    struct request *request = malloc(sizeof *request);
    if (request)
        *request = (struct request){.task = task,
                                    .id = ++saves.last_id,
                                    .path = strdup(path),
                                    .data = data ? malloc(size + 1) : NULL,
                                    .size = size};
    if (!request || !request->path || (data && !request->data)) {
        free_request(request);
        return luaL_error(L, "out of memory");
    }
    if (data)
        memcpy(request->data, data, size);
    put(&saves.to_do, request);
    SDL_SemPost(saves.waiting);
    lua_pushinteger(L, saves.last_id);
    return 1;
}

static int save(lua_State *L)
{
    size_t size;
    const char *data = luaL_checklstring(L, 2, &size);
    return submit(L, SAVE, data, size);
}

static int load(lua_State *L)
{
    return submit(L, LOAD, NULL, 0);
}

bool saves_open(lua_State *L)
{
    static const luaL_Reg functions[] = {{"save", save}, {"load", load}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    saves.folder = SDL_GetPrefPath("ejoy2d", "engine");
    saves.lock = SDL_CreateMutex();
    saves.waiting = SDL_CreateSemaphore(0);
    if (saves.folder && saves.lock && saves.waiting)
        saves.thread = SDL_CreateThread(work, "saves", NULL);
    return saves.thread != NULL;
}

/* A game that was never saved loads as nil. */
static void answer(lua_State *L, const struct request *request)
{
    if (request->error && (request->task == SAVE || request->error != ENOENT)) {
        char why[1024];
        snprintf(why, sizeof why, "%s: %s", request->path, strerror(request->error));
        ej_lua_message(L, request->id, ej_str("FAILED"), ej_str(why), 0);
    } else if (request->task == SAVE) {
        ej_lua_message(L, request->id, ej_str("SAVED"), (ej_string){0}, 0);
    } else {
        const ej_string data = {request->data, request->size};
        ej_lua_message(L, request->id, ej_str("LOADED"), data, 0);
    }
}

void saves_deliver(lua_State *L)
{
    for (struct request *request; (request = take(&saves.done));) {
        answer(L, request);
        free_request(request);
    }
}

void saves_close(void)
{
    if (saves.thread) {
        SDL_SemPost(saves.waiting);
        SDL_WaitThread(saves.thread, NULL);
        /* The script is no longer there to hear. */
        for (struct request *request; (request = take(&saves.done)); free_request(request))
            if (request->task == SAVE && request->error)
                fprintf(stderr, "engine: %s: %s\n", request->path, strerror(request->error));
    }
    SDL_DestroySemaphore(saves.waiting);
    SDL_DestroyMutex(saves.lock);
    SDL_free(saves.folder);
}
