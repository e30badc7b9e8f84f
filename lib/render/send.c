/* The last steps of a draw list on its way to the back end. */
#include "render/batcher.h"

static uint32_t swap_red_and_blue(uint32_t color)
{
    return (color & 0xff00ff00) | (color >> 16 & 255) | (color & 255) << 16;
}

static void adapt_vertices(const struct renderer *renderer, const struct batch *batch)
{
    const double to_x = 2.0 / renderer->viewport.width, to_y = -2.0 / renderer->viewport.height;
    const float *scale = batch->slots[0].scale;
    struct vertex *vertex = &renderer->pending->vertices[(size_t)batch->first_quad * QUAD_CORNERS];
    for (size_t i = 0; i < (size_t)batch->quad_count * QUAD_CORNERS; i++, vertex++) {
        *vertex = (struct vertex){
            (float)(vertex->x * to_x),
            (float)(vertex->y * to_y),
            (uint16_t)lrintf((float)vertex->u * scale[0] * UINT16_MAX),
            (uint16_t)lrintf((float)vertex->v * scale[1] * UINT16_MAX),
            swap_red_and_blue(vertex->color),
            swap_red_and_blue(vertex->additive),
        };
    }
}

void ej_batcher_adapt_vertices(const struct renderer *renderer)
{
    for (size_t i = 0; i < renderer->batch_count; i++)
        if (moves_vertices(&renderer->pending->batches[i].state))
            adapt_vertices(renderer, &renderer->pending->batches[i]);
}

static void project(float *projection, const float *warp, const struct draw_list *list,
                    struct point offset, double scale)
{
    static const float corner[4] = {-1, 1, 0, 0};
    const ej_viewport *viewport = list->viewport;
    const double to_x = 2.0 / viewport->width, to_y = -2.0 / viewport->height;
    for (int row = 0; row < 4; row++) {
        double along_x = warp[row] * to_x, along_y = warp[4 + row] * to_y;
        projection[row] = (float)(along_x * scale);
        projection[4 + row] = (float)(along_y * scale);
        projection[8 + row] = 0;
        projection[12 + row] =
            (float)(along_x * offset.x + along_y * offset.y + warp[12 + row] + corner[row]);
    }
    for (int column = 0; list->framebuffer && column < 4; column++)
        projection[column * 4 + 1] *= -1;
}

static ej_break cause_of_break(const struct draw_state *before, const struct batch *batch)
{
    const struct draw_state *state = &batch->state;
    if (state->program != before->program || state->effect != before->effect)
        return EJ_BREAK_PROGRAM;
    if (memcmp(&state->blend, &before->blend, sizeof state->blend) != 0)
        return EJ_BREAK_BLEND;
    if (memcmp(&state->clip, &before->clip, sizeof state->clip) != 0)
        return EJ_BREAK_CLIP;
    return state->warped != before->warped ? EJ_BREAK_OTHER : batch->cause;
}

static void count(struct renderer *renderer, const struct draw_list *list)
{
    ej_frame_stats *stats = &renderer->stats;
    stats->bytes_uploaded += list->quad_count * QUAD_CORNERS * sizeof(struct vertex);
    for (const struct batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++) {
        if (batch->clears)
            continue;
        if (stats->draw_calls++ > 0)
            stats->breaks[cause_of_break(&renderer->last_drawn, batch)]++;
        stats->quads += batch->quad_count;
        renderer->last_drawn = batch->state;
    }
    renderer->flush_cause = EJ_BREAK_OTHER;
}

void ej_batcher_send(struct renderer *renderer, struct draw_list *list, struct point offset,
                     double scale)
{
    static const float no_warp[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    list->framebuffer = renderer_framebuffer(renderer, renderer->target);
    if (renderer->target.id && !list->framebuffer)
        return; /* it was emptied while open */
    list->frame = renderer->frame;
    list->viewport = &renderer->viewport;
    project(list->projections[0], no_warp, list, offset, scale);
    project(list->projections[1], renderer->warp, list, offset, scale);
    count(renderer, list);
    ej_status status = renderer->backend->draw(renderer->backend, list);
    if (status != EJ_OK)
        renderer->failure = status;
}
