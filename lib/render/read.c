/* Reading pictures back from the device. */
#include "render/batcher.h"

static ej_status read_framebuffer(struct renderer *renderer, uint32_t framebuffer, uint32_t width,
                                  uint32_t height, ej_image *rgba)
{
    ej_batcher_flush(renderer);
    TRY(batcher_take_failure(renderer));
    TRY(ej_image_new(renderer->context, width, height, 4, rgba));
    renderer->backend->read_pixels(renderer->backend, framebuffer, rgba);
    return EJ_OK;
}

static ej_status read_content(struct renderer *renderer, const struct content *content,
                              ej_image *image)
{
    struct backend *backend = renderer->backend;
    uint32_t framebuffer = content->framebuffer;
    if (!content->is_target)
        TRY(backend->create_framebuffer(backend, content->name, &framebuffer));
    const ej_status status =
        read_framebuffer(renderer, framebuffer, content->size[0], content->size[1], image);
    if (!content->is_target)
        backend->delete_framebuffer(backend, framebuffer);
    return status;
}

static void cover_viewport(struct renderer *renderer, ej_texture texture)
{
    const double width = renderer->viewport.width, height = renderer->viewport.height;
    const struct point corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    const ej_blend blend = renderer->state.blend;
    renderer_use_program(renderer, EJ_PROGRAM_NONE, NULL);
    ej_renderer_set_blend(renderer, DEFAULT_BLEND);
    struct vertex *quad = batcher_next_quad(renderer, texture);
    for (int i = 0; quad && i < QUAD_CORNERS; i++)
        quad[i] = batcher_vertex(renderer, corners[i], corners[i], NO_TINT);
    ej_renderer_set_blend(renderer, blend);
}

static ej_status read_through(struct renderer *renderer, ej_texture texture, ej_texture scratch,
                              ej_image *image)
{
    struct content *content;
    TRY(ej_texture_find_loaded(renderer->context, texture, &content));
    TRY(ej_target_make(renderer->context, scratch, content->size[0], content->size[1], NULL));
    TRY(ej_target_begin(renderer->context, scratch));
    cover_viewport(renderer, texture);
    ej_targets_end_down_to(renderer, renderer->target_depth - 1);
    TRY(ej_texture_find_loaded(renderer->context, scratch, &content));
    return read_content(renderer, content, image);
}

ej_status ej_texture_read(ej_context *context, ej_texture texture, ej_image *image)
{
    struct content *content;
    TRY(ej_texture_find_loaded(context, texture, &content));
    if (!content->format.compression && !content->is_halved)
        return read_content(renderer_of(context), content, image);

    /* Only drawing it gives such a texture's full texels. */
    ej_texture scratch;
    TRY(ej_texture_new(context, &scratch));
    const ej_status status = read_through(renderer_of(context), texture, scratch, image);
    ej_texture_free(context, scratch);
    return status;
}

static void copy_to_rgb(const ej_image *rgba, bool flip, ej_image *rgb)
{
    const size_t width = rgb->width;
    for (size_t y = 0; y < rgb->height; y++) {
        const uint8_t *from = rgba->samples + (flip ? rgb->height - 1 - y : y) * width * 4;
        for (size_t x = 0; x < width; x++)
            memcpy(rgb->samples + (y * width + x) * 3, from + x * 4, 3);
    }
}

ej_status ej_frame_read(ej_context *context, ej_image *image)
{
    struct renderer *renderer;
    ej_image rgba;
    TRY(renderer_for_drawing(context, &renderer));
    const ej_viewport *viewport = &renderer->viewport;
    TRY(renderer->target.id ? ej_texture_read(context, renderer->target, &rgba)
                            : read_framebuffer(renderer, 0, viewport->framebuffer_width,
                                               viewport->framebuffer_height, &rgba));
    const ej_status status = ej_image_new(context, rgba.width, rgba.height, 3, image);
    if (status == EJ_OK)
        copy_to_rgb(&rgba, !renderer->target.id, image);
    ej_image_free(context, &rgba);
    return status;
}
