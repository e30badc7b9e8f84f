/* Making sprites, and their simple state. */
#include "sprite/sprite.h"

#include "ejoy2d/tween.h"
#include "render/renderer.h"
#include "sprite/extras.h"

size_t ej_sprite_size(void)
{
    return sizeof(ej_sprite);
}

ej_status ej_sprite_place(void *memory, const ej_package *package, uint32_t id)
{
    if (id > package->pack.max_id)
        return FAIL(package->pack.context, EJ_NOT_FOUND, "id %u, but the highest id is %u", id,
                    package->pack.max_id);
    sprite_init(memory, package, ej_pack_entry_of(&package->pack, id));
    return EJ_OK;
}

ej_status ej_sprite_own(const ej_sprite *placed, ej_sprite **owned)
{
    ej_sprite *sprite = ej_allocate(context_of(placed), sizeof *sprite);
    if (!sprite)
        return EJ_NO_MEMORY;
    *sprite = *placed;
    sprite->flags |= FLAG_OWNED;
    *owned = sprite;
    return EJ_OK;
}

ej_status ej_sprite_hand_over(ej_sprite *made, ej_status set_up, ej_sprite **sprite)
{
    if (set_up == EJ_OK)
        *sprite = made;
    else
        ej_sprite_free(made);
    return set_up;
}

ej_status ej_sprite_new(const ej_package *package, uint32_t id, ej_sprite **sprite)
{
    ej_sprite placed;
    TRY(ej_sprite_place(&placed, package, id));
    return ej_sprite_own(&placed, sprite);
}

void ej_sprite_release(ej_sprite *sprite)
{
    if (!(sprite->flags & FLAG_OWNED))
        return;
    ej_sprite_stop(sprite);
    ej_sprite_cancel_tweens(sprite);
    if (sprite->room)
        ej_sprite_free_room(sprite);
    ej_release(context_of(sprite), sprite, sizeof *sprite);
}

ej_status ej_sprite_expect(const ej_sprite *sprite, ej_sprite_type type, const char *what)
{
    static const char *const names[] = {
        "an empty sprite", "a picture", "an animation", "a polygon",  "a label",
        "a panel",         "an anchor", "a group",      "an emitter", "a tile layer"};
    if (sprite->type == type)
        return EJ_OK;
    return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "only %s has %s, and this is %s", names[type],
                what, names[sprite->type]);
}

ej_sprite_type ej_sprite_get_type(const ej_sprite *sprite)
{
    return sprite->type;
}

uint32_t ej_sprite_get_color(const ej_sprite *sprite)
{
    return sprite->tint.color;
}

void ej_sprite_set_color(ej_sprite *sprite, uint32_t color)
{
    sprite->tint.color = color;
}

uint32_t ej_sprite_get_additive(const ej_sprite *sprite)
{
    return sprite->tint.additive;
}

void ej_sprite_set_additive(ej_sprite *sprite, uint32_t additive)
{
    sprite->tint.additive = additive & COLOR_RGB_MASK;
}

bool ej_sprite_get_flag(const ej_sprite *sprite, ej_sprite_flag flag)
{
    return sprite->flags & flag & PUBLIC_FLAGS;
}

ej_status ej_sprite_set_flag(ej_sprite *sprite, ej_sprite_flag flag, bool on)
{
    const unsigned bits = flag & PUBLIC_FLAGS;
    if (on && bits & EJ_FLAG_VISIBLE && sprite->type == EJ_SPRITE_ANCHOR)
        TRY(ej_sprite_need_usual_room(sprite));
    if (bits & EJ_FLAG_VISIBLE && on != ej_sprite_get_flag(sprite, EJ_FLAG_VISIBLE))
        sprite_changed(sprite);
    sprite->flags = (uint16_t)(on ? sprite->flags | bits : sprite->flags & ~bits);
    return EJ_OK;
}

ej_program ej_sprite_get_program(const ej_sprite *sprite)
{
    return sprite->program;
}

ej_status ej_sprite_set_program(ej_sprite *sprite, ej_program program)
{
    if (program != EJ_PROGRAM_NONE)
        TRY(ej_program_check(context_of(sprite), program));
    sprite->program = (int16_t)program;
    sprite_changed(sprite);
    return ej_sprite_set_material(sprite, NULL);
}

ej_status ej_sprite_set_material(ej_sprite *sprite, const ej_material *material)
{
    if (material)
        TRY(ej_sprite_need_usual_room(sprite));
    if (sprite->room)
        sprite->room->material = material;
    ej_sprite_dress(sprite, 0, false);
    return EJ_OK;
}
