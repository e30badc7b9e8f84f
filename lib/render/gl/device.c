/* The device's life, and its buffers. */
#include "render/gl/loan.h"

static uint32_t create_buffer(struct backend *backend, const struct vertex *vertices,
                              size_t quad_count)
{
    const struct device *device = device_of(backend);
    const struct gl_api *gl = &device->gl;
    struct loan loan;
    GLuint name = 0;
    ej_gl_borrow(device, STATE_VERTICES, &loan);
    gl->GenBuffers(1, &name);
    gl->BindBuffer(GL_ARRAY_BUFFER, name);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(quad_count * QUAD_CORNERS * sizeof *vertices),
                   vertices, GL_STATIC_DRAW);
    ej_gl_give_back(device, &loan);
    return name;
}

static void delete_buffer(struct backend *backend, uint32_t name)
{
    if (!backend->is_lost)
        device_of(backend)->gl.DeleteBuffers(1, &name);
}

static void close_device(struct backend *backend)
{
    struct device *device = device_of(backend);
    for (size_t i = 0; i < COUNT_OF(device->built_in); i++)
        ej_gl_delete_program(backend, device->built_in[i]);
    delete_buffer(backend, device->indices);
    for (size_t i = 0; i < STREAMS; i++)
        delete_buffer(backend, device->streams[i].name);
    if (device->vertex_array && !backend->is_lost)
        device->gl.DeleteVertexArrays(1, &device->vertex_array);
    ej_release(device->context, device, sizeof *device);
}

static void create_objects(struct device *device, const uint16_t *indices, size_t size)
{
    const struct gl_api *gl = &device->gl;
    struct loan loan;
    ej_gl_borrow(device, STATE_VERTICES, &loan);
    if (device->has[FEATURE_VERTEX_ARRAYS]) {
        gl->GenVertexArrays(1, &device->vertex_array);
        gl->BindVertexArray(device->vertex_array);
    }
    gl->GenBuffers(1, &device->indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)size, indices, GL_STATIC_DRAW);
    ej_gl_give_back(device, &loan);
}

static ej_status open_device(struct device *device, ej_gl_loader *loader, void *user)
{
    static const uint16_t triangles[] = {0, 1, 2, 0, 2, 3};
    const size_t count = MAX_BATCH_QUADS * COUNT_OF(triangles), size = count * sizeof(uint16_t);
    TRY(ej_gl_survey(device, loader, user));
    uint16_t *indices = ej_allocate(device->context, size);
    if (!indices)
        return EJ_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        indices[i] =
            (uint16_t)(i / COUNT_OF(triangles) * QUAD_CORNERS + triangles[i % COUNT_OF(triangles)]);
    create_objects(device, indices, size);
    ej_release(device->context, indices, size);
    return EJ_OK;
}

ej_status ej_gl_attach(ej_context *context, ej_gl_loader *loader, void *user)
{
    struct device *device = ej_allocate(context, sizeof *device);
    if (!device)
        return EJ_NO_MEMORY;
    *device = (struct device){
        .context = context,
        .backend = {.create_texture = ej_gl_create_texture,
                    .update_texture = ej_gl_update_texture,
                    .delete_texture = ej_gl_delete_texture,
                    .create_framebuffer = ej_gl_create_framebuffer,
                    .delete_framebuffer = ej_gl_delete_framebuffer,
                    .create_program = ej_gl_create_program,
                    .delete_program = ej_gl_delete_program,
                    .create_buffer = create_buffer,
                    .delete_buffer = delete_buffer,
                    .draw = ej_gl_draw,
                    .read_pixels = ej_gl_read_pixels,
                    .close = close_device},
    };
    ej_status status = open_device(device, loader, user);
    if (status != EJ_OK) {
        ej_release(context, device, sizeof *device);
        return status;
    }
    return ej_backend_attach(context, &device->backend);
}

ej_status ej_gl_rebuild(ej_context *context, ej_gl_loader *loader, void *user)
{
    ej_gl_abandon(context);
    return ej_gl_attach(context, loader, user);
}
