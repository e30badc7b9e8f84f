#include "image/texels.h"
#include "render/batcher.h"

ej_status ej_texture_new(ej_context *context, ej_texture *texture)
{
    struct renderer *renderer;
    TRY(ej_renderer_open(context, &renderer));
    if (renderer->first_free_texture == 0) {
        TRY(ARRAY_PUSH(context, renderer->textures, (struct texture){.generation = 1}));
        renderer->first_free_texture = (uint32_t)renderer->textures.count;
    }
    uint32_t index = renderer->first_free_texture - 1;
    renderer->first_free_texture = renderer->textures.items[index].next_free;
    texture->id = (uint64_t)renderer->textures.items[index].generation << 32 | index;
    return EJ_OK;
}

static struct texture *find(ej_context *context, ej_texture handle)
{
    return renderer_of(context) ? renderer_texture(renderer_of(context), handle) : NULL;
}

void ej_texture_unload(ej_context *context, ej_texture texture)
{
    struct texture *found = find(context, texture);
    if (!found || !found->name)
        return;
    struct renderer *renderer = renderer_of(context);
    ej_batcher_flush(renderer);
    renderer->backend->delete_texture(renderer->backend, found->name);
    found->name = 0;
    renderer->stats.texture_bytes -= found->bytes;
}

void ej_texture_free(ej_context *context, ej_texture texture)
{
    struct texture *found = find(context, texture);
    if (!found)
        return;
    struct renderer *renderer = renderer_of(context);
    ej_texture_unload(context, texture);
    *found = (struct texture){.generation = found->generation % (UINT32_MAX - 1) + 1,
                              .next_free = renderer->first_free_texture};
    renderer->first_free_texture = (uint32_t)texture.id + 1;
}

/* `shape` gives the size in texel coordinates, which a halved `rgba` does not. */
static ej_status store(struct renderer *renderer, ej_texture handle, const ej_image *rgba,
                       const ej_image *shape, bool nearest)
{
    const uint32_t limit = renderer->backend->max_texture_side;
    if (rgba->width > limit || rgba->height > limit)
        return FAIL(renderer->context, EJ_OVER_LIMIT,
                    "the image is %ux%u, but this device's textures have at most %u texels a side",
                    rgba->width, rgba->height, limit);
    uint32_t name;
    TRY(renderer->backend->create_texture(renderer->backend, rgba, nearest, &name));
    ej_texture_unload(renderer->context, handle);

    struct texture *texture = renderer_texture(renderer, handle);
    texture->name = name;
    texture->bytes = image_pixel_count(rgba) * 4;
    renderer->stats.texture_bytes += texture->bytes;
    renderer->stats.bytes_uploaded += texture->bytes;
    texture->size[0] = (uint16_t)shape->width;
    texture->size[1] = (uint16_t)shape->height;
    texture->step[0] = (uint16_t)(UINT16_MAX / shape->width);
    texture->step[1] = (uint16_t)(UINT16_MAX / shape->height);
    return EJ_OK;
}

ej_status ej_texture_upload(ej_context *context, ej_texture texture, const ej_image *image,
                            const ej_texture_options *options)
{
    struct renderer *renderer;
    ej_texture_options chosen;
    ej_read_options(&chosen, sizeof chosen, options);
    TRY(renderer_for_drawing(context, &renderer));
    TRY(ej_image_check(context, image));
    if (!renderer_texture(renderer, texture))
        return FAIL(context, EJ_BAD_ARGUMENT, "the texture was freed, or never made");

    ej_image half = {0}, rgba = {0};
    ej_status status = chosen.half ? ej_image_halve(context, image, &half) : EJ_OK;
    const ej_image *sized = chosen.half ? &half : image;
    if (status == EJ_OK && image->channels != 4)
        status = ej_image_to_rgba(context, sized, &rgba);
    if (status == EJ_OK)
        status = store(renderer, texture, rgba.samples ? &rgba : sized, image, chosen.nearest);
    ej_image_free(context, &half);
    ej_image_free(context, &rgba);
    return status;
}

ej_status ej_texture_upload_texels(ej_context *context, ej_texture texture, const ej_texels *texels,
                                   const ej_texture_options *options)
{
    return ej_texture_upload(context, texture, &texels->image, options);
}

ej_status ej_texture_new_blank(ej_context *context, uint32_t side, ej_texture *texture)
{
    const ej_image blank = {side, side, 4, NULL};
    TRY(ej_texture_new(context, texture));
    ej_status status = store(renderer_of(context), *texture, &blank, &blank, false);
    if (status != EJ_OK)
        ej_texture_free(context, *texture);
    return status;
}

void ej_texture_patch(ej_context *context, ej_texture texture, uint32_t x, uint32_t y,
                      const ej_image *rgba)
{
    struct renderer *renderer = renderer_of(context);
    renderer->backend->update_texture(renderer->backend, renderer_texture(renderer, texture)->name,
                                      x, y, rgba);
    renderer->stats.bytes_uploaded += image_pixel_count(rgba) * 4;
}

bool ej_texture_size(ej_context *context, ej_texture texture, uint32_t *width, uint32_t *height)
{
    const struct texture *found = find(context, texture);
    if (!found || !found->name)
        return false;
    *width = found->size[0];
    *height = found->size[1];
    return true;
}

void ej_textures_close(struct renderer *renderer)
{
    for (size_t i = 0; i < renderer->textures.count; i++)
        if (renderer->textures.items[i].name)
            renderer->backend->delete_texture(renderer->backend, renderer->textures.items[i].name);
    ARRAY_FREE(renderer->context, renderer->textures);
}
