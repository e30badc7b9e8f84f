/* Gathers quads into as few draw calls as their textures and states allow. */
#ifndef EJ_RENDER_BATCHER_H
#define EJ_RENDER_BATCHER_H

#include "render/renderer.h"

/* Finds the texture a slot in a batch with room. False when the quad is to be skipped. */
bool ej_batcher_bind(struct renderer *renderer, ej_texture texture);

/* Four vertices for the caller to fill using `renderer->bound`, or NULL to skip the quad. */
static inline struct vertex *batcher_next_quad(struct renderer *renderer, ej_texture texture)
{
    if ((texture.id != renderer->bound.texture || renderer->next == renderer->end) &&
        !ej_batcher_bind(renderer, texture))
        return NULL;
    renderer->next += QUAD_CORNERS;
    return renderer->next - QUAD_CORNERS;
}

/* A vertex whose texels may have fractions. */
static inline struct vertex batcher_vertex(const struct renderer *renderer, struct point at,
                                           struct point texel, struct tint tint)
{
    const struct binding *bound = &renderer->bound;
    return (struct vertex){
        (float)at.x,
        (float)at.y,
        (uint16_t)(clamp(texel.x, 0, bound->size[0]) * bound->step[0]),
        (uint16_t)(clamp(texel.y, 0, bound->size[1]) * bound->step[1]),
        tint.color,
        tint.additive | bound->slot_bits,
    };
}

void ej_batcher_clear(struct renderer *renderer, uint32_t color, bool bars);

/* Hands over all that is pending, as must happen before anything that it uses changes. */
void ej_batcher_flush(struct renderer *renderer);

/* Our own vertex shader converts positions, texels and colours; a user's expects that done. */
void ej_batcher_adapt_vertices(const struct renderer *renderer);

/* Counts and draws a list whose pixels are scaled and then moved by `offset`. */
void ej_batcher_send(struct renderer *renderer, struct draw_list *list, struct point offset,
                     double scale);

/* Quads are too small to carry a status each, so a failure waits here for the end of the call. */
static inline ej_status batcher_take_failure(struct renderer *renderer)
{
    ej_status failure = renderer->failure;
    renderer->failure = EJ_OK;
    return failure;
}

/* The texture's content if it can be sampled, or else NULL. To try the open target is a failure. */
const struct content *ej_batcher_source(struct renderer *renderer, ej_texture texture);

/* The blend for quads that cannot carry LIGHT_BIT. */
static inline ej_blend plain_blend(ej_blend blend)
{
    return blend.source == LIGHT_BLEND.source ? ADDING_BLEND : blend;
}

/* The slot that holds the texture, or else the first unused one, or EJ_TEXTURE_UNITS. */
static inline uint32_t batch_find_slot(const struct batch *batch, ej_texture texture)
{
    uint32_t slot = 0;
    while (slot < batch->slot_count && batch->slots[slot].texture.id != texture.id)
        slot++;
    return slot;
}

static inline bool clip_is_empty(struct clip clip)
{
    return clip.left >= clip.right || clip.top >= clip.bottom;
}

#endif
