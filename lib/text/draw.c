/* Draws a layout, with its glyphs rasterised for the size at which they appear. */
#include "pack/style.h"
#include "render/writer.h"
#include "text/typesetter.h"

/* Filtering blurs a glyph that does not sit on the pixels, unless it has texels to spare. */
#define OVERSAMPLING 1.2

/* A fitted viewport is rounded to whole pixels, so its two ratios differ a little. */
#define RATIO_SLACK 0.01

#define FAR 0x1p40

enum {
    LADDER_STEPS = 4,     /* raster sizes to an octave, for text that turns or zooms */
    SETTLING_FRAMES = 10, /* after which a label that stopped zooming gets its exact size */
    MAX_PHASED_SIZE = 32, /* above it, a glyph may as well start on a whole pixel */
    OVERHANG = 3          /* ems that ink may reach from its pen, wide ligatures aside */
};

/* One pass over the glyphs: their shadows, their outlines, or themselves. */
struct coat {
    bool is_fill;
    uint32_t color;
    double outline;
    struct point offset;
};

/* How glyphs of one size are rasterised and placed. */
struct sizing {
    float size; /* in the label */
    struct glyph_request request;
    int phase_bits;
    struct affine affine; /* from raster pixels; each glyph gives it a position */
};

struct painter {
    struct typesetter *typesetter;
    struct renderer *renderer;
    const struct text_draw *draw;
    struct point ratio; /* device pixels to one of the viewport */
    double scale;       /* device pixels to one of the label */
    bool on_pixels;     /* upright and unstretched, at a scale worth a raster size of its own */
    bool checks_each;   /* some of the text is out of view */
    /* On a whole pixel of the device, so that the glyphs look the same wherever the label moves. */
    struct point origin;
    struct coat coat;
};

/* Takes a length within FAR to the nearest whole one, without the call that floor() costs before
 * SSE 4.1. */
static ALWAYS_INLINE int64_t nearest(double value)
{
    return (int64_t)(value + (FAR + 0.5)) - (int64_t)FAR;
}

/* For texels of `unit` label pixels each. */
static struct affine affine_for(const struct painter *painter, double unit)
{
    const ej_transform *t = painter->draw->transform;
    return (struct affine){
        {(float)(t->a * unit), (float)(t->b * unit), (float)(t->c * unit), (float)(t->d * unit)},
        {0}};
}

static ALWAYS_INLINE void move_to_point(struct affine *affine, const struct painter *painter,
                                        struct point at)
{
    at = transform_point(painter->draw->transform, at.x, at.y);
    affine_move_to(affine, (float)at.x, (float)at.y);
}

/* Tags and emoji bring their own colours, which only fade with the label. */
static inline struct tint tint_of(const struct painter *painter, const struct glyph *glyph,
                                  bool is_colored)
{
    const struct coat *coat = &painter->coat;
    if (!coat->is_fill)
        return (struct tint){coat->color, 0};
    uint32_t color = coat->color;
    if (glyph->has_color)
        color = color_multiply(glyph->color, color | COLOR_RGB_MASK);
    return (struct tint){is_colored ? color | COLOR_RGB_MASK : color, painter->draw->tint.additive};
}

/* A bitmap cannot be grown, so its outline is eight shifted copies. */
static void paint_bitmap(const struct painter *painter, const struct bitmap_font *font,
                         const struct glyph *glyph, struct point pen)
{
    const struct bitmap_glyph *cell = &font->glyphs.items[glyph->id];
    const struct flat_quad quad =
        flat_rectangle((struct box){0, 0, cell->width, cell->height},
                       (struct box){cell->x, cell->y, lesser(cell->x + cell->width, UINT16_MAX),
                                    lesser(cell->y + cell->height, UINT16_MAX)});
    const double unit = (double)glyph->size / font->size;
    const double reach = ceil(painter->coat.outline / unit - 0.01) * unit;
    const int around = reach > 0;
    struct affine affine = affine_for(painter, unit);
    struct writer writer = open_writer(painter->renderer);
    for (int down = -around; down <= around; down++) {
        for (int across = -around; across <= around; across++) {
            const struct point at = {pen.x + cell->left * unit + across * reach,
                                     pen.y + (cell->top - font->base) * unit + down * reach};
            if (painter->on_pixels)
                affine_move_to(
                    &affine,
                    (float)((painter->origin.x + round(at.x * painter->scale)) / painter->ratio.x),
                    (float)((painter->origin.y + round(at.y * painter->scale)) / painter->ratio.y));
            else
                move_to_point(&affine, painter, at);
            writer_put(&writer, font->pages.items[cell->page].texture, &quad, &affine,
                       tint_of(painter, glyph, false));
        }
    }
    close_writer(&writer);
}

