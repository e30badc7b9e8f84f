/* A picture that is resized or partly filled is cut into convex pieces, which are then drawn,
 * measured or hit. */
#ifndef EJ_SPRITE_CUT_H
#define EJ_SPRITE_CUT_H

#include "sprite/extras.h"

/* A quad has four corners. A slice adds at most four, a wedge two, and rounding may add more. */
enum { MOST_CORNERS = 16 };

struct corner {
    struct point at; /* in the sprite's own space */
    struct point texel;
};

struct piece {
    uint32_t texture; /* the package's index */
    int count;
    struct corner corners[MOST_CORNERS];
};

typedef void piece_visitor(void *user, const struct piece *piece);

/* A reload may have made it another type. */
static inline bool is_cut(const ej_sprite *sprite)
{
    return sprite_has(sprite, HAS_SHAPE) && entry_has_quads(entry_of(sprite));
}

void ej_picture_cut(const ej_sprite *picture, piece_visitor *visit, void *user);

/* picture.c */

/* The box around its quads as described, and as resized. */
struct box ej_picture_described_box(const ej_sprite *picture);
struct box ej_picture_resized_box(const ej_sprite *picture);
struct point ej_picture_size(const ej_sprite *picture);

/* Around its pieces, after a transform. */
struct box ej_picture_cut_box(const ej_sprite *picture, const ej_transform *transform);
bool ej_picture_cut_has_point(const ej_sprite *picture, struct point own);

#endif
