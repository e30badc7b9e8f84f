/* The renderer's life, its viewport and its frames. */
#include "image/image.h"
#include "render/batcher.h"

enum { DEFAULT_WIDTH = 1024, DEFAULT_HEIGHT = 768, MAX_VIEWPORT_SIDE = 1 << 20 };

static const ej_viewport default_viewport = {sizeof(ej_viewport), DEFAULT_WIDTH, DEFAULT_HEIGHT,
                                             DEFAULT_WIDTH, DEFAULT_HEIGHT};

static void detach(struct renderer *renderer)
{
    if (renderer->backend)
        renderer->backend->close(renderer->backend);
    ej_release(renderer->context, renderer->pending, sizeof *renderer->pending);
    renderer->backend = NULL;
    renderer->pending = NULL;
}

static void close_renderer(ej_context *context, void *state)
{
    struct renderer *renderer = state;
    ej_buffers_collect(renderer, true);
    ej_programs_close(renderer);
    ej_textures_close(renderer);
    detach(renderer);
    ARRAY_FREE(context, renderer->outer_clips);
    ej_release(context, renderer, sizeof *renderer);
}

ej_status ej_renderer_open(ej_context *context, struct renderer **renderer)
{
    *renderer = renderer_of(context);
    if (*renderer)
        return EJ_OK;
    struct renderer *made = ej_allocate(context, sizeof *made);
    if (!made)
        return EJ_NO_MEMORY;
    *made = (struct renderer){.context = context,
                              .program = EJ_PROGRAM_NONE,
                              .state = {.blend = DEFAULT_BLEND, .clip = NO_CLIP},
                              .viewport = default_viewport,
                              .frame = 1};
    ej_renderer_state_changed(made);
    context->layers[LAYER_RENDER] = (struct layer_state){made, close_renderer};
    *renderer = made;
    return EJ_OK;
}

static ej_status prepare_to_draw(struct renderer *renderer)
{
    renderer->pending = ej_allocate_zeroed(renderer->context, sizeof *renderer->pending);
    if (!renderer->pending)
        return EJ_NO_MEMORY;
    renderer->next = renderer->pending->vertices;
    renderer->end = renderer->next + COUNT_OF(renderer->pending->vertices);
    uint8_t texel[] = {255, 255, 255, 255};
    TRY(ej_texture_new(renderer->context, &renderer->white));
    return ej_texture_upload(renderer->context, renderer->white, &(ej_image){1, 1, 4, texel}, NULL);
}

ej_status ej_backend_attach(ej_context *context, struct backend *backend)
{
    struct renderer *renderer;
    ej_status status = ej_renderer_open(context, &renderer);
    if (status == EJ_OK && renderer->backend)
        status = FAIL(context, EJ_BAD_ARGUMENT, "GL is attached to this context already");
    if (status != EJ_OK) {
        backend->close(backend);
        return status;
    }
    renderer->backend = backend;
    status = prepare_to_draw(renderer);
    if (status != EJ_OK) {
        ej_texture_free(context, renderer->white);
        detach(renderer);
    }
    return status;
}

static bool is_side(uint32_t pixels)
{
    return pixels > 0 && pixels <= MAX_VIEWPORT_SIDE;
}

ej_status ej_viewport_set(ej_context *context, const ej_viewport *viewport)
{
    ej_viewport chosen;
    ej_read_options(&chosen, sizeof chosen, viewport);
    chosen.pixel_width = chosen.pixel_width ? chosen.pixel_width : chosen.width;
    chosen.pixel_height = chosen.pixel_height ? chosen.pixel_height : chosen.height;
    if (!is_side(chosen.width) || !is_side(chosen.height) || !is_side(chosen.pixel_width) ||
        !is_side(chosen.pixel_height))
        return FAIL(context, EJ_BAD_ARGUMENT, "a viewport's sides are 1 to %d, not %ux%u",
                    MAX_VIEWPORT_SIDE, chosen.width, chosen.height);

    struct renderer *renderer;
    TRY(ej_renderer_open(context, &renderer));
    if (memcmp(&chosen, &renderer->viewport, sizeof chosen) == 0)
        return EJ_OK;
    ej_batcher_flush(renderer);
    renderer->viewport = chosen;
    ej_renderer_state_changed(renderer);
    return batcher_take_failure(renderer);
}

const ej_viewport *ej_viewport_get(const ej_context *context)
{
    return renderer_of(context) ? &renderer_of(context)->viewport : &default_viewport;
}

ej_status ej_frame_begin(ej_context *context)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    renderer->stats = (ej_frame_stats){.bytes_uploaded = renderer->stats.bytes_uploaded,
                                       .texture_bytes = renderer->stats.texture_bytes};
    return EJ_OK;
}

ej_status ej_frame_end(ej_context *context)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    ej_batcher_flush(renderer);
    ej_buffers_collect(renderer, false);
    if (renderer->after_frame)
        renderer->after_frame(context);
    renderer->last_stats = renderer->stats;
    renderer->stats.bytes_uploaded = 0;
    renderer->frame++;
    return batcher_take_failure(renderer);
}

const ej_frame_stats *ej_frame_last_stats(const ej_context *context)
{
    static const ej_frame_stats none = {0};
    return renderer_of(context) ? &renderer_of(context)->last_stats : &none;
}

ej_status ej_frame_clear(ej_context *context, uint32_t color)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    ej_batcher_clear(renderer, color);
    return batcher_take_failure(renderer);
}

static void flip_to_rgb(const ej_image *rgba, ej_image *rgb)
{
    const size_t width = rgb->width;
    for (size_t y = 0; y < rgb->height; y++) {
        const uint8_t *from = rgba->samples + (rgb->height - 1 - y) * width * 4;
        for (size_t x = 0; x < width; x++)
            memcpy(rgb->samples + (y * width + x) * 3, from + x * 4, 3);
    }
}

ej_status ej_frame_read(ej_context *context, ej_image *image)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    ej_batcher_flush(renderer);
    TRY(batcher_take_failure(renderer));

    ej_image rgba;
    TRY(ej_image_new(context, renderer->viewport.pixel_width, renderer->viewport.pixel_height, 4,
                     &rgba));
    renderer->backend->read_pixels(renderer->backend, &rgba);
    ej_status status = ej_image_new(context, rgba.width, rgba.height, 3, image);
    if (status == EJ_OK)
        flip_to_rgb(&rgba, image);
    ej_image_free(context, &rgba);
    return status;
}
