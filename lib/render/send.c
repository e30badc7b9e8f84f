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

static int32_t within(int32_t edge, uint32_t side)
{
    return edge < 0 ? 0 : edge < (int32_t)side ? edge : (int32_t)side;
}

static void frame_viewport(struct draw_list *list)
{
    const ej_viewport *view = list->viewport;
    const struct clip whole = {view->pixel_x, view->pixel_y,
                               view->pixel_x + (int32_t)view->pixel_width,
                               view->pixel_y + (int32_t)view->pixel_height};
    const struct clip shown = {within(whole.left, view->framebuffer_width),
                               within(whole.top, view->framebuffer_height),
                               within(whole.right, view->framebuffer_width),
                               within(whole.bottom, view->framebuffer_height)};
    const double across = 1 / greater(shown.right - shown.left, 1);
    const double up = (list->framebuffer ? -1 : 1) / greater(shown.bottom - shown.top, 1);
    list->shown = shown;
    list->framing[0] = (float)(view->pixel_width * across);
    list->framing[1] = (float)(view->pixel_height * up);
    list->framing[2] = (float)((whole.left + whole.right - shown.left - shown.right) * across);
    list->framing[3] = (float)((shown.top + shown.bottom - whole.top - whole.bottom) * up);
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
    for (float *column = projection; column < projection + 16; column += 4)
        for (int axis = 0; axis < 2; axis++)
            column[axis] = column[axis] * list->framing[axis] + column[3] * list->framing[2 + axis];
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
    frame_viewport(list);
    project(list->projections[0], no_warp, list, offset, scale);
    project(list->projections[1], renderer->warp, list, offset, scale);
    count(renderer, list);
    ej_status status = renderer->backend->draw(renderer->backend, list);
    if (status != EJ_OK)
        renderer->failure = status;
}
