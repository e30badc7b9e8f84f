#include "sprite/emitter.h"

/* From the emitter to the space in which it leaves particles behind. */
static ej_transform birth_transform(const ej_sprite *emitter)
{
    const ej_transform above = ej_sprite_transform_up(emitter, true);
    return own_then(emitter, &above);
}

ej_transform ej_emitter_outer(const ej_sprite *emitter, const struct spot *spot)
{
    if (!system_of(emitter_of(emitter))->options.left_behind)
        return spot->transform;
    if (spot->space)
        return *spot->space;
    const ej_transform birth = birth_transform(emitter), back = transform_inverse(&birth);
    return transform_multiply(&back, &spot->transform);
}

ej_status ej_emitter_place(void *memory, ej_context *context)
{
    return ej_sprite_place_stock(memory, context, STOCK_EMITTER);
}

ej_status ej_emitter_set_up(ej_sprite *emitter, const ej_emitter_options *options)
{
    ej_context *context = context_of(emitter);
    ej_emitter_options chosen;
    struct particle_look look;
    size_t size;
    ej_read_options(&chosen, sizeof chosen, options);
    TRY(ej_sprite_expect(emitter, EJ_SPRITE_EMITTER, "particles of its own"));
    if (!chosen.particles || emitter_of(emitter))
        return FAIL(context, EJ_BAD_ARGUMENT,
                    "an emitter is set up once, with options for particles");
    TRY(ej_particle_look_of(context, chosen.picture, &look));
    TRY(ej_particles_size(context, chosen.particles, &size));
    TRY(ej_sprite_need_room(emitter, sizeof(struct emitter_state) + size));
    struct player *player;
    if (!chosen.idle)
        TRY(ej_sprite_activate(emitter, &player));

    emitter->flags |= FLAG_SET_UP;
    struct emitter_state *state = (struct emitter_state *)emitter->room->contents;
    *state = (struct emitter_state){look, chosen.reports_end, chosen.removes_itself};
    ej_particles *particles = system_of(state);
    const struct box bounds = entry_bounds(&look.package->pack.entries[look.picture]);
    ej_particles_place(particles, context, chosen.particles);
    particles->edge =
        (float)greater(greater(bounds.right - bounds.left, bounds.bottom - bounds.top), 0);
    particles->emitting = !chosen.idle;
    return EJ_OK;
}

ej_status ej_emitter_new(ej_context *context, const ej_emitter_options *options,
                         ej_sprite **emitter)
{
    ej_sprite placed, *made;
    TRY(ej_emitter_place(&placed, context));
    TRY(ej_sprite_own(&placed, &made));
    return ej_sprite_hand_over(made, ej_emitter_set_up(made, options), emitter);
}

static ej_status find_system(const ej_sprite *emitter, ej_particles **particles)
{
    TRY(ej_sprite_expect(emitter, EJ_SPRITE_EMITTER, "particles of its own"));
    if (!emitter_of(emitter))
        return FAIL(context_of(emitter), EJ_BAD_ARGUMENT, "the emitter has not been set up");
    *particles = system_of(emitter_of(emitter));
    return EJ_OK;
}

ej_status ej_emitter_get_particles(const ej_sprite *emitter, const ej_particles **particles)
{
    ej_particles *found;
    TRY(find_system(emitter, &found));
    *particles = found;
    return EJ_OK;
}

static ej_status wake(ej_sprite *emitter, ej_particles **particles)
{
    struct player *player;
    TRY(find_system(emitter, particles));
    return ej_sprite_activate(emitter, &player);
}

ej_status ej_emitter_restart(ej_sprite *emitter)
{
    ej_particles *particles;
    TRY(wake(emitter, &particles));
    ej_sprite_set_paused(emitter, false);
    ej_particles_reset(particles);
    return EJ_OK;
}

ej_status ej_emitter_set_emitting(ej_sprite *emitter, bool on)
{
    ej_particles *particles;
    TRY(on ? wake(emitter, &particles) : find_system(emitter, &particles));
    if (on && !particles->emitting)
        particles->elapsed = particles->owed = 0;
    particles->emitting = on;
    return EJ_OK;
}

ej_status ej_emitter_burst(ej_sprite *emitter, uint32_t count)
{
    ej_particles *particles;
    TRY(wake(emitter, &particles));
    const ej_transform birth = birth_transform(emitter);
    ej_particles_burst(particles, count, &birth);
    return EJ_OK;
}

void ej_emitter_empty(ej_sprite *emitter)
{
    struct emitter_state *state = emitter_of(emitter);
    if (state) {
        system_of(state)->count = 0;
        system_of(state)->emitting = false;
    }
}

ej_status ej_emitter_step(ej_sprite *emitter, double seconds)
{
    struct emitter_state *state = emitter_of(emitter);
    ej_particles *particles = system_of(state);
    const ej_transform birth =
        particles->options.left_behind ? birth_transform(emitter) : IDENTITY_TRANSFORM;
    if (ej_particles_advance(particles, (float)seconds, &birth))
        return EJ_OK;
    if (state->reports_end)
        TRY(ej_sprite_report(emitter, EJ_EVENT_END, 0));
    ej_sprite_deactivate(emitter);
    if (!state->removes_itself || !emitter->parent || emitter->parent->type != EJ_SPRITE_GROUP)
        return EJ_OK;
    ej_sprite_leave_parent(emitter);
    if (!state->reports_end)
        ej_sprite_free(emitter);
    return EJ_OK;
}

struct box ej_emitter_box(const ej_sprite *emitter, const struct spot *spot,
                          const struct point *point)
{
    struct box total = EMPTY_BOX;
    struct emitter_state *state = emitter_of(emitter);
    if (!state || !may_walk(context_of(emitter), system_of(state)->count))
        return total;
    const ej_particles *particles = system_of(state);
    const struct box own = entry_bounds(&state->look.package->pack.entries[state->look.picture]);
    const ej_transform outer = ej_emitter_outer(emitter, spot);
    struct particle_poses poses;
    for (uint32_t first = 0, count; first < particles->count && !box_is_empty(&own);
         first += count) {
        count = ej_particles_pose(particles, first, &outer, &poses);
        for (uint32_t i = 0; i < count; i++) {
            const ej_transform transform = pose_transform(&poses, i);
            const struct box box = transform_box(&transform, &own);
            if (!point || box_has_point(&box, *point))
                total = box_union(total, box);
        }
    }
    return total;
}
