/* A node with state of its own, and how the walks see those without.
 *
 * Most nodes of a tree never change, so only the root is made. A walk that meets an untouched slot
 * builds that child on the stack, from the blob and from its parent's frames; fetching builds the
 * same thing in lasting memory. */
#ifndef EJ_SPRITE_SPRITE_H
#define EJ_SPRITE_SPRITE_H

#include "asset/package.h"
#include "ejoy2d/placement.h"

enum {
    PUBLIC_FLAGS = EJ_FLAG_VISIBLE | EJ_FLAG_MESSAGE | EJ_FLAG_INHERIT_FRAME | EJ_FLAG_SCISSOR,
    FLAG_OWNED = 16, /* its memory is the context's, not the caller's */
    FLAG_PROXY = 32,
    FLAG_TOUCHED = 64 /* some slot has been fetched or mounted */
};

/* A node's own frame, and those of the untouched animations below it. */
struct frames {
    int64_t own;
    int64_t anonymous; /* reached through anonymous slots alone; an action leaves these be */
    int64_t named;     /* all others; only a deep setting changes these */
};

/* State that most sprites never need. What the type needs follows it: an animation's slots, an
 * anchor_state or a label_state. */
struct room {
    size_t size;
    const ej_material *material;
    uint64_t contents[];
};

struct anchor_state {
    bool was_drawn;
    ej_matrix world;
    const ej_particles *particles;
    const ej_package *package; /* of their picture */
    uint32_t picture;
};

struct ej_sprite {
    const ej_package *package;
    struct room *room;
    ej_matrix matrix;
    struct tint tint;
    uint32_t entry;
    int16_t program;
    uint8_t flags;
    uint8_t type;
    uint32_t action;
    uint32_t slot; /* in its parent */
    struct frames frames;
    ej_sprite *parent;
};

static inline ej_context *context_of(const ej_sprite *sprite)
{
    return sprite->package->pack.context;
}

static inline const ej_pack *pack_of(const ej_sprite *sprite)
{
    return &sprite->package->pack;
}

static inline const struct pack_entry *entry_of(const ej_sprite *sprite)
{
    return &pack_of(sprite)->entries[sprite->entry];
}

static inline const struct pack_component *component_of(const ej_sprite *sprite, uint32_t slot)
{
    return entry_component(pack_of(sprite), entry_of(sprite), slot);
}

/* A slot holds NULL while untouched. An emptied one holds the animation itself, which can never be
 * its own child. */
static inline ej_sprite **slots_of(const ej_sprite *animation)
{
    return (ej_sprite **)animation->room->contents;
}

static inline struct anchor_state *anchor_of(const ej_sprite *anchor)
{
    return (struct anchor_state *)anchor->room->contents;
}

static inline bool slot_is_untouched(const ej_sprite *animation, uint32_t slot)
{
    return !(animation->flags & FLAG_PROXY) &&
           !(animation->flags & FLAG_TOUCHED && slots_of(animation)[slot]);
}

/* The child in a slot if it has state of its own, else NULL. */
static inline ej_sprite *touched_child(const ej_sprite *animation, uint32_t slot)
{
    ej_sprite *child = animation->flags & FLAG_TOUCHED ? slots_of(animation)[slot] : NULL;
    return child == animation ? NULL : child;
}

static inline struct frames frames_below(const struct frames *parent,
                                         const struct pack_component *component)
{
    const int64_t frame =
        component->name.offset == PACK_NO_STRING ? parent->anonymous : parent->named;
    return (struct frames){frame, frame, parent->named};
}

static inline void sprite_init(ej_sprite *sprite, const ej_package *package, uint32_t entry)
{
    const struct pack_entry *stored = &package->pack.entries[entry];
    const bool clips =
        stored->type == EJ_SPRITE_PANEL && package->pack.panels[stored->items.first].scissor;
    *sprite = (ej_sprite){
        .package = package,
        .matrix = IDENTITY_MATRIX,
        .tint = NO_TINT,
        .entry = entry,
        .program = EJ_PROGRAM_NONE,
        .flags = (stored->type == EJ_SPRITE_ANCHOR ? 0 : EJ_FLAG_VISIBLE) |
                 (clips ? EJ_FLAG_SCISSOR : 0),
        .type = (uint8_t)stored->type,
    };
}

/* What an untouched slot holds. */
static inline void sprite_init_child(ej_sprite *child, const ej_sprite *parent, uint32_t slot)
{
    const struct pack_component *component = component_of(parent, slot);
    sprite_init(child, parent->package, component->entry);
    child->flags |= component->flags & COMPONENT_TOUCH ? EJ_FLAG_MESSAGE : 0;
    if (child->type == EJ_SPRITE_ANIMATION)
        child->frames = frames_below(&parent->frames, component);
}

/* Makes the sprite's room hold at least `size` bytes of contents; new ones are zero. */
ej_status ej_sprite_need_room(ej_sprite *sprite, size_t size);

/* Makes the room that its type always has: none for a label, whose needs vary. */
ej_status ej_sprite_need_usual_room(ej_sprite *sprite);

/* Moves a sprite that was placed on the stack into the context's memory. */
ej_status ej_sprite_own(const ej_sprite *placed, ej_sprite **owned);

/* Frees an owned sprite that has no children left, and does nothing to a placed one. */
void ej_sprite_release(ej_sprite *sprite);

ej_status ej_sprite_expect(const ej_sprite *sprite, ej_sprite_type type, const char *what);

#endif
