/* Pictures that are drawn in double precision. */
#include "render/batcher.h"
#include "sprite/cut.h"
#include "sprite/draw.h"

void ej_draw_quads_exactly(struct renderer *renderer, const ej_sprite *picture,
                           const ej_transform *transform, struct tint tint)
{
    for (uint32_t i = 0; i < entry_of(picture)->items.count; i++) {
        const struct pack_quad *quad = &quads_of(picture)[i];
        struct vertex *to = batcher_next_quad(renderer, picture->package->textures[quad->texture]);
        for (int corner = 0; to && corner < QUAD_CORNERS; corner++) {
            const struct point own = quad_corner(quad, corner);
            const uint16_t *texel = &quad->texels[2 * (size_t)corner];
            to[corner] = batcher_vertex(renderer, transform_point(transform, own.x, own.y),
                                        (struct point){texel[0], texel[1]}, tint);
        }
    }
}

struct painter {
    struct renderer *renderer;
    const ej_package *package;
    const ej_transform *transform;
    struct tint tint;
};

/* Half a step is added, so that the texel is rounded and not truncated. */
static struct vertex vertex_of(const struct painter *painter, const struct corner *corner)
{
    const uint16_t *step = painter->renderer->bound.step;
    return batcher_vertex(
        painter->renderer, transform_point(painter->transform, corner->at.x, corner->at.y),
        (struct point){corner->texel.x + 0.5 / step[0], corner->texel.y + 0.5 / step[1]},
        painter->tint);
}

static void paint_piece(void *user, const struct piece *piece)
{
    const struct painter *painter = user;
    for (int second = 1; second + 1 < piece->count; second += 2) {
        const int corners[] = {0, second, second + 1,
                               second + 2 < piece->count ? second + 2 : second + 1};
        struct vertex *to =
            batcher_next_quad(painter->renderer, painter->package->textures[piece->texture]);
        for (int i = 0; to && i < QUAD_CORNERS; i++)
            to[i] = vertex_of(painter, &piece->corners[corners[i]]);
    }
}

void ej_draw_cut(struct renderer *renderer, const ej_sprite *picture, const ej_transform *transform,
                 struct tint tint)
{
    const struct box own = ej_picture_resized_box(picture), box = transform_box(transform, &own);
    if (boxes_overlap(&box, &renderer->visible))
        ej_picture_cut(picture, paint_piece,
                       &(struct painter){renderer, picture->package, transform, tint});
    else
        renderer->stats.culled++;
}
