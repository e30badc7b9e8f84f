/* ejoy2d.particle.c. A system's user value is the list of matrices that `data` hands out. */
#include "modules.h"

#include <math.h>

#define PARTICLES_TYPE "ejoy2d.particles"

enum { CONFIG = 1, EMITTER_ORBITS = 1, POSITION_LEFT_BEHIND = 2 };

ej_particles *ejl_check_particles(lua_State *L, int index)
{
    return luaL_checkudata(L, index, PARTICLES_TYPE);
}

static float setting(lua_State *L, const char *key)
{
    const double value = ejl_number_field(L, CONFIG, key, 0);
    if (!(fabs(value) < 1e18))
        ejl_raise(L, "the field '%s' is %f, which is out of range", key, value);
    return (float)value;
}

static ej_range range_of(lua_State *L, const char *key, const char *variance_key)
{
    const float value = setting(L, key);
    return (ej_range){value, setting(L, variance_key)};
}

#define RANGE(key) range_of(L, key, key "Variance")
#define CHANNEL(when, channel) range_of(L, when "Color" channel, when "ColorVariance" channel)
#define COLOR(when)                                                          \
    {                                                                        \
        CHANNEL(when, "Red"), CHANNEL(when, "Green"), CHANNEL(when, "Blue"), \
            CHANNEL(when, "Alpha")                                           \
    }

/* Editors write it as a boolean or as a number. */
static bool switch_of(lua_State *L, const char *key)
{
    const bool on = lua_getfield(L, CONFIG, key) == LUA_TNUMBER ? lua_tonumber(L, -1) != 0
                                                                : lua_toboolean(L, -1);
    lua_pop(L, 1);
    return on;
}

ej_particle_options ejl_read_particle_config(lua_State *L)
{
    luaL_checktype(L, CONFIG, LUA_TTABLE);
    const int32_t most = ejl_truncate(setting(L, "maxParticles"));
    if (most < 0)
        ejl_raise(L, "maxParticles is %d, which is negative", most);
    return (ej_particle_options){
        .struct_size = sizeof(ej_particle_options),
        .max_particles = (uint32_t)most,
        .duration = setting(L, "duration"),
        .life = RANGE("particleLifespan"),
        .angle = RANGE("angle"),
        .spread_x = setting(L, "sourcePositionVariancex"),
        .spread_y = setting(L, "sourcePositionVariancey"),
        .start_color = COLOR("start"),
        .end_color = COLOR("finish"),
        .start_size = RANGE("startParticleSize"),
        .end_size = RANGE("finishParticleSize"),
        .start_rotation = RANGE("rotationStart"),
        .end_rotation = RANGE("rotationEnd"),
        .left_behind = setting(L, "positionType") == POSITION_LEFT_BEHIND,
        .blend = {(uint32_t)ejl_truncate(setting(L, "blendFuncSource")),
                  (uint32_t)ejl_truncate(setting(L, "blendFuncDestination"))},
        .orbits = setting(L, "emitterType") == EMITTER_ORBITS,
        .speed = RANGE("speed"),
        .radial_acceleration = range_of(L, "radialAcceleration", "radialAccelVariance"),
        .tangential_acceleration = range_of(L, "tangentialAcceleration", "tangentialAccelVariance"),
        .gravity_x = setting(L, "gravityx"),
        .gravity_y = setting(L, "gravityy"),
        .rotation_is_direction = switch_of(L, "rotationIsDir"),
        .start_radius = RANGE("maxRadius"),
        .end_radius = RANGE("minRadius"),
        .orbit_speed = RANGE("rotatePerSecond"),
    };
}

static int new_system(lua_State *L)
{
    const ej_particle_options options = ejl_read_particle_config(L);
    size_t size;
    check_status(L, ej_particles_size(context_of(L), &options, &size));
    ej_particles_place(lua_newuserdata(L, size), context_of(L), &options);
    luaL_setmetatable(L, PARTICLES_TYPE);
    return 1;
}

static int reset(lua_State *L)
{
    ej_particles_reset(ejl_check_particles(L, 1));
    return 0;
}

static int update(lua_State *L)
{
    ej_particles *particles = ejl_check_particles(L, 1);
    const float seconds = (float)luaL_checknumber(L, 2);
    const ej_matrix emitter = ejl_check_matrix(L, 3);
    lua_pushboolean(
        L, ej_particles_update(particles, seconds, &emitter, (float)luaL_checknumber(L, 4)));
    return 1;
}

static int data(lua_State *L)
{
    enum { SYSTEM = 1, MATRICES, COLORS, EDGE, KEPT };
    const ej_particles *particles = ejl_check_particles(L, SYSTEM);
    luaL_checktype(L, MATRICES, LUA_TTABLE);
    luaL_checktype(L, COLORS, LUA_TTABLE);
    const float edge = (float)luaL_checknumber(L, EDGE);
    lua_settop(L, EDGE);
    if (lua_getuservalue(L, SYSTEM) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, KEPT);
        lua_setuservalue(L, SYSTEM);
    }
    uint32_t count = 0;
    while (count < ej_particles_count(particles)) {
        ej_matrix matrix;
        uint32_t color;
        ej_particles_get(particles, count++, edge, &matrix, &color);
        if (lua_rawgeti(L, KEPT, count) == LUA_TNIL) {
            ejl_push_matrix(L, &matrix);
            lua_copy(L, -1, -2);
            lua_rawseti(L, KEPT, count);
        }
        ejl_store_matrix(L, -1, &matrix);
        lua_seti(L, MATRICES, count);
        lua_pushinteger(L, color);
        lua_seti(L, COLORS, count);
    }
    lua_pushinteger(L, count);
    return 1;
}

int ejl_open_particle(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"new", new_system}, {"reset", reset}, {"update", update}, {"data", data}, {NULL, NULL}};
    luaL_newmetatable(L, PARTICLES_TYPE);
    return ejl_new_module(L, functions);
}
