/* Moves live sprites to a newer version of their package, for reloading while a game runs.
 *
 * A fetched child follows its slot. Any other sprite is found again by its export name, or without
 * one by its id. It keeps its state; its action and its children are matched by name.
 */
#ifndef EJOY2D_RELOAD_H
#define EJOY2D_RELOAD_H

#include "sprite.h"

EJ_BEGIN_DECLS

typedef struct ej_rebinding {
    size_t struct_size;
    const ej_package *from, *to; /**< Required. */
    /** Is handed each child whose slot is gone. Default: ej_sprite_free. */
    void (*orphaned)(void *user, ej_sprite *child);
    void *user;
} ej_rebinding;

/** Moves every node of a tree that draws from `from`.
 *
 * The sprites of tiles and of tags are no nodes of it: move each, and then define a tag again.
 * A node stays behind if `to` lacks it, or has it as another type; pictures, polygons and
 * animations count as one. The others still move, and the call fails with EJ_NOT_FOUND. After any
 * failure the tree is sound but may still need `from`, and the call may be repeated.
 */
EJ_API ej_status ej_sprite_rebind(ej_sprite *sprite, const ej_rebinding *rebinding);

/** The same for one node, for sprites in the caller's memory. Take parents before children. */
EJ_API ej_status ej_sprite_rebind_node(ej_sprite *sprite, const ej_rebinding *rebinding);

EJ_END_DECLS

#endif
