/* Writes quads from a hot loop. A store to a vertex might change anything in memory, as far as the
 * compiler knows, so the batcher's state is copied into a local that it can keep in registers.
 * Nothing else may draw between opening a writer and closing it. */
#ifndef EJ_RENDER_WRITER_H
#define EJ_RENDER_WRITER_H

#include "render/batcher.h"
#include "render/quad.h"

struct writer {
    struct renderer *renderer;
    struct vertex *next, *end;
    struct binding bound;
};

static ALWAYS_INLINE struct writer open_writer(struct renderer *renderer)
{
    return (struct writer){renderer, renderer->next, renderer->end, renderer->bound};
}

static ALWAYS_INLINE void close_writer(const struct writer *writer)
{
    writer->renderer->next = writer->next;
}

/* False when quads of that texture are to be skipped. Otherwise there is room for one at least. */
static ALWAYS_INLINE bool writer_bind(struct writer *writer, ej_texture texture)
{
    if (RARELY(texture.id != writer->bound.texture || writer->next == writer->end)) {
        close_writer(writer);
        const bool is_bound = ej_batcher_bind(writer->renderer, texture);
        *writer = open_writer(writer->renderer);
        return is_bound;
    }
    return true;
}

static ALWAYS_INLINE void writer_put(struct writer *writer, ej_texture texture,
                                     const struct flat_quad *quad, const struct affine *at,
                                     struct tint tint)
{
    if (!writer_bind(writer, texture))
        return;
    FASTEST(write_quad)(writer->next, quad, at, &writer->bound, tint);
    writer->next += QUAD_CORNERS;
}

#endif
