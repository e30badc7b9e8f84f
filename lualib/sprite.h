/* A sprite in Lua is a userdata that holds an ej_sprite, and nothing else. Its user value is its
 * package until it needs more; then it is a table of references. Indices here are positive. */
#ifndef EJ_LUALIB_SPRITE_H
#define EJ_LUALIB_SPRITE_H

#include "modules.h"

/* Keys in the table of references. A value of false only holds its key's place. */
enum reference {
    REF_PACKAGE = 1,
    REF_PARENT,
    REF_ROOM,
    REF_USER_DATA,
    REF_MATERIAL,
    REF_MATRIX_VIEW,
    REF_WORLD_VIEW,
    REF_PARTICLES,
    REF_PARTICLE_PICTURE,
    REF_CHILDREN /* plus the slot */
};

/* A getter pushes one value. A setter finds its value at 3, and may find its key at 2. */
struct property {
    const char *name;
    void (*get)(lua_State *L, ej_sprite *sprite);
    void (*set)(lua_State *L, ej_sprite *sprite);
};

enum { KEY = 2, VALUE = 3 };

static inline ej_sprite *check_sprite(lua_State *L, int index)
{
    ej_sprite *sprite = test_userdata(L, index, binding_of(L)->sprite_type);
    if (!sprite)
        ejl_raise_type(L, index, "sprite");
    return sprite;
}

/* Repeats a call on the sprite at `index` for as long as that asks for room. */
#define WITH_ROOM(L, index, call)                   \
    do {                                            \
        ej_status status_;                          \
        while ((status_ = (call)) == EJ_NEEDS_ROOM) \
            ejl_give_room(L, index);                \
        check_status(L, status_);                   \
    } while (0)

/* sprite_tree.c */

void ejl_give_room(lua_State *L, int index);

/* Makes the userdata on top, in which a sprite has been placed, a sprite to Lua. */
void ejl_adopt_sprite(lua_State *L);

/* Pushes a reference, or nil, and tells which. */
bool ejl_get_reference(lua_State *L, int index, lua_Integer key);

/* Pops a value into a reference. */
void ejl_set_reference(lua_State *L, int index, lua_Integer key);

/* After this, and until something allocates, setting that reference cannot fail. */
void ejl_reserve_reference(lua_State *L, int index, lua_Integer key);

/* Pushes nil for a slot that is empty or out of range. */
void ejl_push_child(lua_State *L, int index, uint32_t slot);

/* Mounts the value at 3, a sprite or nil, in the slot named at 2 of the sprite at 1. */
void ejl_mount(lua_State *L);

/* The lists end with a NULL name. Scripts written for ejoy2d may have children with any other name
 * than ejoy2d's own, so a child wins over a name that we added. */
extern const luaL_Reg ejl_sprite_methods[], ejl_label_methods[];
extern const struct property ejl_sprite_properties[], ejl_label_properties[];
extern const struct property ejl_added_label_properties[];

int ejl_new_label(lua_State *L);
int ejl_draw_text(lua_State *L);

void ejl_prepare_sprites(lua_State *L);

#endif
