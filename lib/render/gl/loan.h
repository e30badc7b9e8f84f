/* GL's state is the engine's. Each call into the back end borrows the parts that it needs, which
 * puts them in order, and gives them back, which restores them if the embedder asked for that. */
#ifndef EJ_RENDER_GL_LOAN_H
#define EJ_RENDER_GL_LOAN_H

#include "render/gl/device.h"

enum state_part {
    STATE_RASTER = 1,   /* switches, masks, blending, the viewport and the scissor */
    STATE_VERTICES = 2, /* buffers, the vertex array and its attributes */
    STATE_PROGRAM = 4,
    STATE_TEXTURES = 8, /* on every unit that we use */
    STATE_UNPACK = 16,  /* and the texture on the first unit, which is left active */
    STATE_PACK = 32
};

struct saved_raster {
    uint32_t switches;
    GLint viewport[4], scissor[4], color_mask[4];
    GLint factors[4], equations[2];
    GLint polygon_modes[2], clip_origin, clip_depth_mode;
    float blend_color[4], clear_color[4];
};

struct saved_attribute {
    GLint enabled, buffer, size, type, normalized, stride, divisor;
    void *pointer;
};

struct saved_vertices {
    GLint array_buffer, vertex_array;
    GLint index_buffer; /* this and the attributes only where we have no vertex array */
    struct saved_attribute attributes[ATTRIBUTE_COUNT];
};

struct saved_textures {
    GLint active, names[EJ_TEXTURE_UNITS], samplers[EJ_TEXTURE_UNITS];
};

struct saved_transfer {
    GLint buffer, alignment, rows[3];
};

struct loan {
    unsigned saved; /* parts */
    struct saved_raster raster;
    struct saved_vertices vertices;
    GLint program;
    struct saved_textures textures;
    struct saved_transfer transfer;
};

void ej_gl_borrow(const struct device *device, unsigned parts, struct loan *loan);
void ej_gl_give_back(const struct device *device, const struct loan *loan);

/* raster.c */
void ej_gl_save_raster(const struct device *device, struct saved_raster *saved);
void ej_gl_prepare_raster(const struct device *device);
void ej_gl_restore_raster(const struct device *device, const struct saved_raster *saved);

#endif
