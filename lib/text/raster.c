#include "text/raster.h"

#include "base/geometry.h"

#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H

enum { SUBPIXELS = 64, MAX_HINTED_SIZE = 32, MAX_GLYPH_SIDE = 8 * MAX_RASTER_SIZE };
enum { FAINTEST_INK = 64 };

/* Pixels at the rim of an outline that are left to the stroke, which is smooth. */
#define STROKE_RIM 1.25F

static bool is_readable(const FT_Bitmap *bitmap)
{
    const int mode = bitmap->pixel_mode;
    return bitmap->width > 0 && bitmap->rows > 0 && bitmap->pitch > 0 &&
           (mode == FT_PIXEL_MODE_GRAY || mode == FT_PIXEL_MODE_BGRA || mode == FT_PIXEL_MODE_MONO);
}

/* Premultiplied RGBA, 0 to 255. */
static void read_texel(const FT_Bitmap *bitmap, unsigned x, unsigned y, float texel[4])
{
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA) {
        const uint8_t *bgra = row + (size_t)x * 4;
        for (int channel = 0; channel < 4; channel++)
            texel[channel] = bgra[channel == 3 ? 3 : 2 - channel];
        return;
    }
    const int coverage =
        bitmap->pixel_mode == FT_PIXEL_MODE_MONO ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
    texel[0] = texel[1] = texel[2] = texel[3] = (float)coverage;
}

static float overlap(unsigned texel, float from, float to)
{
    return (float)(lesser(texel + 1.0, to) - greater(texel, from));
}

/* The mean of the `span` by `span` texels that pixel x, y of a shrunk bitmap covers. */
static void average(const FT_Bitmap *bitmap, unsigned x, unsigned y, float span, uint8_t *pixel)
{
    const float left = (float)x * span, top = (float)y * span;
    float sum[4] = {0};
    for (unsigned v = (unsigned)top; v < bitmap->rows && (float)v < top + span; v++) {
        for (unsigned u = (unsigned)left; u < bitmap->width && (float)u < left + span; u++) {
            const float weight = overlap(u, left, left + span) * overlap(v, top, top + span);
            float texel[4];
            read_texel(bitmap, u, v, texel);
            for (int channel = 0; channel < 4; channel++)
                sum[channel] += texel[channel] * weight;
        }
    }
    for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (uint8_t)lesser(sum[channel] / (span * span) + 0.5, 255);
}

/* `scale` takes the bitmap to the size that was asked for. We shrink; the device enlarges. */
static ej_status convert(ej_context *context, const FT_BitmapGlyphRec *glyph, float scale,
                         struct raster *raster)
{
    const FT_Bitmap *bitmap = &glyph->bitmap;
    const int mode = bitmap->pixel_mode;
    if (!is_readable(bitmap))
        return EJ_OK;
    const double longest = greater(bitmap->width, bitmap->rows);
    if (longest * lesser(scale, 1) > MAX_GLYPH_SIDE)
        return EJ_OK;
    /* Half a texel short, so that rounding cannot take it past the device's limit. */
    const double room = raster->max_side - 2 * GLYPH_MARGIN - 0.5;
    const float shrink = (float)lesser(lesser(scale, 1), room / greater(longest, 1));
    const unsigned width = (unsigned)ceilf((float)bitmap->width * shrink);
    const unsigned height = (unsigned)ceilf((float)bitmap->rows * shrink);
    ej_image *image = &raster->image;
    TRY(ej_image_new(context, width + 2 * GLYPH_MARGIN, height + 2 * GLYPH_MARGIN, 4, image));

    for (unsigned y = 0; y < height; y++) {
        uint8_t *pixel =
            image->samples + (((size_t)y + GLYPH_MARGIN) * image->width + GLYPH_MARGIN) * 4;
        for (unsigned x = 0; x < width; x++, pixel += 4) {
            if (mode == FT_PIXEL_MODE_GRAY && shrink == 1)
                memset(pixel, bitmap->buffer[(size_t)y * (size_t)bitmap->pitch + x], 4);
            else
                average(bitmap, x, y, 1 / shrink, pixel);
        }
    }
    raster->stretch = scale / shrink;
    raster->left = roundf((float)glyph->left * scale) - GLYPH_MARGIN * raster->stretch;
    raster->top = -roundf((float)glyph->top * scale) - GLYPH_MARGIN * raster->stretch;
    raster->has_color = mode == FT_PIXEL_MODE_BGRA;
    return EJ_OK;
}

