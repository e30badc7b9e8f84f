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

static bool flags_light(const struct renderer *renderer)
{
    return renderer->state.blend.source == LIGHT_BLEND.source && !renderer->state.program &&
           !renderer->recording;
}

static struct draw_state state_for_batch(const struct renderer *renderer)
{
    struct draw_state state = renderer->state;
    state.blend = flags_light(renderer) ? DEFAULT_BLEND : plain_blend(state.blend);
    return state;
}

static struct batch *open_batch(struct renderer *renderer, ej_break cause)
{
    const struct batch *last = last_batch(renderer);
    close_last_batch(renderer);
    struct batch *batch = &renderer->pending->batches[renderer->batch_count++];
    batch->state = state_for_batch(renderer);
    batch->cause = !last ? renderer->flush_cause : last->clears ? EJ_BREAK_OTHER : cause;
    batch->clears = batch->has_light = false;
    renderer->binding_count = 0;
    batch->first_quad = pending_quads(renderer);
    batch->first_uniform = batch->slot_count = 0;
    return batch;
}

static bool has_current_state(const struct renderer *renderer, const struct batch *batch)
{
    if (!batch || batch->clears)
        return false;
    if (!renderer->state_changed)
        return true;
    const struct draw_state state = state_for_batch(renderer);
    return memcmp(&batch->state, &state, sizeof state) == 0;
}

const struct content *ej_batcher_source(struct renderer *renderer, ej_texture texture)
{
    const struct texture *found = renderer_texture(renderer, texture);
    if (!found || !found->content.name)
        return NULL;
    if (texture.id == renderer->target.id && !renderer->recording) {
        renderer->failure =
            FAIL(renderer->context, EJ_BAD_ARGUMENT, "a target cannot be drawn into itself");
        return NULL;
    }
    return &found->content;
}

static struct texture_slot slot_for(const struct renderer *renderer, ej_texture handle)
{
    const struct texture *texture = renderer_texture(renderer, handle);
    /* A unit outlasts the program that it was set for, so the target on one is no mistake. */
    if (!texture || !texture->content.name ||
        (handle.id == renderer->target.id && !renderer->recording))
        return (struct texture_slot){.texture = handle};
    const struct content *content = &texture->content;
    return (struct texture_slot){handle,
                                 content->name,
                                 {1.0F / (float)(content->size[0] * content->step[0]),
                                  1.0F / (float)(content->size[1] * content->step[1])},
                                 content->format.straight};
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
    batch->has_light = batch->has_light || renderer->light_bit;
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
    const struct content *found = ej_batcher_source(renderer, texture);
    if (!found || clip_is_empty(renderer->state.clip))
        return false;
    renderer_texture(renderer, texture)->last_frame = renderer->frame;
    renderer->light_bit = flags_light(renderer) ? LIGHT_BIT : 0;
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
    renderer->bound.slot_bits |= renderer->light_bit;
    return true;
}

bool ej_batcher_bind(struct renderer *renderer, ej_texture texture)
{
    const bool can_go_on = !renderer->state_changed && renderer->next != renderer->end;
    for (uint32_t slot = 0; can_go_on && slot < renderer->binding_count; slot++) {
        if (renderer->bindings[slot].texture == texture.id) {
            renderer->bound = renderer->bindings[slot];
            renderer->bound.slot_bits |= renderer->light_bit;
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
    ej_batcher_adapt_vertices(renderer);

    if (!renderer->recording)
        ej_batcher_send(renderer, &list, (struct point){0, 0}, 1);
    else if (renderer->failure == EJ_OK)
        renderer->failure = ej_buffer_append(renderer->recording, &list);

    renderer->next = pending->vertices;
    renderer->batch_count = renderer->uniform_count = renderer->binding_count = 0;
    renderer->bound.texture = NOTHING_BOUND;
}
