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

/* A light tree whose origin is in view is drawn without a look at its bounds. */
static ALWAYS_INLINE bool is_in_view(const struct box *visible, struct point origin)
{
    return origin.x > visible->left && origin.x < visible->right && origin.y > visible->top &&
           origin.y < visible->bottom;
}

/* Further out, as a greatly magnified sprite's origin can be, single precision is too coarse. */
static ALWAYS_INLINE bool is_near(struct point origin)
{
    const double reach = 1 << 16;
    return fabs(origin.x) < reach && fabs(origin.y) < reach;
}

static ALWAYS_INLINE bool is_light(const struct pack_entry *entry)
{
    return entry->flags & ENTRY_SIMPLE && entry->summary.weight <= LIGHT_WEIGHT &&
           (entry->type == EJ_SPRITE_ANIMATION || entry_has_quads(entry));
}

/* Untouched and light, with no program and not dressed: most sprites of most games. */
static ALWAYS_INLINE bool is_plain(const ej_sprite *sprite)
{
    return !(sprite->flags & (FLAG_TOUCHED | FLAG_DRESSED)) && sprite->program == EJ_PROGRAM_NONE &&
           is_light(entry_of(sprite));
}

/* Draws the untouched child that a part shows. False, with nothing drawn, unless that is a
 * light and simple tree whose origin is in view. */
bool ej_draw_part(struct renderer *renderer, const ej_sprite *animation,
                  const struct pack_part *part, const ej_transform *transform, struct tint tint);

/* Draws a group's members from `first` on, for as long as they are plain. Returns where it stopped.
 */
uint32_t ej_draw_members(struct renderer *renderer, const struct children *members, uint32_t first,
                         struct tint tint);

/* With `keeps_blend`, particles whose own blend is the default take the current one. */
void ej_draw_particles(struct renderer *renderer, const ej_particles *particles,
                       struct particle_look look, const ej_transform *outer, struct tint tint,
                       bool keeps_blend);

/* The part of a node's own space that may be seen. */
struct box ej_view_from(const struct renderer *renderer, const ej_transform *transform);

/* draw_pictures.c */

/* For a picture too large for single precision. */
void ej_draw_quads_exactly(struct renderer *renderer, const ej_sprite *picture,
                           const ej_transform *transform, struct tint tint);
void ej_draw_cut(struct renderer *renderer, const ej_sprite *picture, const ej_transform *transform,
                 struct tint tint);

/* draw_tiles.c */
struct span ej_rows_in_view(const struct renderer *renderer, const ej_sprite *layer,
                            const ej_transform *transform);
void ej_draw_tiles(struct renderer *renderer, const ej_sprite *layer, const struct spot *spot,
                   struct tint tint);

/* draw_rows.c: lists a layer that sorts its rows once for each row in view, with that row, as a
 * spot counts it, in the item's upper half. */
ej_status ej_list_rows(const struct renderer *renderer, struct children *members);

#endif
