/* Playing animations, and delivering the events of a step. The core refers to an active sprite, so
 * the table of active sprites keeps it alive, under its address, until it stops. */
#include "sprite.h"

static void set_active(lua_State *L, int index, bool on)
{
    push_shared(L, SHARED_ACTIVE);
    if (on)
        lua_pushvalue(L, index);
    else
        lua_pushnil(L);
    lua_rawsetp(L, -2, lua_touserdata(L, index));
    lua_pop(L, 1);
}

/* A sprite that has ended is held until its events are delivered. */
static bool is_held(lua_State *L, int index)
{
    push_shared(L, SHARED_ACTIVE);
    const bool found = lua_rawgetp(L, -1, lua_touserdata(L, index)) != LUA_TNIL;
    lua_pop(L, 2);
    return found;
}

bool ejl_hold_active(lua_State *L, int index)
{
    ejl_check_not_closing(L);
    const bool was_held = is_held(L, index);
    set_active(L, index, true);
    return was_held;
}

void ejl_check_start(lua_State *L, int index, bool was_held, ej_status status)
{
    if (status != EJ_OK && !was_held)
        set_active(L, index, false);
    check_status(L, status);
}

static void release_if_stopped(lua_State *L, int index)
{
    if (ej_sprite_activity(lua_touserdata(L, index)) != EJ_STOPPED)
        return;
    set_active(L, index, false);
    ejl_notice_removal(L, index);
}

static int push_option(lua_State *L, int options, const char *name, int type)
{
    const int found = lua_getfield(L, options, name);
    if (found != LUA_TNIL && found != type)
        ejl_raise(L, "the option %s is %s, not a %s", name, ejl_describe(L, -1),
                  lua_typename(L, type));
    return found;
}

bool ejl_push_callback_option(lua_State *L, int options, const char *name)
{
    return push_option(L, options, name, LUA_TFUNCTION) != LUA_TNIL;
}

static float positive_option(lua_State *L, int options, const char *name)
{
    const bool is_given = push_option(L, options, name, LUA_TNUMBER) != LUA_TNIL;
    const lua_Number value = lua_tonumber(L, -1);
    if (is_given && !(value >= 1e-9 && value <= 1e9))
        ejl_raise(L, "the option %s is %f, not a positive number", name, value);
    lua_pop(L, 1);
    return (float)value;
}

enum { SPRITE = 1, ACTION, OPTIONS, ON_END, ON_FRAME };

/* Pushes the two callbacks. */
static ej_play_options read_options(lua_State *L)
{
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    ej_play_options options = {.struct_size = sizeof options};
    options.rate = positive_option(L, OPTIONS, "rate");
    options.speed = positive_option(L, OPTIONS, "speed");
    options.once =
        push_option(L, OPTIONS, "loop", LUA_TBOOLEAN) != LUA_TNIL && !lua_toboolean(L, -1);
    lua_pop(L, 1);
    /* The end of a single run is when we let go of the sprite. */
    options.reports_end = ejl_push_callback_option(L, OPTIONS, "on_end") || options.once;
    options.reports_frames = push_option(L, OPTIONS, "on_frame", LUA_TTABLE) != LUA_TNIL;
    return options;
}

/* A sprite without callbacks gets no table of references for them. */
static void reserve_callback(lua_State *L, int value, enum reference key)
{
    if (!lua_isnil(L, value))
        ejl_reserve_reference(L, SPRITE, key);
}

static void keep_callback(lua_State *L, int value, enum reference key)
{
    if (lua_isnil(L, value) && !ejl_get_reference(L, SPRITE, key))
        return;
    lua_pushvalue(L, value);
    ejl_set_reference(L, SPRITE, key);
}

static int play(lua_State *L)
{
    ej_sprite *sprite = check_sprite(L, SPRITE);
    const ej_string action = optional_string(L, ACTION);
    lua_settop(L, OPTIONS);
    const bool has_options = !lua_isnil(L, OPTIONS);
    const ej_play_options options = has_options ? read_options(L) : (ej_play_options){0};
    if (has_options) {
        reserve_callback(L, ON_END, REF_ON_END);
        reserve_callback(L, ON_FRAME, REF_ON_FRAME);
    }

    const bool was_held = ejl_hold_active(L, SPRITE);
    ejl_check_start(L, SPRITE, was_held,
                    ej_sprite_play(sprite, action, has_options ? &options : NULL));
    if (has_options) {
        keep_callback(L, ON_END, REF_ON_END);
        keep_callback(L, ON_FRAME, REF_ON_FRAME);
    }
    return 0;
}

static int stop(lua_State *L)
{
    ej_sprite_stop(check_sprite(L, SPRITE));
    release_if_stopped(L, SPRITE);
    return 0;
}

static int pause_sprite(lua_State *L)
{
    ej_sprite_set_paused(check_sprite(L, SPRITE), true);
    return 0;
}

static int resume_sprite(lua_State *L)
{
    ej_sprite_set_paused(check_sprite(L, SPRITE), false);
    return 0;
}

static void get_playing(lua_State *L, ej_sprite *sprite)
{
    lua_pushboolean(L, ej_sprite_activity(sprite) == EJ_PLAYING);
}

static void get_paused(lua_State *L, ej_sprite *sprite)
{
    lua_pushboolean(L, ej_sprite_activity(sprite) == EJ_PAUSED);
}

static void get_action(lua_State *L, ej_sprite *sprite)
{
    push_string(L, ej_sprite_get_action(sprite));
}

const luaL_Reg ejl_playback_methods[] = {{"play", play},
                                         {"stop", stop},
                                         {"pause", pause_sprite},
                                         {"resume", resume_sprite},
                                         {NULL, NULL}};

const struct property ejl_playback_properties[] = {
    {"playing", get_playing, NULL},
    {"paused", get_paused, NULL},
    {"action", get_action, NULL},
    {NULL, NULL, NULL},
};

static void deliver(lua_State *L, ej_event event)
{
    const int sprite = lua_gettop(L);
    if (event.kind == EJ_EVENT_END) {
        release_if_stopped(L, sprite);
        ejl_get_reference(L, sprite, REF_ON_END);
    } else if (ejl_get_reference(L, sprite, REF_ON_FRAME)) {
        lua_geti(L, -1, event.frame);
    }
    if (lua_isnil(L, -1))
        return;
    lua_pushvalue(L, sprite);
    lua_pushinteger(L, event.frame);
    lua_call(L, 2, 0);
}

int ejl_deliver_events(lua_State *L)
{
    const int top = lua_gettop(L);
    ejl_deliver_tween_events(L, (ej_tween){0});
    for (const ej_event *event; (event = ej_next_event(context_of(L))); lua_settop(L, top)) {
        push_shared(L, SHARED_ACTIVE);
        if (lua_rawgetp(L, -1, event->sprite) != LUA_TNIL)
            deliver(L, *event);
    }
    return 0;
}

/* An error in a callback leaves events waiting, and a step would drop them. */
int ejl_step(lua_State *L)
{
    const double seconds = luaL_checknumber(L, 1);
    ejl_deliver_events(L);
    check_status(L, ej_step(context_of(L), seconds));
    return ejl_deliver_events(L);
}

void ejl_stop_all(lua_State *L)
{
    ejl_cancel_all_tweens(L);
    push_shared(L, SHARED_ACTIVE);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        ej_sprite_stop(lua_touserdata(L, -1));
    lua_pop(L, 1);
}
