/* Images in memory, and their file formats. Nothing here needs GL or opens a file. */
#ifndef EJOY2D_IMAGE_H
#define EJOY2D_IMAGE_H

#include "limits.h"

EJ_BEGIN_DECLS

/** Rows from the top, without padding, a byte for each sample.
 *
 * Free an image that the library made with ej_image_free. One that describes the caller's own
 * pixels may be given to any function that takes a const image.
 */
typedef struct ej_image {
    uint32_t width, height;
    uint32_t channels; /**< 1 (alpha), 3 (RGB) or 4 (RGBA). */
    uint8_t *samples;
} ej_image;

/** Makes an image filled with zeros. Fails with EJ_BAD_ARGUMENT or EJ_OVER_LIMIT. */
EJ_API ej_status ej_image_new(ej_context *context, uint32_t width, uint32_t height,
                              uint32_t channels, ej_image *image);

/** Frees the samples and zeroes the struct. */
EJ_API void ej_image_free(ej_context *context, ej_image *image);

/** Decodes a PNG or JPEG file, told apart by content, to RGBA with straight alpha.
 *
 * Samples are taken as stored: gamma, colour profiles and Exif orientation are not applied.
 * Fails with EJ_BAD_DATA or EJ_OVER_LIMIT.
 */
EJ_API ej_status ej_image_decode(ej_context *context, const void *bytes, size_t size,
                                 ej_image *image);

/** Multiplies each colour of an RGBA image by its alpha, which is what textures hold. */
EJ_API void ej_image_premultiply(ej_image *image);

/** The reverse, which is what PNG files hold. Alpha first rises to the brightest colour. */
EJ_API void ej_image_unpremultiply(ej_image *image);

/** Encodes an RGB or RGBA image as a PNG file. Fails with EJ_BAD_ARGUMENT. */
EJ_API ej_status ej_image_encode_png(ej_context *context, const ej_image *image, ej_bytes *file);

/** Decodes a Netpbm pair: `color` is a P3 or P6 file, `alpha` a P2 or P5 file.
 *
 * Either may be none; the image then has 1 or 3 channels in place of 4. Samples are scaled to
 * 0..255. If `four_bit` is not NULL, it tells whether the files' maximum value was 15.
 * Fails with EJ_BAD_DATA or EJ_OVER_LIMIT.
 */
EJ_API ej_status ej_image_decode_netpbm(ej_context *context, ej_string color, ej_string alpha,
                                        ej_image *image, bool *four_bit);

/** The reverse, as P6 and P5. A file that the image has no channels for is left zeroed. */
EJ_API ej_status ej_image_encode_netpbm(ej_context *context, const ej_image *image, bool four_bit,
                                        ej_bytes *color, ej_bytes *alpha);

EJ_END_DECLS

#endif
