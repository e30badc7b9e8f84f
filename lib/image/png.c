#include "image/image.h"

#include <png.h>

/* libpng reports errors by longjmp, so what must outlive one stays in here. */
struct decoding {
    ej_context *context;
    const uint8_t *next, *end;
    ej_image image;
};

static void on_error(png_structp png, png_const_charp message)
{
    struct decoding *decoding = png_get_error_ptr(png);
    ej_set_error(decoding->context, "damaged PNG file (%s)", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep to, size_t size)
{
    struct decoding *decoding = png_get_io_ptr(png);
    if (size > (size_t)(decoding->end - decoding->next))
        png_error(png, "it is cut short");
    memcpy(to, decoding->next, size);
    decoding->next += size;
}

/* Before any memory is set aside for the pixels, the file must be long enough to hold them. */
static ej_status read_header(struct decoding *decoding, png_structp png, png_infop info)
{
    enum { BEST_DEFLATE_RATIO = 1032 };
    png_set_read_fn(png, decoding, read_bytes);
    /* Only the chunks that make the pixels are read: text and profiles may inflate to gigabytes. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const uint32_t height = png_get_image_height(png, info);
    TRY(ej_image_check_stated(decoding->context, png_get_image_width(png, info), height));
    if (png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO >
        (size_t)(decoding->end - decoding->next))
        png_error(png, "it is cut short");
    return EJ_OK;
}

static ej_status read_image(struct decoding *decoding, png_structp png, png_infop info)
{
    ej_image *image = &decoding->image;
    TRY(read_header(decoding, png, info));
    TRY(ej_image_new(decoding->context, png_get_image_width(png, info),
                     png_get_image_height(png, info), 4, image));

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, image->samples + y * image->width * 4, NULL);
    return EJ_OK;
}

static ej_status read_guarded(struct decoding *decoding, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return EJ_BAD_DATA;
    return read_image(decoding, png, info);
}

ej_status ej_png_decode(ej_context *context, const void *bytes, size_t size, ej_image *image)
{
    struct decoding decoding = {context, bytes, (const uint8_t *)bytes + size, {0}};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, ignore_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    ej_status status = info ? read_guarded(&decoding, png, info)
                            : FAIL(context, EJ_NO_MEMORY, "out of memory for a PNG decoder");
    png_destroy_read_struct(&png, &info, NULL);
    if (status == EJ_OK)
        *image = decoding.image;
    else
        ej_image_free(context, &decoding.image);
    return status;
}

ej_status ej_image_encode_png(ej_context *context, const ej_image *image, ej_bytes *file)
{
    TRY(ej_image_check(context, image));
    if (image->channels == 1)
        return FAIL(context, EJ_BAD_ARGUMENT, "only RGB and RGBA images can be saved as PNG");
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width,
        .height = image->height,
        .format = image->channels == 4 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
    };
    const size_t capacity = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = ej_allocate(context, capacity), *fitted = NULL;
    if (!bytes)
        return EJ_NO_MEMORY;

    png_alloc_size_t size = capacity;
    if (png_image_write_to_memory(&png, bytes, &size, 0, image->samples, 0, NULL))
        fitted = ej_reallocate(context, bytes, capacity, size);
    else
        ej_set_error(context, "cannot encode the PNG file (%s)", png.message);
    if (!fitted) {
        ej_release(context, bytes, capacity);
        return EJ_NO_MEMORY;
    }
    *file = (ej_bytes){fitted, size};
    return EJ_OK;
}
