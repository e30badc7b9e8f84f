/* How far a sprite's drawing can reach, for a group's index. Unlike its bounds, this counts ink
 * rather than boxes, and every frame of an untouched tree. */
#include "render/renderer.h"
#include "sprite/cut.h"
#include "sprite/label.h"
#include "sprite/walk.h"

static struct box reach_of_label(const ej_sprite *label, const struct spot *spot)
{
    struct label_state *state = ej_label_state(label);
    struct text_layout layout;
    if (!state)
        return EMPTY_BOX;
    if (ej_label_layout(label, state, &layout) != EJ_OK || layout.picture_count > 0)
        return ENDLESS_BOX;
    return layout.glyph_count > 0 ? ej_text_ink_box(&state->style, layout.pens, &spot->transform)
                                  : EMPTY_BOX;
}

static struct box reach_of(const ej_sprite *sprite, const struct spot *spot);

/* Order does not matter here, so a group's slots are taken as they come. */
static struct box reach_of_children(const ej_sprite *parent, const struct spot *spot)
{
    struct children children = {
        parent, spot, ej_sprite_slot_count(parent), NULL, {.is_every_slot = true}};
    const ej_status status = parent->type == EJ_SPRITE_ANIMATION
                                 ? open_children(parent, spot, &children)
                                 : descend(parent, spot->depth, children.count);
    if (status != EJ_OK)
        return ENDLESS_BOX;
    struct box reach = EMPTY_BOX;
    for (uint32_t i = 0; i < children.count && reach.right < INFINITY; i++) {
        struct child child;
        if (get_child(&children, i, &child))
            reach = box_union(reach, reach_of(child.sprite, &child.spot));
    }
    return reach;
}

static struct box reach_of(const ej_sprite *sprite, const struct spot *spot)
{
    /* Anchors must be met even off screen, and neither what is behind a proxy nor a layer's tiles
     * can tell us of changes. */
    if (sprite->type == EJ_SPRITE_ANCHOR || sprite->type == EJ_SPRITE_EMITTER ||
        sprite->type == EJ_SPRITE_TILES || sprite->flags & FLAG_PROXY ||
        ej_program_moves_vertices(context_of(sprite), sprite->program))
        return ENDLESS_BOX;
    if (sprite->flags & FLAG_TOUCHED)
        return reach_of_children(sprite, spot);
    if (sprite->type == EJ_SPRITE_LABEL)
        return reach_of_label(sprite, spot);
    const struct box own =
        is_cut(sprite) ? ej_picture_resized_box(sprite) : entry_bounds(entry_of(sprite));
    return box_is_empty(&own) || sprite->type == EJ_SPRITE_GROUP
               ? EMPTY_BOX
               : transform_box(&spot->transform, &own);
}

/* This happens within a draw, which it does not count against, unless it is too much itself. */
struct box ej_sprite_reach(const ej_sprite *sprite)
{
    const struct spot spot = root_spot(sprite, &sprite->matrix, NULL);
    ej_context *context = context_of(sprite);
    const uint64_t walked = context->nodes_walked;
    const struct box reach = sprite->flags & EJ_FLAG_VISIBLE ? reach_of(sprite, &spot) : EMPTY_BOX;
    if (may_walk(context, 0))
        context->nodes_walked = walked;
    return reach;
}
