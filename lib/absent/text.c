/* Stands in for lib/text in a build with TEXT=no. Labels exist, but cannot be given text. */
#include "text/bitmap_font.h"
#include "text/layout.h"
#include "text/markup.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter): the prototypes are given */

static ej_status refuse(ej_context *context)
{
    return FAIL(context, EJ_UNSUPPORTED, "this build has no text: it was made with TEXT=no");
}

ej_status ej_text_draw(ej_context *context, ej_string text, double x, double y,
                       const ej_text_style *style)
{
    return refuse(context);
}

ej_status ej_tag_define_color(ej_context *context, ej_string name, uint32_t color)
{
    return refuse(context);
}

ej_status ej_tag_define(ej_context *context, struct tag tag)
{
    return refuse(context);
}

ej_status ej_font_add(ej_context *context, ej_string name, const ej_font_source *sources,
                      size_t count)
{
    return refuse(context);
}

ej_status ej_font_set_system_fallback(ej_context *context, bool on)
{
    return refuse(context);
}

ej_status ej_font_bitmap_page(ej_context *context, ej_string data, size_t page, ej_string *file)
{
    return refuse(context);
}

ej_status ej_bitmap_font_visit_pages(ej_context *context, ej_string data, page_visitor *visit,
                                     void *user)
{
    return refuse(context);
}

ej_status ej_text_set_atlas_budget(ej_context *context, size_t bytes)
{
    return refuse(context);
}

ej_status ej_text_lay_out(ej_context *context, ej_string text, ej_markup markup,
                          const ej_text_style *style, enum wrapping wrapping,
                          struct text_layout *layout)
{
    return refuse(context);
}

bool ej_text_has_tags(ej_string text)
{
    return false;
}

bool ej_font_is_bitmap(ej_string data)
{
    return false;
}

size_t ej_text_atlas_bytes(const ej_context *context)
{
    return 0;
}

uint32_t ej_text_generation(const ej_context *context)
{
    return 0;
}

/* The rest take a layout, and none can be made. */

ej_status ej_text_hold(ej_context *context, ej_string *first, ej_string *second)
{
    return refuse(context);
}

ej_status ej_text_draw_layout(ej_context *context, const struct text_draw *draw)
{
    return refuse(context);
}

size_t ej_markup_strip(ej_string text, char *stripped)
{
    return 0;
}

struct box ej_text_ink_box(const ej_text_style *style, struct box pens,
                           const ej_transform *transform)
{
    return EMPTY_BOX;
}

const void *ej_text_picture(const ej_context *context, const struct glyph *glyph,
                            ej_transform *placed)
{
    return NULL;
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
