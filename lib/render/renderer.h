/* The state of drawing. Everything in this folder outside gl/ shares it, and none of it knows GL.
 */
#ifndef EJ_RENDER_RENDERER_H
#define EJ_RENDER_RENDERER_H

#include "base/array.h"
#include "base/blend.h"
#include "base/color.h"
#include "base/geometry.h"
#include "ejoy2d/buffer.h"
#include "render/backend.h"
#include "render/content.h"

enum { MAX_BATCHES = 512, MAX_PENDING_FLOATS = 4 * EJ_MAX_UNIFORMS * 16, MAX_TARGET_DEPTH = 32 };

#define DEFAULT_VIEWPORT                                           \
    {                                                              \
        sizeof(ej_viewport), 1024, 768, 1024, 768, 0, 0, 1024, 768 \
    }
#define NOTHING_BOUND UINT64_MAX
#define DEFAULT_BLEND ((ej_blend){1, 0x303}) /* GL_ONE, GL_ONE_MINUS_SRC_ALPHA */
#define ADDING_BLEND ((ej_blend){1, 1})

/* Adds colour as ADDING_BLEND does, but where it can, joins a batch of the default blend; it then
 * leaves alpha alone. */
#define LIGHT_BLEND ((ej_blend){UINT32_MAX - 1, 1})

struct texture {
    uint32_t generation;
    uint32_t pins;       /* by render buffers */
    uint32_t next_free;  /* index + 1 */
    uint64_t last_frame; /* in which it was drawn */
    struct content content;
};

typedef ARRAY(struct clip) clip_stack;

/* Where drawing goes: what a target sets aside while it is open. */
struct canvas {
    ej_texture target;
    ej_viewport viewport;
    struct clip clip;
    clip_stack outer_clips;
};

/* What writing a quad needs to know about its texture. */
struct binding {
    uint64_t texture;
    uint16_t size[2], step[2];
    uint32_t slot_bits;
};

/* What has been drawn since the back end last heard from us. */
struct pending {
    struct vertex vertices[MAX_BATCH_QUADS * QUAD_CORNERS];
    struct batch batches[MAX_BATCHES];
    float uniforms[MAX_PENDING_FLOATS];
};

struct renderer {
    struct vertex *next, *end;
    struct binding bound;
    struct box visible; /* what lies outside may be culled */
    ej_program program; /* the one that `state` was set for */
    ej_status failure;  /* of the draw in progress */

    struct draw_state state; /* for the next quad */
    const ej_material *material;
    bool state_changed; /* since the last batch was opened */
    /* Of that batch, when it is the built-in program's: a scene goes back and forth among them. */
    struct binding bindings[EJ_TEXTURE_UNITS];
    uint32_t binding_count;
    uint32_t light_bit; /* which those lack */

    ej_context *context;
    struct backend *backend;
    ej_gl_options gl_options;
    ej_gl_opener *opener;
    void *opener_user;
    struct pending *pending;
    size_t batch_count, uniform_count;
    ej_buffer *recording; /* takes the batches in place of the back end */
    struct point origin;  /* what its vertices are measured from; zero when there is none */

    ej_texture target; /* zero: the embedder's framebuffer */
    ej_viewport viewport;
    clip_stack outer_clips;
    bool has_warp;
    float warp[16];

    ARRAY(struct texture) textures;
    uint32_t first_free_texture; /* index + 1 */
    ej_texture white;

    ARRAY(struct program *) programs; /* by id; NULL where built in */
    uint64_t programs_defined;
    ej_texture units[EJ_TEXTURE_UNITS];

    ej_buffer *buffers;

    uint64_t frame;
    ej_frame_stats stats, last_stats;
    struct draw_state last_drawn; /* in this frame */
    ej_break flush_cause;
    bool in_frame;
    bool is_opening; /* the opener is running */
    void (*after_frame)(ej_context *context);
    void (*after_loss)(ej_context *context);

    size_t target_depth, depth_of_frame; /* the second: how many were open when it began */
    struct canvas outer_canvases[MAX_TARGET_DEPTH];
};

/* NULL until something needed it. */
static inline struct renderer *renderer_of(const ej_context *context)
{
    return context->layers[LAYER_RENDER].state;
}

ej_status ej_renderer_open(ej_context *context, struct renderer **renderer);

