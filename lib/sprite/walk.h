/* The steps that every walk of a tree shares. */
#ifndef EJ_SPRITE_WALK_H
#define EJ_SPRITE_WALK_H

#include "sprite/group.h"

/* Where a walk stands. */
struct spot {
    ej_transform transform; /* from the node's own space to the screen */
    /* The same for the nearest group above, or else the view. NULL if the walk began below that. */
    const ej_transform *space;
    uint32_t depth;
    uint32_t row; /* of a tile layer that is drawn a row at a time, from 1; else 0 */
};

struct part_list {
    const struct pack_part *first;
    uint32_t count;
};

/* What an animation or a group shows, in drawing order. */
struct children {
    const ej_sprite *parent;
    const struct spot *spot; /* the parent's */
    uint32_t count;
    const struct pack_part *parts; /* NULL for a group */
    struct member_list members;
};

struct child {
    const ej_sprite *sprite;
    uint32_t slot;
    uint32_t tint; /* its part's */
    struct spot spot;
    ej_sprite untouched; /* where `sprite` points if it has no state of its own */
};

/* Frames count on for ever in both directions; only showing one wraps it. */
static inline uint32_t wrap_frame(int64_t frame, uint32_t count)
{
    if ((uint64_t)frame <= UINT32_MAX)
        return (uint32_t)frame < count ? (uint32_t)frame : (uint32_t)frame % count;
    const int64_t rest = frame % count;
    return (uint32_t)(rest < 0 ? rest + count : rest);
}

static inline const struct pack_action *current_action(const ej_sprite *animation)
{
    return &pack_of(animation)->actions[entry_of(animation)->actions.first + animation->action];
}

static inline struct part_list parts_in(const ej_pack *pack, const struct pack_action *action,
                                        int64_t frame)
{
    if (action->frames.count == 0)
        return (struct part_list){pack->parts, 0};
    const struct span parts =
        pack->frames[action->frames.first + wrap_frame(frame, action->frames.count)].parts;
    return (struct part_list){&pack->parts[parts.first], parts.count};
}

static inline struct part_list current_parts(const ej_sprite *animation)
{
    return parts_in(pack_of(animation), current_action(animation), animation->frames.own);
}

static inline bool has_children(const ej_sprite *sprite)
{
    return sprite->type == EJ_SPRITE_ANIMATION || sprite->type == EJ_SPRITE_GROUP;
}

static inline ej_transform root_transform(const ej_matrix *matrix, const ej_transform *view)
{
    return view ? matrix_then(matrix, view) : transform_of(matrix);
}

static inline struct spot root_spot(const ej_sprite *root, const ej_matrix *matrix,
                                    const ej_transform *view)
{
    static const ej_transform identity = {1, 0, 0, 1, 0, 0};
    const bool is_inside_tree = root->parent && root->parent->type != EJ_SPRITE_GROUP;
    const ej_transform *space = view ? view : &identity;
    return (struct spot){with_pivot(root, root_transform(matrix, view)),
                         is_inside_tree ? NULL : space, 0, 0};
}

static inline ej_status check_depth(const ej_sprite *parent, uint32_t depth)
{
    ej_context *context = context_of(parent);
    if (depth + 1 < context->limits.depth)
        return EJ_OK;
    return FAIL(context, EJ_OVER_LIMIT, "sprites are nested more than %zu deep",
                context->limits.depth);
}

/* A frame may show a slot twice and a proxy may be mounted twice, so sixty sprites can make a tree
 * that no walk would finish. Each walk therefore counts what it meets, before the work. */
static inline void begin_walk(const ej_sprite *root)
{
    context_of(root)->nodes_walked = 0;
}

/* Once false, it stays so for the rest of the walk, and end_walk reports it. */
static inline bool may_walk(ej_context *context, uint64_t nodes)
{
    context->nodes_walked += nodes;
    return context->nodes_walked <= context->limits.nodes;
}

