/* The two loops that draw.c hands its bulk work to. */
#ifndef EJ_SPRITE_DRAW_H
#define EJ_SPRITE_DRAW_H

#include "render/quad.h"
#include "sprite/walk.h"

/* Draws an untouched tree whose entry is ENTRY_SIMPLE, straight from the blob and without culling.
 */
void ej_draw_simple(struct renderer *renderer, const ej_sprite *sprite,
                    const ej_transform *transform, struct tint tint);

void ej_draw_particles(struct renderer *renderer, const struct anchor_state *anchor);

#endif
