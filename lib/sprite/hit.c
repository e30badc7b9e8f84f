/* Hit testing. */
#include "sprite/walk.h"

enum outcome {
    MISSED,
    TOUCHED, /* something was hit, and the search goes on for a sprite that answers */
    ANSWERED
};

struct search {
    struct point point;
    ej_hit *hit;
};

/* False when the transform is singular. */
static bool to_own_space(const ej_transform *t, struct point point, struct point *own)
{
    const double determinant = t->a * t->d - t->b * t->c, x = point.x - t->x, y = point.y - t->y;
    if (determinant == 0)
        return false;
    *own = (struct point){(x * t->d - y * t->c) / determinant, (y * t->a - x * t->b) / determinant};
    return true;
}

static bool hits_a_piece(const ej_sprite *sprite, struct point own)
{
    const struct pack_quad *quads = quads_of(sprite);
    for (uint32_t i = 0, count; i < entry_of(sprite)->items.count; i += count) {
        count = (quads[i].points - 1) / 2;
        const struct box box = ej_quads_box(&quads[i], count, &IDENTITY_TRANSFORM);
        if (box_has_point(&box, own))
            return true;
    }
    return false;
}

static bool hits_leaf(const ej_sprite *sprite, const ej_transform *transform, struct point point)
{
    struct point own;
    if (!to_own_space(transform, point, &own))
        return false;
    if (entry_has_quads(entry_of(sprite)))
        return hits_a_piece(sprite, own);
    if (sprite->type != EJ_SPRITE_LABEL && sprite->type != EJ_SPRITE_PANEL)
        return false;
    const struct box box = ej_sprite_own_box(sprite);
    return box.right > 0 && box.bottom > 0 && box_has_point(&box, own);
}

/* The parts end at the first clipping panel that the point lies outside. */
static struct part_list unclipped_parts(const ej_sprite *animation, const ej_transform *transform,
                                        struct point point)
{
    const struct part_list parts = current_parts(animation);
    for (const struct pack_part *part = parts.first; part != parts.end; part++) {
        ej_sprite scratch;
        const ej_sprite *child = visible_child(animation, part->component, &scratch);
        if (!child || !is_clipping(child))
            continue;
        const ej_transform inner = child_transform(child, part, transform);
        if (!hits_leaf(child, &inner, point))
            return (struct part_list){parts.first, part};
    }
    return parts;
}

static ej_status test(const struct search *search, const ej_sprite *sprite,
                      const ej_transform *transform, uint32_t depth, enum outcome *outcome);

static ej_status test_parts(const struct search *search, const ej_sprite *animation,
                            const ej_transform *transform, uint32_t depth, enum outcome *outcome)
{
    const struct part_list parts = unclipped_parts(animation, transform, search->point);
    *outcome = MISSED;
    for (const struct pack_part *part = parts.end; part != parts.first && *outcome != ANSWERED;) {
        ej_sprite scratch;
        const ej_sprite *child = visible_child(animation, (--part)->component, &scratch);
        if (!child)
            continue;
        const ej_transform inner = child_transform(child, part, transform);
        enum outcome below;
        TRY(check_depth(animation, depth));
        TRY(test(search, child, &inner, depth + 1, &below));
        search->hit->slots[depth] = part->component;
        *outcome = below > *outcome ? below : *outcome;
    }
    return EJ_OK;
}

static ej_status test(const struct search *search, const ej_sprite *sprite,
                      const ej_transform *transform, uint32_t depth, enum outcome *outcome)
{
    if (sprite->type == EJ_SPRITE_ANIMATION)
        TRY(test_parts(search, sprite, transform, depth, outcome));
    else
        *outcome = hits_leaf(sprite, transform, search->point) ? TOUCHED : MISSED;
    if (*outcome == TOUCHED && sprite->flags & EJ_FLAG_MESSAGE) {
        *outcome = ANSWERED;
        search->hit->depth = depth;
    }
    return EJ_OK;
}

ej_status ej_sprite_hit_test(const ej_sprite *sprite, const ej_transform *view, double x, double y,
                             ej_hit *hit)
{
    const ej_transform transform = root_transform(&sprite->matrix, view);
    enum outcome outcome;
    hit->found = false;
    hit->depth = 0;
    TRY(test(&(struct search){{x, y}, hit}, sprite, &transform, 0, &outcome));
    hit->found = outcome != MISSED;
    return EJ_OK;
}
