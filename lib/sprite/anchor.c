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

ej_status ej_anchor_set_particles(ej_sprite *anchor, const ej_particles *particles,
                                  const ej_sprite *picture)
{
    TRY(ej_sprite_expect(anchor, EJ_SPRITE_ANCHOR, "particles"));
    if (particles && (!picture || !entry_has_quads(entry_of(picture))))
        return FAIL(context_of(anchor), EJ_BAD_ARGUMENT,
                    "particles are drawn as a picture or a polygon");
    TRY(ej_sprite_need_usual_room(anchor));
    struct anchor_state *state = anchor_of(anchor);
    state->particles = particles;
    state->package = particles ? picture->package : NULL;
    state->picture = particles ? picture->entry : 0;
    return EJ_OK;
}
