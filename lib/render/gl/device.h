/* The GL back end. */
#ifndef EJ_RENDER_GL_DEVICE_H
#define EJ_RENDER_GL_DEVICE_H

#include "render/gl/api.h"
#include "render/gl/glsl.h"

enum attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_TEXCOORD,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_ADDITIVE,
    ATTRIBUTE_COUNT
};

struct gl_program {
    GLuint name;
    GLint projection, scales; /* -1 under a user's vertex shader */
    size_t uniform_count;
    GLint uniforms[];
};

enum { STREAMS = 16 };

struct stream {
    GLuint name;
    size_t quads;
};

struct device {
    struct backend backend; /* first, so that a pointer to it is one to the device */
    ej_context *context;
    struct gl_api gl;
    enum dialect dialect;
    GLuint vertex_array; /* 0 where the context has none */
    GLuint indices;
    struct stream streams[STREAMS];
    uint64_t frame, uploads; /* of the last upload, and how many came before it in that frame */
    struct gl_program *built_in[EFFECT_COUNT][EJ_TEXTURE_UNITS]; /* compiled on first use */
};

static inline struct device *device_of(struct backend *backend)
{
    return (struct device *)backend;
}

ej_status ej_gl_create_program(struct backend *backend, const ej_program_options *options,
                               void **compiled);
void ej_gl_delete_program(struct backend *backend, void *compiled);
ej_status ej_gl_built_in_program(struct device *device, enum effect effect, uint32_t textures,
                                 const struct gl_program **program);

/* Uploads the list's vertices, and leaves their buffer bound. */
void ej_gl_stream(struct device *device, const struct draw_list *list);

ej_status ej_gl_draw(struct backend *backend, const struct draw_list *list);

#endif
