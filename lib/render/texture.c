/* Textures' handles. */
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

static struct texture *find(const ej_context *context, ej_texture handle)
{
    return renderer_of(context) ? renderer_texture(renderer_of(context), handle) : NULL;
}

ej_status ej_texture_find(ej_context *context, ej_texture handle, struct texture **texture)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    *texture = renderer_texture(renderer, handle);
    return *texture ? EJ_OK
                    : FAIL(context, EJ_BAD_ARGUMENT, "the texture was freed, or never made");
}

ej_status ej_texture_find_loaded(ej_context *context, ej_texture handle, struct content **content)
{
    struct texture *texture;
    TRY(ej_texture_find(context, handle, &texture));
    *content = &texture->content;
    return texture->content.name ? EJ_OK : FAIL(context, EJ_BAD_ARGUMENT, "the texture is empty");
}

void ej_texture_unload(ej_context *context, ej_texture texture)
{
    struct texture *found = find(context, texture);
    if (!found || content_is_empty(&found->content))
        return;
    ej_batcher_flush(renderer_of(context));
    ej_content_free(renderer_of(context), &found->content);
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

void ej_texture_swap(ej_context *context, ej_texture a, ej_texture b)
{
    struct texture *first = find(context, a), *second = find(context, b);
    if (!first || !second)
        return;
    ej_batcher_flush(renderer_of(context));
    const struct content held = first->content;
    first->content = second->content;
    second->content = held;
}

bool ej_texture_size(ej_context *context, ej_texture texture, uint32_t *width, uint32_t *height)
{
    const struct texture *found = find(context, texture);
    if (!found || content_is_empty(&found->content))
        return false;
    *width = found->content.size[0];
    *height = found->content.size[1];
    return true;
}

void ej_textures_leave_device(struct renderer *renderer)
{
    for (size_t i = 0; i < renderer->textures.count; i++) {
        struct content *content = &renderer->textures.items[i].content;
        if (content->backup.is_kept || content->is_target)
            ej_content_leave_device(renderer, content);
        else
            ej_content_free(renderer, content);
    }
}

ej_status ej_textures_return(struct renderer *renderer)
{
    for (size_t i = 0; i < renderer->textures.count; i++)
        if (!content_is_empty(&renderer->textures.items[i].content))
            TRY(ej_content_return(renderer, &renderer->textures.items[i].content));
    return EJ_OK;
}

void ej_textures_close(struct renderer *renderer)
{
    for (size_t i = 0; i < renderer->textures.count; i++)
        ej_content_free(renderer, &renderer->textures.items[i].content);
    ARRAY_FREE(renderer->context, renderer->textures);
}
