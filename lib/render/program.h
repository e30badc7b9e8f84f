/* What programs and their inputs share. */
#ifndef EJ_RENDER_PROGRAM_H
#define EJ_RENDER_PROGRAM_H

#include "render/renderer.h"

enum { SET_BITS = 64 };

struct ej_material {
    ej_context *context;
    size_t size;
    ej_program program;
    uint64_t serial; /* of that program, or 0 while it is built in */
    ej_texture units[EJ_TEXTURE_UNITS];
    uint64_t is_set[EJ_MAX_UNIFORMS / SET_BITS];
    float values[];
};

static inline uint32_t floats_in(ej_uniform_type type)
{
    static const uint32_t counts[] = {1, 2, 3, 4, 9, 16};
    return counts[type];
}

/* NULL for a built-in or an unknown id. */
static inline struct program *user_program(const ej_context *context, ej_program id)
{
    const struct renderer *renderer = renderer_of(context);
    return renderer && id >= 0 && (size_t)id < renderer->programs.count
               ? renderer->programs.items[id]
               : NULL;
}

#endif
