#include "render/batcher.h"

/* In a recorded batch: use the blend that is current when the buffer is drawn. */
#define INHERITED_BLEND ((ej_blend){UINT32_MAX, UINT32_MAX})

struct ej_buffer {
    struct renderer *renderer;
    ej_buffer *next;
    bool freed; /* and waiting for a time when GL is sure to be current */

    struct point origin; /* of the vertices */
    ARRAY(struct vertex) vertices;
    ARRAY(struct batch) batches; /* each pins its textures */
    uint32_t name;               /* the back end's; 0 before the first upload */
    size_t uploaded_vertices;

    /* While recording: what to restore afterwards, and what to fall back to. */
    struct draw_state outer_state;
    size_t vertices_before, batches_before;
    struct batch last_before;
};

ej_status ej_buffer_new(ej_context *context, ej_buffer **buffer)
{
    struct renderer *renderer;
    TRY(ej_renderer_open(context, &renderer));
    ej_buffer *made = ej_allocate(context, sizeof *made);
    if (!made)
        return EJ_NO_MEMORY;
    *made = (ej_buffer){.renderer = renderer, .next = renderer->buffers};
    *buffer = renderer->buffers = made;
    return EJ_OK;
}

static void pin(const ej_buffer *buffer, ej_texture handle, int change)
{
    struct texture *texture = renderer_texture(buffer->renderer, handle);
    if (texture)
        texture->pins += (uint32_t)change;
}

static void unpin_slots(const ej_buffer *buffer, const struct batch *batch, uint32_t first_slot)
{
    for (uint32_t slot = first_slot; slot < batch->slot_count; slot++)
        pin(buffer, batch->slots[slot].texture, -1);
}

static void drop_batches(ej_buffer *buffer, size_t kept)
{
    for (; buffer->batches.count > kept; buffer->batches.count--)
        unpin_slots(buffer, ARRAY_LAST(buffer->batches), 0);
}

void ej_buffer_free(ej_buffer *buffer)
{
    if (!buffer)
        return;
    drop_batches(buffer, 0);
    ARRAY_FREE(buffer->renderer->context, buffer->vertices);
    ARRAY_FREE(buffer->renderer->context, buffer->batches);
    buffer->freed = true;
}

void ej_buffers_collect(struct renderer *renderer, bool all)
{
    for (ej_buffer **link = &renderer->buffers; *link;) {
        ej_buffer *buffer = *link;
        if (all && !buffer->freed)
            ej_buffer_free(buffer);
        if (!buffer->freed) {
            link = &buffer->next;
            continue;
        }
        *link = buffer->next;
        if (buffer->name)
            renderer->backend->delete_buffer(renderer->backend, buffer->name);
        ej_release(renderer->context, buffer, sizeof *buffer);
    }
}

void ej_buffers_leave_device(struct renderer *renderer)
{
    for (ej_buffer *buffer = renderer->buffers; buffer; buffer = buffer->next) {
        if (buffer->name)
            renderer->backend->delete_buffer(renderer->backend, buffer->name);
        buffer->name = 0;
        buffer->uploaded_vertices = 0;
    }
}

ej_status ej_buffer_begin_recording(ej_buffer *buffer, struct point near)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(buffer->renderer->context, &renderer));
    ej_batcher_flush(renderer);
    TRY(batcher_take_failure(renderer));
    ej_renderer_switch_program(renderer, EJ_PROGRAM_NONE, NULL);

    if (buffer->batches.count == 0)
        buffer->origin = (struct point){floor(near.x), floor(near.y)};
    else
        buffer->last_before = *ARRAY_LAST(buffer->batches);
    buffer->vertices_before = buffer->vertices.count;
    buffer->batches_before = buffer->batches.count;
    buffer->outer_state = renderer->state;

    renderer->recording = buffer;
    renderer->origin = buffer->origin;
    renderer->state = (struct draw_state){.blend = INHERITED_BLEND, .clip = NO_CLIP};
    ej_renderer_state_changed(renderer);
    return EJ_OK;
}

static void roll_back(ej_buffer *buffer)
{
    buffer->vertices.count = buffer->vertices_before;
    drop_batches(buffer, buffer->batches_before);
    if (buffer->batches.count > 0) {
        unpin_slots(buffer, ARRAY_LAST(buffer->batches), buffer->last_before.slot_count);
        *ARRAY_LAST(buffer->batches) = buffer->last_before;
    }
}

ej_status ej_buffer_end_recording(ej_buffer *buffer, ej_status status)
{
    struct renderer *renderer = buffer->renderer;
    ej_batcher_flush(renderer);
    ej_status failure = batcher_take_failure(renderer);
    status = status != EJ_OK ? status : failure;
    if (status != EJ_OK)
        roll_back(buffer);
    renderer->recording = NULL;
    renderer->origin = (struct point){0, 0};
    renderer->state = buffer->outer_state;
    ej_renderer_state_changed(renderer);
    return status;
}

static bool can_extend(const struct batch *batch, const struct draw_state *state,
                       const struct texture_slot *texture)
{
    uint32_t slot = batch_find_slot(batch, texture->texture);
    if (slot == EJ_TEXTURE_UNITS || batch->quad_count == MAX_BATCH_QUADS ||
        memcmp(&batch->state, state, sizeof *state) != 0)
        return false;
    /* The texture may have been replaced with one of another size. */
    const float *scale = batch->slots[slot].scale;
    return slot == batch->slot_count ||
           (scale[0] == texture->scale[0] && scale[1] == texture->scale[1]);
}

