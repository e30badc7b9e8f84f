/* Where a sprite is. */
#include "sprite/label.h"
#include "sprite/walk.h"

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
    if (entry_has_quads(entry_of(sprite)))
        return ej_quads_box(quads_of(sprite), entry_of(sprite)->items.count, transform);
    if (sprite->type != EJ_SPRITE_LABEL && sprite->type != EJ_SPRITE_PANEL)
        return EMPTY_BOX;
    const struct box own = ej_sprite_own_box(sprite);
    return transform_box(transform, &own);
}

static ej_status add_bounds(const ej_sprite *sprite, const ej_transform *transform, uint32_t depth,
                            struct box *box)
{
    if (sprite->type != EJ_SPRITE_ANIMATION) {
        *box = box_union(*box, leaf_box(sprite, transform));
        return EJ_OK;
    }
    const struct part_list parts = current_parts(sprite);
    for (const struct pack_part *part = parts.first; part != parts.end; part++) {
        ej_sprite scratch;
        const ej_sprite *child = visible_child(sprite, part->component, &scratch);
        if (!child)
            continue;
        const ej_transform inner = child_transform(child, part, transform);
        TRY(check_depth(sprite, depth));
        TRY(add_bounds(child, &inner, depth + 1, box));
        if (is_clipping(child))
            break;
    }
    return EJ_OK;
}

ej_status ej_sprite_bounds(const ej_sprite *sprite, const ej_transform *view, ej_box *box)
{
    const ej_transform transform = root_transform(&sprite->matrix, view);
    struct box found = EMPTY_BOX;
    if (sprite->flags & EJ_FLAG_VISIBLE)
        TRY(add_bounds(sprite, &transform, 0, &found));
    if (box_is_empty(&found))
        found = (struct box){0};
    *box = (ej_box){snap_to_sixteenths(found.left), snap_to_sixteenths(found.top),
                    snap_to_sixteenths(found.right), snap_to_sixteenths(found.bottom)};
    return EJ_OK;
}

/* Of the first part that shows the child; the identity while the frame has none. */
static ej_transform part_transform(const ej_sprite *child)
{
    const struct part_list parts = current_parts(child->parent);
    for (const struct pack_part *part = parts.first; part != parts.end; part++)
        if (part->component == child->slot)
            return transform_of(&part->matrix);
    return IDENTITY_TRANSFORM;
}

ej_transform ej_sprite_parent_transform(const ej_sprite *sprite, const ej_transform *view)
{
    ej_transform total = IDENTITY_TRANSFORM;
    for (; sprite->parent; sprite = sprite->parent) {
        const ej_transform part = part_transform(sprite),
                           own = transform_of(&sprite->parent->matrix);
        total = transform_multiply(&total, &part);
        total = transform_multiply(&total, &own);
    }
    return view ? transform_multiply(&total, view) : total;
}

static ej_transform world_transform(const ej_sprite *sprite, const ej_transform *view)
{
    const ej_transform above = ej_sprite_parent_transform(sprite, view);
    return matrix_then(&sprite->matrix, &above);
}

ej_matrix ej_sprite_world_matrix(const ej_sprite *sprite)
{
    const ej_transform transform = world_transform(sprite, NULL);
    return ej_matrix_round(&transform);
}

void ej_sprite_world_position(const ej_sprite *sprite, const ej_transform *view, double *x,
                              double *y)
{
    const ej_transform transform = world_transform(sprite, view);
    struct box box = leaf_box(sprite, &transform);
    if (sprite->type == EJ_SPRITE_PANEL || box_is_empty(&box))
        box = (struct box){transform.x, transform.y, transform.x, transform.y};
    *x = snap_to_sixteenths((box.left + box.right) / 2);
    *y = snap_to_sixteenths((box.top + box.bottom) / 2);
}
