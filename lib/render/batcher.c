#include "render/batcher.h"

#include "base/simd.h"

static uint32_t pending_quads(const struct renderer *renderer)
{
    return (uint32_t)(renderer->next - renderer->pending->vertices) / QUAD_CORNERS;
}

static struct batch *last_batch(const struct renderer *renderer)
{
    return renderer->batch_count > 0 ? &renderer->pending->batches[renderer->batch_count - 1]
                                     : NULL;
}

static void close_last_batch(struct renderer *renderer)
{
    struct batch *last = last_batch(renderer);
    if (last)
        last->quad_count = pending_quads(renderer) - last->first_quad;
}

static struct batch *open_batch(struct renderer *renderer, ej_break cause)
{
    const struct batch *last = last_batch(renderer);
    close_last_batch(renderer);
    struct batch *batch = &renderer->pending->batches[renderer->batch_count++];
    batch->state = renderer->state;
    batch->cause = !last ? renderer->flush_cause : last->clears ? EJ_BREAK_OTHER : cause;
    batch->clears = false;
    renderer->binding_count = 0;
    batch->first_quad = pending_quads(renderer);
    batch->first_uniform = batch->slot_count = 0;
    return batch;
}

static bool has_current_state(const struct renderer *renderer, const struct batch *batch)
{
    if (!batch || batch->clears)
        return false;
    return !renderer->state_changed ||
           memcmp(&batch->state, &renderer->state, sizeof batch->state) == 0;
}

static struct texture_slot slot_for(const struct renderer *renderer, ej_texture handle)
{
    const struct texture *texture = renderer_texture(renderer, handle);
    if (!texture || !texture->name)
        return (struct texture_slot){handle, 0, {0, 0}};
    return (struct texture_slot){handle,
                                 texture->name,
                                 {1.0F / (float)(texture->size[0] * texture->step[0]),
                                  1.0F / (float)(texture->size[1] * texture->step[1])}};
}

static uint32_t bind_for_built_in(struct renderer *renderer, ej_texture texture)
{
    struct batch *batch = last_batch(renderer);
    uint32_t slot = EJ_TEXTURE_UNITS;
    if (has_current_state(renderer, batch))
        slot = batch_find_slot(batch, texture);
    if (slot == EJ_TEXTURE_UNITS) {
        batch = open_batch(renderer, EJ_BREAK_TEXTURES);
        slot = 0;
    }
    if (slot == batch->slot_count)
        batch->slots[batch->slot_count++] = slot_for(renderer, texture);
    return slot;
}

/* Loading a texture that was empty flushes nothing, so a slot that found it empty may be stale. */
static bool has_on_unit(const struct renderer *renderer, const struct batch *batch, uint32_t unit,
                        ej_texture texture)
{
    if (unit >= batch->slot_count)
        return texture.id == 0;
    const struct texture_slot *slot = &batch->slots[unit];
    return slot->texture.id == texture.id && (slot->name || !slot_for(renderer, texture).name);
}

static bool has_inputs(const struct renderer *renderer, const struct batch *batch,
                       const float *values, const ej_texture *units)
{
    for (uint32_t unit = 0; unit < EJ_TEXTURE_UNITS; unit++)
        if (!has_on_unit(renderer, batch, unit, units[unit]))
            return false;
    return memcmp(&renderer->pending->uniforms[batch->first_uniform], values,
                  batch->state.program->float_count * sizeof *values) == 0;
}

/* A user's program gets one texture a batch, and a copy of its uniforms as they are now. */
static void bind_for_user(struct renderer *renderer, ej_texture texture)
{
    float *values = &renderer->pending->uniforms[renderer->uniform_count];
    ej_texture units[EJ_TEXTURE_UNITS];
    ej_program_snapshot(renderer, values, units);
    units[0] = texture;

    struct batch *batch = last_batch(renderer);
    if (has_current_state(renderer, batch) && has_inputs(renderer, batch, values, units))
        return;
    const bool same_texture =
        batch && batch->slot_count > 0 && batch->slots[0].texture.id == texture.id;
    batch = open_batch(renderer, same_texture ? EJ_BREAK_UNIFORMS : EJ_BREAK_TEXTURES);
    batch->first_uniform = (uint32_t)renderer->uniform_count;
    renderer->uniform_count += batch->state.program->float_count;
    for (uint32_t unit = 0; unit < EJ_TEXTURE_UNITS; unit++) {
        batch->slots[unit] = slot_for(renderer, units[unit]);
        batch->slot_count = units[unit].id ? unit + 1 : batch->slot_count;
    }
}

