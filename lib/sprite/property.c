/* A sprite's numbers, its blend mode and its boxes. */
#include "render/renderer.h"
#include "sprite/cut.h"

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

static bool has_property(const ej_sprite *sprite, ej_property property)
{
    return (unsigned)property <
           (entry_has_quads(entry_of(sprite)) ? EJ_PROPERTY_COUNT : (unsigned)EJ_PROPERTY_WIDTH);
}

double ej_sprite_get(const ej_sprite *sprite, ej_property property)
{
    static const struct extras none;
    const struct extras *extras = sprite->flags & FLAG_HAS_EXTRAS ? extras_of(sprite) : &none;
    switch (has_property(sprite, property) ? property : EJ_PROPERTY_COUNT) {
    case EJ_PROPERTY_X:
        return ej_sprite_position(sprite).x;
    case EJ_PROPERTY_Y:
        return ej_sprite_position(sprite).y;
    case EJ_PROPERTY_SCALE_X:
        return ej_sprite_stance(sprite).scale_x;
    case EJ_PROPERTY_SCALE_Y:
        return ej_sprite_stance(sprite).scale_y;
    case EJ_PROPERTY_ROTATION:
        return ej_sprite_stance(sprite).rotation;
    case EJ_PROPERTY_PIVOT_X:
        return extras->pivot.x;
    case EJ_PROPERTY_PIVOT_Y:
        return extras->pivot.y;
    case EJ_PROPERTY_Z:
        return sprite->z;
    case EJ_PROPERTY_ALPHA:
        return sprite->tint.color >> 24;
    case EJ_PROPERTY_RGB:
        return sprite->tint.color & COLOR_RGB_MASK;
    case EJ_PROPERTY_ADDITIVE:
        return sprite->tint.additive;
    case EJ_PROPERTY_WIDTH:
        return ej_picture_size(sprite).x;
    case EJ_PROPERTY_HEIGHT:
        return ej_picture_size(sprite).y;
    case EJ_PROPERTY_FILL:
        return extras->has & HAS_FILL ? extras->fill : 1;
    case EJ_PROPERTY_FILL_ANGLE:
        return extras->fill_angle;
    default:
        return 0;
    }
}

ej_status ej_property_check(const ej_sprite *sprite, ej_property property, double value)
{
    if ((unsigned)property >= EJ_PROPERTY_COUNT)
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "%d is no property", property);
    if (!has_property(sprite, property))
        return ej_sprite_expect(sprite, EJ_SPRITE_PICTURE, "a size and a fill");
    if (isnan(value))
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "the value is not a number");
    if (!is_in_range(value))
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "%g is not between -1e15 and 1e15", value);
    return EJ_OK;
}

static ej_status set_in_stance(ej_sprite *sprite, ej_property property, double value)
{
    struct stance stance = ej_sprite_stance(sprite);
    *(property == EJ_PROPERTY_SCALE_X   ? &stance.scale_x
      : property == EJ_PROPERTY_SCALE_Y ? &stance.scale_y
                                        : &stance.rotation) = value;
    return ej_sprite_set_stance(sprite, stance);
}

static ej_status set_in_extras(ej_sprite *sprite, ej_property property, double value)
{
    TRY(ej_sprite_need_extras(sprite));
    struct extras *extras = extras_of(sprite);
    if (property == EJ_PROPERTY_WIDTH) {
        extras->width = greater(value, 0);
        ej_sprite_dress(sprite, HAS_WIDTH, true);
    } else if (property == EJ_PROPERTY_HEIGHT) {
        extras->height = greater(value, 0);
        ej_sprite_dress(sprite, HAS_HEIGHT, true);
    } else if (property == EJ_PROPERTY_FILL) {
        extras->fill = clamp(value, 0, 1);
        ej_sprite_dress(sprite, HAS_FILL, value < 1);
    } else if (property == EJ_PROPERTY_FILL_ANGLE) {
        extras->fill_angle = value;
    } else {
        *(property == EJ_PROPERTY_PIVOT_X ? &extras->pivot.x : &extras->pivot.y) = value;
        ej_sprite_dress(sprite, HAS_PIVOT, extras->pivot.x != 0 || extras->pivot.y != 0);
    }
    sprite_changed(sprite);
    return EJ_OK;
}

ej_status ej_sprite_set(ej_sprite *sprite, ej_property property, double value)
{
    TRY(ej_property_check(sprite, property, value));
    struct tint *tint = &sprite->tint;
    switch (property) {
    case EJ_PROPERTY_X:
        return ej_sprite_move(sprite, (struct point){value, ej_sprite_position(sprite).y});
    case EJ_PROPERTY_Y:
        return ej_sprite_move(sprite, (struct point){ej_sprite_position(sprite).x, value});
    case EJ_PROPERTY_SCALE_X:
    case EJ_PROPERTY_SCALE_Y:
    case EJ_PROPERTY_ROTATION:
        return set_in_stance(sprite, property, value);
    case EJ_PROPERTY_Z:
        sprite->z = (float)value;
        return EJ_OK;
    case EJ_PROPERTY_ALPHA:
        tint->color = (uint32_t)round(clamp(value, 0, 255)) << 24 | (tint->color & COLOR_RGB_MASK);
        return EJ_OK;
    case EJ_PROPERTY_RGB:
        tint->color = (tint->color & ~COLOR_RGB_MASK) | ((uint32_t)(int64_t)value & COLOR_RGB_MASK);
        return EJ_OK;
    case EJ_PROPERTY_ADDITIVE:
        tint->additive = (uint32_t)(int64_t)value & COLOR_RGB_MASK;
        return EJ_OK;
    default:
        return set_in_extras(sprite, property, value);
    }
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
