/* An emitter's room holds an emitter_state, and its particle system after that. */
#ifndef EJ_SPRITE_EMITTER_H
#define EJ_SPRITE_EMITTER_H

#include "particle/system.h"
#include "sprite/stage.h"
#include "sprite/walk.h"

struct emitter_state {
    struct particle_look look;
    bool reports_end, removes_itself;
    uint64_t system[];
};

/* NULL for a placed emitter that has yet to be set up. */
static inline struct emitter_state *emitter_of(const ej_sprite *emitter)
{
    return emitter->flags & FLAG_SET_UP ? (struct emitter_state *)emitter->room->contents : NULL;
}

static inline ej_particles *system_of(struct emitter_state *state)
{
    return (ej_particles *)state->system;
}

/* What leads from the particles of an emitter that is set up to the screen. */
ej_transform ej_emitter_outer(const ej_sprite *emitter, const struct spot *spot);

ej_status ej_emitter_step(ej_sprite *emitter, double seconds);
void ej_emitter_empty(ej_sprite *emitter);

/* Around the emitter's particles on the screen: all of them, or those whose box holds a point. */
struct box ej_emitter_box(const ej_sprite *emitter, const struct spot *spot,
                          const struct point *point);

#endif
