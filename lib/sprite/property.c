/* A sprite's numbers, one at a time. */
#include "sprite/cut.h"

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
