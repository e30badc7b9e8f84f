/* ejoy2d.private.unpack: what a pack holds, as Lua values. */
#include "unpack.h"

#include "modules.h"
#include "particle_config.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void ejl_push_float(lua_State *L, float number)
{
    enum { MOST_DIGITS = 9, LARGEST_WHOLE = 1 << FLT_MANT_DIG };
    if (fabsf(number) <= LARGEST_WHOLE && number == truncf(number) &&
        (number != 0 || !signbit(number))) {
        lua_pushinteger(L, (lua_Integer)number);
        return;
    }
    double shortest = number;
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, number);
        shortest = strtod(text, NULL);
        if (fabs(shortest) <= FLT_MAX && (float)shortest == number)
            break;
    }
    lua_pushnumber(L, shortest);
}

static void set_filter(lua_State *L, ej_filter filter)
{
    static const char *const names[] = {
        [EJ_FILTER_LINEAR] = "linear", [EJ_FILTER_NEAREST] = "nearest"};
    set_string(L, "filter", ej_str(names[filter]));
}

static void append_textures(lua_State *L, const ej_pack *pack)
{
    for (uint32_t i = 0; i < ej_pack_texture_count(pack); i++) {
        const ej_texture_entry texture = ej_pack_texture(pack, i);
        push_entry(L, "texture");
        set_integer(L, "tex", (lua_Integer)i + 1, 0);
        set_string(L, "file", texture.file);
        set_filter(L, texture.filter);
        set_switch(L, "premultiplied", texture.premultiplied);
        append(L);
    }
}

static void append_fonts(lua_State *L, const ej_pack *pack)
{
    for (uint32_t i = 0; i < ej_pack_font_count(pack); i++) {
        const ej_font_entry font = ej_pack_font(pack, i);
        push_entry(L, "font");
        set_string(L, "name", font.name);
        set_string(L, "file", font.file);
        set_integer(L, "index", font.face, 0);
        set_filter(L, font.filter);
        append(L);
    }
}

static void push_emitter(lua_State *L, const ej_emitter_entry *emitter)
{
    push_entry(L, "emitter");
    set_string(L, "export", emitter->name);
    set_integer(L, "picture", emitter->picture, -1);
    ejl_push_particle_config(L, &emitter->particles);
    lua_setfield(L, -2, "config");
}

static int description(lua_State *L)
{
    const ej_pack *pack = ejl_check_pack(L, 1);
    lua_newtable(L);
    append_textures(L, pack);
    append_fonts(L, pack);
    ejl_append_sprites(L, pack);
    for (uint32_t i = 0; i < ej_pack_emitter_count(pack); i++) {
        const ej_emitter_entry emitter = ej_pack_emitter(pack, i);
        push_emitter(L, &emitter);
        append(L);
    }
    for (uint32_t i = 0; i < ej_pack_data_count(pack); i++) {
        push_entry(L, "data");
        set_string(L, "export", ej_pack_data(pack, i).name);
        ejl_push_data(L, ej_pack_data(pack, i).value);
        lua_setfield(L, -2, "value");
        append(L);
    }
    return 1;
}

static int textures(lua_State *L)
{
    lua_newtable(L);
    append_textures(L, ejl_check_pack(L, 1));
    return 1;
}

static int fonts(lua_State *L)
{
    lua_newtable(L);
    append_fonts(L, ejl_check_pack(L, 1));
    return 1;
}

static int emitters(lua_State *L)
{
    const ej_pack *pack = ejl_check_pack(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < ej_pack_emitter_count(pack); i++) {
        const ej_emitter_entry emitter = ej_pack_emitter(pack, i);
        push_string(L, emitter.name);
        push_emitter(L, &emitter);
        lua_rawset(L, -3);
    }
    return 1;
}

static int data(lua_State *L)
{
    const ej_string name = check_string(L, 2);
    const ej_pack *pack = ejl_check_pack(L, 1);
    uint32_t index;
    if (ej_pack_find_data(pack, name, &index))
        ejl_push_data(L, ej_pack_data(pack, index).value);
    else
        lua_pushnil(L);
    return 1;
}

static int particle_keys(lua_State *L)
{
    ejl_push_particle_keys(L);
    return 1;
}

/* A finaliser could close the pack that `work` is reading, so none may run meanwhile. */
static int call_undisturbed(lua_State *L, lua_CFunction work)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, work, 1);
    lua_insert(L, 1);
    const bool was_collecting = lua_gc(L, LUA_GCISRUNNING, 0);
    lua_gc(L, LUA_GCSTOP, 0);
    const int status = lua_pcall(L, lua_gettop(L) - 1, 1, 0);
    if (was_collecting)
        lua_gc(L, LUA_GCRESTART, 0);
    return status == LUA_OK ? 1 : lua_error(L);
}

#define UNDISTURBED(name)                       \
    static int undisturbed_##name(lua_State *L) \
    {                                           \
        return call_undisturbed(L, name);       \
    }

UNDISTURBED(description)
UNDISTURBED(textures)
UNDISTURBED(fonts)
UNDISTURBED(emitters)

int ejl_open_unpack(lua_State *L)
{
    static const luaL_Reg functions[] = {{"description", undisturbed_description},
                                         {"textures", undisturbed_textures},
                                         {"fonts", undisturbed_fonts},
                                         {"emitters", undisturbed_emitters},
                                         {"data", data},
                                         {"particle_keys", particle_keys},
                                         {NULL, NULL}};
    return ejl_new_module(L, functions);
}
