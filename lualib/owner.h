/* Userdata that own something of the core's, and so have a finaliser. That may be called more than
 * once, and during any allocation. */
#ifndef EJ_LUALIB_OWNER_H
#define EJ_LUALIB_OWNER_H

#include "binding.h"

/* Registers a type. `methods` may be NULL. */
void ejl_define_owner(lua_State *L, const char *type, lua_CFunction release,
                      const luaL_Reg *methods);

/* Its memory is zeroed. Once the binding is finalised, nothing would release it, so this raises. */
void *ejl_push_owner(lua_State *L, const char *type, size_t size);

/* As Lua closes, it does not finalise the objects that other finalisers make. */
void ejl_release_owners(lua_State *L);

/* The collector cannot see the memory behind an owner, so it is told of it. */
void ejl_charge_collector(lua_State *L, size_t bytes);

/* Holds the core's memory while a Lua error could still skip its release. */
struct guard {
    ej_builder *builder;
    ej_image image;
    ej_bytes bytes[2];
};

void ejl_prepare_guards(lua_State *L);
struct guard *ejl_push_guard(lua_State *L);
void ejl_release_guard(lua_State *L, struct guard *guard);

#endif
