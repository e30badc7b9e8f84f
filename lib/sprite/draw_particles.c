#include "particle/system.h"
#include "render/writer.h"
#include "sprite/draw.h"

static bool origins_in_view(const struct particle_poses *poses, uint32_t count,
                            const struct box *view)
{
    const float left = (float)view->left, top = (float)view->top;
    const float right = (float)view->right, bottom = (float)view->bottom;
    /* Over the whole block and without branches, so that the compiler takes many at a time. */
    int outside = 0;
    for (int i = 0; i < POSE_BLOCK; i++)
        outside |= (i < (int)count) & !((poses->x[i] > left) & (poses->x[i] < right) &
                                        (poses->y[i] > top) & (poses->y[i] < bottom));
    return !outside;
}

static ALWAYS_INLINE struct affine affine_of_pose(const struct particle_poses *poses, uint32_t i)
{
    return (struct affine){{poses->a[i], poses->b[i], poses->c[i], poses->d[i]},
                           {poses->x[i], poses->y[i], poses->x[i], poses->y[i]}};
}

static ALWAYS_INLINE struct flat_quad in_pixels(const struct pack_quad *quad)
{
    struct flat_quad flat = flat_quad_of(quad);
    for (int i = 0; i < QUAD_CORNERS; i++) {
        flat.x[i] /= EJ_MATRIX_PIXEL;
        flat.y[i] /= EJ_MATRIX_PIXEL;
    }
    return flat;
}

/* The usual case: one quad each, nothing to cull, and room in the batch. Otherwise false. */
HOT_LOOP static bool draw_block_at_once(struct renderer *renderer, struct particle_look look,
                                        const struct particle_poses *poses, uint32_t count,
                                        uint32_t additive)
{
    const struct span quads = look.package->pack.entries[look.picture].items;
    const struct pack_quad *quad = &look.package->pack.quads[quads.first];
    struct writer writer = open_writer(renderer);
    if (quads.count != 1 || !origins_in_view(poses, count, &renderer->visible) ||
        !writer_bind(&writer, look.package->textures[quad->texture]) ||
        (size_t)(writer.end - writer.next) < (size_t)count * QUAD_CORNERS)
        return false;
    const struct flat_quad flat = in_pixels(quad);
    for (uint32_t i = 0; i < count; i++, writer.next += QUAD_CORNERS) {
        const struct affine at = affine_of_pose(poses, i);
        FASTEST(write_quad)
        (writer.next, &flat, &at, &writer.bound, (struct tint){poses->color[i], additive});
    }
    close_writer(&writer);
    return true;
}

static void draw_block(struct renderer *renderer, struct particle_look look,
                       const struct particle_poses *poses, uint32_t count, uint32_t additive)
{
    const struct pack_entry *picture = &look.package->pack.entries[look.picture];
    const struct pack_quad *quads = &look.package->pack.quads[picture->items.first];
    struct writer writer = open_writer(renderer);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_in_view(&renderer->visible, (struct point){poses->x[i], poses->y[i]})) {
            const ej_transform exact = pose_transform(poses, i);
            if (!ej_reaches_view(renderer, picture, &exact))
                continue;
        }
        const struct affine at = affine_of_pose(poses, i);
        for (uint32_t j = 0; j < picture->items.count; j++) {
            const struct flat_quad flat = in_pixels(&quads[j]);
            writer_put(&writer, look.package->textures[quads[j].texture], &flat, &at,
                       (struct tint){poses->color[i], additive});
        }
    }
    close_writer(&writer);
}

void ej_draw_particles(struct renderer *renderer, const ej_particles *particles,
                       struct particle_look look, const ej_transform *outer, struct tint tint,
                       bool keeps_blend)
{
    const uint64_t quads = look.package->pack.entries[look.picture].items.count;
    if (!may_walk(renderer->context, particles->count * (quads > 0 ? quads : 1)))
        return;
    const ej_blend former = renderer->state.blend, own = particles->options.blend;
    if (!keeps_blend || memcmp(&own, &DEFAULT_BLEND, sizeof own) != 0)
        ej_renderer_set_blend(renderer, own);
    struct particle_poses poses;
    if (particles->count < POSE_BLOCK)
        poses = (struct particle_poses){0};
    for (uint32_t first = 0, count; first < particles->count; first += count) {
        count = ej_particles_pose(particles, first, outer, &poses);
        for (uint32_t i = 0; tint.color != COLOR_WHITE && i < count; i++)
            poses.color[i] = color_multiply(poses.color[i], tint.color);
        if (!draw_block_at_once(renderer, look, &poses, count, tint.additive))
            draw_block(renderer, look, &poses, count, tint.additive);
    }
    ej_renderer_set_blend(renderer, former);
}
