/* Picks a decoder by a file's first bytes. */
#include "image/image.h"

ej_status ej_image_decode(ej_context *context, const void *bytes, size_t size, ej_image *image)
{
    const ej_string file = {bytes, size};
    if (string_starts_with(file, "\x89PNG"))
        return ej_png_decode(context, bytes, size, image);
    if (string_starts_with(file, "\xff\xd8\xff"))
        return ej_jpeg_decode(context, bytes, size, image);
    return FAIL(context, EJ_BAD_DATA, "this is neither a PNG nor a JPEG file");
}
