/* What takes a sprite off the plain path: its blend mode, its clip and its hit area. */
#include "render/renderer.h"
#include "sprite/extras.h"

void ej_sprite_dress(ej_sprite *sprite, unsigned bits, bool on)
{
    if (on && bits)
        extras_of(sprite)->has |= (uint16_t)bits;
    else
        forget_extras(sprite, bits);
    const bool is_dressed = sprite_has(sprite, HAS_CLIP | HAS_HIT_AREA | HAS_SHAPE | HAS_PIVOT) ||
                            blend_mode_of(sprite) != EJ_BLEND_INHERIT ||
                            (sprite->room && sprite->room->material);
    sprite->flags = is_dressed ? sprite->flags | FLAG_DRESSED : sprite->flags & ~FLAG_DRESSED;
}

/* For premultiplied alpha. */
ej_blend ej_blend_of_mode(ej_blend_mode mode)
{
    enum { ZERO, ONE, ONE_MINUS_SRC_COLOR = 0x301, ONE_MINUS_SRC_ALPHA = 0x303, DST_COLOR = 0x306 };
    switch (mode) {
    case EJ_BLEND_ADD:
        return LIGHT_BLEND;
    case EJ_BLEND_MULTIPLY:
        return (ej_blend){DST_COLOR, ONE_MINUS_SRC_ALPHA};
    case EJ_BLEND_SCREEN:
        return (ej_blend){ONE, ONE_MINUS_SRC_COLOR};
    case EJ_BLEND_ERASE:
        return (ej_blend){ZERO, ONE_MINUS_SRC_ALPHA};
    default:
        return DEFAULT_BLEND;
    }
}

ej_blend_mode ej_sprite_get_blend(const ej_sprite *sprite)
{
    return blend_mode_of(sprite);
}

ej_status ej_sprite_set_blend(ej_sprite *sprite, ej_blend_mode mode)
{
    if ((unsigned)mode > EJ_BLEND_ERASE)
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "%d is no blend mode", mode);
    if (mode == blend_mode_of(sprite))
        return EJ_OK;
    TRY(ej_sprite_need_extras(sprite));
    extras_of(sprite)->blend = (uint8_t)mode;
    ej_sprite_dress(sprite, 0, false);
    return EJ_OK;
}

static struct box *box_in(const ej_sprite *sprite, unsigned which)
{
    return which == HAS_CLIP ? &extras_of(sprite)->clip : &extras_of(sprite)->hit_area;
}

static ej_status set_box(ej_sprite *sprite, unsigned which, const ej_box *given)
{
    if (given) {
        const struct box box = {given->left, given->top, given->right, given->bottom};
        if (box_is_empty(&box) || !is_in_range(fabs(box.left) + fabs(box.right)) ||
            !is_in_range(fabs(box.top) + fabs(box.bottom)))
            return FAIL(context_of(sprite), EJ_BAD_ARGUMENT,
                        "the box has a negative size, or is out of range");
        TRY(ej_sprite_need_extras(sprite));
        *box_in(sprite, which) = box;
    }
    ej_sprite_dress(sprite, which, given);
    return EJ_OK;
}

static bool get_box(const ej_sprite *sprite, unsigned which, ej_box *box)
{
    if (!sprite_has(sprite, which))
        return false;
    const struct box *own = box_in(sprite, which);
    *box = (ej_box){own->left, own->top, own->right, own->bottom};
    return true;
}

ej_status ej_sprite_set_clip(ej_sprite *sprite, const ej_box *box)
{
    return set_box(sprite, HAS_CLIP, box);
}

bool ej_sprite_get_clip(const ej_sprite *sprite, ej_box *box)
{
    return get_box(sprite, HAS_CLIP, box);
}

ej_status ej_sprite_set_hit_area(ej_sprite *sprite, const ej_box *box)
{
    return set_box(sprite, HAS_HIT_AREA, box);
}

bool ej_sprite_get_hit_area(const ej_sprite *sprite, ej_box *box)
{
    return get_box(sprite, HAS_HIT_AREA, box);
}
