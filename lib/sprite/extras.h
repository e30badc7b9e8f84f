/* State that a sprite of any type may gain. It lies just before the room, in the same block, and
 * refers to nothing else. */
#ifndef EJ_SPRITE_EXTRAS_H
#define EJ_SPRITE_EXTRAS_H

#include "ejoy2d/picture.h"
#include "ejoy2d/render.h"
#include "sprite/sprite.h"

#define LARGEST_NUMBER 1e15

/* Which of the extras are in force. */
enum {
    HAS_POSITION = 1,
    HAS_STANCE = 2,
    HAS_CLIP = 4,
    HAS_HIT_AREA = 8,
    HAS_WIDTH = 16,
    HAS_HEIGHT = 32,
    HAS_SLICE = 64,
    HAS_FILL = 128, /* less than the whole */
    HAS_PIVOT = 256,
    HAS_SHAPE = HAS_WIDTH | HAS_HEIGHT | HAS_FILL
};

/* A matrix's linear part. `skew` turns the y axis further than `rotation` does. */
struct stance {
    double scale_x, scale_y, rotation, skew;
};

struct extras {
    uint32_t tracks;                    /* of tweens that refer to the sprite */
    uint32_t claims[EJ_PROPERTY_COUNT]; /* the track that last began on each */
    struct box clip, hit_area;
    ej_borders slice;
    double width, height, fill, fill_angle;
    struct point pivot;
    /* What the matrix was made from, before fixed point rounded it. */
    struct stance stance;
    struct point position;
    uint8_t blend, fill_direction;
    uint16_t has;
};

static inline struct extras *extras_of(const ej_sprite *sprite)
{
    return (struct extras *)sprite->room - 1;
}

static inline bool sprite_has(const ej_sprite *sprite, unsigned any)
{
    return sprite->flags & FLAG_HAS_EXTRAS && extras_of(sprite)->has & any;
}

static inline void forget_extras(ej_sprite *sprite, unsigned these)
{
    if (RARELY(sprite->flags & FLAG_HAS_EXTRAS))
        extras_of(sprite)->has &= (uint16_t)~these;
}

static inline ej_blend_mode blend_mode_of(const ej_sprite *sprite)
{
    return sprite->flags & FLAG_HAS_EXTRAS ? extras_of(sprite)->blend : EJ_BLEND_INHERIT;
}

/* Puts the sprite's pivot before a transform that begins with its matrix. */
static ALWAYS_INLINE ej_transform with_pivot(const ej_sprite *sprite, ej_transform total)
{
    if (RARELY(sprite->flags & FLAG_DRESSED) && sprite_has(sprite, HAS_PIVOT)) {
        const struct point pivot = extras_of(sprite)->pivot;
        const struct point origin = transform_point(&total, -pivot.x, -pivot.y);
        total.x = origin.x;
        total.y = origin.y;
    }
    return total;
}

/* From the sprite's own space through its pivot, its matrix and `outer`. */
static ALWAYS_INLINE ej_transform own_then(const ej_sprite *sprite, const ej_transform *outer)
{
    return with_pivot(sprite, matrix_then(&sprite->matrix, outer));
}

static inline bool is_in_range(double number)
{
    return fabs(number) <= LARGEST_NUMBER;
}

static inline bool is_color(ej_property property)
{
    return property == EJ_PROPERTY_RGB || property == EJ_PROPERTY_ADDITIVE;
}

/* New ones are zero. */
ej_status ej_sprite_need_extras(ej_sprite *sprite);

/* Sets or clears bits of `has`, and works FLAG_DRESSED out again. */
void ej_sprite_dress(ej_sprite *sprite, unsigned bits, bool on);

/* stance.c */
struct point ej_sprite_position(const ej_sprite *sprite);
struct stance ej_sprite_stance(const ej_sprite *sprite);
ej_status ej_sprite_move(ej_sprite *sprite, struct point position);
ej_status ej_sprite_set_stance(ej_sprite *sprite, struct stance stance);

/* dress.c */
ej_blend ej_blend_of_mode(ej_blend_mode mode);

/* property.c */
ej_status ej_property_check(const ej_sprite *sprite, ej_property property, double value);

#endif