static inline ej_status count_nodes(const ej_sprite *sprite, uint64_t nodes)
{
    ej_context *context = context_of(sprite);
    if (may_walk(context, nodes))
        return EJ_OK;
    return FAIL(context, EJ_OVER_LIMIT, "the tree expands to more than %zu nodes and quads",
                context->limits.nodes);
}

static inline ej_status end_walk(const ej_sprite *root)
{
    return count_nodes(root, 0);
}

/* In its heaviest frame. The stock entries have no summary. */
static inline uint32_t nodes_below(const struct pack_entry *entry)
{
    return entry->summary.weight - (entry->summary.weight > 0);
}

static inline ej_status count_quads(const ej_sprite *leaf)
{
    return entry_has_quads(entry_of(leaf)) ? count_nodes(leaf, entry_of(leaf)->items.count) : EJ_OK;
}

/* For a walk that is about to visit `count` children. */
static inline ej_status descend(const ej_sprite *parent, uint32_t depth, uint32_t count)
{
    TRY(check_depth(parent, depth));
    return count_nodes(parent, count);
}

/* After a success, end with close_children. */
static inline ej_status open_children(const ej_sprite *parent, const struct spot *spot,
                                      struct children *children)
{
    *children = (struct children){.parent = parent, .spot = spot};
    if (parent->type == EJ_SPRITE_ANIMATION) {
        const struct part_list parts = current_parts(parent);
        children->parts = parts.first;
        children->count = parts.count;
        return parts.count > 0 ? descend(parent, spot->depth, parts.count) : EJ_OK;
    }
    TRY(descend(parent, spot->depth, ej_sprite_slot_count(parent)));
    TRY(ej_group_list(parent, NULL, 0, &children->members));
    children->count = children->members.count;
    return EJ_OK;
}

static inline void close_children(const struct children *children)
{
    if (!children->parts)
        release_list(stage_of(context_of(children->parent)), &children->members);
}

/* False when there is nothing visible in that place. */
static inline bool get_child(const struct children *children, uint32_t i, struct child *child)
{
    const ej_sprite *parent = children->parent;
    const struct spot *outer = children->spot;
    const struct pack_part *part = children->parts ? &children->parts[i] : NULL;
    child->slot =
        part ? part->component : listed_slot(stage_of(context_of(parent)), &children->members, i);
    const bool is_untouched = slot_is_untouched(parent, child->slot);
    if (is_untouched)
        sprite_init_child(&child->untouched, parent, child->slot);
    child->sprite = is_untouched ? &child->untouched : touched_child(parent, child->slot);
    if (!child->sprite || !(child->sprite->flags & EJ_FLAG_VISIBLE))
        return false;

    const ej_transform placed =
        part ? matrix_then(&part->matrix, &outer->transform) : outer->transform;
    child->tint = part ? part->tint : 0;
    child->spot = (struct spot){is_untouched ? placed : own_then(child->sprite, &placed),
                                part ? outer->space : &outer->transform, outer->depth + 1, 0};
    return true;
}

/* A panel clips the parts of a frame; in a group it is only a box. */
static inline bool is_clipping(const struct children *children, const struct child *child)
{
    return children->parts && child->sprite->type == EJ_SPRITE_PANEL &&
           child->sprite->flags & EJ_FLAG_SCISSOR;
}

static inline const struct pack_quad *quads_of(const ej_sprite *picture)
{
    return &pack_of(picture)->quads[entry_of(picture)->items.first];
}

/* On the screen. */
static inline struct box clip_of(const ej_sprite *sprite, const struct spot *spot)
{
    return sprite_has(sprite, HAS_CLIP) ? transform_box(&spot->transform, &extras_of(sprite)->clip)
                                        : ENDLESS_BOX;
}

/* The box of a label or a panel, in its own space. */
struct box ej_sprite_own_box(const ej_sprite *sprite);

/* Through all of the sprite's ancestors, or only into the space of the nearest group. */
ej_transform ej_sprite_transform_up(const ej_sprite *sprite, bool stops_at_group);

#endif
