#include "sprite/draw.h"

#include "particle/system.h"
#include "render/batcher.h"

static inline void draw_quads(struct renderer *renderer, const ej_package *package,
                              const struct pack_entry *entry, const struct affine *at,
                              struct tint tint)
{
    const struct pack_quad *quad = &package->pack.quads[entry->items.first];
    for (const struct pack_quad *end = quad + entry->items.count; quad != end; quad++) {
        struct vertex *vertices = batcher_next_quad(renderer, package->textures[quad->texture]);
        if (vertices)
            FASTEST(write_quad)(vertices, quad, at, &renderer->bound, tint);
    }
}

static void draw_animation(struct renderer *renderer, const ej_package *package,
                           const struct pack_entry *entry, uint32_t action,
                           const struct frames *frames, const struct affine *at, struct tint tint)
{
    const ej_pack *pack = &package->pack;
    const struct pack_component *components = entry_component(pack, entry, 0);
    const struct part_list parts = parts_in(pack, entry, action, frames->own);
    for (const struct pack_part *part = parts.first; part != parts.end; part++) {
        const struct pack_component *component = &components[part->component];
        const struct pack_entry *child = &pack->entries[component->entry];
        const struct tint inner_tint =
            part->tint ? tint_combine(pack->tints[part->tint], tint) : tint;
        struct affine inner;
        FASTEST(affine_after)(&inner, &part->matrix, at);
        if (entry_has_quads(child)) {
            draw_quads(renderer, package, child, &inner, inner_tint);
        } else if (child->type == EJ_SPRITE_ANIMATION) {
            const struct frames below = frames_below(frames, component);
            const struct affine kept = inner; /* so that `inner` can stay in registers */
            draw_animation(renderer, package, child, 0, &below, &kept, inner_tint);
        }
    }
}

void ej_draw_simple(struct renderer *renderer, const ej_sprite *sprite,
                    const ej_transform *transform, struct tint tint)
{
    const struct affine at = affine_of(transform);
    if (sprite->type == EJ_SPRITE_ANIMATION)
        draw_animation(renderer, sprite->package, entry_of(sprite), sprite->action, &sprite->frames,
                       &at, tint);
    else
        draw_quads(renderer, sprite->package, entry_of(sprite), &at, tint);
}

static void draw_poses(struct renderer *renderer, const struct anchor_state *anchor,
                       const struct particle_poses *poses, uint32_t count)
{
    const float pixel = 1.0F / EJ_MATRIX_PIXEL;
    const struct pack_entry *picture = &anchor->package->pack.entries[anchor->picture];
    for (uint32_t i = 0; i < count; i++) {
        const struct affine at = {
            {poses->a[i] * pixel, poses->b[i] * pixel, poses->c[i] * pixel, poses->d[i] * pixel},
            {poses->x[i], poses->y[i], poses->x[i], poses->y[i]}};
        draw_quads(renderer, anchor->package, picture, &at, (struct tint){poses->color[i], 0});
    }
}

void ej_draw_particles(struct renderer *renderer, const struct anchor_state *anchor)
{
    const ej_particles *particles = anchor->particles;
    ej_transform outer = particles->options.left_behind ? IDENTITY_TRANSFORM : particles->emitter;
    outer.x -= renderer->origin.x;
    outer.y -= renderer->origin.y;

    const ej_blend former = renderer->state.blend;
    ej_renderer_set_blend(renderer, particles->options.blend);
    for (uint32_t first = 0; first < particles->count; first += POSE_BLOCK) {
        const uint32_t left = particles->count - first,
                       count = left < POSE_BLOCK ? left : POSE_BLOCK;
        struct particle_poses poses;
        FASTEST(ej_particles_pose)(particles, first, count, particles->edge, &outer, &poses);
        draw_poses(renderer, anchor, &poses, count);
    }
    ej_renderer_set_blend(renderer, former);
}
