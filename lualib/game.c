/* Calls a script's callbacks for the host. */
#include "ejoy2d_lua.h"
#include "modules.h"

/* Their addresses are keys in the registry. */
static const char callbacks_key = 'c', context_key = 'x', error_key = 'e', stepper_key = 's';

#define UPDATE_SECONDS (1.0 / 30)

enum { STACK_NEEDED = 4, MOST_NUMBERS = 4 };

struct argument {
    enum { ARGUMENT_END, ARGUMENT_STRING, ARGUMENT_NUMBER, ARGUMENT_INTEGER } kind;
    ej_string string;
    double number;
};

#define STRING(value) ((struct argument){ARGUMENT_STRING, value, 0})
#define NUMBER(value) ((struct argument){ARGUMENT_NUMBER, {0}, value})
#define INTEGER(value) ((struct argument){ARGUMENT_INTEGER, {0}, value})

struct event {
    const char *callback;
    struct argument arguments[MOST_NUMBERS + 3];
    bool result;
};

static int add_traceback(lua_State *L)
{
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

/* Leaves the error on the stack when there is one. */
static int call_with_traceback(lua_State *L, lua_CFunction work, void *data)
{
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, work);
    lua_pushlightuserdata(L, data);
    const int status = lua_pcall(L, 1, 0, -3);
    lua_remove(L, status == LUA_OK ? -1 : -2);
    return status;
}

static int store_error(lua_State *L)
{
    lua_rawsetp(L, LUA_REGISTRYINDEX, &error_key);
    return 0;
}

/* Pops the error. Even storing it can run out of memory. */
static void keep_error(lua_State *L)
{
    lua_pushcfunction(L, store_error);
    lua_insert(L, -2);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK)
        lua_pop(L, 1);
}

static int call_protected(lua_State *L, lua_CFunction work, void *data)
{
    if (!lua_checkstack(L, STACK_NEEDED))
        return LUA_ERRMEM;
    const int status = call_with_traceback(L, work, data);
    if (status != LUA_OK)
        keep_error(L);
    return status;
}

bool ejl_call_protected(lua_State *L, lua_CFunction work, void *data)
{
    return call_protected(L, work, data) == LUA_OK;
}

const char *ej_lua_error(lua_State *L)
{
    if (!lua_checkstack(L, 1))
        return "stack overflow";
    const bool is_text = lua_rawgetp(L, LUA_REGISTRYINDEX, &error_key) == LUA_TSTRING;
    const char *message = is_text ? lua_tostring(L, -1) : "not enough memory";
    lua_pop(L, 1);
    return message;
}

static int step_or_deliver(lua_State *L)
{
    return lua_isnoneornil(L, 1) ? ejl_deliver_events(L) : ejl_step(L);
}

void ejl_prepare_game(lua_State *L, ej_context *context)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &context_key) != LUA_TNIL)
        ejl_raise(L, "ej_lua_open was called twice on one state");
    lua_pushlightuserdata(L, context);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &context_key);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, step_or_deliver, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &stepper_key);
}

static void *registered(lua_State *L, const char *key)
{
    if (!lua_checkstack(L, 1))
        return NULL;
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    void *address = (void *)lua_topointer(L, -1);
    lua_pop(L, 1);
    return address;
}

bool ej_lua_has_started(lua_State *L)
{
    return registered(L, &callbacks_key);
}

static bool push_callback(lua_State *L, const char *name)
{
    return lua_rawgetp(L, LUA_REGISTRYINDEX, &callbacks_key) == LUA_TTABLE &&
           lua_getfield(L, -1, name) != LUA_TNIL;
}

static int deliver(lua_State *L)
{
    struct event *event = lua_touserdata(L, 1);
    if (!push_callback(L, event->callback))
        return 0;
    int count = 0;
    for (const struct argument *each = event->arguments; each->kind != ARGUMENT_END;
         each++, count++) {
        if (each->kind == ARGUMENT_STRING)
            push_string(L, each->string);
        else if (each->kind == ARGUMENT_NUMBER)
            lua_pushnumber(L, each->number);
        else
            lua_pushinteger(L, (lua_Integer)each->number);
    }
    lua_call(L, count, 1);
    event->result = lua_toboolean(L, -1);
    return 0;
}

/* An error in the handler is added to the one that it was handling. */
static int handle_error(lua_State *L)
{
    const int status = *(const int *)lua_touserdata(L, 1);
    const char *text = lua_pushstring(L, ej_lua_error(L));
    lua_pushcfunction(L, add_traceback);
    const int handler = lua_gettop(L);
    if (!push_callback(L, "handle_error"))
        return 0;
    lua_pushstring(L, status == LUA_ERRRUN   ? "LUA_ERRRUN"
                      : status == LUA_ERRMEM ? "LUA_ERRMEM"
                      : status == LUA_ERRERR ? "LUA_ERRERR"
                                             : "LUA_ERRGCMM");
    lua_pushvalue(L, 2);
    if (lua_pcall(L, 2, 0, handler) == LUA_OK)
        return 0;
    lua_pushfstring(L, "%s\nand then, in handle_error: %s", text, lua_tostring(L, -1));
    return store_error(L);
}

