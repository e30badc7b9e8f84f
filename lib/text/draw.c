/* Draws a layout, with its glyphs rasterised for the size at which they appear. */
#include "pack/style.h"
#include "render/batcher.h"
#include "render/shape.h"
#include "text/typesetter.h"

/* Filtering blurs a glyph that does not sit on the pixels, unless it has texels to spare. */
#define OVERSAMPLING 1.2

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
    bool has_phases;
    double unit; /* label pixels to a raster pixel */
};

struct painter {
    struct typesetter *typesetter;
    struct renderer *renderer;
    const struct text_draw *draw;
    double ratio, scale; /* device pixels to one of the viewport, and to one of the label */
    bool on_pixels;      /* upright and unstretched, at a scale worth a raster size of its own */
    bool checks_each;    /* some of the text is out of view */
    struct coat coat;
    struct sizing sizing;
};

/* `corner` is the top left; the others lie `across` and `down` from it. */
static inline void put_quad(struct renderer *renderer, ej_texture texture, struct point corner,
                            struct point across, struct point down, const int32_t texels[4],
                            struct tint tint)
{
    struct vertex *quad = batcher_next_quad(renderer, texture);
    if (!quad)
        return;
    const struct binding *bound = &renderer->bound;
    const uint16_t left = (uint16_t)(texels[0] * bound->step[0]);
    const uint16_t top = (uint16_t)(texels[1] * bound->step[1]);
    const uint16_t right = (uint16_t)((texels[0] + texels[2]) * bound->step[0]);
    const uint16_t bottom = (uint16_t)((texels[1] + texels[3]) * bound->step[1]);
    const uint32_t color = tint.color, additive = tint.additive | bound->slot_bits;
    const struct point far = {corner.x + across.x, corner.y + across.y};
    quad[0] = (struct vertex){(float)corner.x, (float)corner.y, left, top, color, additive};
    quad[1] = (struct vertex){(float)far.x, (float)far.y, right, top, color, additive};
    quad[2] = (struct vertex){
        (float)(far.x + down.x), (float)(far.y + down.y), right, bottom, color, additive};
    quad[3] = (struct vertex){
        (float)(corner.x + down.x), (float)(corner.y + down.y), left, bottom, color, additive};
}

/* Texels of `unit` label pixels each, from a point in the label. */
static void put_transformed(const struct painter *painter, ej_texture texture, struct point at,
                            double unit, const int32_t texels[4], struct tint tint)
{
    const ej_transform *t = painter->draw->transform;
    const double width = texels[2] * unit, height = texels[3] * unit;
    put_quad(painter->renderer, texture, transform_point(t, at.x, at.y),
             (struct point){t->a * width, t->b * width},
             (struct point){t->c * height, t->d * height}, texels, tint);
}

/* Texels of `unit` device pixels each, from a point on the device. */
static inline void put_upright(const struct painter *painter, ej_texture texture, struct point at,
                               double unit, const int32_t texels[4], struct tint tint)
{
    const double inverse = 1 / painter->ratio;
    put_quad(painter->renderer, texture, (struct point){at.x * inverse, at.y * inverse},
             (struct point){texels[2] * unit * inverse, 0},
             (struct point){0, texels[3] * unit * inverse}, texels, tint);
}

/* floor(), without the call that it costs on processors before SSE 4.1. */
static inline int64_t round_down(double value)
{
    const int64_t whole = (int64_t)clamp(value, -0x1p52, 0x1p52);
    return whole - (value < (double)whole);
}

/* The label's origin goes on a whole pixel, so that its glyphs look the same wherever it moves.
 * x is in steps of a pixel. */
static inline void snap(const struct painter *painter, struct point pen, int steps, int64_t *x,
                        int64_t *y)
{
    const ej_transform *t = painter->draw->transform;
    *x = round_down(t->x * painter->ratio + 0.5) * steps +
         round_down(pen.x * painter->scale * steps + 0.5);
    *y = round_down(t->y * painter->ratio + 0.5) + round_down(pen.y * painter->scale + 0.5);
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
    const int32_t texels[] = {cell->x, cell->y, cell->width, cell->height};
    const ej_texture page = font->pages.items[cell->page].texture;
    const double unit = (double)glyph->size / font->size;
    const double reach = ceil(painter->coat.outline / unit - 0.01) * unit;
    const int around = reach > 0;
    for (int down = -around; down <= around; down++) {
        for (int across = -around; across <= around; across++) {
            const struct point at = {pen.x + cell->left * unit + across * reach,
                                     pen.y + (cell->top - font->base) * unit + down * reach};
            int64_t x, y;
            snap(painter, at, 1, &x, &y);
            if (painter->on_pixels)
                put_upright(painter, page, (struct point){(double)x, (double)y},
                            unit * painter->scale, texels, tint_of(painter, glyph, false));
            else
                put_transformed(painter, page, at, unit, texels, tint_of(painter, glyph, false));
        }
    }
}