/* Selects the smallest stored size that is large enough, or else the largest. Returns it. */
static double select_strike(FT_Face face, double size)
{
    int best = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        const double held = (double)face->available_sizes[best].y_ppem / SUBPIXELS;
        const double offered = (double)face->available_sizes[i].y_ppem / SUBPIXELS;
        if (held < size ? offered > held : offered >= size && offered < held)
            best = i;
    }
    return FT_Select_Size(face, best) == 0 ? (double)face->available_sizes[best].y_ppem / SUBPIXELS
                                           : 0;
}

/* FreeType prefers a glyph's SVG document to its outline, but cannot render one. */
static bool load_glyph(FT_Face face, FT_UInt id, FT_Int32 flags)
{
    if (FT_Load_Glyph(face, id, flags | (FT_Int32)FT_LOAD_COLOR) == 0 &&
        (face->glyph->format == FT_GLYPH_FORMAT_OUTLINE ||
         face->glyph->format == FT_GLYPH_FORMAT_BITMAP))
        return true;
    return FT_Load_Glyph(face, id, flags) == 0;
}

/* Leaves the glyph in the face's slot, and returns the size that it has there, or 0. */
static double load(FT_Face face, struct glyph_request request)
{
    const double size = (double)request.size / SIZE_STEPS;
    if (!FT_IS_SCALABLE(face) || (FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face))) {
        const double strike = select_strike(face, size);
        return load_glyph(face, request.id, FT_LOAD_DEFAULT) ? strike : 0;
    }
    /* Light hinting moves edges only up and down, and so leaves the spacing alone. */
    const bool is_hinted = request.fits_pixels && size <= MAX_HINTED_SIZE;
    const FT_Int32 hinting = is_hinted ? FT_LOAD_TARGET_LIGHT : (FT_Int32)FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(face, 0, request.size * SUBPIXELS / SIZE_STEPS, 0, 0) != 0 ||
        !load_glyph(face, request.id, hinting | (FT_Int32)FT_LOAD_NO_BITMAP))
        return 0;
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    if ((box.xMax - box.xMin) / SUBPIXELS > MAX_GLYPH_SIDE ||
        (box.yMax - box.yMin) / SUBPIXELS > MAX_GLYPH_SIDE)
        return 0;
    FT_Outline_Translate(&face->glyph->outline, request.phase * SUBPIXELS / PHASES, 0);
    return size;
}

static FT_Error grow(FT_Glyph *glyph, FT_Fixed radius)
{
    FT_Stroker stroker;
    FT_Error error = FT_Stroker_New((*glyph)->library, &stroker);
    if (error)
        return error;
    FT_Stroker_Set(stroker, radius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    error = FT_Glyph_Stroke(glyph, stroker, true);
    FT_Stroker_Done(stroker);
    return error ? error : FT_Glyph_To_Bitmap(glyph, FT_RENDER_MODE_NORMAL, NULL, true);
}

/* A stroke is hollow, so the glyph itself is added to it. */
static void fill_in(const FT_BitmapGlyphRec *stroke, const FT_GlyphSlotRec *body)
{
    const int left = body->bitmap_left - stroke->left, top = stroke->top - body->bitmap_top;
    for (int y = 0; y < (int)body->bitmap.rows; y++) {
        for (int x = 0; x < (int)body->bitmap.width; x++) {
            if ((unsigned)(left + x) >= stroke->bitmap.width ||
                (unsigned)(top + y) >= stroke->bitmap.rows)
                continue;
            uint8_t *to = &stroke->bitmap.buffer[(top + y) * stroke->bitmap.pitch + left + x];
            *to = (uint8_t)lesser(*to + body->bitmap.buffer[y * body->bitmap.pitch + x], 255);
        }
    }
}

/* Fills a row within `radius` of ink, given how far above or below each pixel the nearest is. */
static void spread_row(const uint16_t *distances, int width, float radius, uint8_t *row)
{
    for (int step = -1; step <= 1; step += 2) {
        float reach = -1;
        for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
            const float distance = distances[x];
            reach -= 1;
            if (distance <= radius)
                reach = (float)greater(sqrtf(radius * radius - distance * distance), reach);
            row[x] = reach >= 0 ? 255 : row[x];
        }
    }
}

static bool has_ink(const FT_Bitmap *bitmap, int x, int y)
{
    float texel[4] = {0};
    if ((unsigned)x < bitmap->width && (unsigned)y < bitmap->rows)
        read_texel(bitmap, (unsigned)x, (unsigned)y, texel);
    return texel[3] >= FAINTEST_INK;
}

