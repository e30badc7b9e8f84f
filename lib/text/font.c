#include "text/installed.h"
#include "text/typesetter.h"

#include <unictype.h>
#include <uniwidth.h>

enum { AS_TEXT = 0xfe0e, AS_EMOJI = 0xfe0f };

static ej_status open_face(struct typesetter *typesetter, const ej_font_source *source,
                           struct face **face)
{
    ej_context *context = typesetter->context;
    struct fonts *fonts = &typesetter->fonts;
    if (!fonts->library && FT_Init_FreeType(&fonts->library) != 0)
        return FAIL(context, EJ_NO_MEMORY, "out of memory for FreeType");
    size_t index = 0;
    while (index < fonts->faces.count && fonts->faces.items[index])
        index++;
    if (index == FACE_PICTURE)
        return FAIL(context, EJ_OVER_LIMIT, "a context has at most %d typefaces", FACE_PICTURE);
    if (index == fonts->faces.count)
        TRY(ARRAY_PUSH(context, fonts->faces, NULL));
    TRY(ej_face_open(context, fonts->library, source, face));
    (*face)->index = (uint16_t)index;
    fonts->faces.items[index] = *face;
    return EJ_OK;
}

static ej_status list_installed(struct typesetter *typesetter)
{
    struct fonts *fonts = &typesetter->fonts;
    if (!fonts->installed)
        TRY(ej_installed_open(typesetter->context, &fonts->installed));
    while (fonts->by_rank.count < ej_installed_count(fonts->installed))
        TRY(ARRAY_PUSH(typesetter->context, fonts->by_rank, (struct installed_face){0}));
    return EJ_OK;
}

/* A damaged one is passed over, as NULL: the user never asked for it. */
static ej_status installed_face(struct typesetter *typesetter, uint32_t rank,
                                const struct face **face)
{
    struct installed_face *slot = &typesetter->fonts.by_rank.items[rank];
    if (!slot->face && !slot->is_damaged) {
        const ej_font_source source = ej_installed_source(typesetter->fonts.installed, rank);
        const ej_status status = open_face(typesetter, &source, &slot->face);
        if (status == EJ_NO_MEMORY)
            return status;
        slot->is_damaged = status != EJ_OK;
    }
    *face = slot->face;
    return EJ_OK;
}

static struct font *find_font(const struct fonts *fonts, ej_string name)
{
    for (size_t i = 0; i < fonts->defined.count; i++)
        if (strings_equal(fonts->defined.items[i].name, name))
            return &fonts->defined.items[i];
    return NULL;
}

static void free_font(struct typesetter *typesetter, const struct font *font)
{
    for (size_t i = 0; i < font->faces.count; i++) {
        struct face *face = font->faces.items[i];
        ej_atlas_forget_face(typesetter, face->index);
        typesetter->fonts.faces.items[face->index] = NULL;
        ej_face_close(typesetter->context, face);
    }
    ARRAY_FREE(typesetter->context, font->faces);
    ej_release(typesetter->context, (char *)font->name.bytes, font->name.length + 1);
}

/* Only installed fonts are mapped: to write over a mapped file crashes whoever reads it. */
static ej_status open_through_reader(struct typesetter *typesetter, ej_font_source source,
                                     struct face **face)
{
    const char *path = source.path;
    ej_bytes file;
    TRY(ej_file_read(typesetter->context, path, &file));
    source.path = NULL;
    source.data = bytes_as_string(file);
    const ej_status status = open_face(typesetter, &source, face);
    if (status != EJ_OK)
        ej_locate_error(typesetter->context, "%s", path);
    ej_bytes_free(typesetter->context, &file);
    return status;
}

/* Only for a font that was defined: until then the pages are the caller's. */
static void free_pages(ej_context *context, const struct font *font)
{
    for (size_t i = 0; i < font->faces.count; i++) {
        const struct bitmap_font *bitmap = font->faces.items[i]->bitmap;
        for (size_t page = 0; bitmap && bitmap->takes_pages && page < bitmap->pages.count; page++)
            ej_texture_free(context, bitmap->pages.items[page].texture);
    }
}

static ej_status add_source(struct typesetter *typesetter, struct font *font,
                            const ej_font_source *given)
{
    ej_context *context = typesetter->context;
    ej_font_source source;
    ej_read_options(&source, sizeof source, given);
    if (!!source.path + !!source.data.bytes + !!source.family != 1)
        return FAIL(context, EJ_BAD_ARGUMENT,
                    "a font's source is one of a path, data and a family");
    const bool needs_reader = source.path;
    if (source.family) {
        TRY(list_installed(typesetter));
        TRY(ej_installed_find(context, typesetter->fonts.installed, source.family, &source));
    }
    TRY(ARRAY_RESERVE(context, font->faces, font->faces.count + 1));
    struct face **face = &font->faces.items[font->faces.count];
    TRY(needs_reader ? open_through_reader(typesetter, source, face)
                     : open_face(typesetter, &source, face));
    font->faces.count++;
    return EJ_OK;
}

ej_status ej_font_add(ej_context *context, ej_string name, const ej_font_source *sources,
                      size_t count)
{
    if (count == 0)
        return FAIL(context, EJ_BAD_ARGUMENT, "a font needs at least one source");
    struct typesetter *typesetter;
    TRY(ej_typesetter_open(context, &typesetter));
    struct fonts *fonts = &typesetter->fonts;
    TRY(ARRAY_RESERVE(context, fonts->defined, fonts->defined.count + 1));

    struct font font = {.name = {ej_copy_string(context, name), name.length}};
    ej_status status = font.name.bytes ? EJ_OK : EJ_NO_MEMORY;
    /* The array's stride is the size of the caller's version of the struct. */
    for (size_t i = 0; i < count && status == EJ_OK; i++)
        status = add_source(typesetter, &font,
                            (const void *)((const char *)sources + i * sources->struct_size));
    if (status != EJ_OK) {
        free_font(typesetter, &font);
        return status;
    }
    struct font *former = find_font(fonts, name);
    if (former) {
        free_pages(context, former);
        free_font(typesetter, former);
    }
    *(former ? former : &fonts->defined.items[fonts->defined.count++]) = font;
    typesetter_changed(typesetter);
    return EJ_OK;
}

