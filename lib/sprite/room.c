/* A sprite's second block: its extras, if it has them, and then its room. */
#include "sprite/extras.h"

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

void ej_sprite_free_room(ej_sprite *sprite)
{
    ej_release(context_of(sprite), block_of(sprite), block_size(sprite));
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
