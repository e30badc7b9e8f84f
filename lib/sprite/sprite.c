/* Making sprites, their room, and their simple state. */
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

/* The bytes of its block that come before its room. */
static size_t extras_size(const ej_sprite *sprite, unsigned flags)
{
    return sprite->flags & flags ? sizeof(struct extras) : 0;
}

static size_t block_size(const ej_sprite *sprite)
{
    return sprite->room ? extras_size(sprite, FLAG_HAS_EXTRAS) + sprite->room->size : 0;
}

static void *block_of(const ej_sprite *sprite)
{
    return sprite->room ? (char *)sprite->room - extras_size(sprite, FLAG_HAS_EXTRAS) : NULL;
}

void ej_sprite_release(ej_sprite *sprite)
{
    if (!(sprite->flags & FLAG_OWNED))
        return;
    ej_sprite_stop(sprite);
    ej_sprite_cancel_tweens(sprite);
    if (sprite->room)
        ej_release(context_of(sprite), block_of(sprite), block_size(sprite));
    ej_release(context_of(sprite), sprite, sizeof *sprite);
}

/* The block begins with a copy of the former one, which had `kept` bytes. */
static void move_in(ej_sprite *sprite, char *block, size_t kept, size_t size)
{
    const size_t gained = extras_size(sprite, FLAG_WANTS_EXTRAS);
    if (gained > 0) {
        memmove(block + gained, block, kept);
        memset(block, 0, gained);
        sprite->flags ^= FLAG_WANTS_EXTRAS | FLAG_HAS_EXTRAS;
    }
    memset(block + gained + kept, 0, size - gained - kept);
    sprite->room = (void *)(block + extras_size(sprite, FLAG_HAS_EXTRAS));
    sprite->room->size = size - extras_size(sprite, FLAG_HAS_EXTRAS);
}

static ej_status grow(ej_sprite *sprite, size_t room_size)
{
    ej_context *context = context_of(sprite);
    const size_t size = extras_size(sprite, FLAG_HAS_EXTRAS | FLAG_WANTS_EXTRAS) + room_size;
    if (!(sprite->flags & FLAG_OWNED)) {
        static const char message[] = "the sprite needs more room";
        memcpy(context->error, message, sizeof message);
        context->room_wanted = size;
        return EJ_NEEDS_ROOM;
    }
    const size_t held = block_size(sprite);
    char *block = ej_reallocate(context, block_of(sprite), held, size);
    if (!block)
        return EJ_NO_MEMORY;
    move_in(sprite, block, held, size);
    return EJ_OK;
}

ej_status ej_sprite_need_exact_room(ej_sprite *sprite, size_t size)
{
    size += sizeof(struct room);
    return sprite->room && size <= sprite->room->size ? EJ_OK : grow(sprite, size);
}

/* A room that grew once will grow again. */
ej_status ej_sprite_need_room(ej_sprite *sprite, size_t size)
{
    const size_t held = sprite->room ? sprite->room->size : 0;
    return ej_sprite_need_exact_room(sprite,
                                     size + sizeof(struct room) <= held ? size : size + held / 2);
}

static size_t usual_room(const ej_sprite *sprite)
{
    if (sprite->type == EJ_SPRITE_GROUP)
        return sizeof(struct group_state);
    if (sprite->type == EJ_SPRITE_ANIMATION)
        return entry_of(sprite)->items.count * sizeof(ej_sprite *);
    return sprite->type == EJ_SPRITE_ANCHOR ? sizeof(struct anchor_state) : 0;
}

ej_status ej_sprite_need_usual_room(ej_sprite *sprite)
{
    return ej_sprite_need_room(sprite, usual_room(sprite));
}

static size_t least_room(const ej_sprite *sprite)
{
    return sprite->room ? sprite->room->size : sizeof(struct room) + usual_room(sprite);
}

ej_status ej_sprite_need_extras(ej_sprite *sprite)
{
    if (sprite->flags & FLAG_HAS_EXTRAS)
        return EJ_OK;
    sprite->flags |= FLAG_WANTS_EXTRAS;
    return grow(sprite, least_room(sprite));
}

size_t ej_sprite_room_wanted(const ej_sprite *sprite)
{
    return context_of(sprite)->room_wanted;
}

bool ej_sprite_give_room(ej_sprite *sprite, void *memory, size_t size)
{
    const size_t held = block_size(sprite);
    if (sprite->flags & FLAG_OWNED ||
        size < extras_size(sprite, FLAG_HAS_EXTRAS | FLAG_WANTS_EXTRAS) + least_room(sprite))
        return false;
    if (sprite->room)
        memcpy(memory, block_of(sprite), held);
    move_in(sprite, memory, held, size);
    return true;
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

ej_status ej_picture_get_coordinates(const ej_sprite *picture, uint32_t quad, double coordinates[8])
{
    TRY(ej_sprite_expect(picture, EJ_SPRITE_PICTURE, "texture coordinates"));
    const struct span quads = entry_of(picture)->items;
    if (quad >= quads.count)
        return FAIL(context_of(picture), EJ_BAD_ARGUMENT,
                    "the picture has %u quads, counted from 0", quads.count);
    const struct pack_quad *stored = &pack_of(picture)->quads[quads.first + quad];
    uint32_t size[2];
    if (!ej_texture_size(context_of(picture), picture->package->textures[stored->texture], &size[0],
                         &size[1]))
        return FAIL(context_of(picture), EJ_NOT_FOUND, "the picture's texture is not loaded");
    for (int i = 0; i < 8; i++)
        coordinates[i] = lesser((double)stored->texels[i] / size[i % 2], 1);
    return EJ_OK;
}
