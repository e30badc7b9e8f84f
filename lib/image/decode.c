/* Picks a decoder by a file's first bytes. */
#include "image/image.h"

static bool starts_with(const void *bytes, size_t size, const char *signature)
{
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

ej_status ej_image_decode(ej_context *context, const void *bytes, size_t size, ej_image *image)
{
    if (starts_with(bytes, size, "\x89PNG"))
        return ej_png_decode(context, bytes, size, image);
    if (starts_with(bytes, size, "\xff\xd8\xff"))
        return ej_jpeg_decode(context, bytes, size, image);
    return FAIL(context, EJ_BAD_DATA, "this is neither a PNG nor a JPEG file");
}
