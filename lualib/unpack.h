/* What the files of ejoy2d.private.unpack share. Each `set_` function sets a field of the table on
 * top, unless the value is the one that goes without saying. */
#ifndef EJ_LUALIB_UNPACK_H
#define EJ_LUALIB_UNPACK_H

#include "description.h"

static inline void set_integer(lua_State *L, const char *key, lua_Integer value, lua_Integer usual)
{
    if (value != usual)
        set_integer_field(L, key, value);
}

static inline void set_string(lua_State *L, const char *key, ej_string value)
{
    push_string(L, value);
    lua_setfield(L, -2, key);
}

static inline void set_switch(lua_State *L, const char *key, bool on)
{
    if (!on)
        return;
    lua_pushboolean(L, true);
    lua_setfield(L, -2, key);
}

/* Pops a value, and adds it to the list below it. */
static inline void append(lua_State *L)
{
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static inline void push_entry(lua_State *L, const char *type)
{
    lua_newtable(L);
    set_string(L, "type", ej_str(type));
}

/* unpack_sprites.c: adds an entry for each sprite to the list on top. */
void ejl_append_sprites(lua_State *L, const ej_pack *pack);

#endif
