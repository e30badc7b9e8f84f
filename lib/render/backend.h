/* What the batcher hands down, and the few calls through which it reaches a device. */
#ifndef EJ_RENDER_BACKEND_H
#define EJ_RENDER_BACKEND_H

#include "ejoy2d/program.h"
#include "ejoy2d/render.h"
#include "image/texels.h"

enum {
    QUAD_CORNERS = 4,
    MAX_BATCH_QUADS = 65536 / QUAD_CORNERS, /* all that 16-bit indices reach */
    SLOT_SHIFT = 24
};

/* In a vertex's slot: the quad adds its colour, and covers nothing. */
#define LIGHT_BIT 0x80000000U

/* Under a user's vertex shader, vertices arrive in the form that docs/shaders.md promises. */
struct vertex {
    float x, y;        /* pixels */
    uint16_t u, v;     /* times the slot's scale gives 0 to 1 */
    uint32_t color;    /* 0xAARRGGBB */
    uint32_t additive; /* 0xSSRRGGBB, where S is the texture's slot */
};

/* Whole pixels, as a rule the viewport's; right and bottom lie outside. */
struct clip {
    int32_t left, top, right, bottom;
};

#define NO_CLIP ((struct clip){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX})

static inline bool viewport_covers_framebuffer(const ej_viewport *viewport)
{
    return viewport->pixel_x <= 0 && viewport->pixel_y <= 0 &&
           viewport->pixel_x + (int64_t)viewport->pixel_width >= viewport->framebuffer_width &&
           viewport->pixel_y + (int64_t)viewport->pixel_height >= viewport->framebuffer_height;
}

enum effect { EFFECT_NORMAL, EFFECT_GRAY, EFFECT_COLOR, EFFECT_BLEND, EFFECT_COUNT };

struct uniform_slot {
    ej_uniform_type type;
    uint32_t offset; /* among the program's floats */
};

/* A program of the user's. */
struct program {
    void *compiled; /* the back end's; NULL while there is none */
    struct recipe *recipe;
    uint64_t serial;
    bool has_vertex_shader;
    uint32_t uniform_count, float_count;
    float *values;
    struct uniform_slot uniforms[];
};

/* Quads can share a batch while all of this stays the same. It has no padding. */
struct draw_state {
    const struct program *program; /* NULL: the built-in one, with `effect` */
    enum effect effect;
    uint32_t warped;
    ej_blend blend;
    struct clip clip;
};

static inline bool moves_vertices(const struct draw_state *state)
{
    return state->program && state->program->has_vertex_shader;
}

struct texture_slot {
    ej_texture texture;
    uint32_t name; /* the back end's; 0 is none */
    float scale[2];
    bool straight; /* its alpha has yet to be multiplied in */
};

/* One draw call, or one clear. */
struct batch {
    struct draw_state state;
    ej_break cause;           /* of its beginning, should the state be the same as before */
    bool clears, clears_bars; /* the second: around the viewport, not in it */
    bool has_light;
    uint32_t clear_color;
    uint32_t first_quad, quad_count;
    uint32_t first_uniform; /* where a user's program finds its floats */
    uint32_t slot_count;
    struct texture_slot slots[EJ_TEXTURE_UNITS];
};

struct draw_list {
    uint64_t frame;
    uint32_t framebuffer; /* of a target, whose top row comes first; 0 is the embedder's */
    const ej_viewport *viewport;
    /* GL shrinks a viewport to its limit without a word, so it gets only the part that lies on the
     * framebuffer, in the framebuffer's pixels. */
    struct clip shown;
    float
        framing[4]; /* a scale and then an offset, from the viewport's clip space to that part's */
    float projections[2][16]; /* from pixels to the latter, by `warped`; column by column */
    const struct batch *batches;
    size_t batch_count;
    const float *uniforms;
    uint32_t buffer;               /* holds the vertices, or is 0 */
    const struct vertex *vertices; /* MAX_BATCH_QUADS of them can be read */
    size_t quad_count;
};

struct backend {
    uint32_t max_texture_side;
    uint32_t compressions; /* bits of ej_compression */
    bool is_lost; /* set before its objects are deleted, when the device has them no longer */

    /* Texels without bytes make a transparent texture. Images are RGBA. */
    ej_status (*create_texture)(struct backend *, const struct texel_view *, bool nearest,
                                uint32_t *name);
    void (*update_texture)(struct backend *, uint32_t name, uint32_t x, uint32_t y,
                           const ej_image *);
    void (*delete_texture)(struct backend *, uint32_t name);

    ej_status (*create_framebuffer)(struct backend *, uint32_t texture, uint32_t *name);
    void (*delete_framebuffer)(struct backend *, uint32_t name);

    ej_status (*create_program)(struct backend *, const ej_program_options *, void **compiled);
    void (*delete_program)(struct backend *, void *compiled);

    uint32_t (*create_buffer)(struct backend *, const struct vertex *, size_t quad_count);
    void (*delete_buffer)(struct backend *, uint32_t name);

    ej_status (*draw)(struct backend *, const struct draw_list *);

    /* Fills an image. From framebuffer 0, the bottom row comes first. */
    void (*read_pixels)(struct backend *, uint32_t framebuffer, ej_image *);
    void (*close)(struct backend *);
};

/* The context takes the back end, and closes it even when this fails. */
ej_status ej_backend_attach(ej_context *context, struct backend *backend);

#endif
