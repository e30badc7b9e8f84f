/* GL's buffers: the indices, the vertices of render buffers, and those of each frame. */
#include "render/gl/loan.h"

enum { SPARE_QUADS = 16 };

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

ej_status ej_gl_open_buffers(struct device *device)
{
    static const uint16_t triangles[INDICES_PER_QUAD] = {0, 1, 2, 0, 2, 3};
    const size_t count = (size_t)MAX_BATCH_QUADS * INDICES_PER_QUAD,
                 size = count * sizeof(uint16_t);
    uint16_t *indices = ej_allocate(device->context, size);
    if (!indices)
        return EJ_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        indices[i] =
            (uint16_t)(i / INDICES_PER_QUAD * QUAD_CORNERS + triangles[i % INDICES_PER_QUAD]);
    create_objects(device, indices, size);
    ej_release(device->context, indices, size);
    return EJ_OK;
}

void ej_gl_close_buffers(struct device *device)
{
    struct backend *backend = &device->backend;
    ej_gl_delete_buffer(backend, device->indices);
    for (size_t i = 0; i < STREAMS; i++)
        ej_gl_delete_buffer(backend, device->streams[i].name);
    if (device->vertex_array && !backend->is_lost)
        device->gl.DeleteVertexArrays(1, &device->vertex_array);
}

uint32_t ej_gl_create_buffer(struct backend *backend, const struct vertex *vertices,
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

void ej_gl_delete_buffer(struct backend *backend, uint32_t name)
{
    if (!backend->is_lost)
        device_of(backend)->gl.DeleteBuffers(1, &name);
}

/* glBufferData never waits for the device, as glBufferSubData can; and given the same size as last
 * time, drivers recycle the storage. So a frame's uploads go to a buffer each, and a buffer keeps
 * its size while the vertices nearly fill it. */
void ej_gl_stream(struct device *device, const struct draw_list *list)
{
    device->uploads = list->frame == device->frame ? device->uploads + 1 : 0;
    device->frame = list->frame;
    struct stream *stream = &device->streams[device->uploads % STREAMS];
    if (!stream->name)
        device->gl.GenBuffers(1, &stream->name);

    const size_t quads = list->quad_count, spare = quads / 16 + SPARE_QUADS;
    if (stream->quads < quads || stream->quads > quads + 2 * spare)
        stream->quads = quads + spare < MAX_BATCH_QUADS ? quads + spare : MAX_BATCH_QUADS;
    device->gl.BindBuffer(GL_ARRAY_BUFFER, stream->name);
    device->gl.BufferData(GL_ARRAY_BUFFER,
                          (ptrdiff_t)(stream->quads * QUAD_CORNERS * sizeof(struct vertex)),
                          list->vertices, GL_STREAM_DRAW);
}
