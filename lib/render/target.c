/* Drawing into textures. A target lies top row first like any texture, so it is drawn into upside
 * down as GL sees it. */
#include "render/batcher.h"

bool ej_target_is_open(const struct renderer *renderer, ej_texture texture)
{
    for (size_t i = 0; i < renderer->target_depth; i++)
        if (renderer->outer_canvases[i].target.id == texture.id)
            return true;
    return renderer->target.id == texture.id;
}

static ej_status find_target(ej_context *context, ej_texture handle, struct content **content)
{
    TRY(ej_texture_find_loaded(context, handle, content));
    if (!(*content)->is_target)
        return FAIL(context, EJ_BAD_ARGUMENT, "the texture is not a render target");
    return EJ_OK;
}

/* The arrays of clips change places too, so each depth reuses its own from frame to frame. */
static void exchange_canvas(struct renderer *renderer, struct canvas *other)
{
    const struct canvas current = {renderer->target, renderer->viewport, renderer->state.clip,
                                   renderer->outer_clips};
    renderer->target = other->target;
    renderer->viewport = other->viewport;
    renderer->state.clip = other->clip;
    renderer->outer_clips = other->outer_clips;
    *other = current;
    ej_renderer_state_changed(renderer);
}

ej_status ej_target_begin(ej_context *context, ej_texture target)
{
    struct content *content;
    TRY(find_target(context, target, &content));
    struct renderer *renderer = renderer_of(context);
    if (ej_target_is_open(renderer, target))
        return FAIL(context, EJ_BAD_ARGUMENT, "the target is being drawn into already");
    if (renderer->target_depth == MAX_TARGET_DEPTH)
        return FAIL(context, EJ_OVER_LIMIT, "more than %d targets are nested", MAX_TARGET_DEPTH);
    ej_batcher_flush(renderer);
    TRY(batcher_take_failure(renderer));

    const uint32_t width = content->size[0], height = content->size[1];
    struct canvas *canvas = &renderer->outer_canvases[renderer->target_depth++];
    canvas->target = target;
    canvas->viewport = ej_viewport_fit(width, height, width, height, EJ_SCALING_STRETCH);
    canvas->clip = NO_CLIP;
    canvas->outer_clips.count = 0;
    exchange_canvas(renderer, canvas);
    return EJ_OK;
}

void ej_targets_end_down_to(struct renderer *renderer, size_t depth)
{
    ej_batcher_flush(renderer);
    while (renderer->target_depth > depth)
        exchange_canvas(renderer, &renderer->outer_canvases[--renderer->target_depth]);
    if (renderer->depth_of_frame > depth)
        renderer->depth_of_frame = depth;
}

ej_status ej_target_end(ej_context *context)
{
    if (ej_target_depth(context) == 0)
        return FAIL(context, EJ_BAD_ARGUMENT, "there is no target to end");
    struct renderer *renderer = renderer_of(context);
    const ej_texture target = renderer->target;
    ej_targets_end_down_to(renderer, renderer->target_depth - 1);
    TRY(batcher_take_failure(renderer));
    if (renderer->in_frame || !renderer_framebuffer(renderer, target))
        return EJ_OK;
    return ej_target_keep(context, target);
}

size_t ej_target_depth(const ej_context *context)
{
    return renderer_of(context) ? renderer_of(context)->target_depth : 0;
}

ej_status ej_target_keep(ej_context *context, ej_texture target)
{
    struct content *content;
    ej_image image;
    TRY(find_target(context, target, &content));
    if (renderer_of(context)->gl_options.no_backups)
        return EJ_OK;
    TRY(ej_texture_read(context, target, &image));
    ej_backup_free(context, &content->backup);
    content->backup = (struct backup){true, image.samples, .size = content->bytes};
    return EJ_OK;
}
