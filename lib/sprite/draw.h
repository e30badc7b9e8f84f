/* The loops that draw.c hands its bulk work to. They work in single precision. */
#ifndef EJ_SPRITE_DRAW_H
#define EJ_SPRITE_DRAW_H

#include "sprite/bakery.h"

/* Whether an entry's stored bounds may be seen. If not, it counts as culled. */
bool ej_reaches_view(struct renderer *renderer, const struct pack_entry *entry,
                     const ej_transform *transform);

/* Draws an untouched tree whose entry is ENTRY_SIMPLE, straight from the blob and without culling.
 */
void ej_draw_simple(struct renderer *renderer, const ej_sprite *sprite,
                    const ej_transform *transform, struct tint tint);

/* The same for the untouched child that a part shows. False, with nothing drawn, unless that is a
 * light and simple tree whose origin is in view. */
bool ej_draw_part(struct renderer *renderer, const ej_sprite *animation,
                  const struct pack_part *part, const ej_transform *transform, struct tint tint);

/* Draws a group's members from `first` on, for as long as they are light, simple and untouched,
 * and have no program or material of their own. Returns where it stopped. */
uint32_t ej_draw_members(struct renderer *renderer, const struct children *members, uint32_t first,
                         struct tint tint);

void ej_draw_particles(struct renderer *renderer, const ej_particles *particles,
                       struct particle_look look, const ej_transform *outer, struct tint tint);

#endif
