/* ejoy2d.private.tween. The core refers to a tween's group and sprites, so a shared table holds a
 * record of them, under the tween's id, until it ends. */
#include "sprite.h"

#define GROUP_TYPE "ejoy2d.tween_group"

/* A record's keys, besides its sprites. */
enum { RECORD_HANDLER = 1, RECORD_OWNER, RECORD_GROUP };

enum { TWEEN = 1 };

/* Pushes the table of records and then the tween's, or nil; and tells which. */
static bool push_record(lua_State *L, ej_tween tween)
{
    push_shared(L, SHARED_TWEENS);
    return lua_rawgeti(L, -1, (lua_Integer)tween.id) == LUA_TTABLE;
}

/* Zero for one that has ended, or that is not a script's. */
static ej_tween check_tween(lua_State *L)
{
    const ej_tween tween = {(uint64_t)luaL_checkinteger(L, TWEEN)};
    const bool is_ours = push_record(L, tween);
    lua_pop(L, 2);
    return is_ours ? tween : (ej_tween){0};
}

static void drop_record(lua_State *L, ej_tween tween)
{
    if (push_record(L, tween)) {
        lua_pushnil(L);
        lua_rawseti(L, -3, (lua_Integer)tween.id);
    }
    lua_pop(L, 2);
}

static int new_group(lua_State *L)
{
    *(ej_tween_group *)lua_newuserdata(L, sizeof(ej_tween_group)) = (ej_tween_group){1, false};
    luaL_newmetatable(L, GROUP_TYPE);
    lua_setmetatable(L, -2);
    return 1;
}

static int set_group(lua_State *L)
{
    ej_tween_group *group = luaL_checkudata(L, 1, GROUP_TYPE);
    *group = (ej_tween_group){luaL_checknumber(L, 2), lua_toboolean(L, 3)};
    return 0;
}

static int new_tween(lua_State *L)
{
    luaL_checktype(L, RECORD_HANDLER, LUA_TFUNCTION);
    const ej_tween_group *group = luaL_checkudata(L, RECORD_GROUP, GROUP_TYPE);
    ejl_check_not_closing(L);
    push_shared(L, SHARED_TWEENS);
    lua_createtable(L, RECORD_GROUP, 1);
    for (int key = RECORD_HANDLER; key <= RECORD_GROUP; key++) {
        lua_pushvalue(L, key);
        lua_rawseti(L, -2, key);
    }
    ej_tween tween;
    check_status(L, ej_tween_new(context_of(L), &tween));
    lua_rawseti(L, -2, (lua_Integer)tween.id);
    ej_tween_set_group(context_of(L), tween, group);
    lua_pushinteger(L, (lua_Integer)tween.id);
    return 1;
}

static int add(lua_State *L)
{
    enum { TARGET = 2, PROPERTY, MOTION, GOAL, SECONDS, DELAY, CURVE, EASE, IS_PARALLEL };
    const ej_tween tween = check_tween(L);
    const bool is_tag = lua_isinteger(L, TARGET);
    ej_track track = {.struct_size = sizeof track, .is_parallel = lua_toboolean(L, IS_PARALLEL)};
    track.tag = is_tag ? (uint32_t)lua_tointeger(L, TARGET) : 0;
    track.sprite = is_tag ? NULL : check_sprite(L, TARGET);
    track.property = (ej_property)luaL_checkinteger(L, PROPERTY);
    track.motion = (ej_motion)luaL_checkinteger(L, MOTION);
    track.value = luaL_checknumber(L, GOAL);
    track.seconds = luaL_checknumber(L, SECONDS);
    track.delay = luaL_checknumber(L, DELAY);
    track.curve = (ej_curve)luaL_checkinteger(L, CURVE);
    track.ease = (ej_ease)luaL_checkinteger(L, EASE);
    if (track.sprite && push_record(L, tween)) {
        lua_pushvalue(L, TARGET);
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
    WITH_ROOM(L, TARGET, ej_tween_add(context_of(L), tween, &track));
    return 0;
}

static int set_laps(lua_State *L)
{
    const ej_tween tween = check_tween(L);
    const uint32_t laps = (uint32_t)ejl_check_int32(L, 2);
    check_status(L, ej_tween_repeat(context_of(L), tween, laps, lua_toboolean(L, 3)));
    return 0;
}

static int set_paused(lua_State *L)
{
    ej_tween_set_paused(context_of(L), check_tween(L), lua_toboolean(L, 2));
    return 0;
}

static int cancel(lua_State *L)
{
    const ej_tween tween = check_tween(L);
    ej_tween_cancel(context_of(L), tween);
    drop_record(L, tween);
    return 0;
}

void ejl_deliver_tween_events(lua_State *L, ej_tween of)
{
    const int top = lua_gettop(L), record = top + 2;
    for (ej_tween_event event; ej_tween_next_event(context_of(L), of, &event); lua_settop(L, top)) {
        if (!push_record(L, event.tween))
            continue;
        if (event.tag == 0)
            drop_record(L, event.tween);
        lua_rawgeti(L, record, RECORD_HANDLER);
        lua_rawgeti(L, record, RECORD_OWNER);
        lua_pushinteger(L, event.tag);
        lua_pushnumber(L, event.progress);
        lua_pushboolean(L, event.begins);
        lua_pushboolean(L, event.is_on_way_back);
        lua_call(L, 5, 0);
    }
}

static int finish(lua_State *L)
{
    const ej_tween tween = check_tween(L);
    if (tween.id != 0) {
        ej_tween_finish(context_of(L), tween);
        ejl_deliver_tween_events(L, tween);
    }
    return 0;
}

void ejl_cancel_all_tweens(lua_State *L)
{
    push_shared(L, SHARED_TWEENS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        ej_tween_cancel(context_of(L), (ej_tween){(uint64_t)lua_tointeger(L, -2)});
    lua_pop(L, 1);
}

int ejl_open_tween(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"new_group", new_group},
        {"set_group", set_group},
        {"new", new_tween},
        {"add", add},
        {"set_laps", set_laps},
        {"set_paused", set_paused},
        {"cancel", cancel},
        {"finish", finish},
        {NULL, NULL},
    };
    return ejl_new_module(L, functions);
}