/* Takes all that is ours off the device, and keeps what can put it on another. */
void ej_renderer_detach(struct renderer *renderer);

ej_status ej_renderer_ask_for_gl(ej_context *context);

static inline ej_status renderer_for_drawing(ej_context *context, struct renderer **renderer)
{
    *renderer = renderer_of(context);
    if (*renderer && (*renderer)->backend)
        return EJ_OK;
    const ej_status status = ej_renderer_ask_for_gl(context);
    return *renderer ? status : EJ_GL_FAILED;
}

/* Call after changing `state`, the viewport or `recording`. */
void ej_renderer_state_changed(struct renderer *renderer);

/* texture.c */

/* NULL for a dead handle. Good until the next texture is made. */
static inline struct texture *renderer_texture(const struct renderer *renderer, ej_texture handle)
{
    uint32_t index = (uint32_t)handle.id;
    if (index >= renderer->textures.count)
        return NULL;
    struct texture *texture = &renderer->textures.items[index];
    return texture->generation == handle.id >> 32 ? texture : NULL;
}

/* 0 unless the handle is a target's. */
static inline uint32_t renderer_framebuffer(const struct renderer *renderer, ej_texture handle)
{
    const struct texture *texture = renderer_texture(renderer, handle);
    return texture ? texture->content.framebuffer : 0;
}

/* These need GL, and say what is wrong with the handle. */
ej_status ej_texture_find(ej_context *context, ej_texture handle, struct texture **texture);
ej_status ej_texture_find_loaded(ej_context *context, ej_texture handle, struct content **content);

void ej_textures_leave_device(struct renderer *renderer);
ej_status ej_textures_return(struct renderer *renderer);
void ej_textures_close(struct renderer *renderer);

/* upload.c */

/* Makes a transparent texture, to be filled in by patches that no pending quad shows. */
ej_status ej_texture_new_blank(ej_context *context, uint32_t side, ej_texture *texture);
ej_status ej_texture_patch(ej_context *context, ej_texture texture, uint32_t x, uint32_t y,
                           const ej_image *rgba);

/* target.c */

bool ej_target_is_open(const struct renderer *renderer, ej_texture texture);
void ej_targets_end_down_to(struct renderer *renderer, size_t depth);

/* state.c */

void ej_renderer_set_blend(struct renderer *renderer, ej_blend blend);

/* Takes the box to whole pixels. */
ej_status ej_renderer_push_clip(struct renderer *renderer, struct box box);
void ej_renderer_pop_clips(struct renderer *renderer, size_t depth);

/* shape.c */

/* Between a call with true and one with false, the warp applies, if the user has set one. */
void ej_renderer_use_warp(struct renderer *renderer, bool on);

/* program.c and material.c */

/* Selects what draws the next quads. EJ_PROGRAM_NONE is the built-in normal program, even where
 * the user has replaced that. */
void ej_renderer_switch_program(struct renderer *renderer, ej_program id,
                                const ej_material *material);

static inline void renderer_use_program(struct renderer *renderer, ej_program id,
                                        const ej_material *material)
{
    if (id != renderer->program || renderer->state.program)
        ej_renderer_switch_program(renderer, id, material);
}

ej_status ej_program_check(ej_context *context, ej_program id);
bool ej_program_moves_vertices(const ej_context *context, ej_program id);

/* The floats and textures of the user's program in use, with its material's in their place. */
void ej_program_snapshot(const struct renderer *renderer, float *values,
                         ej_texture units[EJ_TEXTURE_UNITS]);
void ej_programs_leave_device(struct renderer *renderer);
ej_status ej_programs_return(struct renderer *renderer);
void ej_programs_close(struct renderer *renderer);

/* buffer.c */

/* Between these two, what is drawn goes into the buffer. An empty one takes its origin from
 * `near`, which keeps the floats small for distant scenery. A failure leaves it as it was. */
ej_status ej_buffer_begin_recording(ej_buffer *buffer, struct point near);
ej_status ej_buffer_end_recording(ej_buffer *buffer, ej_status status);

ej_status ej_buffer_append(ej_buffer *buffer, const struct draw_list *list);

/* Each goes back to the device when it is next drawn. */
void ej_buffers_leave_device(struct renderer *renderer);

/* Deletes the buffers that were freed, or all of them. */
void ej_buffers_collect(struct renderer *renderer, bool all);

#endif
