/* From a file of any kind to texels. */
#include "image/texels.h"

/* Font tools often save glyphs as white on opaque black, which means coverage. */
static void grey_to_coverage(ej_image *image)
{
    uint8_t *end = image->samples + image_pixel_count(image) * 4;
    for (const uint8_t *pixel = image->samples; pixel < end; pixel += 4)
        if (pixel[3] != 255 || pixel[0] != pixel[1] || pixel[0] != pixel[2])
            return;
    for (uint8_t *pixel = image->samples; pixel < end; pixel += 4)
        pixel[3] = pixel[0];
}

static ej_status read_file(ej_texels *texels)
{
    TRY(ej_image_decode(texels->context, texels->file, texels->file_size, &texels->image));
    if (!texels->options.premultiplied)
        ej_image_premultiply(&texels->image);
    if (texels->options.glyphs)
        grey_to_coverage(&texels->image);
    texels->view = view_of_rgba(&texels->image);
    return EJ_OK;
}

ej_status ej_texels_decode(ej_context *context, const void *bytes, size_t size,
                           const ej_texels_options *options, ej_texels **texels)
{
    ej_texels *made;
    TRY(ej_texels_new(context, bytes, size, &made));
    ej_read_options(&made->options, sizeof made->options, options);
    made->decoder = ej_texels_decode;
    const ej_status status = read_file(made);
    if (status == EJ_OK)
        *texels = made;
    else
        ej_texels_free(made);
    return status;
}