static struct sizing sizing_for(const struct painter *painter, float size)
{
    const double wanted = size * painter->scale;
    const bool fits = painter->on_pixels && wanted >= 1 && wanted <= MAX_RASTER_SIZE;
    double raster = wanted;
    if (!fits)
        raster = exp2(ceil(log2(wanted * OVERSAMPLING) * LADDER_STEPS) / LADDER_STEPS);
    struct sizing sizing = {.size = size, .has_phases = fits && wanted <= MAX_PHASED_SIZE};
    sizing.request.size = (uint16_t)(clamp(raster, 1, MAX_RASTER_SIZE) * SIZE_STEPS + 0.5);
    sizing.request.fits_pixels = fits;
    sizing.unit = (double)size * SIZE_STEPS / sizing.request.size;
    if (painter->coat.outline > 0)
        sizing.request.outline = (uint16_t)clamp(
            painter->coat.outline / sizing.unit * OUTLINE_STEPS + 0.5, 1, MAX_OUTLINE);
    return sizing;
}

static inline ej_status paint_outlines(struct painter *painter, const struct face *face,
                                       const struct glyph *glyph, struct point pen)
{
    if (glyph->size != painter->sizing.size)
        painter->sizing = sizing_for(painter, glyph->size);
    const struct sizing *sizing = &painter->sizing;
    const int phases = sizing->has_phases && !face->has_color ? PHASES : 1;
    int64_t x, y;
    snap(painter, pen, phases, &x, &y);
    struct glyph_request request = sizing->request;
    request.face = glyph->face;
    request.id = (uint16_t)glyph->id;
    request.phase = (uint16_t)(x & (phases - 1));

    struct atlas_glyph *found = atlas_find(&painter->typesetter->atlas, request);
    if (!found)
        TRY(ej_atlas_add(painter->typesetter, request, &found));
    found->last_frame = (uint32_t)painter->renderer->frame;

    const int32_t texels[] = {found->x, found->y, found->width, found->height};
    const struct tint tint = tint_of(painter, glyph, found->has_color);
    if (request.fits_pixels) {
        const double whole_x = (double)(x - request.phase) * (phases == 1 ? 1 : 1.0 / PHASES);
        put_upright(painter, found->page,
                    (struct point){whole_x + found->left, (double)y + found->top}, found->stretch,
                    texels, tint);
    } else {
        pen = (struct point){pen.x + found->left * sizing->unit, pen.y + found->top * sizing->unit};
        put_transformed(painter, found->page, pen, found->stretch * sizing->unit, texels, tint);
    }
    return EJ_OK;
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

static ej_status paint(struct painter *painter, struct coat coat)
{
    const struct text_layout *layout = painter->draw->layout;
    struct face *const *faces = painter->typesetter->fonts.faces.items;
    painter->coat = coat;
    painter->sizing.size = -1;
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        const struct glyph *glyph = &layout->glyphs[i];
        if (glyph->cluster >= painter->draw->shown || glyph->face == FACE_PICTURE ||
            (painter->checks_each && !is_in_view(painter, glyph)))
            continue;
        const struct face *face = faces[glyph->face];
        const struct point pen = {glyph->x + coat.offset.x, glyph->y + coat.offset.y};
        if (face->bitmap)
            paint_bitmap(painter, face->bitmap, glyph, pen);
        else
            TRY(paint_outlines(painter, face, glyph, pen));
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

static void choose_scale(struct painter *painter)
{
    const ej_transform *t = painter->draw->transform;
    const ej_viewport *viewport = &painter->renderer->viewport;
    const bool is_upright = t->b == 0 && t->c == 0 && t->a == t->d && t->a > 0;
    const double stretch =
        is_upright ? t->a : sqrt(greater(t->a * t->a + t->b * t->b, t->c * t->c + t->d * t->d));
    painter->ratio = (double)viewport->pixel_width / viewport->width;
    painter->scale = stretch * painter->ratio;
    const bool steady = is_steady(painter->draw->history, painter->scale, painter->renderer->frame);
    painter->on_pixels = is_upright && !painter->renderer->state.warped &&
                         (steady || stretch == (double)round_down(stretch));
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
    choose_scale(&painter);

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