static struct sizing sizing_for(const struct painter *painter, const struct face *face, float size)
{
    const double wanted = size * painter->scale;
    const bool fits = painter->on_pixels && wanted >= 1 && wanted <= MAX_RASTER_SIZE;
    double raster = wanted;
    if (!fits)
        raster = exp2(ceil(log2(wanted * OVERSAMPLING) * LADDER_STEPS) / LADDER_STEPS);
    struct sizing sizing = {.size = size, .request = {.face = face->index, .fits_pixels = fits}};
    sizing.request.size = (uint16_t)nearest(clamp(raster, 1, MAX_RASTER_SIZE) * SIZE_STEPS);
    sizing.phase_bits = fits && wanted <= MAX_PHASED_SIZE && !face->has_color ? PHASE_BITS : 0;

    const double unit = (double)size * SIZE_STEPS / sizing.request.size;
    const struct affine on_pixels = {
        {(float)(1 / painter->ratio.x), 0, 0, (float)(1 / painter->ratio.y)}, {0}};
    sizing.affine = fits ? on_pixels : affine_for(painter, unit);
    if (painter->coat.outline > 0)
        sizing.request.outline =
            (uint16_t)nearest(clamp(painter->coat.outline / unit * OUTLINE_STEPS, 1, MAX_OUTLINE));
    return sizing;
}

struct box ej_text_ink_box(const ej_text_style *style, struct box pens,
                           const ej_transform *transform)
{
    const double reach = (double)style->size * OVERHANG + style->outline_width +
                         greater(fabsf(style->shadow_x), fabsf(style->shadow_y));
    pens =
        (struct box){pens.left - reach, pens.top - reach, pens.right + reach, pens.bottom + reach};
    return transform_box(transform, &pens);
}

static struct box ink_box(const struct text_draw *draw, struct box pens)
{
    return ej_text_ink_box(draw->style, pens, draw->transform);
}

static bool is_in_view(const struct painter *painter, const struct glyph *glyph)
{
    const struct box ink =
        ink_box(painter->draw, (struct box){glyph->x, glyph->y, glyph->x, glyph->y});
    return boxes_overlap(&ink, &painter->renderer->visible);
}

static ALWAYS_INLINE bool is_shown(const struct painter *painter, const struct glyph *glyph)
{
    return glyph->cluster < painter->draw->shown &&
           (!painter->checks_each || is_in_view(painter, glyph));
}

/* Paints glyphs from `*next` on, for as long as they have one face and size. */
HOT_LOOP static ej_status paint_run(const struct painter *painter, const struct face *face,
                                    const struct glyph **next, const struct glyph *end)
{
    const struct glyph *glyph = *next;
    struct sizing sizing = sizing_for(painter, face, glyph->size);
    const double steps = painter->scale * (1 << sizing.phase_bits);
    const struct point pixel = {1 / painter->ratio.x, 1 / painter->ratio.y};
    const int64_t phase_mask = (1 << sizing.phase_bits) - 1;
    const uint64_t run_key = key_of(sizing.request),
                   id_unit = key_of((struct glyph_request){.id = 1});
    const uint64_t phase_unit = key_of((struct glyph_request){.phase = 1});
    const struct point offset = painter->coat.offset, origin = painter->origin;
    const bool shows_all = painter->draw->shown == EJ_SHOW_ALL && !painter->checks_each;
    const struct tint usual_tint = tint_of(painter, &(struct glyph){0}, false);
    const struct atlas *atlas = &painter->typesetter->atlas;
    const uint32_t frame = (uint32_t)painter->renderer->frame;

    struct writer writer = open_writer(painter->renderer);
    for (; glyph != end && glyph->face == face->index && glyph->size == sizing.size; glyph++) {
        if (RARELY(!shows_all) && !is_shown(painter, glyph))
            continue;
        const struct point pen = {glyph->x + offset.x, glyph->y + offset.y};
        uint64_t key = run_key + (uint16_t)glyph->id * id_unit;
        if (sizing.request.fits_pixels) {
            const int64_t x = nearest(pen.x * steps), y = nearest(pen.y * painter->scale);
            key += (uint64_t)(x & phase_mask) * phase_unit;
            affine_move_to(&sizing.affine,
                           (float)((origin.x + (double)(x >> sizing.phase_bits)) * pixel.x),
                           (float)((origin.y + (double)y) * pixel.y));
        } else {
            move_to_point(&sizing.affine, painter, pen);
        }
        struct atlas_glyph *found = atlas_find(atlas, key);
        if (RARELY(!found)) {
            struct atlas_glyph *added;
            close_writer(&writer);
            TRY(ej_atlas_add(painter->typesetter, key, &added));
            writer = open_writer(painter->renderer);
            found = added;
        }
        found->last_frame = frame;
        const bool has_color = glyph->has_color || found->has_color;
        writer_put(&writer, found->page, &found->quad, &sizing.affine,
                   RARELY(has_color) ? tint_of(painter, glyph, found->has_color) : usual_tint);
    }
    close_writer(&writer);
    *next = glyph;
    return EJ_OK;
}