static void make_space(struct renderer *renderer)
{
    const struct program *program = renderer->state.program;
    if (renderer->next == renderer->end || renderer->batch_count == MAX_BATCHES ||
        (program && renderer->uniform_count + program->float_count >= MAX_PENDING_FLOATS)) {
        ej_batcher_flush(renderer);
        renderer->flush_cause = EJ_BREAK_FULL;
    }
}

static NEVER_INLINE bool bind_anew(struct renderer *renderer, ej_texture texture)
{
    struct texture *found = renderer_texture(renderer, texture);
    if (!found || !found->name || clip_is_empty(renderer->state.clip))
        return false;
    found->last_frame = renderer->frame;
    make_space(renderer);

    uint32_t slot = 0;
    if (renderer->state.program)
        bind_for_user(renderer, texture);
    else
        slot = bind_for_built_in(renderer, texture);
    renderer->state_changed = false;
    renderer->bound = (struct binding){texture.id,
                                       {found->size[0], found->size[1]},
                                       {found->step[0], found->step[1]},
                                       slot << SLOT_SHIFT};
    if (!renderer->state.program && slot == renderer->binding_count)
        renderer->bindings[renderer->binding_count++] = renderer->bound;
    return true;
}

bool ej_batcher_bind(struct renderer *renderer, ej_texture texture)
{
    const bool can_go_on = !renderer->state_changed && renderer->next != renderer->end;
    for (uint32_t slot = 0; can_go_on && slot < renderer->binding_count; slot++) {
        if (renderer->bindings[slot].texture == texture.id) {
            renderer->bound = renderer->bindings[slot];
            return true;
        }
    }
    return bind_anew(renderer, texture);
}

void ej_batcher_clear(struct renderer *renderer, uint32_t color, bool bars)
{
    make_space(renderer);
    struct batch *batch = open_batch(renderer, EJ_BREAK_OTHER);
    batch->state.program = NULL;
    batch->clears = true;
    batch->clears_bars = bars;
    batch->clear_color = color;
    renderer->bound.texture = NOTHING_BOUND;
}

static uint32_t swap_red_and_blue(uint32_t color)
{
    return (color & 0xff00ff00) | (color >> 16 & 255) | (color & 255) << 16;
}

/* Our own vertex shader makes these conversions; a user's expects them made. */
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

static void project(float *projection, const float *warp, const ej_viewport *viewport,
                    struct point offset, double scale)
{
    static const float corner[4] = {-1, 1, 0, 0};
    const double to_x = 2.0 / viewport->width, to_y = -2.0 / viewport->height;
    for (int row = 0; row < 4; row++) {
        double along_x = warp[row] * to_x, along_y = warp[4 + row] * to_y;
        projection[row] = (float)(along_x * scale);
        projection[4 + row] = (float)(along_y * scale);
        projection[8 + row] = 0;
        projection[12 + row] =
            (float)(along_x * offset.x + along_y * offset.y + warp[12 + row] + corner[row]);
    }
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
    list->frame = renderer->frame;
    list->viewport = &renderer->viewport;
    project(list->projections[0], no_warp, list->viewport, offset, scale);
    project(list->projections[1], renderer->warp, list->viewport, offset, scale);
    count(renderer, list);
    ej_status status = renderer->backend->draw(renderer->backend, list);
    if (status != EJ_OK)
        renderer->failure = status;
}

void ej_batcher_flush(struct renderer *renderer)
{
    if (renderer->batch_count == 0)
        return;
    close_last_batch(renderer);
    struct pending *pending = renderer->pending;
    struct draw_list list = {.batches = pending->batches,
                             .batch_count = renderer->batch_count,
                             .uniforms = pending->uniforms,
                             .vertices = pending->vertices,
                             .quad_count = pending_quads(renderer)};
    for (size_t i = 0; i < list.batch_count; i++)
        if (moves_vertices(&pending->batches[i].state))
            adapt_vertices(renderer, &pending->batches[i]);

    if (!renderer->recording)
        ej_batcher_send(renderer, &list, (struct point){0, 0}, 1);
    else if (renderer->failure == EJ_OK)
        renderer->failure = ej_buffer_append(renderer->recording, &list);

    renderer->next = pending->vertices;
    renderer->batch_count = renderer->uniform_count = renderer->binding_count = 0;
    renderer->bound.texture = NOTHING_BOUND;
}
