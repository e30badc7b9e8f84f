/* Makes the modules known to `require`. */
#include "game.h"
#include "owner.h"
#include "sprite.h"

/* Those under "private" serve the modules in ejoy2d/, and are no part of the interface. */
static const luaL_Reg c_modules[] = {
    {"ejoy2d.core", ejl_open_core},
    {"ejoy2d.geometry", ejl_open_geometry},
    {"ejoy2d.matrix.c", ejl_open_matrix},
    {"ejoy2d.particle.c", ejl_open_particle},
    {"ejoy2d.renderbuffer", ejl_open_renderbuffer},
    {"ejoy2d.sprite", ejl_open_sprite},
    {"ejoy2d.private.font", ejl_open_font},
    {"ejoy2d.private.game", ejl_open_game},
    {"ejoy2d.private.hooks", ejl_open_hooks},
    {"ejoy2d.private.loader", ejl_open_loader},
    {"ejoy2d.private.netpbm", ejl_open_netpbm},
    {"ejoy2d.private.pack", ejl_open_pack},
    {"ejoy2d.private.pixels", ejl_open_pixels},
    {"ejoy2d.private.reload", ejl_open_reload},
    {"ejoy2d.private.shader", ejl_open_shader},
    {"ejoy2d.private.texture", ejl_open_texture},
    {"ejoy2d.private.tiles", ejl_open_tiles},
    {"ejoy2d.private.tween", ejl_open_tween},
    {"ejoy2d.private.unpack", ejl_open_unpack},
};

static bool push_loader(lua_State *L, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(c_modules); i++) {
        if (strcmp(c_modules[i].name, name) == 0) {
            lua_pushvalue(L, lua_upvalueindex(1));
            lua_pushcclosure(L, c_modules[i].func, 1);
            return true;
        }
    }
    for (const struct lua_module *module = ejl_lua_modules; module->name; module++) {
        if (strcmp(module->name, name) != 0)
            continue;
        const char *chunk_name = lua_pushfstring(L, "=%s", module->path);
        if (luaL_loadbufferx(L, (const char *)module->source, module->size, chunk_name, "t") !=
            LUA_OK)
            lua_error(L);
        return true;
    }
    return false;
}

static int load_by_usual_name(lua_State *L)
{
    lua_getglobal(L, "require");
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_call(L, 1, 1);
    return 1;
}

/* "ejoy2d/sprite" and "ejoy2d.sprite" are one module, with one state. */
static int search(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1), *usual = luaL_gsub(L, name, "/", ".");
    usual = strcmp(usual, "ejoy2d.init") == 0 ? "ejoy2d" : usual;
    if (!push_loader(L, usual))
        return 0;
    if (strcmp(usual, name) != 0) {
        lua_pushstring(L, usual);
        lua_pushcclosure(L, load_by_usual_name, 1);
    }
    return 1;
}

/* It goes after package.preload, so that an engine can still replace a module. */
static void add_searcher(lua_State *L)
{
    if (lua_getglobal(L, "package") != LUA_TTABLE || lua_getfield(L, -1, "searchers") != LUA_TTABLE)
        ejl_raise(L, "ej_lua_open needs Lua's package library");
    const int searchers = lua_gettop(L);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, search, 1);
    for (lua_Integer i = luaL_len(L, searchers); i >= 2; i--) {
        lua_geti(L, searchers, i);
        lua_seti(L, searchers, i + 1);
    }
    lua_seti(L, searchers, 2);
}

/* The binding is the first of our objects to be made, so it is the last to be finalised. */
static int close_binding(lua_State *L)
{
    ((struct binding *)lua_touserdata(L, lua_upvalueindex(1)))->is_closing = true;
    ejl_stop_all(L);
    ejl_forget_tag_sprites(L);
    ejl_release_owners(L);
    return 0;
}

static void make_weak(lua_State *L, enum shared table, const char *mode)
{
    push_shared(L, table);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

/* The searcher comes last, so that a failure leaves no way to what is half made. */
static int prepare(lua_State *L)
{
    make_weak(L, SHARED_PALETTES, "v");
    make_weak(L, SHARED_OWNERS, "k");
    make_weak(L, SHARED_LIVE_SPRITES, "k");
    make_weak(L, SHARED_TEXTURES_IN_USE, "k");
    ejl_prepare_game(L, context_of(L));
    ejl_prepare_guards(L);
    ejl_prepare_materials(L);
    ejl_prepare_matrices(L);
    ejl_prepare_palettes(L);
    ejl_prepare_programs(L);
    ejl_prepare_sprites(L);
    ejl_new_module(L, (const luaL_Reg[]){{"__gc", close_binding}, {NULL, NULL}});
    lua_setmetatable(L, lua_upvalueindex(1));
    add_searcher(L);
    return 0;
}

static int open_binding(lua_State *L)
{
    luaL_checkversion(L);
    struct binding *binding = lua_newuserdata(L, sizeof *binding);
    *binding = (struct binding){.context = lua_touserdata(L, 1)};
    for (int table = 0; table < SHARED_COUNT; table++) {
        lua_newtable(L);
        if (table == SHARED_SPRITE_TYPE)
            binding->sprite_type = lua_topointer(L, -1);
        if (table == SHARED_MATRIX_TYPE)
            binding->matrix_type = lua_topointer(L, -1);
        binding->shared[table] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    lua_pushcclosure(L, prepare, 1);
    lua_call(L, 0, 0);
    return 0;
}

bool ej_lua_open(lua_State *L, ej_context *context)
{
    if (ejl_game(L))
        return ejl_fail(L, "ej_lua_open was called twice on one state");
    if (ejl_call_protected(L, open_binding, context))
        return true;
    ejl_forget_game(L);
    return false;
}
