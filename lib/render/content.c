#include "render/renderer.h"

static ej_status check_fit(const struct renderer *renderer, const struct texel_view *texels)
{
    const uint32_t limit = renderer->backend->max_texture_side;
    const ej_compression compression = texels->format.compression;
    if (compression & ~renderer->backend->compressions)
        return FAIL(renderer->context, EJ_UNSUPPORTED, "this device has no %s textures",
                    ej_compression_name(compression));
    if (texels->width > limit || texels->height > limit)
        return FAIL(renderer->context, EJ_OVER_LIMIT,
                    "the image is %ux%u, but this device's textures have at most %u texels a side",
                    texels->width, texels->height, limit);
    return EJ_OK;
}

/* RGBA texels may stop at any row. */
static ej_status send(struct renderer *renderer, struct content *content, struct texel_view texels)
{
    struct backend *backend = renderer->backend;
    const size_t pitch = (size_t)texels.width * 4;
    const size_t bytes = texels.format.compression ? texels.size : pitch * texels.height;
    const ej_image rows = {texels.width, (uint32_t)(texels.size / pitch), 4,
                           (uint8_t *)texels.bytes};
    texels.bytes = texels.size < bytes ? NULL : texels.bytes;
    TRY(check_fit(renderer, &texels));
    TRY(backend->create_texture(backend, &texels, content->nearest, &content->name));
    if (!texels.bytes && rows.height > 0)
        backend->update_texture(backend, content->name, 0, 0, &rows);
    content->bytes = bytes;
    renderer->stats.texture_bytes += bytes;
    renderer->stats.bytes_uploaded += bytes;
    if (content->is_target)
        return backend->create_framebuffer(backend, content->name, &content->framebuffer);
    return EJ_OK;
}

/* Halves the texels, if the content calls for that. The caller frees `half`. */
static ej_status reduce(ej_context *context, const struct content *content,
                        struct texel_view *texels, ej_image *half)
{
    const ej_image whole = {texels->width, texels->height, 4, (uint8_t *)texels->bytes};
    if (!content->is_halved)
        return EJ_OK;
    TRY(ej_image_halve(context, &whole, half));
    *texels = view_of_rgba(half);
    return EJ_OK;
}

static void set_shape(struct content *content, const struct texel_view *texels)
{
    content->format = texels->format;
    content->size[0] = (uint16_t)texels->width;
    content->size[1] = (uint16_t)texels->height;
    for (int axis = 0; axis < 2; axis++)
        content->step[axis] = (uint16_t)(UINT16_MAX / content->size[axis] / 2 * 2);
}

ej_status ej_content_fill(struct renderer *renderer, struct content *content,
                          const struct texel_view *texels, const ej_texels *origin)
{
    struct texel_view stored = *texels;
    ej_image half = {0};
    set_shape(content, texels);
    ej_status status = reduce(renderer->context, content, &stored, &half);
    if (status == EJ_OK)
        status = send(renderer, content, stored);
    if (status == EJ_OK && !renderer->gl_options.no_backups)
        status = ej_backup_make(renderer->context, &stored, origin, &content->backup);
    ej_image_free(renderer->context, &half);
    if (status != EJ_OK)
        ej_content_free(renderer, content);
    return status;
}

static ej_status return_from_file(struct renderer *renderer, struct content *content)
{
    const struct backup *backup = &content->backup;
    ej_texels *texels;
    TRY(backup->decoder(renderer->context, backup->bytes, backup->size, &backup->options, &texels));
    ej_image half = {0};
    ej_status status = reduce(renderer->context, content, &texels->view, &half);
    if (status == EJ_OK)
        status = send(renderer, content, texels->view);
    ej_image_free(renderer->context, &half);
    ej_texels_free(texels);
    return status;
}

ej_status ej_content_return(struct renderer *renderer, struct content *content)
{
    const struct backup *backup = &content->backup;
    if (backup->decoder)
        return return_from_file(renderer, content);
    const uint32_t halved = content->is_halved;
    return send(renderer, content,
                (struct texel_view){(content->size[0] + halved) >> halved,
                                    (content->size[1] + halved) >> halved, content->format,
                                    backup->bytes, backup->size});
}

void ej_content_leave_device(struct renderer *renderer, struct content *content)
{
    if (content->framebuffer)
        renderer->backend->delete_framebuffer(renderer->backend, content->framebuffer);
    if (content->name)
        renderer->backend->delete_texture(renderer->backend, content->name);
    renderer->stats.texture_bytes -= content->bytes;
    content->name = content->framebuffer = 0;
    content->bytes = 0;
}

void ej_content_free(struct renderer *renderer, struct content *content)
{
    ej_content_leave_device(renderer, content);
    ej_backup_free(renderer->context, &content->backup);
    *content = (struct content){0};
}
