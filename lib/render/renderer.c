/* The renderer's life, its viewport and its frames. */
#include "image/image.h"
#include "render/batcher.h"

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
                              .viewport = DEFAULT_VIEWPORT,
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

bool ej_gl_is_attached(const ej_context *context)
{
    return renderer_of(context) && renderer_of(context)->backend;
}

ej_status ej_gl_attach_later(ej_context *context, ej_gl_opener *opener, void *user)
{
    struct renderer *renderer;
    TRY(ej_renderer_open(context, &renderer));
    renderer->opener = opener;
    renderer->opener_user = user;
    return EJ_OK;
}

ej_status ej_renderer_ask_for_gl(ej_context *context)
{
    struct renderer *renderer = renderer_of(context);
    const char *problem = NULL;
    if (renderer && renderer->opener && !renderer->is_opening) {
        renderer->is_opening = true;
        problem = renderer->opener(renderer->opener_user, context);
        renderer->is_opening = false;
    }
    if (ej_gl_is_attached(context))
        return EJ_OK;
    if (problem == context->error)
        return EJ_GL_FAILED;
    return FAIL(context, EJ_GL_FAILED, "%s",
                problem ? problem : "this needs a GL context, and there is none");
}

ej_status ej_gl_compressions(ej_context *context, uint32_t *compressions)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    *compressions = renderer->backend->compressions;
    return EJ_OK;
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
    ej_batcher_clear(renderer, color, false);
    return batcher_take_failure(renderer);
}

ej_status ej_frame_clear_bars(ej_context *context, uint32_t color)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    if (!viewport_covers_framebuffer(&renderer->viewport))
        ej_batcher_clear(renderer, color, true);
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
    TRY(ej_image_new(context, renderer->viewport.framebuffer_width,
                     renderer->viewport.framebuffer_height, 4, &rgba));
    renderer->backend->read_pixels(renderer->backend, &rgba);
    ej_status status = ej_image_new(context, rgba.width, rgba.height, 3, image);
    if (status == EJ_OK)
        flip_to_rgb(&rgba, image);
    ej_image_free(context, &rgba);
    return status;
}
