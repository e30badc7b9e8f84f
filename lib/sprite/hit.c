/* Hit testing. */
#include "sprite/cut.h"
#include "sprite/emitter.h"
#include "sprite/tiles.h"

enum outcome {
    MISSED,
    TOUCHED, /* something was hit, and the search goes on for a sprite that answers */
    ANSWERED
};

struct search {
    struct point point;
    ej_hit *hit;
};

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

static bool hits_leaf(const ej_sprite *sprite, const struct spot *spot, struct point point)
{
    if (sprite->type == EJ_SPRITE_EMITTER) {
        const struct box box = ej_emitter_box(sprite, spot, &point);
        return !box_is_empty(&box);
    }
    struct point own;
    if (!transform_point_back(&spot->transform, point, &own))
        return false;
    if (is_cut(sprite))
        return ej_picture_cut_has_point(sprite, own);
    if (sprite->type == EJ_SPRITE_TILES)
        return ej_tiles_hit(sprite, own, &(uint32_t){0});
    if (entry_has_quads(entry_of(sprite)))
        return hits_a_piece(sprite, own);
    if (sprite->type != EJ_SPRITE_LABEL && sprite->type != EJ_SPRITE_PANEL)
        return false;
    const struct box box = ej_sprite_own_box(sprite);
    return box.right > 0 && box.bottom > 0 && box_has_point(&box, own);
}

/* The parts end at the first clipping panel that the point lies outside. */
static uint32_t count_unclipped(const struct children *children, struct point point)
{
    for (uint32_t i = 0; children->parts && i < children->count; i++) {
        struct child child;
        if (get_child(children, i, &child) && is_clipping(children, &child) &&
            !hits_leaf(child.sprite, &child.spot, point))
            return i;
    }
    return children->count;
}

static ej_status test(const struct search *search, const ej_sprite *sprite, const struct spot *spot,
                      enum outcome *outcome);

static ej_status test_children(const struct search *search, const struct children *children,
                               enum outcome *outcome)
{
    for (uint32_t i = count_unclipped(children, search->point); i-- > 0 && *outcome != ANSWERED;) {
        struct child child;
        enum outcome below;
        if (!get_child(children, i, &child))
            continue;
        TRY(test(search, child.sprite, &child.spot, &below));
        search->hit->slots[children->spot->depth] = child.slot;
        *outcome = below > *outcome ? below : *outcome;
    }
    return EJ_OK;
}

/* Where a member's drawing at a point comes in a group that interleaves rows. */
static uint64_t turn_of(const struct child *member, struct point point)
{
    struct point own;
    uint32_t row;
    const bool is_row = sorts_rows(member->sprite) &&
                        transform_point_back(&member->spot.transform, point, &own) &&
                        ej_tiles_hit(member->sprite, own, &row);
    const int32_t y = is_row ? ej_tiles_row_y(member->sprite, row) : member->sprite->matrix.y;
    return (uint64_t)key_of_y(y) << 32 | member->slot;
}

static NEVER_INLINE ej_status test_interleaved(const struct search *search,
                                               const struct children *members,
                                               enum outcome *outcome)
{
    ej_hit best = {0};
    uint64_t best_turn = 0;
    for (uint32_t i = members->count; i-- > 0;) {
        struct child child;
        enum outcome below;
        if (!get_child(members, i, &child))
            continue;
        TRY(test(search, child.sprite, &child.spot, &below));
        if (below == ANSWERED &&
            (*outcome != ANSWERED || turn_of(&child, search->point) > best_turn)) {
            best_turn = turn_of(&child, search->point);
            best = *search->hit;
            best.slots[members->spot->depth] = child.slot;
        }
        *outcome = below > *outcome ? below : *outcome;
    }
    if (*outcome == ANSWERED)
        *search->hit = best;
    return EJ_OK;
}

static bool is_within_limits(const ej_sprite *sprite, const struct spot *spot, struct point point)
{
    const struct box clip = clip_of(sprite, spot);
    struct point own;
    if (sprite_has(sprite, HAS_CLIP) && !box_has_point(&clip, point))
        return false;
    return !sprite_has(sprite, HAS_HIT_AREA) ||
           (transform_point_back(&spot->transform, point, &own) &&
            box_has_point(&extras_of(sprite)->hit_area, own));
}

static ej_status test(const struct search *search, const ej_sprite *sprite, const struct spot *spot,
                      enum outcome *outcome)
{
    *outcome = MISSED;
    if (sprite->flags & FLAG_DRESSED && !is_within_limits(sprite, spot, search->point))
        return EJ_OK;
    if (sprite_has(sprite, HAS_HIT_AREA))
        *outcome = TOUCHED;
    TRY(count_quads(sprite));
    if (has_children(sprite)) {
        struct children children;
        TRY(open_children(sprite, spot, &children));
        const ej_status status = interleaves_rows(sprite)
                                     ? test_interleaved(search, &children, outcome)
                                     : test_children(search, &children, outcome);
        close_children(&children);
        TRY(status);
    } else if (hits_leaf(sprite, spot, search->point)) {
        *outcome = TOUCHED;
    }
    if (*outcome == TOUCHED && sprite->flags & EJ_FLAG_MESSAGE) {
        *outcome = ANSWERED;
        search->hit->depth = spot->depth;
    }
    return EJ_OK;
}

ej_status ej_sprite_hit_test(const ej_sprite *sprite, const ej_transform *view, double x, double y,
                             ej_hit *hit)
{
    const struct spot spot = root_spot(sprite, &sprite->matrix, view);
    enum outcome outcome;
    hit->found = false;
    hit->depth = 0;
    begin_walk(sprite);
    TRY(test(&(struct search){{x, y}, hit}, sprite, &spot, &outcome));
    TRY(end_walk(sprite));
    hit->found = outcome != MISSED;
    return EJ_OK;
}
