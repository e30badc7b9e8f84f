#include "ejpack/codec/codec.h"

#include <limits.h>
#include <stb_image.h>
#include <stdarg.h>
#include <stdio.h>
#include <webp/decode.h>

enum { TGA_HEADER_SIZE = 18 };

bool refuse(struct decoding *decoding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!*decoding->problem)
        vsnprintf(decoding->problem, sizeof decoding->problem, format, arguments);
    va_end(arguments);
    return false;
}

static bool check(struct decoding *decoding, ej_status status)
{
    return status == EJ_OK || refuse(decoding, "%s", ej_context_error(decoding->context));
}

bool allocate_image(struct decoding *decoding, uint32_t width, uint32_t height)
{
    return check(decoding, ej_image_new(decoding->context, width, height, 4, &decoding->image));
}

static bool has_at(const struct decoding *decoding, size_t offset, const char *mark)
{
    const size_t length = strlen(mark);
    return decoding->size >= offset + length && memcmp(decoding->bytes + offset, mark, length) == 0;
}

static bool decode_webp(struct decoding *decoding)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(decoding->bytes, decoding->size, &features) != VP8_STATUS_OK)
        return refuse(decoding, "damaged WebP file");
    if (features.has_animation)
        return refuse(decoding, "this WebP file is animated; save its frames as numbered images");
    if (!allocate_image(decoding, features.width, features.height))
        return false;
    const int stride = features.width * 4;
    return WebPDecodeRGBAInto(decoding->bytes, decoding->size, decoding->image.samples,
                              (size_t)stride * features.height, stride) ||
           refuse(decoding, "damaged WebP file");
}

/* stb_image pads a short file with zeros, so it reads through this, which notices. */
struct source {
    const uint8_t *next, *end;
    bool ran_out;
};

static int read_source(void *user, char *to, int wanted)
{
    struct source *source = user;
    const int count =
        wanted < source->end - source->next ? wanted : (int)(source->end - source->next);
    memcpy(to, source->next, count);
    source->next += count;
    /* It fills a small buffer of its own ahead of need, and reads longer rows exactly. */
    source->ran_out |= count == 0 && wanted > 0;
    return count;
}

static void skip_source(void *user, int count)
{
    struct source *source = user;
    if (count > 0)
        source->next += count < source->end - source->next ? count : source->end - source->next;
}

static int is_source_spent(void *user)
{
    const struct source *source = user;
    return source->next == source->end;
}

static bool decode_with_stb(struct decoding *decoding, const char *format)
{
    static const stbi_io_callbacks callbacks = {read_source, skip_source, is_source_spent};
    int width, height, channels;
    if (decoding->size > INT_MAX ||
        !stbi_info_from_memory(decoding->bytes, (int)decoding->size, &width, &height, &channels))
        return refuse(decoding, "damaged or unusual %s file", format);
    /* A BMP file that is stored from the top has a negative height. */
    if (!allocate_image(decoding, width, height < 0 ? 0 - (uint32_t)height : (uint32_t)height))
        return false;

    struct source source = {decoding->bytes, decoding->bytes + decoding->size, false};
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    const bool is_whole = pixels && !source.ran_out && (uint32_t)width == decoding->image.width &&
                          (uint32_t)height == decoding->image.height;
    if (is_whole)
        memcpy(decoding->image.samples, pixels, (size_t)width * height * 4);
    stbi_image_free(pixels);
    return is_whole || refuse(decoding, "damaged %s file (%s)", format,
                              pixels ? "it is cut short" : stbi_failure_reason());
}

/* TGA has no signature: only a flag for a palette, then a type of 1 to 3, or 9 to 11 if packed. */
static bool looks_like_tga(const struct decoding *decoding)
{
    const uint8_t *header = decoding->bytes;
    return decoding->size > TGA_HEADER_SIZE && header[1] <= 1 && (header[2] & ~8) >= 1 &&
           (header[2] & ~8) <= 3;
}

static bool decode_plain_or_packed_tga(struct decoding *decoding)
{
    const uint8_t *header = decoding->bytes;
    const size_t width = header[12] | header[13] << 8, height = header[14] | header[15] << 8;
    const bool is_packed = header[2] & 8;
    if (!is_packed &&
        decoding->size - TGA_HEADER_SIZE < header[0] + width * height * ((header[16] + 7) / 8))
        return refuse(decoding, "damaged TGA file (it is cut short)");
    return decode_with_stb(decoding, "TGA");
}

bool decode_image(struct decoding *decoding)
{
    if (has_at(decoding, 0, "\x89PNG") || has_at(decoding, 0, "\xff\xd8\xff"))
        return check(decoding, ej_image_decode(decoding->context, decoding->bytes, decoding->size,
                                               &decoding->image));
    if (has_at(decoding, 0, "RIFF") && has_at(decoding, 8, "WEBP"))
        return decode_webp(decoding);
    if (has_at(decoding, 0, "II*") || (has_at(decoding, 0, "MM") && has_at(decoding, 3, "*")))
        return decode_tiff(decoding);
    if (has_at(decoding, 0, "BM"))
        return decode_with_stb(decoding, "BMP");
    if (looks_like_tga(decoding))
        return decode_plain_or_packed_tga(decoding);
    return refuse(decoding, "this is not a PNG, JPEG, BMP, TGA, WebP or TIFF image");
}
