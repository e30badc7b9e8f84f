/* Frames of light animations, multiplied out into plain quads. A crowd shows the same few frames
 * over and over, and drawing one of these skips the whole walk. */
#ifndef EJ_SPRITE_BAKERY_H
#define EJ_SPRITE_BAKERY_H

#include "render/quad.h"
#include "sprite/walk.h"

enum {
    /* A tree of at most this weight that is partly in view is cheaper to draw whole than to cull.
     */
    LIGHT_WEIGHT = 64,
    BAKED_SLOTS = 2048,
    BAKED_QUADS = 8192
};

/* An untouched tree, as far as drawing goes. */
struct tree {
    const ej_package *package;
    const struct pack_entry *entry;
    uint32_t action;
    const struct frames *frames;
};

static inline const struct pack_action *tree_action(const struct tree *tree)
{
    return &tree->package->pack.actions[tree->entry->actions.first + tree->action];
}

struct baked_quad {
    struct flat_quad flat;
    struct tint tint;
    uint32_t texture; /* the package's index */
    uint32_t padding; /* to a cache line */
};

/* All that a frame's look depends on. */
struct baked_key {
    uint64_t package; /* its serial; 0 in a free slot */
    uint32_t entry, frame;
    uint16_t anonymous, named;
    uint32_t action;
};

struct baked_frame {
    struct baked_key key;
    uint16_t first, count;
    bool is_uniform; /* its quads have one texture and no tints */
};

struct bakery {
    struct baked_quad quads[BAKED_QUADS];
    struct baked_frame frames[BAKED_SLOTS];
    uint32_t quad_count, frame_count;
    uint64_t emptied_at; /* a frame's number */
};

/* The tree must be a light, simple animation. NULL when it has to be walked after all. What this
 * returns lasts until the next call. */
const struct baked_frame *ej_bake(struct renderer *renderer, const struct tree *tree);

#endif