/* Fills every pixel of a grey `target` that is within `radius` of the body's ink. */
static ej_status spread(ej_context *context, const FT_GlyphSlotRec *body, float radius,
                        const FT_BitmapGlyphRec *target)
{
    const int width = (int)target->bitmap.width, height = (int)target->bitmap.rows;
    const int left = body->bitmap_left - target->left, top = target->top - body->bitmap_top;
    const size_t count = (size_t)width * (size_t)height;
    if (count == 0 || radius <= 0)
        return EJ_OK;
    uint16_t *distances = ej_allocate(context, count * sizeof *distances);
    if (!distances)
        return EJ_NO_MEMORY;
    for (int y = 0, at = 0; y < height; y++) {
        for (int x = 0; x < width; x++, at++) {
            const uint16_t from_above = y > 0 ? distances[at - width] + 1 : INT16_MAX;
            distances[at] = has_ink(&body->bitmap, x - left, y - top) ? 0 : from_above;
        }
    }
    for (int at = (height - 1) * width; at-- > 0;)
        if (distances[at + width] < distances[at])
            distances[at] = distances[at + width] + 1;
    for (ptrdiff_t y = 0; y < height; y++)
        spread_row(&distances[y * width], width, radius,
                   &target->bitmap.buffer[y * target->bitmap.pitch]);
    ej_release(context, distances, count * sizeof *distances);
    return EJ_OK;
}

static ej_status rasterize_outline(ej_context *context, FT_GlyphSlot slot, FT_Fixed radius,
                                   struct raster *raster)
{
    FT_Glyph glyph;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE || FT_Get_Glyph(slot, &glyph) != 0)
        return EJ_OK;
    ej_status status = EJ_OK;
    if (grow(&glyph, radius) == 0 && FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0 &&
        slot->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) {
        fill_in((FT_BitmapGlyph)glyph, slot);
        /* A stroke cancels itself around whatever is narrower than it, such as a dot. */
        status =
            spread(context, slot, (float)radius / SUBPIXELS - STROKE_RIM, (FT_BitmapGlyph)glyph);
        if (status == EJ_OK)
            status = convert(context, (FT_BitmapGlyph)glyph, 1, raster);
    }
    FT_Done_Glyph(glyph);
    return status;
}

/* A stored bitmap has no contour to stroke. It is grown at its own size, and shrinking smooths it.
 */
static ej_status outline_bitmap(ej_context *context, const FT_GlyphSlotRec *body, float radius,
                                float scale, struct raster *raster)
{
    radius = (float)lesser(radius / scale, body->bitmap.rows);
    const unsigned border = (unsigned)ceilf(radius);
    const unsigned width = body->bitmap.width + 2 * border, height = body->bitmap.rows + 2 * border;
    if (!is_readable(&body->bitmap) || width > MAX_GLYPH_SIDE || height > MAX_GLYPH_SIDE)
        return EJ_OK;
    const FT_BitmapGlyphRec grown = {
        .left = body->bitmap_left - (int)border,
        .top = body->bitmap_top + (int)border,
        .bitmap = {.rows = height,
                   .width = width,
                   .pitch = (int)width,
                   .buffer = ej_allocate_zeroed(context, (size_t)width * height),
                   .pixel_mode = FT_PIXEL_MODE_GRAY}};
    ej_status status = grown.bitmap.buffer ? spread(context, body, radius, &grown) : EJ_NO_MEMORY;
    if (status == EJ_OK)
        status = convert(context, &grown, scale, raster);
    ej_release(context, grown.bitmap.buffer, (size_t)width * height);
    return status;
}

ej_status ej_glyph_rasterize(ej_context *context, const struct face *face,
                             struct glyph_request request, uint32_t max_side, struct raster *raster)
{
    *raster = (struct raster){.max_side = max_side};
    const double loaded_size = load(face->freetype, request);
    FT_GlyphSlot slot = face->freetype->glyph;
    if (loaded_size <= 0)
        return EJ_OK;
    const float scale = (float)((double)request.size / SIZE_STEPS / loaded_size);
    if (request.outline > 0 && slot->format == FT_GLYPH_FORMAT_BITMAP)
        return outline_bitmap(context, slot, (float)request.outline / OUTLINE_STEPS, scale, raster);
    if (request.outline > 0)
        return rasterize_outline(context, slot, request.outline * SUBPIXELS / OUTLINE_STEPS,
                                 raster);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0)
        return EJ_OK;
    const FT_BitmapGlyphRec glyph = {
        .left = slot->bitmap_left, .top = slot->bitmap_top, .bitmap = slot->bitmap};
    return convert(context, &glyph, scale, raster);
}
