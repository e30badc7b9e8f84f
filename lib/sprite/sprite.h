/* A node with state of its own, and how the walks see those without.
 *
 * Most nodes of a tree never change, so only the root is made. A walk that meets an untouched slot
 * builds that child on the stack, from the blob and from its parent's frames; fetching builds the
 * same thing in lasting memory. */
#ifndef EJ_SPRITE_SPRITE_H
#define EJ_SPRITE_SPRITE_H

#include "asset/package.h"
#include "base/simd.h"
#include "ejoy2d/group.h"
#include "ejoy2d/placement.h"

enum {
    PUBLIC_FLAGS = EJ_FLAG_VISIBLE | EJ_FLAG_MESSAGE | EJ_FLAG_INHERIT_FRAME | EJ_FLAG_SCISSOR,
    FLAG_OWNED = 16, /* its memory is the context's, not the caller's */
    FLAG_PROXY = 32,
    FLAG_TOUCHED = 64,  /* some slot has been fetched or filled */
    FLAG_INDEXED = 128, /* its group's index knows where it draws */
    FLAG_HAS_EVENTS = 256,
    FLAG_PLAYED_OUT = 512, /* it played once to its end, and its frame has not been set since */
    FLAG_SET_UP = 1024,    /* an emitter or a tile layer that has its state */
    FLAG_FETCHED = 2048,   /* it is what its parent's description put in its slot */
    FLAG_HAS_EXTRAS = 4096,
    FLAG_WANTS_EXTRAS = 8192, /* the next room that it is given must have them */
    FLAG_DRESSED = 16384      /* a material or its extras bear on how it is drawn or hit */
};

/* A node's own frame, and those of the untouched animations below it. */
struct frames {
    int64_t own;
    int64_t anonymous; /* reached through anonymous slots alone; an action leaves these be */
    int64_t named;     /* all others; only a deep setting changes these */
};

/* State that most sprites never need. What the type needs follows it: an animation's slots, an
 * anchor_state, a label_state, a group_state, an emitter_state or a tiles_state. */
struct room {
    size_t size;
    const ej_material *material;
    uint64_t contents[];
};

/* The picture that particles are drawn as. */
struct particle_look {
    const ej_package *package;
    uint32_t picture; /* its entry */
};

struct anchor_state {
    bool was_drawn;
    ej_matrix world;
    const ej_particles *particles;
    struct particle_look look;
};

/* group.h tells how these are used. */
struct group_state {
    uint32_t count, slots_used, capacity;
    ej_order order;
    bool has_index;
    bool may_have_rows;   /* a tile layer that sorts its rows was added */
    uint32_t indexed;     /* members in the index when it was built */
    uint32_t indexed_now; /* those that have not come loose since */
    uint64_t epoch;       /* of that build, or 0 before the first */
    uint64_t wasted_visits;
    ej_sprite *slots[];
};

struct ej_sprite {
    const ej_package *package;
    struct room *room;
    ej_matrix matrix;
    struct tint tint;
    uint32_t entry;
    int16_t program;
    uint16_t flags;
    uint8_t type;
    uint8_t rest; /* draws by its group since it last changed */
    uint16_t action;
    uint32_t slot; /* in its parent */
    ej_sprite *parent;
    struct frames frames;
    float z;
    uint32_t player; /* its index + 1 while it is active */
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

static inline struct group_state *group_of(const ej_sprite *group)
{
    return (struct group_state *)group->room->contents;
}

/* A slot holds NULL while untouched. An emptied one holds the parent itself, which can never be its
 * own child. */
static inline ej_sprite **slots_of(const ej_sprite *parent)
{
    return parent->type == EJ_SPRITE_GROUP ? group_of(parent)->slots
                                           : (ej_sprite **)parent->room->contents;
}

/* Sprites lie wherever their allocator put them, so loops over many ask for them this far ahead. */
enum { LOOK_AHEAD = 16 };

static inline void prefetch_sprite(const ej_sprite *sprite)
{
    PREFETCH(sprite);
    PREFETCH(&sprite->parent);
}

enum { WORD_BITS = 64 };

/* A bit for each slot whose member the index does not cover. */
static inline uint64_t *loose_bits(struct group_state *state)
{
    return (uint64_t *)&state->slots[state->capacity];
}

static inline void mark_loose(struct group_state *state, uint32_t slot)
{
    loose_bits(state)[slot / WORD_BITS] |= UINT64_C(1) << slot % WORD_BITS;
}

static inline void unsettle(ej_sprite *sprite)
{
    sprite->rest = 0;
    if (!(sprite->flags & FLAG_INDEXED))
        return;
    sprite->flags &= ~FLAG_INDEXED;
    group_of(sprite->parent)->indexed_now--;
    mark_loose(group_of(sprite->parent), sprite->slot);
}

/* Every change to where a sprite draws ends here, which tells the groups above it. */
static inline void sprite_changed(ej_sprite *sprite)
{
    for (; sprite->parent; sprite = sprite->parent)
        unsettle(sprite);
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

/* room.c */

/* Makes the sprite's room hold at least `size` bytes of contents; new ones are zero. */
ej_status ej_sprite_need_room(ej_sprite *sprite, size_t size);

/* The same, without the margin that a growing room otherwise gets. */
ej_status ej_sprite_need_exact_room(ej_sprite *sprite, size_t size);

/* Makes the room that its type always has: none for a label, whose needs vary. */
ej_status ej_sprite_need_usual_room(ej_sprite *sprite);

/* For an owned sprite. */
void ej_sprite_free_room(ej_sprite *sprite);

/* sprite.c */

/* Moves a sprite that was placed on the stack into the context's memory. */
ej_status ej_sprite_own(const ej_sprite *placed, ej_sprite **owned);

/* Ends a constructor: stores the sprite if setting it up went well, and frees it otherwise. */
ej_status ej_sprite_hand_over(ej_sprite *made, ej_status set_up, ej_sprite **sprite);

/* Frees an owned sprite that has no children left, and does nothing to a placed one. */
void ej_sprite_release(ej_sprite *sprite);

/* Fails unless it is of that type; `what` is the thing that only that type has. */
ej_status ej_sprite_expect(const ej_sprite *sprite, ej_sprite_type type, const char *what);

/* frames.c: no name means the first action. */
bool ej_sprite_find_action(const ej_sprite *animation, ej_string name, uint32_t *action);

/* anchor.c */
ej_status ej_particle_look_of(ej_context *context, const ej_sprite *picture,
                              struct particle_look *look);

/* tree.c */

/* Refuses a child that would make a cycle, or too deep a tree. `name` is its slot's. */
ej_status ej_sprite_check_adoption(const ej_sprite *parent, ej_string name, const ej_sprite *child);

/* The parent must have its room. NULL empties the slot. */
void ej_sprite_fill_slot(ej_sprite *parent, uint32_t slot, ej_sprite *child);
void ej_sprite_leave_parent(ej_sprite *child);

#endif
