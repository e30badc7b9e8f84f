/* Stands in for lib/image/png.c and jpeg.c in a build with CODECS=no. */
#include "image/image.h"

static ej_status refuse(ej_context *context, const char *format)
{
    return FAIL(context, EJ_UNSUPPORTED, "this build has no %s: it was made with CODECS=no",
                format);
}

ej_status ej_png_decode(ej_context *context, ej_string file, enum decoding_depth depth,
                        ej_image *image)
{
    (void)file, (void)depth, (void)image;
    return refuse(context, "PNG");
}

ej_status ej_image_encode_png(ej_context *context, const ej_image *image, ej_bytes *file)
{
    (void)image, (void)file;
    return refuse(context, "PNG");
}

ej_status ej_jpeg_decode(ej_context *context, ej_string file, enum decoding_depth depth,
                         ej_image *image)
{
    (void)file, (void)depth, (void)image;
    return refuse(context, "JPEG");
}
