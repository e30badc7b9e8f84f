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
    const struct part_list parts =
        parts_in(pack, &pack->actions[entry->actions.first + action], frames->own);
    for (const struct pack_part *part = parts.first; part != parts.first + parts.count; part++) {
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

static inline void draw_tree(struct renderer *renderer, const ej_sprite *sprite,
                             const struct pack_entry *entry, const struct affine *at,
                             struct tint tint)
{
    if (sprite->type == EJ_SPRITE_ANIMATION) {
        const struct affine kept = *at;
        draw_animation(renderer, sprite->package, entry, sprite->action, &sprite->frames, &kept,
                       tint);
    } else {
        draw_quads(renderer, sprite->package, entry, at, tint);
    }
}

void ej_draw_simple(struct renderer *renderer, const ej_sprite *sprite,
                    const ej_transform *transform, struct tint tint)
{
    const struct affine at = affine_of(transform);
    draw_tree(renderer, sprite, entry_of(sprite), &at, tint);
}

/* For the few whose origin is out of view. */
static bool reaches_view(struct renderer *renderer, const struct pack_entry *entry,
                         const ej_transform *transform)
{
    const struct box own = entry_bounds(entry), box = transform_box(transform, &own);
    const bool reaches = boxes_overlap(&box, &renderer->visible);
    renderer->stats.culled += !reaches;
    return reaches;
}

static inline bool is_plain(const ej_sprite *member, const struct pack_entry *entry)
{
    return !member->room && member->program == EJ_PROGRAM_NONE && entry->flags & ENTRY_SIMPLE &&
           entry->summary.weight <= LIGHT_WEIGHT &&
           (member->type == EJ_SPRITE_ANIMATION || entry_has_quads(entry));
}

uint32_t ej_draw_members(struct renderer *renderer, const struct children *members, uint32_t first,
                         struct tint tint)
{
    const ej_sprite *group = members->parent;
    const struct stage *stage = stage_of(renderer->context);
    struct group_state *state = group_of(group);
    const ej_transform outer = members->spot->transform;
    const struct affine outer_affine = affine_of(&outer);
    const struct box visible = renderer->visible;

    for (uint32_t i = first; i < members->count; i++) {
        ej_sprite *member = state->slots[listed_slot(stage, &members->members, i)];
        if (member == group)
            continue;
        note_visit(state, member);
        if (!(member->flags & EJ_FLAG_VISIBLE))
            continue;
        const struct pack_entry *entry = entry_of(member);
        if (!is_plain(member, entry))
            return i;

        /* The position alone needs double precision, to keep a distant world steady. */
        const double pixel = 1.0 / EJ_MATRIX_PIXEL;
        const struct point origin =
            transform_point(&outer, member->matrix.x * pixel, member->matrix.y * pixel);
        if (!box_has_point(&visible, origin)) {
            const ej_transform exact = matrix_then(&member->matrix, &members->spot->transform);
            if (!reaches_view(renderer, entry, &exact))
                continue;
        }
        struct affine at;
        FASTEST(affine_after)(&at, &member->matrix, &outer_affine);
        at.position[0] = at.position[2] = (float)origin.x;
        at.position[1] = at.position[3] = (float)origin.y;
        draw_tree(renderer, member, entry, &at, tint_combine(member->tint, tint));
    }
    return members->count;
}

static void draw_poses(struct renderer *renderer, struct particle_look look,
                       const struct particle_poses *poses, uint32_t count, struct tint tint)
{
    const float pixel = 1.0F / EJ_MATRIX_PIXEL;
    const struct pack_entry *picture = &look.package->pack.entries[look.picture];
    const struct box visible = renderer->visible;
    for (uint32_t i = 0; i < count; i++) {
        if (!box_has_point(&visible, (struct point){poses->x[i], poses->y[i]})) {
            const ej_transform exact = pose_transform(poses, i);
            if (!reaches_view(renderer, picture, &exact))
                continue;
        }
        const struct affine at = {
            {poses->a[i] * pixel, poses->b[i] * pixel, poses->c[i] * pixel, poses->d[i] * pixel},
            {poses->x[i], poses->y[i], poses->x[i], poses->y[i]}};
        draw_quads(renderer, look.package, picture, &at,
                   (struct tint){color_multiply(poses->color[i], tint.color), tint.additive});
    }
}

void ej_draw_particles(struct renderer *renderer, const ej_particles *particles,
                       struct particle_look look, const ej_transform *outer, struct tint tint)
{
    const ej_blend former = renderer->state.blend;
    ej_renderer_set_blend(renderer, particles->options.blend);
    struct particle_poses poses;
    for (uint32_t first = 0, count; first < particles->count; first += count) {
        count = ej_particles_pose(particles, first, outer, &poses);
        draw_poses(renderer, look, &poses, count, tint);
    }
    ej_renderer_set_blend(renderer, former);
}
