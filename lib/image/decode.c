/* Picks a decoder by a file's first bytes. */
#include "image/image.h"

static ej_status decode(ej_context *context, ej_string file, enum decoding_depth depth,
                        ej_image *image)
{
    if (string_starts_with(file, "\x89PNG"))
        return ej_png_decode(context, file, depth, image);
    if (string_starts_with(file, "\xff\xd8\xff"))
        return ej_jpeg_decode(context, file, depth, image);
    return FAIL(context, EJ_BAD_DATA, "this is neither a PNG nor a JPEG file");
}

ej_status ej_image_measure(ej_context *context, ej_string file, ej_image *image)
{
    return decode(context, file, HEADER_ONLY, image);
}

ej_status ej_image_decode(ej_context *context, const void *bytes, size_t size, ej_image *image)
{
    return decode(context, (ej_string){bytes, size}, WHOLE_IMAGE, image);
}
