/* The steps that drawing, bounds and hit tests share. */
#ifndef EJ_SPRITE_WALK_H
#define EJ_SPRITE_WALK_H

#include "sprite/sprite.h"

struct part_list {
    const struct pack_part *first, *end;
};

/* Frames count on for ever in both directions; only showing one wraps it. */
static inline uint32_t wrap_frame(int64_t frame, uint32_t count)
{
    if ((uint64_t)frame <= UINT32_MAX)
        return (uint32_t)frame < count ? (uint32_t)frame : (uint32_t)frame % count;
    const int64_t rest = frame % count;
    return (uint32_t)(rest < 0 ? rest + count : rest);
}

static inline struct part_list parts_in(const ej_pack *pack, const struct pack_entry *animation,
                                        uint32_t action, int64_t frame)
{
    const struct span frames = pack->actions[animation->actions.first + action].frames;
    if (frames.count == 0)
        return (struct part_list){NULL, NULL};
    const struct span parts = pack->frames[frames.first + wrap_frame(frame, frames.count)].parts;
    return (struct part_list){&pack->parts[parts.first], &pack->parts[parts.first + parts.count]};
}

static inline struct part_list current_parts(const ej_sprite *animation)
{
    return parts_in(pack_of(animation), entry_of(animation), animation->action,
                    animation->frames.own);
}

/* The visible child in a slot, or NULL. An untouched one is built in `scratch`. */
static inline const ej_sprite *visible_child(const ej_sprite *animation, uint32_t slot,
                                             ej_sprite *scratch)
{
    const ej_sprite *child = scratch;
    if (slot_is_untouched(animation, slot))
        sprite_init_child(scratch, animation, slot);
    else
        child = touched_child(animation, slot);
    return child && child->flags & EJ_FLAG_VISIBLE ? child : NULL;
}

/* From a child's own space to the screen, given the same for its parent. */
static inline ej_transform child_transform(const ej_sprite *child, const struct pack_part *part,
                                           const ej_transform *parent)
{
    const ej_transform placed = matrix_then(&part->matrix, parent);
    return child->parent || child->flags & FLAG_PROXY ? matrix_then(&child->matrix, &placed)
                                                      : placed;
}

static inline ej_transform root_transform(const ej_matrix *matrix, const ej_transform *view)
{
    return view ? matrix_then(matrix, view) : transform_of(matrix);
}

static inline bool is_clipping(const ej_sprite *sprite)
{
    return sprite->type == EJ_SPRITE_PANEL && sprite->flags & EJ_FLAG_SCISSOR;
}

static inline ej_status check_depth(const ej_sprite *animation, uint32_t depth)
{
    if (depth + 1 < EJ_MAX_DEPTH)
        return EJ_OK;
    return FAIL(context_of(animation), EJ_OVER_LIMIT, "sprites are nested more than %d deep",
                EJ_MAX_DEPTH);
}

static inline const struct pack_quad *quads_of(const ej_sprite *picture)
{
    return &pack_of(picture)->quads[entry_of(picture)->items.first];
}

/* The box of a label or a panel, in its own space. */
struct box ej_sprite_own_box(const ej_sprite *sprite);

#endif
