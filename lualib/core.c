/* ejoy2d.core */
#include "modules.h"

static int viewport(lua_State *L)
{
    const int32_t width = ejl_check_int32(L, 1), height = ejl_check_int32(L, 2);
    luaL_argcheck(L, width > 0, 1, "the width must be positive");
    luaL_argcheck(L, height > 0, 2, "the height must be positive");
    const ej_viewport size = {
        .struct_size = sizeof size, .width = (uint32_t)width, .height = (uint32_t)height};
    check_status(L, ej_viewport_set(context_of(L), &size));
    return 0;
}

static int beginframe(lua_State *L)
{
    check_status(L, ej_frame_begin(context_of(L)));
    return 0;
}

static int endframe(lua_State *L)
{
    check_status(L, ej_frame_end(context_of(L)));
    return 0;
}

int ejl_open_core(lua_State *L)
{
    static const luaL_Reg functions[] = {{"viewport", viewport},
                                         {"beginframe", beginframe},
                                         {"endframe", endframe},
                                         {"step", ejl_step},
                                         {NULL, NULL}};
    return ejl_new_module(L, functions);
}
