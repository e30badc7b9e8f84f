/* Lets Lua tests see what the product has no call for. */
#include <GL/gl.h>
#include <lauxlib.h>

/* read_pixels(width, height): RGBA bytes, bottom row first. */
static int read_pixels(lua_State *L)
{
    const int width = (int)luaL_checkinteger(L, 1), height = (int)luaL_checkinteger(L, 2);
    const size_t size = (size_t)width * (size_t)height * 4;
    luaL_Buffer pixels;
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                 luaL_buffinitsize(L, &pixels, size));
    luaL_pushresultsize(&pixels, size);
    return 1;
}

static int gl_error(lua_State *L)
{
    lua_pushinteger(L, glGetError());
    return 1;
}

static int gl_version(lua_State *L)
{
    lua_pushstring(L, (const char *)glGetString(GL_VERSION));
    return 1;
}

__attribute__((visibility("default"))) int luaopen_probe(lua_State *L);

int luaopen_probe(lua_State *L)
{
    static const luaL_Reg functions[] = {{"read_pixels", read_pixels},
                                         {"gl_error", gl_error},
                                         {"gl_version", gl_version},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
