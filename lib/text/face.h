/* One typeface: an outline or emoji font through FreeType and HarfBuzz, or an AngelCode font. */
#ifndef EJ_TEXT_FACE_H
#define EJ_TEXT_FACE_H

#include "text/bitmap_font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

struct face {
    uint16_t index;    /* among the context's faces */
    bool has_color;    /* its glyphs bring their own */
    uint64_t ascii[2]; /* a bit for each of these characters that it has */
    double units_per_em;
    double ascent, line_height; /* in ems */

    struct bitmap_font *bitmap; /* or else the rest */
    FT_Face freetype;
    hb_font_t *harfbuzz;
    hb_codepoint_t space; /* that glyph, or 0 */
    hb_blob_t *file;
    ej_bytes copy; /* of a font that was given in memory */
};

/* Opens a source that has a path or data. Messages name the path. */
ej_status ej_face_open(ej_context *context, FT_Library library, const ej_font_source *source,
                       struct face **face);
void ej_face_close(ej_context *context, struct face *face);

static inline bool is_out_of_memory(FT_Error error)
{
    return FT_ERROR_BASE(error) == FT_Err_Out_Of_Memory;
}

/* FreeType's other errors are the font's fault, but this one may pass. */
static inline ej_status check_freetype_memory(ej_context *context, FT_Error error)
{
    return is_out_of_memory(error) ? FAIL(context, EJ_NO_MEMORY, "out of memory for FreeType")
                                   : EJ_OK;
}

bool ej_face_has(const struct face *face, uint32_t code);

#endif
