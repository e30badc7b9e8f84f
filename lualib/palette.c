/* sprite.palette. Programs are never freed, so each set of swaps gets one, and only once. */
#include "sprite.h"

#include <stdlib.h>

static const char programs_key = 0;

enum { COLORS = 1 };

static uint32_t read_color(lua_State *L, int index)
{
    if (!lua_isinteger(L, index))
        ejl_raise(L, "a palette maps colours to colours, as 0xRRGGBB, but holds %s",
                  ejl_describe(L, index));
    return (uint32_t)lua_tointeger(L, index) & 0xffffff;
}

static int compare_swaps(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(ej_swap));
}

static size_t read_swaps(lua_State *L, ej_swap swaps[EJ_MAX_SWAPS])
{
    size_t count = 0;
    luaL_checktype(L, COLORS, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, COLORS); lua_pop(L, 1)) {
        if (count == EJ_MAX_SWAPS)
            ejl_raise(L, "a palette has at most %d colours", EJ_MAX_SWAPS);
        swaps[count++] = (ej_swap){read_color(L, -2), read_color(L, -1)};
    }
    qsort(swaps, count, sizeof *swaps, compare_swaps);
    return count;
}

static void push_programs(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &programs_key) == LUA_TTABLE)
        return;
    lua_newtable(L);
    lua_replace(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &programs_key);
}

int ejl_new_palette(lua_State *L)
{
    enum { PROGRAMS = COLORS + 1, NAME };
    ej_swap swaps[EJ_MAX_SWAPS];
    const size_t count = read_swaps(L, swaps);
    lua_settop(L, COLORS);
    push_programs(L);
    lua_pushlstring(L, (const char *)swaps, count * sizeof *swaps);
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, PROGRAMS) != LUA_TNIL)
        return 1;
    ej_program program = EJ_PROGRAM_NONE;
    check_status(L, ej_palette_define(context_of(L), swaps, count, &program));
    lua_pushvalue(L, NAME);
    lua_pushinteger(L, program);
    lua_rawset(L, PROGRAMS);
    lua_pushinteger(L, program);
    return 1;
}
