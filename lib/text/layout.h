/* Laying text out, and drawing the result. This is all of text that labels see. */
#ifndef EJ_TEXT_LAYOUT_H
#define EJ_TEXT_LAYOUT_H

#include "base/color.h"
#include "base/geometry.h"
#include "ejoy2d/label.h"

enum { FACE_PICTURE = UINT16_MAX }; /* in place of a face's index */

/* In the label's own pixels. */
struct glyph {
    float x, y;  /* of the pen, on the baseline */
    float size;  /* of the em */
    uint32_t id; /* in its face; for a picture, the index of its tag */
    uint32_t color;
    uint32_t cluster; /* how many come before it in reading order */
    uint16_t face;
    bool has_color; /* from a tag */
};

struct text_layout {
    const struct glyph *glyphs;
    uint32_t glyph_count;
    uint32_t picture_count, line_count;
    uint32_t generation; /* of the fonts and tags that it was made with */
    ej_text_extent extent;
    struct box pens; /* around the glyphs' origins */
};

enum wrapping { WRAP_AT_WIDTH, NEVER_WRAP };

/* The glyphs last until the context's next layout. */
ej_status ej_text_lay_out(ej_context *context, ej_string text, ej_markup markup,
                          const ej_text_style *style, enum wrapping wrapping,
                          struct text_layout *layout);

/* Points both at copies, one after the other, that last until the next such call. */
ej_status ej_text_hold(ej_context *context, ej_string *first, ej_string *second);

/* Lets a label that holds still be rasterised at its exact size, and one that zooms at a few. */
struct zoom_history {
    float scale;
    uint64_t steady_from; /* a frame's number */
};

struct text_draw {
    const struct text_layout *layout;
    const ej_text_style *style;
    const ej_transform *transform;
    struct tint tint;
    uint32_t shown; /* clusters */
    struct zoom_history *history;
};

/* Draws all but the pictures. GL must be attached. */
ej_status ej_text_draw_layout(ej_context *context, const struct text_draw *draw);

/* All that glyphs with their pens in a box may touch, after a transform. */
struct box ej_text_ink_box(const ej_text_style *style, struct box pens,
                           const ej_transform *transform);

/* Changes with the fonts and tags. A layout of another generation is stale. */
uint32_t ej_text_generation(const ej_context *context);

/* What a glyph stands for and where it goes in the label, or NULL if it is no picture. */
const void *ej_text_picture(const ej_context *context, const struct glyph *glyph,
                            ej_transform *placed);

#endif
