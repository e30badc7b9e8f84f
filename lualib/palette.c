/* sprite.palette. A palette is a userdata that owns a program, and that its sprites keep alive. */
#include "sprite.h"

#include <stdlib.h>

#define PALETTE_TYPE "ejoy2d.palette"

static const char palettes_key = 0;

enum { COLORS = 1 };

/* The collector cannot see a compiled program, so it is told of about this much. */
enum { PROGRAM_KILOBYTES = 64 };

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

/* The live ones, by their swaps. */
static void push_palettes(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &palettes_key) == LUA_TTABLE)
        return;
    lua_newtable(L);
    lua_replace(L, -2);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &palettes_key);
}

static int collect(lua_State *L)
{
    ej_program *program = luaL_checkudata(L, 1, PALETTE_TYPE);
    ej_program_free(context_of(L), *program);
    *program = EJ_PROGRAM_NONE;
    return 0;
}

static ej_program *push_palette(lua_State *L)
{
    ej_program *program = lua_newuserdata(L, sizeof *program);
    *program = EJ_PROGRAM_NONE;
    luaL_newmetatable(L, PALETTE_TYPE);
    ejl_set_functions(L, (const luaL_Reg[]){{"__gc", collect}, {NULL, NULL}});
    lua_setmetatable(L, -2);
    return program;
}

const ej_program *ejl_test_palette(lua_State *L, int index)
{
    return luaL_testudata(L, index, PALETTE_TYPE);
}

int ejl_new_palette(lua_State *L)
{
    enum { PALETTES = COLORS + 1, NAME };
    ej_swap swaps[EJ_MAX_SWAPS];
    const size_t count = read_swaps(L, swaps);
    lua_settop(L, COLORS);
    push_palettes(L);
    lua_pushlstring(L, (const char *)swaps, count * sizeof *swaps);
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, PALETTES) != LUA_TNIL)
        return 1;
    if (lua_gc(L, LUA_GCISRUNNING, 0))
        lua_gc(L, LUA_GCSTEP, PROGRAM_KILOBYTES);
    ej_program *program = push_palette(L);
    check_status(L, ej_palette_define(context_of(L), swaps, count, program));
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, -2);
    lua_rawset(L, PALETTES);
    return 1;
}
