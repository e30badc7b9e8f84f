#include "text/raster.h"

#include "base/geometry.h"

#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H

enum { SUBPIXELS = 64, MAX_HINTED_SIZE = 32, MAX_GLYPH_SIDE = 8 * MAX_RASTER_SIZE };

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
    if (bitmap->width == 0 || bitmap->rows == 0 || bitmap->pitch < 0 ||
        (mode != FT_PIXEL_MODE_GRAY && mode != FT_PIXEL_MODE_BGRA && mode != FT_PIXEL_MODE_MONO))
        return EJ_OK;
    const float shrink = scale < 1 ? scale : 1;
    const unsigned width = (unsigned)ceilf((float)bitmap->width * shrink);
    const unsigned height = (unsigned)ceilf((float)bitmap->rows * shrink);
    if (width > MAX_GLYPH_SIDE || height > MAX_GLYPH_SIDE)
        return EJ_OK;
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

/* Leaves the glyph in the face's slot, and returns the size that it has there, or 0. */
static double load(FT_Face face, struct glyph_request request)
{
    const double size = (double)request.size / SIZE_STEPS;
    if (!FT_IS_SCALABLE(face) || (FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face))) {
        const double strike = select_strike(face, size);
        return FT_Load_Glyph(face, request.id, FT_LOAD_COLOR) == 0 ? strike : 0;
    }
    /* Light hinting moves edges only up and down, and so leaves the spacing alone. */
    const FT_Int32 hinting =
        request.fits_pixels && size <= MAX_HINTED_SIZE ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(face, 0, request.size * SUBPIXELS / SIZE_STEPS, 0, 0) != 0 ||
        FT_Load_Glyph(face, request.id, hinting | FT_LOAD_NO_BITMAP | FT_LOAD_COLOR) != 0)
        return 0;
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    if ((box.xMax - box.xMin) / SUBPIXELS > MAX_GLYPH_SIDE ||
        (box.yMax - box.yMin) / SUBPIXELS > MAX_GLYPH_SIDE)
        return 0;
    FT_Outline_Translate(&face->glyph->outline, request.phase * SUBPIXELS / PHASES, 0);
    return size;
}

/* The outer border alone can leave holes in a thick outline, where it crosses itself. */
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
        status = convert(context, (FT_BitmapGlyph)glyph, 1, raster);
    }
    FT_Done_Glyph(glyph);
    return status;
}

ej_status ej_glyph_rasterize(ej_context *context, const struct face *face,
                             struct glyph_request request, struct raster *raster)
{
    *raster = (struct raster){0};
    const double loaded_size = load(face->freetype, request);
    FT_GlyphSlot slot = face->freetype->glyph;
    if (loaded_size <= 0)
        return EJ_OK;
    if (request.outline > 0)
        return rasterize_outline(context, slot, request.outline * SUBPIXELS / OUTLINE_STEPS,
                                 raster);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0)
        return EJ_OK;
    const FT_BitmapGlyphRec glyph = {
        .left = slot->bitmap_left, .top = slot->bitmap_top, .bitmap = slot->bitmap};
    return convert(context, &glyph, (float)((double)request.size / SIZE_STEPS / loaded_size),
                   raster);
}
