/* What an anchor remembers and carries. */
#include "sprite/sprite.h"

ej_status ej_anchor_get_matrix(const ej_sprite *anchor, ej_matrix *matrix)
{
    TRY(ej_sprite_expect(anchor, EJ_SPRITE_ANCHOR, "a world_matrix"));
    *matrix =
        anchor->room && anchor_of(anchor)->was_drawn ? anchor_of(anchor)->world : IDENTITY_MATRIX;
    return EJ_OK;
}

ej_status ej_anchor_set_matrix(ej_sprite *anchor, const ej_matrix *matrix)
{
    TRY(ej_sprite_expect(anchor, EJ_SPRITE_ANCHOR, "a world_matrix"));
    TRY(ej_sprite_need_usual_room(anchor));
    anchor_of(anchor)->world = *matrix;
    anchor_of(anchor)->was_drawn = true;
    return EJ_OK;
}

ej_status ej_particle_look_of(ej_context *context, const ej_sprite *picture,
                              struct particle_look *look)
{
    if (!picture || !entry_has_quads(entry_of(picture)))
        return FAIL(context, EJ_BAD_ARGUMENT, "particles are drawn as a picture or a polygon");
    *look = (struct particle_look){picture->package, picture->entry};
    return EJ_OK;
}

ej_status ej_anchor_set_particles(ej_sprite *anchor, const ej_particles *particles,
                                  const ej_sprite *picture)
{
    struct particle_look look = {0};
    TRY(ej_sprite_expect(anchor, EJ_SPRITE_ANCHOR, "particles"));
    if (particles)
        TRY(ej_particle_look_of(context_of(anchor), picture, &look));
    TRY(ej_sprite_need_usual_room(anchor));
    anchor_of(anchor)->particles = particles;
    anchor_of(anchor)->look = look;
    return EJ_OK;
}
