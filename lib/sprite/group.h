/* A group's room holds a group_state, its slots, and the space for its index.
 *
 * The index is a tree of boxes over the members that were at rest when it was built. A member that
 * changes drops out of it and is loose: every draw visits those. */
#ifndef EJ_SPRITE_GROUP_H
#define EJ_SPRITE_GROUP_H

#include "sprite/stage.h"

enum {
    SMALLEST_INDEXED = 64, /* members */
    SETTLED = 8,           /* draws without a change, after which a member is at rest */
    UNBOUNDED = UINT8_MAX  /* in place of that count: it may draw anywhere, or must always be met */
};

/* Members to visit, in drawing order. They lie on the stage's scratch stack until released. */
struct member_list {
    size_t first; /* on that stack; each item's lower half is a slot */
    uint32_t count;
    bool is_every_slot; /* then nothing is on the stack, and some slots may be empty */
};

/* Lists all members that may draw within a box of the group's own space. For a walk that draws,
 * `epoch` changes whenever bounds may have changed unannounced; others give NULL for the box. */
ej_status ej_group_list(const ej_sprite *group, const struct box *view, uint64_t epoch,
                        struct member_list *list);

/* NULL for every slot. Good until the stack next grows. */
static inline const uint64_t *listed_slots(const struct stage *stage,
                                           const struct member_list *list)
{
    return list->is_every_slot ? NULL : &stage->scratch.items[list->first];
}

static inline uint32_t listed_slot(const struct stage *stage, const struct member_list *list,
                                   uint32_t i)
{
    return list->is_every_slot ? i : (uint32_t)stage->scratch.items[list->first + i];
}

static inline void release_list(struct stage *stage, const struct member_list *list)
{
    stage->scratch.count = list->first;
}

/* A draw calls this for each member that it meets, to learn when the index is worth building. */
static inline void note_visit(struct group_state *state, ej_sprite *member)
{
    if (member->rest < SETTLED)
        member->rest++;
    else if (member->rest == SETTLED && !(member->flags & FLAG_INDEXED))
        state->wasted_visits++;
}

/* An unsigned number that sorts as `y` does. */
static inline uint32_t key_of_y(int32_t y)
{
    return (uint32_t)y ^ UINT32_C(1) << 31;
}

/* Whether the rows of tile layers may lie between its members. */
static inline bool interleaves_rows(const ej_sprite *sprite)
{
    return sprite->type == EJ_SPRITE_GROUP && sprite->room && group_of(sprite)->may_have_rows &&
           group_of(sprite)->order == EJ_ORDER_Y;
}

/* group_index.c */

/* The bytes that follow the slots. */
size_t ej_index_size(uint32_t capacity);

/* Makes every member loose. */
void ej_index_drop(const ej_sprite *group);
ej_status ej_index_build(const ej_sprite *group, uint64_t epoch);

/* Pushes the slots of the loose members and of the indexed ones near a box, in ascending order. */
ej_status ej_index_search(const ej_sprite *group, const struct box *view);

/* reach.c: around all that a sprite draws until it next changes, in its parent's space. */
struct box ej_sprite_reach(const ej_sprite *sprite);

#endif
