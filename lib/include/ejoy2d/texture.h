/* Textures. They hold premultiplied alpha and clamp at the edge. */
#ifndef EJOY2D_TEXTURE_H
#define EJOY2D_TEXTURE_H

#include "texels.h"

EJ_BEGIN_DECLS

/** A handle; zero is no texture. Quads are skipped when their texture is empty or was freed. */
typedef struct ej_texture {
    uint64_t id;
} ej_texture;

typedef struct ej_texture_options {
    size_t struct_size;
    bool nearest; /**< Filter by the nearest texel, for pixel art. Default: linear. */
    bool half;    /**< Store it at half size. Texel coordinates keep their meaning. */
} ej_texture_options;

/** Makes an empty texture. This needs no GL. */
EJ_API ej_status ej_texture_new(ej_context *context, ej_texture *texture);

/** Replaces what the texture holds with a copy of `image`, whose colours count as premultiplied.
 *
 * Three channels are opaque; one is black with that alpha. Earlier draws keep the old content.
 * Fails with EJ_BAD_ARGUMENT (a dead handle), EJ_OVER_LIMIT (too large for the device) or
 * EJ_GL_FAILED.
 */
EJ_API ej_status ej_texture_upload(ej_context *context, ej_texture texture, const ej_image *image,
                                   const ej_texture_options *options);

/** The same, from texels of any context. Compressed ones are never halved.
 * Fails as above, or with EJ_UNSUPPORTED when the device lacks their compression.
 */
EJ_API ej_status ej_texture_upload_texels(ej_context *context, ej_texture texture,
                                          const ej_texels *texels,
                                          const ej_texture_options *options);

/** Stores the size in texels, or returns false when the texture is empty or dead. */
EJ_API bool ej_texture_size(ej_context *context, ej_texture texture, uint32_t *width,
                            uint32_t *height);

/** Empties the texture; the handle stays good. */
EJ_API void ej_texture_unload(ej_context *context, ej_texture texture);

/** Empties the texture and kills the handle. */
EJ_API void ej_texture_free(ej_context *context, ej_texture texture);

EJ_END_DECLS

#endif