static ej_status paint(struct painter *painter, struct coat coat)
{
    const struct text_layout *layout = painter->draw->layout;
    painter->coat = coat;
    for (const struct glyph *glyph = layout->glyphs, *end = glyph + layout->glyph_count;
         glyph != end;) {
        const struct face *face = glyph->face == FACE_PICTURE
                                      ? NULL
                                      : painter->typesetter->fonts.faces.items[glyph->face];
        if (face && !face->bitmap && glyph->size > 0) {
            TRY(paint_run(painter, face, &glyph, end));
            continue;
        }
        if (face && face->bitmap && is_shown(painter, glyph))
            paint_bitmap(painter, face->bitmap, glyph,
                         (struct point){glyph->x + coat.offset.x, glyph->y + coat.offset.y});
        glyph++;
    }
    return EJ_OK;
}

static bool is_steady(struct zoom_history *history, double scale, uint64_t frame)
{
    if (history->scale != (float)scale) {
        history->steady_from = history->scale == 0 ? frame : frame + SETTLING_FRAMES;
        history->scale = (float)scale;
    }
    return frame >= history->steady_from;
}

static void choose_scale(struct painter *painter, const struct box *ink)
{
    const ej_transform *t = painter->draw->transform;
    const ej_viewport *viewport = &painter->renderer->viewport;
    const bool is_upright = t->b == 0 && t->c == 0 && t->a == t->d && t->a > 0;
    const double stretch =
        is_upright ? t->a : sqrt(greater(t->a * t->a + t->b * t->b, t->c * t->c + t->d * t->d));
    painter->ratio = (struct point){(double)viewport->pixel_width / viewport->width,
                                    (double)viewport->pixel_height / viewport->height};
    const double ratio = greater(painter->ratio.x, painter->ratio.y);
    const bool is_even = fabs(painter->ratio.x - painter->ratio.y) <= ratio * RATIO_SLACK;
    painter->scale = stretch * ratio;
    const bool steady = is_steady(painter->draw->history, painter->scale, painter->renderer->frame);
    const double reach = FAR / PHASES / 4 / ratio;
    const struct box near = {-reach, -reach, reach, reach};
    painter->on_pixels = is_upright && is_even && !painter->renderer->state.warped &&
                         stretch < reach && box_contains(&near, ink) &&
                         box_has_point(&near, (struct point){t->x, t->y}) &&
                         (steady || stretch == (double)nearest(stretch));
    if (painter->on_pixels)
        painter->origin = (struct point){(double)nearest(t->x * painter->ratio.x),
                                         (double)nearest(t->y * painter->ratio.y)};
}

ej_status ej_text_draw_layout(ej_context *context, const struct text_draw *draw)
{
    const ej_text_style *style = draw->style;
    struct painter painter = {
        .typesetter = typesetter_of(context), .renderer = renderer_of(context), .draw = draw};
    const struct box ink = ink_box(draw, draw->layout->pens);
    if (draw->layout->glyph_count == 0 || style->size == 0)
        return EJ_OK;
    renderer_use_program(painter.renderer, EJ_PROGRAM_NONE, NULL);
    if (!boxes_overlap(&ink, &painter.renderer->visible)) {
        painter.renderer->stats.culled++;
        return EJ_OK;
    }
    /* For a short text, the tests cost more than the quads that they would save. */
    painter.checks_each =
        draw->layout->glyph_count > 32 && !box_contains(&painter.renderer->visible, &ink);
    choose_scale(&painter, &ink);

    const uint32_t color = color_multiply(style->color, draw->tint.color),
                   fade = color | COLOR_RGB_MASK;
    const double outline = style->outline_color >> 24 ? style->outline_width : 0;
    if (style->shadow_color >> 24 && (style->shadow_x != 0 || style->shadow_y != 0))
        TRY(paint(&painter, (struct coat){false,
                                          color_multiply(style->shadow_color, fade),
                                          outline,
                                          {style->shadow_x, style->shadow_y}}));
    if (outline > 0)
        TRY(paint(&painter, (struct coat){.color = color_multiply(style->outline_color, fade),
                                          .outline = outline}));
    return paint(&painter, (struct coat){.is_fill = true, .color = color});
}

ej_status ej_text_draw(ej_context *context, ej_string text, double x, double y,
                       const ej_text_style *style)
{
    struct renderer *renderer;
    ej_text_style checked;
    struct text_layout layout;
    TRY(renderer_for_drawing(context, &renderer));
    TRY(ej_style_read(context, style, &checked));
    TRY(ej_text_lay_out(context, text, EJ_TEXT_PLAIN, &checked, NEVER_WRAP, &layout));

    const struct text_draw draw = {&layout, &checked,    &(ej_transform){1, 0, 0, 1, x, y},
                                   NO_TINT, EJ_SHOW_ALL, &(struct zoom_history){0}};
    ej_renderer_use_warp(renderer, true);
    const ej_status status = ej_text_draw_layout(context, &draw);
    ej_renderer_use_warp(renderer, false);
    const ej_status failure = batcher_take_failure(renderer);
    return status != EJ_OK ? status : failure;
}
