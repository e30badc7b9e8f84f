/* Sends each frame's vertices to GL.
 *
 * glBufferData never waits for the device, as glBufferSubData can; and given the same size as last
 * time, drivers recycle the storage. So a frame's uploads go to a buffer each, and a buffer keeps
 * its size while the vertices nearly fill it. */
#include "render/gl/device.h"

enum { SPARE_QUADS = 16 };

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
