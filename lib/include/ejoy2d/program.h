/* Shader programs, and materials: one sprite's own values for a program's uniforms. */
#ifndef EJOY2D_PROGRAM_H
#define EJOY2D_PROGRAM_H

#include "texture.h"

EJ_BEGIN_DECLS

/** A program's id. The gaps among the built-in ones are ids that ejoy2d used for itself. */
typedef int32_t ej_program;

enum {
    EJ_PROGRAM_NONE = -1,  /**< On a sprite: inherit. To ej_program_define: take a new id. */
    EJ_PROGRAM_NORMAL = 0, /**< rgb = texel * color * color.a + additive * texel.a */
    EJ_PROGRAM_GRAY = 6,   /**< The normal result, as grey. */
    EJ_PROGRAM_COLOR = 7,  /**< The texel's shape, in the sprite's colour. */
    EJ_PROGRAM_BLEND = 8   /**< The normal result, multiplied by the texel once more. */
};

enum { EJ_TEXTURE_UNITS = 8, EJ_MAX_UNIFORMS = 256 };

typedef enum ej_uniform_type {
    EJ_UNIFORM_FLOAT,
    EJ_UNIFORM_FLOAT2,
    EJ_UNIFORM_FLOAT3,
    EJ_UNIFORM_FLOAT4,
    EJ_UNIFORM_MATRIX33,
    EJ_UNIFORM_MATRIX44
} ej_uniform_type;

typedef struct ej_uniform {
    const char *name;
    ej_uniform_type type;
} ej_uniform;

/** Sources are GLSL ES 1.00 on every kind of GL. docs/shaders.md lists their inputs. */
typedef struct ej_program_options {
    size_t struct_size;
    const char *vertex_source;   /**< Default: the built-in one. */
    const char *fragment_source; /**< Default: the built-in one. */
    const ej_uniform *uniforms;
    size_t uniform_count;
    const char *const *samplers; /**< Their names, by texture unit. */
    size_t sampler_count;
} ej_program_options;

/** Compiles a program. It replaces `*program`, built in or not; or, if that is EJ_PROGRAM_NONE,
 * takes a new id and stores it there. Its uniforms start at zero.
 *
 * Fails with EJ_BAD_DATA (the message holds the compiler's log), EJ_BAD_ARGUMENT or EJ_OVER_LIMIT.
 */
EJ_API ej_status ej_program_define(ej_context *context, const ej_program_options *options,
                                   ej_program *program);

/** Frees a program that was defined, and ignores any other id. What it has drawn stays. Sprites
 * that still have the id draw with the built-in program, until a new one takes that id.
 */
EJ_API void ej_program_free(ej_context *context, ej_program program);

/** Gives a program that was defined new sources, either of which may be NULL as in the options.
 * Its uniforms, their values and its materials stay. Fails as above, and leaves the old code.
 */
EJ_API ej_status ej_program_recompile(ej_context *context, ej_program program,
                                      const char *vertex_source, const char *fragment_source);

/** Sets a uniform, by its place in the options, for what is drawn from now on.
 * Fails with EJ_BAD_ARGUMENT, also when `count` does not suit its type.
 */
EJ_API ej_status ej_program_set_uniform(ej_context *context, ej_program program, size_t uniform,
                                        const float *values, size_t count);

/** Binds a texture for user programs, until changed. The sprite's own texture keeps unit 0.
 * Fails with EJ_BAD_ARGUMENT.
 */
EJ_API ej_status ej_program_set_texture(ej_context *context, size_t unit, ej_texture texture);

typedef struct ej_material ej_material;

/** Makes a material that overrides nothing yet. It stops applying when its program is replaced.
 * Fails with EJ_BAD_ARGUMENT.
 */
EJ_API ej_status ej_material_new(ej_context *context, ej_program program, ej_material **material);
EJ_API void ej_material_free(ej_material *material);

/** False once its program has been replaced. */
EJ_API bool ej_material_is_current(const ej_material *material);

/** As ej_program_set_uniform and ej_program_set_texture, for the sprites that have this material.
 */
EJ_API ej_status ej_material_set_uniform(ej_material *material, size_t uniform, const float *values,
                                         size_t count);
EJ_API ej_status ej_material_set_texture(ej_material *material, size_t unit, ej_texture texture);

EJ_END_DECLS

#endif