/* Each sprite is recorded on its own, so its quads are slotted anew to share the last batch. */
static ej_status append_quad(ej_buffer *buffer, const struct batch *from, const struct vertex *quad)
{
    const struct texture_slot *texture = &from->slots[quad->additive >> SLOT_SHIFT];
    const uint32_t quads = (uint32_t)(buffer->vertices.count / QUAD_CORNERS);
    if (buffer->batches.count == 0 ||
        !can_extend(ARRAY_LAST(buffer->batches), &from->state, texture))
        TRY(ARRAY_PUSH(
            buffer->renderer->context, buffer->batches,
            (struct batch){.cause = EJ_BREAK_OTHER, .state = from->state, .first_quad = quads}));

    struct batch *batch = ARRAY_LAST(buffer->batches);
    const uint32_t slot = batch_find_slot(batch, texture->texture);
    if (slot == batch->slot_count) {
        batch->slots[batch->slot_count++] = *texture;
        pin(buffer, texture->texture, 1);
    }
    for (int corner = 0; corner < QUAD_CORNERS; corner++) {
        struct vertex *vertex = &buffer->vertices.items[buffer->vertices.count++];
        *vertex = quad[corner];
        vertex->additive = (vertex->additive & COLOR_RGB_MASK) | slot << SLOT_SHIFT;
    }
    batch->quad_count++;
    return EJ_OK;
}

ej_status ej_buffer_append(ej_buffer *buffer, const struct draw_list *list)
{
    TRY(ARRAY_RESERVE(buffer->renderer->context, buffer->vertices,
                      buffer->vertices.count + list->quad_count * QUAD_CORNERS));
    for (size_t i = 0; i < list->batch_count; i++) {
        const struct batch *batch = &list->batches[i];
        for (size_t quad = batch->first_quad; quad < batch->first_quad + batch->quad_count; quad++)
            TRY(append_quad(buffer, batch, &list->vertices[quad * QUAD_CORNERS]));
    }
    return EJ_OK;
}

size_t ej_buffer_bytes(const ej_buffer *buffer)
{
    return buffer->vertices.count * sizeof *buffer->vertices.items;
}

ej_status ej_buffer_upload(ej_buffer *buffer)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(buffer->renderer->context, &renderer));
    if (buffer->uploaded_vertices == buffer->vertices.count)
        return EJ_OK;
    struct backend *backend = renderer->backend;
    if (buffer->name)
        backend->delete_buffer(backend, buffer->name);
    buffer->name = backend->create_buffer(backend, buffer->vertices.items,
                                          buffer->vertices.count / QUAD_CORNERS);
    buffer->uploaded_vertices = buffer->vertices.count;
    renderer->stats.bytes_uploaded += ej_buffer_bytes(buffer);
    return EJ_OK;
}

/* Brings a recorded batch under the current blend, clip and textures. */
static ej_status update_batch(struct renderer *renderer, struct batch *batch,
                              const ej_transform *placed)
{
    for (uint32_t slot = 0; slot < batch->slot_count; slot++) {
        const struct content *content = ej_batcher_source(renderer, batch->slots[slot].texture);
        batch->slots[slot].name = content ? content->name : 0;
        batch->slots[slot].straight = content && content->format.straight;
    }
    if (batch->state.blend.source == INHERITED_BLEND.source)
        batch->state.blend = plain_blend(renderer->state.blend);

    const struct clip own = batch->state.clip;
    const size_t depth = renderer->outer_clips.count;
    if (memcmp(&own, &NO_CLIP, sizeof own) != 0)
        TRY(ej_renderer_push_clip(
            renderer,
            transform_box(placed, &(struct box){own.left, own.top, own.right, own.bottom})));
    batch->state.clip = renderer->state.clip;
    ej_renderer_pop_clips(renderer, depth);
    return EJ_OK;
}

static bool is_loaded(const ej_buffer *buffer, const struct batch *batch, size_t quad)
{
    return batch->slots[buffer->vertices.items[quad * QUAD_CORNERS].additive >> SLOT_SHIFT].name;
}

/* Narrows a batch to its next run of quads whose textures are loaded. False when none is left. */
static bool next_run(const ej_buffer *buffer, struct batch *batch, uint32_t end)
{
    bool all_loaded = true;
    for (uint32_t slot = 0; slot < batch->slot_count; slot++)
        all_loaded = all_loaded && batch->slots[slot].name;
    uint32_t first = batch->first_quad + batch->quad_count;
    while (first < end && !is_loaded(buffer, batch, first))
        first++;
    uint32_t last = all_loaded ? end : first;
    while (last < end && is_loaded(buffer, batch, last))
        last++;
    batch->first_quad = first;
    batch->quad_count = last - first;
    return last > first;
}

ej_status ej_buffer_draw(ej_buffer *buffer, double x, double y, double scale)
{
    struct renderer *renderer = buffer->renderer;
    TRY(ej_buffer_upload(buffer));
    ej_batcher_flush(renderer);

    const struct point offset = {x + buffer->origin.x * scale, y + buffer->origin.y * scale};
    const ej_transform placed = {scale, 0, 0, scale, offset.x, offset.y};
    for (size_t i = 0; i < buffer->batches.count; i++) {
        struct batch batch = buffer->batches.items[i];
        struct draw_list list = {.batches = &batch, .batch_count = 1, .buffer = buffer->name};
        TRY(update_batch(renderer, &batch, &placed));
        const uint32_t end = batch.first_quad + batch.quad_count;
        batch.quad_count = 0;
        while (!clip_is_empty(batch.state.clip) && next_run(buffer, &batch, end))
            ej_batcher_send(renderer, &list, offset, scale);
    }
    return batcher_take_failure(renderer);
}
