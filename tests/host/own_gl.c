/* Stands for a Lua program's own binding of GL: requiring it makes a 16x16 context current. */
#include "host/surface.h"

#include <GL/gl.h>
#include <lauxlib.h>

enum { SIDE = 16 };

EJ_API int luaopen_own_gl(lua_State *L);

/* 0xRRGGBB, from the top left. */
static int pixel(lua_State *L)
{
    uint8_t rgba[4];
    glReadPixels((int)luaL_checkinteger(L, 1), SIDE - 1 - (int)luaL_checkinteger(L, 2), 1, 1,
                 GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    lua_pushinteger(L, rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    return 1;
}

static int is_blending(lua_State *L)
{
    lua_pushboolean(L, glIsEnabled(GL_BLEND));
    return 1;
}

static int has_index_buffer(lua_State *L)
{
    GLint indices = 0;
    glGetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &indices);
    lua_pushboolean(L, indices != 0);
    return 1;
}

static int close_context(lua_State *L)
{
    close_surface(lua_touserdata(L, lua_upvalueindex(1)));
    return 0;
}

int luaopen_own_gl(lua_State *L)
{
    static const luaL_Reg functions[] = {{"pixel", pixel},
                                         {"is_blending", is_blending},
                                         {"has_index_buffer", has_index_buffer},
                                         {"__gc", close_context},
                                         {NULL, NULL}};
    struct problem problem;
    struct surface *surface =
        headless_open(&(struct surface_request){SIDE, SIDE, .kind = GL_KIND_ANY}, &problem);
    if (!surface)
        return luaL_error(L, "%s", problem.text);
    lua_newtable(L);
    lua_pushlightuserdata(L, surface);
    luaL_setfuncs(L, functions, 1);
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    return 1;
}