ej_status ej_font_set_system_fallback(ej_context *context, bool on)
{
    struct typesetter *typesetter;
    TRY(ej_typesetter_open(context, &typesetter));
    typesetter->fonts.only_defined = !on;
    typesetter_changed(typesetter);
    return EJ_OK;
}

void ej_fonts_close(struct typesetter *typesetter)
{
    ej_context *context = typesetter->context;
    struct fonts *fonts = &typesetter->fonts;
    for (size_t i = 0; i < fonts->defined.count; i++)
        free_font(typesetter, &fonts->defined.items[i]);
    for (size_t i = 0; i < fonts->by_rank.count; i++)
        ej_face_close(context, fonts->by_rank.items[i].face);
    ARRAY_FREE(context, fonts->defined);
    ARRAY_FREE(context, fonts->by_rank);
    ARRAY_FREE(context, fonts->faces);
    ej_installed_close(context, fonts->installed);
    if (fonts->library)
        FT_Done_FreeType(fonts->library);
}

ej_status ej_font_choose(struct typesetter *typesetter, ej_string name, struct font_choice *choice)
{
    const struct fonts *fonts = &typesetter->fonts;
    const struct font *named = name.length > 0 ? find_font(fonts, name) : NULL;
    const struct font *fallback = find_font(fonts, ej_str("")), *first = named ? named : fallback;
    *choice = (struct font_choice){{named, fallback}, first ? first->faces.items[0] : NULL};
    if (!choice->main)
        TRY(list_installed(typesetter));
    for (uint32_t rank = 0; !choice->main && rank < fonts->by_rank.count; rank++)
        TRY(installed_face(typesetter, rank, &choice->main));
    if (!choice->main)
        return FAIL(typesetter->context, EJ_NOT_FOUND,
                    "no font is installed: install one (on Debian and Ubuntu, the package "
                    "fonts-dejavu-core), or set a default font of your own");
    return EJ_OK;
}

struct request {
    const uint32_t *cluster;
    size_t length;
    bool in_color;
};

static bool serves(const struct face *face, const struct request *request)
{
    if (!face || (request->in_color && !face->has_color))
        return false;
    for (size_t i = 0; i < request->length; i++)
        if (!ej_face_has(face, request->cluster[i]) &&
            !uc_is_property_default_ignorable_code_point(request->cluster[i]))
            return false;
    return true;
}

static const struct face *search_defined(const struct font_choice *choice,
                                         const struct request *request)
{
    for (size_t i = 0; i < COUNT_OF(choice->fonts); i++)
        for (size_t j = 0; choice->fonts[i] && j < choice->fonts[i]->faces.count; j++)
            if (serves(choice->fonts[i]->faces.items[j], request))
                return choice->fonts[i]->faces.items[j];
    return NULL;
}

static ej_status search_installed(struct typesetter *typesetter, const struct request *request,
                                  const struct face **face)
{
    const struct fonts *fonts = &typesetter->fonts;
    TRY(list_installed(typesetter));
    for (uint32_t rank = 0;; rank++) {
        rank = ej_installed_next(fonts->installed, rank, request->cluster[0], request->in_color);
        *face = NULL;
        if (rank >= fonts->by_rank.count)
            return EJ_OK;
        TRY(installed_face(typesetter, rank, face));
        if (serves(*face, request))
            return EJ_OK;
    }
}

/* Symbols that show as emoji by default are the wide ones. */
static bool is_emoji(const uint32_t *cluster, size_t length)
{
    const uint32_t base = cluster[0];
    if (length > 1 && (cluster[1] == AS_TEXT || cluster[1] == AS_EMOJI))
        return cluster[1] == AS_EMOJI;
    if (base >= 0x2300 && base < 0x2c00)
        return length > 1 || uc_width(base, "UTF-8") == 2;
    return base >= 0x1f000 && base < 0x1fb00;
}

/* A defined font wins over an installed one, even one in colour, so layouts travel with it. */
static ej_status search(struct typesetter *typesetter, const struct font_choice *choice,
                        struct request request, const struct face **face)
{
    const struct request plain = {request.cluster, request.length, false};
    const bool has_defined = choice->fonts[0] || choice->fonts[1];
    const bool may_install = !has_defined || !typesetter->fonts.only_defined;
    *face = request.in_color ? search_defined(choice, &request) : NULL;
    if (!*face)
        *face = search_defined(choice, &plain);
    if (!*face && may_install && request.in_color)
        TRY(search_installed(typesetter, &request, face));
    if (!*face && may_install)
        TRY(search_installed(typesetter, &plain, face));
    return EJ_OK;
}

ej_status ej_font_find_face(struct typesetter *typesetter, const struct font_choice *choice,
                            const uint32_t *cluster, size_t length, const struct face **face)
{
    struct request request = {cluster, length, is_emoji(cluster, length)};
    *face = choice->main;
    if (serves(choice->main, &request))
        return EJ_OK;
    TRY(search(typesetter, choice, request, face));
    request.length = 1;
    return *face || length == 1 ? EJ_OK : search(typesetter, choice, request, face);
}
