/* Gaining a device, losing it, and gaining another. */
#include "render/renderer.h"

void ej_renderer_detach(struct renderer *renderer)
{
    if (!renderer->backend)
        return;
    renderer->batch_count = renderer->uniform_count = renderer->binding_count = 0;
    renderer->failure = EJ_OK;
    ej_renderer_state_changed(renderer);
    ej_buffers_leave_device(renderer);
    ej_programs_leave_device(renderer);
    ej_textures_leave_device(renderer);
    renderer->backend->close(renderer->backend);
    ej_release(renderer->context, renderer->pending, sizeof *renderer->pending);
    renderer->backend = NULL;
    renderer->pending = NULL;
    renderer->next = renderer->end = NULL;
}

static ej_status prepare_to_draw(struct renderer *renderer)
{
    renderer->pending = ej_allocate_zeroed(renderer->context, sizeof *renderer->pending);
    if (!renderer->pending)
        return EJ_NO_MEMORY;
    renderer->next = renderer->pending->vertices;
    renderer->end = renderer->next + COUNT_OF(renderer->pending->vertices);
    TRY(ej_textures_return(renderer));
    TRY(ej_programs_return(renderer));

    uint8_t texel[] = {255, 255, 255, 255};
    if (!renderer->white.id)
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
    if (status != EJ_OK)
        ej_renderer_detach(renderer);
    return status;
}

void ej_gl_abandon(ej_context *context)
{
    if (!ej_gl_is_attached(context))
        return;
    struct renderer *renderer = renderer_of(context);
    renderer->backend->is_lost = true;
    ej_renderer_detach(renderer);
    if (renderer->after_loss)
        renderer->after_loss(context);
}

ej_status ej_gl_configure(ej_context *context, const ej_gl_options *options)
{
    struct renderer *renderer;
    ej_gl_options chosen;
    ej_read_options(&chosen, sizeof chosen, options);
    TRY(ej_renderer_open(context, &renderer));
    renderer->gl_options = chosen;
    return EJ_OK;
}

const ej_gl_options *ej_gl_configuration(const ej_context *context)
{
    static const ej_gl_options defaults = {.struct_size = sizeof defaults};
    return renderer_of(context) ? &renderer_of(context)->gl_options : &defaults;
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
