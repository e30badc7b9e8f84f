#include "text/face.h"

#include FT_TRUETYPE_TABLES_H

#include <errno.h>
#include <stdio.h>

enum { ASCII = 128, MASK_BITS = 64 };

static bool look_up(const struct face *face, uint32_t code)
{
    hb_codepoint_t glyph;
    if (face->bitmap)
        return ej_bitmap_font_find(face->bitmap, code);
    return hb_font_get_nominal_glyph(face->harfbuzz, code, &glyph);
}

bool ej_face_has(const struct face *face, uint32_t code)
{
    return code < ASCII ? face->ascii[code / MASK_BITS] >> code % MASK_BITS & 1
                        : look_up(face, code);
}

static ej_status map_file(ej_context *context, const char *path, struct face *face)
{
    /* HarfBuzz does not say why a file failed to open. */
    FILE *probe = fopen(path, "rb");
    if (!probe)
        return FAIL(context, EJ_NOT_FOUND, "cannot open the font (%s)", strerror(errno));
    fclose(probe);
    face->file = hb_blob_create_from_file(path);
    return EJ_OK;
}

static ej_status copy_data(ej_context *context, ej_string data, struct face *face)
{
    if (data.length > INT32_MAX)
        return FAIL(context, EJ_OVER_LIMIT, "the font is larger than 2 GiB");
    face->copy.data = ej_copy_string(context, data);
    if (!face->copy.data)
        return EJ_NO_MEMORY;
    face->copy.size = data.length + 1;
    face->file =
        hb_blob_create(face->copy.data, (unsigned)data.length, HB_MEMORY_MODE_READONLY, NULL, NULL);
    if (data.length > 0 && face->file == hb_blob_get_empty())
        return FAIL(context, EJ_NO_MEMORY, "out of memory for HarfBuzz");
    return EJ_OK;
}

/* FreeType passes over the tables that run past the end of the file; HarfBuzz counts them all. */
static bool has_every_table(FT_Face freetype, const hb_face_t *tables)
{
    FT_ULong found;
    return FT_Sfnt_Table_Info(freetype, 0, NULL, &found) == 0 &&
           found >= hb_face_get_table_tags(tables, 0, NULL, NULL);
}

/* FreeType opens a file that lacks its last tables, and would then draw nothing. */
static bool is_whole(FT_Face freetype, hb_face_t *tables)
{
    return FT_IS_SFNT(freetype) && has_every_table(freetype, tables) &&
           hb_face_get_glyph_count(tables) > 0 && freetype->num_charmaps > 0 &&
           (FT_IS_SCALABLE(freetype) || FT_HAS_FIXED_SIZES(freetype));
}

/* Metrics come unhinted from the font's tables, so a layout is the same at any scale and on any
 * machine. */
static ej_status open_tables(ej_context *context, FT_Library library, uint32_t index,
                             struct face *face)
{
    unsigned size;
    const char *bytes = hb_blob_get_data(face->file, &size);
    hb_face_t *tables = hb_face_create(face->file, index & 0xffff);
    face->harfbuzz = hb_font_create(tables);
    face->units_per_em = hb_face_get_upem(tables);
    const FT_Error error =
        FT_New_Memory_Face(library, (const FT_Byte *)bytes, size, index, &face->freetype);
    const bool opened = error == 0 && is_whole(face->freetype, tables);
    /* Short of memory, HarfBuzz hands out empty objects. */
    const bool is_inert = tables == hb_face_get_empty() || face->harfbuzz == hb_font_get_empty();
    hb_face_destroy(tables);
    TRY(check_freetype_memory(context, error));
    if (is_inert && error == 0)
        return FAIL(context, EJ_NO_MEMORY, "out of memory for HarfBuzz");
    if (!opened)
        return FAIL(context, EJ_BAD_DATA,
                    "this is no TrueType or OpenType font%s, or it is damaged",
                    index > 0 ? " with a face of that index" : "");

    /* Fontconfig and FreeType keep a variable font's instance in the high half of the index. */
    if (index >> 16)
        hb_font_set_var_named_instance(face->harfbuzz, (index >> 16) - 1);
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->harfbuzz, HB_DIRECTION_LTR, &extents);
    face->ascent = (extents.ascender + extents.line_gap / 2.0) / face->units_per_em;
    face->line_height =
        (extents.ascender - extents.descender + extents.line_gap) / face->units_per_em;
    hb_font_get_nominal_glyph(face->harfbuzz, ' ', &face->space);
    face->has_color = FT_HAS_COLOR(face->freetype);
    return EJ_OK;
}

static ej_status open_bitmap(ej_context *context, const ej_font_source *source, struct face *face)
{
    TRY(ej_bitmap_font_open(context, source, &face->bitmap));
    face->units_per_em = face->bitmap->size;
    face->ascent = face->bitmap->base / face->units_per_em;
    face->line_height = face->bitmap->line_height / face->units_per_em;
    return EJ_OK;
}

static ej_status fill(ej_context *context, FT_Library library, const ej_font_source *source,
                      struct face *face)
{
    if (!source->path && ej_font_is_bitmap(source->data)) {
        TRY(open_bitmap(context, source, face));
    } else {
        TRY(source->path ? map_file(context, source->path, face)
                         : copy_data(context, source->data, face));
        TRY(open_tables(context, library, source->index, face));
    }
    for (uint32_t code = 0; code < ASCII; code++)
        face->ascii[code / MASK_BITS] |= (uint64_t)look_up(face, code) << code % MASK_BITS;
    return EJ_OK;
}

ej_status ej_face_open(ej_context *context, FT_Library library, const ej_font_source *source,
                       struct face **face)
{
    struct face *made = ej_allocate_zeroed(context, sizeof *made);
    ej_status status = made ? fill(context, library, source, made) : EJ_NO_MEMORY;
    if (status == EJ_OK) {
        *face = made;
        return EJ_OK;
    }
    if (source->path)
        ej_locate_error(context, "%s", source->path);
    ej_face_close(context, made);
    return status;
}

void ej_face_close(ej_context *context, struct face *face)
{
    if (!face)
        return;
    ej_bitmap_font_close(context, face->bitmap);
    if (face->freetype)
        FT_Done_Face(face->freetype);
    hb_font_destroy(face->harfbuzz);
    hb_blob_destroy(face->file);
    ej_bytes_free(context, &face->copy);
    ej_release(context, face, sizeof *face);
}
