/* Fans of triangles, and the warp that plain ones and text may be drawn through. */
#include "ejoy2d/shape.h"
#include "render/batcher.h"

void ej_renderer_use_warp(struct renderer *renderer, bool on)
{
    if (!renderer->has_warp)
        return;
    renderer->state.warped = on;
    ej_renderer_state_changed(renderer);
}

ej_status ej_shape_set_warp(ej_context *context, const float *matrix)
{
    struct renderer *renderer;
    TRY(ej_renderer_open(context, &renderer));
    if (renderer->has_warp)
        ej_batcher_flush(renderer);
    renderer->has_warp = matrix;
    if (matrix)
        memcpy(renderer->warp, matrix, sizeof renderer->warp);
    return batcher_take_failure(renderer);
}

static void draw_fan(struct renderer *renderer, ej_texture texture, const ej_shape_point *points,
                     size_t count, struct tint tint)
{
    for (size_t second = 1; second + 1 < count; second += 2) {
        const size_t corners[] = {0, second, second + 1,
                                  second + 2 < count ? second + 2 : second + 1};
        struct vertex *quad = batcher_next_quad(renderer, texture);
        for (int i = 0; quad && i < QUAD_CORNERS; i++) {
            const ej_shape_point *point = &points[corners[i]];
            quad[i] = batcher_vertex(renderer, (struct point){point->x, point->y},
                                     (struct point){point->u, point->v}, tint);
        }
    }
}

ej_status ej_shape_fill(ej_context *context, const ej_shape_point *points, size_t count,
                        uint32_t color)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    renderer_use_program(renderer, EJ_PROGRAM_NONE, NULL);
    ej_renderer_use_warp(renderer, true);
    draw_fan(renderer, renderer->white, points, count, (struct tint){color, 0});
    ej_renderer_use_warp(renderer, false);
    return batcher_take_failure(renderer);
}

ej_status ej_shape_draw(ej_context *context, ej_texture texture, const ej_shape_point *points,
                        size_t count, uint32_t color, uint32_t additive)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    renderer_use_program(renderer, EJ_PROGRAM_NORMAL, NULL);
    draw_fan(renderer, texture, points, count, (struct tint){color, additive & COLOR_RGB_MASK});
    return batcher_take_failure(renderer);
}
