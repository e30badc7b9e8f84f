/* Where a sprite is. */
#include "sprite/cut.h"
#include "sprite/emitter.h"
#include "sprite/label.h"
#include "sprite/tiles.h"

struct box ej_sprite_own_box(const ej_sprite *sprite)
{
    if (sprite->type == EJ_SPRITE_LABEL) {
        const ej_text_style style = ej_label_style(sprite);
        return (struct box){0, 0, style.width, style.height};
    }
    const struct pack_panel *panel = &pack_of(sprite)->panels[entry_of(sprite)->items.first];
    return (struct box){0, 0, greater(panel->width, 0), greater(panel->height, 0)};
}

static struct box leaf_box(const ej_sprite *sprite, const ej_transform *transform)
{
    if (is_cut(sprite))
        return ej_picture_cut_box(sprite, transform);
    if (sprite->type == EJ_SPRITE_TILES)
        return ej_tiles_box(sprite, transform);
    if (entry_has_quads(entry_of(sprite)))
        return ej_quads_box(quads_of(sprite), entry_of(sprite)->items.count, transform);
    if (sprite->type != EJ_SPRITE_LABEL && sprite->type != EJ_SPRITE_PANEL)
        return EMPTY_BOX;
    const struct box own = ej_sprite_own_box(sprite);
    return transform_box(transform, &own);
}

static ej_status add_bounds(const ej_sprite *sprite, const struct spot *spot, struct box *box);

static ej_status add_unclipped(const ej_sprite *sprite, const struct spot *spot, struct box *box)
{
    if (!has_children(sprite)) {
        TRY(count_quads(sprite));
        *box =
            box_union(*box, sprite->type == EJ_SPRITE_EMITTER ? ej_emitter_box(sprite, spot, NULL)
                                                              : leaf_box(sprite, &spot->transform));
        return EJ_OK;
    }
    struct children children;
    TRY(open_children(sprite, spot, &children));
    ej_status status = EJ_OK;
    for (uint32_t i = 0; i < children.count && status == EJ_OK; i++) {
        struct child child;
        if (!get_child(&children, i, &child))
            continue;
        status = add_bounds(child.sprite, &child.spot, box);
        if (is_clipping(&children, &child))
            break;
    }
    close_children(&children);
    return status;
}

static ej_status add_bounds(const ej_sprite *sprite, const struct spot *spot, struct box *box)
{
    if (!sprite_has(sprite, HAS_CLIP))
        return add_unclipped(sprite, spot, box);
    struct box own = EMPTY_BOX;
    TRY(add_unclipped(sprite, spot, &own));
    own = box_intersection(own, clip_of(sprite, spot));
    if (!box_is_empty(&own))
        *box = box_union(*box, own);
    return EJ_OK;
}

ej_status ej_sprite_bounds(const ej_sprite *sprite, const ej_transform *view, ej_box *box)
{
    const struct spot spot = root_spot(sprite, &sprite->matrix, view);
    struct box found = EMPTY_BOX;
    begin_walk(sprite);
    if (sprite->flags & EJ_FLAG_VISIBLE)
        TRY(add_bounds(sprite, &spot, &found));
    TRY(end_walk(sprite));
    if (box_is_empty(&found))
        found = (struct box){0};
    *box = (ej_box){snap_to_sixteenths(found.left), snap_to_sixteenths(found.top),
                    snap_to_sixteenths(found.right), snap_to_sixteenths(found.bottom)};
    return EJ_OK;
}

/* Of the first part that shows the child; the identity while the frame has none. */
static ej_transform part_transform(const ej_sprite *child)
{
    if (child->parent->type == EJ_SPRITE_ANIMATION) {
        const struct part_list parts = current_parts(child->parent);
        for (uint32_t i = 0; i < parts.count; i++)
            if (parts.first[i].component == child->slot)
                return transform_of(&parts.first[i].matrix);
    }
    return IDENTITY_TRANSFORM;
}

ej_transform ej_sprite_transform_up(const ej_sprite *sprite, bool stops_at_group)
{
    ej_transform total = IDENTITY_TRANSFORM;
    for (; sprite->parent && !(stops_at_group && sprite->parent->type == EJ_SPRITE_GROUP);
         sprite = sprite->parent) {
        const ej_transform part = part_transform(sprite);
        const ej_transform own = own_then(sprite->parent, &IDENTITY_TRANSFORM);
        total = transform_multiply(&total, &part);
        total = transform_multiply(&total, &own);
    }
    return total;
}

ej_transform ej_sprite_parent_transform(const ej_sprite *sprite, const ej_transform *view)
{
    const ej_transform total = ej_sprite_transform_up(sprite, false);
    return view ? transform_multiply(&total, view) : total;
}

ej_transform ej_sprite_world_transform(const ej_sprite *sprite, const ej_transform *view)
{
    const ej_transform above = ej_sprite_parent_transform(sprite, view);
    return own_then(sprite, &above);
}

ej_matrix ej_sprite_world_matrix(const ej_sprite *sprite)
{
    const ej_transform transform = ej_sprite_world_transform(sprite, NULL);
    return ej_matrix_round(&transform);
}

void ej_sprite_world_position(const ej_sprite *sprite, const ej_transform *view, double *x,
                              double *y)
{
    const ej_transform transform = ej_sprite_world_transform(sprite, view);
    struct box box = sprite->type == EJ_SPRITE_TILES ? EMPTY_BOX : leaf_box(sprite, &transform);
    if (sprite->type == EJ_SPRITE_PANEL || box_is_empty(&box))
        box = (struct box){transform.x, transform.y, transform.x, transform.y};
    *x = snap_to_sixteenths((box.left + box.right) / 2);
    *y = snap_to_sixteenths((box.top + box.bottom) / 2);
}