static bool run(lua_State *L, lua_CFunction work, void *data)
{
    ej_context *context = registered(L, &context_key);
    const size_t clips = context ? ej_clip_depth(context) : 0;
    int status = call_protected(L, work, data);
    if (status == LUA_OK)
        return true;
    while (context && ej_clip_depth(context) > clips)
        ej_clip_pop(context);
    call_protected(L, handle_error, &status);
    return false;
}

/* Steps once, however often it is called with the same flag. */
static int step_playback(lua_State *L)
{
    bool *has_stepped = lua_touserdata(L, 1);
    const bool is_first = !*has_stepped;
    *has_stepped = true;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &stepper_key) == LUA_TNIL)
        return 0;
    if (is_first)
        lua_pushnumber(L, UPDATE_SECONDS);
    lua_call(L, is_first, 0);
    return 0;
}

/* One callback's error does not cost the others their events. */
bool ej_lua_update(lua_State *L)
{
    enum { MOST_ERRORS = 100 };
    bool has_stepped = false;
    int errors = 0;
    while (errors < MOST_ERRORS && !run(L, step_playback, &has_stepped))
        errors++;
    return run(L, deliver, &(struct event){.callback = "update"}) && errors == 0;
}

static int raise_context_error(lua_State *L)
{
    const ej_context *context = registered(L, &context_key);
    return luaL_error(L, "%s", context ? ej_context_error(context) : "ej_lua_open was not called");
}

bool ej_lua_drawframe(lua_State *L)
{
    ej_context *context = registered(L, &context_key);
    if (!context || ej_frame_begin(context) != EJ_OK)
        return run(L, raise_context_error, NULL);
    const bool drawn = run(L, deliver, &(struct event){.callback = "drawframe"});
    return ej_frame_end(context) == EJ_OK ? drawn : run(L, raise_context_error, NULL);
}

static ej_string name_in(const char *const *names, size_t count, unsigned index)
{
    return ej_str(index < count ? names[index] : NULL);
}

bool ej_lua_touch(lua_State *L, ej_touch what, double x, double y, int id, bool *taken)
{
    static const char *const names[] = {"BEGIN", "END", "MOVE", "CANCEL"};
    struct event event = {.callback = "touch",
                          .arguments = {STRING(name_in(names, COUNT_OF(names), what)), NUMBER(x),
                                        NUMBER(y), INTEGER(id)}};
    const bool delivered = run(L, deliver, &event);
    if (taken)
        *taken = event.result;
    return delivered;
}

bool ej_lua_gesture(lua_State *L, ej_gesture what, double x1, double y1, double x2, double y2,
                    int state)
{
    static const char *const names[] = {"PAN", "TAP", "PINCH", "PRESS", "DOUBLE_TAP"};
    struct event event = {.callback = "gesture",
                          .arguments = {STRING(name_in(names, COUNT_OF(names), what)), NUMBER(x1),
                                        NUMBER(y1), NUMBER(x2), NUMBER(y2), INTEGER(state)}};
    return run(L, deliver, &event);
}

bool ej_lua_message(lua_State *L, int id, ej_string state, ej_string data, double number)
{
    struct event event = {.callback = "message",
                          .arguments = {INTEGER(id), STRING(state), STRING(data), NUMBER(number)}};
    return run(L, deliver, &event);
}

bool ej_lua_pause(lua_State *L)
{
    return run(L, deliver, &(struct event){.callback = "on_pause"});
}

bool ej_lua_resume(lua_State *L)
{
    return run(L, deliver, &(struct event){.callback = "on_resume"});
}

static int start(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &callbacks_key);
    return 0;
}

static void set_figure(lua_State *L, const char *name, uint64_t figure)
{
    lua_pushinteger(L, (lua_Integer)figure);
    lua_setfield(L, -2, name);
}

/* Given a table to fill, it makes no garbage. */
static int stats(lua_State *L)
{
    static const char *const causes[EJ_BREAK_COUNT] = {"textures", "program", "uniforms", "blend",
                                                       "clip",     "full",    "other"};
    const ej_frame_stats last = *ej_frame_last_stats(context_of(L));
    lua_settop(L, 1);
    if (lua_isnil(L, 1))
        lua_newtable(L);
    else
        luaL_checktype(L, 1, LUA_TTABLE);
    set_figure(L, "draw_calls", last.draw_calls);
    set_figure(L, "quads", last.quads);
    set_figure(L, "culled", last.culled);
    set_figure(L, "bytes_uploaded", last.bytes_uploaded);
    set_figure(L, "texture_bytes", last.texture_bytes);
    luaL_getsubtable(L, -1, "breaks");
    for (int cause = 0; cause < EJ_BREAK_COUNT; cause++)
        set_figure(L, causes[cause], last.breaks[cause]);
    lua_pop(L, 1);
    return 1;
}

int ejl_open_game(lua_State *L)
{
    return ejl_new_module(L, (const luaL_Reg[]){{"start", start}, {"stats", stats}, {NULL, NULL}});
}
